package live_test

import (
	"bytes"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/live/livetest"
)

func TestTheBeatIsFoundInTheLiveInput(t *testing.T) {
	const (
		bpm   = 150
		block = 20 * time.Millisecond
	)
	oneBeat := append(livetest.Tone(100, 0.8, 0.06), livetest.Tone(100, 0.01, 0.34)...)
	synctest.Test(t, func(t *testing.T) {
		devices := livetest.New()
		devices.SetCard("mixer")
		hub := live.NewHub(devices.Drivers(), func() {})
		defer hub.Close()
		hub.Set(live.Settings{Listen: true, FollowSound: true})
		synctest.Wait()
		start := time.Now()
		for pcm := range slices.Chunk(bytes.Repeat(oneBeat, 35), len(livetest.Tone(1, 1, block.Seconds()))) {
			time.Sleep(block)
			devices.Speak(pcm)
		}
		beat, ok := hub.Beat(time.Now())
		if offBy := math.Remainder(beat.PositionAt(start), 1); !ok || beat.BPM != bpm || math.Abs(offBy) > 0.05 {
			t.Errorf("the beat is %+v, %t, which is off by %v", beat, ok, offBy)
		}
		if events := hub.Events(); len(events) != 1 || events[0].BPM != bpm {
			t.Errorf("the events are %+v", events)
		}
	})
}
