package editor

import (
	"image"

	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const (
	noRow    = -1 // opens a menu with the keyboard on none of its rows
	notOnBar = -1 // stands for a menu that is not one of the menu bar's
)

// popupMenu is the one menu of commands that may be open, under the menu bar or anywhere else.
type popupMenu struct {
	c        *widget.Context
	commands *commandSet
	canvas   *canvas.Canvas

	menu     widget.Menu
	shown    []command
	barIndex int             // which of the bar's menus it is, or notOnBar
	anchor   image.Rectangle // of the last menu that was not the bar's
	openedAt ui.Place        // where the pointer was on the canvas when that menu opened
	running  bool            // A command from that menu is running.
}

func (p *popupMenu) isOpen() bool { return p.menu.IsOpen() }

// open shows commands beside anchor, with the keyboard on a row.
func (p *popupMenu) open(anchor image.Rectangle, commands []command, row int) {
	p.anchor = anchor
	p.openedAt = p.canvas.Place()
	p.openOnBar(notOnBar, anchor, commands, row)
}

// openOnBar shows one of the menu bar's menus under its title.
func (p *popupMenu) openOnBar(index int, title image.Rectangle, commands []command, row int) {
	p.barIndex = index
	p.shown = commands
	p.menu.Open(title, row)
	p.c.Dirty = true
}

// openSearch shows commands at the top of the window, under a field that searches them.
func (p *popupMenu) openSearch(hint string, commands []command) {
	window := p.c.Window
	anchor := widget.Centered(p.c.Top(&window, 2*theme.Bar+theme.Margin), p.c.Size(440, 0))
	p.openSearchAt(anchor, hint, commands)
}

// openSearchAt shows commands beside anchor, under a field that searches them.
func (p *popupMenu) openSearchAt(anchor image.Rectangle, hint string, commands []command) {
	p.open(anchor, commands, noRow)
	p.menu.Search(anchor, noRow, hint)
}

// place returns where a command should put new nodes: where its context menu was opened, if it came from one.
func (p *popupMenu) place() ui.Place {
	if p.running {
		return p.openedAt
	}
	return p.canvas.Place()
}

// layout draws the menu if it is open, and runs the command that is picked. It returns how many menus of the bar the
// arrow keys asked to move to the right.
func (p *popupMenu) layout() (sideways int) {
	if !p.isOpen() {
		return 0
	}
	items := make([]widget.Item, len(p.shown))
	for i, c := range p.shown {
		items[i] = widget.Item{
			Label:    c.label(),
			Detail:   c.shortcut(),
			Heading:  c.run == nil,
			Disabled: !c.available(),
			Checked:  c.isChecked(),
			Divided:  c.divided,
		}
	}
	picked, ok := p.menu.Layout(p.c, items)
	if !ok {
		return p.menu.Sideways()
	}
	p.running = p.barIndex == notOnBar
	p.commands.run(p.shown[picked])
	p.running = false
	return 0
}

func pointRect(p image.Point) image.Rectangle { return image.Rectangle{Min: p, Max: p} }
