package stream

import (
	"math"
	"time"

	"github.com/weft/weft/runtime/stage"
)

// maxDrift is how far, in seconds, the frames' times may be from the clock's before they are set by it again.
const maxDrift = 0.25

// frameTimes gives frames their times. They follow the playhead, so that they are evenly spaced however unevenly the
// frames come, and stay near the clock.
type frameTimes struct {
	start  time.Time
	end    float64 // of the last frame that was due
	number int
}

// next returns the time at which a frame ends. It reports false for a frame that has come too soon.
func (t *frameTimes) next(f stage.Frame, now time.Time) (end float64, isDue bool) {
	frames := f.Number - t.number
	if t.start.IsZero() {
		t.start = now
		frames = 1
	}
	if !f.Again {
		t.number = f.Number
	}
	elapsed := now.Sub(t.start).Seconds()
	byClock := (math.Round(elapsed*f.FPS) + 1) / f.FPS
	end = t.end + float64(max(frames, 1))/f.FPS
	if f.Again || math.Abs(end-byClock) > maxDrift {
		end = byClock
	}
	if end < t.end+0.5/f.FPS {
		return t.end, false
	}
	t.end = end
	return end, true
}
