package plan

import (
	"math"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/flat"
)

// Clock says which frame is drawn.
type Clock struct {
	Frame   int
	FPS     float64
	Dropped int // the frames since the last one drawn that were skipped to keep time
}

// Time returns the frame's position in the loop of a timebase, from 0 to 1.
func (c Clock) Time(base flat.Timebase) float64 { return math.Mod(float64(c.Frame)/c.FPS/base.Loop, 1) }

// Delta returns the time since the last frame, in the same unit as Time. It is 0 on the first two frames, as effects
// expect.
func (c Clock) Delta(base flat.Timebase) float64 {
	if c.Frame < 2 {
		return 0
	}
	return float64(1+c.Dropped) / c.FPS / base.Loop
}

// moment is the time that a node's drivers and built-in values see.
type moment struct {
	seconds     float64
	loop, delta float64 // as Clock.Time and Clock.Delta give them
	count       int     // the frame's number
	fps         float64
	loopSeconds float64
}

// moment returns the time on a node's clock.
func (v *Values) moment(base flat.Timebase, clock Clock) moment {
	return moment{
		seconds:     float64(clock.Frame) / clock.FPS,
		loop:        clock.Time(base),
		delta:       clock.Delta(base),
		count:       clock.Frame,
		fps:         clock.FPS,
		loopSeconds: base.Loop,
	}
}

// Timing says what a TimeSlot holds.
type Timing struct{}

// timing is what Values remembers for its time slots.
type timing struct{}

// forget drops all that was worked out from a slot.
func (t *timing) forget(SlotID) {}

// timed returns the value of a TimeSlot.
func (v *Values) timed(SlotID, Clock) effects.Value { return effects.Value{} }
