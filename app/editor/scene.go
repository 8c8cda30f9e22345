package editor

import (
	"cmp"
	"errors"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/preview"
)

// trialNode is the node of an effect that is being tried. No name that the editor gives has a space.
const trialNode graph.NodeID = "on trial"

// trial is the document with one more node, which nothing but the viewer looks at.
type trial struct {
	def       *effects.Definition
	base, doc *graph.Document // doc is nil if the effect cannot go there
}

// show tells the player what the panes and the audience need.
func (e *editor) show() {
	scene := player.Scene{Doc: e.Doc, Catalog: e.Catalog, FileChanges: e.lookout.changes, View: e.Viewed, Compare: e.Compared, Output: e.audience.target}
	scene.Output.Blackout = e.audience.blackout
	if e.Trial != nil && e.trial.base == e.Doc {
		scene.Doc, scene.View = e.trial.doc, trialNode
	}
	if e.showing(passesTab) {
		scene.Inspect, scene.InspectSize = e.Selection.Active(), e.desk.passes.PictureSize()
		scene.InspectProbe, scene.InspectProbing = e.desk.passes.Probe()
	}
	e.viewer.Direct(&scene)
	scene.Thumbnails, scene.ThumbnailSize = e.canvas.Thumbnails()
	e.player.Show(scene)
}

// followTrial tries the effect that the search is on, after the node that it was opened from or else
// the selected one.
func (e *editor) followTrial() {
	def := e.browser.Pointed()
	if def == e.trial.def && (def == nil || e.trial.base == e.Doc) {
		return
	}
	e.trial, e.Trial, e.stale = trial{def: def, base: e.Doc}, nil, true
	if def == nil {
		return
	}
	edits := []graph.Edit{graph.AddNode{ID: trialNode, Effect: def.ID}, graph.SetOutput{Node: e.Doc.Output}}
	if !def.IsStarter() {
		from := cmp.Or(e.place.From, e.Selection.Active(), e.Viewed, e.Doc.Output)
		edits = append(edits, graph.Connect{Catalog: e.Catalog, To: trialNode, Port: effects.MainPort, Wire: graph.Wire{From: from}})
	}
	if doc, err := (graph.Batch{Edits: edits}).Apply(e.Doc); err == nil {
		e.trial.doc, e.Trial = doc, def
	}
}

// view puts a node in the viewer, or takes it out if it is there.
func (e *editor) view(id graph.NodeID) {
	if id == e.Viewed {
		id = ""
	}
	e.Viewed = id
}

// compare opens the wipe against the selected node, or against the input of the one shown, or closes it.
func (e *editor) compare() {
	if e.Compared != "" {
		e.Compared = ""
		return
	}
	shown := e.Doc.Nodes[cmp.Or(e.Viewed, e.Doc.Output)]
	if e.Compared = e.Selection.Active(); shown != nil && (e.Compared == shown.ID || e.Compared == "") {
		e.Compared = shown.Inputs[effects.MainPort].From
	}
	if e.Compared == "" {
		e.toast.refuse(errors.New("select another node to compare with"))
	}
}

// previews is what the editor needs of a preview.Studio.
type previews interface {
	Want([]preview.Wish)
	Result(preview.Wish) preview.Result
}

// preview answers a pane. What a frame has asked for becomes the queue at its end.
func (e *editor) preview(w preview.Wish) preview.Result {
	e.wishes = append(e.wishes, w)
	return e.previews.Result(w)
}
