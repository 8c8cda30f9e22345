package widget

import (
	"fmt"
	"image"

	"github.com/weft/weft/ui/theme"
)

// Readout shows the four channels of a texel, each after its letter.
type Readout struct {
	Rows int // 1 or 2
	// Brief gives four significant digits, which suits textures that hold counts and positions.
	// Otherwise values have four decimals, so that the digits of a colour stay in line as the pointer moves.
	Brief bool
}

// Layout divides r evenly among the channels.
func (o Readout) Layout(c *Context, r image.Rectangle, rgba [4]float32) {
	columns := len(rgba) / o.Rows
	size := image.Pt(r.Dx()/columns, r.Dy()/o.Rows)
	for i, value := range rgba {
		cell := At(r.Min.Add(image.Pt(i%columns*size.X, i/columns*size.Y)), size)
		c.Text(c.Left(&cell, theme.Margin), "RGBA"[i:i+1], theme.Caption.In(theme.Channels[i]))
		c.Text(cell, o.format(value), theme.Caption.In(theme.Ink))
	}
}

func (o Readout) format(v float32) string {
	size := max(v, -v)
	switch {
	case o.Brief:
		return fmt.Sprintf("%.4g", v)
	case size != 0 && (size < 0.001 || size >= 1e4):
		return fmt.Sprintf("%.3g", v)
	}
	return fmt.Sprintf("%.4f", v)
}
