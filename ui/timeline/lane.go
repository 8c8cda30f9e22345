package timeline

import (
	"cmp"
	"image"
	"math"
	"sort"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// lane is the row of one parameter.
type lane struct {
	graph.NodeTarget
	keys   expr.Keyframes
	all    []expr.Keyframe // the same, unpacked
	lo, hi float64         // of their values

	area   widget.Area
	clicks widget.Clicks
}

func (l *lane) hold(keys expr.Keyframes) {
	if keys == l.keys {
		return
	}
	l.keys, l.all, l.lo, l.hi = keys, keys.All(), math.Inf(1), math.Inf(-1)
	for _, key := range l.all {
		l.lo, l.hi = min(l.lo, key.Value), max(l.hi, key.Value)
	}
}

// paramOf returns a lane's parameter, or a bare one if its effect is missing.
func paramOf(st *ui.State, p graph.NodeTarget) *effects.Param {
	if def, ok := st.Catalog.Lookup(st.Doc.Nodes[p.Node].Effect); ok {
		if param, ok := p.Lookup(def); ok {
			return param
		}
	}
	return &effects.Param{Name: p.String()}
}

func scaleOf(st *ui.State, p graph.NodeTarget) widget.Scale { return ui.ScaleOf(paramOf(st, p), 0) }

func (l *lane) caption(c *widget.Context, r image.Rectangle, st *ui.State) {
	top := c.Top(&r, theme.Icon)
	now := strconv.FormatFloat(l.keys.Value(st.LoopPosition()), 'f', 2, 64)
	widget.CutRight(&top, c.TextRight(top, now, theme.Caption.In(theme.Driven))+c.Dp(theme.Gap))
	c.Text(top, ui.Wording(cmp.Or(paramOf(st, l.NodeTarget).UI.Label, l.String())), theme.Body)
	c.Text(r, st.Title(st.Doc.Nodes[l.Node]), theme.Caption)
}

// y returns the height of a value in the lane over r.
func (l *lane) y(c *widget.Context, r image.Rectangle, v float64) int {
	plot := c.Inset(r, 0, theme.Pad-1)
	if l.hi <= l.lo {
		return widget.Middle(plot).Y
	}
	return plot.Max.Y - int(math.Round((v-l.lo)/(l.hi-l.lo)*float64(plot.Dy())))
}

// drawCurve paints a run of rectangles, one for each height that the curve passes through.
func (t *Timeline) drawCurve(c *widget.Context, r image.Rectangle, l *lane) {
	yAt := func(x int) int { return l.y(c, r, l.keys.Value(t.span.at(float64(x)))) }
	from, thick := image.Pt(r.Min.X, yAt(r.Min.X)), c.Dp(1)
	for x := r.Min.X; x <= r.Max.X; x++ {
		if y := yAt(x); y != from.Y || x == r.Max.X {
			c.Fill(image.Rect(from.X, from.Y, x, from.Y+thick), theme.Mix(theme.Canvas, theme.Driven, 0.6))
			c.Fill(image.Rect(x-thick, from.Y, x, y), theme.Mix(theme.Canvas, theme.Driven, 0.6))
			from = image.Pt(x, y)
		}
	}
}

// drawKeys paints the keyframes in view. Of those that would hide each other it leaves out all but
// one, and one more if that is selected, so that a frame costs no more than the lane is wide.
func (t *Timeline) drawKeys(c *widget.Context, r image.Rectangle, l *lane, name string) {
	radius, free, freeChosen := c.Dp(5), r.Min.X, r.Min.X
	for i := sort.Search(len(l.all), func(i int) bool { return t.span.x(l.all[i].At) >= r.Min.X }); i < len(l.all); i++ {
		key := l.all[i]
		at := image.Pt(t.span.x(key.At), l.y(c, r, key.Value))
		switch {
		case at.X > r.Max.X:
			return
		case at.X >= freeChosen && t.chosen.marks[mark{l.NodeTarget, key.At}]:
			c.Diamond(at, c.Dp(8), theme.Accent)
			c.Diamond(at, radius, theme.Ink)
			freeChosen = at.X + radius
		case at.X >= free:
			c.Diamond(at, radius, theme.Driven)
		default:
			continue
		}
		free = at.X + radius
		c.Name(image.Rectangle{Min: at, Max: at}.Inset(-radius), name+" keyframe "+strconv.Itoa(i+1))
	}
}
