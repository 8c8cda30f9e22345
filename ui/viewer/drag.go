package viewer

import (
	"image"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/ui/widget"
)

// fineRate is how much of the pointer's movement counts while Alt is held.
const fineRate = 0.1

// pointerDrag follows a drag in a node's picture space, and applies the modifier keys to it.
type pointerDrag struct {
	state      handles.Drag
	moved      bool // The pointer has gone further than a click allows.
	fromScreen handles.Matrix
	pressed    image.Point
	last       handles.Point // where the pointer was last seen, on screen
	at         handles.Point // the same, less the movement that Alt has taken away
}

func positionOf(e pointer.Event) handles.Point {
	return handles.Point{X: float64(e.Position.X), Y: float64(e.Position.Y)}
}

func newPointerDrag(press pointer.Event, toScreen handles.Matrix) pointerDrag {
	d := pointerDrag{pressed: press.Position.Round(), last: positionOf(press), at: positionOf(press)}
	d.fromScreen, _ = toScreen.Inverse()
	d.state.From, _ = d.fromScreen.Apply(d.at)
	d.state.To = d.state.From
	return d
}

// follow takes a movement of the pointer, and reports whether it has changed the state. pixel is the length of a
// device-independent pixel in picture space.
func (d *pointerDrag) follow(c *widget.Context, e pointer.Event, pixel float64) bool {
	d.moved = d.moved || c.Moved(d.pressed, e.Position.Round())
	if !d.moved {
		return false
	}
	step := positionOf(e).Sub(d.last)
	if e.Modifiers.Contain(key.ModAlt) {
		step = step.Mul(fineRate)
	}
	d.last = positionOf(e)
	d.at = d.at.Add(step)
	to, inFront := d.fromScreen.Apply(d.at)
	if inFront {
		d.state.To = to
		d.state.Snap = snapDistance(e.Modifiers, pixel)
		d.state.Constrain = e.Modifiers.Contain(key.ModShift)
	}
	return inFront
}

func snapDistance(mods key.Modifiers, pixel float64) float64 {
	if mods.Contain(key.ModAlt) || mods.Contain(key.ModShortcut) {
		return 0
	}
	return snapReach * pixel
}

// pixelLength returns the length of a device-independent pixel in the middle of the space that toScreen maps from.
func pixelLength(c *widget.Context, toScreen handles.Matrix) float64 {
	origin, _ := toScreen.Apply(handles.Point{})
	right, _ := toScreen.Apply(handles.Point{X: 0.01})
	up, _ := toScreen.Apply(handles.Point{Y: 0.01})
	return float64(c.Metric.PxPerDp) * 0.02 / (right.Sub(origin).Length() + up.Sub(origin).Length())
}
