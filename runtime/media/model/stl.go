package model

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media/statements"
)

// The layout of a binary STL file: a header and a count, and then for each facet a normal, three points and a colour.
const (
	stlHeader = 80
	stlStart  = stlHeader + 4
	stlFacet  = 50
)

// stlReader reads an STL file. It ignores the normals, which are often wrong, and could only be flat.
type stlReader struct {
	polygons
	points pointNumbers
	facet  []corner
}

func readSTL(r *reader, data []byte) (err error) {
	s := stlReader{points: pointNumbers{}}
	// The header of a binary file may begin with "solid" too. Only its count has a zero byte.
	head := decodeText(data[:min(len(data), 2*stlStart)])
	if strings.HasPrefix(strings.ToLower(strings.TrimSpace(head)), "solid") && !strings.Contains(head, "\x00") {
		err = s.readText(r.file, decodeText(data))
	} else {
		err = s.readBinary(data)
	}
	if err != nil {
		return err
	}
	r.Materials = []Material{s.plainMaterial()}
	r.showAlone(s.primitive(Triangles, s.corners, 0))
	return nil
}

func (s *stlReader) addPoint(point Vec3, colour int32) {
	index, isNew := s.points.of(point)
	if isNew {
		s.positions = append(s.positions, point)
	}
	s.facet = append(s.facet, corner{position: index, uv: None, normal: None, colour: colour})
}

func (s *stlReader) endFacet() {
	s.triangulate(s.facet)
	s.facet = s.facet[:0]
}

func (s *stlReader) readText(file, text string) error {
	at := diag.Span{File: file}
	fault := func(format string, args ...any) error { return diag.List{diag.Errorf(at, "stl", format, args...)} }
	for line, words := range statements.Of(text) {
		at.Line = line
		switch strings.ToLower(words[0]) {
		case "vertex":
			var point Vec3
			if word := statements.ParseNumbers(point[:], words[1:]); word != "" {
				return fault("%q is not a number", word)
			}
			if len(words) < 4 {
				return fault("a vertex needs 3 numbers")
			}
			s.addPoint(point, None)
		case "endloop":
			if len(s.facet) < 3 {
				return fault("a facet needs 3 vertices, and this one has %d", len(s.facet))
			}
			s.endFacet()
		}
		if len(s.corners)+len(s.facet) > MaxCorners {
			return fault("%v", ErrTooManyTriangles)
		}
	}
	if len(s.facet) > 0 {
		return fault("the file ends inside a facet")
	}
	return nil
}

func (s *stlReader) readBinary(data []byte) error {
	if len(data) < stlStart {
		return errors.New("it is not an STL model")
	}
	count := int(binary.LittleEndian.Uint32(data[stlHeader:]))
	if held := (len(data) - stlStart) / stlFacet; held < count {
		return fmt.Errorf("it is cut short or is not an STL model: it declares %d facets, and holds %d", count, held)
	}
	if 3*count > MaxCorners {
		return ErrTooManyTriangles
	}
	isMagics := bytes.Contains(data[:stlHeader], []byte("COLOR="))
	colourOf := map[uint16]int32{}
	coloured := false
	for i := range count {
		facet := data[stlStart+i*stlFacet:]
		bits := binary.LittleEndian.Uint16(facet[stlFacet-2:])
		if _, known := colourOf[bits]; !known {
			rgba, given := stlColour(bits, isMagics)
			coloured = coloured || given
			colourOf[bits] = int32(len(s.colours))
			s.colours = append(s.colours, rgba)
		}
		for k := 1; k <= 3; k++ {
			var point Vec3
			for axis := range point {
				point[axis] = math.Float32frombits(binary.LittleEndian.Uint32(facet[12*k+4*axis:]))
			}
			if !allFinite(point[:]...) {
				return fmt.Errorf("facet %d, at byte %d, has a number that is not finite", i+1, stlStart+i*stlFacet)
			}
			s.addPoint(point, colourOf[bits])
		}
		s.endFacet()
	}
	if !coloured {
		s.colours = nil
	}
	return nil
}

// stlColour reads the five bits that each channel has, and reports whether they hold a colour. VisCAM marks that by
// setting the top bit. Magics clears it, and has red and blue the other way round.
func stlColour(bits uint16, isMagics bool) (rgba Vec4, given bool) {
	if bits == 0 || (bits >= 0x8000) == isMagics {
		return Vec4{0.8, 0.8, 0.8, 1}, false
	}
	rgba = Vec4{float32(bits>>10&31) / 31, float32(bits>>5&31) / 31, float32(bits&31) / 31, 1}
	if isMagics {
		rgba[0], rgba[2] = rgba[2], rgba[0]
	}
	return rgba, true
}
