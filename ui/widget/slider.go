package widget

import (
	"image"
	"math"
	"strconv"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/ui/theme"
)

// fineDrag is how much slower a value moves while Shift is held.
const fineDrag = 0.1

// Phase tells whether a change starts a gesture or continues one, so that a drag can be undone as a whole.
type Phase uint8

// The phases.
const (
	Unchanged Phase = iota
	Began           // the first change of a gesture, or its only one
	Continued
)

// then combines p, the phase of this frame's changes so far, with one more change. That change may be the first
// of its gesture.
func (p Phase) then(first bool) Phase {
	if first || p == Began {
		return Began
	}
	return Continued
}

// Slider edits a number: drag it, with Shift for fine steps, or click it and type.
// While typing, the up and down arrows step.
type Slider struct {
	area   Area
	field  Field
	from   image.Point // where the press was
	x      float32     // where the pointer last was
	exact  float64     // the dragged value before snapping
	first  float64     // the value at the press
	moving bool
	began  bool // This drag has changed the value.
}

// Layout shows v over r and returns the value that the user chose.
func (s *Slider) Layout(c *Context, r image.Rectangle, v float64, scale Scale) (float64, Phase) {
	phase := Unchanged
	asked := c.Ring.stop(c, s, r)
	switch {
	case s.field.Editing(c):
	case asked.press:
		s.field.Edit(strconv.FormatFloat(v, 'f', -1, 64))
	case asked.steps != 0:
		v, phase = scale.stepped(c, r, v, asked.steps), Began
	default:
		v, phase = s.drag(c, r, v, scale)
	}
	if s.field.Editing(c) {
		return s.typing(c, r, v, scale)
	}
	c.Box(r, s.area.background())
	if scale.bounded() {
		x := func(v float64) int {
			return r.Min.X + int(math.Round((scale.limit(v)-scale.Min)/(scale.Max-scale.Min)*float64(r.Dx())))
		}
		filled := c.Clip(image.Rect(x(0), r.Min.Y, x(v), r.Max.Y))
		c.Box(r, theme.Selected)
		filled.Pop()
		// A mark at one end shows that the value has passed it.
		if marks := c.Inset(r, 0, theme.Gap); v < scale.Min {
			c.Fill(c.Left(&marks, 2), theme.Caution)
		} else if v > scale.Max {
			c.Fill(c.Right(&marks, 2), theme.Caution)
		}
	}
	c.TextCenter(c.Inset(r, 2, 0), FormatNumber(v)+scale.Unit, theme.Body)
	return v, phase
}

func (s *Slider) drag(c *Context, r image.Rectangle, v float64, scale Scale) (float64, Phase) {
	phase := Unchanged
	for e := range s.area.Events(c, r, pointer.CursorColResize) {
		switch e.Kind {
		case pointer.Press:
			s.from = e.Position.Round()
			s.x = e.Position.X
			s.exact = v
			s.first = v
			s.moving = false
			s.began = false
		case pointer.Drag:
			s.moving = s.moving || c.Moved(s.from, e.Position.Round())
			if !s.moving {
				continue
			}
			grain := scale.perPixel(c, r.Dx())
			fine := e.Modifiers.Contain(key.ModShift)
			if fine {
				grain *= fineDrag
			}
			s.exact += float64(e.Position.X-s.x) * grain
			s.x = e.Position.X
			if next := scale.reaching(s.first).snap(s.exact, grain, fine); next != v {
				v = next
				phase = phase.then(!s.began)
				s.began = true
			}
		case pointer.Release:
			if !s.moving {
				s.field.Edit(strconv.FormatFloat(v, 'f', -1, 64))
			}
		}
	}
	return v, phase
}

func (s *Slider) typing(c *Context, r image.Rectangle, v float64, scale Scale) (float64, Phase) {
	s.area = Area{}
	phase := Unchanged
	if steps := -c.Arrows(); steps != 0 {
		v, phase = scale.stepped(c, r, v, steps), Began
		s.field.Edit(strconv.FormatFloat(v, 'f', -1, 64))
	}
	text, ok := s.field.layout(c, r, strconv.FormatFloat(v, 'f', -1, 64), theme.Body, s)
	if typed, valid := parseNumber(text, scale.Unit); ok && valid {
		return scale.Limit(typed), Began
	}
	return v, phase
}
