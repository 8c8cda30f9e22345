// Package canvas is the pane in which nodes are placed and wired.
// The cost of a frame depends on what is in view, and not on the size of the document.
package canvas

import (
	"image"
	"math"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// Canvas shows a document's nodes and wires. The zero Canvas fits the whole document in view. It fits it again
// whenever its size changes, until the view is moved or the document is edited.
type Canvas struct {
	errorAreas  map[graph.NodeID]*widget.Area // the clickable excerpt of each node that has shown an error
	HideMinimap bool                          // hides the minimap even when some nodes are out of view
	// ShowNote makes the automatic fit show the first note at a legible size, if the whole document is too large.
	ShowNote bool

	view   viewport
	layout graphLayout
	// fitted records the last automatic fit. The view is fitted again only while the view and the document
	// are still those of that fit.
	fitted fit
	// pendingView moves the view during the next call of Layout, when the size of the pane is known.
	pendingView func()
	nextView    *View // replaces the view during the next call of Layout

	pointer    image.Point
	hovered    bool
	shifted    bool // Shift was held at the last event of the pointer.
	clicks     widget.Clicks
	space      spaceBar
	drag       drag        // nil between gestures
	inlineEdit *inlineEdit // nil unless a name or a note is being typed
	minimap    minimap

	batcher wireBatcher
	plotter plotter
	maxCost time.Duration // the GPU time of the slowest node
	inView  []graph.NodeID
}

// fit is a view that showed all of a document.
type fit struct {
	view viewport
	doc  *graph.Document
}

// View is where a Canvas looks. The zero View fits the whole document.
type View struct {
	view   viewport
	fitted fit
}

// Switch takes up the view for another graph, and returns the one that it leaves.
func (k *Canvas) Switch(to View) (left View) {
	left = View{k.view, k.fitted}
	if k.nextView != nil {
		left = *k.nextView
	}
	k.nextView = &to
	k.pendingView = nil
	k.inlineEdit = nil
	k.clicks = widget.Clicks{}
	return left
}

// Layout handles the pointer and draws the document over r.
func (k *Canvas) Layout(c *widget.Context, r image.Rectangle, st *ui.State) {
	if next := k.nextView; next != nil {
		k.view = next.view
		k.fitted = next.fitted
		k.nextView = nil
	}
	untouched := k.AutoFits(st.Doc)
	k.view.area = r
	k.view.density = c.Metric.PxPerDp
	k.layout.update(st)
	k.layout.measureNotes(c)
	if untouched && k.view != k.fitted.view {
		k.view.fit(k.layout.bounds(nil))
		if k.ShowNote && len(k.layout.notes) > 0 {
			k.view.makeLegible(k.layout.notes[0].rect)
		}
		k.fitted.view = k.view
		k.fitted.doc = st.Doc
	}
	if k.pendingView != nil {
		k.pendingView()
		k.pendingView = nil
	}
	defer c.Clip(r).Pop()
	f := frame{k, c, st}
	f.handleInput()
	f.draw()
}

// frame is a Canvas during one call of Layout.
type frame struct {
	*Canvas
	c  *widget.Context
	st *ui.State
}

// do carries out an action, and updates the layout with what the action changed.
func (f frame) do(a ui.Action) {
	f.st.Do(a)
	f.layout.update(f.st)
	f.layout.measureNotes(f.c)
}

// Busy reports whether a drag is under way, during which the document must not change.
func (k *Canvas) Busy() bool { return k.drag != nil }

// Cancel drops the drag that is under way.
func (k *Canvas) Cancel() { k.drag = nil }

// Frame fits the given nodes in the view. With no IDs it fits the whole document.
func (k *Canvas) Frame(ids []graph.NodeID) {
	k.pendingView = func() { k.view.fit(k.layout.bounds(ids)) }
}

// Reveal pans by the shortest distance that brings the given nodes into view.
func (k *Canvas) Reveal(ids []graph.NodeID) {
	k.pendingView = func() {
		bounds := k.layout.bounds(ids)
		before := k.view
		k.view.reveal(bounds)
		if k.view != before || !k.minimap.rect.Empty() {
			k.avoidMinimap(bounds)
		}
	}
}

// AutoFits reports whether the view of a document is still fitted again whenever the canvas changes size.
func (k *Canvas) AutoFits(doc *graph.Document) bool {
	return k.view == k.fitted.view && (k.fitted.doc == nil || k.fitted.doc == doc)
}

// StopAutoFit turns off the automatic fit, so that the zoom is kept when the canvas changes size.
// It does nothing until the first fit has given the view a zoom.
func (k *Canvas) StopAutoFit() {
	if k.fitted.doc != nil {
		k.fitted.doc = graph.New()
	}
}

// RevealNote pans by the shortest distance that brings a note into view.
func (k *Canvas) RevealNote(id graph.NoteID) {
	k.pendingView = func() { k.view.reveal(k.layout.noteRect(id)) }
}

// Locate returns the middle of a node on screen.
func (k *Canvas) Locate(id graph.NodeID) image.Point {
	return k.view.toScreen(widget.Middle(k.layout.bounds([]graph.NodeID{id})))
}

// Neighbour returns the nearest node in a direction from the node id. If id is "", it returns the node that is
// nearest to the middle of the view.
func (k *Canvas) Neighbour(id graph.NodeID, direction image.Point) (nearest graph.NodeID) {
	from := widget.Middle(k.view.visible())
	best := math.MaxInt
	if n := k.layout.byID[id]; n != nil {
		from = n.rect.Min
	}
	for i := range k.layout.nodes {
		n := &k.layout.nodes[i]
		d := n.rect.Min.Sub(from)
		along, across := d.X*direction.X+d.Y*direction.Y, d.X*direction.Y-d.Y*direction.X
		if cost := along*along + 4*across*across; cost < best && (along > 0 || id == "") {
			nearest, best = n.ID, cost
		}
	}
	return nearest
}

// Zoom scales the view about its middle.
func (k *Canvas) Zoom(factor float32) { k.view.zoomAbout(widget.Middle(k.view.area), factor) }

// Thumbnails lists the nodes whose thumbnails or plots were visible in the last frame, and the size of one in pixels.
func (k *Canvas) Thumbnails() view.Thumbnails {
	if len(k.inView) == 0 {
		return view.Thumbnails{}
	}
	size := k.thumbnail(image.Rectangle{Max: image.Pt(k.view.px(nodeWidth), 0)}).Size()
	return view.Thumbnails{Nodes: k.inView, Size: size}
}
