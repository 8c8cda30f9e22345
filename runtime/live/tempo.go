package live

import (
	"math"
	"time"
)

// DefaultBeats is the number of beats in a loop unless the settings say otherwise: four bars of four.
const DefaultBeats = 16

const (
	ticksPerBeat = 24
	// A tempo is the mean of at most this many of the latest beats.
	averagedBeats = 8
	// longestBeat is the pause after which a count starts again.
	longestBeat = 2 * time.Second
	// clockTolerance is how far a clock's tempo must move to count as changed, since each change moves the picture.
	clockTolerance = 0.004
)

// tempo holds the latest beats, from the user's taps and from MIDI clock.
type tempo struct {
	tapped, clocked beatTimes
	port            *openPort // the port whose clock is followed
	lastTick        time.Time
	ticks           int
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

// TapTempo marks a beat, at the time of the key press or click.
// From the second beat in a row, an Event gives the loop's length.
func (h *Hub) TapTempo(at time.Time) {
	h.update(func() bool {
		bpm := h.tempo.tapped.add(at)
		if bpm > 0 {
			h.announceTempo(bpm)
		}
		return bpm > 0
	})
}

// tick counts a tick of MIDI clock, and reports whether the tempo changed. If several devices send a clock,
// the first is followed until it stops. The caller holds the lock.
func (h *Hub) tick(port *openPort, now time.Time) (changed bool) {
	t := &h.tempo
	if now.Sub(t.lastTick) > longestBeat/ticksPerBeat*4 {
		t.port = port
		t.clocked = nil
		t.ticks = 0
	}
	if port != t.port {
		return false
	}
	h.keyboard.ticks++
	t.lastTick = now
	t.ticks++
	if t.ticks%ticksPerBeat != 1 {
		return false
	}
	bpm := t.clocked.add(now)
	settled := len(t.clocked) > averagedBeats/2 && bpm > 0
	changed = h.status.FollowClock && settled && math.Abs(bpm-h.status.BPM) > bpm*clockTolerance
	if changed {
		h.announceTempo(bpm)
	}
	return changed
}

// announceTempo publishes a tempo, and emits the length of loop that it gives. The caller holds the lock.
func (h *Hub) announceTempo(bpm float64) {
	beats := h.status.Beats
	if beats < 1 {
		beats = DefaultBeats
	}
	h.status.BPM = bpm
	h.emit(Event{Loop: float64(beats) * 60 / bpm})
}
