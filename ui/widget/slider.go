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

// Phase says how a change stands to the one before, so that a drag can be undone as a whole.
type Phase uint8

// The phases.
const (
	Unchanged Phase = iota
	Began           // the first change of a gesture, or its only one
	Continued
)

// then returns the phase of the changes of one frame, after one more.
func (p Phase) then(first bool) Phase {
	if first || p == Began {
		return Began
	}
	return Continued
}

// Scale is the range of a slider.
type Scale struct {
	Min, Max float64 // infinite where there is no limit
	Step     float64 // what a drag snaps to; 0 for any value
	Whole    bool    // only whole numbers, even when typed
	Loose    bool    // Min and Max are far limits, and say nothing of how fast to drag
	Unit     string  // shown after the value
}

func (s Scale) bounded() bool { return !s.Loose && s.Max > s.Min && !math.IsInf(s.Max-s.Min, 0) }

func (s Scale) limit(v float64) float64 {
	if s.Whole {
		v = math.Round(v)
	}
	return min(max(v, s.Min), s.Max) + 0 // adding 0 turns -0 into 0
}

// perPixel returns how far a drag of one pixel moves the value.
func (s Scale) perPixel(c *Context, width int) float64 {
	switch {
	case s.bounded():
		return (s.Max - s.Min) / float64(max(width, c.Dp(120)))
	case s.Whole || s.Step >= 1:
		return 0.25 / float64(c.Metric.PxPerDp)
	}
	return 0.01 / float64(c.Metric.PxPerDp)
}

// snap rounds v to a step, or else to the decimal digit that a move of grain changes.
func (s Scale) snap(v, grain float64, fine bool) float64 {
	step, origin := math.Pow(10, math.Floor(math.Log10(grain))), 0.0
	if s.Step > 0 && (!fine || s.Whole) {
		step = s.Step
		if s.bounded() {
			origin = s.Min
		}
	}
	if v <= s.Min || v >= s.Max {
		return s.limit(v)
	}
	return s.limit(tidy(origin + math.Round((v-origin)/step)*step))
}

// stepped returns v after some presses of an arrow key in a slider over r.
func (s Scale) stepped(c *Context, r image.Rectangle, v float64, steps int) float64 {
	step := s.Step
	if step == 0 {
		step = math.Pow(10, math.Ceil(math.Log10(s.perPixel(c, r.Dx()))))
	}
	if s.Whole {
		step = max(step, 1)
	}
	return s.limit(tidy(v + float64(steps)*step))
}

// Nearest returns the value of the scale that is nearest to v, as a drag would give it.
func (s Scale) Nearest(v float64) float64 {
	grain := 0.001
	if s.bounded() {
		grain = (s.Max - s.Min) / 200
	}
	return s.snap(v, grain, false)
}

// Slider edits a number: drag it, with Shift for fine steps, or click it and type.
// While typing, the up and down arrows step.
type Slider struct {
	area   Area
	field  Field
	from   image.Point // where the press was
	x      float32     // where the pointer last was
	exact  float64     // the dragged value before snapping
	moving bool
	began  bool // this drag has changed the value
}

// Layout shows v over r and returns the value asked for.
func (s *Slider) Layout(c *Context, r image.Rectangle, v float64, scale Scale) (float64, Phase) {
	phase := Unchanged
	switch asked := c.Ring.stop(c, s, r); {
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
	c.Box(r, s.area.ground())
	if scale.bounded() {
		x := func(v float64) int {
			return r.Min.X + int(math.Round((scale.limit(v)-scale.Min)/(scale.Max-scale.Min)*float64(r.Dx())))
		}
		filled := c.Clip(image.Rect(x(0), r.Min.Y, x(v), r.Max.Y))
		c.Box(r, theme.Selected)
		filled.Pop()
	}
	c.TextCenter(c.Inset(r, 2, 0), FormatNumber(v)+scale.Unit, theme.Body)
	return v, phase
}

func (s *Slider) drag(c *Context, r image.Rectangle, v float64, scale Scale) (float64, Phase) {
	phase := Unchanged
	for e := range s.area.Events(c, r, pointer.CursorColResize) {
		switch e.Kind {
		case pointer.Press:
			s.from, s.x, s.exact, s.moving, s.began = e.Position.Round(), e.Position.X, v, false, false
		case pointer.Drag:
			if s.moving = s.moving || c.Moved(s.from, e.Position.Round()); !s.moving {
				continue
			}
			grain, fine := scale.perPixel(c, r.Dx()), e.Modifiers.Contain(key.ModShift)
			if fine {
				grain *= fineDrag
			}
			s.exact += float64(e.Position.X-s.x) * grain
			s.x = e.Position.X
			if next := scale.snap(s.exact, grain, fine); next != v {
				v, phase, s.began = next, phase.then(!s.began), true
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
		return scale.limit(typed), Began
	}
	return v, phase
}
