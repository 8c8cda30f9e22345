package widget

import (
	"image"
	"slices"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/ui/theme"
)

// walk is the keyboard's way through the controls, in the order that they are laid out. It is apart
// from Gio's focus, which stays with Home so that the shortcuts go on working.
type walk struct {
	stops, last []stop // of this frame and the one before
	pane        int
	inert       bool

	on     event.Tag       // the control that has the ring; nil for none
	rect   image.Rectangle // where it is; empty until it is laid out in this frame
	reveal bool            // it has yet to be scrolled into view
	asked  request         // of it, for the next frame
	served request         // in this frame
}

type stop struct {
	tag  event.Tag
	pane int
}

// request is what the keyboard asks of a control.
type request struct {
	press, menu bool
	steps       int
}

// begin starts a frame. If the control with the ring has gone, the one in its place takes it.
func (w *walk) begin() {
	if was := w.index(w.last); w.index(w.stops) < 0 {
		if w.on = nil; was >= 0 && was < len(w.stops) && w.stops[was].pane == w.last[was].pane {
			w.on = w.stops[was].tag
		}
	}
	clear(w.last) // or its tail would hold the controls of pages that have gone
	w.stops, w.last, w.pane, w.inert, w.rect = w.last[:0], w.stops, 0, false, image.Rectangle{}
	w.served, w.asked = w.asked, request{}
}

func (w *walk) index(stops []stop) int {
	return slices.IndexFunc(stops, func(s stop) bool { return s.tag == w.on })
}

// move goes round the controls of one pane, as of the last whole frame.
func (w *walk) move(by int) {
	if at := w.index(w.last); at >= 0 {
		pane := slices.DeleteFunc(slices.Clone(w.last), func(s stop) bool { return s.pane != w.last[at].pane })
		w.on, w.reveal = pane[(w.index(pane)+by+len(pane))%len(pane)].tag, true
	}
}

// stop makes a control one that the keyboard can reach, and returns what is asked of it.
func (c *Context) stop(tag event.Tag, r image.Rectangle) request {
	w := &c.walk
	if w.inert || r.Empty() {
		return request{}
	}
	w.stops = append(w.stops, stop{tag, w.pane})
	if w.on != tag {
		return request{}
	}
	w.rect = r
	c.Outline(r.Inset(-c.Dp(2)), c.Dp(1), theme.Accent)
	return w.served
}

// Pane says which pane the controls that follow belong to. Panes are numbered from 1 in the order that
// NextPane visits them.
func (c *Context) Pane(number int) { c.walk.pane = number }

// NextPane puts the keyboard on the first control of the next pane that has any, or after the last on none.
func (c *Context) NextPane() {
	w, from := &c.walk, 0
	if at := w.index(w.last); at >= 0 {
		from = w.last[at].pane
	}
	var next stop
	for _, s := range w.last {
		if s.pane > from && (next.tag == nil || s.pane < next.pane) {
			next = s
		}
	}
	w.on, w.reveal = next.tag, true
	c.Blur()
}

// Walking reports whether the keyboard is on a control. A pane then lays out even those out of view.
func (c *Context) Walking() bool { return c.walk.on != nil }

// Inert keeps the keyboard from the controls that follow, or lets it reach them again.
func (c *Context) Inert(inert bool) { c.walk.inert = inert }

// Walk acts on a key if the keyboard is on a control, and reports whether it did.
func (c *Context) Walk(press key.Event) bool {
	w, plain := &c.walk, press.Modifiers == 0
	switch name := press.Name; {
	case w.on == nil:
		return false
	case name == key.NameTab && plain, name == key.NameDownArrow:
		w.move(1)
	case name == key.NameTab, name == key.NameUpArrow:
		w.move(-1)
	case name == key.NameLeftArrow:
		w.asked.steps--
	case name == key.NameRightArrow:
		w.asked.steps++
	case (name == key.NameReturn || name == key.NameEnter) && plain:
		w.asked.press = true
	case name == key.NameF10 && !plain:
		w.asked.menu = true
	case name == key.NameEscape:
		w.on = nil
	default:
		return false
	}
	c.Redraw()
	return true
}

// WalkWithin takes the keys that lead through the controls of one pane, as in a dialog. Tab enters it.
func (c *Context) WalkWithin(pane int) {
	w := &c.walk
	if at := w.index(w.last); at >= 0 && w.last[at].pane != pane {
		w.on = nil
	}
	filters := []event.Filter{key.Filter{Focus: Home, Name: key.NameTab, Optional: key.ModShift}}
	if w.on != nil {
		for _, name := range []key.Name{key.NameUpArrow, key.NameDownArrow, key.NameLeftArrow, key.NameRightArrow, key.NameReturn, key.NameEnter} {
			filters = append(filters, key.Filter{Focus: Home, Name: name})
		}
	}
	for e := range c.Events(filters...) {
		first := slices.IndexFunc(w.stops, func(s stop) bool { return s.pane == pane })
		if press := e.(key.Event); press.State == key.Press && !c.Walk(press) && first >= 0 {
			w.on = w.stops[first].tag
			c.Redraw()
		}
	}
}

// tabbed reports whether Tab was pressed in a text field, and then moves on from its control.
func (c *Context) tabbed(in *Input, control event.Tag) (pressed bool) {
	for e := range c.Events(key.Filter{Focus: &in.Editor, Name: key.NameTab, Optional: key.ModShift}) {
		if press := e.(key.Event); press.State == key.Press {
			c.walk.on, pressed = control, true
			c.Walk(press)
		}
	}
	return pressed
}

// MenuAsked reports a right click in r, or Shift+F10 on a control there. Call it after laying those
// out; it takes no input from them. The tag is any pointer that the caller owns.
func (c *Context) MenuAsked(r image.Rectangle, tag event.Tag) (asked bool) {
	pass, area := pointer.PassOp{}.Push(c.Ops), c.Clip(r)
	event.Op(c.Ops, tag)
	area.Pop()
	pass.Pop()
	for e := range c.Events(pointer.Filter{Target: tag, Kinds: Click}) {
		e := e.(pointer.Event)
		asked = asked || e.Kind == pointer.Press && e.Buttons == pointer.ButtonSecondary
	}
	return asked || c.walk.served.menu && c.walk.rect.Overlaps(r)
}

// Pointed takes the keyboard from any control or text field, as a press of the pointer does.
func (c *Context) Pointed() {
	c.walk.on = nil
	c.Blur()
}
