package editor

import (
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gioui.org/io/key"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui/dialog"
)

// gestures are the parts of the shortcut sheet that no command stands for.
var gestures = []dialog.Section{
	{Title: "On the canvas", Rows: [][2]string{
		{"Add a node", "Double-click"},
		{"Wire, or add and wire", "Drag from a port"},
		{"Insert", "Drop a node on a wire"},
		{"Cut wires", "Ctrl+right-drag"},
		{"Select", "Drag a box, Shift+click"},
		{"Pan", "Middle drag, Space+drag"},
		{"Zoom", "Wheel"},
	}},
	{Title: "Scenes and keyframes", Rows: [][2]string{
		{"Recall a scene", "1 to 9"},
		{"Add a keyframe", "Double-click a lane"},
		{"Select keyframes", "Drag a box, Shift+click"},
		{"Zoom the timeline", "Wheel"},
	}},
	{Title: "On a control", Rows: [][2]string{
		{"Drag finely", "Shift+drag"},
		{"Type a value or a sum", "Click, Enter"},
		{"Animate, reset", "Right-click, Shift+F10"},
		{"Step the value", "Left, Right"},
		{"Next control", "Tab, Down"},
	}},
}

func (e *editor) helpCommands() []command {
	return []command{
		{name: "Commands…", keys: append(on(ctrl, "P"), on(ctrl|shift, "P")...), global: true, run: e.openPalette},
		{name: "Shortcuts", keys: on(0, key.NameF1), global: true, run: e.showShortcuts},
		{name: "Go to the controls", keys: on(0, key.NameF6), global: true, divided: true, run: func() { e.c.NextPane() }},
		{name: "Open the menus", keys: on(0, key.NameF10), global: true, run: func() { e.openMenu(fileMenu, 0) }},
		{name: "Open the context menu", keys: on(shift, key.NameF10), run: e.menuByKey},
	}
}

// openPalette offers every command that can run now.
func (e *editor) openPalette() {
	var commands []command
	for _, m := range e.bar.menus {
		commands = append(commands, m.commands...)
	}
	commands = slices.DeleteFunc(slices.Concat(commands, e.sceneCommands(), e.recentCommands()), func(c command) bool { return !c.available() })
	for i := range commands {
		commands[i].divided = false
	}
	e.pick("Type a command", commands)
}

func (e *editor) showShortcuts() {
	sections := slices.Clone(gestures)
	for _, m := range e.bar.menus {
		section := dialog.Section{Title: m.title}
		for _, c := range m.commands {
			row := [2]string{strings.TrimSuffix(c.name, "…"), c.shortcut()}
			if c.family != "" {
				row = [2]string{c.family, chord{c.keys[0].mods, "arrows"}.String()}
			}
			if row[1] != "" && !slices.Contains(section.Rows, row) {
				section.Rows = append(section.Rows, row)
			}
		}
		sections = append(sections, section)
	}
	slices.SortStableFunc(sections, func(a, b dialog.Section) int { return len(b.Rows) - len(a.Rows) })
	e.ask(&dialog.Sheet{Title: "Shortcuts", Sections: sections})
}

func (e *editor) showExamples() {
	all := examples.All()
	grid := &dialog.Grid{State: &e.State, Title: "Examples", Verb: "Open", Shape: image.Pt(16, 9), Columns: min(max(len(all), 2), 4), Captions: true}
	for _, example := range all {
		first, size := utf8.DecodeRuneInString(example.Shows)
		shows := string(unicode.ToUpper(first)) + example.Shows[size:]
		grid.Tiles = append(grid.Tiles, dialog.Tile{Name: example.Title, Detail: shows, Wish: preview.Wish{Catalog: e.Catalog, Program: example.Text}})
	}
	grid.Then = func(i int) { e.leave(func() { e.openExample(all[i]) }) }
	e.ask(grid)
}

// openExample keeps the libraries, as a new project does.
func (e *editor) openExample(example examples.Example) {
	doc, faults := dsl.Import(example.File, example.Text, e.Catalog)
	if doc == nil {
		e.fail("Cannot open "+example.Title, faults)
		return
	}
	doc.Libraries = e.effects.dirs
	e.adopt(&project.Project{Doc: doc, Library: e.effects.current, Warnings: faults})
}
