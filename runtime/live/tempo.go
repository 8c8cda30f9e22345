package live

import (
	"math"
	"time"
)

const (
	ticksPerBeat = 24
	// ticksPerPosition is the unit of MIDI's song position, which is a sixteenth note.
	ticksPerPosition = 6
	// A tempo is the mean of at most this many of the latest beats.
	averagedBeats = 8
	// longestBeat is the pause after which a count starts again.
	longestBeat = 2 * time.Second
	// clockTimeout is the pause after which a MIDI clock counts as gone.
	clockTimeout = longestBeat / ticksPerBeat * 4
	// maxJitter is how far the time of a tick is corrected at most.
	maxJitter = 5 * time.Millisecond
	// tempoTolerance is how far a tempo that is followed must move before the document is given it. The player makes up
	// for a smaller difference by its pace.
	tempoTolerance = 0.004
)

// Beat says where some music that Weft follows was at one moment.
type Beat struct {
	At       time.Time
	Position float64 // in beats
	BPM      float64
	// Period is 0 if Position counts from the start of the song. Otherwise Position may be wrong by any multiple of it.
	Period float64
}

// PositionAt returns the position at another time.
func (b Beat) PositionAt(t time.Time) float64 { return b.Position + t.Sub(b.At).Minutes()*b.BPM }

// midiClock follows the clock of one MIDI port.
type midiClock struct {
	port     *openPort
	lastTick time.Time
	ticks    int // since the clock was first heard
	beats    beatTimes
	bpm      float64 // 0 until enough beats have been counted

	position int       // in ticks, of the next tick
	at       time.Time // the time of the last tick, without its jitter; zero until there is one at this position
	located  bool      // A start or a song position has said where the song is.
	stopped  bool
}

// beatTimes are the times of the latest beats, oldest first.
type beatTimes []time.Time

// add records a beat, and returns the tempo in beats a minute. It returns 0 until there are two beats.
func (p *beatTimes) add(now time.Time) float64 {
	if n := len(*p); n > 0 && now.Sub((*p)[n-1]) > longestBeat {
		*p = nil
	}
	*p = append((*p)[max(len(*p)-averagedBeats, 0):], now)
	span := now.Sub((*p)[0])
	if span <= 0 {
		return 0
	}
	return math.Round(float64(len(*p)-1)/span.Minutes()*10) / 10
}

// TapTempo marks a beat, at the time of the key press or click. It returns the tempo, which is 0 for the first beat
// of a run.
func (h *Hub) TapTempo(at time.Time) float64 {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.taps.add(at)
}

// Beat returns the position of the MIDI clock or the sound that is followed. It reports false if there is none now.
func (h *Hub) Beat(now time.Time) (Beat, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	c := &h.clock
	if h.status.FollowClock && !c.stopped && !c.at.IsZero() && now.Sub(c.lastTick) < clockTimeout {
		b := Beat{At: c.at, Position: float64(c.position-1) / ticksPerBeat, BPM: c.bpm}
		if !c.located {
			b.Period = 1.0 / ticksPerBeat
		}
		return b, c.located || c.bpm > 0
	}
	return h.heard.beat, h.status.FollowSound && h.heard.beat.BPM > 0
}

// follows reports whether a port's clock is the one to follow. If several devices send a clock, the first is followed
// until it falls silent.
func (c *midiClock) follows(port *openPort, now time.Time) bool {
	if now.Sub(c.lastTick) > clockTimeout {
		if port != c.port {
			*c = midiClock{port: port}
		}
		c.beats = nil
		c.ticks = 0
	}
	return port == c.port
}

// transport acts on a start, a stop, a continue or a song position. The caller holds the lock.
func (h *Hub) transport(port *openPort, m midiMessage, now time.Time) {
	c := &h.clock
	if !c.follows(port, now) {
		return
	}
	c.at = time.Time{}
	switch m.status {
	case clockStart:
		h.keyboard.ticks = 0
		c.position = 0
		c.located = true
		c.stopped = false
	case songPosition:
		c.position = (int(m.second)<<7 | int(m.first)) * ticksPerPosition
		c.located = true
	default:
		c.stopped = m.status == clockStop
	}
}

// tick counts a tick of MIDI clock, and reports whether the tempo changed. The caller holds the lock.
func (h *Hub) tick(port *openPort, now time.Time) (changed bool) {
	c := &h.clock
	if !c.follows(port, now) {
		return false
	}
	h.keyboard.ticks++
	c.lastTick = now
	c.ticks++
	if !c.stopped {
		c.position++
		c.at = c.withoutJitter(now)
	}
	if c.ticks%ticksPerBeat != 1 {
		return false
	}
	bpm := c.beats.add(now)
	if len(c.beats) > averagedBeats/2 {
		c.bpm = bpm
	}
	return h.status.FollowClock && h.announceTempo(c.bpm)
}

// withoutJitter returns the time at which a tick that has just come was probably meant.
func (c *midiClock) withoutJitter(now time.Time) time.Time {
	if c.at.IsZero() || c.bpm == 0 {
		return now
	}
	expected := c.at.Add(time.Duration(float64(time.Minute) / c.bpm / ticksPerBeat))
	return now.Add(min(max(expected.Sub(now)*7/8, -maxJitter), maxJitter))
}

// announceTempo publishes and emits a tempo that is followed, and reports whether it is new. The caller holds the lock.
func (h *Hub) announceTempo(bpm float64) bool {
	if bpm == 0 || math.Abs(bpm-h.status.BPM) <= bpm*tempoTolerance {
		return false
	}
	h.status.BPM = bpm
	h.emit(Event{BPM: bpm})
	return true
}
