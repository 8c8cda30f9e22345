package builtins

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"github.com/weft/weft/effects"
)

// startAtScale starts the sweeps of an effect at a scale that is coarse enough for their small pictures to show.
func startAtScale(scale float64) sweepHint {
	return sweepHint{start: paramValues{"scale": effects.Number(scale)}}
}

func init() {
	sweepHints["synth.curlNoise"] = sweepHint{start: paramValues{"density": effects.Number(8)}}
	sweepHints["synth.dots"] = startAtScale(4)
	sweepHints["synth.hexTiles"] = startAtScale(3)
	sweepHints["synth.juliaSet"] = sweepHint{start: paramValues{
		"real":   effects.Number(-0.4),
		"zoom":   effects.Number(0),
		"orbit":  effects.Number(0.1),
		"spread": effects.Number(2),
	}}
	sweepHints["synth.stripes"] = startAtScale(4)
	sweepHints["synth.truchetTiles"] = startAtScale(2)
}

func TestPatternsCoverTheirShare(t *testing.T) {
	f := newFixture(t)
	for chain, want := range map[string]float64{
		"checker(angle: 20, scale: 20)":                                0.5,
		"stripes(thickness: 0.2, scale: 13)":                           0.2,
		"stripes(thickness: 0.2, scale: 13, softness: 0.3)":            0.2,
		"stripes(shape: rays, thickness: 0.7)":                         0.7,
		"dots(arrangement: square, scale: 4, size: 0.8, swell: 0)":     math.Pi * 0.4 * 0.4,
		"dots(scale: 9, size: 0.8, swell: 0, angle: 10)":               math.Pi * 0.4 * 0.4 / math.Sin(math.Pi/3),
		"hexTiles(style: flat, gap: 0.3, variation: 0, angle: 10)":     0.7 * 0.7,
		"hexTiles(style: flat, gap: 0, variation: 0)":                  1,
		"truchetTiles(scale: 4, thickness: 0.2, strands: 1, pulse: 0)": 0.2 * math.Pi / 2,
	} {
		if got := f.draw(chain, 96, 96, 0).meanRed(); math.Abs(got-want) > 0.015 {
			t.Errorf("%s covers %.3f, want %.3f", chain, got, want)
		}
	}
}

func TestPatternsFinerThanPixelsAreFlat(t *testing.T) {
	f := newFixture(t)
	want := f.draw("flatColor(color: [0.5, 0.5, 0.5])", 32, 32, 0)
	for _, chain := range []string{"stripes(scale: 41, angle: 10)", "checker(scale: 60, stretch: 0.7, angle: 10)"} {
		if _, most := want.diff(f.draw(chain, 32, 32, 0)); most > 2 {
			t.Errorf("%s has a moiré of %.0f", chain, most)
		}
	}
}

// The tiles are 24 pixels wide. A path that did not continue in the next tile would leave a step at the border.
func TestTruchetPathsJoin(t *testing.T) {
	f := newFixture(t)
	for _, style := range []string{"arcs", "islands"} {
		got := f.draw(fmt.Sprintf("truchetTiles(style: %s, scale: 4, strands: 1, pulse: 1)", style), 96, 96, 3)
		for i := range 3 * 96 {
			border := 24 * (1 + i/96)
			along := i % 96
			sideways := int(got.NRGBAAt(border, along).R) - int(got.NRGBAAt(border-1, along).R)
			upward := int(got.NRGBAAt(along, border).R) - int(got.NRGBAAt(along, border-1).R)
			if step := max(sideways, -sideways, upward, -upward); step > 50 {
				t.Fatalf("%s has a step of %d at %d along border %d", style, step, along, border)
			}
		}
	}
}

func TestCurlNoiseSwirlsWithoutPilingUp(t *testing.T) {
	const side = 48
	got := newFixture(t).draw("curlNoise(style: redGreen, octaves: 1)", side, side, 0)
	var divergence, curl float64
	for i := range (side - 2) * (side - 2) {
		x, y := 1+i%(side-2), 1+i/(side-2)
		right, _ := got.straight(x+1, y)
		left, _ := got.straight(x-1, y)
		up, _ := got.straight(x, y-1)
		down, _ := got.straight(x, y+1)
		divergence += math.Abs(right[0] - left[0] + up[1] - down[1])
		curl += math.Abs(right[1] - left[1] - up[0] + down[0])
	}
	if divergence > 0.1*curl {
		t.Errorf("its divergence is %.2f against a curl of %.2f", divergence, curl)
	}
}

func TestFractalsDrawTheirSets(t *testing.T) {
	const side = 64
	const paint = "zoom: 0, relief: 0, innerColor: #000, " +
		"darkColor: #fff, risingColor: #fff, lightColor: #fff, fallingColor: #fff)"
	f := newFixture(t)
	for chain, constant := range map[string]func(point complex128) complex128{
		"mandelbrotSet(viewX: 0, ":                            func(point complex128) complex128 { return point },
		"juliaSet(real: -0.123, imaginary: 0.745, orbit: 0, ": func(complex128) complex128 { return -0.123 + 0.745i },
	} {
		got := f.draw(chain+paint, side, side, 0)
		for i := range side * side {
			x, y := i%side, i/side
			z := complex(float64(x)+0.5-side/2, side/2-0.5-float64(y)) * 2.5 / side
			c := constant(z)
			steps := 0
			for ; steps < 500 && cmplx.Abs(z) < 2; steps++ {
				z = z*z + c
			}
			if red := got.NRGBAAt(x, y).R; steps == 500 && red != 0 || steps < 4 && red != 255 {
				t.Fatalf("%s…) has %d at (%d, %d), whose orbit lasts %d steps", chain, red, x, y, steps)
			}
		}
	}
}

func TestCardHasExactBarsAndGreys(t *testing.T) {
	got := newFixture(t).draw("testCard(style: bars, level: 1)", 88, 40, 0)
	for i, want := range [][3]float64{{1, 1, 1}, {1, 1, 0}, {0, 1, 1}, {0, 1, 0}, {1, 0, 1}, {1, 0, 0}, {0, 0, 1}, {}} {
		if rgb, _ := got.straight(11*i+5, 5); rgb != want {
			t.Errorf("bar %d is %v, want %v", i, rgb, want)
		}
	}
	for i := range 11 {
		if rgb, _ := got.straight(8*i+4, 29); math.Abs(rgb[0]-float64(i)/10) > 1.0/255 {
			t.Errorf("grey %d is %.3f", i, rgb[0])
		}
	}
}

func TestLightOnATransparentGroundMatchesBlack(t *testing.T) {
	f := newFixture(t)
	for _, call := range []string{"starField(size: 2.5, ", "caustics("} {
		bare := f.draw(call+"groundOpacity: 0)", 64, 40, 0)
		overBlack := f.draw("flatColor(color: #000).blend(tex: "+call+"groundOpacity: 0))", 64, 40, 0)
		_, most := overBlack.diff(f.draw(call+"groundColor: #000)", 64, 40, 0))
		if most > 1.5 || bare.Opaque() || bare.meanRed() == 0 {
			t.Errorf("%s…) is off by %.1f, with a mean of %.3f", call, most, bare.meanRed())
		}
	}
}
