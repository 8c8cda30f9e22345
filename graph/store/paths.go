package store

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
)

// pathToText returns a path as text that JSON can hold. A file's name need not be UTF-8. Each byte that is not
// becomes a NUL and two hexadecimal digits, which is unambiguous because no path holds a NUL.
func pathToText(path string) string {
	var text strings.Builder
	for len(path) > 0 {
		r, size := utf8.DecodeRuneInString(path)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&text, "\x00%02x", path[0])
		} else {
			text.WriteString(path[:size])
		}
		path = path[size:]
	}
	return text.String()
}

var escapedByte = regexp.MustCompile(`\x00[89a-f][0-9a-f]`)

// pathFromText undoes pathToText.
func pathFromText(text string) string {
	return escapedByte.ReplaceAllStringFunc(text, func(escape string) string {
		value, _ := strconv.ParseUint(escape[1:], 16, 8) // The expression has matched two digits.
		return string([]byte{byte(value)})
	})
}

func (e *encoder) path(path string) string { return quote(pathToText(e.from.Relative(path))) }

func (e *encoder) paths(paths []string) string {
	quoted := make([]string, len(paths))
	for i, path := range paths {
		quoted[i] = e.path(path)
	}
	return list(quoted)
}

// libraryOrigins writes the origins of each library, except the project's own folder, which reading adds again.
func (e *encoder) libraryOrigins(o *object, libraries graph.Libraries) {
	for _, l := range libraries {
		others := slices.DeleteFunc(slices.Clone(l.Origins), func(origin string) bool { return origin == e.from.Real() })
		if len(others) > 0 {
			o.set(pathToText(e.from.Relative(l.Dir)), e.paths(others))
		}
	}
}

func (d *decoder) path(text string) string { return d.folder.Absolute(pathFromText(text)) }

func (d *decoder) paths() []string {
	var paths []string
	d.array(func() {
		if text := d.string(); text != "" {
			paths = append(paths, d.path(text))
		}
	})
	return paths
}

// maxOrigins bounds the origins of one library, since each effect is compared with each of them.
const maxOrigins = 100

func (d *decoder) libraryOrigins(dir string) {
	at := d.here()
	origins := d.paths()
	if len(origins) > maxOrigins {
		d.add(diag.Errorf(at, codeLimit, "a library has at most %d origins", maxOrigins))
	}
	nilmap.Put(&d.origins, d.path(dir), origins)
}

// confineLibraries gives each library the origins that the file records, and the file's own folder if that lies
// inside the library. What a file says can therefore only narrow what its effects may read.
func (d *decoder) confineLibraries() {
	for i := range d.doc.Libraries {
		l := &d.doc.Libraries[i]
		l.Origins = slices.Clone(d.origins[l.Dir])
		if d.folder.IsBelow(l.Dir) && !slices.Contains(l.Origins, d.folder.Real()) {
			l.Origins = append(l.Origins, d.folder.Real())
		}
	}
}
