package editor

import (
	"cmp"
	"image"
	"slices"

	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
)

// nudgeStep is how far a key moves a node, in canvas units.
const nudgeStep = 28

// nodeActions owns the selection, and carries out the commands that act on the selected nodes or note.
type nodeActions struct {
	state    *ui.State
	session  *session.Session
	scope    *scope
	canvas   *canvas.Canvas
	timeline *timelineStrip
	popup    *popupMenu
}

func (a *nodeActions) selected() []graph.NodeID { return a.state.Selection.IDs() }

func (a *nodeActions) hasSelection() bool { return len(a.selected()) > 0 }

func (a *nodeActions) hasNodeOrNote() bool { return a.hasSelection() || a.state.Note != "" }

// hasActive reports whether a node is selected whose effect is known.
func (a *nodeActions) hasActive() bool {
	n, _ := a.state.Active()
	return n != nil
}

// givesSignal reports whether a node is selected that can be viewed, or be followed by another.
func (a *nodeActions) givesSignal() bool {
	_, def := a.state.Active()
	return a.hasSelection() && (def == nil || givesSignal(def))
}

// givesSignal reports whether an effect has an output for a signal, which value nodes and the controls have not.
func givesSignal(def *effects.Definition) bool { return len(def.Outputs()) > 0 }

// selectNodes selects those nodes, and no note or keyframe.
func (a *nodeActions) selectNodes(ids ...graph.NodeID) {
	a.state.Selection = ui.NewSelection(a.state.Doc, ids)
	a.state.Note = ""
	a.state.Eyedropper = nil
	a.timeline.pane.Deselect()
}

func (a *nodeActions) selectNote(id graph.NoteID) {
	a.selectNodes()
	a.state.Note = id
}

// reveal selects a node and scrolls the canvas to it.
func (a *nodeActions) reveal(id graph.NodeID) {
	a.selectNodes(id)
	a.canvas.Reveal(a.selected())
}

// selectAll selects all the keyframes if one is selected, and otherwise all the nodes.
func (a *nodeActions) selectAll() {
	if !a.timeline.shown || !a.timeline.pane.SelectShown(a.state) {
		a.selectNodes(a.state.Doc.IDs()...)
	}
}

// selectNeighbour selects the next node in a direction. With extend, the nodes that are selected stay so.
func (a *nodeActions) selectNeighbour(direction image.Point, extend bool) {
	id := a.canvas.Neighbour(a.state.Selection.Active(), direction)
	if id == "" {
		return
	}
	var kept []graph.NodeID
	if extend {
		kept = a.state.Selection.Without(id)
	}
	a.selectNodes(append(kept, id)...)
	a.canvas.Reveal([]graph.NodeID{id})
}

// selectionOnScreen returns where the selected node is, or the pointer if there is none.
func (a *nodeActions) selectionOnScreen() image.Point {
	if a.hasSelection() {
		return a.canvas.Locate(a.state.Selection.Active())
	}
	return a.canvas.Place().Screen
}

// find offers every node and note to go to.
func (a *nodeActions) find() {
	doc := a.state.Doc
	var commands []command
	for _, id := range doc.IDs() {
		group := doc.Groups[doc.Nodes[id].Group]
		commands = append(commands, command{name: a.label(id), detail: group.Name, run: func() { a.reveal(id) }})
	}
	for _, id := range doc.NoteIDs() {
		commands = append(commands, command{name: doc.Notes[id].Text, detail: "note", run: func() {
			a.selectNote(id)
			a.canvas.RevealNote(id)
		}})
	}
	a.popup.openSearch("Find a node or a note", commands)
}

// label names a node in a list, where two may have the same title.
func (a *nodeActions) label(id graph.NodeID) string {
	return a.state.Title(a.state.Doc.Nodes[id]) + " (" + string(id) + ")"
}

func (a *nodeActions) undo() { a.selectRestored(a.session.Undo) }

func (a *nodeActions) redo() { a.selectRestored(a.session.Redo) }

// selectRestored undoes or redoes a step, and selects the nodes that this brings back.
func (a *nodeActions) selectRestored(step func()) {
	before := a.state.Doc
	depth := len(a.state.Scope)
	step()
	if len(a.state.Scope) != depth { // The step has taken the open component away.
		return
	}
	restored := slices.DeleteFunc(a.state.Doc.IDs(), func(id graph.NodeID) bool { return before.Nodes[id] != nil })
	if len(restored) > 0 {
		a.selectNodes(restored...)
	}
}

// delete removes the selected keyframes, or else the selected note or nodes.
func (a *nodeActions) delete() {
	switch {
	case a.timeline.shown && a.timeline.pane.Delete(a.state):
	case a.state.Note != "":
		a.scope.edit(graph.DeleteNote{ID: a.state.Note})
	default:
		a.scope.edit(graph.DeleteNodes{Nodes: a.selected(), Catalog: a.state.Catalog, Seconds: a.state.Seconds()})
	}
}

func (a *nodeActions) rename() {
	if a.state.Note != "" {
		a.canvas.EditNote(a.state.Note, graph.Point{})
	} else {
		a.canvas.Rename(a.state.Selection.Active())
	}
}

func (a *nodeActions) addNote() {
	a.canvas.EditNote(graph.Namer{}.Note(a.state.Doc), a.popup.place().Pos)
}

// nudge moves the selected note or nodes one step in a direction.
func (a *nodeActions) nudge(direction image.Point) {
	doc := a.state.Doc
	moved := func(p graph.Point) graph.Point {
		return graph.Point{X: p.X + float32(direction.X*nudgeStep), Y: p.Y + float32(direction.Y*nudgeStep)}
	}
	if note, ok := doc.Notes[a.state.Note]; ok {
		a.scope.edit(graph.SetNote{ID: a.state.Note, Note: graph.Note{Text: note.Text, Pos: moved(note.Pos)}})
		return
	}
	to := map[graph.NodeID]graph.Point{}
	for _, id := range a.selected() {
		to[id] = moved(doc.Nodes[id].Pos)
	}
	a.scope.edit(graph.MoveNodes{To: to})
}

func (a *nodeActions) makeOutput() { a.scope.edit(graph.SetOutput{Node: a.state.Selection.Active()}) }

func (a *nodeActions) bypassed() bool {
	return a.hasSelection() && a.state.Doc.Nodes[a.state.Selection.Active()].Bypass
}

func (a *nodeActions) toggleBypass() {
	a.scope.edit(graph.SetBypass{Nodes: a.selected(), Bypass: !a.bypassed()})
}

// selectedGroup returns the group of the last selected node that is in one, or "".
func (a *nodeActions) selectedGroup() (id graph.GroupID) {
	for _, node := range a.selected() {
		id = cmp.Or(a.state.Doc.Nodes[node].Group, id)
	}
	return id
}

func (a *nodeActions) grouped() bool { return a.selectedGroup() != "" }

func (a *nodeActions) group() { a.scope.edit(graph.GroupNodes{Nodes: a.selected()}) }

func (a *nodeActions) ungroup() { a.scope.edit(graph.Ungroup{Nodes: a.selected()}) }

func (a *nodeActions) renameGroup() { a.canvas.RenameGroup(a.selectedGroup()) }

func (a *nodeActions) tidy() {
	if a.scope.edit(graph.Tidy{Catalog: a.state.Catalog}) {
		a.canvas.Frame(nil)
	}
}
