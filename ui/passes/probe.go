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
	clicked bool // in this frame

	at view.Probe // the position within the picture that is under the pointer in this frame
}

// update handles the pointer's moves and presses. Call it in each frame before any call of addPicture.
func (p *probe) update(c *widget.Context) {
	const kinds = pointer.Enter | pointer.Leave | pointer.Move | pointer.Press
	p.clicked = false
	for e := range c.Events(pointer.Filter{Target: p, Kinds: kinds}) {
		e := e.(pointer.Event)
		p.pointer = e.Position.Round()
		p.hovered = e.Kind != pointer.Leave
		p.clicked = p.clicked || e.Kind == pointer.Press && e.Buttons == pointer.ButtonPrimary
	}
	p.at = view.Probe{}
}

// addPicture makes a picture that is drawn over r one that the pointer can probe, and reports whether it was clicked.
func (p *probe) addPicture(c *widget.Context, r image.Rectangle) bool {
	c.Name(r, "Texture")
	area := c.Clip(r)
	event.Op(c.Ops, p)
	pointer.CursorCrosshair.Add(c.Ops)
	area.Pop()
	if p.hovered && p.pointer.In(r) {
		p.at = ui.ProbeAt(p.pointer.Sub(r.Min), r.Size())
	}
	return p.clicked && p.pointer.In(r)
}
