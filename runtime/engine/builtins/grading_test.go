package builtins

import (
	"fmt"
	"math"
	"testing"

	"github.com/weft/weft/effects"
)

func init() {
	sweepHints["filter.exposure"] = sweepHint{chain: "waves().exposure(stops: 1).levels(outWhite: 0.6)", bright: true}
	sweepHints["filter.channelMix"] = sweepHint{start: paramValues{"red": effects.Vector(1, 0.5, 0)}}
	sweepHints["filter.hueSaturation"] = sweepHint{start: paramValues{"hue": effects.Number(60)}}
	// The sweep tries only greys, but only the hue of these colours has an effect. The tests below cover them.
	sweepHints["filter.whiteBalance"] = sweepHint{invisible: []string{"neutral"}}
	sweepHints["filter.liftGammaGain"] = sweepHint{invisible: []string{"liftColor", "gammaColor", "gainColor"}}
	sweepHints["filter.chromaKey"] = sweepHint{
		chain:     "waves().chromaKey(clearScreen: 0.1)",
		invisible: []string{"keyColor"},
	}
}

func TestNeutralGradesChangeNothing(t *testing.T) {
	newFixture(t).checkNeutral(
		"curves()",
		"exposure()",
		"hueSaturation()",
		"whiteBalance()",
		"liftGammaGain()",
		"channelMix()",
		"gradientMap(amount: 0)",
		"posterTones(amount: 0)",
		"posterTones(tones: 5)",
		"twoTone(amount: 0)",
		"negative().negative()",
		"negative(mode: hues).negative(mode: hues)",
		"negative(mode: lightness).negative(mode: lightness)",
		"levels(inWhite: 0.5).levels(outWhite: 0.5).channelPack(alphaTex: swatches())",
	)
}

func TestGradesGiveTheirColours(t *testing.T) {
	f := newFixture(t)
	for _, tt := range []struct {
		color, calls string
		want         [4]int
	}{
		{"#4080bf", "curves(shadows: 0.1, midtones: 0.6, highlights: 0.8)", [4]int{26, 153, 204, 255}},
		{"#808080", "curves(midtonesShift: [0.1, 0, -0.2])", [4]int{153, 128, 77, 255}},
		{"#606060", "curves(shadows: 1, midtones: 1, highlights: 1).negative()", [4]int{0, 0, 0, 255}},
		{"#808080", "exposure(stops: 1, highlights: clip)", [4]int{176, 176, 176, 255}},
		{"#ff8000", "exposure(stops: 2)", [4]int{255, 191, 0, 255}},
		{"#e08040", "exposure(stops: 3, highlights: keep).exposure(stops: -3)", [4]int{224, 128, 64, 255}},
		{"#767676", "exposure(contrast: 1, highlights: clip)", [4]int{118, 118, 118, 255}},
		// In Oklab, red has a lightness of 0.628.
		{"#ff0000", "hueSaturation(saturation: -1)", [4]int{136, 136, 136, 255}},
		{"#2040ff", "hueSaturation(saturation: -1, range: 40)", [4]int{32, 64, 255, 255}},
		{"#ff0000", "hueSaturation(lightness: -1, range: 40)", [4]int{0, 0, 0, 255}},
		{
			"#a08070", "hueSaturation(hue: 120).hueSaturation(hue: 120).hueSaturation(hue: 120)",
			[4]int{160, 128, 112, 255},
		},
		{"#c0a080", "whiteBalance(neutral: #c0a080)", [4]int{166, 166, 166, 255}},
		{"#808080", "whiteBalance(temperature: 100).twoTone(channel: each)", [4]int{255, 0, 0, 255}},
		{"#0080ff", "liftGammaGain(lift: 0.2, gain: 0.8)", [4]int{51, 128, 204, 255}},
		{"#404040", "liftGammaGain(gamma: 2)", [4]int{128, 128, 128, 255}},
		{"#808080", "liftGammaGain(liftColor: #f00).twoTone(channel: each)", [4]int{255, 0, 0, 255}},
		{"#808080", "liftGammaGain(gammaColor: #0f0).twoTone(channel: each)", [4]int{0, 255, 0, 255}},
		{"#808080", "liftGammaGain(gainColor: #00f).twoTone(channel: each)", [4]int{0, 0, 255, 255}},
		{"#204080", "channelMix(red: [0, 0, 1], blue: [1, 0.5, 0])", [4]int{128, 64, 64, 255}},
		{"#606060", "channelMix(red: [2, 1, 0], keepGreys: true)", [4]int{96, 96, 96, 255}},
		{"[0.25, 0.25, 0.25]", "gradientMap(color2: #3080c0)", [4]int{48, 128, 192, 255}},
		{"#aaaaaa", "gradientMap(stops: 4, color4: #3080c0)", [4]int{48, 128, 192, 255}},
		{"#333333", "gradientMap(stops: 3, midpoint: 0.2, color3: #3080c0)", [4]int{48, 128, 192, 255}},
		{"#000000", "gradientMap(stops: 2, reverse: true, color5: #3080c0)", [4]int{48, 128, 192, 255}},
		{"#2070e0", "posterTones(tones: 3)", [4]int{0, 128, 255, 255}},
		{"#204060", "posterTones(tones: 3, mode: brightness)", [4]int{43, 85, 128, 255}},
		{"#2070e0", "negative()", [4]int{223, 143, 31, 255}},
		{"#ff8080", "negative(mode: lightness)", [4]int{127, 0, 0, 255}},
		{"#101010", "lumaKey()", [4]int{0, 0, 0, 0}},
		{"#804000", "lumaKey(level: 0, softness: 1, unmix: true)", [4]int{255, 128, 0, 128}},
		{"#808080", "lumaKey(remove: light, level: 0, softness: 1, unmix: true)", [4]int{0, 0, 0, 127}},
	} {
		f.checkColor(fmt.Sprintf("flatColor(color: %s).%s", tt.color, tt.calls), tt.want)
	}
}

func TestGradesKeepWhatIsBrighterThanWhite(t *testing.T) {
	f := newFixture(t)
	for call, want := range map[string]int{
		"levels()":                           191,
		"levels(clip: true)":                 64,
		"levels(inBlack: 0.5, inWhite: 0.5)": 64,
		"levels(inWhite: 0.8)":               239,
		"curves()":                           191,
		"exposure()":                         191,
		"exposure(highlights: clip)":         64,
		"hueSaturation()":                    191,
		"whiteBalance()":                     191,
		"liftGammaGain()":                    191,
		"channelMix()":                       191,
	} {
		f.checkColor("radiance(value: 3)."+call+".levels(outWhite: 0.25)", [4]int{want, want, want, 255})
	}
}

func TestThresholdReachesTheEdgeOfAnOddSize(t *testing.T) {
	if got := newFixture(t).draw("flatColor(color: #888).twoTone()", 5, 3, 0).redSum(); got != 15 {
		t.Errorf("%.2f of 15 pixels are white", got)
	}
}

func TestChromaKey(t *testing.T) {
	f := newFixture(t)
	for _, tt := range []struct {
		name, color, args string
		want              [4]int
	}{
		{"the screen goes", "#20b040", "", [4]int{}},
		{"the screen goes in shade", "#105820", "", [4]int{}},
		{"skin stays", "#e0ac8c", "", [4]int{224, 172, 140, 255}},
		{"black stays", "#000000", "", [4]int{0, 0, 0, 255}},
		{"half white is unmixed", "#90d8a0", "clearScreen: 0, solidSubject: 0,", [4]int{255, 255, 255, 128}},
		{"spill on grey goes", "#808e83", "", [4]int{133, 133, 133, 255}},
		{"spill can stay", "#808e83", "spill: 0,", [4]int{128, 142, 131, 255}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			chain := fmt.Sprintf("flatColor(color: %s).chromaKey(keyColor: #20b040, %s choke: 0)", tt.color, tt.args)
			newFixture(t).checkColor(chain, tt.want)
		})
	}
	const scene = "flatColor(color: #20b040).blend(tex: sdfShape(shape: circle, size: 0.5))" +
		".chromaKey(keyColor: #20b040, showMatte: true, choke: %v)"
	radius := func(choke float64) float64 {
		return math.Sqrt(f.draw(fmt.Sprintf(scene, choke), 200, 200, 0).redSum() / math.Pi)
	}
	if got := radius(0) - radius(1); math.Abs(got-2) > 0.3 {
		t.Errorf("a choke of 2 pixels pulls the edge in by %.2f", got)
	}
}

// A film with no thickness reflects nothing, and one of half a wavelength of green reflects no green.
func TestThinFilmCancelsByItsThickness(t *testing.T) {
	f := newFixture(t)
	f.checkColor("flatColor(color: #000).thinFilm(thinnest: 0)", [4]int{0, 0, 0, 255})
	got := f.draw("flatColor(color: #fff).thinFilm(thickest: 205, brightness: 1)", 9, 9, 0).NRGBAAt(4, 4)
	if got.G > 50 || got.R < 80 || got.B < 100 {
		t.Errorf("a film of 205 nm is %v, which is not purple", got)
	}
}
