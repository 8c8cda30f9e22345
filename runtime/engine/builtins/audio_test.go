package builtins

import (
	"math"
	"testing"

	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
)

func init() {
	// The sweeps play no sound, so these parameters are covered by the tests below.
	sweepHints["synth.audioScope"] = sweepHint{invisible: []string{"gain"}}
	sweepHints["synth.audioSpectrum"] = sweepHint{invisible: []string{"gain", "bass"}}
}

// drawWithAudio draws a frame of a chain while both audio uniforms hold the first 128 values of the function sample.
// The chain keeps its state from the last call.
func (f fixture) drawWithAudio(chain string, frame int, sample func(i int) float64) testImage {
	samples := make([]float64, 128)
	for i := range samples {
		samples[i] = sample(i)
	}
	f.Load(f.document(chain, 128, 100))
	heard := &expr.Inputs{Sound: expr.Sound{Waveform: samples, Spectrum: samples}}
	return testImage{f.Draw(engine.Frame{Clock: plan.Clock{Frame: frame}, Inputs: heard})}
}

// topOf returns the first row in which a column has something drawn, or the height if none has.
func (p testImage) topOf(x int) (y int) {
	for y < p.Rect.Dy() && p.NRGBAAt(x, y).A < 64 {
		y++
	}
	return y
}

func TestScopeTracesTheWaveform(t *testing.T) {
	wave := func(i int) float64 { return 0.5 + 0.15*math.Sin(float64(i)/25) }
	got := newFixture(t).drawWithAudio("audioScope(gain: 2, size: 1, thickness: 2, fill: 0, groundOpacity: 0)", 0, wave)
	for x := range 128 {
		if top, want := got.topOf(x), 50-200*(wave(x)-0.5)-1.5; math.Abs(float64(top)-want) > 2.5 {
			t.Fatalf("column %d starts at row %d, want %.1f", x, top, want)
		}
	}
}

func TestScopeTakesNoInputForSilence(t *testing.T) {
	f := newFixture(t)
	const scope = "audioScope(groundOpacity: 0)"
	unplugged := f.drawWithAudio(scope, 0, func(int) float64 { return 0 })
	silent := f.drawWithAudio(scope, 0, func(int) float64 { return 0.5 })
	if _, most := unplugged.diff(silent); most > 1 || silent.meanRed() == 0 {
		t.Errorf("they differ by %.1f, and silence has a mean of %.3f", most, silent.meanRed())
	}
}

// toneAt returns a spectrum that is at half strength in one bin.
func toneAt(bin int) func(int) float64 {
	return func(i int) float64 {
		if i == bin {
			return 0.5
		}
		return 0
	}
}

// With full bass detail, four bands start at bins 0, 2, 10 and 37.
func TestSpectrumGivesLowNotesMoreBars(t *testing.T) {
	f := newFixture(t)
	const spectrum = "audioSpectrum(bands: 4, bass: 1, fall: 0, groundOpacity: 0)"
	for band, bin := range []int{1, 5, 20, 127} {
		if top := f.drawWithAudio(spectrum, 0, toneAt(bin)).topOf(20 + 29*band); top > 60 {
			t.Errorf("bin %d raises band %d only to row %d", bin, band, top)
		}
	}
}

func TestSpectrumRaisesOneBarAndLetsItsPeakFall(t *testing.T) {
	const spectrum = "audioSpectrum(bands: 4, bass: 0, gain: 1.5, size: 1, fall: 25, idle: 0, groundOpacity: 0)"
	f := newFixture(t)
	// The floor is at row 94, and a full bar is 88 rows high.
	tone := f.drawWithAudio(spectrum, 0, toneAt(70))
	for band, want := range []int{92, 92, 26, 92} {
		if top := tone.topOf(20 + 29*band); top < want-2 || top > want+2 {
			t.Errorf("band %d starts at row %d, want %d", band, top, want)
		}
	}
	// In one frame the peak falls by a tenth of a full bar.
	after := f.drawWithAudio(spectrum, 2, func(int) float64 { return 0 })
	if top := after.topOf(78); top < 33 || top > 37 || after.NRGBAAt(78, 60).A != 0 {
		t.Errorf("a frame later the peak is at row %d, want 35 with no bar under it", top)
	}
}
