package player

import (
	"image"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/view"
)

// Scene is the earlier form of Request.
type Scene struct {
	Doc                                             *graph.Document
	Catalog                                         *effects.Catalog
	FileChanges                                     int
	View, Compare, Inspect                          graph.NodeID
	ViewSize, ScopeSize, InspectSize, ThumbnailSize image.Point
	Signal                                          effects.Signal
	Look                                            view.Look
	Scope                                           effects.ID
	Probing, InspectProbing                         bool
	Probe, InspectProbe                             [2]float64
	Output                                          engine.Output
	Thumbnails                                      []graph.NodeID
}

// Show is the earlier form of Update.
func (p *Player) Show(s Scene) {
	p.Update(Request{
		Doc: s.Doc, Catalog: s.Catalog, FileChanges: s.FileChanges, Output: s.Output,
		Viewer: view.Viewer{
			View:    view.View{Node: s.View, Signal: s.Signal, Size: s.ViewSize, Look: s.Look},
			Compare: s.Compare, Scope: s.Scope, ScopeSize: s.ScopeSize,
			Probe: view.Probe{On: s.Probing, X: s.Probe[0], Y: s.Probe[1]},
		},
		Passes: view.Passes{
			Node: s.Inspect, Size: s.InspectSize,
			Probe: view.Probe{On: s.InspectProbing, X: s.InspectProbe[0], Y: s.InspectProbe[1]},
		},
		Thumbnails: view.Thumbnails{Nodes: s.Thumbnails, Size: s.ThumbnailSize},
	})
}
