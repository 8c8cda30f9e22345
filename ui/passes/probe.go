package passes

import (
	"image"
	"strconv"

	"gioui.org/io/event"
	"gioui.org/io/pointer"

	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// probe follows the pointer over the pane's pictures.
type probe struct {
	pointer image.Point
	hovered bool

	on    bool       // a picture of this frame is under the pointer
	place [2]float64 // in fractions of it
}

// update takes the pointer's moves, before the frame's pictures are offered.
func (p *probe) update(c *widget.Context) {
	for e := range c.Events(pointer.Filter{Target: p, Kinds: pointer.Enter | pointer.Leave | pointer.Move}) {
		e := e.(pointer.Event)
		p.pointer, p.hovered = e.Position.Round(), e.Kind != pointer.Leave
	}
	p.on, p.place = false, [2]float64{}
}

// offer lets the pointer pick a place in a picture that is drawn over r.
func (p *probe) offer(c *widget.Context, r image.Rectangle) {
	c.Name(r, "Texture")
	area := c.Clip(r)
	event.Op(c.Ops, p)
	pointer.CursorCrosshair.Add(c.Ops)
	area.Pop()
	if at := p.pointer.Sub(r.Min); p.hovered && p.pointer.In(r) {
		p.on, p.place = true, [2]float64{(float64(at.X) + 0.5) / float64(r.Dx()), (float64(at.Y) + 0.5) / float64(r.Dy())}
	}
}

// readout draws a texel's channels on two lines.
func readout(c *widget.Context, r image.Rectangle, rgba [4]float32) {
	cell := image.Pt(r.Dx()/2, c.Dp(line))
	for i, value := range rgba {
		part := widget.At(r.Min.Add(image.Pt(i%2*cell.X, i/2*cell.Y)), cell)
		c.Text(c.Left(&part, theme.Margin), "RGBA"[i:i+1], theme.Caption.In(theme.Channels[i]))
		c.Text(part, strconv.FormatFloat(float64(value), 'g', 4, 32), theme.Caption.In(theme.Ink))
	}
}
