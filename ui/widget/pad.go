package widget

import (
	"image"
	"math"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/ui/theme"
)

// Pad edits two numbers at once, as a point in a rectangle with y rising. A double click or Delete resets them.
type Pad struct {
	area   Area
	drag   pointDrag
	clicks Clicks
}

// Layout shows v over r and returns the numbers that the user chose. rest is what a reset gives. An axis whose scale
// has no ends runs from -1 to 1.
func (p *Pad) Layout(c *Context, r image.Rectangle, v, rest [2]float64, scales [2]Scale) ([2]float64, Phase) {
	for i := range scales {
		scales[i] = scales[i].withEnds(-1)
	}
	square := plane(r.Inset(c.Dp(1)))
	pixel := func() f32.Point { return square.pixel(scales[0].fraction(v[0]), scales[1].fraction(v[1])) }
	phase := Unchanged
	for _, press := range c.Ring.grab(c, p, r) {
		x, y := arrow(press)
		if isDelete(press) {
			v, phase = rest, Began
		} else if x != 0 || y != 0 {
			v = [2]float64{scales[0].stepped(c, r, v[0], int(x)), scales[1].stepped(c, r, v[1], int(y))}
			phase = Began
		}
	}
	for e := range p.area.Events(c, r, pointer.CursorCrosshair) {
		if !p.area.Held {
			continue
		}
		if e.Kind == pointer.Press {
			c.Ring.hold(c, p)
			if p.clicks.Double(c, e) {
				p.area.Held = false
				v, phase = rest, p.drag.changed(phase)
				continue
			}
			p.drag.start(e, grip(c, e, pixel()))
		}
		x, y := square.place(p.drag.move(e))
		fine := e.Modifiers.Contain(key.ModShift)
		next := [2]float64{scales[0].atFraction(x, r.Dx(), fine), scales[1].atFraction(y, r.Dy(), fine)}
		if next != v && p.drag.at != pixel() {
			v, phase = next, p.drag.changed(phase)
		}
	}
	inner := image.Rectangle(square)
	plotArea(c, inner)
	at := pixel().Round()
	c.Fill(image.Rect(at.X, inner.Min.Y, at.X+c.Dp(1), inner.Max.Y), theme.Selected)
	c.Fill(image.Rect(inner.Min.X, at.Y, inner.Max.X, at.Y+c.Dp(1)), theme.Selected)
	drawHandle(c, at, theme.Accent, theme.Ink)
	return v, phase
}

// grip returns where a press puts a handle that is at that place. The handle stays if the press is on it or has Shift,
// and otherwise jumps to the pointer.
func grip(c *Context, press pointer.Event, handle f32.Point) f32.Point {
	if press.Modifiers.Contain(key.ModShift) || distance(press.Position, handle) <= float64(c.Dp(theme.Pad)) {
		return handle
	}
	return press.Position
}

func distance(a, b f32.Point) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }
