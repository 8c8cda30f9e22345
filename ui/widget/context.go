// Package widget holds the editor's controls and the drawing that they share.
//
// Every rectangle and pointer position is in window pixels. Panes cut up rectangles and never apply a
// transform, so a popup knows its position in the window. A control holds gesture state only. Its Layout method
// takes the value to show, handles input, draws, and returns what the user asked for.
package widget

import (
	"image"
	"time"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/semantic"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/unit"
)

// agingFrames is the least number of frames for which an unused label or shape stays in its cache.
const agingFrames = 64

// Home is the tag that has the keyboard focus whenever no text field does.
var Home event.Tag = new(int)

// Context is one window's drawing state: the current frame, and what is kept between frames.
type Context struct {
	layout.Context
	Window image.Rectangle
	// Interrupted closes any popup, to make way for a dialog.
	Interrupted bool
	// Dirty records that something changed after it was drawn. The window then asks for another frame.
	Dirty bool

	popup             bool // A popup has been laid out in this frame.
	typing, wasTyping bool // A Field was being edited in this frame, and in the last one.

	Ring    FocusRing
	Dragged DragAndDrop
	formula formulaOffer

	frames int
	text   typesetter
	shapes shapeCache

	pictures, lastPictures map[*image.RGBA]*Picture // drawn by Image in this frame, and in the last
}

// NewContext loads the fonts.
func NewContext() *Context { return &Context{text: typesetter{shaper: newShaper()}} }

// Aging reports whether the caches should call Age in this frame.
func (c *Context) Aging() bool { return c.frames%agingFrames == 0 }

// Begin starts a frame.
func (c *Context) Begin(gtx layout.Context) {
	c.Context = gtx
	c.Window = image.Rectangle{Max: gtx.Constraints.Max}
	c.popup = false
	c.wasTyping = c.typing
	c.typing = false
	c.Ring.begin()
	c.Dragged.begin(c)
	c.frames++
	if c.Aging() { // Otherwise the cache would keep every number that a running clock has shown.
		c.text.labels.Age()
		c.shapes.rounded.Age()
	}
	c.lastPictures = c.pictures
	c.pictures = nil
	nowhere := c.Clip(image.Rectangle{})
	event.Op(c.Ops, Home)
	nowhere.Pop()
	if c.Focused(nil) {
		c.Blur()
	}
}

// PopupOpen reports whether a popup has been laid out in this frame, and so owns the keyboard.
func (c *Context) PopupOpen() bool { return c.popup }

// Typing reports whether a Field may hold text that it has not committed yet.
func (c *Context) Typing() bool { return c.wasTyping }

// Blur takes the keyboard focus from any text field.
func (c *Context) Blur() {
	if !c.Focused(Home) {
		c.Execute(key.FocusCmd{Tag: Home})
	}
}

// Redraw asks for another frame, to show what changed in this one after it was drawn.
func (c *Context) Redraw() { c.RedrawAt(time.Time{}) }

// RedrawAt asks for a frame at time t.
func (c *Context) RedrawAt(t time.Time) { c.Execute(op.InvalidateCmd{At: t}) }

// Clip limits drawing and input to r until the result is popped.
func (c *Context) Clip(r image.Rectangle) clip.Stack { return clip.Rect(r).Push(c.Ops) }

// Name tells assistive technology, and tests, what lies at r. Drawn text needs no call, since it is its own name.
func (c *Context) Name(r image.Rectangle, name string) {
	defer c.Clip(r).Pop()
	semantic.LabelOp(name).Add(c.Ops)
}

// Events yields the pending events that match the filters.
func (c *Context) Events(filters ...event.Filter) func(yield func(event.Event) bool) {
	return func(yield func(event.Event) bool) {
		for {
			e, ok := c.Event(filters...)
			if !ok || !yield(e) {
				return
			}
		}
	}
}

// Pressed counts the presses of a key, whatever has the focus.
func (c *Context) Pressed(name key.Name) (count int) {
	for e := range c.Events(key.Filter{Name: name}) {
		if e.(key.Event).State == key.Press {
			count++
			c.Redraw()
		}
	}
	return count
}

// Entered reports whether either Enter key was pressed, whatever has the focus.
func (c *Context) Entered() bool { return c.Pressed(key.NameReturn)+c.Pressed(key.NameEnter) > 0 }

// Arrows returns the presses of the down arrow key minus those of the up arrow key.
func (c *Context) Arrows() int { return c.Pressed(key.NameDownArrow) - c.Pressed(key.NameUpArrow) }

// Left cuts a strip off the left of r and returns it.
func (c *Context) Left(r *image.Rectangle, width unit.Dp) image.Rectangle {
	return CutLeft(r, c.Dp(width))
}

// Right cuts a strip off the right of r and returns it.
func (c *Context) Right(r *image.Rectangle, width unit.Dp) image.Rectangle {
	return CutRight(r, c.Dp(width))
}

// Top cuts a strip off the top of r and returns it.
func (c *Context) Top(r *image.Rectangle, height unit.Dp) image.Rectangle {
	return CutTop(r, c.Dp(height))
}

// Bottom cuts a strip off the bottom of r and returns it.
func (c *Context) Bottom(r *image.Rectangle, height unit.Dp) image.Rectangle {
	return CutBottom(r, c.Dp(height))
}

// Inset shrinks r by x at the sides and by y at the top and bottom.
func (c *Context) Inset(r image.Rectangle, x, y unit.Dp) image.Rectangle {
	by := image.Pt(min(c.Dp(x), r.Dx()/2), min(c.Dp(y), r.Dy()/2))
	return image.Rectangle{Min: r.Min.Add(by), Max: r.Max.Sub(by)}
}

// Size converts a width and a height to pixels.
func (c *Context) Size(width, height unit.Dp) image.Point { return image.Pt(c.Dp(width), c.Dp(height)) }
