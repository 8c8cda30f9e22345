package timeline

import (
	"cmp"
	"image"
	"math"
	"strconv"

	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// lane is the row of one parameter.
type lane struct {
	player.Param
	area     widget.Area
	clicks   widget.Clicks
	pressed  image.Point
	dragging bool // the press was on a keyframe
	moved    bool
}

func (l *lane) keys(doc *graph.Document) graph.Keyframes {
	if n := doc.Nodes[l.Node]; n != nil {
		return n.Drivers[l.Name].Keys
	}
	return ""
}

// param returns the lane's parameter, or a bare one if its effect is missing.
func (l *lane) param(st *ui.State) *effects.Param {
	if def, ok := st.Catalog.Lookup(st.Doc.Nodes[l.Node].Effect); ok {
		if p, ok := def.Param(l.Name); ok {
			return p
		}
	}
	return &effects.Param{Name: l.Name}
}

func (l *lane) scale(st *ui.State) widget.Scale { return ui.ScaleOf(l.param(st), 0) }

func (l *lane) caption(c *widget.Context, r image.Rectangle, st *ui.State) {
	top := c.Top(&r, theme.Icon)
	now := strconv.FormatFloat(l.keys(st.Doc).Value(st.LoopPosition()), 'f', 2, 64)
	widget.CutRight(&top, c.TextRight(top, now, theme.Caption.In(theme.Driven))+c.Dp(theme.Gap))
	c.Text(top, ui.Wording(cmp.Or(l.param(st).UI.Label, l.Name)), theme.Body)
	c.Text(r, st.Title(st.Doc.Nodes[l.Node]), theme.Caption)
}

func (t *Timeline) layoutLane(c *widget.Context, r image.Rectangle, st *ui.State, l *lane) {
	name := string(l.Node) + " " + l.Name
	c.Name(r, name+" lane")
	for e := range l.area.Events(c, c.Inset(r, -theme.Pad, 0), pointer.CursorDefault) {
		if l.area.Held {
			t.point(c, r, st, l, e)
		}
	}
	keys := l.keys(st.Doc)
	all, lo, hi := keys.All(), math.Inf(1), math.Inf(-1)
	for _, key := range all {
		lo, hi = min(lo, key.Value), max(hi, key.Value)
	}
	plot := c.Inset(r, 0, theme.Pad-1)
	yOf := func(v float64) int {
		if hi <= lo {
			return widget.Middle(plot).Y
		}
		return plot.Max.Y - int(math.Round((v-lo)/(hi-lo)*float64(plot.Dy())))
	}
	c.Box(r, theme.Canvas)
	// The curve is a run of rectangles, one for each height that it passes through.
	from, thick := image.Pt(r.Min.X, yOf(keys.Value(0))), c.Dp(1)
	for x := r.Min.X; x <= r.Max.X; x++ {
		if y := yOf(keys.Value(float64(x-r.Min.X) / float64(max(r.Dx(), 1)))); y != from.Y || x == r.Max.X {
			c.Fill(image.Rect(from.X, from.Y, x, from.Y+thick), theme.Mix(theme.Canvas, theme.Driven, 0.6))
			c.Fill(image.Rect(x-thick, from.Y, x, y), theme.Mix(theme.Canvas, theme.Driven, 0.6))
			from = image.Pt(x, y)
		}
	}
	for i, key := range all {
		at, col := image.Pt(xOf(r, key.At), yOf(key.Value)), theme.Driven
		if t.chosen == l && t.at == key.At {
			c.Diamond(at, c.Dp(8), theme.Accent)
			col = theme.Ink
		}
		c.Diamond(at, c.Dp(5), col)
		c.Name(widget.Centered(widget.At(at, image.Point{}), c.Size(10, 10)), name+" keyframe "+strconv.Itoa(i+1))
	}
}

// point follows the pointer's button in a lane: it picks, moves or adds a keyframe, or else scrubs.
func (t *Timeline) point(c *widget.Context, r image.Rectangle, st *ui.State, l *lane, e pointer.Event) {
	at, p := placeOf(r, e, st), e.Position.Round()
	if e.Kind == pointer.Press {
		keys, reach := l.keys(st.Doc), c.Dp(theme.Pad)
		l.pressed, l.dragging, l.moved = p, false, false
		for _, key := range keys.All() {
			if off := max(xOf(r, key.At)-p.X, p.X-xOf(r, key.At)); off <= reach {
				reach, l.dragging = off, true
				t.choose(st, l, key.At)
			}
		}
		if l.clicks.Double(c, e) && !l.dragging {
			st.Edit(graph.SetKeyframe{Node: l.Node, Param: l.Name, Key: graph.Keyframe{At: at, Value: l.scale(st).Nearest(keys.Value(at))}})
			t.choose(st, l, at)
			l.dragging = true
		}
	}
	if !l.dragging {
		seek(st, at)
	} else if key, ok := t.selected(st.Doc); ok && (l.moved || c.Moved(l.pressed, p)) {
		phase := widget.Began
		if l.moved {
			phase = widget.Continued
		}
		key.At, l.moved = at, true
		t.change(st, key, phase)
	}
}
