package code

import (
	"gioui.org/io/clipboard"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/transfer"

	"github.com/weft/weft/ui/widget"
)

// keyFilters lists the events that an editor takes while it has the focus. Other shortcuts go to the window.
func keyFilters(e *editor) []event.Filter {
	filters := []event.Filter{key.FocusFilter{Target: e}, transfer.TargetFilter{Target: e, Type: textType}}
	add := func(required, optional key.Modifiers, names ...key.Name) {
		for _, name := range names {
			filters = append(filters, key.Filter{Focus: e, Name: name, Required: required, Optional: optional})
		}
	}
	add(0, key.ModShift, key.NameTab, key.NameEscape, key.NameF3)
	add(0, key.ModShift, key.NameUpArrow, key.NameDownArrow, key.NamePageUp, key.NamePageDown)
	add(0, key.ModShift|key.ModShortcutAlt, key.NameLeftArrow, key.NameRightArrow)
	add(0, key.ModShift|key.ModShortcutAlt, key.NameDeleteBackward, key.NameDeleteForward)
	add(0, key.ModShift|key.ModShortcut, key.NameHome, key.NameEnd, key.NameReturn, key.NameEnter)
	add(key.ModShortcut, 0, "A", "C", "X", "V", "Y", "D", "H", key.NameSpace)
	add(key.ModShortcut, key.ModShift, "Z", "/", "F")
	add(0, 0, key.NameF2, key.NameF12)
	return filters
}

func (e *editor) press(c *widget.Context, ev key.Event, result *outcome) {
	shift := ev.Modifiers.Contain(key.ModShift)
	shortcut := ev.Modifiers.Contain(key.ModShortcut)
	if e.assist.pressInList(e, ev) || e.move(ev) {
		return
	}
	switch {
	case shortcut && (ev.Name == key.NameReturn || ev.Name == key.NameEnter):
		result.submitted = true
	case ev.Name == "A":
		e.setSelection(selection{len(e.text), 0})
	case ev.Name == "C":
		e.copy(c)
	case ev.Name == "V":
		c.Execute(clipboard.ReadCmd{Tag: e})
	case ev.Name == "F" && shift:
		e.edit(result, func() { e.assist.format(e) })
	case ev.Name == "F" || ev.Name == "H":
		e.openFind(ev.Name == "H")
	case ev.Name == "D":
		e.selectNext()
	case ev.Name == key.NameSpace:
		e.assist.suggest(e, true)
	case ev.Name == key.NameF2:
		e.edit(result, func() { result.rename = true })
	case ev.Name == key.NameF12:
		e.assist.link = e.caret + 1
	case ev.Name == key.NameF3:
		e.findNext(shift)
	case ev.Name == key.NameEscape:
		e.escape(c)
	default:
		e.edit(result, func() { e.change(c, ev) })
	}
}

func (e *editor) escape(c *widget.Context) {
	switch {
	case len(e.others) > 0:
		e.setSelection(e.selection)
	case e.find.open:
		e.find.open = false
	default:
		c.Blur()
	}
}

// move carries out a key that moves the carets. It reports false for any other key.
func (e *editor) move(ev key.Event) bool {
	if _, ok := e.destination(ev); !ok {
		return false
	}
	e.atEachCaret(func() {
		to, _ := e.destination(ev)
		if ev.Modifiers.Contain(key.ModShift) {
			e.setSelection(selection{e.anchor, to})
		} else {
			e.setSelection(at(to))
		}
	})
	return true
}

// change carries out a key that alters the text.
func (e *editor) change(c *widget.Context, ev key.Event) {
	switch name := ev.Name; {
	case name == "Y" || name == "Z" && ev.Modifiers.Contain(key.ModShift):
		e.redo()
	case name == "Z":
		e.undo()
	case name == "X":
		e.copy(c)
		fallthrough
	default:
		helping := e.assist.completions != nil || e.assist.signature != ""
		e.atEachCaret(func() { e.changeAtCaret(ev) })
		if helping && name == key.NameDeleteBackward {
			e.assist.suggest(e, false)
		}
	}
}

func (e *editor) changeAtCaret(ev key.Event) {
	shift := ev.Modifiers.Contain(key.ModShift)
	byWord := ev.Modifiers.Contain(key.ModShortcutAlt)
	name := ev.Name
	switch {
	case name == key.NameReturn || name == key.NameEnter:
		e.breakLine()
	case name == key.NameTab && shift:
		e.outdent()
	case name == key.NameTab:
		e.tab()
	case name == key.NameDeleteBackward && byWord:
		e.erase(e.stepWord(e.caret, -1))
	case name == key.NameDeleteBackward:
		if !e.erasePair() {
			e.erase(e.backspaceTarget())
		}
	case name == key.NameDeleteForward && byWord:
		e.erase(e.stepWord(e.caret, 1))
	case name == key.NameDeleteForward:
		e.erase(e.step(e.caret, 1))
	case name == "X":
		from, to := e.copied(e.selection)
		e.replace(from, to, "")
	case name == "/":
		e.toggleComment()
	}
}

// destination returns the offset to which a key moves the caret. It reports false for a key that does not move it.
func (e *editor) destination(ev key.Event) (to int, ok bool) {
	line, cell := e.lineAndCell(e.caret)
	page := max(e.body.Dy()/max(e.lineHeight, 1)-1, 1)
	rowsByKey := map[key.Name]int{
		key.NameUpArrow:   -1,
		key.NameDownArrow: 1,
		key.NamePageUp:    -page,
		key.NamePageDown:  page,
	}
	if rows, ok := rowsByKey[ev.Name]; ok {
		if e.goalCell == 0 {
			e.goalCell = cell + 1
		}
		return e.nearest(line+rows, float32(e.goalCell-1)), true
	}
	e.goalCell = 0
	start, text := e.line(line)
	whole := ev.Modifiers.Contain(key.ModShortcut)
	name := ev.Name
	switch {
	case name == key.NameLeftArrow:
		return e.sideways(ev, -1), true
	case name == key.NameRightArrow:
		return e.sideways(ev, 1), true
	case name == key.NameHome && whole:
		return 0, true
	case name == key.NameHome && e.caret != start+len(indentOf(text)):
		return start + len(indentOf(text)), true
	case name == key.NameHome:
		return start, true
	case name == key.NameEnd && whole:
		return len(e.text), true
	}
	return start + len(text), ev.Name == key.NameEnd
}

func (e *editor) sideways(ev key.Event, direction int) int {
	from, to := e.bounds()
	switch {
	case ev.Modifiers.Contain(key.ModShortcutAlt):
		return e.stepWord(e.caret, direction)
	case e.empty() || ev.Modifiers.Contain(key.ModShift):
		return e.step(e.caret, direction)
	case direction < 0:
		return from
	default:
		return to
	}
}
