package timeline

import (
	"image"
	"image/color"
	"math"
	"slices"

	"gioui.org/f32"
	"gioui.org/op"
	"gioui.org/op/clip"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// plot caches the drawing of one lane's values, which changes only with the keyframes and the view.
type plot struct {
	key    plotKey
	lo, hi float64   // the values at the bottom and the top of the curve editor
	paths  []clip.Op // by component

	stripKey plotKey
	strip    *image.RGBA
}

// plotKey is all that a plot depends on.
type plotKey struct {
	term               expr.CurveTerm
	from, length, loop float64
	r                  image.Rectangle
	frozen             bool
}

func (p pane) plotKey(l *lane, r image.Rectangle) plotKey {
	return plotKey{term: l.term, from: p.viewport.from, length: p.viewport.length, loop: p.st.Project.Loop, r: r}
}

// colours returns a picture, one pixel high, of a colour lane's values across the view.
func (t *plot) colours(p pane, l *lane) *image.RGBA {
	const pixelsPerSample = 3
	key := p.plotKey(l, image.Rect(0, 0, p.viewport.track.Dx()/pixelsPerSample+1, 1))
	if key == t.stripKey {
		return t.strip
	}
	t.stripKey = key
	t.strip = image.NewRGBA(key.r)
	buf := make([]float64, 0, 4)
	for x := range key.r.Dx() {
		rgba := l.term.At(key.from+key.length*(float64(x)+0.5)/float64(key.r.Dx()), key.loop, buf).Vec
		opacity := float32(effects.Vector(rgba...).Component(3, 1))
		t.strip.SetRGBA(x, 0, color.RGBA(theme.Mix(theme.Canvas, widget.Opaque(rgba), min(max(opacity, 0), 1))))
	}
	return t.strip
}

// components returns how many curves show the lane. Text and gradients have none.
func (l *lane) components() int {
	v := l.term.Curve.Value(0, nil)
	switch {
	case v.IsScalar():
		return 1
	case v.Kind == effects.VectorKind:
		return len(v.Vec)
	}
	return 0
}

// number returns one component of the value of key i. An opacity that is left out is 1.
func (l *lane) number(i, component int) float64 {
	var buf [9]float64
	return l.term.Curve.Value(i, buf[:0]).Component(component, 1)
}

// update draws the lane's curves again if they or the view have changed. Unless frozen is set, it fits their range
// to r.
func (t *plot) update(p pane, l *lane, r image.Rectangle, frozen bool) {
	key := p.plotKey(l, r)
	key.frozen = frozen
	if key == t.key {
		return
	}
	samples := make([][]float64, l.components())
	buf := make([]float64, 0, 9)
	for x := r.Min.X; x <= r.Max.X; x++ {
		v := l.term.At(p.viewport.at(x), key.loop, buf)
		for i := range samples {
			samples[i] = append(samples[i], v.Component(i, 1))
		}
	}
	if !frozen || t.hi <= t.lo {
		t.fit(p, l, samples)
	}
	t.key = key
	t.paths = nil
	for _, values := range samples {
		t.paths = append(t.paths, t.stroke(values, float32(p.c.Dp(3))/2))
	}
}

// fit sets the range so that it holds the samples, and the keyframes and the handles that are in view.
func (t *plot) fit(p pane, l *lane, samples [][]float64) {
	t.lo, t.hi = math.Inf(1), math.Inf(-1)
	include := func(n float64) { t.lo, t.hi = min(t.lo, n), max(t.hi, n) }
	first, end := p.viewport.visibleKeys(l.Curve)
	for component, values := range samples {
		include(slices.Min(values))
		include(slices.Max(values))
		for i := first; i < end; i++ {
			include(l.number(i, component))
			if s, ok := l.segment(i, component, p.st.Project.Loop); ok && s.bezier {
				include(s.value(s.handles[leaving]))
				include(s.value(s.handles[arriving]))
			}
		}
	}
	if t.hi-t.lo < 1e-9 { // A flat curve gets room in which to be dragged.
		room := max(math.Abs(t.lo), l.Param.Max.Or(1)-l.Param.Min.Or(0), 1e-3) / 2
		t.lo -= room
		t.hi += room
	}
}

// perPixel returns the change of value that one pixel of height stands for.
func (t *plot) perPixel() float64 { return (t.hi - t.lo) / float64(max(t.key.r.Dy(), 1)) }

// height returns the vertical position of a value on screen.
func (t *plot) height(value float64) float64 {
	const beyond = 4096 // pixels
	return float64(t.key.r.Max.Y) - min(max((value-t.lo)/t.perPixel(), -beyond), beyond)
}

func (t *plot) y(value float64) int { return int(math.Round(t.height(value))) }

// stroke returns the line through values that are one pixel apart. It leaves out the points of straight runs.
func (t *plot) stroke(values []float64, width float32) clip.Op {
	const tolerance = 0.2 // pixels
	at := func(i int) f32.Point { return f32.Pt(float32(t.key.r.Min.X+i), float32(t.height(values[i]))) }
	var path clip.Path
	path.Begin(new(op.Ops))
	path.MoveTo(at(0))
	start := 0
	for i := 2; i < len(values); i++ {
		straight := at(start).Y + (at(start+1).Y-at(start).Y)*float32(i-start)
		if math.Abs(float64(at(i).Y-straight)) > tolerance {
			start = i - 1
			path.LineTo(at(start))
		}
	}
	path.LineTo(at(len(values) - 1))
	return clip.Stroke{Path: path.End(), Width: width}.Op()
}
