package widget

import (
	"image"
	"math"
)

// Scale is the range of a slider.
type Scale struct {
	Min, Max float64 // infinite where there is no limit
	Step     float64 // what a drag snaps to; 0 for any value
	Whole    bool    // only whole numbers, even when typed
	Loose    bool    // Min and Max are only far limits, and do not set the speed of a drag.
	Unit     string  // shown after the value

	// Soft lets a typed value and the arrow keys pass Min and Max, as far as Least and Most.
	Soft        bool
	Least, Most float64
}

func (s Scale) bounded() bool { return !s.Loose && s.Max > s.Min && !math.IsInf(s.Max-s.Min, 0) }

func (s Scale) limit(v float64) float64 {
	if s.Whole {
		v = math.Round(v)
	}
	return min(max(v, s.Min), s.Max) + 0 // Adding 0 turns -0 into 0.
}

// Limit returns the nearest value to v that may be typed.
func (s Scale) Limit(v float64) float64 {
	if s.Soft {
		s.Min, s.Max = s.Least, s.Most
	}
	return s.limit(v)
}

// withEnds returns the scale with the ends lo and 1 in place of any that it lacks.
func (s Scale) withEnds(lo float64) Scale {
	if math.IsInf(s.Min, 0) {
		s.Min = min(lo, s.Max-(1-lo))
	}
	if math.IsInf(s.Max, 0) || s.Max <= s.Min {
		s.Max = max(1, s.Min+(1-lo))
	}
	return s
}

// fraction returns how far v lies from Min to Max, from 0 to 1.
func (s Scale) fraction(v float64) float64 { return clamp01((v - s.Min) / (s.Max - s.Min)) }

// atFraction returns the value that a drag gives at that fraction of a control that is length pixels long.
func (s Scale) atFraction(fraction float64, length int, fine bool) float64 {
	grain := (s.Max - s.Min) / float64(max(length, 1))
	if fine {
		grain *= fineDrag
	}
	return s.snap(s.Min+fraction*(s.Max-s.Min), grain, fine)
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

// snap rounds v to the scale's step. With no step, or in a fine drag, it rounds to the decimal digit that a change
// of grain affects.
func (s Scale) snap(v, grain float64, fine bool) float64 {
	step := math.Pow(10, math.Floor(math.Log10(grain)))
	origin := 0.0
	if s.Step > 0 && (!fine || s.Whole) {
		step = s.Step
		if s.bounded() {
			origin = s.Min
		}
	}
	if v <= s.Min || v >= s.Max {
		return s.limit(v)
	}
	return s.limit(trimRoundingError(origin + math.Round((v-origin)/step)*step))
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
	return s.Limit(trimRoundingError(v + float64(steps)*step))
}

// Nearest returns the value of the scale that is nearest to v, as a drag would give it.
func (s Scale) Nearest(v float64) float64 {
	grain := 0.001
	if s.bounded() {
		grain = (s.Max - s.Min) / 200
	}
	return s.snap(v, grain, false)
}

// reaching returns the scale for a drag that starts at v. On a side where v has passed the end of a soft scale, only
// the hard limit stops the drag.
func (s Scale) reaching(v float64) Scale {
	if s.Soft && v < s.Min {
		s.Min = s.Least
	}
	if s.Soft && v > s.Max {
		s.Max = s.Most
	}
	return s
}
