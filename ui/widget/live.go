package widget

import (
	"image"

	"gioui.org/io/key"

	"github.com/weft/weft/ui/theme"
)

// Live edits text that belongs to someone else, and hands over each change as it is typed, so that
// there is never anything to lose. Escape leaves it.
type Live struct {
	Input
	began bool // this visit has changed the text
}

// Edit takes the keyboard, with all of value selected or the caret at its end.
func (l *Live) Edit(value string, selected bool) {
	if l.began = false; selected {
		l.Offer(value)
	} else {
		l.Set(value)
		l.Focus()
	}
}

// Editing reports whether the text has the keyboard or is about to.
func (l *Live) Editing(c *Context) bool { return l.wantFocus || l.Focused(c) }

// Follow shows value, or while editing handles the pending input and returns the text if it has changed.
func (l *Live) Follow(c *Context, value string) (string, Phase) {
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
		phase, l.began = phase.then(!l.began), true
	}
	l.began = l.began && l.Editing(c)
	return l.Text(), phase
}

// Layout is Follow for text in a well over r.
func (l *Live) Layout(c *Context, r image.Rectangle, value string) (string, Phase) {
	if c.Ring.stop(c, l, r).press {
		l.Edit(value, false)
	}
	text, phase := l.Follow(c, value)
	l.DrawBoxed(c, r, theme.Body)
	return text, phase
}
