package widget

import (
	"image"
	"slices"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/ui/theme"
)

// FocusRing is the outline that the keyboard moves from control to control, in the order that they are laid out.
// It is separate from Gio's focus, which stays with Home so that the shortcuts go on working.
type FocusRing struct {
	stops, last []tabStop // of this frame and of the one before
	pane        int
	inert       bool

	on       event.Tag       // the control that has the ring; nil for none
	rect     image.Rectangle // where that control is; empty until it is laid out in this frame
	reveal   bool            // That control has not been scrolled into view yet.
	held     event.Tag       // the control that gets the arrow keys for as long as it has the ring
	heldKeys []key.Name      // the other keys that it takes
	asked    request         // what the keys have asked of that control, for the next frame
	current  request         // what that control is to do in this frame
}

// tabStop is a control that the ring can reach.
type tabStop struct {
	tag  event.Tag
	pane int
}

// request is what the keyboard asks of a control.
type request struct {
	press, menu, formula bool
	steps                int
	keys                 []key.Event // for a control that holds the keyboard
}

// begin starts a frame. If the control with the ring has gone, the one in its place takes the ring.
func (f *FocusRing) begin() {
	if f.index(f.stops) < 0 {
		was := f.index(f.last)
		f.on = nil
		if was >= 0 && was < len(f.stops) && f.stops[was].pane == f.last[was].pane {
			f.on = f.stops[was].tag
		}
	}
	clear(f.last) // Otherwise its tail would keep the controls of closed pages in memory.
	f.stops, f.last = f.last[:0], f.stops
	f.pane = 0
	f.inert = false
	f.rect = image.Rectangle{}
	f.current = f.asked
	f.asked = request{}
}

func (f *FocusRing) index(stops []tabStop) int {
	return slices.IndexFunc(stops, func(s tabStop) bool { return s.tag == f.on })
}

// move moves the ring among the controls of one pane, as they were in the last frame. It wraps at the ends.
func (f *FocusRing) move(by int) {
	at := f.index(f.last)
	if at < 0 {
		return
	}
	pane := slices.DeleteFunc(slices.Clone(f.last), func(s tabStop) bool { return s.pane != f.last[at].pane })
	f.on = pane[(f.index(pane)+by+len(pane))%len(pane)].tag
	f.reveal = true
}

// stop makes a control one that the keyboard can reach, and returns what is asked of it.
func (f *FocusRing) stop(c *Context, tag event.Tag, r image.Rectangle) request {
	if f.inert || r.Empty() {
		return request{}
	}
	f.stops = append(f.stops, tabStop{tag, f.pane})
	if f.on != tag {
		return request{}
	}
	f.rect = r
	c.Outline(r.Inset(-c.Dp(2)), c.Dp(1), theme.Accent)
	return f.current
}

// grab is stop for a control that is edited in two directions. Enter makes it hold the keyboard, until Enter or Escape
// lets go. Meanwhile grab returns the presses of the arrows, of Delete and of the other keys.
func (f *FocusRing) grab(c *Context, tag event.Tag, r image.Rectangle, others ...key.Name) []key.Event {
	asked := f.stop(c, tag, r.Inset(-c.Dp(1)))
	switch {
	case f.on != tag:
		if f.held == tag {
			f.held = nil
		}
		return nil
	case asked.press:
		f.held = tag
	}
	if f.held == tag {
		f.heldKeys = others
		c.Outline(r.Inset(-c.Dp(3)), c.Dp(1), theme.Selected)
	}
	return asked.keys
}

// hold gives the ring and the keyboard to a control that calls grab, as a press on it does.
func (f *FocusRing) hold(c *Context, tag event.Tag) {
	c.Redraw()
	f.on = tag
	f.held = tag
}

// heldKey acts on a key if the control with the ring holds the keyboard, and reports whether it did.
func (f *FocusRing) heldKey(press key.Event) bool {
	x, y := arrow(press)
	switch {
	case f.held != f.on || press.Modifiers&^key.ModShift != 0:
		return false
	case press.Name == key.NameEscape || press.Name == key.NameReturn || press.Name == key.NameEnter:
		f.held = nil
	case x != 0 || y != 0 || isDelete(press) || slices.Contains(f.heldKeys, press.Name):
		f.asked.keys = append(f.asked.keys, press)
	default:
		return false
	}
	return true
}

// Pane says which pane the controls that follow belong to. Panes are numbered from 1, in the order that
// NextPane visits them.
func (f *FocusRing) Pane(number int) { f.pane = number }

// NextPane puts the ring on the first control of the next pane that has any. After the last pane it hides the ring.
func (f *FocusRing) NextPane(c *Context) {
	from := 0
	if at := f.index(f.last); at >= 0 {
		from = f.last[at].pane
	}
	var next tabStop
	for _, s := range f.last {
		if s.pane > from && (next.tag == nil || s.pane < next.pane) {
			next = s
		}
	}
	f.on = next.tag
	f.reveal = true
	c.Blur()
}

// Active reports whether the ring is on a control. A pane must then lay out even the controls that are out of view.
func (f *FocusRing) Active() bool { return f.on != nil }

// Inert sets whether the ring skips the controls that are laid out next.
func (f *FocusRing) Inert(inert bool) { f.inert = inert }

// Skip makes the ring skip the controls that a function lays out.
func (f *FocusRing) Skip(layout func()) {
	was := f.inert
	f.inert = true
	layout()
	f.inert = was
}

// Key acts on a key if the ring is on a control, and reports whether it did.
func (f *FocusRing) Key(c *Context, press key.Event) bool {
	plain := press.Modifiers == 0
	name := press.Name
	switch {
	case f.on == nil:
		return false
	case f.heldKey(press):
	case name == formulaKey && press.Modifiers&^key.ModShift == 0:
		f.asked.formula = true
	case name == key.NameTab && plain, name == key.NameDownArrow:
		f.move(1)
	case name == key.NameTab, name == key.NameUpArrow:
		f.move(-1)
	case name == key.NameLeftArrow:
		f.asked.steps--
	case name == key.NameRightArrow:
		f.asked.steps++
	case (name == key.NameReturn || name == key.NameEnter) && plain:
		f.asked.press = true
	case name == key.NameF10 && !plain:
		f.asked.menu = true
	case name == key.NameEscape:
		f.on = nil
	default:
		return false
	}
	c.Redraw()
	return true
}

// ringKeys are the keys other than Tab that a confined ring takes once it is on a control.
var ringKeys = []key.Name{
	key.NameUpArrow, key.NameDownArrow, key.NameLeftArrow, key.NameRightArrow, key.NameReturn, key.NameEnter,
}

// Confine keeps the ring within one pane, such as a dialog, and handles its keys there. Tab enters the pane.
func (f *FocusRing) Confine(c *Context, pane int) {
	if at := f.index(f.last); at >= 0 && f.last[at].pane != pane {
		f.on = nil
	}
	filters := []event.Filter{key.Filter{Focus: Home, Name: key.NameTab, Optional: key.ModShift}}
	if f.on != nil {
		for _, name := range ringKeys {
			filters = append(filters, key.Filter{Focus: Home, Name: name})
		}
	}
	for e := range c.Events(filters...) {
		first := slices.IndexFunc(f.stops, func(s tabStop) bool { return s.pane == pane })
		if press := e.(key.Event); press.State == key.Press && !f.Key(c, press) && first >= 0 {
			f.on = f.stops[first].tag
			c.Redraw()
		}
	}
}

// tabbed reports whether Tab was pressed in a text field, and if so moves on from the field's control.
func (f *FocusRing) tabbed(c *Context, in *Input, control event.Tag) (pressed bool) {
	for e := range c.Events(key.Filter{Focus: &in.Editor, Name: key.NameTab, Optional: key.ModShift}) {
		if press := e.(key.Event); press.State == key.Press {
			pressed = true
			f.on = control
			f.Key(c, press)
		}
	}
	return pressed
}

// MenuAsked reports a right click in r, or Shift+F10 on a control there. Call it after laying those controls
// out; it takes no input from them. The tag is any pointer that the caller owns.
func (c *Context) MenuAsked(r image.Rectangle, tag event.Tag) (asked bool) {
	pass := pointer.PassOp{}.Push(c.Ops)
	area := c.Clip(r)
	event.Op(c.Ops, tag)
	area.Pop()
	pass.Pop()
	for e := range c.Events(pointer.Filter{Target: tag, Kinds: Click}) {
		e := e.(pointer.Event)
		asked = asked || e.Kind == pointer.Press && e.Buttons == pointer.ButtonSecondary
	}
	return asked || c.Ring.current.menu && c.Ring.rect.Overlaps(r)
}

// ClearFocus takes the keyboard focus from any control or text field, as a press of the pointer does.
func (c *Context) ClearFocus() {
	c.Ring.on = nil
	c.Blur()
}
