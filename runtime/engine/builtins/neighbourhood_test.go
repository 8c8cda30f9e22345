package builtins

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/weft/weft/effects"
)

func init() {
	sweepHints["filter.bokehBlur"] = sweepHint{chain: "cellularNoise(scale: 3).bokehBlur(radius: 12)"}
	sweepHints["filter.crispen"] = sweepHint{start: paramValues{"radius": effects.Number(8)}}
	sweepHints["filter.dilateErode"] = sweepHint{invisible: []string{"shape"}}
	sweepHints["filter.basRelief"] = sweepHint{start: paramValues{"depth": effects.Number(10)}}
	sweepHints["filter.relight"] = sweepHint{chain: "waves().relight(depth: 10)"}
	sweepHints["filter.kuwahara"] = sweepHint{start: paramValues{"radius": effects.Number(4)}}
	sweepHints["filter.findEdges"] = sweepHint{start: paramValues{"thickness": effects.Number(3)}}
	sweepHints["filter.antialias"] = sweepHint{chain: "swatches().antialias()", pixelSized: true}
	sweepHints["filter.distanceField"] = sweepHint{
		chain: "waves().levels(channel: alpha, inBlack: 0.6).distanceField(level: 0.3)",
	}
}

// eachOffset calls f with each pixel's red and its offset from the centre of the picture, y upward.
func (p testImage) eachOffset(f func(x, y, red float64)) {
	w, h := p.Rect.Dx(), p.Rect.Dy()
	for i := range w * h {
		f(float64(i%w)+0.5-float64(w)/2, float64(h)/2-float64(i/w)-0.5, p.premultiplied(4*i)/255)
	}
}

func srgbToLinear(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

// lightMoments returns the total of the red channel in linear light, its variances about the centre along x and y,
// and its covariance.
func (p testImage) lightMoments() (total, xx, yy, xy float64) {
	p.eachOffset(func(x, y, red float64) {
		light := srgbToLinear(red)
		total += light
		xx += light * x * x
		yy += light * y * y
		xy += light * x * y
	})
	return total, xx / total, yy / total, xy / total
}

// hardDisc returns a chain that draws a white disc on black, with no antialiasing. args are passed to sdfShape.
func hardDisc(args string) string {
	return "flatColor(color: #000).blend(tex: sdfShape(shape: circle, " + args + ")).levels(inBlack: 0.5, inWhite: 0.5)"
}

func TestNeighbourhoodsOfNoSizeChangeNothing(t *testing.T) {
	newFixture(t).checkNeutral(
		"streakBlur(distance: 0)",
		"radialBlur(zoom: 0)",
		"bokehBlur(radius: 0)",
		"bokehBlur(radius: 0, highlights: 1, rim: 1)",
		"crispen(amount: 0, radius: 10)",
		"medianBlur(radius: 0)",
		"dilateErode(radius: 0)",
		"kuwahara(radius: 0)",
		"antialias(amount: 0)",
		"basRelief(depth: 0, keepColor: 1)",
		"variableBlur(radius: 0)",
		"variableBlur(tex: flatColor(color: #000))",
	)
}

func TestNeighbourhoodsLeaveFlatColourAlone(t *testing.T) {
	const flat = "flatColor(color: #e08040, opacity: 0.6)"
	f := newFixture(t)
	want := f.draw(flat, 41, 30, 0)
	for _, call := range []string{
		"streakBlur(distance: 50, angle: 30)",
		"radialBlur(zoom: 1, spin: 90)",
		"bokehBlur(radius: 20, highlights: 1)",
		"crispen(amount: 5, radius: 10)",
		"medianBlur(radius: 5)",
		"dilateErode(radius: -10)",
		"kuwahara(radius: 6)",
		"antialias()",
		"findEdges(ground: input)",
		"variableBlur(radius: 25)",
	} {
		if _, most := want.diff(f.draw(flat+"."+call, 41, 30, 0)); most > 1.5 {
			t.Errorf("%s changes a channel by %.1f", call, most)
		}
	}
}

// A blur keeps the total amount of light, and adds the variance of its own shape to that of the picture.
func TestBlursKeepEnergyAndHaveTheirShapes(t *testing.T) {
	f := newFixture(t)
	disc := hardDisc("size: 0.2")
	total, xx, yy, _ := f.draw(disc, 100, 100, 0).lightMoments()
	for call, want := range map[string][3]float64{
		"streakBlur(distance: 48)":                                               {192, 0, 0},
		"streakBlur(distance: 48, angle: 45)":                                    {96, 96, 96},
		"bokehBlur(radius: 20, highlights: 0, roundness: 1, rim: 0)":             {100, 100, 0},
		"bokehBlur(radius: 20, highlights: 0, roundness: 1, rim: 0, squeeze: 2)": {25, 100, 0},
		"bokehBlur(radius: 20, highlights: 0, roundness: 0, rim: 0, blades: 4)":  {66.7, 66.7, 0},
		"variableBlur(tex: flatColor(color: #fff), radius: 10)":                  {100, 100, 0},
		"variableBlur(tex: flatColor(color: #fff), radius: 10, focus: 1)":        {0, 0, 0},
		"variableBlur(tex: flatColor(color: #bfbfbf), radius: 8)":                {36, 36, 0},
		"radialBlur(zoom: 0, spin: 90)":                                          {0, 0, 0},
	} {
		light, gotX, gotY, gotXY := f.draw(disc+"."+call, 100, 100, 0).lightMoments()
		if math.Abs(light/total-1) > 0.02 {
			t.Errorf("%s leaves %.3f of the light", call, light/total)
		}
		for i, got := range [3]float64{gotX - xx, gotY - yy, gotXY} {
			if math.Abs(got-want[i]) > 4+0.03*want[i] {
				t.Errorf("%s adds %.1f to moment %d, want %v", call, got, i, want[i])
			}
		}
	}
}

func TestRadialBlurFollowsRaysAndRings(t *testing.T) {
	f := newFixture(t)
	dot := hardDisc("size: 0.1, centerX: 0.6") // The dot is 30 pixels to the right of the centre.
	for call, ends := range map[string][2]image.Point{
		"zoom: 1":           {{90, 50}, {78, 40}},
		"zoom: 0, spin: 90": {{76, 35}, {90, 50}},
	} {
		got := f.draw(dot+".radialBlur("+call+")", 100, 100, 0)
		if lit, dark := got.NRGBAAt(ends[0].X, ends[0].Y).R, got.NRGBAAt(ends[1].X, ends[1].Y).R; lit < 80 || dark > 2 {
			t.Errorf("%s draws %d on its path and %d off it", call, lit, dark)
		}
	}
}

func TestMedianOfOnePixelIsExact(t *testing.T) {
	f := newFixture(t)
	before := f.draw("swatches()", 25, 25, 0)
	after := f.draw("swatches().medianBlur(radius: 4)", 25, 25, 0)
	for i := range 23 * 23 * 4 {
		x, y, c := 1+i/4%23, 1+i/4/23, i%4
		var nine []float64
		for j := range 9 {
			nine = append(nine, before.premultiplied(before.PixOffset(x+j%3-1, y+j/3-1)+c))
		}
		slices.Sort(nine)
		if got := after.premultiplied(after.PixOffset(x, y) + c); math.Abs(got-nine[4]) > 1.5 {
			t.Fatalf("channel %d at %d, %d is %.0f, want %.0f", c, x, y, got, nine[4])
		}
	}
}

func TestDilationGrowsASpeckIntoItsShape(t *testing.T) {
	f := newFixture(t)
	for shape, norm := range map[string]func(x, y float64) float64{
		"round":   math.Hypot,
		"square":  func(x, y float64) float64 { return max(math.Abs(x), math.Abs(y)) },
		"diamond": func(x, y float64) float64 { return math.Abs(x) + math.Abs(y) },
	} {
		for _, radius := range []float64{2, 10} {
			wrong := 0
			chain := fmt.Sprintf("speck().dilateErode(shape: %s, radius: %v)", shape, radius)
			f.draw(chain, 151, 151, 0).eachOffset(func(x, y, red float64) {
				if beyond := norm(x, y) - 1.51*radius; beyond < -1 && red < 1 || beyond > 2 && red > 0.15 {
					wrong++
				}
			})
			if wrong > 0 {
				t.Errorf("%s with a radius of %v has %d wrong pixels", shape, radius, wrong)
			}
		}
	}
	got := f.draw("speck().dilateErode(radius: 10).dilateErode(radius: -10)", 120, 120, 0).redSum()
	if math.Abs(got-1) > 0.01 {
		t.Errorf("shrinking again leaves %.2f pixels", got)
	}
}

func TestDistanceFieldOfADisc(t *testing.T) {
	worst := 0.0
	const chain = "sdfShape(shape: circle, size: 0.4).distanceField(range: 60)"
	newFixture(t).draw(chain, 120, 80, 0).eachOffset(func(x, y, red float64) {
		worst = max(worst, math.Abs((2*red-1)*48-max(16-math.Hypot(x, y), -48)))
	})
	if worst > 0.6 {
		t.Errorf("it is off by %.2f pixels", worst)
	}
}

func TestEdgePreservingFiltersCalmGrainAndKeepEdges(t *testing.T) {
	f := newFixture(t)
	clean := hardDisc("size: 0.6") + ".levels(outBlack: 0.2, outWhite: 0.8)"
	grainy := clean + ".blend(tex: swatches(), mode: overlay, opacity: 0.3)"
	want := f.draw(clean, 100, 100, 0)
	before, _ := want.diff(f.draw(grainy, 100, 100, 0))
	for _, call := range []string{"kuwahara(radius: 6)", "medianBlur(radius: 5)"} {
		if after, _ := want.diff(f.draw(grainy+"."+call, 100, 100, 0)); after > 0.5*before {
			t.Errorf("%s takes the error from %.2f only to %.2f", call, before, after)
		}
	}
}

func TestAntialiasComesNearTheTrueEdge(t *testing.T) {
	const box = "sdfShape(shape: box, size: 0.6, rounding: 0, angle: 12)" +
		".levels(channel: alpha, inBlack: 0.5, inWhite: 0.5)"
	f := newFixture(t)
	want := f.draw(box, 320, 320, 0).shrunk(5)
	before, _ := want.diff(f.draw(box, 64, 64, 0))
	if after, _ := want.diff(f.draw(box+".antialias()", 64, 64, 0)); after > 0.5*before {
		t.Errorf("it takes the error from %.2f only to %.2f", before, after)
	}
}

func TestEdgeFiltersActOnTheRightSide(t *testing.T) {
	f := newFixture(t)
	disc := hardDisc("size: 0.5") + ".levels(outBlack: 0.4, outWhite: 0.6)."
	left, right := image.Pt(25, 50), image.Pt(74, 50)
	top, bottom := image.Pt(50, 25), image.Pt(50, 74)
	middle := image.Pt(50, 50)
	const normals = "sdfShape(shape: circle, size: 0.5).heightNormals(smoothing: 2)"
	for _, tt := range []struct {
		calls           string
		lighter, darker image.Point
	}{
		{"crispen(radius: 3)", left, middle},
		{"crispen(radius: 3)", image.Pt(2, 50), image.Pt(24, 50)},
		{"findEdges(thickness: 1)", top, middle},
		{"basRelief(angle: 180, depth: 10)", left, right},
		{"relight(angle: 90, depth: 10, nearness: 0)", top, bottom},
		{"relight(angle: 0, nearness: 0, tex: " + normals + ")", right, left},
		{"heightNormals(depth: 10)", right, left},
	} {
		got := f.draw(disc+tt.calls, 100, 100, 0)
		lighter := got.NRGBAAt(tt.lighter.X, tt.lighter.Y).R
		darker := got.NRGBAAt(tt.darker.X, tt.darker.Y).R
		if int(lighter) < int(darker)+10 {
			t.Errorf("%s draws %d at %v and %d at %v", tt.calls, lighter, tt.lighter, darker, tt.darker)
		}
	}
	// The middle of a soft wipe rises by 1.5 across the picture, so at this depth its slope is 0.3.
	const slope = "flatColor(color: #fff).wipe(angle: 90, softness: 1).heightNormals(depth: 20, smoothing: 0)"
	f.checkColor(slope, [4]int{128, 92, 250, 255})
}

func TestWarpsAverageWhatTheySqueeze(t *testing.T) {
	f := newFixture(t)
	for _, call := range []string{
		"kaleidoscope(zoom: 0.2, twist: 200)",
		"turbulence(amount: 40, scale: 6, octaves: 2)",
		"displace(tex: fractalNoise(octaves: 3), amount: 50)",
	} {
		chain := "cellularNoise(scale: 10)." + call
		if mean, _ := f.draw(chain, 320, 320, 0).shrunk(4).diff(f.draw(chain, 80, 80, 0)); mean > 15 {
			t.Errorf("%s is %.1f from a larger picture made small", call, mean)
		}
	}
}
