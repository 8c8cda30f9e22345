package timeline

import (
	"image"
	"image/color"
	"math"
	"sort"
	"strconv"

	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// maxNamedKeys is the most keyframes in view for which a row names each to assistive technology.
const maxNamedKeys = 64

// dopeSheet shows each lane's keyframes in a row, and each node's span or clip as a bar.
type dopeSheet struct {
	area dragArea
	view image.Rectangle
	top  int // the top of the first row, on screen
}

func (s *dopeSheet) layout(p pane, view image.Rectangle, top int) {
	c := p.c
	s.view = view
	s.top = top
	s.area.layout(c, c.Inset(view, -theme.Pad, 0), func(e press) gesture { return s.press(p, e) })
	p.viewport.frozen = p.viewport.frozen || s.area.dragging()
	p.sync(p.st)
	p.drawBackground(view)
	for row, r := range p.outline.rowsIn(c, view, top) {
		if row.lane == nil {
			c.Fill(c.Top(new(r), 1), theme.Panel)
			p.drawBar(row.group, r)
		} else {
			c.Name(r, row.lane.name()+" lane")
			p.drawSegments(row.lane, r)
		}
		painted := keyGrid{}
		for _, l := range row.keyLanes() {
			p.drawKeys(l, painted, func(int) int { return widget.Middle(r).Y }, theme.Driven, row.lane != nil)
		}
	}
	if len(p.outline.order) == 0 {
		widget.CutTop(&view, len(p.outline.rows)*c.Dp(rowHeight))
		c.TextCenter(view, "Click the diamond beside a parameter in the inspector to set a keyframe", theme.Label)
	}
	s.area.drawBox(c)
}

func (s *dopeSheet) press(p pane, e press) gesture {
	var at row
	for row := range p.outline.rowsIn(p.c, image.Rectangle{Min: e.at, Max: e.at.Add(image.Pt(1, 1))}, s.top) {
		at = row
	}
	inBox := func(box image.Rectangle, selected *selection) {
		for row := range p.outline.rowsIn(p.c, box.Inset(-1), s.top) {
			for _, l := range row.keyLanes() {
				selected.add(l.NodeTarget, timesBetween(l.Curve, p.viewport.at(box.Min.X), p.viewport.at(box.Max.X)))
			}
		}
	}
	if e.secondary {
		defer func() { p.menu.open(e.at, p.rowCommands(at)) }()
	}
	if at.group == nil {
		return p.pressEmpty(e, nil, inBox)
	}
	onDrag := func(d drag) { p.dragKeys(d, nil) }
	if refs := p.keysNear(at.keyLanes(), e.at.X); refs != nil {
		return p.pressKeys(e, refs, onDrag)
	}
	if at.lane != nil && e.double {
		p.addKey(at.lane, p.snapToGrid(p.viewport.at(e.at.X)))
		return gesture{drag: onDrag}
	}
	if at.lane == nil {
		if g, ok := p.pressBar(at.group, e); ok {
			return g
		}
	}
	return p.pressEmpty(e, at.lane, inBox)
}

// keysNear returns the keyframe of some lanes that is nearest to x, with any others at the same time.
// It returns nil if none is within reach.
func (p pane) keysNear(lanes []*lane, x int) (refs []keyRef) {
	seconds := p.viewport.at(x)
	reach := float64(p.c.Dp(theme.Pad)) * p.viewport.perPixel()
	for _, l := range lanes {
		after := l.Curve.Search(seconds)
		for i := max(after-1, 0); i <= min(after, l.Curve.Len()-1); i++ {
			ref := keyRef{l.NodeTarget, l.Curve.Time(i)}
			switch distance := math.Abs(ref.seconds - seconds); {
			case refs != nil && math.Abs(ref.seconds-refs[0].seconds) <= sameTime:
				refs = append(refs, ref)
			case distance <= reach:
				refs = []keyRef{ref}
				reach = distance
			}
		}
	}
	return refs
}

// visibleKeys returns the index of a curve's first key in view, and of the one after its last.
func (v *viewport) visibleKeys(c expr.Curve) (first, end int) {
	return c.Search(v.at(v.track.Min.X - 1)), c.Search(v.at(v.track.Max.X + 1))
}

// keyGrid divides the pane into squares, and records those in which a keyframe has been painted.
type keyGrid map[image.Point]bool

// claim reports whether the square that holds a point was still free, and takes it.
func (g keyGrid) claim(at image.Point, side int) bool {
	square := at.Div(side)
	if g[square] {
		return false
	}
	g[square] = true
	return true
}

// drawKeys paints the keyframes in view, each at the height that y gives for its index. Where several would overlap,
// even from different lanes, it paints only one, and one more if that is selected. So the number of shapes is bounded
// by the pane's size.
func (p pane) drawKeys(l *lane, painted keyGrid, y func(index int) int, colour color.NRGBA, named bool) {
	c := p.c
	v := &p.viewport
	radius := c.Dp(5)
	place := func(i int) image.Point { return image.Pt(v.x(l.Curve.Time(i)), y(i)) }
	draw := func(i, radius int, colour color.NRGBA) {
		at := place(i)
		if l.term.Blend == expr.BlendNone || l.Curve.Ease(i).Easing == expr.Hold {
			c.Fill(widget.Around(at, radius*4/5), colour)
		} else {
			c.Diamond(at, radius, colour)
		}
	}
	first, end := v.visibleKeys(l.Curve)
	for i := first; i < end; {
		at := place(i)
		if painted.claim(at, radius) {
			draw(i, radius, colour)
		}
		if named && end-first <= maxNamedKeys {
			c.Name(widget.Around(at, radius), l.name()+" keyframe "+strconv.Itoa(i+1))
		}
		i = max(l.Curve.Search(v.at(at.X+radius)), i+1)
	}
	selected := p.keys.selected.times[l.NodeTarget]
	for n := sort.SearchFloat64s(selected, v.at(v.track.Min.X-1)); n < len(selected) && v.shows(selected[n]); {
		if i, ok := l.index(selected[n]); ok {
			draw(i, radius+c.Dp(2), theme.Accent)
			draw(i, radius-c.Dp(1), theme.Ink)
		}
		n = max(sort.SearchFloat64s(selected, v.at(v.x(selected[n])+radius)), n+1)
	}
}

// drawSegments paints what lies between a lane's keyframes: its colours, its texts, or a line where the value moves.
// A fainter line shows where the keyframes repeat.
func (p pane) drawSegments(l *lane, r image.Rectangle) {
	c := p.c
	v := &p.viewport
	curve := l.term.Curve
	if l.term.Blend == expr.BlendColours {
		c.Image(widget.Centered(r, image.Pt(r.Dx(), c.Dp(6))), l.plot.colours(p, l))
		return
	}
	line := widget.Centered(r, image.Pt(r.Dx(), c.Dp(2)))
	if curve.Ends() != expr.HoldEnds {
		c.Fill(c.Top(new(line), 1), theme.Mix(theme.Canvas, theme.Driven, 0.25))
	}
	moving := theme.Mix(theme.Canvas, theme.Driven, 0.45)
	first, end := v.visibleKeys(curve)
	if end-first > maxNamedKeys {
		c.Fill(v.between(line, curve.Time(0), curve.Time(curve.Len()-1)), moving)
		return
	}
	for i := max(first-1, 0); i < end; i++ {
		until := math.Inf(1)
		if i+1 < curve.Len() {
			until = curve.Time(i + 1)
		}
		value := curve.Value(i, nil)
		switch {
		case l.term.Blend == expr.BlendNone:
			if room := c.Inset(v.between(r, curve.Time(i), until), theme.Pad, 0); room.Dx() > c.Dp(theme.Icon) {
				c.Text(room, formatValue(l.Param, value), theme.Caption)
			}
		case i+1 < curve.Len() && curve.Ease(i).Easing != expr.Hold && !value.Equal(curve.Value(i+1, nil)):
			c.Fill(v.between(line, curve.Time(i), until), moving)
		}
	}
}
