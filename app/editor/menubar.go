package editor

import (
	"image"
	"path/filepath"
	"slices"

	"gioui.org/op"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// menuBar is the top of the window, and the one menu that may be open, there or on the canvas.
type menuBar struct {
	menus  [menuCount]menu
	titles [menuCount]widget.Button
	places [menuCount]image.Rectangle // of the titles
	tools  [len(tools)]widget.Button

	popup  widget.Menu
	shown  []command
	anchor image.Rectangle // of the last menu that was not the bar's
	title  int             // the open menu, or -1 for one on the canvas
	place  ui.Place        // where the last menu on the canvas was asked for
	local  bool            // a command from that menu is running
}

// roomForLabels is the width of window from which the buttons have words too.
const roomForLabels = 1180

// tools are the commands that have a button, from right to left.
var tools = [...]struct {
	command, label string
	icon           assets.Icon
	gap            bool // after it
}{
	{"Export video or pictures…", "Export", assets.ExportIcon, false},
	{"Output window", "Output", assets.WindowIcon, false},
	{"Blackout", "", assets.BlackoutIcon, true},
	{"Effect code", "Code", assets.EditIcon, false},
	{"DSL pane", "DSL", assets.CodeIcon, true},
	{"Frame all", "", assets.FrameIcon, false},
	{"Tidy", "", assets.TidyIcon, true},
	{"Redo", "", assets.RedoIcon, false},
	{"Undo", "", assets.UndoIcon, true},
	{"Add…", "Add node", assets.AddIcon, true},
}

func (e *editor) layoutBar(r image.Rectangle) {
	c, bar := e.c, &e.bar
	c.Fill(r, theme.Panel)
	c.Fill(c.Bottom(&r, 1), theme.Well)
	whole := r
	r = c.Inset(r, theme.Pad, theme.Gap+1)
	c.Left(&r, theme.Gap)
	widget.CutLeft(&r, c.Text(r, "Weft", theme.Title.In(theme.Accent))+c.Dp(theme.Margin))
	e.layoutTools(&r)

	// While one of its menus is open the titles lie above it, so that pointing at another opens that.
	switching := bar.popup.IsOpen() && bar.title >= 0
	e.layoutMenu()
	titles := op.Record(c.Ops)
	for i, m := range bar.menus {
		open, face := switching && i == bar.title, widget.Face{Label: m.title}
		if open {
			face.Look = widget.Plain
		}
		hovered := bar.titles[i].Hovered()
		bar.places[i] = widget.CutLeft(&r, face.Width(c))
		switch clicked := bar.titles[i].Layout(c, bar.places[i], face); {
		case open && clicked:
			bar.popup.Close(c)
		case clicked || switching && !open && !hovered && bar.titles[i].Hovered():
			e.openMenu(i, -1)
		}
	}
	if call := titles.Stop(); switching {
		op.Defer(c.Ops, call)
	} else {
		call.Add(c.Ops)
	}

	name := widget.Within(widget.Centered(whole, image.Pt(c.TextWidth(e.caption(), theme.Label), r.Dy())), c.Inset(r, theme.Pad, 0))
	c.Text(name, e.caption(), theme.Label)
}

func (e *editor) layoutTools(r *image.Rectangle) {
	for i, tool := range tools {
		c := e.named(tool.command)
		face := widget.Face{Icon: tool.icon, Label: tool.label, Tip: e.label(c) + " (" + c.keys[0].String() + ")", Look: widget.Toggle(c.checked != nil && c.checked())}
		if e.c.Window.Dx() < e.c.Dp(roomForLabels) {
			face.Label = ""
		}
		if !c.available() {
			face.Look = widget.Off
		}
		if e.bar.tools[i].Right(e.c, r, face) {
			e.run(c)
		}
		if tool.gap {
			e.c.Right(r, theme.Pad)
		}
	}
}

// label names a command as things now stand.
func (e *editor) label(c command) string {
	if c.object != nil && c.object() != "" {
		return c.name + ": " + c.object()
	}
	return c.name
}

// openMenu opens one of the bar's menus, with the keyboard on row current.
func (e *editor) openMenu(title, current int) {
	bar := &e.bar
	bar.shown, bar.title, e.stale = bar.menus[title].commands, title, true
	switch title {
	case fileMenu:
		bar.shown = slices.Concat(bar.shown, e.recentCommands())
	case liveMenu:
		bar.shown = slices.Concat(bar.shown, e.sceneCommands())
	}
	bar.popup.Open(bar.places[title], current)
}

func (e *editor) recentCommands() (commands []command) {
	for _, path := range e.file.recent {
		commands = append(commands, command{name: filepath.Base(path), detail: filepath.Base(filepath.Dir(path)), run: func() { e.leave(func() { e.open(path) }) }})
	}
	if len(commands) == 0 {
		return nil
	}
	return slices.Insert(commands, 0, command{name: "Recent", divided: true})
}

// popMenu opens a menu on the canvas, with the keyboard on row current.
func (e *editor) popMenu(anchor image.Rectangle, commands []command, current int) {
	e.bar.shown, e.bar.title, e.bar.place, e.bar.anchor, e.stale = commands, -1, e.canvas.Place(), anchor, true
	e.bar.popup.Open(anchor, current)
}

// pick opens a menu with a search field, at the top of the window.
func (e *editor) pick(prompt string, commands []command) {
	window := e.c.Window
	anchor := widget.Centered(e.c.Top(&window, 2*theme.Bar+theme.Margin), e.c.Size(440, 0))
	e.popMenu(anchor, commands, -1)
	e.bar.popup.Search(anchor, -1, prompt)
}

func (e *editor) contextMenu(at image.Point, wire ui.Input) {
	if wire.Node != "" {
		e.popMenu(pointRect(at), e.wireCommands(wire, e.canvas.Place()), -1)
		return
	}
	wanted := onGround
	if e.hasSelection() {
		wanted = onNodes
	} else if e.Note != "" {
		wanted = onNote
	}
	var commands []command
	for _, title := range []int{nodeMenu, fileMenu, effectMenu, editMenu, selectMenu, viewMenu} {
		first := true
		for _, c := range e.bar.menus[title].commands {
			if c.context&wanted != 0 && c.available() {
				c.divided, first = (c.divided || first) && len(commands) > 0, false
				commands = append(commands, c)
			}
		}
	}
	e.popMenu(pointRect(at), commands, -1)
}

// placeForCommand returns where a command puts nodes: where its context menu was opened, if it came from one.
func (e *editor) placeForCommand() ui.Place {
	if e.bar.local {
		return e.bar.place
	}
	return e.canvas.Place()
}

func (e *editor) layoutMenu() {
	bar := &e.bar
	if !bar.popup.IsOpen() {
		return
	}
	items := make([]widget.Item, len(bar.shown))
	for i, c := range bar.shown {
		items[i] = widget.Item{Label: e.label(c), Detail: c.shortcut(), Heading: c.run == nil, Disabled: !c.available(), Checked: c.checked != nil && c.checked(), Divided: c.divided}
	}
	if i, ok := bar.popup.Layout(e.c, items); ok {
		bar.local = bar.title < 0
		e.run(bar.shown[i])
		bar.local = false
	} else if by := bar.popup.Sideways(); by != 0 && bar.title >= 0 {
		e.openMenu((bar.title+by%menuCount+menuCount)%menuCount, 0)
	}
}
