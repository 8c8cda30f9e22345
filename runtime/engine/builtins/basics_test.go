package builtins

import (
	"image"
	"math"
	"testing"

	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/engine/enginetest"
)

func init() {
	sweepHints["synth.colorRamp"] = sweepHint{
		start: paramValues{"size": effects.Number(0.6), "angle": effects.Number(30)},
	}
	sweepHints["filter.levels"] = sweepHint{
		start: paramValues{
			"gamma":    effects.Number(2),
			"inWhite":  effects.Number(0.8),
			"outWhite": effects.Number(0.7),
		},
		bright: true,
	}
	sweepHints["mixer.displace"] = sweepHint{
		start: paramValues{"amount": effects.Number(-30), "angle": effects.Number(60)},
	}
}

func TestDefaultExampleLoops(t *testing.T) {
	f := newFixture(t)
	_, welcome := examples.Default()
	f.checkLoop(enginetest.Import(t, f.Catalog, welcome, 96, 54))
}

func TestBasicNeutralSettingsChangeNothing(t *testing.T) {
	newFixture(t).checkNeutral(
		"levels()",
		"levels(channel: alpha)",
		"cosinePalette(amount: 0)",
		"gaussianBlur(radius: 0)",
		"glow(intensity: 0)",
		"glow(threshold: 1)",
		"turbulence(amount: 0)",
		"edgeFade(amount: 0)",
		"trails(duration: 0)",
		"trails(zoom: 0)",
		"trails(mode: smear, zoom: 0)",
		"blend()",
		"blend(tex: waves(), mode: difference, opacity: 0)",
		"displace()",
		"displace(mode: redGreen, dispersion: 1)",
		"displace(tex: waves(), amount: 0)",
		"displace(tex: flatColor())",
	)
}

func TestTrailsFadeAtAnyFrameRate(t *testing.T) {
	f := newFixture(t)
	const flash = "flatColor(opacity: osc(type: oscKind.square, offset: 0.95)).trails(duration: 100, zoom: 0)"
	for _, frames := range []int{40, 160} {
		doc := f.document(flash, 8, 8)
		doc.Loop = float64(frames) / enginetest.FPS
		// The flash ends at 0.05 of the loop, and a trail halves in a sixth of its life.
		lit := frames/20 - 1
		_, alpha := testImage{f.Play(doc, lit+frames/4)}.straight(4, 4)
		if math.Abs(alpha-math.Exp2(-1.5)) > 0.02 {
			t.Errorf("with %d frames to the loop, %.3f is left after a quarter of it", frames, alpha)
		}
	}
}

func TestBasicsPointTheRightWay(t *testing.T) {
	const dot = "sdfShape(shape: circle, size: 0.2"
	f := newFixture(t)
	for chain, want := range map[string]image.Point{
		dot + ", centerX: -0.5, centerY: 0.5)":                                                  {10, 10},
		dot + ").displace(tex: flatColor(color: #ff0), mode: redGreen, amount: 25)":             {30, 10},
		dot + ").displace(tex: flatColor(color: #000), mode: lightness, amount: 25, angle: 90)": {20, 30},
		dot + ", centerY: 0.5).kaleidoscope(segments: 1, angle: 90)":                            {10, 20},
	} {
		got := f.draw(chain, 40, 40, 0)
		if got.NRGBAAt(want.X, want.Y).A != 255 || got.NRGBAAt(20, 20).A != 0 {
			t.Errorf("%s does not move the dot to %v", chain, want)
		}
	}
}
