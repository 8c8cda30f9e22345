// Package uitest drives an interface through Gio's input router, with no window.
package uitest

import (
	"image"
	"io"
	"strings"
	"testing"
	"time"

	"gioui.org/io/event"
	"gioui.org/io/input"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/io/transfer"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/unit"

	"github.com/weft/weft/ui/widget"
)

// Driver plays the part of the window and its user.
type Driver struct {
	Mods      key.Modifiers // held during pointer events
	Clipboard string

	tb      testing.TB
	size    image.Point
	draw    func(layout.Context)
	ops     op.Ops
	router  input.Router
	clock   time.Duration
	at      image.Point
	buttons pointer.Buttons
}

// New calls draw for each frame of a window of that size.
func New(tb testing.TB, size image.Point, draw func(layout.Context)) *Driver {
	d := &Driver{tb: tb, size: size, draw: draw}
	d.Settle()
	return d
}

// Frame runs one frame, and reports whether it asked for another at once.
func (d *Driver) Frame() bool {
	d.ops.Reset()
	d.clock += time.Millisecond
	now := time.Unix(0, 0).Add(d.clock)
	d.draw(layout.Context{
		Ops:         &d.ops,
		Now:         now,
		Source:      d.router.Source(),
		Metric:      unit.Metric{PxPerDp: 1, PxPerSp: 1},
		Constraints: layout.Exact(d.size),
	})
	d.router.Frame(&d.ops)
	if _, text, ok := d.router.WriteClipboard(); ok {
		d.Clipboard = string(text)
	}
	if d.router.ClipboardRequested() {
		open := func() io.ReadCloser { return io.NopCloser(strings.NewReader(d.Clipboard)) }
		d.router.Queue(transfer.DataEvent{Type: "application/text", Open: open})
	}
	at, wanted := d.router.WakeupTime()
	return wanted && !at.After(now)
}

// Settle runs frames until no more is asked for, and fails the test if that never happens.
func (d *Driver) Settle() {
	d.tb.Helper()
	for range 20 {
		if !d.Frame() {
			return
		}
	}
	d.tb.Fatal("the interface keeps asking for frames")
}

// Wait lets time pass.
func (d *Driver) Wait(span time.Duration) {
	d.clock += span
	d.Settle()
}

// Queue hands events to the router without running a frame.
func (d *Driver) Queue(events ...event.Event) { d.router.Queue(events...) }

// Send delivers events together, as a slow frame would get them.
func (d *Driver) Send(events ...event.Event) {
	d.Queue(events...)
	d.Settle()
}

// Lookup returns the rectangle of the topmost text or control with that name (see widget.Context.Name).
func (d *Driver) Lookup(name string) (r image.Rectangle, ok bool) {
	for _, n := range d.router.AppendSemantics(nil) {
		if n.Desc.Label == name {
			r, ok = n.Desc.Bounds, true
		}
	}
	if r.Dy() > d.size.Y { // Text reports all the space that it was offered, and not its own size.
		r = widget.At(r.Min, image.Pt(12, 12))
	}
	return r, ok
}

// Has reports whether anything on screen has a name that holds text.
func (d *Driver) Has(text string) bool {
	for _, n := range d.router.AppendSemantics(nil) {
		if strings.Contains(n.Desc.Label, text) {
			return true
		}
	}
	return false
}

// Find returns the middle of the thing with that name, which must exist.
func (d *Driver) Find(name string) image.Point {
	d.tb.Helper()
	r, ok := d.Lookup(name)
	if !ok {
		d.tb.Fatalf("nothing on screen is named %q", name)
	}
	return widget.Middle(r)
}

func (d *Driver) point(kind pointer.Kind) pointer.Event {
	return pointer.Event{
		Kind:      kind,
		Source:    pointer.Mouse,
		Position:  layout.FPt(d.at),
		Buttons:   d.buttons,
		Modifiers: d.Mods,
		Time:      d.clock,
	}
}

// Move takes the pointer to p.
func (d *Driver) Move(p image.Point) {
	d.at = p
	d.Send(d.point(pointer.Move))
}

// Press puts a button down at p.
func (d *Driver) Press(p image.Point, button pointer.Buttons) {
	d.Move(p)
	d.buttons = button
	d.Send(d.point(pointer.Press))
}

// Release lifts the button.
func (d *Driver) Release() {
	d.buttons = 0
	d.Send(d.point(pointer.Release))
}

// Click clicks at p, long after any earlier click.
func (d *Driver) Click(p image.Point) { d.Drag(p, p, pointer.ButtonPrimary) }

// HastyClick presses and releases at p within one frame, as happens when frames are slow.
func (d *Driver) HastyClick(p image.Point) {
	d.Move(p)
	d.buttons = pointer.ButtonPrimary
	press := d.point(pointer.Press)
	d.buttons = 0
	d.Send(press, d.point(pointer.Release))
}

// DoubleClick clicks twice at p.
func (d *Driver) DoubleClick(p image.Point) {
	d.Click(p)
	d.Press(p, pointer.ButtonPrimary)
	d.Release()
}

// Drag presses a button, moves in a few steps and releases it.
func (d *Driver) Drag(from, to image.Point, button pointer.Buttons) {
	d.clock += time.Second
	d.Press(from, button)
	for step := 1; step <= 4 && from != to; step++ {
		d.Move(from.Add(to.Sub(from).Mul(step).Div(4)))
	}
	d.Release()
}

// Scroll turns the wheel at p.
func (d *Driver) Scroll(p, by image.Point) {
	d.Move(p)
	e := d.point(pointer.Scroll)
	e.Scroll = layout.FPt(by)
	d.Send(e)
}

// Key presses and releases a key.
func (d *Driver) Key(name key.Name, mods key.Modifiers) {
	d.Send(
		key.Event{Name: name, Modifiers: mods, State: key.Press},
		key.Event{Name: name, Modifiers: mods, State: key.Release},
	)
}

// Type types text over the selection, sending for each character both the key and the edit, as a window does.
func (d *Driver) Type(text string) {
	for _, r := range text {
		name := key.Name(strings.ToUpper(string(r)))
		selection := d.router.EditorState().Selection.Range
		if r == ' ' {
			name = key.NameSpace
		}
		caret := min(selection.Start, selection.End) + 1
		d.Send(key.Event{Name: name, State: key.Press}, key.EditEvent{Range: selection, Text: string(r)},
			key.SelectionEvent{Start: caret, End: caret}, key.Event{Name: name, State: key.Release})
	}
}

// TypeAhead types text as on a slow machine, where one frame passes for every few characters. Like a window, it learns
// of the selection only after a frame. The last frame is left to the caller.
func (d *Driver) TypeAhead(text string, perFrame int) {
	selection := d.router.EditorState().Selection.Range
	for i, r := range []rune(text) {
		if i > 0 && i%perFrame == 0 {
			d.Frame()
			selection = d.router.EditorState().Selection.Range
		}
		edit := key.EditEvent{Range: selection, Text: string(r)}
		caret := min(selection.Start, selection.End) + 1
		selection = key.Range{Start: caret, End: caret}
		d.Queue(key.Event{Name: key.Name(strings.ToUpper(string(r)))}, edit, key.SelectionEvent(selection))
	}
}
