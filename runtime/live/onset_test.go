package live

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/weft/weft/graph/expr"
)

func TestAnOnsetMarksTheStartOfASoundInItsOwnBand(t *testing.T) {
	const threshold = 0.15
	var a analyser
	// The sound is a steady high tone, which a low one joins at sample 0.
	for _, tt := range []struct {
		seconds float64
		isOnset bool
	}{{-0.05, false}, {0.03, true}, {0.07, true}, {0.2, false}} {
		pcm := make([]byte, analysedBytes)
		for i := range analysedSamples {
			at := tt.seconds - float64(analysedSamples-i)/SampleRate
			v := 0.2 * math.Sin(2*math.Pi*5000*at)
			if at > 0 {
				v += 0.4 * math.Sin(2*math.Pi*80*at)
			}
			for channel := range 2 {
				binary.LittleEndian.PutUint16(pcm[i*sampleBytes+2*channel:], uint16(int16(v*math.MaxInt16)))
			}
		}
		onsets := a.analyse(pcm).Onsets
		if onsets[expr.Bass] >= threshold != tt.isOnset || onsets[expr.Treble] >= threshold {
			t.Errorf("at %v s the onsets are %v", tt.seconds, onsets)
		}
	}
}
