package timeline

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// lane is the row of one parameter that has keyframes. It is replaced when they change.
type lane struct {
	ui.Keys
	term  expr.CurveTerm
	label string
	*laneWidgets
}

// laneWidgets is the state of a lane that outlives changes to its keyframes.
type laneWidgets struct {
	area widget.Area
	key  widget.Button
	plot plot
}

// name identifies the lane to assistive technology, as in "glow1 radius".
func (l *lane) name() string { return string(l.Node) + " " + l.Target.String() }

// sameTime is the difference, in seconds, below which two times of keys count as the same.
const sameTime = 1e-9

// index returns the index of the key at a time, and reports whether there is one.
func (l *lane) index(seconds float64) (int, bool) {
	i := l.Curve.Search(seconds - sameTime)
	return i, i < l.Curve.Len() && l.Curve.Time(i) <= seconds+sameTime
}

// group is the row of one node, and the lanes under it.
type group struct {
	node   *graph.Node
	lanes  []*lane
	clip   graph.Clip
	isClip bool

	since     int // the update in which the node was first seen to be animated; 0 before that
	collapsed bool
	area      widget.Area
	toggle    widget.Button
}

// row is the row of a group, or one of its lanes if lane is set.
type row struct {
	group *group
	lane  *lane
}

// keyLanes returns the lanes whose keyframes the row shows. A collapsed group shows those of all its lanes.
func (r row) keyLanes() []*lane {
	switch {
	case r.lane != nil:
		return []*lane{r.lane}
	case r.group.collapsed:
		return r.group.lanes
	}
	return nil
}

// outline lists the rows: each node that has keyframes, a span or a clip, and last the selected node.
// A node that becomes animated is listed after the others, so that no row moves under the pointer.
type outline struct {
	source  outlineSource
	updates int
	groups  map[graph.NodeID]*group
	lanes   map[graph.NodeTarget]*lane
	order   []*group
	rows    []row

	animatedRows int     // how many rows there are without that of the selected node
	first, last  float64 // the earliest and the latest time of any keyframe or span, or 0
}

// outlineSource is all that an outline depends on.
type outlineSource struct {
	doc      *graph.Document
	catalog  *effects.Catalog
	loop     float64
	selected graph.NodeID
}

func hasKeys(driver expr.Expr) bool {
	switch expr.Base(driver).(type) {
	case expr.Curve, expr.Keyframes:
		return true
	}
	return false
}

// isAnimated reports whether a node has keyframes or a span.
func isAnimated(n *graph.Node) bool {
	for _, driver := range n.Drivers {
		if hasKeys(driver) {
			return true
		}
	}
	return n.Active != graph.Interval{}
}

// update lists the rows again if their source has changed, and reports whether it had. It reuses the lanes of the
// nodes that are the same.
func (o *outline) update(st *ui.State) bool {
	source := outlineSource{st.Doc, st.Catalog, st.Project.Loop, st.Selection.Active()}
	if source == o.source {
		return false
	}
	old := *o
	*o = outline{
		source:  source,
		updates: old.updates + 1,
		groups:  make(map[graph.NodeID]*group, len(old.groups)),
		lanes:   make(map[graph.NodeTarget]*lane, len(old.lanes)),
	}
	var selected *group
	for id, n := range st.Doc.Nodes {
		var clip graph.Clip
		var isClip bool
		def, known := st.Catalog.Lookup(n.Effect)
		if known {
			clip, isClip = graph.ClipOf(n, def)
		}
		animated := isClip || isAnimated(n)
		if !animated && (id != source.selected || !canHaveSpan(def)) {
			continue
		}
		g := cmp.Or(old.groups[id], &group{})
		if g.node != n || source.catalog != old.source.catalog || source.loop != old.source.loop {
			g.node = n
			g.clip, g.isClip = clip, isClip
			g.lanes = lanesOf(st, n, def, old.lanes)
		}
		o.include(g)
		if animated {
			g.since = cmp.Or(g.since, o.updates)
			o.order = append(o.order, g)
		} else {
			g.since = 0
			selected = g
		}
	}
	slices.SortFunc(o.order, func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.since, b.since), cmp.Compare(a.node.ID, b.node.ID))
	})
	o.listRows()
	if selected != nil {
		o.rows = append(o.rows, row{group: selected})
	}
	return true
}

// canHaveSpan reports whether a node of that effect draws anything that a span could turn off. def may be nil.
func canHaveSpan(def *effects.Definition) bool {
	return def == nil || len(def.Values) == 0 || len(def.Passes) > 0
}

func (o *outline) include(g *group) {
	o.groups[g.node.ID] = g
	o.last = max(o.last, g.node.Active.Start, g.node.Active.End)
	for _, l := range g.lanes {
		o.lanes[l.NodeTarget] = l
		o.first = min(o.first, l.Curve.Time(0))
		o.last = max(o.last, l.Curve.Time(l.Curve.Len()-1))
	}
}

func (o *outline) listRows() {
	for _, g := range o.order {
		o.rows = append(o.rows, row{group: g})
		for _, l := range g.lanes {
			if !g.collapsed {
				o.rows = append(o.rows, row{g, l})
			}
		}
	}
	o.animatedRows = len(o.rows)
}

// setCollapsed hides or shows the lanes of some groups.
func (o *outline) setCollapsed(collapsed bool, groups ...*group) {
	for _, g := range groups {
		g.collapsed = collapsed
	}
	o.source.doc = nil // The next update lists the rows again.
}

// lanesOf returns a node's lanes in the order of its effect's parameters. def is nil if the effect is missing.
func lanesOf(st *ui.State, n *graph.Node, def *effects.Definition, old map[graph.NodeTarget]*lane) []*lane {
	var lanes []*lane
	for _, target := range n.Targets() {
		keys := st.Keys(graph.NodeTarget{Node: n.ID, Target: target})
		if keys.Curve.Len() == 0 {
			continue
		}
		l := &lane{Keys: keys, term: keys.Term(), label: ui.SentenceCase(cmp.Or(keys.Param.UI.Label, target.String()))}
		if was := old[l.NodeTarget]; was != nil {
			l.laneWidgets = was.laneWidgets
		} else {
			l.laneWidgets = new(laneWidgets)
		}
		lanes = append(lanes, l)
	}
	if def != nil && len(lanes) > 1 {
		names := def.ParamNames()
		slices.SortStableFunc(lanes, func(a, b *lane) int {
			return cmp.Compare(slices.Index(names, a.Target.Param), slices.Index(names, b.Target.Param))
		})
	}
	return lanes
}

// allLanes yields every lane, from the top.
func (o *outline) allLanes(yield func(*lane) bool) {
	for _, g := range o.order {
		for _, l := range g.lanes {
			if !yield(l) {
				return
			}
		}
	}
}

// rowsIn yields the rows that overlap view, each with its part of view's width. The first row's top is at y = top.
func (o *outline) rowsIn(c *widget.Context, view image.Rectangle, top int) iter.Seq2[row, image.Rectangle] {
	return func(yield func(row, image.Rectangle) bool) {
		rows := o.rows // An edit during the loop may replace the list.
		height := c.Dp(rowHeight)
		for i := max((view.Min.Y-top)/height, 0); i < len(rows) && top+i*height < view.Max.Y; i++ {
			if !yield(rows[i], image.Rect(view.Min.X, top+i*height, view.Max.X, top+(i+1)*height)) {
				return
			}
		}
	}
}
