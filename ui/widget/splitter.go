package widget

import (
	"image"

	"gioui.org/io/pointer"

	"github.com/weft/weft/ui/theme"
)

// Splitter is the draggable line between two panes.
type Splitter struct{ area Area }

// Held reports whether the line is being dragged.
func (s *Splitter) Held() bool { return s.area.Held }

// Layout draws the line, and returns where the pointer has dragged it.
func (s *Splitter) Layout(c *Context, line image.Rectangle) (to image.Point, moved bool) {
	cursor := pointer.CursorRowResize
	handle := c.Inset(line, 0, -3)
	if line.Dy() > line.Dx() {
		cursor = pointer.CursorColResize
		handle = c.Inset(line, -3, 0)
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
		c.Fill(line, theme.Sunken)
	}
	return to, moved
}
