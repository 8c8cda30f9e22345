package editor

import (
	"image"
	"slices"
	"strings"

	"gioui.org/op"

	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// menuBar is the top of the window: the menus' titles, the project's name, and buttons for the commonest commands.
type menuBar struct {
	c        *widget.Context
	commands *commandSet
	popup    *popupMenu
	session  *session.Session
	extras   func(index int) []command // what a menu lists after its fixed commands

	titles  [menuCount]widget.Button
	places  [menuCount]image.Rectangle // of the titles
	buttons [len(tools)]widget.Button
}

// roomForLabels is the least width of window at which the buttons have words as well as icons.
const roomForLabels = 1240

// tools are the commands that have a button, from right to left.
var tools = [...]struct {
	command, label string
	icon           assets.Icon
	gapAfter       bool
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

func (b *menuBar) layout(r image.Rectangle) {
	c := b.c
	c.Fill(r, theme.Panel)
	c.Fill(c.Bottom(&r, 1), theme.Sunken)
	whole := r
	r = c.Inset(r, theme.Pad, theme.Gap+1)
	c.Left(&r, theme.Gap)
	widget.CutLeft(&r, c.Text(r, "Weft", theme.Title.In(theme.Accent))+c.Dp(theme.Margin))
	spare := r
	for _, m := range b.commands.menus {
		spare.Min.X += widget.Face{Label: m.title}.Width(c)
	}
	b.layoutTools(&spare)
	r.Max.X = spare.Max.X
	b.layoutTitles(&r)
	b.drawProjectName(whole, c.Inset(r, theme.Pad, 0))
}

// drawProjectName draws the name as near to the middle of the bar as its room allows. A long name is cut short, but
// never the dot that marks unsaved work.
func (b *menuBar) drawProjectName(bar, room image.Rectangle) {
	c := b.c
	name := strings.TrimSuffix(b.session.File.Name(), project.ProjectExt)
	width := min(c.TextWidth(name, theme.Label)+c.Dp(theme.Margin), room.Dx())
	place := widget.Within(widget.Centered(bar, image.Pt(width, room.Dy())), room)
	if dot := c.Right(&place, theme.Margin); b.session.Unsaved() {
		c.Disc(widget.Middle(dot), c.Dp(2.5), theme.Muted)
		c.Name(dot, "Unsaved")
	}
	c.Text(place, name, theme.Label)
}

// layoutTools cuts the buttons from the right of r.
func (b *menuBar) layoutTools(r *image.Rectangle) {
	c := b.c
	for i, tool := range tools {
		cmd := b.commands.named(tool.command)
		face := widget.Face{
			Icon: tool.icon,
			Tip:  cmd.label() + " (" + cmd.shortcut() + ")",
			Look: widget.Toggle(cmd.isChecked()),
		}
		if c.Window.Dx() >= c.Dp(roomForLabels) {
			face.Label = tool.label
		}
		if !cmd.available() {
			face.Look = widget.Off
		}
		if r.Dx() < face.Width(c) { // The menus have the same commands.
			return
		}
		if b.buttons[i].Right(c, r, face) {
			b.commands.run(cmd)
		}
		if tool.gapAfter {
			c.Right(r, theme.Pad)
		}
	}
}

// layoutTitles lays out the popup menu, and cuts the menus' titles from the left of r. While one of the bar's menus is
// open the titles lie above it, so that pointing at another title opens that menu.
func (b *menuBar) layoutTitles(r *image.Rectangle) {
	c := b.c
	browsing := b.popup.isOpen() && b.popup.barIndex != notOnBar
	b.layoutPopup()
	recording := op.Record(c.Ops)
	for i, m := range b.commands.menus {
		isOpen := browsing && i == b.popup.barIndex
		face := widget.Face{Label: m.title}
		if isOpen {
			face.Look = widget.Plain
		}
		wasHovered := b.titles[i].Hovered()
		b.places[i] = widget.CutLeft(r, face.Width(c))
		clicked := b.titles[i].Layout(c, b.places[i], face)
		switch {
		case isOpen && clicked:
			b.popup.menu.Close(c)
		case clicked, browsing && !isOpen && !wasHovered && b.titles[i].Hovered():
			b.open(i, noRow)
		}
	}
	titles := recording.Stop()
	if browsing {
		op.Defer(c.Ops, titles)
	} else {
		titles.Add(c.Ops)
	}
}

// layoutPopup lays out the popup menu, and moves to a neighbouring menu of the bar if the arrow keys ask for that.
func (b *menuBar) layoutPopup() {
	if by := b.popup.layout(); by != 0 && b.popup.barIndex != notOnBar {
		b.open((b.popup.barIndex+by%menuCount+menuCount)%menuCount, 0)
	}
}

// open opens one of the menus, with the keyboard on a row.
func (b *menuBar) open(index, row int) {
	b.popup.openOnBar(index, b.places[index], slices.Concat(b.commands.menus[index].commands, b.extras(index)), row)
}

// openPalette offers every command that can run now.
func (b *menuBar) openPalette() {
	var commands []command
	for _, m := range b.commands.menus {
		commands = append(commands, m.commands...)
	}
	commands = slices.Concat(commands, b.extras(liveMenu), b.extras(fileMenu))
	commands = slices.DeleteFunc(commands, func(c command) bool { return !c.available() })
	for i := range commands {
		commands[i].divided = false
	}
	b.popup.openSearch("Type a command", commands)
}
