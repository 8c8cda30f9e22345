package timeline

import (
	"image"
	"math"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// press is the start of a gesture.
type press struct {
	at        image.Point
	modifiers key.Modifiers
	double    bool // It closely follows another.
	secondary bool // It is of the button that opens a menu.
}

// drag is one step of a gesture.
type drag struct {
	from, to  image.Point
	modifiers key.Modifiers
	phase     widget.Phase
}

// gesture says what follows a press. Either function may be nil.
type gesture struct {
	drag  func(drag)
	click func() // It is called if the button is released where it was pressed.
	box   bool   // The drag selects with a box.
}

// extends reports whether the modifiers add to a selection.
func extends(m key.Modifiers) bool { return m&(key.ModShift|key.ModShortcut) != 0 }

// dragArea turns the pointer's events in one rectangle into gestures.
type dragArea struct {
	area    widget.Area
	clicks  widget.Clicks
	gesture gesture
	last    drag
}

// layout registers the area. It calls begin for each press, and then the functions of the gesture that it returns.
// Of several moves in one frame, only the last is passed on.
func (a *dragArea) layout(c *widget.Context, r image.Rectangle, begin func(press) gesture) {
	moved := false
	flush := func() {
		if moved && a.gesture.drag != nil {
			a.last.phase = min(a.last.phase+1, widget.Continued)
			a.gesture.drag(a.last)
		}
		moved = false
	}
	for e := range a.area.Events(c, r, pointer.CursorDefault) {
		at := e.Position.Round()
		switch {
		case e.Kind == pointer.Press && e.Buttons&pointer.ButtonTertiary == 0:
			flush()
			a.last = drag{from: at, to: at}
			secondary := e.Buttons&pointer.ButtonSecondary != 0
			a.gesture = begin(press{at, e.Modifiers, !secondary && a.clicks.Double(c, e), secondary})
		case e.Kind == pointer.Drag && (a.dragging() || c.Moved(a.last.from, at)):
			a.last.to = at
			a.last.modifiers = e.Modifiers
			moved = true
		case e.Kind == pointer.Release || e.Kind == pointer.Cancel:
			flush()
			if e.Kind == pointer.Release && !a.dragging() && a.gesture.click != nil {
				a.gesture.click()
			}
			a.gesture = gesture{}
			a.last = drag{}
		}
		c.Redraw()
	}
	flush()
}

func (a *dragArea) dragging() bool { return a.last.phase != widget.Unchanged }

// drawBox paints the box of a gesture that selects with one.
func (a *dragArea) drawBox(c *widget.Context) {
	if a.gesture.box && a.dragging() {
		c.Marquee(a.last.box())
	}
}

func (d drag) box() image.Rectangle { return image.Rectangle{Min: d.from, Max: d.to}.Canon() }

// showCursor shows a cursor over r, without taking the events there.
func showCursor(c *widget.Context, r image.Rectangle, cursor pointer.Cursor) {
	defer c.Clip(r).Pop()
	cursor.Add(c.Ops)
}

func abs(n int) int { return max(n, -n) }

// snapping is the grid on which dragged things land.
type snapping uint8

const (
	toFrames snapping = iota
	toBeats
	toHalfBeats
	toQuarterBeats
)

var snappingNames = []string{
	toFrames:       "Snap to frames",
	toBeats:        "Snap to beats",
	toHalfBeats:    "Snap to ½ beats",
	toQuarterBeats: "Snap to ¼ beats",
}

// snapToGrid returns the time of the grid's nearest line. That is always the time of a frame.
func (p pane) snapToGrid(seconds float64) float64 {
	t := p.timing()
	if p.snapping != toFrames {
		parts := float64(int(1) << (p.snapping - toBeats))
		seconds = t.Tempo.Seconds(math.Round(t.Tempo.Beat(seconds)*parts) / parts)
	}
	return t.Snap(seconds)
}

// snap is like snapToGrid, but prefers the playhead or a marker if that is within a few pixels.
func (p pane) snap(seconds float64) float64 {
	reach := float64(p.c.Dp(theme.Gap)) * p.viewport.perPixel()
	if now := p.st.Seconds(); math.Abs(now-seconds) < reach && p.snapping == toFrames {
		return now
	}
	if i, ok := markerNear(p.timing().Markers, seconds, reach); ok {
		return p.timing().Snap(p.timing().Markers[i].Time)
	}
	return p.snapToGrid(seconds)
}

// dragged returns where something that began at a time lands after a step of a drag.
func (p pane) dragged(seconds float64, d drag) float64 {
	return p.snap(seconds + float64(d.to.X-d.from.X)*p.viewport.perPixel())
}
