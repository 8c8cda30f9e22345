package editor

import (
	"cmp"

	"gioui.org/io/key"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/scopes"
	"github.com/weft/weft/ui"
)

// The menus, from left to right.
const (
	fileMenu = iota
	editMenu
	selectMenu
	nodeMenu
	effectMenu
	viewMenu
	playMenu
	liveMenu
	helpMenu
	menuCount
)

// menus is the one table of commands.
func (e *editor) menus() [menuCount]menu {
	return [...]menu{
		fileMenu:   {"File", e.fileCommands()},
		editMenu:   {"Edit", e.editCommands()},
		selectMenu: {"Select", e.selectCommands()},
		nodeMenu:   {"Node", e.nodeCommands()},
		effectMenu: {"Effect", e.effectCommands()},
		viewMenu:   {"View", e.viewCommands()},
		playMenu:   {"Play", e.playCommands()},
		liveMenu:   {"Live", e.liveCommands()},
		helpMenu:   {"Help", e.helpCommands()},
	}
}

func (e *editor) fileCommands() []command {
	return []command{
		{name: "New", keys: on(ctrl, "N"), global: true, run: func() { e.leave(e.newProject) }},
		{name: "Open…", keys: on(ctrl, "O"), global: true, run: e.askOpen},
		{name: "Examples…", run: e.showExamples},
		{name: "Import a picture or a video…", keys: on(ctrl|shift, "I"), global: true, context: onGround, run: e.askImport},
		{name: "Save", keys: on(ctrl, "S"), global: true, divided: true, run: func() { e.save(func() {}) }},
		{name: "Save as…", keys: on(ctrl|shift, "S"), global: true, run: func() { e.askSave(func() {}) }},
		{name: "Export video or pictures…", keys: on(ctrl|shift, "E"), global: true, divided: true, enabled: e.canRender, run: e.askRender},
		{name: "Cancel the export", enabled: func() bool { return e.rendering.stop != nil }, run: e.rendering.abandon},
		{name: "Export as DSL…", keys: on(ctrl, "E"), global: true, run: e.askExport},
		{name: "Add a library…", divided: true, run: e.askLibrary},
		{name: "Relink missing files…", enabled: func() bool { return len(e.Missing) > 0 }, run: e.relinkNext},
		{name: "Quit", keys: on(ctrl, "Q"), global: true, divided: true, run: e.askQuit},
	}
}

func (e *editor) hasSelection() bool { return len(e.selected()) > 0 }

func (e *editor) hasTarget() bool { return e.hasSelection() || e.Note != "" }

func (e *editor) editCommands() []command {
	return []command{
		{name: "Undo", keys: on(ctrl, "Z"), run: func() { e.travel((*graph.History).Undo) },
			object: func() string { return e.history.UndoLabel() }, enabled: func() bool { return e.history.UndoLabel() != "" }},
		{name: "Redo", keys: append(on(ctrl|shift, "Z"), on(ctrl, "Y")...), run: func() { e.travel((*graph.History).Redo) },
			object: func() string { return e.history.RedoLabel() }, enabled: func() bool { return e.history.RedoLabel() != "" }},
		{name: "Cut", keys: on(ctrl, "X"), divided: true, context: onNodes, enabled: e.hasSelection, run: func() { e.copy(); e.timeline.Deselect(); e.delete() }},
		{name: "Copy", keys: on(ctrl, "C"), context: onNodes, enabled: e.hasSelection, run: e.copy},
		{name: "Paste", keys: on(ctrl, "V"), context: onGround, run: e.askPaste},
		{name: "Duplicate", keys: append(on(ctrl, "D"), on(shift, "D")...), context: onNodes, enabled: e.hasSelection, run: e.duplicate},
		{name: "Delete", keys: on(0, key.NameDeleteForward, key.NameDeleteBackward, "X"), context: onNodes | onNote, enabled: e.hasTarget, run: e.delete},
		{name: "Rename", keys: on(0, key.NameF2), context: onNodes, enabled: e.hasTarget, run: e.rename},
		{name: "Add a note", keys: on(0, "N"), divided: true, context: onGround, run: func() { e.canvas.EditNote(graph.Namer{}.Note(e.Doc), e.placeForCommand().Pos) }},
		{name: "Edit the note", context: onNote, enabled: func() bool { return e.Note != "" }, run: e.rename},
		{name: "Apply DSL text", keys: on(ctrl, key.NameReturn, key.NameEnter), global: true, divided: true, enabled: e.hasDraft, run: e.applyDraft},
	}
}

func (e *editor) nodeCommands() []command {
	bypassed := func() bool { return e.hasSelection() && e.Doc.Nodes[e.Selection.Active()].Bypass }
	group := func() (id graph.GroupID) {
		for _, node := range e.selected() {
			id = cmp.Or(e.Doc.Nodes[node].Group, id)
		}
		return id
	}
	grouped := func() bool { return group() != "" }
	return []command{
		{name: "Add…", keys: append(on(0, key.NameTab), on(shift, "A")...), context: onGround, run: func() { e.search(e.placeForCommand()) }},
		{name: "Add after it…", keys: on(0, "A"), context: onNodes, enabled: e.hasSelection, run: e.addAfter},
		{name: "Connect…", keys: on(0, "C"), enabled: e.hasInputs, run: e.wire},
		{name: "Make the output", keys: on(0, "O"), divided: true, context: onNodes, enabled: e.hasSelection, run: func() { e.edit(graph.SetOutput{Node: e.Selection.Active()}) }},
		{name: "Show in the viewer", keys: on(0, "P"), context: onNodes, run: func() { e.view(e.Selection.Active()) },
			checked: func() bool { return e.Viewed != "" && e.Viewed == e.Selection.Active() }},
		{name: "Bypass", keys: append(on(0, "M"), on(ctrl, "B")...), context: onNodes, enabled: e.hasSelection, checked: bypassed,
			run: func() { e.edit(graph.SetBypass{Nodes: e.selected(), Bypass: !bypassed()}) }},
		{name: "Presets…", keys: on(shift, "P"), divided: true, enabled: e.hasSubject, run: func() { e.openPresets(pointRect(e.canvas.Locate(e.Selection.Active()))) }},
		{name: "Variations…", keys: on(0, "V"), context: onNodes, enabled: e.hasSubject, run: e.askVariation},
		{name: "Randomise", keys: on(shift, "R"), enabled: e.hasSubject, run: e.randomise},
		{name: "Group", keys: on(ctrl, "G"), divided: true, context: onNodes, enabled: e.hasSelection, run: func() { e.edit(graph.GroupNodes{Nodes: e.selected()}) }},
		{name: "Ungroup", keys: on(ctrl|shift, "G"), context: onNodes, enabled: grouped, run: func() { e.edit(graph.Ungroup{Nodes: e.selected()}) }},
		{name: "Rename the group", keys: on(shift, key.NameF2), context: onNodes, enabled: grouped, run: func() { e.canvas.RenameGroup(group()) }},
		{name: "Tidy", keys: on(0, "L"), divided: true, context: onGround, run: e.tidy},
	}
}

func (e *editor) viewCommands() []command {
	return []command{
		{name: "Frame the selection", keys: on(0, "F"), run: func() { e.canvas.Frame(e.selected()) }},
		{name: "Frame all", keys: on(0, key.NameHome), context: onGround, run: func() { e.canvas.Frame(nil) }},
		{name: "Zoom in", keys: on(0, "+", "="), run: func() { e.canvas.Zoom(1.25) }},
		{name: "Zoom out", keys: on(0, "-"), run: func() { e.canvas.Zoom(0.8) }},
		{name: "Fit the picture", keys: on(0, "0"), divided: true, run: func() { e.viewer.Zoom(0) }},
		{name: "Picture at 1:1", keys: on(0, "1"), run: func() { e.viewer.Zoom(1) }},
		{name: "Next channel", keys: on(shift, "C"), run: e.viewer.NextChannel},
		{name: "Compare with a wipe", keys: on(0, "W"), run: e.compare, checked: func() bool { return e.Compared != "" }},
		e.scopeCommand("Histogram", scopes.Histogram, on(0, "H")),
		e.scopeCommand("Waveform", scopes.Waveform, on(shift, "H")),
		e.tabCommand(dslTab, on(ctrl, "L")),
		e.tabCommand(codeTab, on(ctrl, "K")),
		e.tabCommand(passesTab, on(ctrl, "I")),
		e.tabCommand(consoleTab, on(ctrl|shift, "J")),
		{name: "Problems", keys: on(ctrl, "J"), global: true, run: func() { e.panes.problems = !e.panes.problems }, checked: func() bool { return e.panes.problems }},
		{name: "Next problem", keys: on(0, key.NameF8), enabled: func() bool { return len(e.Problems) > 0 }, run: e.nextProblem},
		{name: "Minimap", run: func() { e.canvas.HideMap = !e.canvas.HideMap }, checked: func() bool { return !e.canvas.HideMap }},
		{name: "Reset the panes", run: func() { e.arrange(defaultArrangement) }},
	}
}

func (e *editor) scopeCommand(name string, scope effects.ID, keys []chord) command {
	return command{name: name, keys: keys, checked: func() bool { return e.viewer.Scope == scope }, run: func() {
		if e.viewer.Scope == scope {
			e.viewer.Scope = ""
		} else {
			e.viewer.Scope = scope
		}
	}}
}

func (e *editor) playCommands() []command {
	act := func(a ui.Action) func() { return func() { e.do(a) } }
	return []command{
		// The canvas takes Space itself, since holding it pans.
		{name: "Play or pause", detail: "Space", run: act(ui.TogglePlay{})},
		{name: "Next frame", keys: on(0, key.NameRightArrow), run: act(ui.Step{Frames: 1})},
		{name: "Previous frame", keys: on(0, key.NameLeftArrow), run: act(ui.Step{Frames: -1})},
		{name: "Restart, and clear simulations", keys: on(0, "R"), run: act(ui.Reset{})},
		{name: "Output window", keys: on(ctrl|shift, "O"), global: true, divided: true, run: e.toggleOutput, checked: e.outputOpen},
		{name: "Output on the full screen", keys: on(0, key.NameF11), global: true, run: e.toggleFullScreen},
		{name: "Blackout", keys: on(0, "B"), enabled: func() bool { return e.outputOpen() || e.audience.blackout }, run: e.toggleBlackout, checked: func() bool { return e.audience.blackout }},
	}
}

// wireCommands is the context menu of a wire.
func (e *editor) wireCommands(in ui.Input, place ui.Place) []command {
	wire := e.Doc.Nodes[in.Node].Inputs[in.Port]
	set := func(delay, newChain bool) func() {
		return func() {
			e.edit(graph.SetWire{Catalog: e.Catalog, To: in.Node, Port: in.Port, Delay: delay, NewChain: newChain})
		}
	}
	return []command{
		{name: "Insert…", run: func() { e.search(place) }},
		{name: "Disconnect", run: func() { e.edit(graph.Disconnect{To: in.Node, Port: in.Port}) }},
		{name: "One-frame delay", divided: true, run: set(!wire.Delay, wire.NewChain), checked: func() bool { return wire.Delay }},
		{name: "Start a new chain", run: set(wire.Delay, !wire.NewChain), checked: func() bool { return wire.NewChain },
			enabled: func() bool { return in.Port == effects.MainPort }},
	}
}

func (e *editor) delete() {
	if key, ok := e.timeline.Deletion(e.Doc); ok && e.panes.timeline {
		e.edit(key)
	} else if e.Note != "" {
		e.edit(graph.DeleteNote{ID: e.Note})
	} else {
		e.edit(graph.DeleteNodes{Nodes: e.selected()})
	}
}

func (e *editor) rename() {
	if e.Note != "" {
		e.canvas.EditNote(e.Note, graph.Point{})
	} else {
		e.canvas.Rename(e.Selection.Active())
	}
}

func (e *editor) tidy() {
	if e.edit(graph.Tidy{Catalog: e.Catalog}) {
		e.canvas.Frame(nil)
	}
}
