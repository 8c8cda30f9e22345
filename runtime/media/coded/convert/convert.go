// Package convert turns coded frames of video into texels and their mip levels, on the CPU. It serves the CPU driver,
// on which shaders take many times as long to do the same.
//
// A frame passes through a row at a time, and each row is handed down the mip chain while it is still in the
// processor's cache. So a level that is not wanted is never stored, and a level has the same bits whichever others are
// wanted. The arithmetic is in integers, so those bits are also the same on any processor.
package convert

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/weft/weft/runtime/media/coded"
	"github.com/weft/weft/runtime/media/colour"
)

// pixel is a colour.Pixel in one word, with red in the lowest bits, so that its channels can be worked on together.
type pixel = uint64

const (
	maxSample = 0xffff
	opaque    = maxSample << 48
)

// Target says which texels are wanted.
type Target struct {
	Half        bool // They are rgba16float, and not rgba8unorm.
	First, Last int  // mip levels
}

// Converter keeps its memory from one frame to the next. Its zero value is ready for use.
type Converter struct {
	layout coded.Layout
	target Target
	levels []level
	source rowSource
}

// level is one mip level.
type level struct {
	size   image.Point
	rows   [2][]pixel // the last even row and the last odd one
	next   int        // the row that is to be made next
	texels []byte
}

// Convert calls take with the texels of each wanted level of a frame. They are valid until it is called again.
func (c *Converter) Convert(frame []byte, layout coded.Layout, to Target, take func(int, []byte) error) error {
	c.prepare(layout, to)
	c.source.start(frame, layout)
	for y := range layout.Size.Y {
		c.source.read(y, c.levels[0].rows[y&1])
		c.finishRow(0)
	}
	c.source.frame = nil
	for i := to.First; i <= to.Last; i++ {
		if err := take(i, c.levels[i].texels); err != nil {
			return err
		}
	}
	return nil
}

func (c *Converter) prepare(layout coded.Layout, to Target) {
	if layout != c.layout {
		c.levels = nil
	}
	c.layout = layout
	c.target = to
	for i := len(c.levels); i <= to.Last; i++ {
		size := image.Pt(max(layout.Size.X>>i, 1), max(layout.Size.Y>>i, 1))
		c.levels = append(c.levels, level{size: size, rows: [2][]pixel{make([]pixel, size.X), make([]pixel, size.X)}})
	}
	for i := range c.levels {
		l := &c.levels[i]
		l.next = 0
		if i >= to.First && i <= to.Last {
			l.texels = resized(l.texels, l.size.X*l.size.Y*c.texelBytes())
		}
	}
}

func (c *Converter) texelBytes() int {
	if c.target.Half {
		return 8
	}
	return 4
}

// finishRow stores the row of a level that has just been filled, and makes the row of the next level that it completes.
func (c *Converter) finishRow(index int) {
	l := &c.levels[index]
	y := l.next
	l.next++
	if index >= c.target.First {
		c.store(l, y)
	}
	if index == c.target.Last {
		return
	}
	smaller := &c.levels[index+1]
	above, below, share := between(smaller.next, smaller.size.Y, l.size.Y)
	if smaller.next == smaller.size.Y || below != y {
		return
	}
	shrink(smaller.rows[smaller.next&1], l.rows[above&1], l.rows[below&1], share)
	c.finishRow(index + 1)
}

func (c *Converter) store(l *level, y int) {
	row := l.rows[y&1]
	if c.layout.BottomUp {
		y = l.size.Y - 1 - y
	}
	texels := l.texels[y*len(row)*c.texelBytes():]
	if !c.target.Half {
		for i, p := range row {
			binary.LittleEndian.PutUint32(texels[4*i:], colour.Bytes(p))
		}
		return
	}
	halves := colour.Halves()
	for i, p := range row {
		r, g, b, a := halves[uint16(p)], halves[uint16(p>>16)], halves[uint16(p>>32)], halves[p>>48]
		binary.LittleEndian.PutUint64(texels[8*i:], uint64(r)|uint64(g)<<16|uint64(b)<<32|uint64(a)<<48)
	}
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
