package media

import (
	"cmp"
	"math"
	"slices"
)

const (
	// fallbackRate is that of a clip which gives no sign of its own.
	fallbackRate = 25
	// coarsestClock is the longest tick, in seconds, that is taken for a clock and not for a count of frames.
	coarsestClock = 1.0 / 500
)

// frameTimes turns ascending timestamps into the seconds at which frames begin, from 0, and at which the last ends.
// lastDuration is what the file says of the last frame, in ticks.
//
// A container rounds its timestamps: Matroska stores frame 1 of 60 a second at 17 ms, which is after it is due.
// So frames that keep to a rate, exactly or with a camera's jitter, are put back on the grid of that rate.
func (v VideoStream) frameTimes(stamps []int64, lastDuration int64) (starts []float64, end float64) {
	tick := v.tick()
	starts = make([]float64, len(stamps))
	for i, stamp := range stamps {
		starts[i] = float64(stamp-stamps[0]) * tick
	}
	last := starts[len(starts)-1]
	hold := v.lastHold(starts, float64(lastDuration)*tick)
	if rate := v.gridRate(starts); rate > 0 {
		snap(starts, rate)
		return starts, starts[len(starts)-1] + max(math.Round(hold*rate), 1)/rate
	}
	if tick <= coarsestClock {
		for i := 1; i < len(starts); i++ {
			starts[i] -= 0.9 * tick // With the first frame's rounding, it may be almost a tick late.
		}
	}
	return starts, last + hold
}

// lastHold returns how long the last frame is shown: as stated, unless that is much less than the frames before it.
func (v VideoStream) lastHold(starts []float64, stated float64) float64 {
	if len(starts) == 1 {
		return cmp.Or(stated, 1/cmp.Or(v.Rate, fallbackRate))
	}
	steps := make([]float64, len(starts)-1)
	for i := range steps {
		steps[i] = starts[i+1] - starts[i]
	}
	final := steps[len(steps)-1]
	slices.Sort(steps)
	if usual := min(steps[len(steps)/2], final); stated < 0.6*usual {
		return usual
	}
	return stated
}

// gridRate returns the rate that the frames keep to, or 0 if there is none.
func (v VideoStream) gridRate(starts []float64) float64 {
	rates := []float64{standardRate(v.Rate), standardRate(v.MeanRate)}
	if len(starts) > 1 {
		measured := float64(len(starts)-1) / starts[len(starts)-1]
		rates = append(rates, math.Round(measured), ntscRate(measured), measured)
	}
	tick := v.tick()
	rates = slices.DeleteFunc(rates, func(rate float64) bool { return rate <= 0 || 3*tick*rate > 1 })
	for _, rate := range rates {
		offGrid := func(start float64) bool { return math.Abs(start-math.Round(start*rate)/rate) > tick }
		if !slices.ContainsFunc(starts, offGrid) {
			return rate
		}
	}
	for _, rate := range rates[:max(len(rates)-1, 0)] {
		if isNearlySteady(starts, rate) {
			return rate
		}
	}
	return 0
}

// ntscRate returns the nearest rate that is 1000/1001 of a whole number.
func ntscRate(rate float64) float64 { return math.Round(rate*1.001) / 1.001 }

// standardRate undoes the rounding of a stated rate.
func standardRate(rate float64) float64 {
	for _, standard := range []float64{math.Round(rate), ntscRate(rate)} {
		if math.Abs(rate-standard) < 1e-4*rate {
			return standard
		}
	}
	return rate
}

// isNearlySteady reports whether nine frames in ten follow the one before by about a period of the rate, and
// stray from it to both sides. Frames that are all early or all late have another rate.
func isNearlySteady(starts []float64, rate float64) bool {
	var steady, drift float64
	for i := 1; i < len(starts); i++ {
		if stray := (starts[i]-starts[i-1])*rate - 1; math.Abs(stray) < 0.25 {
			steady++
			drift += stray
		}
	}
	return steady >= 0.9*float64(len(starts)-1) && math.Abs(drift) < 0.25+0.005*steady
}

// snap moves each time to the nearest multiple of the rate's period, unless that would hide the frame before it.
func snap(starts []float64, rate float64) {
	for i := 1; i < len(starts); i++ {
		nearest := math.Round(starts[i]*rate) / rate
		if nearest <= starts[i-1] {
			nearest = max(starts[i], starts[i-1])
		}
		starts[i] = nearest
	}
}

// addFields puts the time of each frame's second field after that of its first.
func addFields(starts []float64, end float64) []float64 {
	fields := make([]float64, 0, 2*len(starts))
	for i, start := range starts {
		next := end
		if i+1 < len(starts) {
			next = starts[i+1]
		}
		fields = append(fields, start, (start+next)/2)
	}
	return fields
}
