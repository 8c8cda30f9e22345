package live

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/weft/weft/graph/expr"
)

const (
	// A band is measured in windows of bandWindow samples, bandHop apart. It rises at once, and falls as
	// the older ones fade, so its level needs no memory of earlier frames.
	bandWindow  = 2048
	bandHop     = 1024
	bandWindows = 7
	// onsetAge is how many hops back the level is taken that an onset rises from. An onset lasts about that long.
	onsetAge = 3

	analysedSamples = bandWindow + (bandWindows-1)*bandHop
	analysedBytes   = analysedSamples * sampleBytes

	// The levels at which a band is 0 and 1, in decibels from a sine at full scale.
	bandFloor, bandCeiling = -48, -3

	// Effects expect the spectrum of a browser's analyser: 128 bins, and this range of decibels.
	bins                           = 128
	spectrumFloor, spectrumCeiling = -100, -30
)

// bandEdges are in hertz, indexed by expr.Bass and the other bands.
var bandEdges = [4][2]float64{{20, 250}, {250, 2000}, {2000, 16000}, {20, 20000}}

// analyser turns sound into levels. The zero analyser is ready, for one goroutine at a time.
type analyser struct {
	long, short *transform
	mono        []float64
}

// analyse takes analysedBytes of sound, and describes the moment at which they end.
func (a *analyser) analyse(pcm []byte) expr.Sound {
	if a.mono == nil {
		a.long = newTransform(bandWindow)
		a.short = newTransform(2 * bins)
		a.mono = make([]float64, analysedSamples)
	}
	for i := range a.mono {
		left, right := sampleValue(pcm[i*sampleBytes:]), sampleValue(pcm[i*sampleBytes+2:])
		a.mono[i] = float64(left+right) / (1 << 16)
	}
	s := expr.Sound{Spectrum: a.spectrum(), Waveform: make([]float64, bins), Signals: signals(pcm)}
	s.Bands, s.Onsets = a.bands()
	for i, v := range a.mono[analysedSamples-bins:] {
		s.Waveform[i] = (1 + v) / 2
	}
	return s
}

// bands returns the level of each band, and how far it has just risen. The rise is that of the newest window over two
// earlier ones, so it needs no memory of earlier frames.
func (a *analyser) bands() (levels, onsets [4]float64) {
	var newest, earlier [4]float64
	const binsPerHertz = float64(bandWindow) / SampleRate
	for age := range bandWindows {
		powers := a.long.powers(a.mono[(bandWindows-1-age)*bandHop:])
		fade := 1 - float64(age)/bandWindows
		for band, edges := range bandEdges {
			sum := 0.0
			for _, p := range powers[int(math.Ceil(edges[0]*binsPerHertz)):int(math.Ceil(edges[1]*binsPerHertz))] {
				sum += p
			}
			loudness := level(sum/a.long.sine, bandFloor, bandCeiling)
			levels[band] = max(levels[band], loudness*fade)
			switch age {
			case 0:
				newest[band] = loudness
			case onsetAge, onsetAge + 1:
				earlier[band] = max(earlier[band], loudness)
			}
		}
	}
	for band := range onsets {
		onsets[band] = max(newest[band]-earlier[band], 0)
	}
	return levels, onsets
}

// spectrum is the mean over the newest window, as one short transform would flicker.
func (a *analyser) spectrum() []float64 {
	const blocks = bandWindow / (2 * bins)
	spectrum := make([]float64, bins)
	for block := range blocks {
		for i, p := range a.short.powers(a.mono[analysedSamples-(block+1)*2*bins:]) {
			spectrum[i] += p / blocks
		}
	}
	for i, p := range spectrum {
		spectrum[i] = level(p, spectrumFloor, spectrumCeiling)
	}
	return spectrum
}

// level maps a power to the range from 0 to 1, given the decibels of those two ends.
func level(power, floor, ceiling float64) float64 {
	return min(max((10*math.Log10(power)-floor)/(ceiling-floor), 0), 1)
}

// transform is a Fourier transform of one size, through a Blackman window.
type transform struct {
	fft                    *fourier.FFT
	window, windowed, bins []float64
	terms                  []complex128
	sine                   float64 // the sum of the powers of a sine at full scale
}

func newTransform(n int) *transform {
	t := &transform{
		fft:      fourier.NewFFT(n),
		window:   make([]float64, n),
		windowed: make([]float64, n),
		bins:     make([]float64, n/2),
	}
	for i := range t.window {
		phase := 2 * math.Pi * float64(i) / float64(n)
		t.window[i] = (0.42 - 0.5*math.Cos(phase) + 0.08*math.Cos(2*phase)) / float64(n)
		t.sine += t.window[i] * t.window[i] * float64(n) / 4
	}
	return t
}

// powers returns the power in each bin, for the start of samples. It is valid until the next call.
func (t *transform) powers(samples []float64) []float64 {
	for i, w := range t.window {
		t.windowed[i] = samples[i] * w
	}
	t.terms = t.fft.Coefficients(t.terms, t.windowed)
	for i := range t.bins {
		t.bins[i] = real(t.terms[i])*real(t.terms[i]) + imag(t.terms[i])*imag(t.terms[i])
	}
	return t.bins
}
