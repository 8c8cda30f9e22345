package timeline

import (
	"image"
	"image/color"
	"math"
	"slices"

	"gioui.org/io/key"
	"gioui.org/op/paint"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

var laneColours = [...]color.NRGBA{
	theme.Driven, theme.Caution, theme.Signal(effects.Geometry), theme.Signal(effects.Particles),
	theme.Signal(effects.MeshSignal), theme.Ink,
}

// curveEditor plots values against time. Each lane is scaled to fill the height, and the axis is that of the lane
// that was clicked last.
type curveEditor struct {
	chosen    map[graph.NodeTarget]bool // the lanes to show; if none of them exists, all are shown
	lanes     []*lane                   // those that are shown
	places    map[graph.NodeTarget]int  // the index of each of them in lanes
	component int                       // of the keyframe that was pressed last
	area      dragArea
}

func (e *curveEditor) choose(l *lane) { nilmap.Put(&e.chosen, l.NodeTarget, true) }

// plots reports whether a lane is shown.
func (e *curveEditor) plots(l *lane) bool {
	_, shown := e.places[l.NodeTarget]
	return shown
}

func (e *curveEditor) colour(l *lane, component int) color.NRGBA {
	if l.components() > 1 {
		return theme.Channels[component%len(theme.Channels)]
	}
	return laneColours[e.places[l.NodeTarget]%len(laneColours)]
}

// update lists the lanes to show, and brings their plots up to date.
func (e *curveEditor) update(p pane, r image.Rectangle) {
	var all, chosen []*lane
	for l := range p.outline.allLanes {
		if l.components() == 0 {
			continue
		}
		all = append(all, l)
		if e.chosen[l.NodeTarget] {
			chosen = append(chosen, l)
		}
	}
	if chosen == nil {
		chosen = all
	}
	sameLane := func(a, b *lane) bool { return a.NodeTarget == b.NodeTarget }
	if !slices.EqualFunc(chosen, e.lanes, sameLane) {
		e.places = make(map[graph.NodeTarget]int, len(chosen))
		for i, l := range chosen {
			e.places[l.NodeTarget] = i
		}
		p.c.Redraw() // The names have been drawn already.
	}
	e.lanes = chosen
	for _, l := range e.lanes {
		l.plot.update(p, l, p.c.Inset(r, 0, theme.Margin), e.area.dragging())
	}
}

func (e *curveEditor) layout(p pane, r image.Rectangle) {
	c := p.c
	defer c.Clip(c.Inset(r, -theme.Pad, 0)).Pop()
	c.Name(r, "Curves")
	e.update(p, r)
	e.area.layout(c, c.Inset(r, -theme.Pad, 0), func(at press) gesture { return e.press(p, at) })
	p.viewport.frozen = p.viewport.frozen || e.area.dragging()
	p.sync(p.st)
	e.update(p, r)
	p.drawBackground(r)
	if len(e.lanes) == 0 {
		c.TextCenter(r, "The curves of numbers, vectors and colours show here once they have keyframes", theme.Label)
		return
	}
	e.drawAxis(p, e.current(p), r)
	for _, l := range e.lanes {
		for component, path := range l.plot.paths {
			paint.FillShape(c.Ops, e.colour(l, component), path)
		}
	}
	for _, h := range e.handles(p) {
		h.draw(p)
	}
	painted := keyGrid{}
	for _, l := range slices.Backward(e.lanes) { // The last lane's curve is on top, so its keyframes come first.
		for component := range l.components() {
			y := func(i int) int { return l.plot.y(l.number(i, component)) }
			p.drawKeys(l, painted, y, e.colour(l, component), component == 0)
		}
	}
	e.area.drawBox(c)
}

// current returns the lane that was clicked last if that is shown, and otherwise the first. One must be shown.
func (e *curveEditor) current(p pane) *lane {
	return e.lanes[e.places[p.keys.selected.active.NodeTarget]]
}

func (e *curveEditor) drawAxis(p pane, l *lane, r image.Rectangle) {
	c := p.c
	step := niceStep(l.plot.perPixel() * float64(c.Dp(theme.Row)))
	style := theme.Caption
	if len(e.lanes) > 1 {
		style = style.In(theme.Mix(theme.Canvas, e.colour(l, 0), 0.8))
	}
	first := math.Ceil(l.plot.lo/step - sameTime)
	for i := range int((l.plot.hi-l.plot.lo)/step) + 1 {
		value := (first+float64(i))*step + 0 // Adding 0 turns -0 into 0.
		y := l.plot.y(value)
		if y < r.Min.Y+c.Dp(theme.Pad) {
			break
		}
		c.Fill(image.Rect(r.Min.X, y, r.Max.X, y+1), theme.Mix(theme.Canvas, theme.Border, 0.35))
		c.Text(image.Rect(r.Min.X+c.Dp(theme.Pad), y-c.Dp(13), r.Max.X, y), widget.FormatNumber(value), style)
	}
}

// eachKeyIn calls visit for each point of a keyframe that lies in a box.
func (e *curveEditor) eachKeyIn(p pane, box image.Rectangle, visit func(l *lane, i, component int, at image.Point)) {
	for _, l := range e.lanes {
		end := l.Curve.Search(p.viewport.at(box.Max.X + 1))
		for i := l.Curve.Search(p.viewport.at(box.Min.X - 1)); i < end; i++ {
			for component := range l.components() {
				at := image.Pt(p.viewport.x(l.Curve.Time(i)), l.plot.y(l.number(i, component)))
				if at.In(box) {
					visit(l, i, component, at)
				}
			}
		}
	}
}

func distance(a, b image.Point) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

func (e *curveEditor) press(p pane, at press) gesture {
	if len(e.lanes) == 0 {
		return p.pressEmpty(at, nil, func(image.Rectangle, *selection) {})
	}
	if at.secondary {
		defer func() {
			l := e.current(p)
			p.menu.open(at.at, p.rowCommands(row{p.outline.groups[l.Node], l}))
		}()
	}
	nearest := float64(p.c.Dp(theme.Pad))
	var refs []keyRef
	e.eachKeyIn(p, widget.Around(at.at, p.c.Dp(theme.Pad)), func(l *lane, i, component int, point image.Point) {
		if d := distance(point, at.at); d < nearest || d == nearest && l == e.current(p) {
			nearest = d
			refs = []keyRef{{l.NodeTarget, l.Curve.Time(i)}}
			e.component = component
		}
	})
	for _, h := range e.handles(p) {
		if distance(h.position(p), at.at) < nearest && !at.secondary {
			return h.press(p)
		}
	}
	onDrag := func(d drag) { e.dragKeys(p, d) }
	if refs != nil {
		return p.pressKeys(at, refs, onDrag)
	}
	l, component, onCurve := e.curveAt(p, at.at)
	if onCurve && at.double {
		e.component = component
		p.addKey(l, p.snapToGrid(p.viewport.at(at.at.X)))
		return gesture{drag: onDrag}
	}
	return p.pressEmpty(at, l, func(box image.Rectangle, s *selection) {
		times := map[*lane][]float64{}
		e.eachKeyIn(p, box, func(l *lane, i, _ int, _ image.Point) { times[l] = append(times[l], l.Curve.Time(i)) })
		for _, l := range e.lanes {
			s.add(l.NodeTarget, times[l])
		}
	})
}

// curveAt returns the curve that passes near a point. If there is none, it returns the current lane and false.
func (e *curveEditor) curveAt(p pane, at image.Point) (l *lane, component int, found bool) {
	l = e.current(p)
	nearest := p.c.Dp(theme.Margin)
	for _, shown := range e.lanes {
		value := shown.term.At(p.viewport.at(at.X), p.st.Project.Loop, nil)
		for i := range shown.components() {
			if off := abs(shown.plot.y(value.Component(i, 1)) - at.Y); off < nearest {
				nearest = off
				l, component = shown, i
				found = true
			}
		}
	}
	return l, component, found
}

// dragKeys moves the selection in time and in value. With Shift it moves along only one of the two.
func (e *curveEditor) dragKeys(p pane, d drag) {
	by := d.to.Sub(d.from)
	slop := p.c.Dp(3)
	locked := d.modifiers.Contain(key.ModShift)
	if abs(by.X) <= slop || locked && abs(by.Y) > abs(by.X) {
		d.to.X = d.from.X
	} else if locked {
		by.Y = 0
	}
	p.dragKeys(d, func(l *lane, key *expr.Key) {
		if by.Y == 0 || l.term.Blend == expr.BlendNone || !e.plots(l) {
			return
		}
		component := min(e.component, l.components()-1)
		step := math.Pow(10, math.Floor(math.Log10(l.plot.perPixel())))
		if l.term.Blend == expr.BlendWhole {
			step = max(step, 1)
		}
		n := roundTo(key.Value.Component(component, 1)-float64(by.Y)*l.plot.perPixel(), step)
		if l.term.Blend == expr.BlendColours {
			n = min(max(n, 0), max(key.Value.Component(component, 1), 1))
		}
		key.Value = withComponent(key.Value, component, l.Param.Limited(component, n))
	})
}

// withComponent returns a number, or a vector with one of its components replaced.
func withComponent(v effects.Value, component int, n float64) effects.Value {
	if v.IsScalar() {
		return effects.Number(n)
	}
	vec := slices.Clone(v.Vec)
	for len(vec) <= component { // A colour has left out its opacity.
		vec = append(vec, 1)
	}
	vec[component] = n
	return effects.Vector(vec...)
}
