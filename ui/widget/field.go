package widget

import (
	"image"

	"gioui.org/io/event"
	"gioui.org/io/key"

	"github.com/weft/weft/ui/theme"
)

// Field edits text that the caller owns. Enter, or leaving the field, commits what was
// typed; Escape drops it.
type Field struct {
	input   *Input // nil until it is needed, and after a FormulaField has taken it over
	shown   string // the value when typing began
	editing bool
}

// Edit takes the keyboard focus and selects the whole of value, so that typing replaces it.
func (f *Field) Edit(value string) {
	f.shown = value
	f.text().SelectAndFocus(value)
}

func (f *Field) text() *Input {
	if f.input == nil {
		f.input = new(Input)
	}
	return f.input
}

// Editing reports whether the field has the keyboard focus or is about to get it.
func (f *Field) Editing(c *Context) bool {
	return f.editing || f.input != nil && (f.input.wantFocus || f.input.Focused(c))
}

// Layout shows value over r. It returns the text that the user committed, if that differs from the old value.
func (f *Field) Layout(c *Context, r image.Rectangle, value string, style theme.Style) (typed string, ok bool) {
	if c.Ring.stop(c, f, r).press {
		f.Edit(value)
	}
	return f.layout(c, r, value, style, f)
}

// layout is Layout for a field that is part of a larger control, which is the focus ring's stop.
func (f *Field) layout(
	c *Context, r image.Rectangle, value string, style theme.Style, control event.Tag,
) (typed string, ok bool) {
	in := f.text()
	in.SingleLine = true
	in.Submit = true
	if !f.Editing(c) && value != in.Text() {
		f.shown = value
		in.SetText(value)
	}
	submitted := in.Update(c).Submitted
	if c.formula.takes(in, f.shown, submitted) {
		*f = Field{}
		return "", false
	}
	submitted = submitted || c.Ring.tabbed(c, in, control)
	cancelled := in.Focused(c) && c.Pressed(key.NameEscape) > 0
	if submitted || cancelled {
		c.Blur()
	}
	if cancelled {
		in.SetText(f.shown)
	}
	if submitted || f.editing && !in.Focused(c) {
		typed, ok = in.Text(), in.Text() != f.shown
		f.shown = typed
		c.Redraw()
	}
	f.editing = in.Focused(c)
	c.typing = c.typing || f.editing
	in.DrawBoxed(c, r, style)
	return typed, ok
}
