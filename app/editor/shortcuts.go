package editor

import (
	"slices"
	"strings"

	"github.com/weft/weft/ui/dialog"
)

// gestures are the parts of the shortcut sheet that no command stands for.
var gestures = []dialog.Section{
	{Title: "On the canvas", Rows: [][2]string{
		{"Add a node", "Double-click"},
		{"Wire, or add and wire", "Drag from a port"},
		{"Drive a parameter", "Drag from a diamond"},
		{"Go inside a component", "Double-click"},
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
		{"Stretch keyframes", "Alt+drag the first or last"},
		{"Break a pair of handles", "Alt+drag"},
		{"Pan the timeline", "Middle drag, Shift+wheel"},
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

// shortcutSheet returns the dialog that lists every gesture and key.
func shortcutSheet(menus []menu) *dialog.ReferenceCard {
	sections := slices.Clone(gestures)
	for _, m := range menus {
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
	return &dialog.ReferenceCard{Title: "Shortcuts", Sections: sections}
}
