package convert

import (
	"encoding/binary"
	"image"

	"github.com/weft/weft/runtime/media/coded"
)

// rowSource reads the rows of a region of a coded frame, from the top down.
type rowSource struct {
	frame  []byte
	layout coded.Layout
	planes []coded.Plane
	region image.Rectangle

	planar planarReader
	blocks []pixel // the present row of blocks, decoded into rows of pixels
}

func (s *rowSource) prepare(layout coded.Layout) {
	s.layout = layout
	s.planes = layout.Planes()
	if layout.Kind == coded.Planar {
		s.planar.prepare(layout)
	}
}

// start chooses the region. It must not begin within a block, or within a sample of chroma.
func (s *rowSource) start(region image.Rectangle) {
	s.region = region
	if s.layout.Kind == coded.Planar {
		s.planar.start(region)
	} else {
		const side = coded.BlockSide
		s.blocks = resized(s.blocks, side*side*coded.WholeSteps(region.Dx(), side))
	}
}

// rowFrom returns a row of a plane, from one of its elements to its end.
func (s *rowSource) rowFrom(plane, x, y int) []byte {
	p := &s.planes[plane]
	return p.Row(s.frame, y)[x*p.ElementBytes:]
}

// read fills a row. Every row must be read in turn.
func (s *rowSource) read(y int, row []pixel) {
	switch {
	case s.layout.Kind == coded.Planar && s.layout.Depth > 8:
		readPlanes[uint16](s, y, row)
	case s.layout.Kind == coded.Planar:
		readPlanes[uint8](s, y, row)
	case s.layout.Kind == coded.RGBA:
		bytes := s.rowFrom(0, s.region.Min.X, y)
		for i := range row {
			x := uint64(binary.LittleEndian.Uint32(bytes[4*i:]))
			x = (x | x<<16) & alternate
			row[i] = (x | x<<8) & lowBytes * byteToSample
		}
	default:
		if y%coded.BlockSide == 0 {
			decodeBlocks(s.blocks, s.rowFrom(0, s.region.Min.X/coded.BlockSide, y/coded.BlockSide), s.layout.Kind)
		}
		copy(row, s.blocks[y%coded.BlockSide*len(s.blocks)/coded.BlockSide:])
	}
	if s.layout.Alpha && s.layout.Premultiplied {
		premultiply(row)
	}
}

const (
	lowBytes     = 0x00ff00ff00ff00ff
	byteToSample = 0x101
)

func premultiply(row []pixel) {
	for i, p := range row {
		alpha := p >> 48
		faded := func(shift int) pixel { return (p>>shift&maxSample*alpha + maxSample/2) / maxSample << shift }
		if alpha != maxSample {
			row[i] = faded(0) | faded(16) | faded(32) | alpha<<48
		}
	}
}
