package builtins

import (
	"fmt"
	"math"
	"testing"

	"github.com/weft/weft/effects"
)

func init() {
	sweepHints["mixer.switcher"] = sweepHint{
		start:     paramValues{"index": effects.Number(0.3)},
		invisible: []string{"quantise", "beats", "restart"}, // They act only when the index changes.
	}
	sweepHints["mixer.wipe"] = sweepHint{
		start: paramValues{"progress": effects.Number(0.4), "angle": effects.Number(30)},
	}
}

func TestNeutralMixersChangeNothing(t *testing.T) {
	newFixture(t).checkNeutral(
		"porterDuff()",
		"mask()",
		"mask(invert: true)",
		"mask(tex: flatColor(color: #fff))",
		"mask(tex: waves(), amount: 0)",
		"mask(tex: waves(), background: swatches())",
		"switcher(index: 2)",
		"switcher(tex: waves(), index: 2)",
		"channelPack()",
	)
}

func TestPorterDuffOperators(t *testing.T) {
	const side = 25
	f := newFixture(t)
	destination := f.draw("swatches()", side, side, 0)
	source := f.draw("swatches(seed: 1)", side, side, 0)
	// The three letters say what shows where there is only the source, only the destination, and both.
	// s is the source, d is the destination, + is their sum and - is nothing.
	for mode, regions := range map[string]string{
		"sourceOver":      "sds",
		"destinationOver": "sdd",
		"sourceIn":        "--s",
		"destinationIn":   "--d",
		"sourceOut":       "s--",
		"destinationOut":  "-d-",
		"sourceAtop":      "-ds",
		"destinationAtop": "s-d",
		"xor":             "sd-",
		"plus":            "sd+",
		"source":          "s-s",
		"destination":     "-dd",
		"clear":           "---",
	} {
		got := f.draw("swatches().porterDuff(tex: swatches(seed: 1), mode: "+mode+")", side, side, 0)
		worst := 0.0
		for i := range got.Pix {
			s, d := float64(source.Pix[i]), float64(destination.Pix[i])
			if i%4 == 3 {
				s, d = 255, 255
			}
			as, ad := float64(source.Pix[i|3])/255, float64(destination.Pix[i|3])/255
			shown := map[byte]float64{'s': s, 'd': d, '+': s + d}
			want := as*(1-ad)*shown[regions[0]] + ad*(1-as)*shown[regions[1]] + as*ad*shown[regions[2]]
			worst = max(worst, math.Abs(got.premultiplied(i)-min(want, 255)))
		}
		if worst > 2 {
			t.Errorf("%s is off by %.1f of 255", mode, worst)
		}
	}
}

func TestWipesRunFromOnePictureToTheOther(t *testing.T) {
	f := newFixture(t)
	def, _ := f.Catalog.Lookup("mixer.wipe")
	shapes, _ := def.Param("shape")
	for _, shape := range shapes.Choices {
		const wipe = "flatColor(color: #000).wipe(tex: flatColor(color: #fff), map: waves(), " +
			"shape: %s, centerX: 0.3, angle: 20, softness: %v, progress: %v)"
		for _, softness := range []float64{0, 1} {
			var shown []float64
			for _, progress := range []float64{0, 0.3, 0.6, 1} {
				shown = append(shown, f.draw(fmt.Sprintf(wipe, shape.Name, softness, progress), 33, 21, 0).redSum())
			}
			if shown[0] != 0 || shown[1] <= 0 || shown[2] <= shown[1] || shown[3] != 33*21 {
				t.Errorf("%s with a softness of %v reveals %.1f pixels", shape.Name, softness, shown)
			}
		}
	}
}

func TestMixersPickTheRightPicture(t *testing.T) {
	const green, blue = "flatColor(color: #0f0)", "flatColor(color: #00f)"
	f := newFixture(t)
	for call, want := range map[string][4]int{
		"mask(tex: flatColor(color: #404040))":                                           {255, 0, 0, 64},
		"mask(tex: flatColor(color: #404040), invert: true, background: " + blue + ")":   {191, 0, 64, 255},
		"mask(tex: flatColor(opacity: 0.5), channel: alpha, low: 0.4, high: 0.8)":        {255, 0, 0, 64},
		"switcher(tex: " + green + ", tex2: " + blue + ", index: 1.4)":                   {0, 255, 0, 255},
		"switcher(tex: " + green + ", tex2: " + blue + ", index: 2.25, crossfade: 1)":    {64, 0, 191, 255},
		"channelPack(red: zero, blue: red, greenTex: " + blue + ", green: blue)":         {0, 255, 255, 255},
		"channelPack(green: one, alphaTex: flatColor(color: #808080), alpha: lightness)": {255, 255, 0, 128},
	} {
		f.checkColor("flatColor(color: #f00)."+call, want)
	}
}
