package widget

import (
	"image"
	"image/color"
	"strings"

	"gioui.org/io/key"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/paint"
	giowidget "gioui.org/widget"

	"github.com/weft/weft/ui/theme"
)

// Typing is what happened in an Input during one frame.
type Typing struct{ Changed, Submitted bool }

// Input is editable text with no box around it. Unlike a Field, it owns its text and keeps it as typed.
type Input struct {
	giowidget.Editor
	wantFocus bool
	offered   string // the text given to SelectAndFocus, until the focus has arrived
}

// Set replaces the text and puts the caret at its end.
func (in *Input) Set(text string) {
	in.SetText(text)
	in.SetCaret(in.Len(), in.Len())
}

// SelectAndFocus takes the keyboard focus and shows text selected, so that typing replaces it.
func (in *Input) SelectAndFocus(text string) {
	in.SetText(text)
	in.SetCaret(in.Len(), 0)
	in.offered = text
	in.wantFocus = true
}

// Focus takes the keyboard focus at the next Update.
func (in *Input) Focus() { in.wantFocus = true }

// Focused reports whether the input has the keyboard focus.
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
	// Text that is typed before the focus arrives is inserted before the selection, and does not replace it.
	// Remove the offered text in that case.
	if in.offered != "" {
		if typed, missed := strings.CutSuffix(in.Text(), in.offered); missed && typed != "" {
			in.Set(typed)
			in.offered = ""
		} else if in.Focused(c) {
			in.offered = ""
		}
	}
	// The focus is requested after the events are drained. It then moves between frames, and Gio gives what
	// was typed in the meantime to the new owner.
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
	ink := material(c.Ops, style.Color)
	selection := material(c.Ops, theme.Selected)
	defer op.Offset(r.Min).Push(c.Ops).Pop()
	gtx := withConstraints(c.Context, layout.Exact(r.Size()))
	in.Layout(gtx, c.text.shaper, fonts[style.Face], style.Size, ink, selection)
}

// DrawBoxed draws the text in a box with a border.
func (in *Input) DrawBoxed(c *Context, r image.Rectangle, style theme.Style) {
	border := theme.Control
	if in.Focused(c) {
		border = theme.Accent
	}
	c.Bordered(r, c.Dp(theme.Radius), theme.Sunken, border)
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
