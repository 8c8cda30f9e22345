package editor

import (
	"image"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
)

// do carries out what a pane asks for.
func (e *editor) do(action ui.Action) {
	switch a := action.(type) {
	case ui.Edit:
		if !a.Continues {
			e.gesture = e.history.NewGesture()
		}
		e.apply(a.Edit, e.gesture)
	case ui.Select:
		e.selectNodes(a.Nodes...)
	case ui.SelectNote:
		e.selectNodes()
		e.Note = a.Note
	case ui.Compare:
		e.compare()
	case ui.OpenPresets:
		e.run(command{enabled: e.hasSubject, run: func() { e.openPresets(a.Anchor) }})
	case ui.Randomise:
		e.run(e.named("Randomise"))
	case ui.Vary:
		e.run(e.named("Variations…"))
	case ui.AddLibrary:
		e.askLibrary()
	case ui.Reveal:
		e.selectNodes(a.Node)
		e.canvas.Reveal(e.selected())
	case ui.ShowProblem:
		e.showProblem(a.Problem)
	case ui.PickFile:
		e.pickFile(a.File)
	case ui.View:
		e.view(a.Node)
	case ui.Search:
		e.search(a.Place)
	case ui.OfferDelay:
		e.popMenu(pointRect(a.Screen), []command{
			{name: "This wire closes a loop"},
			{name: "Connect with a one-frame delay", run: func() { e.edit(a.Edit) }},
			{name: "Cancel", run: func() {}},
		}, 1)
	case ui.OpenMenu:
		e.contextMenu(a.Screen, a.Wire)
	case ui.Refuse:
		e.toast.refuse(a.Reason)
	case ui.ApplyDSL:
		e.applyProgram(a.Text)
	case ui.Undo:
		e.travel((*graph.History).Undo)
	default:
		e.play(action)
	}
	e.stale = true
}

// play carries out the actions that concern time and performance.
func (e *editor) play(action ui.Action) {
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
		e.show() // the pulse must meet the value that caused it
		e.player.Pulse(a.Node, a.Param)
	case ui.ShowTimeline:
		e.panes.timeline = true
	case ui.Learn:
		e.learn(a.Lesson)
	case ui.SetLive:
		e.setLive(a.Settings)
	case ui.Tap:
		e.player.Live().Tap(e.c.Now)
	case ui.NewScene:
		e.newScene()
	case ui.Recall:
		e.recall(a.Scene)
	}
}

// edit makes one undo step, and reports whether the edit was allowed.
func (e *editor) edit(edit graph.Edit) bool { return e.apply(edit, graph.NoGesture) }

func (e *editor) apply(edit graph.Edit, g graph.Gesture) bool {
	if err := e.history.Do(edit, g); err != nil {
		e.toast.refuse(err)
		return false
	}
	e.documentChanged()
	return true
}

// travel undoes or redoes a step, and selects the nodes that this brings back.
func (e *editor) travel(step func(*graph.History) bool) {
	before := e.Doc
	if !step(e.history) {
		return
	}
	e.documentChanged()
	if back := slices.DeleteFunc(e.Doc.IDs(), func(id graph.NodeID) bool { return before.Nodes[id] != nil }); len(back) > 0 {
		e.selectNodes(back...)
	}
}

// documentChanged brings all that depends on the document into step with the history.
func (e *editor) documentChanged() {
	if e.Doc == e.history.Document() {
		return
	}
	e.Doc, e.rendering.outcome = e.history.Document(), ""
	e.canvas.Cancel()
	e.Selection = ui.NewSelection(e.Doc, e.selected())
	if e.Doc.Nodes[e.Viewed] == nil {
		e.Viewed = ""
	}
	if e.Doc.Nodes[e.Compared] == nil {
		e.Compared = ""
	}
	if _, ok := e.Doc.Notes[e.Note]; !ok {
		e.Note = ""
	}
	e.followLibraries()
	e.autosave()
}

func (e *editor) selected() []graph.NodeID { return e.Selection.IDs() }

func (e *editor) selectNodes(ids ...graph.NodeID) {
	e.Selection, e.Note = ui.NewSelection(e.Doc, ids), ""
	e.timeline.Deselect()
}

func pointRect(p image.Point) image.Rectangle { return image.Rectangle{Min: p, Max: p} }
