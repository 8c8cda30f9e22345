// Package convert turns coded frames of video into texels and their mip levels, on the CPU. It serves the CPU driver,
// for the frames that do not fit strips, which a shader converts faster: see coded.StripWidth.
//
// A frame passes through a row at a time, and each row is handed down the mip chain while it is still in the
// processor's cache. So a level that is not wanted is never stored, and a level has the same bits whichever others are
// wanted. The arithmetic is in integers, so those bits are also the same on any processor.
//
// It does not round chroma as coded.Layout.RoundsChroma asks, so such frames are left to shaders.
//
// Only the tiles that differ from the frame before are converted. The result is the same as if all had been.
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

// tile is the size in pixels of the tiles in which frames are compared.
var tile = image.Pt(32, 16)

// halvesByTiles reports whether each texel of a mip level depends on only one tile of a frame.
func halvesByTiles(size image.Point, level int) bool {
	return (size.X|size.Y|tile.X|tile.Y)%(1<<level) == 0
}

// Target says which texels are wanted.
type Target struct {
	Half        bool // They are rgba16float, and not rgba8unorm.
	First, Last int  // mip levels
}

// Converter keeps its memory from one frame to the next. Its zero value is ready for use.
type Converter struct {
	layout  coded.Layout
	target  Target
	levels  []level
	source  rowSource
	changes coded.ChangeFinder
}

// level is one mip level.
type level struct {
	size   image.Point
	rows   [2][]pixel // the last even row and the last odd one, of which only the columns of the region are in use
	next   int        // the row that is to be made next
	left   int        // the first column of the region that is being converted
	texels []byte
}

// Convert calls take with the texels of each wanted level of a frame. They are valid until it is called again, and take
// must not change them.
func (c *Converter) Convert(frame []byte, layout coded.Layout, to Target, take func(int, []byte) error) error {
	if layout != c.layout || to != c.target {
		c.prepare(layout, to)
	}
	regions := []image.Rectangle{{Max: layout.Size}}
	if halvesByTiles(layout.Size, to.Last) {
		regions = c.changes.Find(frame, layout)
	}
	c.source.frame = frame
	for _, region := range regions {
		c.convertRegion(region)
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
		c.source.prepare(layout)
	}
	c.layout = layout
	c.target = to
	c.changes.Reset(tile)
	for i := len(c.levels); i <= to.Last; i++ {
		c.levels = append(c.levels, level{size: image.Pt(max(layout.Size.X>>i, 1), max(layout.Size.Y>>i, 1))})
	}
	for i := to.First; i <= to.Last; i++ {
		l := &c.levels[i]
		l.texels = resized(l.texels, l.size.X*l.size.Y*c.texelBytes())
	}
}

// convertRegion makes the texels that stand for the whole frame, or for some tiles of it.
func (c *Converter) convertRegion(region image.Rectangle) {
	for i := range c.target.Last + 1 {
		l := &c.levels[i]
		l.next = region.Min.Y >> i
		l.left = region.Min.X >> i
		for j, row := range l.rows {
			l.rows[j] = resized(row, max(region.Dx()>>i, 1))
		}
	}
	c.source.start(region)
	for y := region.Min.Y; y < region.Max.Y; y++ {
		c.source.read(y, c.levels[0].rows[y&1])
		c.finishRow(0)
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
	texels := l.texels[(y*l.size.X+l.left)*c.texelBytes():]
	if c.target.Half {
		storeHalves(coded.Elements[[4]uint16](texels), row)
	} else {
		storeBytes(coded.Elements[[4]byte](texels), row)
	}
}

func storeBytes(texels [][4]byte, row []pixel) {
	texels = texels[:len(row)]
	for i, p := range row {
		binary.LittleEndian.PutUint32(texels[i][:], colour.Bytes(p))
	}
}

func storeHalves(texels [][4]uint16, row []pixel) {
	texels = texels[:len(row)]
	halves := colour.Halves()
	for i, p := range row {
		texels[i] = [4]uint16{halves[uint16(p)], halves[uint16(p>>16)], halves[uint16(p>>32)], halves[p>>48]}
	}
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
