package editor

import (
	"strings"

	"gioui.org/io/key"
)

// command is something the user can ask for by name. Menus and shortcuts are both made from these.
type command struct {
	name    string
	keys    []chord // a menu shows the first
	run     func()  // nil makes a heading
	enabled func() bool
	checked func() bool
	object  func() string // what it would now act on, if its name should say
	detail  string        // shown in a menu if there are no keys

	family string // the one row of the shortcut sheet that stands for it and its like, on the four arrows

	divided bool // starts a section of its menu
	global  bool // its keys work in a text field too
	context target
}

// target says which of the canvas's context menus has a command.
type target uint8

const (
	onNodes target = 1 << iota
	onGround
	onNote
)

type menu struct {
	title    string
	commands []command
}

// chord is a key with its modifiers. A letter is the one that the key types, in any layout.
type chord struct {
	mods key.Modifiers
	name key.Name
}

const ctrl, shift = key.ModShortcut, key.ModShift

func on(mods key.Modifiers, names ...key.Name) (chords []chord) {
	for _, name := range names {
		chords = append(chords, chord{mods, name})
	}
	return chords
}

// keyNames spells the keys that Gio names by a symbol.
var keyNames = map[key.Name]string{
	key.NameReturn: "Enter", key.NameEscape: "Esc", key.NameDeleteForward: "Delete", ".": "Full stop", ",": "Comma",
	key.NameLeftArrow: "Left", key.NameRightArrow: "Right", key.NameUpArrow: "Up", key.NameDownArrow: "Down", key.NameHome: "Home",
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

// shortcut returns what stands beside a command in a menu.
func (c command) shortcut() string {
	if len(c.keys) > 0 {
		return c.keys[0].String()
	}
	return c.detail
}

func (c command) available() bool { return c.run != nil && (c.enabled == nil || c.enabled()) }
