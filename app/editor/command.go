package editor

import (
	"slices"
	"strings"

	"gioui.org/io/key"

	"github.com/weft/weft/ui/widget"
)

// command is something that the user can ask for by name. Menus, buttons and shortcuts are all made from commands.
type command struct {
	name    string
	keys    []chord // A menu shows the first.
	run     func()  // nil makes a heading
	enabled func() bool
	checked func() bool
	object  func() string // names what the command would now act on, to follow its name
	detail  string        // shown in a menu if there are no keys

	// family is set on four commands that differ only in their arrow key. The shortcut sheet lists them once, by it.
	family string

	divided bool // It starts a section of its menu.
	global  bool // Its keys work in a text field too.
	context contextMenus
}

// contextMenus is a set of the canvas's context menus.
type contextMenus uint8

const (
	onNodes contextMenus = 1 << iota
	onBackground
	onNote
)

// label names the command as things stand now.
func (c command) label() string {
	if c.object != nil && c.object() != "" {
		return c.name + ": " + c.object()
	}
	return c.name
}

// shortcut returns the text that stands beside the command in a menu.
func (c command) shortcut() string {
	if len(c.keys) > 0 {
		return c.keys[0].String()
	}
	return c.detail
}

func (c command) available() bool { return c.run != nil && (c.enabled == nil || c.enabled()) }

func (c command) isChecked() bool { return c.checked != nil && c.checked() }

// menu is one of the menu bar's menus.
type menu struct {
	title    string
	commands []command
}

// commandSet holds the editor's commands, and runs them.
type commandSet struct {
	c       *widget.Context
	menus   [menuCount]menu
	waiting *command // It was asked for in a text field, which must first commit its text.
}

// run runs a command if it is available. If a text field is being edited, it does so once the field has committed.
func (s *commandSet) run(c command) {
	s.c.Dirty = true
	if s.c.Typing() {
		s.c.Blur()
		s.waiting = &c
	} else if c.available() {
		c.run()
	}
}

// runWaiting runs the command that waits for a text field, if the field has committed.
func (s *commandSet) runWaiting() {
	waiting := s.waiting
	if waiting == nil {
		return
	}
	s.c.Dirty = true
	if !s.c.Typing() {
		s.waiting = nil
		s.run(*waiting)
	}
}

func (s *commandSet) runNamed(name string) { s.run(s.named(name)) }

// named returns a command, which must be in one of the menus.
func (s *commandSet) named(name string) command {
	for _, m := range s.menus {
		if i := slices.IndexFunc(m.commands, func(c command) bool { return c.name == name }); i >= 0 {
			return m.commands[i]
		}
	}
	panic("editor: no command " + name)
}

// inContextMenu returns the available commands of one context menu, divided as they are in their own menus.
func (s *commandSet) inContextMenu(wanted contextMenus) (commands []command) {
	for _, index := range []int{nodeMenu, componentMenu, fileMenu, effectMenu, editMenu, selectMenu, viewMenu} {
		before := len(commands)
		for _, c := range s.menus[index].commands {
			if c.context&wanted != 0 && c.available() {
				c.divided = len(commands) > 0 && (c.divided || len(commands) == before)
				commands = append(commands, c)
			}
		}
	}
	return commands
}

// chord is a key with its modifiers. A letter is the one that the key types, in any layout.
type chord struct {
	mods key.Modifiers
	name key.Name
}

const (
	ctrl  = key.ModShortcut
	shift = key.ModShift
)

// on returns a chord for each key, all with the same modifiers.
func on(mods key.Modifiers, names ...key.Name) (chords []chord) {
	for _, name := range names {
		chords = append(chords, chord{mods, name})
	}
	return chords
}

// keyNames spells the keys that Gio names by a symbol.
var keyNames = map[key.Name]string{
	key.NameReturn:        "Enter",
	key.NameEscape:        "Esc",
	key.NameDeleteForward: "Delete",
	key.NameLeftArrow:     "Left",
	key.NameRightArrow:    "Right",
	key.NameUpArrow:       "Up",
	key.NameDownArrow:     "Down",
	key.NameHome:          "Home",
	".":                   "Full stop",
	",":                   "Comma",
}

func (k chord) String() string {
	name, ok := keyNames[k.name]
	if !ok {
		name = string(k.name)
	}
	if k.mods == 0 {
		return name
	}
	return strings.ReplaceAll(k.mods.String(), "-", "+") + "+" + name
}
