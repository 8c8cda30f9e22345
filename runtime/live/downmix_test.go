package live_test

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/runtime/plan"
)

// bassLevel is the low band's level for a sine at a tenth of full scale, which is -20 dB.
const bassLevel = 28.0 / 45

// bassIn returns the low band of a file that has a sine in each channel, at the given tenths of full scale.
// The layout is one that ffmpeg knows by name, or "" for channels that have no places.
func bassIn(t *testing.T, layout string, tenths ...float64) float64 {
	t.Helper()
	var channels []string
	for _, amplitude := range tenths {
		channels = append(channels, fmt.Sprintf("%g*sin(2*PI*80*t)", amplitude/10))
	}
	source := "aevalsrc=" + strings.Join(channels, "|") + ":d=0.5:s=48000"
	if layout != "" {
		source += ":c=" + layout
	}
	path := filepath.Join(t.TempDir(), "sound.wav")
	out, err := exec.Command("ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, path).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	track, err := live.OpenTrack(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer track.Close()
	return track.Inputs(plan.Clock{Frame: 1, FPS: 4}).Sound.Bands[expr.Bass]
}

func TestASoundHasOneLevelInEveryLayout(t *testing.T) {
	t.Parallel()
	stereo := bassIn(t, "stereo", 1, 1)
	if mono := bassIn(t, "mono", 1); mono != stereo || math.Abs(stereo-bassLevel) > 0.01 {
		t.Errorf("mono gives %v and stereo %v, want %v", mono, stereo, bassLevel)
	}
	for _, tt := range []struct {
		name, layout string
		tenths       []float64
	}{
		{"one channel that is marked as the left", "FL", []float64{1}},
		{"an uneven layout", "FL+FC+BL", []float64{1, 1, 1}},
		{"every speaker", "5.1", []float64{1, 1, 1, 1, 1, 1}},
		{"the front pair", "5.1", []float64{1, 1, 0, 0, 0, 0}},
		{"the centre", "5.1", []float64{0, 0, 1, 0, 0, 0}},
		{"the low-frequency channel", "5.1", []float64{0, 0, 0, 1, 0, 0}},
		{"the side pair", "7.1", []float64{0, 0, 0, 0, 0, 0, 1, 1}},
		{"the last input of a recorder", "", []float64{0, 0, 0, 0, 0, 0, 0, 0, 1}},
	} {
		if got := bassIn(t, tt.layout, tt.tenths...); math.Abs(got-stereo) > 0.001 {
			t.Errorf("%s gives %v, want %v", tt.name, got, stereo)
		}
	}
	if got := bassIn(t, "stereo", 2, 0); math.Abs(got-stereo) > 0.001 {
		t.Errorf("a panned sound gives %v, want the mean of its sides, %v", got, stereo)
	}
}

func TestAMicrophoneOnOneSideHasItsFullLevel(t *testing.T) {
	r := newRig(t, graph.Document{}, expr.Mapping{Modulator: expr.Bass})
	r.SetCard("interface")
	r.Set(live.Settings{Listen: true})
	r.await("the input", func(s live.Status) bool { return s.Listening })
	for side := range 2 {
		pcm := livetest.Tone(80, 0.1, 0.3)
		for sample := range slices.Chunk(pcm, 4) {
			copy(sample[2*side:], []byte{9, 0}) // an empty input is never quite silent
		}
		r.Speak(pcm)
		if got := r.now().Sound.Bands[expr.Bass]; math.Abs(got-bassLevel) > 0.01 {
			t.Errorf("with side %d unused, the level is %v, want %v", side, got, bassLevel)
		}
	}
}
