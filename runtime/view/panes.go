package view

import (
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// Viewer is what the viewer pane shows.
type Viewer struct {
	// View is the main picture. The player always draws it over a checkerboard.
	View
	// Draft, if above 1, draws the whole graph with that many times fewer pixels on each side.
	Draft int
	// Compare, if set, is a second node to show in the same way.
	Compare graph.NodeID
	// Probe reads one texel of the main picture.
	Probe Probe
	// Scope, if set, is scopes.Histogram or scopes.Waveform. It measures the whole of the viewed node's picture.
	Scope     effects.ID
	ScopeSize image.Point
}

// ScopeView returns the view that draws the scope.
func (v Viewer) ScopeView() View {
	return View{Node: v.Node, Signal: v.Signal, Size: v.ScopeSize, Backdrop: Black, Through: v.Scope}
}

// Passes is what the passes pane shows: the textures, buffers and uniforms of each pass of one node.
type Passes struct {
	Node  graph.NodeID // "" for none
	Size  image.Point  // the box that each texture's picture fits in
	Probe Probe        // reads one texel of each texture

	// Enlarged is the texture whose picture fits in EnlargedSize instead. There is none while that size is zero.
	Enlarged     PassTexture
	EnlargedSize image.Point
	// FirstRow is the first of the TableRows rows that are read from each buffer.
	FirstRow int
}

// TableRows is the number of rows that the passes pane shows of a buffer.
const TableRows = 6

// PassTexture names one of the textures that a node's passes use.
type PassTexture struct {
	Pass    int // among the passes of the node
	Written bool
	Index   int // among the textures that the pass reads, or among those that it writes
}

// SizeOf returns the box that the picture of a texture fits in.
func (p Passes) SizeOf(t PassTexture) image.Point {
	if t == p.Enlarged && p.EnlargedSize != (image.Point{}) {
		return p.EnlargedSize
	}
	return p.Size
}

// Thumbnails is what the canvas shows.
type Thumbnails struct {
	Nodes []graph.NodeID // those that are in view
	Size  image.Point
}

// Equal reports whether t and u ask for the same pictures in the same order.
func (t Thumbnails) Equal(u Thumbnails) bool {
	return t.Size == u.Size && slices.Equal(t.Nodes, u.Nodes)
}
