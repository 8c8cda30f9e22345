package timeline

import (
	"image"
	"math"

	"gioui.org/io/event"
	"gioui.org/io/pointer"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// minVisibleFrames is the shortest time that can fill the pane.
const minVisibleFrames = 8

// viewport is the visible part of the time. Its zero value shows all of it.
type viewport struct {
	track image.Rectangle // the ruler and everything under it, on screen

	start, end   float64 // all the time that can be shown, in seconds
	from, length float64 // the part that is shown
	zoomed       bool

	frozen       bool // A drag is going on, so start and end must not move under it.
	sawPlayhead  bool // The playhead was in view in the last frame.
	pointer      image.Point
	scrollHandle dragArea
}

// update places the viewport on screen. It covers the project and all its keyframes, and follows the playhead.
func (v *viewport) update(p pane, track image.Rectangle) {
	v.track = track
	if !v.frozen || v.length == 0 {
		v.start = p.outline.first
		v.end = max(p.st.Project.Duration(), p.outline.last)
	}
	v.frozen = false
	if v.zoomed {
		v.show(v.from, v.length)
	} else {
		v.show(v.start, v.end-v.start)
	}
	now := p.st.Seconds()
	if p.st.Status.Playing && v.sawPlayhead && !v.shows(now) {
		v.show(now, v.length)
	}
	v.sawPlayhead = v.shows(now)
}

// show shows that many seconds from a time, or the nearest part that exists.
func (v *viewport) show(from, length float64) {
	v.zoomed = length < v.end-v.start
	v.length = min(length, v.end-v.start)
	v.from = max(min(from, v.end-v.length), v.start)
}

func (v *viewport) perPixel() float64 { return v.length / float64(max(v.track.Dx(), 1)) }

// offscreen bounds a position on screen, so that one that is far out of view cannot overflow.
const offscreen = 1 << 20

func (v *viewport) x(seconds float64) int {
	return v.track.Min.X + int(math.Round(min(max((seconds-v.from)/v.perPixel(), -offscreen), offscreen)))
}

func (v *viewport) at(x int) float64 { return v.from + float64(x-v.track.Min.X)*v.perPixel() }

func (v *viewport) shows(seconds float64) bool {
	return v.x(seconds) >= v.track.Min.X && v.x(seconds) <= v.track.Max.X
}

// across returns the part of a row that lies under the ruler.
func (v *viewport) across(r image.Rectangle) image.Rectangle {
	return image.Rect(v.track.Min.X, r.Min.Y, v.track.Max.X, r.Max.Y)
}

// between returns the visible part of r that lies between two times.
func (v *viewport) between(r image.Rectangle, from, to float64) image.Rectangle {
	return image.Rect(v.x(from), r.Min.Y, v.x(to), r.Max.Y).Intersect(r)
}

// reveal pans a time to the middle, unless it is visible already.
func (v *viewport) reveal(seconds float64) {
	if v.length > 0 && !v.shows(seconds) {
		v.show(seconds-v.length/2, v.length)
	}
}

// zoomAbout magnifies, keeping what is at x in place.
func (v *viewport) zoomAbout(x int, factor float64, t graph.Timeline) {
	length := max(v.length/factor, t.Seconds(minVisibleFrames))
	v.show(v.at(x)-(v.at(x)-v.from)*length/v.length, length)
}

// handlePanZoom zooms with the wheel, and pans with the middle button or with horizontal scrolling.
// Call it after laying out the rows, which get the events of the other buttons.
func (v *viewport) handlePanZoom(p pane) {
	c := p.c
	pass := pointer.PassOp{}.Push(c.Ops)
	area := c.Clip(v.track)
	event.Op(c.Ops, v)
	area.Pop()
	pass.Pop()
	all := pointer.ScrollRange{Min: math.MinInt32, Max: math.MaxInt32}
	const kinds = widget.Click | pointer.Drag | pointer.Scroll
	for e := range c.Events(pointer.Filter{Target: v, Kinds: kinds, ScrollX: all, ScrollY: all}) {
		e := e.(pointer.Event)
		at := e.Position.Round()
		switch {
		case e.Kind == pointer.Scroll:
			v.show(v.from+float64(e.Scroll.X*3*c.Metric.PxPerDp)*v.perPixel(), v.length)
			v.zoomAbout(at.X, widget.WheelZoom(e), p.timing())
		case e.Kind == pointer.Drag && e.Buttons == pointer.ButtonTertiary:
			v.show(v.from-float64(at.X-v.pointer.X)*v.perPixel(), v.length)
			p.scroll.By(v.pointer.Y - at.Y)
		}
		v.pointer = at
		v.sawPlayhead = false
		c.Redraw()
	}
}

// layoutScrollBar shows which part of the time is visible, with a handle that pans.
func (v *viewport) layoutScrollBar(c *widget.Context, r image.Rectangle) {
	if !v.zoomed {
		return
	}
	perPixel := (v.end - v.start) / float64(max(r.Dx(), 1))
	handle := r
	handle.Min.X += int((v.from - v.start) / perPixel)
	handle.Max.X = handle.Min.X + max(int(v.length/perPixel), c.Dp(theme.Row))
	handle = widget.Within(handle, r)
	c.Name(handle, "Visible time")
	v.scrollHandle.layout(c, handle, func(press) gesture {
		from := v.from
		return gesture{drag: func(d drag) { v.show(from+float64(d.to.X-d.from.X)*perPixel, v.length) }}
	})
	c.Box(c.Inset(handle, 0, 2), theme.Faint)
}
