// Package canvas is the pane in which nodes are placed and wired.
// A frame costs what is in view, whatever the size of the document.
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

// Canvas is the pane. The zero Canvas frames the whole document, and keeps doing so as its size
// changes until the view is moved or the document edited.
type Canvas struct {
	quotes  map[graph.NodeID]*widget.Area // of the nodes that have shown a line at fault
	HideMap bool                          // keeps the minimap away even when some nodes are out of view

	view  viewport
	scene scene
	first struct {
		view viewport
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

// Zoom scales the view about its middle.
func (k *Canvas) Zoom(factor float32) { k.view.zoomAbout(widget.Middle(k.view.area), factor) }

// Thumbnails lists the nodes whose pictures showed in the last frame, and the pixels that each has.
func (k *Canvas) Thumbnails() view.Thumbnails {
	if len(k.inView) == 0 {
		return view.Thumbnails{}
	}
	size := k.thumbnail(image.Rectangle{Max: image.Pt(k.view.px(nodeWidth), 0)}).Size()
	return view.Thumbnails{Nodes: k.inView, Size: size}
}
