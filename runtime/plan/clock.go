package plan

import (
	"math"

	"github.com/weft/weft/graph/flat"
)

// Clock says which frame is drawn.
type Clock struct {
	Frame   int // the playhead
	FPS     float64
	Dropped int // the frames since the last one drawn that were skipped to keep time

	// Offset is the part of a frame by which a sample of motion blur comes after Frame.
	Offset float64
	// Played is the number of frames in the earlier laps of the playhead. Only what runs free counts them.
	Played int
	// Carried is the number of frames by which simulations are older than the playhead says, as they are when they
	// run on from one lap into the next.
	Carried int
}

// Seconds returns the time of the playhead.
func (c Clock) Seconds() float64 { return (float64(c.Frame) + c.Offset) / c.FPS }

// frameSlack is the part of a frame within which a time counts as that of the next frame. It absorbs rounding.
const frameSlack = 1e-6

// moment is the time that one node sees.
type moment struct {
	seconds float64
	loop    float64 // the position in the loop, from 0 to 1
	delta   float64 // the time since the last frame, in loops. It is 0 on the first two frames, as effects expect.
	count   int     // the value of the uniform frame

	fps, loopSeconds float64
}

// momentAt returns the moment at which a timebase's own clock shows a time. It has no delta and no count.
func momentAt(base flat.Timebase, seconds, fps float64) moment {
	loop := math.Mod(seconds/base.Loop, 1)
	if loop < 0 {
		loop++
	}
	return moment{seconds: seconds, loop: loop, fps: fps, loopSeconds: base.Loop}
}

// moment returns the time that a node with that timebase sees in a frame.
func (v *Values) moment(base flat.Timebase, clock Clock) moment {
	m := momentAt(base, v.secondsOn(base, clock.Seconds(), clock.FPS), clock.FPS)
	frames := float64(1+clock.Dropped) + clock.Offset
	if base.Retimer == "" {
		m.count = clock.Frame + clock.Carried
	} else {
		m.count = int(math.Floor(m.seconds*clock.FPS+frameSlack)) + clock.Carried
		before := v.secondsOn(base, clock.Seconds()-frames/clock.FPS, clock.FPS)
		frames = max(math.Abs(m.seconds-before)*clock.FPS, 1) // A simulation on a slow clock takes whole steps.
	}
	if m.count >= 2 {
		m.delta = frames / clock.FPS / base.Loop
	}
	return m
}

// Time returns what the uniforms time, deltaTime and frame hold in a frame, for a node with that timebase.
func (v *Values) Time(base flat.Timebase, clock Clock) (time, delta float64, frame int) {
	m := v.moment(base, clock)
	return m.loop, m.delta, m.count
}
