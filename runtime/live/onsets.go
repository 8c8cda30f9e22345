package live

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/weft/weft/graph"
)

// This file finds the tempo of a sound from the onsets in its loudness.

// The tempo is looked for in the first tempoSeconds of a sound, between these numbers of beats a minute.
const (
	tempoSeconds = 120
	slowestBPM   = 70
	fastestBPM   = 180
)

// onset is a moment at which the sound becomes louder.
type onset struct{ seconds, strength float64 }

// findOnsets returns the sharpest rises of loudness, with at most one in about 50 ms.
func findOnsets(loudness []float64) []onset {
	const window = 8 // buckets
	rises := make([]float64, len(loudness)+1)
	for i, level := range loudness {
		before := 0.0
		for _, earlier := range loudness[max(i-window, 0):i] {
			before = max(before, earlier)
		}
		rises[i] = level - before
	}
	least := max(slices.Max(rises)/16, 0.002)
	var onsets []onset
	for i, rise := range rises {
		if rise > least && rise == slices.Max(rises[max(i-window, 0):min(i+window, len(rises))]) {
			onsets = append(onsets, onset{float64(i) * bucketSeconds, rise})
		}
	}
	return onsets
}

// pulse returns the onsets' Fourier component at a tempo. Its size is how well they fall on the beats, from 0 to 1,
// and its angle is where the beats lie.
func pulse(onsets []onset, bpm float64) complex128 {
	var sum complex128
	total := 0.0
	for _, o := range onsets {
		sum += cmplx.Rect(o.strength, 2*math.Pi*o.seconds*bpm/60)
		total += o.strength
	}
	return sum / complex(total, 0)
}

// findTempo returns the steady tempo that fits a sound best, or the zero Tempo if none stands out from chance.
func findTempo(loudness []float64) graph.Tempo {
	onsets := findOnsets(loudness)
	if len(onsets) == 0 {
		return graph.Tempo{}
	}
	// Onsets between the beats support a tempo. A pulse at half of it suggests that it is twice the true one.
	score := func(bpm float64) float64 {
		return cmplx.Abs(pulse(onsets, bpm)) + cmplx.Abs(pulse(onsets, 2*bpm))/2 - cmplx.Abs(pulse(onsets, bpm/2))/3
	}
	best, bestScore := 0.0, 0.0
	search := func(from, to, perBPM float64) {
		for i := math.Round(from * perBPM); i <= to*perBPM; i++ {
			if s := score(i / perBPM); s > bestScore {
				best, bestScore = i/perBPM, s
			}
		}
	}
	search(slowestBPM, fastestBPM, 10)
	search(best-0.1, best+0.1, 100)
	if bestScore < max(0.3, 4/math.Sqrt(float64(len(onsets)))) {
		return graph.Tempo{}
	}
	if score(math.Round(best)) > 0.97*bestScore { // Most music is made at a whole tempo.
		best = math.Round(best)
	}
	offset := cmplx.Phase(pulse(onsets, best)) / (2 * math.Pi) * 60 / best
	if offset < -4*bucketSeconds {
		offset += 60 / best
	}
	return graph.Tempo{BPM: best, Offset: math.Round(max(offset, 0)*1000) / 1000}
}
