package plan

import (
	"math"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// exportEpoch is the date at the start of an export, which must give the same pictures on every day.
var exportEpoch = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// dateValue returns the value of effects.Date. now is the time on the wall clock, and is zero in an export.
func dateValue(now time.Time, seconds float64) effects.Value {
	if now.IsZero() {
		now = exportEpoch.Add(time.Duration(math.Round(seconds * float64(time.Second))))
	}
	hour, minute, second := now.Clock()
	sinceMidnight := float64(hour*3600+minute*60+second) + float64(now.Nanosecond())/1e9
	return effects.Vector(float64(now.Year()), float64(now.Month()), float64(now.Day()), sinceMidnight)
}

// pointerValue returns the value of a slot whose built-in value follows the pointer.
func pointerValue(s *Slot, p expr.Pointer) effects.Value {
	width := s.Value.Vec[0]
	height := s.Value.Vec[1]
	switch s.Builtin {
	case effects.UnitPointer:
		return effects.Vector(p.At[0], p.At[1])
	case effects.Pointer:
		return effects.Vector(p.At[0]*width, p.At[1]*height)
	}
	signed := func(pixels float64, positive bool) float64 {
		if positive {
			return pixels
		}
		return 0 - pixels // This never gives a negative zero.
	}
	return effects.Vector(p.Dragged[0]*width, p.Dragged[1]*height,
		signed(p.Pressed[0]*width, p.Down), signed(p.Pressed[1]*height, p.Clicked))
}
