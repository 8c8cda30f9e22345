package widget

import (
	"image"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
)

// PointInputKind says what the user did to some points.
type PointInputKind uint8

// The kinds of PointInput.
const (
	PointPressed       PointInputKind = iota // at At
	PointDoubleClicked                       // at At
	PointDragged                             // by By since the press; Shift slows the drag
	PointNudged                              // by By steps of an arrow key, with y falling
	PointDeleted
	PointTabbed // to the next point, or the one before if By.X is negative
)

// PointInput is one thing that the user did in a PointArea.
type PointInput struct {
	Kind      PointInputKind
	At, By    f32.Point
	Modifiers key.Modifiers
}

// PointArea takes the input of an area in which the caller draws points. A press gives it the arrow keys, Tab and
// Delete, until Escape.
type PointArea struct {
	area   Area
	clicks Clicks
	drag   pointDrag
	from   image.Point
	moving bool
}

// Inputs registers the area over r, and returns what has happened there.
func (a *PointArea) Inputs(c *Context, r image.Rectangle) (inputs []PointInput) {
	for _, press := range c.Ring.grab(c, a, r.Inset(c.Dp(4)), key.NameTab) {
		x, y := arrow(press)
		switch {
		case isDelete(press):
			inputs = append(inputs, PointInput{Kind: PointDeleted})
		case press.Name != key.NameTab:
			inputs = append(inputs, PointInput{Kind: PointNudged, By: f32.Pt(float32(x), float32(-y))})
		case press.Modifiers == 0:
			inputs = append(inputs, PointInput{Kind: PointTabbed, By: f32.Pt(1, 0)})
		default:
			inputs = append(inputs, PointInput{Kind: PointTabbed, By: f32.Pt(-1, 0)})
		}
	}
	for e := range a.area.Events(c, r, pointer.CursorCrosshair) {
		switch {
		case !a.area.Held:
		case e.Kind == pointer.Press:
			c.Ring.hold(c, a)
			a.drag.start(e, f32.Point{})
			a.from = e.Position.Round()
			a.moving = false
			inputs = append(inputs, PointInput{Kind: PointPressed, At: e.Position})
			if a.clicks.Double(c, e) {
				inputs = append(inputs, PointInput{Kind: PointDoubleClicked, At: e.Position})
			}
		case a.moving || c.Moved(a.from, e.Position.Round()):
			a.moving = true
			inputs = append(inputs, PointInput{Kind: PointDragged, By: a.drag.move(e), Modifiers: e.Modifiers})
		}
	}
	return inputs
}
