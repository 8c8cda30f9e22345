package builtins

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/engine/enginetest"
)

func init() {
	sweepHints["synth.grayScott"] = sweepHint{caps: map[string]float64{"detail": 40, "steps": 3}}
	sweepHints["synth.gameOfLife"] = sweepHint{
		caps:  map[string]float64{"detail": 10},
		start: paramValues{"sparks": effects.Number(1), "seed": effects.Number(2), "rate": effects.Number(400)},
	}
	sweepHints["synth.fluid"] = sweepHint{caps: map[string]float64{"detail": 18}}
}

func TestLifeFollowsItsRules(t *testing.T) {
	const width, height = 32, 16
	f := newFixture(t)
	for name, rule := range map[string]string{
		"conway":      "3/23",
		"highLife":    "36/23",
		"dayAndNight": "3678/34678",
		"maze":        "3/12345",
		"coral":       "3/45678",
		"brain":       "2/",
	} {
		// One pixel is one cell, and two frames are one generation.
		const settings = "detail: 16, rate: 20, density: 0.5, sparks: 0, trail: 0, groundOpacity: 0"
		before := f.draw("gameOfLife(rule: "+name+", "+settings+")", width, height, 0)
		if _, most := before.diff(testImage{f.Frame(1)}); most > 0 || before.meanRed() < 0.3 {
			t.Fatalf("%s starts with %.2f alive, and changes by %.0f between generations", name, before.meanRed(), most)
		}
		after := f.Frame(2)
		alive := func(x, y int) int { return int(before.NRGBAAt((x+width)%width, (y+height)%height).A / 255) }
		for i := range width * height {
			x, y := i%width, i/width
			neighbors := -alive(x, y)
			for j := range 9 {
				neighbors += alive(x+j%3-1, y+j/3-1)
			}
			want := strings.Contains(strings.Split(rule, "/")[alive(x, y)], fmt.Sprint(neighbors))
			if got := after.NRGBAAt(x, y).A == 255; got != want {
				t.Fatalf("under %s, a cell that is %d with %d neighbours becomes %v", name, alive(x, y), neighbors, got)
			}
		}
	}
}

func TestReactionGrowsOnlyWhereItIsGuided(t *testing.T) {
	const guide = "flatColor(color: #fff).crop(left: 50, right: 0, top: 0, bottom: 0)"
	const chain = "grayScott(tex: " + guide + ", detail: 32, steps: 16, relief: 0, lowColor: #000, highColor: #fff)"
	got := newFixture(t).draw(chain, 64, 32, 40)
	var sums [2]float64
	for i := range 16 * 32 {
		for half := range sums {
			rgb, _ := got.straight(8+32*half+i%16, i/16)
			sums[half] += rgb[0] / (16 * 32)
		}
	}
	if sums[0] > 0.01 || sums[1] < 0.2 || sums[1] > 0.9 {
		t.Errorf("it covers %.2f of the dark half and %.2f of the light one", sums[0], sums[1])
	}
}

func TestSmokeRisesInEitherOrientation(t *testing.T) {
	f := newFixture(t)
	for _, size := range []image.Point{{48, 32}, {32, 48}} {
		var tops []int
		for _, lift := range []float64{1, -1} {
			const smoke = "fluid(tex: sdfShape(shape: circle, size: 0.3), " +
				"detail: 16, jets: 0, clouds: 0, drag: 0.3, groundOpacity: 0, pace: 3, lift: %v)"
			got := f.draw(fmt.Sprintf(smoke, lift), size.X, size.Y, 14)
			tops = append(tops, got.topOf(size.X/2))
		}
		if tops[0] > tops[1]-4 {
			t.Errorf("at %v the smoke reaches row %d with lift, and row %d with weight", size, tops[0], tops[1])
		}
	}
}

func TestSimulationsSurviveAResize(t *testing.T) {
	f := newFixture(t)
	for _, chain := range []string{"grayScott(detail: 32)", "gameOfLife(detail: 8)", "fluid(detail: 16)"} {
		want := f.draw(chain, 48, 32, 4)
		f.draw(chain, 96, 64, 3)
		f.Load(f.document(chain, 48, 32))
		if _, most := want.diff(testImage{f.Frame(4)}); most > 1 {
			t.Errorf("%s differs by %.0f", chain, most)
		}
	}
}

// The alpha of the input identifies its frame. In each frame, the scan moves by two of the 40 lines.
func TestSlitScanSpreadsTimeAcrossThePicture(t *testing.T) {
	const clock = "flatColor(opacity: osc(type: saw))"
	f := newFixture(t)
	frames := func(call string) (got []int) {
		doc := f.document(clock+"."+call, 40, 40)
		doc.Loop = 40 / enginetest.FPS
		picture := f.Play(doc, 10)
		for i := 0; i < 40; i += 4 {
			got = append(got, (int(picture.NRGBAAt(i, i).A)*40+127)/255)
		}
		return got
	}
	for call, want := range map[string][]int{
		"slitScan(slit: 0.2)":                    {10, 10, 10, 8, 6, 4, 2, 0, 0, 0},
		"slitScan(slit: 0.2, direction: down)":   {10, 10, 10, 8, 6, 4, 2, 0, 0, 0},
		"slitScan(mode: sweep)":                  {0, 2, 4, 6, 8, 10, 10, 10, 10, 10},
		"slitScan(mode: sweep, direction: left)": {10, 10, 10, 10, 10, 10, 8, 6, 4, 2},
	} {
		if got := frames(call); !slices.Equal(got, want) {
			t.Errorf("%s shows frames %v, want %v", call, got, want)
		}
	}
}
