package widget

import (
	"image"
	"image/color"
	"math"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"

	"github.com/weft/weft/ui/theme"
)

// knobTravel is how far the pointer moves, in Dp, to turn a knob from one end to the other.
const knobTravel = 160

// Knob edits a number. Dragging up or to the right raises it, with Shift for fine steps. A double click resets it.
type Knob struct {
	area   Area
	drag   pointDrag
	clicks Clicks
}

// Layout shows v in the square r, with an arc in that colour, and returns the value that the user chose.
// rest is what a reset gives. A scale that has no ends runs from 0 to 1.
func (k *Knob) Layout(c *Context, r image.Rectangle, v, rest float64, scale Scale, arc color.NRGBA) (float64, Phase) {
	scale = scale.withEnds(0)
	travel := c.Dp(knobTravel)
	phase := Unchanged
	if steps := k.area.Stepped(c, r); steps != 0 {
		v, phase = scale.stepped(c, r, v, steps), Began
	}
	for e := range k.area.Events(c, r, pointer.CursorRowResize) {
		switch {
		case !k.area.Held:
		case e.Kind == pointer.Press && k.clicks.Double(c, e):
			k.area.Held = false
			v, phase = rest, Began
		case e.Kind == pointer.Press:
			k.drag.start(e, f32.Pt(float32(scale.fraction(v)*float64(travel)), 0))
		default:
			at := k.drag.move(e)
			next := scale.atFraction(float64(at.X-at.Y)/float64(travel), travel, e.Modifiers.Contain(key.ModShift))
			if next != v {
				v, phase = next, k.drag.changed(phase)
			}
		}
	}
	k.draw(c, r, scale.fraction(0), scale.fraction(v), arc)
	return v, phase
}

// draw paints the knob, with an arc between two fractions of its turn.
func (k *Knob) draw(c *Context, r image.Rectangle, from, to float64, arc color.NRGBA) {
	radius := float64(r.Dx()/2 - c.Dp(2))
	at := func(fraction, radius float64) f32.Point {
		sin, cos := math.Sincos((fraction - 0.5) * 1.5 * math.Pi)
		return layout.FPt(Middle(r)).Add(f32.Pt(float32(sin*radius), float32(-cos*radius)))
	}
	sweep := func(from, to float64, col color.NRGBA) {
		points := make([]f32.Point, 2+int(40*math.Abs(to-from)))
		for i := range points {
			points[i] = at(from+(to-from)*float64(i)/float64(len(points)-1), radius)
		}
		c.Polyline(points, 3, col)
	}
	sweep(0, 1, theme.Sunken)
	if from != to {
		sweep(from, to, arc)
	}
	face := radius - float64(c.Dp(5))
	c.Disc(Middle(r), int(face), k.area.background())
	c.Polyline([]f32.Point{at(to, face*0.35), at(to, face*0.85)}, 2, theme.Ink)
}
