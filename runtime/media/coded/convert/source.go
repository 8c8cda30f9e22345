package convert

// #include "rows.h"
import "C"

import (
	"slices"

	"github.com/weft/weft/runtime/media/coded"
	"github.com/weft/weft/runtime/media/colour"
)

// chromaTaps is how many rows of chroma a row of pixels may depend on.
const chromaTaps = len(coded.ChromaWeights)

// rowSource reads the rows of a coded frame, from the top down.
type rowSource struct {
	frame  []byte
	layout coded.Layout
	planes []coded.Plane

	tables  *colour.Tables // nil if the matrix is enough
	matrix  []float32
	weights []float32 // of the rows of widened
	// widened holds the last few rows of chroma at the frame's width, each at its number modulo chromaTaps.
	// A row has the samples of the second plane, and then those of the third.
	widened     []float32
	widenedRows int
	pixels      []uint32 // the present row of blocks, decoded
}

func (s *rowSource) start(frame []byte, layout coded.Layout) {
	s.frame = frame
	s.layout = layout
	s.planes = layout.Planes()
	if layout.Kind != coded.Planar {
		s.pixels = resized(s.pixels, coded.BlockSide*coded.BlockSide*s.planes[0].Size.X)
		return
	}
	s.matrix = slices.Concat(layout.Matrix[0][:], layout.Matrix[1][:], layout.Matrix[2][:])
	s.tables = nil
	if layout.Codes != (colour.Codes{}) {
		s.tables = layout.Codes.Tables()
	}
	s.weights = resized(s.weights, chromaTaps)
	s.widened = resized(s.widened, chromaTaps*2*layout.Size.X)
	s.widenedRows = 0
}

// read fills a row. Every row must be read in turn.
func (s *rowSource) read(y int, row []float32) {
	width := C.int(s.layout.Size.X)
	switch s.layout.Kind {
	case coded.Planar:
		s.readPlanes(y, row)
	case coded.RGBA:
		C.weft_split_rgba(floats(row), address(s.planes[0].Row(s.frame, y)), width, channels(s.layout))
	case coded.YCoCg:
		C.weft_split_ycocg(floats(row), address(s.blockPixels(y)), width)
	default:
		C.weft_split_rgba(floats(row), address(s.blockPixels(y)), width, channels(s.layout))
	}
	if s.layout.Alpha && s.layout.Premultiplied {
		C.weft_premultiply(floats(row), width)
	}
}

// blockPixels returns a row of the pixels that the blocks hold.
func (s *rowSource) blockPixels(y int) []uint32 {
	plane := s.planes[0]
	if y%coded.BlockSide == 0 {
		blocks := plane.Row(s.frame, y/coded.BlockSide)
		C.weft_decode_blocks((*C.uint32_t)(&s.pixels[0]), (*C.uint8_t)(&blocks[0]), C.int(plane.Size.X),
			s.layout.Kind != coded.BC1)
	}
	return s.pixels[y%coded.BlockSide*coded.BlockSide*plane.Size.X:]
}

func (s *rowSource) readPlanes(y int, row []float32) {
	l := &s.layout
	deep := C.bool(l.Depth > 8)
	var weights *C.float
	if l.Subsampling.Y == 0 {
		s.widen(s.widened, y)
	} else {
		s.weighChroma(y)
		weights = floats(s.weights)
	}
	C.weft_apply_matrix(floats(row), address(s.planes[0].Row(s.frame, y)), floats(s.widened), C.int(l.Size.X), deep,
		weights, floats(s.matrix), C.float(l.MaxChroma()))
	if t := s.tables; t != nil {
		C.weft_apply_tables(floats(row), C.int(l.Size.X), floats(t.Curves[0][:]), floats(t.Matrix[:]),
			floats(t.Luminance[:]), C.float(t.RollOffScale))
	}
	if l.Alpha {
		C.weft_load_alpha(floats(row[3*l.Size.X:]), address(s.planes[3].Row(s.frame, y)), C.int(l.Size.X), deep,
			C.float(1/l.MaxSample()))
	}
}

// widen brings a row of both planes of chroma to the frame's width.
func (s *rowSource) widen(to []float32, y int) {
	l := &s.layout
	for i, plane := range s.planes[1:3] {
		C.weft_widen_chroma(floats(to[i*l.Size.X:]), address(plane.Row(s.frame, y)), C.int(plane.Size.X), l.Depth > 8,
			l.Subsampling.X > 0, floats(coded.ChromaWeights[:]), floats(coded.EdgeChromaWeights[:]),
			C.float(l.MaxChroma()))
	}
}

// weighChroma prepares widened and weights for a row of pixels, where there is one row of chroma for every two.
func (s *rowSource) weighChroma(y int) {
	towards := 2*(y&1) - 1 // the side of the nearest row of chroma on which the pixels lie
	weights := &coded.ChromaWeights
	if y == 0 || y == 2 {
		weights = &coded.EdgeChromaWeights
	}
	clear(s.weights)
	for tap, offset := range [chromaTaps]int{0, towards, -towards, 2 * towards} {
		at := min(max(y/2+offset, 0), s.planes[1].Size.Y-1)
		for ; s.widenedRows <= at; s.widenedRows++ {
			s.widen(s.widened[s.widenedRows%chromaTaps*2*s.layout.Size.X:], s.widenedRows)
		}
		s.weights[at%chromaTaps] += weights[tap]
	}
}
