package widget

import (
	"image"

	"gioui.org/io/key"
	"gioui.org/op"

	"github.com/weft/weft/ui/theme"
)

// Popup is a card above the panes. A press outside it, or Escape, closes it.
type Popup struct {
	Open bool

	outside, inside byte // Their addresses serve as event tags.
}

// Layout draws the card over r, if it is open, and calls content to fill it.
func (p *Popup) Layout(c *Context, r image.Rectangle, content func()) {
	if !p.Open {
		return
	}
	if c.Interrupted || c.Pressed(key.NameEscape) > 0 {
		p.Close(c)
		return
	}
	c.popup = true
	macro := op.Record(c.Ops)
	if c.Block(c.Window, &p.outside) {
		p.Close(c)
	}
	c.Block(r, &p.inside)
	c.Card(r)
	content()
	op.Defer(c.Ops, macro.Stop())
}

// Close hides the card and takes the keyboard focus back from it.
func (p *Popup) Close(c *Context) {
	p.Open = false
	c.popup = false
	c.Blur()
	c.Redraw()
}

// Beside places something of that size under anchor, or above it where there is no room.
func (c *Context) Beside(anchor image.Rectangle, size image.Point) image.Rectangle {
	bounds := c.Inset(c.Window, theme.Gap, theme.Gap)
	gap := c.Dp(2)
	r := At(image.Pt(anchor.Min.X, anchor.Max.Y+gap), size)
	if above := anchor.Min.Y - gap - size.Y; r.Max.Y > bounds.Max.Y && above >= bounds.Min.Y {
		r = At(image.Pt(anchor.Min.X, above), size)
	}
	return Within(r, bounds)
}
