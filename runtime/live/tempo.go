package live

import (
	"math"
	"time"
)

// DefaultBeats is the beats to a loop unless the settings say otherwise: four bars of four.
const DefaultBeats = 16

const (
	ticksPerBeat = 24
	// A tempo is the mean of at most this many of the latest beats.
	steadyBeats = 8
	// longestBeat is the pause after which a count starts afresh.
	longestBeat = 2 * time.Second
	// clockSlack is how far a clock's tempo must move to count as changed, since each change moves the picture.
	clockSlack = 0.004
)

// tempo is the beats so far.
type tempo struct {
	taps, beats pulse
	port        *openPort // the one whose clock is followed
	lastTick    time.Time
	ticks       int
}

// pulse is the times of the latest beats.
type pulse []time.Time

// beat adds one, and returns the beats a minute; 0 if it is too soon to tell.
func (p *pulse) beat(now time.Time) float64 {
	if n := len(*p); n > 0 && now.Sub((*p)[n-1]) > longestBeat {
		*p = nil
	}
	*p = append((*p)[max(len(*p)-steadyBeats, 0):], now)
	span := now.Sub((*p)[0])
	if span <= 0 {
		return 0
	}
	return math.Round(float64(len(*p)-1)/span.Minutes()*10) / 10
}

// Tap marks a beat, at the time of the key press or click. From the second in a row, an Event gives the loop's length.
func (h *Hub) Tap(at time.Time) {
	h.update(func() bool {
		bpm := h.tempo.taps.beat(at)
		if bpm > 0 {
			h.announceTempo(bpm)
		}
		return bpm > 0
	})
}

// tick needs the lock. Of several devices that send a clock, the first is heard until it stops.
func (h *Hub) tick(port *openPort, now time.Time) (news bool) {
	t := &h.tempo
	if now.Sub(t.lastTick) > longestBeat/ticksPerBeat*4 {
		t.port, t.beats, t.ticks = port, nil, 0
	}
	if port != t.port {
		return false
	}
	h.keyboard.ticks++
	t.lastTick = now
	if t.ticks++; t.ticks%ticksPerBeat != 1 {
		return false
	}
	bpm := t.beats.beat(now)
	if news = h.status.FollowClock && len(t.beats) > steadyBeats/2 && math.Abs(bpm-h.status.BPM) > bpm*clockSlack && bpm > 0; news {
		h.announceTempo(bpm)
	}
	return news
}

func (h *Hub) announceTempo(bpm float64) {
	beats := h.status.Beats
	if beats < 1 {
		beats = DefaultBeats
	}
	h.status.BPM = bpm
	h.emit(Event{Loop: float64(beats) * 60 / bpm})
}
