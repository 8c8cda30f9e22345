package viewer

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
)

// pathChange changes a copy of a path, and returns it.
type pathChange func(bezier.Path) bezier.Path

// pathGesture turns changes to a path into one undo step.
type pathGesture struct {
	name    string
	target  graph.NodeTarget
	seconds float64
	// path and keys are what each change starts from: the path at the playhead, and its keys if it has any.
	path   bezier.Path
	keys   expr.Curve
	edited bool
}

func (t *penTool) begin(st *ui.State, name string) pathGesture {
	return pathGesture{name: name, target: t.target, seconds: st.Seconds(), path: t.path, keys: st.Keys(t.target).Curve}
}

// move applies a change to the positions of anchors. A path that has keys gets a key at the playhead.
func (g *pathGesture) move(st *ui.State, change pathChange) {
	value := effects.FromPath(change(g.path.Clone()))
	if err := value.CheckCompound(); err != nil {
		st.Do(ui.Refuse{Reason: err})
		return
	}
	if g.keys.Len() == 0 {
		g.store(st, graph.SetValue{Node: g.target.Node, Param: g.target.Param, Value: value})
		return
	}
	keys := st.Keys(g.target)
	g.store(st, keys.Set(keys.With(g.seconds, value, st.Project.Timeline)))
}

// rebuild applies a change to which shapes and anchors there are. It makes the same change at every key, so that the
// path moves as it did. If the keys differ in their shapes or anchors, it can only set one at the playhead.
func (g *pathGesture) rebuild(st *ui.State, change pathChange) {
	keys := g.keys.Keys()
	sameCount := func(a, b bezier.Shape) bool { return len(a.Anchors) == len(b.Anchors) && a.Closed == b.Closed }
	differs := func(key expr.Key) bool { return !slices.EqualFunc(key.Value.Path(), g.path, sameCount) }
	if len(keys) == 0 || slices.ContainsFunc(keys, differs) {
		g.move(st, change)
		return
	}
	for i := range keys {
		keys[i].Value = effects.FromPath(change(keys[i].Value.Path()))
	}
	g.store(st, st.Keys(g.target).Set(expr.NewCurve(g.keys.Ends(), keys...)))
}

func (g *pathGesture) store(st *ui.State, edit graph.Edit) {
	if !g.edited && g.keys.Len() > 0 {
		st.Do(ui.Step{})
		st.SeekTo(g.seconds)
	}
	before := st.Doc
	st.Do(ui.Edit{Edit: graph.Batch{Name: g.name, Edits: []graph.Edit{edit}}, Continues: g.edited})
	g.edited = g.edited || st.Doc != before
}

// rebuild changes the path's shapes or anchors, as an undo step of its own.
func (t *penTool) rebuild(st *ui.State, name string, change pathChange) {
	g := t.begin(st, name)
	g.rebuild(st, change)
	t.read(st)
}

// changeShapes changes each shape that has a selected anchor.
func (t *penTool) changeShapes(st *ui.State, name string, change func(*bezier.Shape)) {
	t.drawing = false
	t.rebuild(st, name, func(path bezier.Path) bezier.Path {
		for _, i := range t.selectedShapes() {
			change(&path[i])
		}
		return path
	})
}

// setSmooth gives the selected anchors handles, or retracts them.
func (t *penTool) setSmooth(st *ui.State, smooth bool) {
	g := t.begin(st, "Change points")
	g.move(st, func(path bezier.Path) bezier.Path {
		for id := range t.selected {
			a := &path[id.shape].Anchors[id.index]
			*a = bezier.Corner(a.At)
			if smooth {
				path[id.shape].Smooth(id.index)
				*a = a.Map(rounded)
			}
		}
		return path
	})
	t.read(st)
}

func (t *penTool) deleteSelected(st *ui.State) {
	doomed := t.selected
	if len(doomed) == 0 {
		return
	}
	// While a shape is being drawn, the pen goes on from the anchor before.
	t.drawing = t.drawing && len(t.path[t.selectedShapes()[0]].Anchors) > 1
	if !t.drawing {
		t.selected = nil
	}
	t.rebuild(st, "Delete points", func(path bezier.Path) bezier.Path {
		for i := range path {
			var kept []bezier.Anchor
			for j, a := range path[i].Anchors {
				if !doomed[anchorID{i, j}] {
					kept = append(kept, a)
				}
			}
			path[i].Anchors = kept
		}
		return path
	})
}

func (t *penTool) selectAll() {
	t.drawing = false
	t.selectWhere(func(anchorID, bezier.Anchor) bool { return true })
}

// selectShapes selects the whole of some shapes, and nothing else.
func (t *penTool) selectShapes(shapes ...int) {
	t.drawing = false
	t.selected = nil
	t.selectWhere(func(id anchorID, _ bezier.Anchor) bool { return slices.Contains(shapes, id.shape) })
}

// putLast puts the selected shapes after all the others, so that they are combined last. With keep, they also stay
// where they were, and the copies are offset a little.
func (t *penTool) putLast(st *ui.State, name string, keep bool) {
	shapes := t.selectedShapes()
	t.drawing = false
	t.rebuild(st, name, func(path bezier.Path) bezier.Path {
		for _, i := range shapes {
			moved := path[i : i+1].Clone()[0]
			if keep {
				for j, a := range moved.Anchors {
					moved.Anchors[j] = a.Map(func(p bezier.Point) bezier.Point { return rounded(p.Add(copyOffset)) })
				}
			} else {
				path[i].Anchors = nil
			}
			path = append(path, moved)
		}
		return path
	})
	for i := range shapes {
		shapes[i] = len(t.path) - 1 - i
	}
	t.selectShapes(shapes...)
}

var copyOffset = bezier.Point{X: 3, Y: -3}
