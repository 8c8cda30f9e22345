package widget

import (
	"image"

	"gioui.org/io/event"
	"gioui.org/io/pointer"

	"github.com/weft/weft/ui/theme"
)

// wheelSpeed scales Gio's ten pixels for each notch of the wheel to about two rows.
const wheelSpeed = 5

// Scroll scrolls content that is taller than its rectangle.
type Scroll struct {
	offset      int
	height      int // the height of the content, as last laid out
	thumb       Area
	thumbOffset int // the pointer's distance from the top of the thumb
}

// Layout clips to r and calls content with an unbounded rectangle to cut rows from the top of.
func (s *Scroll) Layout(c *Context, r image.Rectangle, content func(rest *image.Rectangle)) {
	defer c.Clip(r).Pop()
	event.Op(c.Ops, s)
	anyDistance := pointer.ScrollRange{Min: -unbounded, Max: unbounded}
	for e := range c.Events(pointer.Filter{Target: s, Kinds: pointer.Scroll, ScrollY: anyDistance}) {
		s.offset += int(e.(pointer.Event).Scroll.Y * wheelSpeed * c.Metric.PxPerDp)
	}
	s.clamp(r)
	top := r.Min.Y - s.offset
	rest := image.Rect(r.Min.X, top, r.Max.X, top+unbounded*64)
	before := c.Ring.rect
	content(&rest)
	if ring := c.Ring.rect; c.Ring.reveal && ring != before {
		ring = ring.Inset(-c.Dp(theme.Pad))
		s.offset += max(ring.Max.Y-r.Max.Y, 0) + min(ring.Min.Y-r.Min.Y, 0)
		c.Ring.reveal = false
		c.Redraw()
	}
	if height := rest.Min.Y - top; height != s.height {
		s.height = height
		c.Redraw()
	}
	if s.height > r.Dy() {
		s.bar(c, r)
	}
}

// Height returns the height of the content, as it was last laid out.
func (s *Scroll) Height() int { return s.height }

// By scrolls down by that many pixels.
func (s *Scroll) By(pixels int) { s.offset += pixels }

func (s *Scroll) clamp(r image.Rectangle) { s.offset = max(min(s.offset, s.height-r.Dy()), 0) }

func (s *Scroll) bar(c *Context, r image.Rectangle) {
	track := c.Right(&r, theme.Pad)
	length := max(track.Dy()*r.Dy()/s.height, c.Dp(theme.Row))
	travel := max(track.Dy()-length, 1)
	hidden := s.height - r.Dy()
	thumb := At(track.Min.Add(image.Pt(0, s.offset*travel/hidden)), image.Pt(track.Dx(), length))
	for e := range s.thumb.Events(c, thumb, pointer.CursorDefault) {
		y := e.Position.Round().Y
		switch e.Kind {
		case pointer.Press:
			s.thumbOffset = y - thumb.Min.Y
		case pointer.Drag:
			s.offset = (y - s.thumbOffset - track.Min.Y) * hidden / travel
			c.Redraw()
		}
	}
	c.Box(c.Inset(thumb, 2, 2), theme.Mix(s.thumb.background(), theme.Faint, 0.5))
}
