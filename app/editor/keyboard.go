package editor

import (
	"unicode"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/transfer"

	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
	"github.com/weft/weft/ui/widget"
)

// homeFilters keep widget.Home able to take the focus and the clipboard's text.
var homeFilters = []event.Filter{
	key.FocusFilter{Target: widget.Home},
	transfer.TargetFilter{Target: widget.Home, Type: textType},
}

// keyboard turns the keys that no pane has taken into commands.
type keyboard struct {
	c         *widget.Context
	state     *ui.State
	commands  *commandSet
	canvas    *canvas.Canvas
	clipboard *nodeClipboard
	live      *liveControl
	modal     func() bool // reports whether something else owns the keyboard

	bindings map[chord]command
	filters  []event.Filter
}

// bind listens for the keys of every command.
func (k *keyboard) bind() {
	k.bindings = map[chord]command{}
	k.filters = append(k.filters, homeFilters...)
	k.filters = append(k.filters,
		key.Filter{Focus: widget.Home, Optional: ^key.Modifiers(0)},
		key.Filter{Focus: widget.Home, Name: key.NameTab, Optional: shift}, // Otherwise Gio moves the focus with Tab.
	)
	for _, m := range k.commands.menus {
		for _, c := range m.commands {
			for _, press := range c.keys {
				k.bindings[press] = c
				if c.global {
					k.filters = append(k.filters, key.Filter{Name: press.name, Required: press.mods})
				}
			}
		}
	}
}

// update runs the commands whose keys were pressed. Call it after the panes, so that a key acts on what a click in the
// same frame selected. It stops as soon as a key opens something, which then gets the keys that follow.
func (k *keyboard) update() {
	k.commands.runWaiting()
	if k.modal() {
		k.c.Event(homeFilters...)
		return
	}
	for ev := range k.c.Events(k.filters...) {
		switch ev := ev.(type) {
		case key.Event:
			if ev.State == key.Press {
				k.press(ev)
			}
		case transfer.DataEvent:
			k.clipboard.receive(ev)
		}
		if k.modal() {
			return
		}
	}
}

func (k *keyboard) press(ev key.Event) {
	types := ev.Modifiers&^shift == 0 // The key types a character, if it has one.
	switch {
	case k.canvas.Busy():
		if ev.Name == key.NameEscape {
			k.canvas.Cancel()
		}
	case ev.Name == key.NameEscape && k.live.learning():
		k.state.Do(ui.Learn{})
	case ev.Name == key.NameEscape && k.state.Eyedropper != nil:
		k.state.Do(ui.PickColour{})
	case k.c.Ring.Key(k.c, ev):
	case types && k.live.control.Key(string(ev.Name)):
		k.c.Dirty = true
	default:
		c, ok := k.lookup(ev)
		if !ok {
			return
		}
		if types && len(ev.Name) == 1 {
			// Take the character that the key typed, so that a search or a note that the command opens does not get it.
			k.c.Event(key.FocusFilter{Target: widget.Home})
		}
		k.commands.run(c)
	}
}

// lookup returns the command of a key. Shift is optional for digits and signs, which some layouts type with it.
func (k *keyboard) lookup(ev key.Event) (command, bool) {
	c, ok := k.bindings[chord{ev.Modifiers, ev.Name}]
	if !ok && len(ev.Name) == 1 && !unicode.IsLetter(rune(ev.Name[0])) {
		c, ok = k.bindings[chord{ev.Modifiers &^ shift, ev.Name}]
	}
	return c, ok
}
