package model

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/diag"
)

// plyHeader is what a PLY file declares before its data.
type plyHeader struct {
	order    binary.ByteOrder // nil if the data is text
	elements []plyElement
	texture  string // the name of a picture, or ""
	lastLine int    // the number of the header's last line
}

// plyElement is a table with count rows, which has a column for each property.
type plyElement struct {
	name       string
	count      int
	properties []plyProperty
}

// leastBytes returns the size of a binary row whose lists are empty.
func (e *plyElement) leastBytes() (size int) {
	for _, p := range e.properties {
		size += cmp.Or(p.list.size, p.number.size)
	}
	return size
}

// plyProperty is one number, or a list that begins with its length.
type plyProperty struct {
	name         string
	number, list numberType // list is the zero type for one number
}

// numberType is the way in which a binary file stores a number.
type numberType struct {
	size          int // in bytes
	signed, float bool
}

var plyTypes = map[string]numberType{
	"char": {1, true, false}, "int8": {1, true, false}, "uchar": {size: 1}, "uint8": {size: 1},
	"short": {2, true, false}, "int16": {2, true, false}, "ushort": {size: 2}, "uint16": {size: 2},
	"int": {4, true, false}, "int32": {4, true, false}, "uint": {size: 4}, "uint32": {size: 4},
	"float": {4, true, true}, "float32": {4, true, true}, "double": {8, true, true}, "float64": {8, true, true},
}

// decode returns the number at the start of data.
func (t numberType) decode(data []byte, order binary.ByteOrder) float64 {
	bits := uint32(data[0])
	switch t.size {
	case 2:
		bits = uint32(order.Uint16(data))
	case 4:
		bits = order.Uint32(data)
	case 8:
		return math.Float64frombits(order.Uint64(data))
	}
	switch unused := 32 - 8*t.size; {
	case t.float:
		return float64(math.Float32frombits(bits))
	case t.signed:
		return float64(int32(bits<<unused) >> unused)
	}
	return float64(bits)
}

// full returns the number that stands for 1 in a colour or a direction.
func (t numberType) full() float64 {
	switch {
	case t.float:
		return 1
	case t.signed:
		return math.Exp2(float64(8*t.size-1)) - 1
	}
	return math.Exp2(float64(8*t.size)) - 1
}

// readPLYHeader returns the header, and the data that follows it.
func readPLYHeader(file string, data []byte) (h plyHeader, rest []byte, err error) {
	rest = bytes.TrimPrefix(data, []byte("\ufeff"))
	if !bytes.EqualFold(rest[:min(len(rest), 3)], []byte("ply")) {
		return h, nil, errors.New("it is not a PLY model")
	}
	for len(rest) > 0 {
		var line []byte
		line, rest, _ = bytes.Cut(rest, []byte("\n"))
		h.lastLine++
		words := strings.Fields(string(line))
		if len(words) == 1 && words[0] == "end_header" {
			return h, rest, nil
		}
		if fault := h.statement(words); fault != "" {
			return h, nil, diag.List{diag.Errorf(diag.Span{File: file, Line: h.lastLine}, "ply", "%s", fault)}
		}
	}
	return h, nil, errors.New("its header has no end_header")
}

// statement reads one line of the header, and returns what is wrong with it, or "". A line that it does not know
// counts as a comment.
func (h *plyHeader) statement(words []string) (fault string) {
	if len(words) < 2 {
		return ""
	}
	switch words[0] {
	case "format":
		orders := map[string]binary.ByteOrder{
			"ascii": nil, "binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian,
		}
		var known bool
		h.order, known = orders[words[1]]
		if !known {
			return strconv.Quote(words[1]) + " is not a format of PLY"
		}
	case "comment":
		if strings.EqualFold(words[1], "TextureFile") && h.texture == "" {
			h.texture = strings.Join(words[2:], " ")
		}
	case "element":
		count, err := strconv.ParseUint(words[len(words)-1], 10, 63)
		if err != nil || len(words) != 3 {
			return "an element needs a name and a count"
		}
		if count > MaxCorners {
			return "an element may have at most " + strconv.Itoa(MaxCorners) + " items"
		}
		h.elements = append(h.elements, plyElement{name: words[1], count: int(count)})
	case "property":
		return h.property(words[1:])
	}
	return ""
}

func (h *plyHeader) property(words []string) (fault string) {
	p := plyProperty{name: words[len(words)-1]}
	isList := len(words) == 4 && words[0] == "list"
	if isList {
		p.list = plyTypes[words[1]]
		words = words[2:]
	}
	p.number = plyTypes[words[0]]
	switch {
	case h.elements == nil:
		return "a property must follow an element"
	case len(words) != 2 || p.number.size == 0 || isList && p.list.size == 0:
		return "a property needs a type, such as float or list uchar int, and a name"
	}
	e := &h.elements[len(h.elements)-1]
	e.properties = append(e.properties, p)
	return ""
}
