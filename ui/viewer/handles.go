package viewer

import (
	"errors"
	"image"
	"math"
	"slices"

	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// These lengths are in device-independent pixels.
const (
	armLength  = 56
	gripReach  = 10 // how near the pointer must be to take hold of a grip
	snapReach  = 6
	paneMargin = 7 // A grip that lies outside the pane is shown this far inside it.
)

var errDriven = errors.New("this handle follows a driver; remove the driver in the inspector to drag it")

// handleTool shows the handles of the selected node, and turns drags of them into edits.
type handleTool struct {
	hidden bool
	route  route
	inner  innerHandles

	// These describe the handles as they were last laid out. node is nil if there are none.
	node     *graph.Node
	overlay  handles.Overlay
	hovered  *handles.Grip
	toScreen handles.Matrix
	pane     image.Rectangle
	area     image.Rectangle // the pane without its margin
	pixel    float64         // the length of a device-independent pixel in the node's picture space

	drag   *gripDrag
	motion motionPaths
}

// gripDrag is a drag of one grip.
type gripDrag struct {
	pointerDrag
	node   graph.NodeID
	grip   handles.Grip
	edited bool
	keyer  ui.Keyer
	result handles.Result
}

// update lays out the handles for the present state of the document.
func (t *handleTool) update(c *widget.Context, st *ui.State, port *viewport) {
	t.node = nil
	t.pane = port.area
	n, def := st.Active()
	isBusy := t.hidden || st.Trial != nil || st.Eyedropper != nil
	if !isBusy && n != nil && !n.Bypass && def.Interface != nil && !valuenode.Is(def) {
		t.inner.update(t, c, st, port)
		return
	}
	if isBusy || n == nil || n.Bypass || len(def.Handles) == 0 || !t.route.follow(st, n.ID) {
		return
	}
	t.toScreen = t.route.warp(st).Then(port.toScreen())
	if _, ok := t.toScreen.Inverse(); !ok {
		return
	}
	t.pixel = pixelLength(c, t.toScreen)
	t.node = n
	t.area = c.Inset(port.area, paneMargin, paneMargin)
	t.overlay = t.route.nodeAt(st, t.route.start(), def, st.Seconds()).Overlay(armLength * t.pixel)
	t.motion.update(st, &t.route, n, def, t.overlay.Grips)
}

// place returns where a grip is shown. A grip outside the pane stands near the pane's edge, so that it can be reached.
func (t *handleTool) place(g *handles.Grip) (image.Point, bool) {
	at, ok := t.toScreen.Apply(g.At)
	if t.isOutside(g) {
		at.X = min(max(at.X, float64(t.area.Min.X)), float64(t.area.Max.X))
		at.Y = min(max(at.Y, float64(t.area.Min.Y)), float64(t.area.Max.Y))
	}
	return image.Pt(int(math.Round(at.X)), int(math.Round(at.Y))), ok && g.Look != handles.Body
}

// isOutside reports whether a grip lies outside the pane. One on its edge, as at the corner of a fitted picture, does
// not.
func (t *handleTool) isOutside(g *handles.Grip) bool {
	at, _ := t.toScreen.Apply(g.At)
	r := t.pane.Inset(-1)
	return at.X < float64(r.Min.X) || at.X > float64(r.Max.X) || at.Y < float64(r.Min.Y) || at.Y > float64(r.Max.Y)
}

// gripAt returns the grip that a press at that point would take hold of, or nil.
func (t *handleTool) gripAt(c *widget.Context, p image.Point) (found *handles.Grip) {
	if t.node == nil {
		return nil
	}
	fromScreen, _ := t.toScreen.Inverse()
	inPicture, inFront := fromScreen.Apply(handles.Point{X: float64(p.X), Y: float64(p.Y)})
	reach := float64(c.Dp(gripReach))
	for i := range t.overlay.Grips {
		g := &t.overlay.Grips[i]
		at, shown := t.place(g)
		distance := math.Hypot(float64(at.X-p.X), float64(at.Y-p.Y))
		switch {
		case shown && distance < reach:
			found = g
			reach = distance
		case found == nil && inFront && g.Contains(inPicture):
			return g
		}
	}
	return found
}

// event handles one event of the pointer, and reports whether it has taken it.
func (t *handleTool) event(c *widget.Context, st *ui.State, e pointer.Event) bool {
	switch {
	case t.drag == nil:
		return e.Kind == pointer.Press && e.Buttons == pointer.ButtonPrimary && t.press(c, st, e)
	case e.Kind == pointer.Drag:
		t.move(c, st, e)
	case e.Kind == pointer.Release:
		t.drag = nil
	case e.Kind == pointer.Cancel:
		t.cancel(st)
	}
	return true
}

// press begins a drag if it is on a grip. It leaves a press on the body of a handle to the viewport as well, so that a
// double click there still zooms.
func (t *handleTool) press(c *widget.Context, st *ui.State, e pointer.Event) bool {
	g := t.gripAt(c, e.Position.Round())
	if (g == nil || g.Look == handles.Body) && t.seekToKey(c, st, e.Position.Round()) {
		return true
	}
	if g == nil {
		return false
	}
	t.drag = &gripDrag{pointerDrag: newPointerDrag(e, t.toScreen), node: t.node.ID, grip: *g}
	if isDriven(st, t.node, g) && g.Look != handles.Body {
		st.Do(ui.Refuse{Reason: errDriven})
	}
	return g.Look != handles.Body
}

// seekToKey moves the playhead to the key of a motion path that is at a point, and reports whether there is one.
func (t *handleTool) seekToKey(c *widget.Context, st *ui.State, p image.Point) bool {
	if t.node == nil {
		return false
	}
	for _, path := range t.motion.paths {
		for _, key := range path.keys {
			if at, ok := t.place(&handles.Grip{At: key.at}); ok && p.In(widget.Around(at, c.Dp(snapReach))) {
				st.Do(ui.Step{})
				st.SeekTo(key.seconds)
				return true
			}
		}
	}
	return false
}

func (t *handleTool) move(c *widget.Context, st *ui.State, e pointer.Event) {
	d := t.drag
	n := st.Doc.Nodes[d.node]
	if n == nil || isDriven(st, n, &d.grip) || !d.follow(c, e, t.pixel) {
		return
	}
	d.result = d.grip.Drag(d.state)
	d.state.Turned = d.result.Turned
	d.apply(st)
}

// apply puts the drag's values in the document. A parameter that has keys gets a key at the playhead.
func (d *gripDrag) apply(st *ui.State) {
	var plain []handles.Change
	for _, change := range d.result.Changes { // The keys come first, since they pause the player as a gesture begins.
		in, holder, name := holderOf(st, st.Doc.Nodes[d.node], change.Param.Name)
		keys := keysFor(in, holder, name, change.Value)
		if len(keys) > 0 {
			d.keyer.Set(in, d.edited, keys...)
			d.edited = true
		}
		if len(keys) == 0 || keys[0].Target != graph.Whole(name) {
			plain = append(plain, change)
		}
	}
	label := "Drag handle of " + st.Title(st.Doc.Nodes[d.node])
	for _, change := range plain {
		in, holder, name := holderOf(st, st.Doc.Nodes[d.node], change.Param.Name)
		before := st.Project
		set := graph.SetValue{Node: holder.ID, Param: name, Value: change.Value}
		in.Do(ui.Edit{Edit: graph.Batch{Name: label, Edits: []graph.Edit{set}}, Continues: d.edited})
		d.edited = d.edited || st.Project != before
	}
}

// holderOf returns the parameter that a drag sets in place of one of n, with the state of the graph that it is in.
// That is the parameter itself, unless it follows a control unchanged. A control of the project holds its own value,
// and one of a component has its value in the use that is open.
func holderOf(st *ui.State, n *graph.Node, param string) (*ui.State, *graph.Node, string) {
	control, follows := n.FollowedControl(param)
	controls := st.Doc.Nodes[graph.ControlsID]
	switch {
	case !follows || controls == nil:
		return st, n, param
	case len(st.Scope) == 0:
		return st, controls, control
	}
	outer := st.Outer()
	return holderOf(outer, outer.Doc.Nodes[st.Scope[len(st.Scope)-1]], control)
}

// keysFor returns a key for each target of a changed parameter that has keys already.
func keysFor(st *ui.State, n *graph.Node, param string, changed effects.Value) (keys []ui.KeyValue) {
	for _, target := range n.Targets() {
		t := graph.NodeTarget{Node: n.ID, Target: target}
		if target.Param != param || st.Keys(t).Curve.Len() == 0 {
			continue
		}
		value := changed
		if i, isComponent := target.Index(); isComponent {
			value = effects.Number(value.Component(i, 0))
		}
		keys = append(keys, ui.KeyValue{NodeTarget: t, Value: value})
	}
	return keys
}

// cancel ends a drag and takes back what it has done.
func (t *handleTool) cancel(st *ui.State) {
	if t.drag.edited {
		st.Do(ui.Undo{})
	}
	t.drag = nil
}

// isDriven reports whether every parameter of a grip follows a driver other than keys, so that a drag can do nothing.
func isDriven(st *ui.State, n *graph.Node, g *handles.Grip) bool {
	return !slices.ContainsFunc(g.Params, func(name string) bool {
		return isSettable(holderOf(st, n, name))
	})
}

// isSettable reports whether a parameter has no driver but keys.
func isSettable(st *ui.State, n *graph.Node, param string) bool {
	t := graph.NodeTarget{Node: n.ID, Target: graph.Whole(param)}
	return n.Drivers[t.Target] == nil || st.Keys(t).Curve.Len() > 0
}
