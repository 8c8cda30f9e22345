package widget

import (
	"image"

	"gioui.org/io/key"

	"github.com/weft/weft/ui/theme"
)

// LiveField edits text that the caller owns. Unlike a Field, it returns each change as it is typed, so
// there is never uncommitted text to lose. Escape ends the editing.
type LiveField struct {
	Input
	began bool // The text has changed since the field got the focus.
}

// Edit takes the keyboard focus, with all of value selected or with the caret at its end.
func (l *LiveField) Edit(value string, selected bool) {
	l.began = false
	if selected {
		l.SelectAndFocus(value)
	} else {
		l.Set(value)
		l.Focus()
	}
}

// Editing reports whether the text has the keyboard focus or is about to get it.
func (l *LiveField) Editing(c *Context) bool { return l.wantFocus || l.Focused(c) }

// Sync keeps the text equal to value until the user edits it. It handles the pending input, and returns the text
// with a phase that tells whether it changed.
func (l *LiveField) Sync(c *Context, value string) (string, Phase) {
	before := l.Text()
	if !l.Editing(c) && before != value {
		l.SetText(value)
		before = l.Text()
	}
	tabbed := c.Ring.tabbed(c, &l.Input, l)
	if l.Update(c).Submitted || tabbed || l.Focused(c) && c.Pressed(key.NameEscape) > 0 {
		c.Blur()
		c.Redraw()
	}
	phase := Unchanged
	if l.Text() != before {
		phase = phase.then(!l.began)
		l.began = true
	}
	l.began = l.began && l.Editing(c)
	return l.Text(), phase
}

// Layout calls Sync, and draws the text in a box over r.
func (l *LiveField) Layout(c *Context, r image.Rectangle, value string) (string, Phase) {
	if c.Ring.stop(c, l, r).press {
		l.Edit(value, false)
	}
	text, phase := l.Sync(c, value)
	l.DrawBoxed(c, r, theme.Body)
	return text, phase
}
