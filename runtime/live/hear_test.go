package live_test

import (
	"bytes"
	"encoding/binary"
	"path/filepath"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/runtime/plan"
)

// countingSound returns a second of sound in which each sample holds its own number.
func countingSound() (pcm []byte) {
	for i := range uint32(live.SampleRate) {
		pcm = binary.LittleEndian.AppendUint32(pcm, i)
	}
	return pcm
}

const frameBytes = 4 * live.SampleRate / 60

func TestARecordingHearsTheProjectWhileItIsMuted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "count.wav")
	sound := countingSound()
	livetest.WriteWAV(t, path, sound)
	r := newRig(t, graph.Document{Audio: path}, nil)
	r.Set(live.Settings{Mute: true})
	r.await("the sound", func(s live.Status) bool { return s.TrackSeconds > 0 })
	var cursor int64
	// The sound does not jump for a frame that is skipped, but it does for a seek.
	for _, step := range []struct{ frame, heard int }{{0, 0}, {1, 1}, {3, 2}, {40, 40}, {41, 41}} {
		pcm := make([]byte, frameBytes)
		r.Hub.Hear(pcm, &cursor, plan.Clock{Frame: step.frame, FPS: 60})
		if !bytes.Equal(pcm, sound[step.heard*frameBytes:][:frameBytes]) {
			t.Errorf("frame %d is heard from sample %d", step.frame, binary.LittleEndian.Uint32(pcm))
		}
	}
}

func TestARecordingHearsTheLiveInputWithNoGap(t *testing.T) {
	r := newRig(t, graph.Document{}, nil)
	r.SetCard("mixer")
	r.Set(live.Settings{Listen: true})
	r.await("the input", func(s live.Status) bool { return s.Listening })
	var cursor int64
	var spoken, heard []byte
	for frame := range 360 { // That is longer than the hub keeps.
		if frame%3 == 0 {
			block := countingSound()[frame%60*frameBytes:][:3*frameBytes]
			spoken = append(spoken, block...)
			r.Speak(block)
		}
		pcm := make([]byte, frameBytes)
		r.Hub.Hear(pcm, &cursor, plan.Clock{Frame: frame, FPS: 60})
		heard = append(heard, pcm...)
	}
	if !bytes.Contains(heard, spoken[:350*frameBytes]) {
		t.Error("the sound has a gap")
	}
}

func TestARecordingFallsSilentWhenTheLiveInputIsLost(t *testing.T) {
	r := newRig(t, graph.Document{}, nil)
	r.SetCard("mixer")
	r.Set(live.Settings{Listen: true})
	r.await("the input", func(s live.Status) bool { return s.Listening })
	r.Speak(countingSound())
	r.SetCard("")
	r.await("the loss of the input", func(s live.Status) bool { return !s.Listening })
	var cursor int64
	for frame := range 30 {
		pcm := make([]byte, frameBytes)
		r.Hub.Hear(pcm, &cursor, plan.Clock{Frame: frame, FPS: 60})
		if !bytes.Equal(pcm, make([]byte, frameBytes)) {
			t.Fatalf("frame %d repeats sample %d of the lost input", frame, binary.LittleEndian.Uint32(pcm))
		}
	}
}
