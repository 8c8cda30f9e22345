package live

import (
	"math"
	"testing"
	"time"
)

func TestAJitteryClockGivesASteadyTempo(t *testing.T) {
	h, now := &Hub{}, time.Unix(1, 0)
	drums, other := &openPort{}, &openPort{}
	play := func(bpm float64, beats int) []Event {
		for i := range beats * ticksPerBeat {
			now = now.Add(time.Duration(float64(time.Minute) / bpm / ticksPerBeat))
			h.receive(drums, midiMessage{status: clockTick}, now.Add(time.Duration(i%5)*time.Millisecond/2))
			h.receive(other, midiMessage{status: clockTick}, now)
		}
		return h.Events()
	}
	if events := play(120, 16); events != nil {
		t.Errorf("a clock that is not followed gives %v", events)
	}
	h.status.FollowClock = true
	if events := play(120, 64); len(events) != 1 || math.Abs(events[0].BPM-120) > 0.15 {
		t.Errorf("120 a minute gives %v", events)
	}
	if events := play(96, 16); len(events) == 0 || math.Abs(events[len(events)-1].BPM-96) > 0.1 {
		t.Errorf("96 a minute gives %v", events)
	}
}
