package viewer

import (
	"image"
	"maps"
	"math"
	"slices"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// penMode says what a press on an empty part of the picture does.
type penMode uint8

const (
	selectMode penMode = iota
	drawMode
	rectangleMode
	ellipseMode
)

// anchorID names an anchor of a path by its shape and its place in that shape.
type anchorID struct{ shape, index int }

// penTool draws and edits a path parameter of the selected node.
type penTool struct {
	target graph.NodeTarget // Its Node is "" if the selected node has no path that can be edited.
	params []*effects.Param // all the paths of that node that can be edited
	path   bezier.Path      // as it is at the playhead

	mode     penMode
	selected map[anchorID]bool
	// drawing is set while presses add anchors to the end of the shape whose last anchor is selected.
	drawing bool
	// firstOut is the offset of the outgoing handle of a shape's only anchor, which a path does not hold.
	firstOut bezier.Point

	// These describe the path as it was last laid out, if shown is set.
	shown    bool
	route    route
	toScreen handles.Matrix // from the node's picture space
	frame    image.Point    // the node's size in pixels
	pixel    float64        // the length of a device-independent pixel in picture space

	drag   *penDrag
	clicks widget.Clicks
	bar    penBar
}

func toPicture(p bezier.Point) handles.Point { return handles.Point(p.Mul(1.0 / effects.PathUnits)) }

// toPath also rounds, so that files do not fill with meaningless digits.
func toPath(p handles.Point) bezier.Point { return rounded(bezier.Point(p.Mul(effects.PathUnits))) }

func rounded(p bezier.Point) bezier.Point {
	const perUnit = 1e3
	// Adding 0 turns -0 into 0.
	return bezier.Point{X: math.Round(p.X*perUnit)/perUnit + 0, Y: math.Round(p.Y*perUnit)/perUnit + 0}
}

// choose finds the path to edit, and reports whether there is one.
func (t *penTool) choose(st *ui.State, enabled bool) bool {
	n, def := st.Active()
	t.params = t.params[:0]
	if enabled && n != nil {
		t.findParams(st, n, def)
	}
	isChosen := func(p *effects.Param) bool { return p.Name == t.target.Param }
	switch {
	case len(t.params) == 0:
		*t = penTool{}
		return false
	case n.ID != t.target.Node || !slices.ContainsFunc(t.params, isChosen):
		t.edit(st, graph.NodeTarget{Node: n.ID, Target: graph.Whole(t.params[0].Name)})
		if len(t.path) == 0 && len(def.Handles) == 0 {
			t.mode = drawMode
		}
	default:
		t.read(st)
	}
	return true
}

// findParams lists the paths whose controls are enabled, and which have no driver but keys.
func (t *penTool) findParams(st *ui.State, n *graph.Node, def *effects.Definition) {
	node := handles.Node{Def: def, Value: n.Value}
	for i := range def.Params {
		p := &def.Params[i]
		if p.UI.Control == effects.PathControl && node.Applies(p.Name) && isSettable(st, n, p.Name) {
			t.params = append(t.params, p)
		}
	}
}

// edit turns to another path.
func (t *penTool) edit(st *ui.State, target graph.NodeTarget) {
	*t = penTool{target: target, params: t.params}
	t.read(st)
}

// read takes the path from the document, and drops what an undo has taken from the selection.
func (t *penTool) read(st *ui.State) {
	value, _, keyed := st.KeyedValue(t.target)
	if n := st.Doc.Nodes[t.target.Node]; n != nil && !keyed {
		value = n.Value(st.Keys(t.target).Param)
	}
	t.path = value.Path()
	if t.drag != nil {
		return
	}
	if shapes := t.selectedShapes(); t.drawing && len(shapes) == 1 && shapes[0] < len(t.path) {
		t.drawing = !t.path[shapes[0]].Closed
		t.selectOnly(t.lastOf(shapes[0]))
	} else {
		t.drawing = false
	}
	maps.DeleteFunc(t.selected, func(id anchorID, _ bool) bool { return !t.has(id) })
}

func (t *penTool) has(id anchorID) bool {
	return id.shape < len(t.path) && id.index < len(t.path[id.shape].Anchors)
}

func (t *penTool) anchor(id anchorID) bezier.Anchor { return t.path[id.shape].Anchors[id.index] }

func (t *penTool) lastOf(shape int) anchorID { return anchorID{shape, len(t.path[shape].Anchors) - 1} }

// anchors yields every anchor of the path, in order.
func (t *penTool) anchors(yield func(anchorID, bezier.Anchor) bool) {
	for i, shape := range t.path {
		for j, a := range shape.Anchors {
			if !yield(anchorID{i, j}, a) {
				return
			}
		}
	}
}

func (t *penTool) selectOnly(id anchorID) { t.selected = map[anchorID]bool{id: true} }

// selectWhere adds anchors to the selection.
func (t *penTool) selectWhere(wanted func(anchorID, bezier.Anchor) bool) {
	selected := map[anchorID]bool{}
	for id, a := range t.anchors {
		if t.selected[id] || wanted(id, a) {
			selected[id] = true
		}
	}
	t.selected = selected
}

// selectedShapes lists, in order, the shapes that have a selected anchor.
func (t *penTool) selectedShapes() (shapes []int) {
	for id := range t.selected {
		shapes = append(shapes, id.shape)
	}
	slices.Sort(shapes)
	return slices.Compact(shapes)
}

// layout takes the keys, draws the path, and returns the cursor.
func (t *penTool) layout(c *widget.Context, st *ui.State, port *viewport) pointer.Cursor {
	t.shown = t.target.Node != "" && st.Trial == nil && st.Eyedropper == nil && t.place(c, st, port)
	if !t.shown {
		return pointer.CursorDefault
	}
	if t.drag != nil && c.Pressed(key.NameEscape) > 0 {
		t.cancel(st)
	}
	if port.hovered && t.drag == nil && !c.Typing() && !c.PopupOpen() && !c.Ring.Active() {
		t.keys(c, st)
	}
	return t.draw(c, port)
}

// place finds where the path lies on screen, and reports whether it can be seen. The path of a node that does not
// lead to the viewer lies over the frame, so that a mask can be drawn before it is wired.
func (t *penTool) place(c *widget.Context, st *ui.State, port *viewport) bool {
	t.toScreen = port.toScreen()
	t.frame = port.picture
	if _, def := st.Active(); def != nil && t.route.follow(st, t.target.Node) {
		t.toScreen = t.route.warp(st).Then(t.toScreen)
		t.frame = t.route.nodeAt(st, t.route.start(), def, st.Seconds()).Size
	}
	t.pixel = pixelLength(c, t.toScreen)
	_, ok := t.toScreen.Inverse()
	return ok
}

// keys handles the keys that the pen takes while the pointer is over the picture.
func (t *penTool) keys(c *widget.Context, st *ui.State) {
	if c.Pressed(key.NameDeleteForward)+c.Pressed(key.NameDeleteBackward) > 0 {
		t.deleteSelected(st)
	}
	for e := range c.Events(key.Filter{Name: "A", Required: key.ModShortcut}) {
		if e.(key.Event).State == key.Press {
			t.selectAll()
		}
	}
	switch {
	case t.drawing && (c.Entered() || c.Pressed(key.NameEscape) > 0):
		t.setMode(selectMode)
	case len(t.selected) > 0 && c.Pressed(key.NameEscape) > 0:
		t.selected = nil
	}
}

func (t *penTool) setMode(mode penMode) {
	t.mode = mode
	t.drawing = false
}

// onScreen returns where a point of the path is shown, and reports false if it lies beyond the horizon.
func (t *penTool) onScreen(p bezier.Point) (image.Point, bool) {
	at, ok := t.toScreen.Apply(toPicture(p))
	return image.Pt(int(math.Round(at.X)), int(math.Round(at.Y))), ok && at.Length() < farthest
}
