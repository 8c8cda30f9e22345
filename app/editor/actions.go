package editor

import (
	"cmp"
	"errors"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
)

// do carries out what a pane asks for.
func (e *editor) do(action ui.Action) {
	e.c.Dirty = true
	switch a := action.(type) {
	case ui.Edit:
		if !a.Continues {
			e.gesture = e.session.NewGesture()
		}
		if !a.Project {
			a.Edit = e.scope.inProject(a.Edit)
		}
		e.session.EditDuring(e.gesture, a.Edit)
	case ui.Undo:
		e.nodes.undo()
	case ui.ApplyDSL:
		e.program.apply(a.Text)
	case ui.Select:
		e.nodes.selectNodes(a.Nodes...)
	case ui.SelectLayer:
		e.state.Layer = a
	case ui.SelectNote:
		e.nodes.selectNote(a.Note)
	case ui.Reveal:
		e.nodes.reveal(a.Node)
	case ui.View:
		e.toggleViewed(a.Node)
	case ui.Compare:
		e.toggleWipe()
	case ui.PickColour:
		e.state.Eyedropper = a.Eyedropper
	case ui.OpenPresets:
		e.commands.run(command{enabled: e.nodes.hasActive, run: func() { e.presets.openMenu(a.Anchor) }})
	case ui.Randomise:
		e.commands.runNamed("Randomise")
	case ui.Vary:
		e.commands.runNamed("Variations…")
	case ui.AddLibrary:
		e.files.askAddLibrary()
	case ui.PickFile:
		e.media.askFile(a.File)
	case ui.ListCameras:
		e.devices.listCameras()
	case ui.ShowProblem:
		if node, ok := e.scope.goTo(graph.NodeID(a.Problem.Node)); ok {
			e.nodes.reveal(node)
			a.Problem.Node = string(node)
		}
		e.code.ShowProblem(a.Problem)
	case ui.Refuse:
		e.dialogs.Warn(a.Reason)
	default:
		e.doOnCanvas(action)
	}
}

// doOnCanvas carries out the actions that concern wiring and components.
func (e *editor) doOnCanvas(action ui.Action) {
	switch a := action.(type) {
	case ui.Search:
		e.search.open(a.Place)
	case ui.OfferDelay:
		e.nodes.offerDelay(a.Edit, a.Screen)
	case ui.OfferLink:
		e.nodes.offerLink(a)
	case ui.OpenMenu:
		e.openContextMenu(a)
	case ui.Enter:
		e.components.enter(a.Node)
	case ui.MakeUnique:
		e.components.makeUnique(a.Node)
	case ui.Unpack:
		e.components.unpack(a.Node)
	case ui.ShowControls:
		e.panes.showControls = true
	default:
		e.doPlayback(action)
	}
}

// doPlayback carries out the actions that concern time.
func (e *editor) doPlayback(action ui.Action) {
	switch a := action.(type) {
	case ui.TogglePlay:
		e.player.Play(!e.player.Status().Playing)
	case ui.Seek:
		e.player.Seek(a.Frame)
	case ui.Step:
		e.player.Step(a.Frames)
	case ui.Reset:
		e.player.Reset()
		e.player.Seek(0)
	case ui.Pulse:
		e.updatePlayer() // The player must have the value that caused the pulse before it has the pulse.
		e.player.Pulse(e.scope.path(a.Node), a.Param)
	case ui.Cache:
		e.player.Cache(a.On)
	case ui.ShowTimeline:
		e.panes.timeline.shown = true
	default:
		e.live.do(action, e.c.Now)
	}
}

// toggleViewed puts a node in the viewer, or takes it out if it is there.
func (e *editor) toggleViewed(id graph.NodeID) {
	if id == e.state.Viewed {
		id = ""
	}
	e.state.Viewed = id
}

// toggleWipe closes the viewer's wipe, or opens it against the selected node or else the input of the node shown.
func (e *editor) toggleWipe() {
	st := &e.state
	if st.Compared != "" {
		st.Compared = ""
		return
	}
	other := st.Selection.Active()
	shown := st.Doc.Nodes[cmp.Or(st.Viewed, st.Doc.Output)]
	if shown != nil && (other == shown.ID || other == "") {
		other = shown.Inputs[effects.MainPort].From
	}
	if other == "" {
		e.dialogs.Warn(errors.New("select another node to compare with"))
	}
	st.Compared = other
}
