package player

import (
	"math"
	"slices"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

const (
	// period is how often the picture is redrawn while something other than the playhead moves it.
	period = time.Second / graph.DefaultFPS
	// maxDropped bounds the time step that effects see after a stall.
	maxDropped = 5
	// maxSteps bounds the frames drawn for one command to step.
	maxSteps = 600
	// maxLateness is how far behind the wall clock a player that avoids dropping frames may fall.
	maxLateness = 250 * time.Millisecond
)

// pace says what a playing player does when it is late.
type pace int

const (
	keepTime   pace = iota // It drops the frames that it has missed.
	catchUp                // It draws them in quick succession, and drops them only past maxLateness.
	everyFrame             // It never drops a frame. Past maxLateness, it plays more slowly.
)

// lap is the part of the timeline that is played again and again.
type lap struct {
	first, end int
	// endless is set for a project that has no duration and no work range, and so is a loop with no beginning.
	// Its simulations run on into the next lap.
	endless bool
	// remainder is how much longer an endless loop is than its whole frames. It is waited out, so that the loop keeps
	// the tempo that it was given.
	remainder time.Duration
}

func lapOf(doc *graph.Document) lap {
	var l lap
	l.first, l.end = doc.WorkFrames()
	l.endless = doc.Timeline.Duration == 0 && doc.Timeline.Work == graph.Interval{}
	if l.endless {
		l.remainder = seconds(doc.Loop - doc.Timeline.Seconds(l.end))
	}
	return l
}

// seconds returns how long the lap takes.
func (l lap) seconds(fps float64) float64 { return float64(l.end-l.first)/fps + l.remainder.Seconds() }

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

// playhead decides which frame to draw.
type playhead struct {
	frame   int
	played  int // see plan.Clock
	carried int
	fps     float64   // as of the last frame
	loop    float64   // the length of the loop in seconds, as of the last frame
	started bool      // a frame has been drawn
	held    bool      // the engine has kept the state from before the last frame, and can draw it again
	due     time.Time // when the present frame ends; zero while paused
	// remainder is the lap.remainder while the present frame is the last of its lap, and otherwise 0.
	remainder time.Duration
}

// move is what advance needs to know.
type move struct {
	commands
	playing bool
	pace    pace
	lap     lap
	// stay keeps the playhead where it is, while a simulation is on its way there.
	stay bool
	// carry lets a simulation run on into the next lap.
	carry bool
}

func (p *playhead) period() time.Duration { return seconds(1 / p.fps) }

// nextAt returns when to draw the next frame. It is zero while paused.
func (p *playhead) nextAt() time.Time {
	if p.due.IsZero() {
		return p.due
	}
	return p.due.Add(p.remainder)
}

// advance moves the playhead, and returns the frames to draw. It reports whether the playhead has jumped, so that the
// state of simulations no longer belongs to it.
//
// While paused, the last frame is drawn again from the state that it began with. The engine keeps that state only
// on request, so pausing draws one more frame, which is the one that stays.
func (p *playhead) advance(m move, now time.Time) (run host.Run, jumped bool) {
	frames := 1
	dropped := 0
	switch {
	case m.seek || m.steps < 0:
		if m.seek {
			p.frame = m.frame
		}
		frames = m.steps
		jumped = true
		p.played = 0
	case m.stay:
		frames = m.steps
		jumped = true
	case !p.started:
		frames = 0
	case m.steps > 0:
		frames = min(m.steps, maxSteps)
		run.WarmUpFrames = frames - 1
	case m.playing && !p.due.IsZero():
		dropped = p.framesToDrop(m.pace, now)
		frames += dropped
	case !m.playing && p.held && len(m.pulses) == 0:
		frames = 0
		run.Again = true
	}
	p.frame = max(p.frame+frames, 0)
	p.started = true
	switch {
	case !m.playing:
		p.due = time.Time{}
	case p.due.IsZero() || jumped:
		p.due = now.Add(p.period())
	default:
		p.due = p.due.Add(time.Duration(frames) * p.period())
	}
	if frames > 0 && p.frame >= m.lap.end {
		p.wrap(m.lap)
		jumped = jumped || !m.carry
	}
	p.remainder = 0
	if p.frame == m.lap.end-1 {
		p.remainder = m.lap.remainder
	}
	if jumped || !m.carry {
		p.carried = 0
	}
	run.Clock = p.clock()
	run.Clock.Dropped = min(dropped, maxDropped)
	run.Snapshot = !m.playing
	// A frame with a pulse is never drawn again, because that would undo the pulse.
	p.held = run.Snapshot && len(m.pulses) == 0
	return run, jumped
}

func (p *playhead) clock() plan.Clock {
	return plan.Clock{Frame: p.frame, FPS: p.fps, Played: p.played, Carried: p.carried}
}

// framesToDrop returns how many frames to skip, when the next one is due.
func (p *playhead) framesToDrop(pace pace, now time.Time) int {
	late := now.Sub(p.due)
	if pace == keepTime || pace == catchUp && late > maxLateness {
		return max(int(late/p.period()), 0)
	}
	if late > maxLateness {
		p.due = now
	}
	return 0
}

// lateness returns how many frames behind the wall clock the playhead is.
func (p *playhead) lateness(now time.Time) float64 {
	if p.due.IsZero() {
		return 0
	}
	return math.Floor(max(now.Sub(p.due).Seconds()*p.fps+1, 0))
}

// wrap takes the playhead from the end of a lap, or beyond that, back into it.
func (p *playhead) wrap(l lap) {
	laps := (p.frame - l.first) / (l.end - l.first)
	back := laps * (l.end - l.first)
	p.frame -= back
	p.played += back
	p.carried += back
	if !p.due.IsZero() {
		p.due = p.due.Add(time.Duration(laps) * l.remainder)
	}
}

// follow keeps the playhead's time when the frame rate changes. It also keeps its position in an endless loop that
// gets another length, so that a new tempo makes no jump, unless there is an audio file or a clip on
// the project's own clock.
func (p *playhead) follow(doc *graph.Document, loaded *plan.Plan, playing bool) {
	before := *p
	p.fps = doc.Timeline.Rate()
	p.loop = doc.Loop
	if before.fps == 0 {
		return
	}
	scale := p.fps / before.fps
	if p.loop != before.loop && playing && lapOf(doc).endless && doc.Audio == "" && !hasClip(loaded) {
		scale *= p.loop / before.loop
	}
	p.frame = int(math.Round(float64(p.frame) * scale))
	if !p.due.IsZero() && scale != 1 { // The rounding must neither skip a beat nor move it.
		p.frame = int(float64(before.frame) * scale)
		p.remainder = 0
		p.due = p.due.Add(seconds((float64(p.frame+1) - float64(before.frame+1)*scale) / p.fps))
	}
	p.played = int(math.Round(float64(p.played) * p.fps / before.fps))
}

// hasClip reports whether a plan plays a clip on the project's own clock.
func hasClip(p *plan.Plan) bool {
	return slices.ContainsFunc(p.Textures, func(t plan.Texture) bool {
		isItsNode := func(n plan.Node) bool { return n.Path == t.Feed.Node && n.Timebase.Retimer == "" }
		return t.Feed != nil && t.Feed.IsPlayed() && slices.ContainsFunc(p.Nodes, isItsNode)
	})
}
