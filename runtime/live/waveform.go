package live

import (
	"encoding/binary"
	"math"
	"math/cmplx"
	"slices"

	"github.com/weft/weft/graph"
)

// bucketSamples is how many samples are summed up in one level of a Waveform. That is about 6 ms.
const (
	bucketSamples = 256
	bucketSeconds = float64(bucketSamples) / SampleRate
)

// Waveform is the outline of a whole sound, for drawing it at any scale. It is never modified.
type Waveform struct {
	// Tempo is the tempo that was found in the sound. Its BPM is 0 if the sound has no steady beat.
	Tempo graph.Tempo

	// peaks[0] has the peak of each bucket of samples, from 0 to 255. Each later row has the greater of each pair in
	// the row before it.
	peaks [][]uint8
}

// Waveform reads the whole track and returns its outline.
func (t *Track) Waveform() *Waveform {
	const bucketsPerBlock = 256
	pcm := make([]byte, bucketsPerBlock*bucketSamples*sampleBytes)
	var peaks []uint8
	var loudness []float64
	for first := int64(0); first < t.samples; first += bucketsPerBlock * bucketSamples {
		block := pcm[:min(int64(len(pcm)), (t.samples-first)*sampleBytes)]
		t.read(block, first)
		for bucket := range slices.Chunk(block, bucketSamples*sampleBytes) {
			peak, rms := measureBucket(bucket)
			peaks = append(peaks, uint8(math.Ceil(peak*math.MaxUint8)))
			if float64(len(loudness))*bucketSeconds < tempoSeconds {
				loudness = append(loudness, rms)
			}
		}
	}
	w := newWaveform(peaks)
	w.Tempo = findTempo(loudness)
	return w
}

// measureBucket returns the peak and the root mean square of some 16-bit samples, each from 0 to 1.
func measureBucket(pcm []byte) (peak, rms float64) {
	var most, sum int64
	for i := 0; i+1 < len(pcm); i += 2 {
		sample := int64(int16(binary.LittleEndian.Uint16(pcm[i:])))
		most = max(most, sample, -sample)
		sum += sample * sample
	}
	const fullScale = 1 << 15
	return float64(most) / fullScale, math.Sqrt(float64(sum)/float64(len(pcm)/2)) / fullScale
}

// newWaveform returns the waveform whose buckets have those peaks.
func newWaveform(peaks []uint8) *Waveform {
	w := &Waveform{peaks: [][]uint8{peaks}}
	for len(peaks) > 1 {
		coarser := make([]uint8, 0, (len(peaks)+1)/2)
		for pair := range slices.Chunk(peaks, 2) {
			coarser = append(coarser, slices.Max(pair))
		}
		peaks = coarser
		w.peaks = append(w.peaks, peaks)
	}
	return w
}

// Peak returns the highest level, from 0 to 1, between two times in seconds. It takes the same time for any length,
// and in return may reach a quarter of that length beyond either end.
func (w *Waveform) Peak(from, to float64) float64 {
	first := max(int(math.Floor(from/bucketSeconds)), 0)
	last := min(int(math.Floor(to/bucketSeconds)), len(w.peaks[0])-1)
	if last < first {
		return 0
	}
	row := 0
	for last>>row-first>>row > 8 {
		row++
	}
	return float64(slices.Max(w.peaks[row][first>>row:last>>row+1])) / math.MaxUint8
}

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
