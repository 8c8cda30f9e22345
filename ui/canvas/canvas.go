// Package canvas is the pane in which nodes are placed and wired.
// A frame costs what is in view, whatever the size of the document.
package canvas

import (
	"image"
	"math"
	"slices"
	"time"

	"gioui.org/f32"
	"gioui.org/layout"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// Canvas is the pane. The zero Canvas frames the whole document, and keeps doing so as its size
// changes until the view is moved or the document edited.
type Canvas struct {
	quotes  map[graph.NodeID]*widget.Area // of the nodes that have shown a line at fault
	HideMap bool                          // keeps the minimap away even when some nodes are out of view

	view  view
	scene scene
	first struct {
		view view
		doc  *graph.Document
	}
	aim func() // moves the view at the next layout, when its size is known

	pointer image.Point
	hovered bool
	clicks  widget.Clicks
	space   spaceBar
	drag    drag     // nil between gestures
	writing *writing // nil unless a name or a note is being typed
	minimap minimap

	strokes strokes
	dearest time.Duration // of the nodes' costs
	inView  []graph.NodeID
}

// Layout handles the pointer and draws the document over r.
func (k *Canvas) Layout(c *widget.Context, r image.Rectangle, st *ui.State) {
	untouched := k.view == k.first.view && (k.first.doc == nil || k.first.doc == st.Doc)
	k.view.area, k.view.density = r, c.Metric.PxPerDp
	k.scene.update(st)
	k.scene.measureNotes(c)
	if untouched && k.view != k.first.view {
		k.view.frame(k.scene.bounds(nil))
		k.first.view, k.first.doc = k.view, st.Doc
	}
	if k.aim != nil {
		k.aim()
		k.aim = nil
	}
	defer c.Clip(r).Pop()
	f := frame{k, c, st}
	f.input()
	f.draw()
}

// frame is a Canvas during one call of Layout.
type frame struct {
	*Canvas
	c  *widget.Context
	st *ui.State
}

// do asks for an action, and follows what it changed.
func (f frame) do(a ui.Action) {
	f.st.Do(a)
	f.scene.update(f.st)
	f.scene.measureNotes(f.c)
}

// Busy reports whether a drag is under way, during which the document must not change.
func (k *Canvas) Busy() bool { return k.drag != nil }

// Cancel drops the drag that is under way.
func (k *Canvas) Cancel() { k.drag = nil }

// Frame fits those nodes in the view, or all if there are none.
func (k *Canvas) Frame(ids []graph.NodeID) {
	k.aim = func() { k.view.frame(k.scene.bounds(ids)) }
}

// Reveal pans the least that brings those nodes into view.
func (k *Canvas) Reveal(ids []graph.NodeID) {
	k.aim = func() {
		bounds, before := k.scene.bounds(ids), k.view
		if k.view.reveal(bounds); k.view != before || !k.minimap.rect.Empty() {
			k.clearMinimap(bounds)
		}
	}
}

// Hold keeps the zoom when the canvas next changes size.
func (k *Canvas) Hold() { k.first.doc = graph.New() }

// RevealNote is Reveal for a note.
func (k *Canvas) RevealNote(id graph.NoteID) { k.aim = func() { k.view.reveal(k.scene.noteRect(id)) } }

// Locate returns the middle of a node on screen.
func (k *Canvas) Locate(id graph.NodeID) image.Point {
	return k.view.toScreen(widget.Middle(k.scene.bounds([]graph.NodeID{id})))
}

// Neighbour returns the nearest node in a direction from one, or from the middle of the view if that is "".
func (k *Canvas) Neighbour(id graph.NodeID, direction image.Point) (nearest graph.NodeID) {
	from, best := widget.Middle(k.view.visible()), math.MaxInt
	if n := k.scene.byID[id]; n != nil {
		from = n.rect.Min
	}
	for i := range k.scene.nodes {
		n := &k.scene.nodes[i]
		d := n.rect.Min.Sub(from)
		along, across := d.X*direction.X+d.Y*direction.Y, d.X*direction.Y-d.Y*direction.X
		if cost := along*along + 4*across*across; cost < best && (along > 0 || id == "") {
			nearest, best = n.ID, cost
		}
	}
	return nearest
}

// After returns the place for a node that follows another: on its main wire if it has just one.
func (k *Canvas) After(st *ui.State, id graph.NodeID) ui.Place {
	k.scene.update(st)
	n := k.scene.doc.Nodes[id]
	place := ui.Place{From: id, Pos: graph.Point{X: n.Pos.X + columnPitch, Y: n.Pos.Y}}
	place.Screen = image.Pt(k.Locate(id).X, widget.Middle(k.view.area).Y)
	fed := slices.DeleteFunc(slices.Clone(k.scene.wires), func(w wire) bool { return w.from.ID != id })
	if len(fed) == 1 && id != k.scene.doc.Output {
		place.To = fed[0].input()
		return place
	}
	for len(k.scene.nodeIndex.find(widget.At(toPixel(place.Pos), image.Pt(nodeWidth, nodeHeight)))) > 0 {
		place.Pos.Y += 2 * portPitch
	}
	return place
}

// Zoom scales the view about its middle.
func (k *Canvas) Zoom(factor float32) { k.view.zoomAbout(widget.Middle(k.view.area), factor) }

// Thumbnails lists the nodes whose pictures showed in the last frame, and the pixels that each has.
func (k *Canvas) Thumbnails() ([]graph.NodeID, image.Point) {
	if len(k.inView) == 0 {
		return nil, image.Point{}
	}
	return k.inView, k.thumbnail(image.Rectangle{Max: image.Pt(k.view.px(nodeWidth), 0)}).Size()
}

// Place returns where a new node would go: under the pointer, and on the wire there if there is
// one, or else in the middle of the view.
func (k *Canvas) Place() ui.Place {
	if !k.hovered {
		return k.placeAt(widget.Middle(k.view.area))
	}
	place := k.placeAt(k.pointer)
	if h := k.hitTest(k.pointer); h.wire != nil {
		place.From, place.To = h.wire.from.ID, h.wire.input()
	}
	return place
}

func (k *Canvas) placeAt(screen image.Point) ui.Place {
	corner := k.view.toCanvas(screen).Sub(image.Pt(nodeWidth/2, nodeHeight/2))
	return ui.Place{Screen: screen, Pos: toPoint(corner)}
}

func toPoint(p image.Point) graph.Point { return graph.Point{X: float32(p.X), Y: float32(p.Y)} }

func toPixel(p graph.Point) image.Point { return f32.Pt(p.X, p.Y).Round() }

// MakeRoom returns the moves that put a node, wanted at pos, clear of both ends of the wire that it
// is inserted into. If the wire is too short, what lies from its end onwards moves right.
func MakeRoom(doc *graph.Document, id graph.NodeID, pos graph.Point, wire ui.Input) graph.MoveNodes {
	to := map[graph.NodeID]graph.Point{}
	end := doc.Nodes[wire.Node]
	if start := doc.Nodes[end.Inputs[wire.Port].From]; start != nil && start.Pos.X < end.Pos.X {
		pos.X = max(min(pos.X, end.Pos.X-columnPitch), start.Pos.X+columnPitch)
		shift := pos.X + columnPitch - end.Pos.X
		for _, n := range doc.Nodes {
			if shift > 0 && n.Pos.X >= end.Pos.X {
				to[n.ID] = graph.Point{X: n.Pos.X + shift, Y: n.Pos.Y}
			}
		}
	}
	to[id] = pos
	return graph.MoveNodes{To: to}
}

// outputRow stands for a node's output where a row of its inputs is expected.
const outputRow = -1

// port is an input or the output of a node.
type port struct {
	node *node
	row  int
}

func (p port) at() image.Point {
	if p.row == outputRow {
		return p.node.outputAt()
	}
	return p.node.inputAt(p.row)
}

func (p port) signal() effects.Signal {
	if p.row == outputRow {
		return p.node.gives
	}
	return p.node.ports[p.row].Signal
}

// hit is what lies under a point. At most one field is set.
type hit struct {
	port  port
	node  *node
	wire  *wire
	group *group // its title
	note  graph.NoteID
}

func (k *Canvas) hitTest(screen image.Point) hit {
	p := k.view.toCanvas(screen)
	for _, n := range slices.Backward(k.scene.notes) {
		if p.In(n.rect) {
			return hit{note: n.id}
		}
	}
	near := k.scene.nodeIndex.find(around(p, 1))
	for i := range near {
		n := &k.scene.nodes[near[len(near)-1-i]]
		if port, ok := k.portOf(n, p); ok {
			return hit{port: port}
		}
		if p.In(n.rect) {
			return hit{node: n}
		}
	}
	if w := k.wireNear(p, k.view.units(6), nil); w != nil {
		return hit{wire: w}
	}
	for _, i := range k.scene.groupIndex.find(around(p, 1)) {
		if g := &k.scene.groups[i]; p.Y < g.rect(resting).Min.Y+groupHeader+groupMargin/2 {
			return hit{group: g}
		}
	}
	return hit{}
}

func (k *Canvas) portOf(n *node, p image.Point) (port, bool) {
	if k.view.zoom < detailZoom {
		return port{}, false
	}
	reach := min(max(k.view.units(10), 12), portPitch)
	if p.In(around(n.outputAt(), reach)) {
		return port{n, outputRow}, true
	}
	for row := range n.ports {
		at := n.inputAt(row)
		if n.ports[row].Name != "" && p.In(image.Rect(at.X-reach, at.Y-portPitch/2, at.X+reach, at.Y+portPitch/2)) {
			return port{n, row}, true
		}
	}
	return port{}, false
}

// wireNear returns the nearest wire within reach of p that does not touch except.
func (k *Canvas) wireNear(p image.Point, reach int, except *node) (nearest *wire) {
	best := float32(reach)
	for _, i := range k.scene.wireIndex.find(around(p, reach+1)) {
		w := &k.scene.wires[i]
		if d := w.curve().distance(layout.FPt(p)); d <= best && w.from != except && w.to != except {
			best, nearest = d, w
		}
	}
	return nearest
}
