package passes

import (
	"image"

	"gioui.org/io/event"
	"gioui.org/io/pointer"

	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// probe follows the pointer over the pane's pictures.
type probe struct {
	pointer image.Point
	hovered bool

	at view.Probe // within the picture that is under the pointer in this frame
}

// update takes the pointer's moves, before the frame's pictures are offered.
func (p *probe) update(c *widget.Context) {
	for e := range c.Events(pointer.Filter{Target: p, Kinds: pointer.Enter | pointer.Leave | pointer.Move}) {
		e := e.(pointer.Event)
		p.pointer, p.hovered = e.Position.Round(), e.Kind != pointer.Leave
	}
	p.at = view.Probe{}
}

// offer lets the pointer pick a place in a picture that is drawn over r.
func (p *probe) offer(c *widget.Context, r image.Rectangle) {
	c.Name(r, "Texture")
	area := c.Clip(r)
	event.Op(c.Ops, p)
	pointer.CursorCrosshair.Add(c.Ops)
	area.Pop()
	if p.hovered && p.pointer.In(r) {
		p.at = ui.ProbeAt(p.pointer.Sub(r.Min), r.Size())
	}
}
