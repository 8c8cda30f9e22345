package widget

import (
	"image"
	"image/color"
	"math"
	"time"

	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/op"

	"github.com/weft/weft/ui/theme"
)

const (
	tipDelay    = 500 * time.Millisecond
	doubleClick = 400 * time.Millisecond
)

// Click is the set of events that a filter must ask for, even if only the press matters. When Gio replays pending
// input, it leaves out a release that no filter asked for, and the button then seems to stay down.
const Click = pointer.Press | pointer.Release

// Area is a rectangle that tracks the pointer. Every control is built on one.
type Area struct {
	Hovered bool
	Held    bool // The primary button went down here and is still down.

	steps int       // the steps that the arrow keys asked for in this frame
	since time.Time // when the pointer entered; zero once a press has dismissed the tooltip
}

// Events registers the area and yields its presses, drags, releases and cancellations.
// A press takes the keyboard from any text field.
func (a *Area) Events(c *Context, r image.Rectangle, cursor pointer.Cursor) func(yield func(pointer.Event) bool) {
	area := c.Clip(r)
	event.Op(c.Ops, a)
	cursor.Add(c.Ops)
	area.Pop()
	const kinds = pointer.Enter | pointer.Leave | pointer.Press | pointer.Drag | pointer.Release | pointer.Cancel
	return func(yield func(pointer.Event) bool) {
		for e := range c.Events(pointer.Filter{Target: a, Kinds: kinds}) {
			if e := e.(pointer.Event); a.track(c, e) && !yield(e) {
				return
			}
		}
	}
}

// track updates the area's state for e, and reports whether e is a press or part of a drag of the primary button.
func (a *Area) track(c *Context, e pointer.Event) bool {
	held := a.Held
	switch e.Kind {
	case pointer.Enter:
		a.Hovered = true
		a.since = c.Now
		return false
	case pointer.Leave:
		a.Hovered = false
		return false
	case pointer.Press:
		a.Held = e.Buttons == pointer.ButtonPrimary
		a.since = time.Time{}
		c.ClearFocus()
		return true
	case pointer.Release:
		a.Held = false
	case pointer.Cancel:
		a.Held = false
		a.Hovered = false
	}
	return held
}

// Clicked registers the area and reports whether it was pressed and released, or got Enter.
func (a *Area) Clicked(c *Context, r image.Rectangle) (clicked bool) {
	asked := c.Ring.stop(c, a, r)
	clicked = asked.press
	a.steps = asked.steps
	if clicked {
		c.Redraw()
	}
	for e := range a.Events(c, r, pointer.CursorPointer) {
		if e.Kind == pointer.Release && e.Position.Round().In(r) {
			clicked = true
			c.Redraw()
		}
	}
	return clicked
}

// Stepped lets the focus ring reach an area that is dragged. It returns how many steps to the right the arrow keys
// asked for.
func (a *Area) Stepped(c *Context, r image.Rectangle) int { return c.Ring.stop(c, a, r).steps }

// TrackHover registers an area that is only hovered.
func (a *Area) TrackHover(c *Context, r image.Rectangle) {
	a.Events(c, r, pointer.CursorDefault)(func(pointer.Event) bool { return true })
}

// Tip shows text beside r once the pointer has rested on the area.
func (a *Area) Tip(c *Context, r image.Rectangle, text string) {
	if text == "" || !a.Hovered || a.since.IsZero() {
		return
	}
	if due := a.since.Add(tipDelay); c.Now.Before(due) {
		c.RedrawAt(due)
		return
	}
	c.Tooltip(r, text, theme.Body)
}

// Tooltip shows a tooltip beside anchor at once, above everything else.
func (c *Context) Tooltip(anchor image.Rectangle, text string, style theme.Style) {
	macro := op.Record(c.Ops)
	size := c.ParagraphSize(text, style, c.Dp(320))
	r := c.Beside(anchor, size.Add(c.Size(2*theme.Pad+2, 2*theme.Pad-2)))
	c.Bordered(r, c.Dp(theme.Radius), theme.Sunken, theme.Border)
	c.Paragraph(At(Centered(r, size).Min, c.Size(320, 0)), text, style)
	op.Defer(c.Ops, macro.Stop())
}

// WheelZoom returns the factor by which a turn of the wheel magnifies.
func WheelZoom(scroll pointer.Event) float64 { return math.Exp(float64(-scroll.Scroll.Y) / 80) }

// Clicks tells a double click from two single ones.
type Clicks struct {
	at   image.Point
	when time.Duration
	seen bool
}

// Double records a press, and reports whether it closely follows another.
func (k *Clicks) Double(c *Context, press pointer.Event) bool {
	at := press.Position.Round()
	double := k.seen && press.Time-k.when < doubleClick && !c.Moved(k.at, at)
	*k = Clicks{at: at, when: press.Time, seen: !double}
	return double
}

// Moved reports whether the pointer went further than a click allows.
func (c *Context) Moved(from, to image.Point) bool {
	d := to.Sub(from)
	slop := c.Dp(3)
	return d.X*d.X+d.Y*d.Y > slop*slop
}

// Block stops pointer events from reaching what lies under r. The tag is any pointer that the caller owns.
// It reports whether r was pressed.
func (c *Context) Block(r image.Rectangle, tag event.Tag) (pressed bool) {
	area := c.Clip(r)
	event.Op(c.Ops, tag)
	area.Pop()
	for e := range c.Events(pointer.Filter{Target: tag, Kinds: Click}) {
		pressed = pressed || e.(pointer.Event).Kind == pointer.Press
	}
	return pressed
}

// background returns the background colour of a control.
func (a *Area) background() color.NRGBA {
	if a.Hovered || a.Held {
		return theme.Hover
	}
	return theme.Control
}
