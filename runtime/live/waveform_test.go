package live

import (
	"math"
	"math/rand/v2"
	"testing"
)

// drums returns the loudness of 20 seconds of beats that die away, with quieter ones between them, over some noise.
func drums(bpm, offset, offbeat float64) []float64 {
	random := rand.New(rand.NewPCG(3, 4))
	loudness := make([]float64, int(math.Round(20/bucketSeconds)))
	for i := range loudness {
		loudness[i] = 0.05 * random.Float64()
		if beats := (float64(i+1)*bucketSeconds - offset) * bpm / 60; beats > 0 {
			loudness[i] += 0.6*math.Exp(-12*math.Mod(beats, 1)) + offbeat*math.Exp(-12*math.Mod(beats+0.5, 1))
		}
	}
	return loudness
}

func TestTheTempoIsFoundInASound(t *testing.T) {
	for _, tt := range []struct{ bpm, offset, offbeat float64 }{
		{128, 0.25, 0.2}, {75, 0, 0}, {174, 0.1, 0}, {97.5, 0.3, 0.2},
	} {
		got := findTempo(drums(tt.bpm, tt.offset, tt.offbeat))
		if math.Abs(got.BPM-tt.bpm) > 0.05 || math.Abs(got.Offset-tt.offset) > 0.02 {
			t.Errorf("%+v is found as %+v", tt, got)
		}
	}
	for name, loudness := range map[string][]float64{
		"noise": drums(120, 30, 0), "silence": make([]float64, 999), "none": nil,
	} {
		if got := findTempo(loudness); got.BPM != 0 {
			t.Errorf("%s has the tempo %+v", name, got)
		}
	}
}

func TestAPeakShowsAtEveryScale(t *testing.T) {
	peaks := make([]uint8, 10001)
	peaks[10000] = 255
	w := newWaveform(peaks)
	at := 10000.5 * bucketSeconds
	for length := bucketSeconds; length < 30; length *= 3 {
		if in, before := w.Peak(at-length, at+length), w.Peak(at-3*length, at-2*length); in != 1 || before != 0 {
			t.Errorf("over %v s the peak is %v, and before it %v", length, in, before)
		}
	}
	if w.Peak(-2, -1)+w.Peak(100, 200)+newWaveform(nil).Peak(0, 1) != 0 {
		t.Error("there is sound outside the track")
	}
}
