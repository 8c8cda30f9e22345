package widget

import (
	"image"
	"image/color"

	"gioui.org/f32"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/ui/theme"
)

// Trace is a curve with the colour in which it is drawn.
type Trace struct {
	Curve effects.Value
	Color color.NRGBA
}

// CurvePlot is what a CurveEditor shows.
type CurvePlot struct {
	Trace
	Height    Scale     // the vertical axis, which runs from 0 to 1 if the scale has no ends
	Others    []Trace   // drawn faintly, and not edited
	Histogram []float64 // the heights of bars behind the curves, from 0 to 1; may be nil
}

// CurveEditor edits a curve by its points. A double click on a point removes it.
type CurveEditor struct {
	stopsEditor
	height Slider
	clicks Clicks
}

// Layout shows the plot over r, above one row of controls, and returns the curve that the user made.
func (e *CurveEditor) Layout(c *Context, r image.Rectangle, plot CurvePlot) (effects.Value, Phase) {
	e.begin(plot.Curve)
	scale := plot.Height.withEnds(0)
	bar := c.Bottom(&r, theme.Row)
	c.Bottom(&r, theme.Pad)
	square := plane(r.Inset(c.Dp(1)))
	handle := func(s effects.Stop) f32.Point { return square.pixel(s.At, scale.fraction(s.Value[0])) }
	e.keys(c, r, func(v [4]float64, steps float64) [4]float64 {
		return [4]float64{scale.Limit(trimRoundingError(v[0] + steps*(scale.Max-scale.Min)/100))}
	})
	for event := range e.area.Events(c, r.Inset(-c.Dp(6)), pointer.CursorCrosshair) {
		if e.area.Held && (event.Kind != pointer.Press || e.press(c, event, square, handle)) {
			x, y := square.place(e.drag.move(event))
			stop := effects.Point(roundToThousandths(clamp01(x)), scale.atFraction(y, 50, true))
			if stop != e.stops[e.selected] {
				e.put(stop, e.drag.changed(e.phase))
			}
		}
	}
	field := e.bar(c, bar, "point", 2)
	c.Name(field, "Height of the point")
	stop := e.stops[e.selected]
	if y, phase := e.height.Layout(c, field, stop.Value[0], scale); phase != Unchanged {
		e.put(effects.Point(stop.At, y), phase)
	}
	axisLabel(c, field, "y")
	axisLabel(c, field.Sub(image.Pt(field.Dx()+c.Dp(theme.Gap), 0)), "x")
	plot.Curve = e.value
	plot.Height = scale
	plot.draw(c, square)
	for _, stop := range e.stops {
		drawHandle(c, handle(stop).Round(), theme.Sunken, plot.Color)
	}
	drawHandle(c, handle(e.stops[e.selected]).Round(), plot.Color, theme.Ink)
	return e.value, e.phase
}

// press selects, removes or adds a point. It reports whether it has added one, which must then move to the pointer.
func (e *CurveEditor) press(c *Context, press pointer.Event, square plane, handle func(effects.Stop) f32.Point) bool {
	c.Ring.hold(c, &e.stopsEditor)
	i, found := e.nearest(c, press, handle)
	if !found {
		x, _ := square.place(press.Position)
		e.drag.start(press, press.Position)
		e.area.Held = e.add(roundToThousandths(x), Began)
		e.drag.began = true
		return e.area.Held
	}
	e.selected = i
	e.drag.start(press, handle(e.stops[i]))
	if e.clicks.Double(c, press) {
		e.area.Held = false
		e.removeSelected()
	}
	return false
}

func (p CurvePlot) draw(c *Context, square plane) {
	r := image.Rectangle(square)
	plotArea(c, r)
	if len(p.Histogram) > 1 {
		outline := []f32.Point{square.pixel(1, 0), square.pixel(0, 0)}
		for i, height := range p.Histogram {
			outline = append(outline, square.pixel(float64(i)/float64(len(p.Histogram)-1), 0.9*height))
		}
		tint := p.Color
		tint.A = 0x0c
		Polygon(c, outline, tint)
	}
	c.Polyline([]f32.Point{square.pixel(0, 0), square.pixel(1, 1)}, 1, theme.Control)
	for _, other := range p.Others {
		c.Polyline(p.line(c, square, other.Curve), 1, theme.Mix(theme.Sunken, other.Color, 0.55))
	}
	c.Polyline(p.line(c, square, p.Curve), 2, p.Color)
}

// line returns points along a curve, close enough together to look smooth.
func (p CurvePlot) line(c *Context, square plane, curve effects.Value) []f32.Point {
	points := make([]f32.Point, 2+image.Rectangle(square).Dx()/c.Dp(2))
	for i := range points {
		x := float64(i) / float64(len(points)-1)
		points[i] = square.pixel(x, p.Height.fraction(curve.CurveAt(x)))
	}
	return points
}

// axisLabel names the axis of a field, in the margin beside its number.
func axisLabel(c *Context, field image.Rectangle, name string) {
	if !c.Typing() {
		c.Text(c.Inset(field, theme.Gap+1, 0), name, theme.Caption)
	}
}
