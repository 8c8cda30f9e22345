package viewer

import (
	"gioui.org/io/pointer"

	"github.com/weft/weft/graph/expr"
)

// Pointer returns the state of the pointer over the picture, for the shaders and formulas that read it.
func (v *Viewer) Pointer() expr.Pointer { return v.pointer }

// trackPointer follows an event of the pointer that no tool has taken.
func (v *Viewer) trackPointer(e pointer.Event) {
	whole := v.viewport.pictureRect()
	if whole.Empty() || e.Kind == pointer.Scroll {
		return
	}
	p := &v.pointer
	if e.Kind == pointer.Release || e.Kind == pointer.Cancel {
		p.Down = false
	}
	if !p.Down && (!v.viewport.hovered || !e.Position.Round().In(whole)) {
		return
	}
	p.At = [2]float64{
		(float64(e.Position.X) - float64(whole.Min.X)) / float64(whole.Dx()),
		(float64(whole.Max.Y) - float64(e.Position.Y)) / float64(whole.Dy()),
	}
	if e.Kind == pointer.Press && e.Buttons == pointer.ButtonPrimary {
		p.Down = true
		p.Pressed = p.At
	}
	if p.Down {
		p.Dragged = p.At
	}
}
