package widget

import (
	"image"

	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/unit"

	"github.com/weft/weft/ui/theme"
)

// wheelSpeed scales Gio's ten pixels a notch to about two rows.
const wheelSpeed = 5

// Scroll moves content that is taller than its place.
type Scroll struct {
	offset int
	height int // of the content, as last laid out
	thumb  Area
	grab   int // the pointer's distance from the top of the thumb
}

// Layout clips to r and calls content with an unbounded rectangle to cut rows from the top of.
func (s *Scroll) Layout(c *Context, r image.Rectangle, content func(rest *image.Rectangle)) {
	defer c.Clip(r).Pop()
	event.Op(c.Ops, s)
	for e := range c.Events(pointer.Filter{Target: s, Kinds: pointer.Scroll, ScrollY: pointer.ScrollRange{Min: -unbounded, Max: unbounded}}) {
		s.offset += int(e.(pointer.Event).Scroll.Y * wheelSpeed * c.Metric.PxPerDp)
	}
	s.clamp(r)
	top := r.Min.Y - s.offset
	rest := image.Rect(r.Min.X, top, r.Max.X, top+unbounded*64)
	before := c.walk.rect
	content(&rest)
	if ring := c.walk.rect; c.walk.reveal && ring != before {
		ring = ring.Inset(-c.Dp(theme.Pad))
		s.offset, c.walk.reveal = s.offset+max(ring.Max.Y-r.Max.Y, 0)+min(ring.Min.Y-r.Min.Y, 0), false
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

// By scrolls down by that many pixels.
func (s *Scroll) By(pixels int) { s.offset += pixels }

func (s *Scroll) clamp(r image.Rectangle) { s.offset = max(min(s.offset, s.height-r.Dy()), 0) }

func (s *Scroll) bar(c *Context, r image.Rectangle) {
	track := c.Right(&r, theme.Pad)
	length := max(track.Dy()*r.Dy()/s.height, c.Dp(theme.Row))
	travel, hidden := max(track.Dy()-length, 1), s.height-r.Dy()
	thumb := At(track.Min.Add(image.Pt(0, s.offset*travel/hidden)), image.Pt(track.Dx(), length))
	for e := range s.thumb.Events(c, thumb, pointer.CursorDefault) {
		switch y := e.Position.Round().Y; e.Kind {
		case pointer.Press:
			s.grab = y - thumb.Min.Y
		case pointer.Drag:
			s.offset = (y - s.grab - track.Min.Y) * hidden / travel
			c.Redraw()
		}
	}
	c.Box(c.Inset(thumb, 2, 2), theme.Mix(s.thumb.ground(), theme.Faint, 0.5))
}

// List is a scrolling column of rows of one height. Only the rows in view cost anything.
type List struct {
	Current int // the row that the keyboard is on

	scroll Scroll
	clicks Clicks
	hover  int // the row under the pointer, plus 1
	reveal bool
}

// Choice is a click on a row of a List.
type Choice struct {
	Row    int
	Double bool
}

// Show makes a row current and scrolls to it.
func (l *List) Show(row int) { l.Current, l.reveal, l.hover = row, true, 0 }

// Hovered returns the row under the pointer, if there is one.
func (l *List) Hovered() (row int, ok bool) { return l.hover - 1, l.hover > 0 }

// Move goes down by rows, stopping at the ends of a list of count.
func (l *List) Move(rows, count int) {
	if rows != 0 {
		l.Show(max(min(l.Current+rows, count-1), 0))
	}
}

// Layout calls draw for each of count rows that is in view, and returns the one pressed.
func (l *List) Layout(c *Context, r image.Rectangle, count int, height unit.Dp, draw func(i int, row image.Rectangle, hovered bool)) (choice Choice, ok bool) {
	h := c.Dp(height)
	l.scroll.height = count * h
	if l.reveal {
		l.scroll.offset, l.reveal = min(max(l.scroll.offset, (l.Current+1)*h-r.Dy()), l.Current*h), false
	}
	l.scroll.Layout(c, r, func(rest *image.Rectangle) {
		rows := CutTop(rest, count*h)
		choice, ok = l.update(c, rows, h)
		for i := l.scroll.offset / h; i < count && rows.Min.Y+i*h < r.Max.Y; i++ {
			draw(i, At(rows.Min.Add(image.Pt(0, i*h)), image.Pt(rows.Dx(), h)), l.hover == i+1)
		}
	})
	return choice, ok
}

func (l *List) update(c *Context, rows image.Rectangle, h int) (choice Choice, ok bool) {
	area := c.Clip(rows)
	event.Op(c.Ops, l)
	area.Pop()
	for e := range c.Events(pointer.Filter{Target: l, Kinds: pointer.Move | pointer.Leave | Click}) {
		e := e.(pointer.Event)
		at := e.Position.Round()
		l.hover = 0
		if e.Kind == pointer.Leave || !at.In(rows) {
			continue
		}
		l.hover = (at.Y-rows.Min.Y)/h + 1
		if e.Kind == pointer.Press && e.Buttons == pointer.ButtonPrimary {
			choice, ok = Choice{Row: l.hover - 1, Double: l.clicks.Double(c, e)}, true
			c.Redraw()
		}
	}
	return choice, ok
}

// Highlight paints the ground of a list's row.
func (c *Context) Highlight(row image.Rectangle, current, hovered bool) {
	if current {
		c.Box(row, theme.Selected)
	} else if hovered {
		c.Box(row, theme.Control)
	}
}

// Splitter is the draggable line between two panes.
type Splitter struct{ area Area }

// Held reports whether the line is being dragged.
func (s *Splitter) Held() bool { return s.area.Held }

// Layout draws the line, and returns where the pointer has dragged it.
func (s *Splitter) Layout(c *Context, line image.Rectangle) (to image.Point, moved bool) {
	cursor, handle := pointer.CursorRowResize, c.Inset(line, 0, -3)
	if line.Dy() > line.Dx() {
		cursor, handle = pointer.CursorColResize, c.Inset(line, -3, 0)
	}
	if by := s.area.Stepped(c, line) * c.Dp(theme.Row); by != 0 {
		to, moved = line.Min.Add(image.Pt(by, by)), true
		c.Redraw()
	}
	for e := range s.area.Events(c, handle, cursor) {
		if e.Kind == pointer.Drag {
			to, moved = e.Position.Round(), true
			c.Redraw()
		}
	}
	if s.area.Hovered || s.area.Held {
		c.Fill(line, theme.Accent)
	} else {
		c.Fill(line, theme.Well)
	}
	return to, moved
}
