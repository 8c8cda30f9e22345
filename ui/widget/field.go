package widget

import (
	"image"
	"image/color"
	"strings"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/paint"
	giowidget "gioui.org/widget"

	"github.com/weft/weft/ui/theme"
)

// Typing is what happened in an Input during one frame.
type Typing struct{ Changed, Submitted bool }

// Input is bare editable text. It keeps the text as typed, which Field does not.
type Input struct {
	giowidget.Editor
	wantFocus bool
	offered   string // until the keyboard has come
}

// Set replaces the text and puts the caret at its end.
func (in *Input) Set(text string) {
	in.SetText(text)
	in.SetCaret(in.Len(), in.Len())
}

// Offer takes the keyboard, with text selected for typing over.
func (in *Input) Offer(text string) {
	in.SetText(text)
	in.SetCaret(in.Len(), 0)
	in.offered, in.wantFocus = text, true
}

// Focus takes the keyboard at the next Update.
func (in *Input) Focus() { in.wantFocus = true }

// Focused reports whether the input has the keyboard.
func (in *Input) Focused(c *Context) bool { return c.Focused(&in.Editor) }

// Update handles the pending input, up to the first Enter.
func (in *Input) Update(c *Context) (t Typing) {
	for !t.Submitted {
		e, ok := in.Editor.Update(c.Context)
		if !ok {
			break
		}
		switch e.(type) {
		case giowidget.ChangeEvent:
			t.Changed = true
		case giowidget.SubmitEvent:
			t.Submitted = true
		}
		c.Redraw()
	}
	// What is typed ahead of the keyboard's coming knows nothing of the selection, and lands before it.
	if in.offered != "" {
		if typed, missed := strings.CutSuffix(in.Text(), in.offered); missed && typed != "" {
			in.Set(typed)
			in.offered = ""
		} else if in.Focused(c) {
			in.offered = ""
		}
	}
	// Asked for after the events are drained, the focus moves between frames, and Gio hands what
	// was typed meanwhile to the new owner.
	if in.wantFocus {
		in.wantFocus = false
		c.Execute(key.FocusCmd{Tag: &in.Editor})
		c.Redraw()
	}
	return t
}

// Draw draws the text over r. Call Update first.
func (in *Input) Draw(c *Context, r image.Rectangle, style theme.Style) {
	in.LineHeightScale = lineHeight
	if in.SingleLine {
		r.Min.Y += (r.Dy() - c.text.shape(c.Context, "x", style, unbounded, 1).size.Y + 1) / 2
	}
	ink, selection := material(c.Ops, style.Color), material(c.Ops, theme.Selected)
	defer op.Offset(r.Min).Push(c.Ops).Pop()
	in.Layout(sized(c.Context, layout.Exact(r.Size())), c.text.shaper, fonts[style.Face], style.Size, ink, selection)
}

// DrawBoxed draws the text in a well.
func (in *Input) DrawBoxed(c *Context, r image.Rectangle, style theme.Style) {
	border := theme.Control
	if in.Focused(c) {
		border = theme.Accent
	}
	c.Bordered(r, c.Dp(theme.Radius), theme.Well, border)
	if !in.SingleLine {
		r = c.Inset(r, 0, theme.Gap)
	}
	in.Draw(c, c.Inset(r, theme.Pad-2, 0), style)
}

func material(ops *op.Ops, col color.NRGBA) op.CallOp {
	macro := op.Record(ops)
	paint.ColorOp{Color: col}.Add(ops)
	return macro.Stop()
}

// Field edits text that belongs to someone else. Enter, or leaving the field, commits what was
// typed; Escape drops it.
type Field struct {
	input   Input
	shown   string // the value when typing began
	editing bool
}

// Edit selects the whole of value for typing over.
func (f *Field) Edit(value string) {
	f.shown = value
	f.input.Offer(value)
}

// Editing reports whether the field has the keyboard or is about to.
func (f *Field) Editing(c *Context) bool {
	return f.editing || f.input.wantFocus || f.input.Focused(c)
}

// Layout shows value over r. It returns the text that the user committed, if that is another.
func (f *Field) Layout(c *Context, r image.Rectangle, value string, style theme.Style) (typed string, ok bool) {
	if c.Ring.stop(c, f, r).press {
		f.Edit(value)
	}
	return f.layout(c, r, value, style, f)
}

// layout is Layout for a field that is part of a control.
func (f *Field) layout(c *Context, r image.Rectangle, value string, style theme.Style, control event.Tag) (typed string, ok bool) {
	in := &f.input
	in.SingleLine, in.Submit = true, true
	if !f.Editing(c) && value != in.Text() {
		f.shown = value
		in.SetText(value)
	}
	submitted := in.Update(c).Submitted || c.Ring.tabbed(c, in, control)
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
