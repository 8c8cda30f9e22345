package player

import (
	"math"
	"slices"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

const (
	period = time.Second / FPS
	// maxDropped bounds the time step that effects see after a stall.
	maxDropped = 5
	// maxSteps bounds the frames drawn for one request to step.
	maxSteps = 10 * FPS
)

// clock decides which frame to draw.
type clock struct {
	frame   int
	loop    float64   // its seconds, as of the last frame
	started bool      // a frame has been drawn
	held    bool      // the last frame can be drawn again
	due     time.Time // when the next frame is, while playing; zero while paused
}

// tick returns the frame that w calls for, and how many to draw before it.
//
// While paused, the last frame is drawn again from the state that it began with. That state is kept
// only on request, so pausing draws one more frame, which is the one that stays.
func (c *clock) tick(w wishes, now time.Time) (f engine.Frame, lead int) {
	advance, dropped := 1, 0
	switch {
	case w.seek || w.steps < 0:
		if w.seek {
			c.frame = w.frame
		}
		advance, c.due = w.steps, time.Time{}
	case !c.started:
		advance = 0
	case w.steps > 0:
		advance = min(w.steps, maxSteps)
		lead = advance - 1
	case w.playing && !c.due.IsZero():
		dropped = max(int(now.Sub(c.due)/period), 0)
		advance += dropped
	case !w.playing && c.held && len(w.pulses) == 0:
		advance, f.Again = 0, true
	}
	c.frame, c.started, c.held = max(c.frame+advance, 0), true, !w.playing
	switch {
	case !w.playing:
		c.due = time.Time{}
	case c.due.IsZero():
		c.due = now.Add(period)
	default:
		c.due = c.due.Add(time.Duration(advance) * period)
	}
	f.Clock, f.Hold = plan.Clock{Frame: c.frame, FPS: FPS, Dropped: min(dropped, maxDropped)}, c.held
	return f, lead
}

// keepPlace keeps the position in the loop when the plan's loop gets another length, so that a new tempo
// makes no jump. It gives way to an audio file and to videos, which go by the count of frames.
func (c *clock) keepPlace(doc *graph.Document, p *plan.Plan, playing bool) {
	was := c.loop
	if c.loop = doc.Loop; was == 0 || was == c.loop || !playing || doc.Audio != "" {
		return
	}
	if !slices.ContainsFunc(p.Textures, isClip) {
		c.frame = int(math.Round(float64(c.frame) * c.loop / was))
	}
}

func isClip(t plan.Texture) bool {
	return t.Feed != nil && t.Feed.Moves() && t.Feed.Kind != media.CameraSource
}
