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
	all    []expr.Keyframe // the same keyframes as a slice
	lo, hi float64         // the least and the greatest of their values

	area   widget.Area
	clicks widget.Clicks
}

func (l *lane) setKeyframes(keys expr.Keyframes) {
	if keys == l.keys {
		return
	}
	l.keys = keys
	l.all = keys.All()
	l.lo = math.Inf(1)
	l.hi = math.Inf(-1)
	for _, key := range l.all {
		l.lo, l.hi = min(l.lo, key.Value), max(l.hi, key.Value)
	}
}

// paramOf returns a lane's parameter. If the effect is missing, it returns a parameter that has only a name.
func paramOf(st *ui.State, p graph.NodeTarget) *effects.Param {
	if def, ok := st.Catalog.Lookup(st.Doc.Nodes[p.Node].Effect); ok {
		if param, ok := p.Lookup(def); ok {
			return param
		}
	}
	return &effects.Param{Name: p.String()}
}

func scaleOf(st *ui.State, p graph.NodeTarget) widget.Scale { return ui.ScaleOf(paramOf(st, p), 0) }

func (l *lane) drawCaption(c *widget.Context, r image.Rectangle, st *ui.State) {
	top := c.Top(&r, theme.Icon)
	now := strconv.FormatFloat(l.keys.Value(st.LoopPosition()), 'f', 2, 64)
	widget.CutRight(&top, c.TextRight(top, now, theme.Caption.In(theme.Driven))+c.Dp(theme.Gap))
	c.Text(top, ui.SentenceCase(cmp.Or(paramOf(st, l.NodeTarget).UI.Label, l.String())), theme.Body)
	c.Text(r, st.Title(st.Doc.Nodes[l.Node]), theme.Caption)
}

// y returns the vertical position on screen of a value, in the lane that is drawn over r.
func (l *lane) y(c *widget.Context, r image.Rectangle, v float64) int {
	plot := c.Inset(r, 0, theme.Pad-1)
	if l.hi <= l.lo {
		return widget.Middle(plot).Y
	}
	return plot.Max.Y - int(math.Round((v-l.lo)/(l.hi-l.lo)*float64(plot.Dy())))
}

// drawCurve paints a run of rectangles, one for each height that the curve passes through.
func (t *Timeline) drawCurve(c *widget.Context, r image.Rectangle, l *lane) {
	yAt := func(x int) int { return l.y(c, r, l.keys.Value(t.viewport.at(float64(x)))) }
	from := image.Pt(r.Min.X, yAt(r.Min.X))
	thick := c.Dp(1)
	for x := r.Min.X; x <= r.Max.X; x++ {
		if y := yAt(x); y != from.Y || x == r.Max.X {
			c.Fill(image.Rect(from.X, from.Y, x, from.Y+thick), theme.Mix(theme.Canvas, theme.Driven, 0.6))
			c.Fill(image.Rect(x-thick, from.Y, x, y), theme.Mix(theme.Canvas, theme.Driven, 0.6))
			from = image.Pt(x, y)
		}
	}
}

// drawKeys paints the keyframes in view. Where several would overlap, it paints only one, and one more if that is
// selected. The cost of a frame is therefore bounded by the lane's width.
func (t *Timeline) drawKeys(c *widget.Context, r image.Rectangle, l *lane, name string) {
	radius := c.Dp(5)
	nextX := r.Min.X
	nextSelectedX := r.Min.X
	first := sort.Search(len(l.all), func(i int) bool { return t.viewport.x(l.all[i].At) >= r.Min.X })
	for i := first; i < len(l.all); i++ {
		key := l.all[i]
		at := image.Pt(t.viewport.x(key.At), l.y(c, r, key.Value))
		switch {
		case at.X > r.Max.X:
			return
		case at.X >= nextSelectedX && t.selected.refs[keyRef{l.NodeTarget, key.At}]:
			c.Diamond(at, c.Dp(8), theme.Accent)
			c.Diamond(at, radius, theme.Ink)
			nextSelectedX = at.X + radius
		case at.X >= nextX:
			c.Diamond(at, radius, theme.Driven)
		default:
			continue
		}
		nextX = at.X + radius
		c.Name(image.Rectangle{Min: at, Max: at}.Inset(-radius), name+" keyframe "+strconv.Itoa(i+1))
	}
}
