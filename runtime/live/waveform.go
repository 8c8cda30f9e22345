package live

import (
	"math"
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
		sample := int64(sampleValue(pcm[i:]))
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
