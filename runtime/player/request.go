package player

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/view"
)

// Request is what a player should draw: a document, and the pictures of it that are wanted.
type Request struct {
	Doc     *graph.Document
	Catalog *effects.Catalog
	// FileChanges counts changes to the files that Doc names. With each new count they are read again.
	FileChanges int

	Viewer     view.Viewer
	Passes     view.Passes
	Thumbnails view.Thumbnails
	// Output is the picture for the output window: always the document's output, fitted to its size over black.
	// With a Window the engine draws there; with none it comes back as Status.Output.
	Output engine.Output
}

// Update replaces the request. It costs next to nothing if the request is the same.
func (p *Player) Update(r Request) {
	v := r.Viewer
	p.Show(Scene{
		Doc: r.Doc, Catalog: r.Catalog, FileChanges: r.FileChanges, Output: r.Output,
		View: v.Node, ViewSize: v.Size, Signal: v.Signal, Look: v.Look, Compare: v.Compare,
		Scope: v.Scope, ScopeSize: v.ScopeSize, Probing: v.Probe.On, Probe: [2]float64{v.Probe.X, v.Probe.Y},
		Inspect: r.Passes.Node, InspectSize: r.Passes.Size,
		InspectProbing: r.Passes.Probe.On, InspectProbe: [2]float64{r.Passes.Probe.X, r.Passes.Probe.Y},
		Thumbnails: r.Thumbnails.Nodes, ThumbnailSize: r.Thumbnails.Size,
	})
}
