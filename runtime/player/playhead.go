package player

import (
	"math"
	"slices"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// FPS is the rate at which a player counts frames.
const FPS = 60

const (
	period = time.Second / FPS
	// maxDropped bounds the time step that effects see after a stall.
	maxDropped = 5
	// maxSteps bounds the frames drawn for one command to step.
	maxSteps = 10 * FPS
)

// playhead decides which frame to draw.
type playhead struct {
	frame   int
	loop    float64   // the length of the loop in seconds, as of the last frame
	started bool      // a frame has been drawn
	held    bool      // the engine has kept the state from before the last frame, and can draw it again
	due     time.Time // when to draw the next frame; zero while paused
}

// advance moves the playhead, and returns the frames to draw.
//
// While paused, the last frame is drawn again from the state that it began with. The engine keeps that state only
// on request, so pausing draws one more frame, which is the one that stays.
func (p *playhead) advance(playing bool, c commands, now time.Time) (run host.Run) {
	frames := 1
	dropped := 0
	switch {
	case c.seek || c.steps < 0:
		if c.seek {
			p.frame = c.frame
		}
		frames = c.steps
		p.due = time.Time{}
	case !p.started:
		frames = 0
	case c.steps > 0:
		frames = min(c.steps, maxSteps)
		run.WarmUpFrames = frames - 1
	case playing && !p.due.IsZero():
		dropped = max(int(now.Sub(p.due)/period), 0)
		frames += dropped
	case !playing && p.held && len(c.pulses) == 0:
		frames = 0
		run.Again = true
	}
	p.frame = max(p.frame+frames, 0)
	p.started = true
	switch {
	case !playing:
		p.due = time.Time{}
	case p.due.IsZero():
		p.due = now.Add(period)
	default:
		p.due = p.due.Add(time.Duration(frames) * period)
	}
	run.Clock = plan.Clock{Frame: p.frame, FPS: FPS, Dropped: min(dropped, maxDropped)}
	run.Snapshot = !playing
	// A frame with a pulse is never drawn again, because that would undo the pulse.
	p.held = run.Snapshot && len(c.pulses) == 0
	return run
}

// followLoop keeps the position in the loop when the loop gets another length, so that a new tempo makes no jump.
// It does nothing if there is an audio file or a clip, because those go by the count of frames.
func (p *playhead) followLoop(doc *graph.Document, loaded *plan.Plan, playing bool) {
	before := p.loop
	p.loop = doc.Loop
	if before == 0 || before == p.loop || !playing || doc.Audio != "" || slices.ContainsFunc(loaded.Textures, isClip) {
		return
	}
	p.frame = int(math.Round(float64(p.frame) * p.loop / before))
}

func isClip(t plan.Texture) bool { return t.Feed != nil && t.Feed.Moves() }
