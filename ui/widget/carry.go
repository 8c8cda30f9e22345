package widget

import (
	"image"

	"gioui.org/op"

	"github.com/weft/weft/ui/theme"
)

// dropFrames is for how many frames a drop is on offer, so that every pane sees it whatever their order.
const dropFrames = 2

// DragAndDrop carries a piece of text, such as the name of a value, from one pane to another. The source calls Carry
// in each frame of its drag, and Drop at the release. Any pane may be the target.
type DragAndDrop struct {
	text    string
	at      image.Point
	dropped bool
	frames  int // for how many more frames the text is carried or on offer
}

func (d *DragAndDrop) begin(c *Context) {
	if d.frames == 0 {
		return
	}
	d.frames--
	if d.dropped {
		c.Redraw()
	}
}

// Carry says that text is being dragged, and is at that place.
func (d *DragAndDrop) Carry(c *Context, text string, at image.Point) {
	if d.frames == 0 || d.at != at {
		c.Redraw()
	}
	*d = DragAndDrop{text: text, at: at, frames: dropFrames}
}

// Drop lets the text go at that place.
func (d *DragAndDrop) Drop(c *Context, text string, at image.Point) {
	*d = DragAndDrop{text: text, at: at, dropped: true, frames: dropFrames}
	c.Redraw()
}

// Text returns the text that is being dragged or has just been dropped, or "" if there is none.
func (d *DragAndDrop) Text() string {
	if d.frames == 0 {
		return ""
	}
	return d.text
}

// Over returns the text that is being dragged over r, if there is any, and where it is.
func (d *DragAndDrop) Over(r image.Rectangle) (text string, at image.Point, ok bool) {
	return d.text, d.at, d.frames > 0 && !d.dropped && d.at.In(r)
}

// Take returns the text that has been dropped in r, if there is any, and where it fell. Only one caller gets it.
func (d *DragAndDrop) Take(r image.Rectangle) (text string, at image.Point, ok bool) {
	ok = d.frames > 0 && d.dropped && d.at.In(r)
	if ok {
		d.frames = 0
	}
	return d.text, d.at, ok
}

// Draw shows the text that is being dragged, beside the pointer and above everything else.
func (d *DragAndDrop) Draw(c *Context) {
	if d.frames == 0 || d.dropped {
		return
	}
	macro := op.Record(c.Ops)
	size := image.Pt(c.TextWidth(d.text, theme.Code)+c.Dp(2*theme.Pad), c.Dp(theme.Row))
	r := Within(At(d.at.Add(c.Size(theme.Margin, theme.Margin)), size), c.Window)
	c.Bordered(r, c.Dp(theme.Radius), theme.Sunken, theme.Driven)
	c.TextCenter(r, d.text, theme.Code.In(theme.Driven))
	op.Defer(c.Ops, macro.Stop())
}
