package editor

import (
	"image"

	"gioui.org/io/key"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/control"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/scopes"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/manual"
)

// The menus, from left to right.
const (
	fileMenu = iota
	editMenu
	selectMenu
	nodeMenu
	componentMenu
	effectMenu
	viewMenu
	playMenu
	timeMenu
	liveMenu
	helpMenu
	menuCount
)

// menus returns the one table of commands. It binds each name and key to the controller that does the work.
func (e *editor) menus() [menuCount]menu {
	return [...]menu{
		fileMenu:      {"File", e.fileCommands()},
		editMenu:      {"Edit", e.editCommands()},
		selectMenu:    {"Select", e.selectCommands()},
		nodeMenu:      {"Node", e.nodeCommands()},
		componentMenu: {"Component", e.componentCommands()},
		effectMenu:    {"Effect", e.effectCommands()},
		viewMenu:      {"View", e.viewCommands()},
		playMenu:      {"Play", e.playCommands()},
		timeMenu:      {"Time", e.timelineCommands()},
		liveMenu:      {"Live", e.liveCommands()},
		helpMenu:      {"Help", e.helpCommands()},
	}
}

// menuExtras returns the commands at the end of a menu that come and go: the recent files and the scenes.
func (e *editor) menuExtras(index int) []command {
	switch index {
	case fileMenu:
		return e.files.recentCommands()
	case liveMenu:
		return e.live.sceneCommands()
	}
	return nil
}

func (e *editor) fileCommands() []command {
	s := e.session
	files := &e.files
	nothing := func() {}
	withKnobs := func(f func()) func() {
		return func() {
			e.live.keepKnobs()
			f()
		}
	}
	return []command{
		{name: "New", keys: on(ctrl, "N"), global: true, run: s.NewProject},
		{name: "Open…", keys: on(ctrl, "O"), global: true, run: files.askOpen},
		{name: "Examples…", run: files.showExamples},
		{name: "Import a picture or a video…", keys: on(ctrl|shift, "I"), global: true, context: onBackground,
			run: e.media.askImport},
		{name: "Save", keys: on(ctrl, "S"), global: true, divided: true, run: func() { s.Save(nothing) }},
		{name: "Save as…", keys: on(ctrl|shift, "S"), global: true, run: func() { s.SaveAs(nothing) }},
		{name: "Export video or pictures…", keys: on(ctrl|shift, "E"), global: true, divided: true,
			enabled: e.exporter.CanStart, run: withKnobs(e.exporter.Ask)},
		{name: "Cancel the export", enabled: e.exporter.Running, run: e.exporter.Cancel},
		{name: "Export as DSL…", keys: on(ctrl, "E"), global: true, run: withKnobs(files.askExportProgram)},
		{name: "Pack for Noisemaker…", run: withKnobs(files.askPack)},
		{name: "Export as ISF…", run: withKnobs(files.askExportISF)},
		{name: "Collect…", enabled: func() bool { return !s.Collecting() }, run: withKnobs(files.askCollect)},
		{name: "Add a library…", divided: true, run: files.askAddLibrary},
		{name: "Add a shader file…", run: e.media.askShader},
		{name: "Relink missing files…", enabled: func() bool { return len(e.state.Missing) > 0 },
			run: e.media.relinkNext},
		{name: "Quit", keys: on(ctrl, "Q"), global: true, divided: true, run: e.askQuit},
	}
}

func (e *editor) editCommands() []command {
	s := e.session
	nodes := &e.nodes
	canCopy := func() bool { return nodes.hasSelection() || e.hasSelectedKeys() }
	canDelete := func() bool { return nodes.hasNodeOrNote() || e.hasSelectedKeys() }
	copySelection := func() {
		if !e.hasSelectedKeys() || !e.panes.timeline.pane.Copy(e.c, &e.state) {
			e.clipboard.copy()
		}
	}
	cut := func() {
		copySelection()
		nodes.delete()
	}
	return []command{
		e.output.sharingUndo(command{name: "Undo", keys: on(ctrl, "Z"), run: nodes.undo,
			object: s.UndoLabel}),
		e.output.sharingRedo(command{name: "Redo", keys: append(on(ctrl|shift, "Z"), on(ctrl, "Y")...), run: nodes.redo,
			object: s.RedoLabel}),
		{name: "Cut", keys: on(ctrl, "X"), divided: true, context: onNodes, enabled: canCopy, run: cut},
		{name: "Copy", keys: on(ctrl, "C"), context: onNodes, enabled: canCopy, run: copySelection},
		{name: "Paste", keys: on(ctrl, "V"), context: onBackground,
			run: func() { e.clipboard.askPaste(e.popup.place().Pos) }},
		{name: "Duplicate", keys: append(on(ctrl, "D"), on(shift, "D")...), context: onNodes,
			enabled: func() bool { return nodes.hasSelection() && !e.hasSelectedKeys() }, run: e.clipboard.duplicate},
		{name: "Delete", keys: on(0, key.NameDeleteForward, key.NameDeleteBackward, "X"), context: onNodes | onNote,
			enabled: canDelete, run: nodes.delete},
		{name: "Rename", keys: on(0, key.NameF2), context: onNodes, enabled: nodes.hasNodeOrNote, run: nodes.rename},
		{name: "Add a note", keys: on(0, "N"), divided: true, context: onBackground, run: nodes.addNote},
		{name: "Edit the note", context: onNote, enabled: func() bool { return e.state.Note != "" }, run: nodes.rename},
		{name: "Apply DSL text", keys: on(ctrl, key.NameReturn, key.NameEnter), global: true, divided: true,
			enabled: e.program.edited, run: e.program.Apply},
	}
}

// directions are those of the arrow keys.
var directions = [...]struct {
	name string
	key  key.Name
	step image.Point
}{
	{"left", key.NameLeftArrow, image.Pt(-1, 0)},
	{"right", key.NameRightArrow, image.Pt(1, 0)},
	{"up", key.NameUpArrow, image.Pt(0, -1)},
	{"down", key.NameDownArrow, image.Pt(0, 1)},
}

// selectCommands does by keyboard what the pointer does on the canvas.
func (e *editor) selectCommands() []command {
	nodes := &e.nodes
	commands := []command{
		{name: "Select all", keys: on(ctrl, "A"), context: onBackground, run: nodes.selectAll},
		{name: "Select none", keys: on(0, key.NameEscape), run: func() { nodes.selectNodes() }},
		{name: "Find a node or a note…", keys: on(ctrl, "F"), run: nodes.find},
	}
	addFamily := func(family string, mods key.Modifiers, run func(step image.Point)) {
		for i, d := range directions {
			commands = append(commands, command{name: family + " " + d.name, keys: on(mods, d.key), divided: i == 0,
				family: family, run: func() { run(d.step) }})
		}
	}
	addFamily("Select", ctrl, func(step image.Point) { nodes.selectNeighbour(step, false) })
	addFamily("Also select", ctrl|shift, func(step image.Point) { nodes.selectNeighbour(step, true) })
	addFamily("Move", shift, nodes.nudge)
	return commands
}

func (e *editor) nodeCommands() []command {
	st := &e.state
	nodes := &e.nodes
	return []command{
		{name: "Add…", keys: append(on(0, key.NameTab), on(shift, "A")...), context: onBackground,
			run: func() { e.search.open(e.popup.place()) }},
		{name: "Add after it…", keys: on(0, "A"), context: onNodes, enabled: nodes.givesSignal,
			run: e.search.openAfterSelection},
		{name: "Connect…", keys: on(0, "C"), enabled: nodes.hasInputs, run: nodes.offerInputs},
		{name: "Join as a layer", keys: on(0, "J"), context: onNodes, run: nodes.join,
			enabled: func() bool { return nodes.joinTarget() != "" }},
		{name: "Drive a parameter with it…", keys: on(0, "D"), run: nodes.offerValues,
			enabled: func() bool { return len(nodes.givenValues()) > 0 }},
		{name: "Make the output", keys: on(0, "O"), divided: true, context: onNodes, enabled: nodes.givesSignal,
			run: nodes.makeOutput},
		{name: "Show in the viewer", keys: on(0, "P"), context: onNodes,
			enabled: func() bool { return !nodes.hasSelection() || nodes.givesSignal() },
			checked: func() bool { return st.Viewed != "" && st.Viewed == st.Selection.Active() },
			run:     func() { e.toggleViewed(st.Selection.Active()) }},
		{name: "Bypass", keys: append(on(0, "M"), on(ctrl, "B")...), context: onNodes, enabled: nodes.hasSelection,
			checked: nodes.bypassed, run: nodes.toggleBypass},
		{name: "Presets…", keys: on(shift, "P"), divided: true, enabled: nodes.hasActive,
			run: func() { e.presets.openMenu(pointRect(e.panes.canvas.Locate(st.Selection.Active()))) }},
		{name: "Variations…", keys: on(0, "V"), context: onNodes, enabled: nodes.hasActive,
			run: e.presets.askVariation},
		{name: "Randomise", keys: on(shift, "R"), enabled: nodes.hasActive, run: e.presets.randomise},
		{name: "Group", keys: on(ctrl, "G"), divided: true, context: onNodes, enabled: nodes.hasSelection,
			run: nodes.group},
		{name: "Ungroup", keys: on(ctrl|shift, "G"), context: onNodes, enabled: nodes.grouped, run: nodes.ungroup},
		{name: "Rename the group", keys: on(shift, key.NameF2), context: onNodes, enabled: nodes.grouped,
			run: nodes.renameGroup},
		{name: "Tidy", keys: on(0, "L"), divided: true, context: onBackground, run: nodes.tidy},
	}
}

func (e *editor) componentCommands() []command {
	a := &e.components
	onUse := func(run func(graph.NodeID)) func() { return func() { run(e.state.Selection.Active()) } }
	return []command{
		{name: "Make a component…", keys: on(shift, "G"), context: onNodes, enabled: e.nodes.hasSelection,
			run: a.askMake},
		{name: "Go inside", keys: on(0, key.NameReturn, key.NameEnter), context: onNodes, enabled: a.useSelected,
			run: onUse(a.enter)},
		{name: "Leave the component", keys: on(0, "U"), context: onBackground, enabled: a.inside, run: a.leave},
		{name: "Add an input", divided: true, context: onBackground, enabled: a.inside,
			run: func() { a.addPort(graph.Input) }},
		{name: "Add an output", context: onBackground, enabled: a.inside, run: func() { a.addPort(graph.Output) }},
		{name: "Unpack", keys: on(shift, "U"), divided: true, context: onNodes, enabled: a.useSelected,
			run: onUse(a.unpack)},
		{name: "Make unique", context: onNodes, enabled: a.useSelected, run: onUse(a.makeUnique)},
		{name: "Rename the component…", divided: true, enabled: a.ownsSubject, run: a.askRename},
		{name: "Describe the component…", enabled: a.hasSubject, run: a.askDescribe},
		{name: "Save to your effects", enabled: a.ownsSubject,
			run: func() { e.session.SaveComponent(a.subject(), "") }},
		{name: "Save to a library…", enabled: a.ownsSubject, run: a.askLibrary},
		{name: "Delete a component…", enabled: a.ownsAny, run: a.offerDeletion},
	}
}

func (e *editor) effectCommands() []command {
	code := e.code
	hasActive := e.nodes.hasActive
	return []command{
		{name: "New effect…", keys: on(ctrl|shift, "N"), global: true, run: code.AskNew},
		{name: "Edit the code", keys: on(0, "E"), divided: true, context: onNodes, enabled: hasActive,
			run: func() { e.panes.tabs.open(codeTab) }},
		{name: "Edit a copy", keys: on(shift, "E"), context: onNodes, enabled: hasActive,
			run: func() { code.Copy(code.Shown()) }},
		{name: "Open in your editor", enabled: hasActive, run: code.OpenOutside},
		{name: "Pack as a zip…", divided: true, enabled: hasActive, run: code.AskPack},
	}
}

func (e *editor) viewCommands() []command {
	st := &e.state
	canvas := &e.panes.canvas
	viewer := &e.panes.viewer
	tabs := &e.panes.tabs
	scope := func(name string, scope effects.ID, keys []chord) command {
		return command{name: name, keys: keys, run: func() { viewer.ToggleScope(scope) },
			checked: func() bool { return viewer.Scope() == scope }}
	}
	return []command{
		{name: "Frame the selection", keys: on(0, "F"), run: func() { canvas.Frame(st.Selection.IDs()) }},
		{name: "Frame all", keys: on(0, key.NameHome), context: onBackground, run: func() { canvas.Frame(nil) }},
		{name: "Zoom in", keys: on(0, "+", "="), run: func() { canvas.Zoom(1.25) }},
		{name: "Zoom out", keys: on(0, "-"), run: func() { canvas.Zoom(0.8) }},
		{name: "Fit the picture", keys: on(0, "0"), divided: true, run: func() { viewer.Zoom(0) }},
		{name: "Picture at 1:1", keys: on(0, "1"), run: func() { viewer.Zoom(1) }},
		{name: "Next channel", keys: on(shift, "C"), run: viewer.NextChannel},
		{name: "Draft at a half or a quarter", run: viewer.NextDraft,
			checked: func() bool { return viewer.Draft() != 0 }},
		{name: "Compare with a wipe", keys: on(0, "W"), run: e.toggleWipe,
			checked: func() bool { return st.Compared != "" }},
		{name: "Handles", keys: on(0, "G"), run: viewer.ToggleHandles, checked: viewer.HandlesShown},
		scope("Histogram", scopes.Histogram, on(0, "H")),
		scope("Waveform", scopes.Waveform, on(shift, "H")),
		tabs.command(dslTab, on(ctrl, "L")),
		tabs.command(codeTab, on(ctrl, "K")),
		tabs.command(passesTab, on(ctrl, "I")),
		tabs.command(consoleTab, on(ctrl|shift, "J")),
		{name: "Problems", keys: on(ctrl, "J"), global: true, run: e.problems.toggle,
			checked: func() bool { return e.problems.shown }},
		{name: "Next problem", keys: on(0, key.NameF8), enabled: func() bool { return len(st.Problems) > 0 },
			run: e.problems.revealNext},
		{name: "Minimap", run: func() { canvas.HideMinimap = !canvas.HideMinimap },
			checked: func() bool { return !canvas.HideMinimap }},
		e.panes.layoutCommand(buildLayout),
		e.panes.layoutCommand(animateLayout),
		e.panes.layoutCommand(codeLayout),
		e.panes.layoutCommand(performLayout),
		{name: "Reset the panes", run: e.panes.resetLayout},
	}
}

func (e *editor) playCommands() []command {
	out := &e.output
	act := func(a ui.Action) func() { return func() { e.do(a) } }
	return []command{
		// The canvas takes Space itself, since holding it pans.
		{name: "Play or pause", detail: "Space", run: act(ui.TogglePlay{})},
		{name: "Next frame", keys: on(0, key.NameRightArrow), run: act(ui.Step{Frames: 1})},
		{name: "Previous frame", keys: on(0, key.NameLeftArrow), run: act(ui.Step{Frames: -1})},
		{name: "Restart, and clear simulations", keys: on(0, "R"), run: act(ui.Reset{})},
		{name: "Output window", keys: on(ctrl|shift, "O"), global: true, divided: true, run: out.Toggle,
			checked: out.IsOpen},
		{name: "Output on the full screen", keys: on(0, key.NameF11), global: true, run: out.ToggleFullScreen},
		{name: "Blackout", keys: on(0, "B"), run: out.ToggleBlackout, checked: out.BlackedOut,
			enabled: func() bool { return out.AnyOn() || out.BlackedOut() }},
		e.panes.tabs.command(outputsTab, on(ctrl|shift, "U")),
		{name: "Graphics adapter…", divided: true, run: e.devices.askAdapter},
	}
}

func (e *editor) liveCommands() []command {
	return []command{
		{name: "Controls", keys: on(ctrl|shift, "K"), global: true,
			checked: func() bool { return e.panes.showControls },
			run:     func() { e.panes.showControls = !e.panes.showControls }},
		e.panes.tabs.command(liveTab, on(ctrl|shift, "L")),
		{name: "New scene", keys: on(0, "S"), run: func() { e.do(ui.NewScene{}) }},
		{name: "Tap tempo", keys: on(0, "T"), run: func() { e.do(ui.Tap{}) }},
		{name: "Mark the downbeat", keys: on(shift, "T"), run: func() { e.do(ui.Downbeat{}) }},
		{name: "Nudge the picture back", keys: on(0, "Z"), run: func() { e.do(ui.Nudge{Beats: -control.NudgeBeats}) }},
		{name: "Nudge the picture ahead", keys: on(0, "Y"), run: func() { e.do(ui.Nudge{Beats: control.NudgeBeats}) }},
		e.live.switchCommand("Follow MIDI clock", func(s *live.Settings) *bool { return &s.FollowClock }),
		e.live.switchCommand("Detect the beat", func(s *live.Settings) *bool { return &s.FollowSound }),
		{name: "Choose the audio file…", divided: true, run: e.media.askAudio},
		e.live.switchCommand("Mute the audio file", func(s *live.Settings) *bool { return &s.Mute }),
		e.live.switchCommand("Listen to the audio input", func(s *live.Settings) *bool { return &s.Listen }),
		e.live.switchCommand("Receive OSC", func(s *live.Settings) *bool { return &s.OSC }),
	}
}

func (e *editor) helpCommands() []command {
	return []command{
		{name: "Tutorial", run: func() { e.panes.tabs.openManual(manual.Tutorial) }},
		{name: "Manual", keys: on(shift, key.NameF1), global: true,
			run: func() { e.panes.tabs.openManual(manual.Contents) }},
		{name: "Commands…", keys: append(on(ctrl, "P"), on(ctrl|shift, "P")...), global: true, divided: true,
			run: e.bar.openPalette},
		{name: "Shortcuts", keys: on(0, key.NameF1), global: true,
			run: func() { e.dialogs.Show(shortcutSheet(e.commands.menus[:])) }},
		{name: "Go to the controls", keys: on(0, key.NameF6), global: true, divided: true,
			run: func() { e.c.Ring.NextPane(e.c) }},
		{name: "Open the menus", keys: on(0, key.NameF10), global: true, run: func() { e.bar.open(fileMenu, 0) }},
		{name: "Open the context menu", keys: on(shift, key.NameF10),
			run: func() { e.openContextMenu(ui.OpenMenu{Screen: e.nodes.selectionOnScreen()}) }},
	}
}

// openContextMenu opens the menu of a wire if there is one, and otherwise the menu of what is selected.
func (e *editor) openContextMenu(menu ui.OpenMenu) {
	var commands []command
	switch {
	case menu.Link.To.Node != "":
		commands = e.nodes.valueWireCommands(menu.Link)
	case menu.Wire.Node != "":
		commands = e.nodes.wireCommands(menu.Wire, e.panes.canvas.Place())
	case e.nodes.hasSelection():
		commands = e.commands.inContextMenu(onNodes)
	case e.state.Note != "":
		commands = e.commands.inContextMenu(onNote)
	default:
		commands = e.commands.inContextMenu(onBackground)
	}
	e.popup.open(pointRect(menu.Screen), commands, noRow)
}
