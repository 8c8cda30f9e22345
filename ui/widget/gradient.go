package widget

import (
	"image"
	"image/color"

	"gioui.org/f32"
	"gioui.org/io/pointer"
	"gioui.org/unit"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/ui/theme"
)

// GradientHeight is the height that a GradientEditor needs.
const GradientHeight = stripHeight + markerHeight + theme.Gap + theme.Row

const (
	stripHeight  unit.Dp = 32
	markerHeight unit.Dp = 20
)

// GradientEditor edits a gradient by its stops. A double click on a stop opens its colour.
type GradientEditor struct {
	stopsEditor
	Color  ColorPicker // edits the colour of the selected stop
	clicks Clicks

	strip   *image.RGBA
	shown   effects.Value // the gradient that strip shows
	picture Picture
}

// Layout shows a gradient over r, above one row of controls, and returns the gradient that the user made.
func (e *GradientEditor) Layout(c *Context, r image.Rectangle, v effects.Value) (effects.Value, Phase) {
	e.begin(v)
	bar := c.Bottom(&r, theme.Row)
	c.Bottom(&r, theme.Gap)
	line := plane(r)
	e.keys(c, r, func(rgba [4]float64, steps float64) [4]float64 {
		rgba[3] = clamp01(roundToThousandths(rgba[3] + steps/100))
		return rgba
	})
	for event := range e.area.Events(c, c.Inset(r, -6, 0), pointer.CursorPointer) {
		switch {
		case !e.area.Held:
		case event.Kind == pointer.Press:
			e.press(c, event, line)
		default:
			x, _ := line.place(e.drag.move(event))
			if stop := e.stops[e.selected]; roundToThousandths(clamp01(x)) != stop.At {
				e.put(effects.Stop{At: roundToThousandths(x), Value: stop.Value}, e.drag.changed(e.phase))
			}
		}
	}
	field := e.bar(c, bar, "stop", 3)
	c.Name(field, "Colour of the stop")
	stop := e.stops[e.selected]
	e.Color.Keep = r
	if rgba, phase := e.Color.Layout(c, field, stop.Value[:]); phase != Unchanged {
		e.put(effects.Stop{At: stop.At, Value: [4]float64(rgba)}, phase)
	}
	e.drawStrip(c, c.Top(&r, stripHeight))
	for _, stop := range e.stops {
		marker(c, r, stop, theme.Faint)
	}
	marker(c, r, e.stops[e.selected], theme.Ink)
	return e.value, e.phase
}

func (e *GradientEditor) press(c *Context, press pointer.Event, line plane) {
	c.Ring.hold(c, &e.stopsEditor)
	handle := func(s effects.Stop) f32.Point { return f32.Pt(line.pixel(s.At, 0).X, press.Position.Y) }
	if i, found := e.nearest(c, press, handle); found {
		e.selected = i
		e.drag.start(press, handle(e.stops[i]))
	} else {
		x, _ := line.place(press.Position)
		e.drag.start(press, press.Position)
		e.area.Held = e.add(roundToThousandths(x), Began)
		e.drag.began = true
	}
	if e.clicks.Double(c, press) {
		e.Color.Open()
	}
}

// drawStrip paints the gradient over a chequerboard.
func (e *GradientEditor) drawStrip(c *Context, r image.Rectangle) {
	c.Box(r, theme.Control)
	r = r.Inset(c.Dp(1))
	if r.Empty() {
		return
	}
	const rows = 4
	if e.strip == nil || e.strip.Rect.Dx() != r.Dx() || !e.shown.Equal(e.value) {
		e.shown = e.value
		e.strip = image.NewRGBA(image.Rect(0, 0, r.Dx(), rows))
		sample := e.value.Sampler()
		for x := range r.Dx() {
			rgba := sample((float64(x) + 0.5) / float64(r.Dx()))
			for y := range rows {
				ground := [...]color.NRGBA{theme.Raised, theme.Faint}[(x*rows/r.Dy()+y)%2]
				e.strip.SetRGBA(x, y, color.RGBA(theme.Mix(ground, Opaque(rgba[:]), float32(rgba[3]))))
			}
		}
	}
	e.picture.Layout(c, r, e.strip)
}

// marker paints a stop's swatch in r, with a tip that points up at its position.
func marker(c *Context, r image.Rectangle, stop effects.Stop, rim color.NRGBA) {
	x := plane(r).pixel(stop.At, 0).Round().X
	half := c.Dp(7)
	swatch := image.Rect(x-half, r.Max.Y-2*half, x+half, r.Max.Y)
	c.Diamond(image.Pt(x, swatch.Min.Y+c.Dp(1)), c.Dp(6), rim)
	c.Round(swatch, c.Dp(3), rim)
	c.Round(swatch.Inset(c.Dp(2)), c.Dp(1), Opaque(stop.Value[:]))
}
