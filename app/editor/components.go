package editor

import (
	"cmp"
	"slices"

	"github.com/weft/weft/app/editor/dialogs"
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
	"github.com/weft/weft/ui/dialog"
)

// componentActions carries out the commands that make, open and change components.
type componentActions struct {
	state   *ui.State
	session *session.Session
	scope   *scope
	dialogs *dialogs.Queue
	canvas  *canvas.Canvas
	popup   *popupMenu
}

// isUse reports whether a node of the open graph is a use of a component.
func (a *componentActions) isUse(id graph.NodeID) bool {
	n := a.state.Doc.Nodes[id]
	if n == nil {
		return false
	}
	_, ok := a.state.Doc.Component(a.state.Catalog, n.Effect)
	return ok
}

func (a *componentActions) useSelected() bool { return a.isUse(a.state.Selection.Active()) }

func (a *componentActions) inside() bool { return len(a.state.Scope) > 0 }

// subject returns the component of the selected node, or else the one that is open, or else "".
func (a *componentActions) subject() effects.ID {
	if a.useSelected() {
		return a.state.Doc.Nodes[a.state.Selection.Active()].Effect
	}
	return a.state.Doc.Within
}

func (a *componentActions) hasSubject() bool { return a.subject() != "" }

func (a *componentActions) ownsSubject() bool { return a.state.Project.OwnsComponent(a.subject()) }

func (a *componentActions) name(id effects.ID) string {
	c, _ := a.state.Project.Component(a.state.Catalog, id)
	return cmp.Or(c.Name, id.Func())
}

func (a *componentActions) ask(title, verb string, then func(name string)) {
	a.dialogs.Show(&dialog.Name{Title: title, Verb: func(string) string { return verb }, Then: then})
}

// askMake asks for a name, and makes a component of the selected nodes.
func (a *componentActions) askMake() {
	st := a.state
	a.ask("Name the new component", "Make", func(name string) {
		edit := graph.MakeComponent{Catalog: st.Catalog, Nodes: st.Selection.IDs(), Name: name}
		_, use := edit.IDs(st.Doc)
		if a.scope.edit(edit) {
			st.Do(ui.Reveal{Node: use})
		}
	})
}

func (a *componentActions) enter(use graph.NodeID) {
	if a.isUse(use) {
		a.scope.enter(use)
	}
}

func (a *componentActions) leave() { a.scope.leaveTo(len(a.state.Scope) - 1) }

// unpack replaces a use with the nodes of its body, and selects them. The nodes to its right make room.
func (a *componentActions) unpack(use graph.NodeID) {
	st := a.state
	if !a.isUse(use) {
		return
	}
	before := st.Doc
	if a.scope.edit(canvas.WithRoom(graph.Unpack{Catalog: st.Catalog, Node: use}, use)) {
		added := slices.DeleteFunc(st.Doc.IDs(), func(id graph.NodeID) bool {
			return before.Nodes[id] != nil && id != use
		})
		st.Do(ui.Select{Nodes: added})
		a.canvas.Reveal(added)
	}
}

func (a *componentActions) makeUnique(use graph.NodeID) {
	a.scope.edit(graph.MakeUnique{Catalog: a.state.Catalog, Node: use})
}

func (a *componentActions) askRename() {
	id := a.subject()
	a.ask("Rename "+a.name(id), "Rename", func(name string) {
		a.session.Edit(graph.RenameComponent{Catalog: a.state.Catalog, Component: id, Name: name})
	})
}

// askDescribe asks for the sentence that the browser and the inspector show for the component.
func (a *componentActions) askDescribe() {
	id := a.subject()
	c, _ := a.state.Project.Component(a.state.Catalog, id)
	a.ask("Say what "+a.name(id)+" does", "Describe", func(text string) {
		edit := graph.DescribeComponent{Catalog: a.state.Catalog, Component: id, Description: text, Tags: c.Tags}
		a.session.Edit(edit)
	})
}

// askLibrary asks for a folder, and saves the component there.
func (a *componentActions) askLibrary() {
	id := a.subject()
	a.dialogs.ChooseFile(&dialog.File{
		Title:   "Save " + a.name(id) + " to a folder of effects",
		Verb:    "Save",
		Purpose: dialog.PickFolder,
		Then:    func(dir string) { a.session.SaveComponent(id, dir) },
	})
}

// addPort adds an input or an output to the open component, and selects its node. A new output is wired to the node
// that was selected.
func (a *componentActions) addPort(effect effects.ID) {
	st := a.state
	add := graph.AddNode{ID: st.Doc.FreshID(effect), Effect: effect, Pos: a.canvas.PortPlace(st, effect)}
	edit := graph.Batch{Name: "Add " + effect.Func(), Edits: []graph.Edit{add}}
	if from, def := st.Active(); effect == graph.Output && from != nil && !from.IsPort() && len(def.Outputs()) > 0 {
		wire := graph.Wire{From: from.ID}
		connect := graph.Connect{Catalog: st.Catalog, To: add.ID, Port: effects.MainPort, Wire: wire}
		edit.Edits = append(edit.Edits, connect)
	}
	if a.scope.edit(edit) {
		st.Do(ui.Reveal{Node: add.ID})
	}
}

// offerDeletion lists the project's own components. One that is in use can be deleted only if a library has a version
// of it, to which its uses then return.
func (a *componentActions) offerDeletion() {
	st := a.state
	used := st.Project.UsedComponents(st.Catalog)
	var commands []command
	for _, id := range slices.DeleteFunc(st.Project.ComponentIDs(), a.isBorrowed) {
		c := command{name: a.name(id), detail: "not used"}
		c.run = func() { a.session.Edit(graph.DeleteComponent{Catalog: st.Catalog, Component: id}) }
		if _, inLibrary := st.Catalog.Base().Lookup(id); inLibrary {
			c.detail = "returns to the library's version"
		} else if slices.Contains(used, id) {
			c.detail = "in use"
		}
		commands = append(commands, c)
	}
	a.popup.openSearch("Delete a component from the project", commands)
}

// isBorrowed reports whether a component comes from a library.
func (a *componentActions) isBorrowed(id effects.ID) bool { return !a.state.Project.OwnsComponent(id) }

func (a *componentActions) ownsAny() bool {
	return slices.ContainsFunc(a.state.Project.ComponentIDs(), a.state.Project.OwnsComponent)
}
