package svg

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const namespace = "http://www.w3.org/2000/svg"

// element is a node of the file's tree.
type element struct {
	name     string            // "" for an element of another namespace, such as an editor's own
	props    map[string]string // its attributes, with its styles laid over them
	parent   *element
	children []*element
}

// entityPattern matches the declaration of an entity, with which Illustrator names its namespaces and styles.
var entityPattern = regexp.MustCompile(`<!ENTITY\s+(\S+)\s+"([^"]*)"\s*>`)

// asUTF8 converts a file that has a byte order mark, and takes any other that is not UTF-8 for Windows-1252.
func asUTF8(data []byte) ([]byte, error) {
	fallback := transform.Transformer(transform.Nop)
	if !utf8.Valid(data) {
		fallback = charmap.Windows1252.NewDecoder()
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(fallback), data)
	return data, err
}

// readElements builds the tree, and applies the style sheets to it.
func (d *Document) readElements(data []byte) error {
	data, err := asUTF8(data)
	if err != nil {
		return err
	}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(_ string, converted io.Reader) (io.Reader, error) { return converted, nil }
	decoder.Entity = map[string]string{}
	var all []*element
	var sheet strings.Builder
	var open *element
	for depth := 0; d.root == nil || open != nil; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.Directive:
			for _, match := range entityPattern.FindAllSubmatch(token, -1) {
				decoder.Entity[string(match[1])] = string(match[2])
			}
			if expandedSize(data, decoder.Entity) > MaxBytes {
				return errTooComplex
			}
		case xml.StartElement:
			open = d.addElement(token, open)
			all = append(all, open)
			depth++
			if depth > maxDepth || len(all) > maxElements {
				return errTooComplex
			}
		case xml.EndElement:
			open = open.parent
			depth--
		case xml.CharData:
			if open != nil && open.name == "style" {
				sheet.Write(token)
			}
		}
	}
	if d.root == nil || d.root.name != "svg" {
		return fmt.Errorf("it is not an SVG picture, since it does not begin with <svg xmlns=%q>", namespace)
	}
	return d.applyStyles(sheet.String(), all)
}

// expandedSize returns how many bytes the references to entities stand for.
func expandedSize(data []byte, entities map[string]string) (size int) {
	for part := range bytes.SplitSeq(data, []byte("&")) {
		name, _, _ := bytes.Cut(part, []byte(";"))
		size += len(entities[string(name)])
	}
	return size
}

func (d *Document) addElement(start xml.StartElement, parent *element) *element {
	e := &element{props: make(map[string]string, len(start.Attr)), parent: parent}
	if start.Name.Space == namespace || start.Name.Space == "" {
		e.name = start.Name.Local
	}
	for _, a := range start.Attr {
		if a.Name.Space == "" || a.Name.Local == "href" {
			e.props[a.Name.Local] = strings.TrimSpace(a.Value)
		}
	}
	if id := e.props["id"]; id != "" && d.ids[id] == nil {
		d.ids[id] = e
	}
	if parent == nil {
		d.root = e
	} else {
		parent.children = append(parent.children, e)
	}
	return e
}
