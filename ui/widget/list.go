package widget

import (
	"image"

	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/unit"

	"github.com/weft/weft/ui/theme"
)

// List is a scrolling column of rows of one height. Only the rows in view are laid out.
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
func (l *List) Show(row int) {
	l.Current = row
	l.reveal = true
	l.hover = 0
}

// Hovered returns the row under the pointer, if there is one.
func (l *List) Hovered() (row int, ok bool) { return l.hover - 1, l.hover > 0 }

// Move moves the current row down by rows, and stops at the ends of a list that has count rows.
func (l *List) Move(rows, count int) {
	if rows != 0 {
		l.Show(max(min(l.Current+rows, count-1), 0))
	}
}

// Layout calls draw for each of count rows that is in view, and returns the one that was pressed.
func (l *List) Layout(
	c *Context, r image.Rectangle, count int, height unit.Dp, draw func(i int, row image.Rectangle, hovered bool),
) (choice Choice, ok bool) {
	h := c.Dp(height)
	l.scroll.height = count * h
	if l.reveal {
		l.scroll.offset = min(max(l.scroll.offset, (l.Current+1)*h-r.Dy()), l.Current*h)
		l.reveal = false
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

// Highlight paints the background of a row in a list.
func (c *Context) Highlight(row image.Rectangle, current, hovered bool) {
	if current {
		c.Box(row, theme.Selected)
	} else if hovered {
		c.Box(row, theme.Control)
	}
}
