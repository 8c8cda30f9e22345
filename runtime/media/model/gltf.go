package model

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/diag"
)

// gltfReader turns the library's Document into a Model. It checks every index and range itself, because the library
// leaves that to its caller. It also loads the buffers, since the library's decoder knows only one of the two media
// types of embedded data, and allocates whatever size a file declares.
type gltfReader struct {
	*reader
	doc    gltf.Document
	text   string // the JSON
	isGLB  bool
	binary []byte // the chunk of a GLB file that holds its first buffer

	numbers    int         // how many have been read from accessors
	nodeAt     map[int]int // These three give the index in the Model for an index in the Document.
	meshAt     map[int]int
	materialAt map[int]int
	embeddedAt map[int]int // likewise, for the images that are not files
	skinAt     map[int]int
}

// gltfFault is the panic that unwinds a gltfReader. readGLTF catches it.
type gltfFault struct {
	at      pointer
	message string
}

// pointer is a place in the JSON, such as "/meshes/0/primitives/2".
type pointer string

func (p pointer) key(name string) pointer { return p + "/" + pointer(name) }
func (p pointer) index(i int) pointer     { return pointer(fmt.Sprint(p, "/", i)) }

func (p pointer) fail(format string, args ...any) { panic(gltfFault{p, fmt.Sprintf(format, args...)}) }

// item returns the entry of one of the document's lists that the value at from names, and the entry's own place.
func item[T any](list []*T, name string, index int, from pointer) (*T, pointer) {
	if index < 0 || index >= len(list) || list[index] == nil {
		from.fail("there is no entry %d in %s", index, name)
	}
	return list[index], pointer("").key(name).index(index)
}

// compressions lists the extensions without which a model's geometry cannot be read.
var compressions = []string{"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"}

// readExtensions lists the extensions that a model may require without a warning.
var readExtensions = []string{
	"KHR_mesh_quantization", "KHR_texture_transform", "KHR_materials_unlit", "KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_emissive_strength", "EXT_texture_webp", "EXT_texture_avif", "EXT_mesh_gpu_instancing",
}

func readGLTF(r *reader, data []byte) (err error) {
	g := gltfReader{
		reader: r, nodeAt: map[int]int{}, meshAt: map[int]int{}, materialAt: map[int]int{}, embeddedAt: map[int]int{},
		skinAt: map[int]int{},
	}
	if err := g.decode(data); err != nil {
		return err
	}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case gltfFault:
			err = g.fault(g.offsetOf(fault.at), "%s: %s", fault.at[1:], fault.message)
		default:
			panic(fault)
		}
	}()
	for i, name := range g.doc.ExtensionsRequired {
		if slices.Contains(compressions, name) {
			pointer("/extensionsRequired").index(i).fail("Weft cannot unpack %s; export it without compression", name)
		}
		if !slices.Contains(readExtensions, name) {
			g.warn("it requires the extension %q, which Weft ignores", name)
		}
	}
	g.readNodes()
	g.readAnimations()
	return nil
}

// decode reads the JSON of a glTF or GLB file.
func (g *gltfReader) decode(data []byte) (err error) {
	g.isGLB = bytes.HasPrefix(data, []byte("glTF"))
	if g.isGLB {
		data, g.binary, err = splitGLB(data)
		if err != nil {
			return err
		}
	}
	g.text = strings.TrimRight(decodeText(data), "\x00")
	var head struct {
		Asset struct {
			Version jsontext.Value `json:"version"`
		} `json:"asset"`
	}
	if err := g.unmarshal(&head); err != nil {
		return err
	}
	if version := strings.Trim(string(head.Asset.Version), `"`); !strings.HasPrefix(version, "2") {
		return g.fault(g.offsetOf("/asset/version"), "its asset.version is %q, and Weft reads only glTF 2", version)
	}
	return g.unmarshal(&g.doc)
}

var lenientJSON = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

func (g *gltfReader) unmarshal(to any) error {
	err := json.Unmarshal([]byte(g.text), to, lenientJSON)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return g.fault(int(syntax.ByteOffset), "it is not valid JSON: %v", syntax.Err)
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		at := pointer(semantic.JSONPointer)
		return g.fault(g.offsetOf(at), "%s is not of the type that glTF gives it, or holds a value that is not",
			strings.TrimPrefix(string(at), "/"))
	}
	return err
}

// fault returns an error at an offset in the JSON. The JSON of a GLB file has no lines that a person could look at.
func (g *gltfReader) fault(offset int, format string, args ...any) error {
	at := diag.Span{File: g.file}
	if !g.isGLB {
		at = diag.NewCursor(g.file, g.text).Span(min(offset, len(g.text)))
	}
	return diag.List{diag.Errorf(at, "gltf", format, args...)}
}

// offsetOf returns the offset of a place in the JSON, or else of the nearest place around it that exists.
func (g *gltfReader) offsetOf(place pointer) (offset int) {
	decoder := jsontext.NewDecoder(strings.NewReader(g.text), lenientJSON)
	deepest := 0
	for {
		before := int(decoder.InputOffset())
		if _, err := decoder.ReadToken(); err != nil {
			return offset
		}
		at := decoder.StackPointer()
		if len(at) > deepest && at.Contains(jsontext.Pointer(place)) {
			deepest = len(at)
			offset = len(g.text) - len(strings.TrimLeft(g.text[before:], " \t\r\n,:"))
		}
		if deepest == len(place) {
			return offset
		}
	}
}

// splitGLB returns the JSON of a GLB file, and its binary chunk if it has one.
func splitGLB(data []byte) (text, buffer []byte, err error) {
	const fileHeader, chunkHeader = 12, 8
	if len(data) < fileHeader || binary.LittleEndian.Uint32(data[4:]) != 2 {
		return nil, nil, errors.New("it is not version 2 of GLB, which is the only one that Weft reads")
	}
	end := min(int(binary.LittleEndian.Uint32(data[8:])), len(data))
	for at := fileHeader; at+chunkHeader <= end; {
		size := int(binary.LittleEndian.Uint32(data[at:]))
		chunk := data[at+chunkHeader:]
		if size > len(chunk) {
			return nil, nil, fmt.Errorf("it is cut short: the chunk at byte %d lacks %d bytes", at, size-len(chunk))
		}
		switch string(data[at+4 : at+chunkHeader]) {
		case "JSON":
			text = chunk[:size]
		case "BIN\x00":
			buffer = chunk[:size]
		}
		at += chunkHeader + size
	}
	return text, buffer, nil
}

// embedded returns the contents of a data: URI, and reports whether it is one.
func embedded(uri string, at pointer) (data []byte, ok bool) {
	if !strings.HasPrefix(uri, "data:") {
		return nil, false
	}
	_, encoded, isBase64 := strings.Cut(uri, ";base64,")
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil || !isBase64 {
		at.fail("its data is not in base 64")
	}
	return data, true
}

// fileName returns the name in a relative URI. Some exporters do not escape it.
func fileName(uri string) string {
	if name, err := url.PathUnescape(uri); err == nil {
		return name
	}
	return uri
}

// buffer returns the bytes of a buffer, which it loads when they are first needed.
func (g *gltfReader) buffer(index int, from pointer) []byte {
	b, at := item(g.doc.Buffers, "buffers", index, from)
	if b.Data != nil {
		return b.Data
	}
	at = at.key("uri")
	data, isEmbedded := embedded(b.URI, at)
	switch {
	case b.URI == "" && index == 0:
		data = g.binary
	case !isEmbedded:
		file := g.find(g.file, fileName(b.URI))
		if file == "" {
			at.fail("the file %q is missing", fileName(b.URI))
		}
		var err error
		data, err = g.files.Read(file)
		if err != nil {
			at.fail("cannot read %q: %v", fileName(b.URI), diag.WithoutPath(err))
		}
	}
	b.Data = data
	return data
}

// view returns the bytes of a buffer view, and the distance between its elements, which is 0 if they are packed.
func (g *gltfReader) view(index int, from pointer) (data []byte, stride int) {
	v, at := item(g.doc.BufferViews, "bufferViews", index, from)
	data = g.buffer(v.Buffer, at.key("buffer"))
	if min(v.ByteOffset, v.ByteLength) < 0 || v.ByteOffset > len(data) || v.ByteLength > len(data)-v.ByteOffset {
		at.fail("it reaches past the %d bytes of its buffer", len(data))
	}
	if v.ByteStride < 0 || v.ByteStride > 252 {
		at.key("byteStride").fail("it must be from 4 to 252")
	}
	return data[v.ByteOffset:][:v.ByteLength], v.ByteStride
}
