package editor

import (
	"io"
	"slices"
	"unicode"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/transfer"

	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

const textType = "application/text"

// keyboard turns keys into commands.
type keyboard struct {
	commands map[chord]command
	filters  []event.Filter
	waiting  *command // asked for in a text field, which must first commit
}

func newKeyboard(menus []menu) keyboard {
	k := keyboard{commands: map[chord]command{}, filters: []event.Filter{
		key.FocusFilter{Target: widget.Home},
		transfer.TargetFilter{Target: widget.Home, Type: textType},
		key.Filter{Focus: widget.Home, Optional: ^key.Modifiers(0)},
		key.Filter{Focus: widget.Home, Name: key.NameTab, Optional: key.ModShift}, // or else Gio moves the focus with it
	}}
	for _, m := range menus {
		for _, c := range m.commands {
			for _, press := range c.keys {
				k.commands[press] = c
				if c.global {
					k.filters = append(k.filters, key.Filter{Name: press.name, Required: press.mods})
				}
			}
		}
	}
	return k
}

// keys runs the commands whose keys were pressed. It comes after the panes, so that a key acts on
// what a click in the same frame selected, and stops when something opens, which gets the keys that follow.
func (e *editor) keys() {
	if waiting := e.keyboard.waiting; waiting != nil {
		if e.stale = true; !e.c.Typing() {
			e.keyboard.waiting = nil
			e.run(*waiting)
		}
	}
	if e.modal() {
		e.c.Event(e.keyboard.filters[:2]...) // Home must stay able to take the focus
		return
	}
	for ev := range e.c.Events(e.keyboard.filters...) {
		switch ev := ev.(type) {
		case key.Event:
			e.key(ev)
		case transfer.DataEvent:
			e.receive(ev)
		}
		if e.modal() {
			return
		}
	}
}

func (e *editor) key(press key.Event) {
	c, ok := e.keyboard.commands[chord{press.Modifiers, press.Name}]
	if !ok && len(press.Name) == 1 && !unicode.IsLetter(rune(press.Name[0])) { // some layouts type digits and signs with Shift
		c, ok = e.keyboard.commands[chord{press.Modifiers &^ shift, press.Name}]
	}
	switch {
	case press.State != key.Press:
	case e.canvas.Busy():
		if press.Name == key.NameEscape {
			e.canvas.Cancel()
		}
	case press.Name == key.NameEscape && e.Learning != ui.Lesson{}:
		e.do(ui.Learn{})
	case e.c.Walk(press):
	case press.Modifiers&^shift == 0 && e.sceneOn(press.Name) != "":
		e.do(ui.Recall{Scene: e.sceneOn(press.Name)})
	case ok:
		if press.Modifiers&^shift == 0 && len(press.Name) == 1 {
			e.c.Event(key.FocusFilter{Target: widget.Home}) // the letter that it typed, which a search or a note must not get
		}
		e.run(c)
	}
}

func (e *editor) run(c command) {
	e.stale = true
	if e.c.Typing() {
		e.c.Blur()
		e.keyboard.waiting = &c
	} else if c.available() {
		c.run()
	}
}

// named returns a command of the table.
func (e *editor) named(name string) command {
	for _, m := range e.bar.menus {
		if i := slices.IndexFunc(m.commands, func(c command) bool { return c.name == name }); i >= 0 {
			return m.commands[i]
		}
	}
	panic("editor: no command " + name)
}

func (e *editor) receive(clipboard transfer.DataEvent) {
	data := clipboard.Open()
	defer data.Close()
	text, err := io.ReadAll(data)
	if e.stale = true; err != nil {
		e.toast.refuse(err)
		return
	}
	paths := e.copiedFiles(string(text))
	if paths == nil {
		e.paste(string(text))
	}
	for _, path := range paths {
		e.importFile(path)
	}
}
