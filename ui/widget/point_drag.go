package widget

import (
	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
)

// pointDrag follows a point that the pointer drags, and slows it while Shift is held.
type pointDrag struct {
	pointer f32.Point // where the pointer last was
	at      f32.Point // where the point now is
	began   bool      // This drag has changed the value.
}

// start begins a drag of a point that is at that place.
func (d *pointDrag) start(press pointer.Event, at f32.Point) {
	*d = pointDrag{pointer: press.Position, at: at}
}

// move returns where the point is after an event of the drag.
func (d *pointDrag) move(e pointer.Event) f32.Point {
	by := e.Position.Sub(d.pointer)
	if e.Modifiers.Contain(key.ModShift) {
		by = by.Mul(fineDrag)
	}
	d.pointer = e.Position
	d.at = d.at.Add(by)
	return d.at
}

// changed records that the drag has changed the value, and returns the phase of this frame's changes.
func (d *pointDrag) changed(phase Phase) Phase {
	phase = phase.then(!d.began)
	d.began = true
	return phase
}

// arrow returns the direction of an arrow key, with y rising. It is ten times as long with Shift, and zero for any
// other key.
func arrow(press key.Event) (x, y float64) {
	length := 1.0
	if press.Modifiers.Contain(key.ModShift) {
		length = 10
	}
	switch press.Name {
	case key.NameLeftArrow:
		return -length, 0
	case key.NameRightArrow:
		return length, 0
	case key.NameDownArrow:
		return 0, -length
	case key.NameUpArrow:
		return 0, length
	}
	return 0, 0
}

// isDelete reports whether a key asks to remove or reset something.
func isDelete(press key.Event) bool {
	return press.Name == key.NameDeleteForward || press.Name == key.NameDeleteBackward
}
