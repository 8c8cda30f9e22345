package builtins

import (
	"fmt"
	"math"
	"testing"

	"github.com/weft/weft/effects"
)

func init() {
	sweepHints["filter.colorFringe"] = sweepHint{start: paramValues{"amount": effects.Number(15)}}
	sweepHints["filter.crtScreen"] = sweepHint{start: paramValues{"lines": effects.Number(8)}}
	sweepHints["filter.filmGrain"] = sweepHint{start: paramValues{"size": effects.Number(3)}}
	sweepHints["filter.halftoneScreen"] = startAtScale(6)
	sweepHints["filter.pixelate"] = startAtScale(8)
	sweepHints["filter.asciiArt"] = startAtScale(5)
	sweepHints["filter.orderedDither"] = sweepHint{start: paramValues{"size": effects.Number(5)}}
}

// flatGrey is a chain that fills the picture with one grey.
func flatGrey(level float64) string {
	return fmt.Sprintf("flatColor(color: [%v, %[1]v, %[1]v])", level)
}

func TestNeutralStylesChangeNothing(t *testing.T) {
	newFixture(t).checkNeutral(
		"colorFringe(amount: 0)", "filmGrain(amount: 0)", "dataGlitch(amount: 0)",
		"dataGlitch(amount: 1, tearing: 0, blocks: 0, split: 0, corruption: 0)",
		"vhsTape(softness: 0, bleed: 0, fade: 0, wobble: 0, tracking: 0, snow: 0)",
	)
}

func TestScreensKeepTheTone(t *testing.T) {
	const inks = "inkColor: #000, paperColor: #fff, scale: 7)"
	f := newFixture(t)
	for _, call := range []string{
		"orderedDither(levels: 2)",
		"orderedDither(levels: 2, pattern: scatter)",
		"orderedDither(levels: 4, pattern: lines)",
		"orderedDither(levels: 2, pattern: random)",
		"filmGrain(amount: 1, size: 1.5)",
		"halftoneScreen(inks: single, " + inks,
		"halftoneScreen(inks: single, pattern: lines, " + inks,
		"halftoneScreen(black: 1, " + inks,
	} {
		for _, tone := range []float64{0, 0.15, 0.5, 0.8, 1} {
			got := f.draw(flatGrey(tone)+"."+call, 64, 64, 0)
			_, texture := got.diff(f.draw(flatGrey(tone), 64, 64, 0))
			if plain := tone == 0 || tone == 1; math.Abs(got.meanRed()-tone) > 0.025 || plain != (texture == 0) {
				t.Errorf("%s turns %v into %.3f, with a texture of %.0f", call, tone, got.meanRed(), texture)
			}
		}
	}
}

func TestDitherUsesOnlyItsLevels(t *testing.T) {
	got := newFixture(t).draw("plasma().orderedDither(levels: 4)", 48, 32, 0)
	for _, v := range got.Pix {
		if v%85 != 0 {
			t.Fatalf("it draws %d", v)
		}
	}
}

func TestPixelateFillsCellsWithTheirMean(t *testing.T) {
	f := newFixture(t)
	got := f.draw("waves().pixelate(scale: 8)", 48, 32, 0)
	want := f.draw("waves()", 48, 32, 0).shrunk(4)
	if _, most := got.shrunk(4).diff(want); most > 3 {
		t.Errorf("a cell is off by %.1f", most)
	}
	for i := range 48 * 32 {
		if x, y := i%48, i/48; got.NRGBAAt(x, y) != got.NRGBAAt(x&^3, y&^3) {
			t.Fatalf("the cell at (%d, %d) is not flat", x, y)
		}
	}
}

// With the smallest cells, the texture that holds the mean of each cell is at its fullest.
func TestFinestMosaicReachesTheCorners(t *testing.T) {
	f := newFixture(t)
	for _, shape := range []string{"squares", "bricks", "hexagons"} {
		chain := "flatColor(color: #fff).pixelate(scale: 240, shape: " + shape + ")"
		if got := f.draw(chain, 231, 227, 0).meanRed(); got != 1 {
			t.Errorf("%s cover %.4f", shape, got)
		}
	}
}

// plainText draws characters of 6 by 9 pixels, white on black.
const plainText = ".asciiArt(scale: 6, gamma: 1, sourceColor: 0, color: #fff, backing: 0, groundColor: #000, "

func TestCharactersGrowHeavierWithTheTone(t *testing.T) {
	f := newFixture(t)
	for _, glyphs := range []string{"symbols", "letters", "digits"} {
		var weights []float64
		for i := range 11 {
			chain := flatGrey((float64(i)+0.5)/11) + plainText + "glyphs: " + glyphs + ")"
			weights = append(weights, f.draw(chain, 60, 54, 0).meanRed())
			if i > 0 && weights[i] < weights[i-1] {
				t.Errorf("%s have the weights %.3f", glyphs, weights)
			}
		}
		if weights[0] != 0 || weights[10] < 0.3 {
			t.Errorf("%s run from %.3f to %.3f", glyphs, weights[0], weights[10])
		}
	}
}

func TestCharactersOutlineAnUprightEdge(t *testing.T) {
	const rightHalf = "flatColor(color: #fff).crop(left: 50, right: 0, top: 0, bottom: 0)"
	got := newFixture(t).draw(rightHalf+plainText+"outlines: 0.5)", 60, 54, 0)
	for i := range 6 * 9 {
		x, y := i%6, i/6
		if lit, want := got.NRGBAAt(30+x, 27+y).R > 127, x == 3 && y >= 1 && y <= 7; lit != want {
			t.Fatalf("dot (%d, %d) of the character on the edge is %v", x, y, lit)
		}
	}
}

func TestFringePartsRedFromBlue(t *testing.T) {
	const chain = "sdfShape(shape: circle, size: 0.08).colorFringe(mode: linear, amount: 15, spectrum: false)"
	got := newFixture(t).draw(chain, 80, 80, 0)
	for x, want := range map[int][3]float64{46: {1, 0, 0}, 40: {0, 1, 0}, 34: {0, 0, 1}} {
		if rgb, alpha := got.straight(x, 40); rgb != want || alpha != 1 {
			t.Errorf("column %d is %v with alpha %v, want %v", x, rgb, alpha, want)
		}
	}
}

func TestTubeDrawsItsLines(t *testing.T) {
	const screen = ".crtScreen(lines: 24, maskDepth: 0, curvature: 0, vignette: 0, hum: 0)"
	got := newFixture(t).draw(flatGrey(0.5)+screen, 144, 144, 0)
	lines := 0
	for y := 1; y < 144; y++ {
		if got.NRGBAAt(72, y).R > 128 && got.NRGBAAt(72, y-1).R <= 128 {
			lines++
		}
	}
	if lines != 24 {
		t.Errorf("it has %d bright lines", lines)
	}
}

func TestFlickerLoops(t *testing.T) {
	f := newFixture(t)
	for _, call := range []string{
		"filmGrain(size: 3, amount: 1)",
		"vhsTape(snow: 1, tracking: 1)",
		"dataGlitch(calm: 0)",
	} {
		f.checkLoop(f.document("checker(scale: 3, color: #c84, groundColor: #248)."+call, 48, 32))
	}
}
