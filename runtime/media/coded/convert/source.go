package convert

import (
	"encoding/binary"

	"github.com/weft/weft/runtime/media/coded"
)

// rowSource reads the rows of a coded frame, from the top down.
type rowSource struct {
	frame  []byte
	layout coded.Layout
	planes []coded.Plane

	planar planarReader
	blocks []pixel // the present row of blocks, decoded into rows of pixels
}

func (s *rowSource) start(frame []byte, layout coded.Layout) {
	s.frame = frame
	s.layout = layout
	s.planes = layout.Planes()
	if layout.Kind == coded.Planar {
		s.planar.start(layout)
	} else {
		s.blocks = resized(s.blocks, coded.BlockSide*coded.BlockSide*s.planes[0].Size.X)
	}
}

// read fills a row. Every row must be read in turn.
func (s *rowSource) read(y int, row []pixel) {
	switch {
	case s.layout.Kind == coded.Planar && s.layout.Depth > 8:
		readPlanes[uint16](s, y, row)
	case s.layout.Kind == coded.Planar:
		readPlanes[uint8](s, y, row)
	case s.layout.Kind == coded.RGBA:
		bytes := s.planes[0].Row(s.frame, y)
		for i := range row {
			x := uint64(binary.LittleEndian.Uint32(bytes[4*i:]))
			x = (x | x<<16) & alternate
			row[i] = (x | x<<8) & lowBytes * byteToSample
		}
	default:
		if y%coded.BlockSide == 0 {
			decodeBlocks(s.blocks, s.planes[0].Row(s.frame, y/coded.BlockSide), s.layout.Kind)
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
