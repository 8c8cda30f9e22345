package widget

import (
	"image"
	"image/color"

	"gioui.org/io/key"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/paint"
	giowidget "gioui.org/widget"

	"github.com/weft/weft/ui/theme"
)

// Typing is what happened in an Input during one frame.
type Typing struct{ Changed, Submitted bool }

// settlingFrames is how many frames Gio may take to move the focus, and then to tell the window of the selection.
const settlingFrames = 3

// Input is editable text with no box around it. Unlike a Field, it owns its text and keeps it as typed.
type Input struct {
	giowidget.Editor
	wantFocus bool
	submitted bool // Enter was pressed in this frame, so later typing is meant for whatever gets the focus next.
	settling  int  // how many more frames without typing must pass before the window surely knows the selection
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
	in.wantFocus = true
}

// Focus takes the keyboard focus at the next Update.
func (in *Input) Focus() { in.wantFocus = true }

// Focused reports whether the input has the keyboard focus.
func (in *Input) Focused(c *Context) bool { return c.Focused(&in.Editor) }

// Update handles the pending input, up to the first Enter.
func (in *Input) Update(c *Context) (t Typing) {
	if in.settling > 0 {
		t = in.takeEarlyTyping(c)
	}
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
	in.submitted = t.Submitted
	// The focus is requested after the events are drained. It then moves between frames, and Gio gives what
	// was typed in the meantime to the new owner.
	if in.wantFocus {
		in.wantFocus = false
		in.settling = settlingFrames
		c.Execute(key.FocusCmd{Tag: &in.Editor})
		c.Redraw()
	}
	return t
}

// takeEarlyTyping handles what is typed while the focus arrives, up to the first Enter. The window gives each edit the
// range of the selection that it last heard of. That is out of date if frames are slow, so the text goes to the caret.
func (in *Input) takeEarlyTyping(c *Context) (t Typing) {
	in.settling--
	c.Redraw()
	editor := &in.Editor
	for e := range c.Events(
		key.FocusFilter{Target: editor},
		key.Filter{Focus: editor, Name: key.NameReturn},
		key.Filter{Focus: editor, Name: key.NameDeleteBackward},
		key.Filter{Focus: editor, Name: "A", Required: key.ModShortcut},
	) {
		switch e := e.(type) {
		case key.FocusEvent:
			if e.Focus { // The editor would do this itself if it had the event.
				start, end := in.Selection()
				c.Execute(key.SoftKeyboardCmd{Show: true})
				c.Execute(key.SelectionCmd{Tag: editor, Range: key.Range{Start: start, End: end}})
			}
		case key.EditEvent:
			in.settling = settlingFrames
			in.Insert(e.Text)
			t.Changed = true
		case key.Event:
			switch {
			case e.State != key.Press:
			case e.Name == "A":
				in.SetCaret(in.Len(), 0)
			case e.Name == key.NameDeleteBackward:
				in.Delete(-1)
			case in.Submit:
				t.Submitted = true
				return t
			default:
				in.Insert("\n")
			}
		}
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
	if in.submitted {
		gtx = gtx.Disabled()
	}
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
