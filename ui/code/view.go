package code

import (
	"image"
	"strconv"
	"strings"
	"time"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const (
	// wheelSpeed scales Gio's ten pixels for each notch of the wheel to about three lines.
	wheelSpeed = 5
	// autoScrollInterval is the time between the steps of scrolling while the pointer is dragged beyond the edge.
	autoScrollInterval = 30 * time.Millisecond
	// unbounded is a distance in pixels that is beyond any window.
	unbounded = 1 << 24
)

// revealMode is how the next frame brings the caret into view.
type revealMode uint8

const (
	revealNone    revealMode = iota
	revealNearest            // Scroll by the shortest distance.
	revealCentred            // Scroll the caret to the middle, unless it is in view already.
)

// view is the visible part of a text, and the state of the pointer in it.
type view struct {
	body       image.Rectangle // the area of the text, without the gutter
	cell       float32         // the width of one cell, in pixels
	lineHeight int
	scroll     image.Point
	widest     int // the width in cells of the longest line that has been drawn
	reveal     revealMode

	clicks      widget.Clicks
	dragging    bool
	pointer     image.Point
	thumb       widget.Area
	thumbOffset int // the pointer's distance from the top of the thumb
}

// pointAt returns the top left corner of the character at an offset.
func (e *editor) pointAt(offset int) image.Point {
	line, cell := e.lineAndCell(offset)
	return image.Pt(e.x(cell), e.y(line))
}

func (v *view) x(cell int) int { return v.body.Min.X - v.scroll.X + int(float32(cell)*v.cell+0.5) }

func (v *view) y(line int) int { return v.body.Min.Y - v.scroll.Y + line*v.lineHeight }

func (e *editor) offsetAt(p image.Point) int {
	p = p.Sub(e.body.Min).Add(e.scroll)
	return e.nearest(max(p.Y, 0)/e.lineHeight, float32(p.X)/e.cell)
}

// layout draws the editor over r, under a name for assistive technology. Call update first.
func (e *editor) layout(c *widget.Context, r image.Rectangle, name string) {
	version := e.version
	if e.find.open {
		e.layoutFind(c, c.Top(&r, theme.Bar))
	}
	if e.find.open && e.find.replacing {
		e.find.layoutReplace(c, e, c.Top(&r, theme.Bar))
	}
	const sample = 64
	e.cell = float32(c.TextWidth(strings.Repeat("0", sample), theme.Code)) / sample
	e.lineHeight = c.Sp(theme.Code.Size * 1.5)
	before := e.body
	e.body = r
	gutter := widget.CutLeft(&e.body, int(e.cell*float32(max(len(strconv.Itoa(e.lines())), 2)+1))+c.Dp(theme.Margin))
	c.Top(&e.body, theme.Gap)
	e.keepCaretInView(before.Dy())
	c.Name(r, name)
	defer c.Clip(r).Pop()
	e.handlePointer(c)
	e.updateScroll()
	e.draw(c, gutter)
	e.scrollBar(c, r)
	e.assist.layoutHelp(c, e)
	if e.version != version {
		e.changedInLayout = true
		c.Redraw()
	}
	if c.Focused(e) {
		e.updateInputMethod(c)
	}
}

// keepCaretInView follows a caret that was in view when the text had more room, as before an error appeared under it.
func (e *editor) keepCaretInView(oldHeight int) {
	y := e.lineOf(e.caret)*e.lineHeight - e.scroll.Y
	if e.body.Dy() < oldHeight && y >= 0 && y+e.lineHeight <= oldHeight {
		e.reveal = max(e.reveal, revealNearest)
	}
}

// handlePointer registers the editor for pointer events, and handles them.
func (e *editor) handlePointer(c *widget.Context) {
	event.Op(c.Ops, e)
	key.InputHintOp{Tag: e, Hint: key.HintText}.Add(c.Ops)
	pointer.CursorText.Add(c.Ops)
	anywhere := pointer.ScrollRange{Min: -unbounded, Max: unbounded}
	const kinds = pointer.Press | pointer.Drag | pointer.Release | pointer.Cancel | pointer.Scroll
	filter := pointer.Filter{Target: e, Kinds: kinds, ScrollX: anywhere, ScrollY: anywhere}
	if e.assist.document != nil {
		filter.Kinds |= pointer.Move | pointer.Leave
	}
	for ev := range c.Events(filter) {
		ev := ev.(pointer.Event)
		e.pointer = ev.Position.Round()
		e.assist.hovered = ev.Kind == pointer.Move
		switch ev.Kind {
		case pointer.Scroll:
			e.scroll = e.scroll.Add(ev.Scroll.Mul(wheelSpeed * c.Metric.PxPerDp).Round())
		case pointer.Press:
			e.click(c, ev)
		case pointer.Drag, pointer.Release:
			e.drag()
			if ev.Kind == pointer.Release {
				e.dragging = false
				e.scrub = nil
			}
		case pointer.Cancel:
			e.dragging = false
			e.scrub = nil
		}
	}
	if e.dragging && !e.pointer.In(e.body) {
		e.drag()
		c.RedrawAt(c.Now.Add(autoScrollInterval))
	}
}

func (e *editor) click(c *widget.Context, ev pointer.Event) {
	if !c.Focused(e) {
		c.ClearFocus()
		c.Execute(key.FocusCmd{Tag: e})
	}
	c.Redraw()
	if ev.Buttons != pointer.ButtonPrimary {
		return
	}
	offset := e.offsetAt(e.pointer)
	double := e.clicks.Double(c, ev)
	e.goalCell = 0
	e.dragging = false
	start, line := e.line(e.lineOf(offset))
	switch {
	case e.pointer.X < e.body.Min.X-int(e.cell):
		e.setSelection(selection{start, min(start+len(line)+1, len(e.text))})
	case ev.Modifiers.Contain(key.ModShortcut):
		e.setSelection(at(offset))
		e.scrub = e.numberAt(offset)
		if e.scrub == nil || e.readOnly || e.assist.document == nil {
			e.scrub = nil
			e.assist.link = offset + 1
		} else {
			e.scrub.startX = e.pointer.X
			e.scrub.version = e.version
		}
	case ev.Modifiers.Contain(key.ModAlt):
		e.addCaret(at(offset))
	case double:
		e.setSelection(e.wordAt(offset))
	case ev.Modifiers.Contain(key.ModShift):
		e.setSelection(selection{e.anchor, offset})
		e.dragging = true
	default:
		e.setSelection(at(offset))
		e.dragging = true
	}
}

func (e *editor) drag() {
	if e.scrub != nil && e.scrub.version == e.version {
		e.scrub.dragNumber(e)
	}
	if e.dragging {
		e.caret = e.offsetAt(e.pointer)
		if !e.pointer.In(e.body) {
			e.reveal = revealNearest
		}
	}
}

// overflow returns how far the text can scroll down. Its last line can rise a little off the bottom.
func (e *editor) overflow() int { return max((e.lines()+1)*e.lineHeight-e.body.Dy(), 0) }

// updateScroll scrolls to the caret if that was requested, and keeps the scroll position within the text.
func (e *editor) updateScroll() {
	room := int(4 * e.cell)
	line, cell := e.lineAndCell(e.caret)
	if e.reveal != revealNone {
		x, y := int(float32(cell)*e.cell), line*e.lineHeight
		if e.reveal == revealCentred && (y < e.scroll.Y || y+e.lineHeight > e.scroll.Y+e.body.Dy()) {
			e.scroll.Y = y - e.body.Dy()/2
		}
		e.scroll.X = min(max(e.scroll.X, x+room-e.body.Dx()), x-room)
		e.scroll.Y = min(max(e.scroll.Y, y+e.lineHeight-e.body.Dy()), y)
		e.widest = max(e.widest, cell)
		e.reveal = revealNone
	}
	e.scroll.X = max(min(e.scroll.X, int(float32(e.widest)*e.cell)+room-e.body.Dx()), 0)
	e.scroll.Y = max(min(e.scroll.Y, e.overflow()), 0)
}

// scrollBar handles and draws the scroll bar, with a tick at the place of each marker.
func (e *editor) scrollBar(c *widget.Context, r image.Rectangle) {
	hidden := e.overflow()
	if hidden == 0 {
		return
	}
	track := c.Right(&r, theme.Pad+2)
	length := max(track.Dy()*e.body.Dy()/(e.body.Dy()+hidden), c.Dp(theme.Row))
	travel := max(track.Dy()-length, 1)
	thumb := widget.At(track.Min.Add(image.Pt(0, e.scroll.Y*travel/hidden)), image.Pt(track.Dx(), length))
	focused := c.Focused(e)
	for ev := range e.thumb.Events(c, track, pointer.CursorDefault) {
		y := ev.Position.Round().Y
		if ev.Kind == pointer.Press {
			e.thumbOffset = y - thumb.Min.Y
			if e.thumbOffset < 0 || e.thumbOffset > length {
				e.thumbOffset = length / 2
			}
			e.wantFocus = focused
		}
		if e.thumb.Held {
			e.scroll.Y = (y - e.thumbOffset - track.Min.Y) * hidden / travel
			c.Redraw()
		}
	}
	c.Box(c.Inset(thumb, 2, 2), theme.Mix(theme.Control, theme.Faint, 0.5))
	for _, m := range e.markers {
		_, col := theme.Severity(m.Severity)
		tick := track.Min.Add(image.Pt(0, e.lineOf(m.offset)*track.Dy()/e.lines()))
		c.Fill(widget.At(tick, image.Pt(track.Dx(), c.Dp(2))), col)
	}
}
