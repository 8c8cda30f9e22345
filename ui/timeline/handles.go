package timeline

import (
	"image"
	"math"
	"strconv"

	"gioui.org/io/key"
	"gioui.org/layout"
	"gioui.org/op/clip"
	"gioui.org/op/paint"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// maxHandles is the most handles that are shown. A selection with more shows none.
const maxHandles = 128

// The two handles of a segment.
const (
	leaving = iota
	arriving
)

// segment is the part of one component's curve between two keyframes.
type segment struct {
	index      int // of its first keyframe
	start, end float64
	from, to   float64
	handles    [2]expr.Handle
	bezier     bool // Its handles may lie outside the range of its values.
}

// segment returns the segment that starts at key i. It reports false if there is none, or if no handles describe it.
func (l *lane) segment(i, component int, loop float64) (segment, bool) {
	next, end, ok := l.Curve.Neighbour(i, 1, loop)
	if !ok || l.term.Blend == expr.BlendNone {
		return segment{}, false
	}
	s := segment{index: i, start: l.Curve.Time(i), end: end}
	s.from, s.to = l.number(i, component), l.number(next, component)
	ease := l.Curve.Ease(i)
	if ease.Easing != expr.Auto {
		s.handles[leaving], s.handles[arriving], ok = ease.Handles()
		s.bezier = ok && ease.Easing > expr.Auto
		return s, ok
	}
	s.handles[leaving], s.handles[arriving], _ = expr.Ease{}.Handles()
	if s.to != s.from && l.term.Blend != expr.BlendColours {
		third := (s.end - s.start) / (s.to - s.from) / 3
		s.handles[leaving].Y += l.term.Slope(i, loop)[component] * third
		s.handles[arriving].Y -= l.term.Slope(next, loop)[component] * third
	}
	return s, true
}

func (s segment) seconds(h expr.Handle) float64 { return s.start + h.X*(s.end-s.start) }

func (s segment) value(h expr.Handle) float64 { return s.from + h.Y*(s.to-s.from) }

// slope returns the change in a second along one of the handles.
func (s segment) slope(side int) float64 {
	h := s.handles[side]
	key := expr.Handle{X: float64(side), Y: float64(side)}
	return (s.value(h) - s.value(key)) / (s.seconds(h) - s.seconds(key))
}

// withSlope returns the segment with one handle turned about its keyframe. The handle keeps its time.
func (s segment) withSlope(side int, slope float64) segment {
	h := &s.handles[side]
	if y := float64(side) + slope*(h.X-float64(side))*(s.end-s.start)/(s.to-s.from); !math.IsNaN(y - y) {
		*h = expr.Handle{X: h.X, Y: y}.Clamped()
	}
	return s
}

func (s segment) ease() expr.Ease {
	return expr.Ease{Easing: expr.Bezier, Out: s.handles[leaving], In: s.handles[arriving]}
}

// handle is one control point of a segment. All the components of a lane share their handles, which are drawn on one.
type handle struct {
	segment
	lane      *lane
	component int
	side      int
}

// handles lists both handles of each segment that begins or ends at a selected keyframe.
func (e *curveEditor) handles(p pane) (handles []handle) {
	for _, l := range e.lanes {
		last := -1
		for _, seconds := range p.keys.selected.times[l.NodeTarget] {
			key, ok := l.index(seconds)
			for i := max(key-1, last+1); ok && i <= key; i++ {
				last = i
				if h, ok := l.handle(i, e.component, p.st.Project.Loop); ok {
					handles = append(handles, h, handle{h.segment, l, h.component, arriving})
				}
			}
			if len(handles) > maxHandles {
				return nil
			}
		}
	}
	return handles
}

// handle returns the handle that leaves key i. It is on the wanted component, or on another if only that one moves.
func (l *lane) handle(i, wanted int, loop float64) (handle, bool) {
	h := handle{lane: l, component: min(wanted, l.components()-1)}
	var ok bool
	h.segment, ok = l.segment(i, h.component, loop)
	for component := 0; ok && h.from == h.to && component < l.components(); component++ {
		if s, _ := l.segment(i, component, loop); s.from != s.to {
			h.segment, h.component = s, component
		}
	}
	return h, ok
}

func (h handle) point(p pane, at expr.Handle) image.Point {
	return image.Pt(p.viewport.x(h.seconds(at)), h.lane.plot.y(h.value(at)))
}

func (h handle) position(p pane) image.Point { return h.point(p, h.handles[h.side]) }

func (h handle) draw(p pane) {
	c := p.c
	at := h.position(p)
	key := h.point(p, expr.Handle{X: float64(h.side), Y: float64(h.side)})
	if max(at.X, key.X) < p.viewport.track.Min.X || min(at.X, key.X) > p.viewport.track.Max.X {
		return
	}
	var line clip.Path
	line.Begin(c.Ops)
	line.MoveTo(layout.FPt(key))
	line.LineTo(layout.FPt(at))
	paint.FillShape(c.Ops, theme.Dim, clip.Stroke{Path: line.End(), Width: float32(c.Dp(1))}.Op())
	c.Disc(at, c.Dp(4), theme.Ink)
	c.Disc(at, c.Dp(2), theme.Canvas)
	side := [...]string{leaving: " leaving handle ", arriving: " arriving handle "}[h.side]
	c.Name(widget.Around(at, c.Dp(4)), h.lane.name()+side+strconv.Itoa(h.index+1))
}

// opposite returns the segment on the other side of the handle's keyframe. It reports false unless the two meet
// without a corner.
func (h handle) opposite(loop float64) (segment, bool) {
	index, _, ok := h.lane.Curve.Neighbour(h.index, 2*h.side-1, loop)
	if !ok || index == h.index {
		return segment{}, false
	}
	s, ok := h.lane.segment(index, h.component, loop)
	near, far := h.slope(h.side), s.slope(1-h.side)
	return s, ok && s.from != s.to && math.Abs(near-far) <= 1e-6*max(math.Abs(near), 1)
}

// press drags the handle, which makes its segment a Bézier curve. The handle on the other side of the keyframe stays
// in line with it, unless Alt or Ctrl is held. With Shift the handle stays level with its keyframe.
func (h handle) press(p pane) gesture {
	other, aligned := h.opposite(p.st.Project.Loop)
	return gesture{drag: func(d drag) {
		by := d.to.Sub(d.from)
		s := h.segment
		moved := &s.handles[h.side]
		moved.X = roundTo(moved.X+float64(by.X)*p.viewport.perPixel()/(s.end-s.start), 0.001)
		switch {
		case d.modifiers.Contain(key.ModShift):
			moved.Y = float64(h.side)
		case s.to != s.from:
			moved.Y = roundTo(moved.Y-float64(by.Y)*h.lane.plot.perPixel()/(s.to-s.from), 0.001)
		}
		*moved = moved.Clamped()
		keys := h.lane.Curve.Keys()
		keys[s.index].Ease = s.ease()
		if aligned && d.modifiers&(key.ModAlt|key.ModShortcut) == 0 {
			keys[other.index].Ease = other.withSlope(1-h.side, s.slope(h.side)).ease()
		}
		edit := h.lane.Set(expr.NewCurve(h.lane.Curve.Ends(), keys...))
		batch := graph.Batch{Name: "Move a handle", Edits: []graph.Edit{edit}}
		p.st.Do(ui.Edit{Edit: batch, Continues: d.phase == widget.Continued})
	}}
}
