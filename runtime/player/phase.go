package player

import (
	"math"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live"
)

const (
	// maxSlew is the part of its period by which a frame is hurried or held back, to bring the playhead into phase.
	maxSlew = 0.25
	// maxSlewedBeats is the largest error of phase that is made up in that way. For a larger one the playhead jumps.
	maxSlewedBeats = 0.125
)

// phase keeps the playhead on the beat of some music. It changes only when frames are drawn, and which, so the picture
// stays a function of the playhead.
type phase struct {
	owed float64 // the beats by which the playhead has yet to move on, or back if this is negative
	// offset is how far the user wants the playhead to be ahead of the music that is followed.
	offset float64
	period float64 // the live.Beat.Period of that music
}

// alignment asks for a multiple of some beats to fall on a time.
type alignment struct {
	at    time.Time
	beats float64
}

// keepPhase moves the playhead, or the time of its next frame, towards the beat. Call it once for each frame.
func (m *machine) keepPhase(c commands, now time.Time) {
	p := &m.playhead
	if !m.playing || p.due.IsZero() || c.seek {
		m.phase.owed = 0
		return
	}
	doc := m.loaded.doc
	tempo := doc.Timeline.Tempo
	// This is where the playhead would be at a time, if it had no frames and all that it is owed.
	beatAt := func(t time.Time) float64 {
		return tempo.Beat(float64(p.frame+1)/p.fps+t.Sub(p.due).Seconds()) + m.phase.owed
	}
	nudge := c.nudge
	if c.align.beats > 0 {
		nudge -= math.Remainder(beatAt(c.align.at), c.align.beats)
	}
	m.phase.owed += nudge
	if music, ok := m.hub.Beat(now); ok {
		m.phase.follow(music, nudge, music.PositionAt(now)-beatAt(now), lapOf(doc).seconds(p.fps)*tempo.Rate()/60)
	}
	m.phase.pay(p, doc)
}

// follow takes in by how many beats some music is ahead of the playhead. nudge has just been added to what is owed.
func (ph *phase) follow(music live.Beat, nudge, ahead, lapBeats float64) {
	if music.Period != ph.period {
		ph.period = music.Period
		ph.offset = 0
	}
	ph.offset += nudge
	period := music.Period
	if period == 0 {
		period = lapBeats
	}
	ph.owed += math.Remainder(ahead+ph.offset, period)
}

// pay moves the playhead by all that it is owed, or by as much as one frame can hide.
func (ph *phase) pay(p *playhead, doc *graph.Document) {
	perSecond := doc.Timeline.Tempo.Rate() / 60
	owed := ph.owed / perSecond
	if math.Abs(ph.owed) <= maxSlewedBeats {
		paid := min(max(owed, -maxSlew/p.fps), maxSlew/p.fps)
		p.due = p.due.Add(-seconds(paid))
		ph.owed -= paid * perSecond
		return
	}
	// The jump is always forwards, round the lap if need be, so that simulations and clips never have to go back.
	length := lapOf(doc).seconds(p.fps)
	owed -= length * math.Floor(owed/length)
	frames := math.Floor(owed * p.fps)
	p.frame += int(frames)
	p.due = p.due.Add(-seconds(owed - frames/p.fps))
	ph.owed = 0
}
