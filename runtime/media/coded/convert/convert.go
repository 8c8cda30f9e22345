// Package convert turns coded frames of video into texels and their mip levels, on the CPU. It serves the CPU driver,
// on which shaders take many times as long to do the same.
//
// A frame passes through a row at a time, and each row is handed down the mip chain while it is still in the
// processor's cache. So a level that is not wanted is never stored, and a level has the same bits whichever others are
// wanted.
package convert

// #cgo CFLAGS: -O3
// #include "rows.h"
import "C"

import (
	"image"
	"slices"
	"unsafe"

	"github.com/weft/weft/runtime/media/coded"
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
	rows   [2][]float32 // the last even row and the last odd one, as rows.h describes them
	next   int          // the row that is to be made next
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
		opaque := slices.Repeat([]float32{1}, 4*size.X)
		c.levels = append(c.levels, level{size: size, rows: [2][]float32{opaque, slices.Clone(opaque)}})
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
	centre := (float64(smaller.next)+0.5)*float64(l.size.Y)/float64(smaller.size.Y) - 0.5
	above := int(centre)
	if smaller.next == smaller.size.Y || min(above+1, l.size.Y-1) != y {
		return
	}
	C.weft_shrink(floats(smaller.rows[smaller.next&1]), floats(l.rows[above&1]), floats(l.rows[y&1]),
		C.float(centre-float64(above)), C.int(l.size.X), channels(c.layout))
	c.finishRow(index + 1)
}

func (c *Converter) store(l *level, y int) {
	row := floats(l.rows[y&1])
	if c.layout.BottomUp {
		y = l.size.Y - 1 - y
	}
	texels := address(l.texels[y*l.size.X*c.texelBytes():])
	if c.target.Half {
		C.weft_pack_halves(texels, row, C.int(l.size.X))
	} else {
		C.weft_pack_bytes(texels, row, C.int(l.size.X))
	}
}

// channels returns how many channels of a row are worked on. The alpha of an opaque frame stays 1.
func channels(layout coded.Layout) C.int {
	if layout.Alpha {
		return 4
	}
	return 3
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

func floats(s []float32) *C.float { return (*C.float)(&s[0]) }

func address[T byte | uint32](s []T) unsafe.Pointer { return unsafe.Pointer(&s[0]) }
