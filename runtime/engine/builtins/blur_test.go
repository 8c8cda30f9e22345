package builtins

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func TestBlurLeavesNoDarkFringe(t *testing.T) {
	got := newFixture(t).draw("sdfShape(shape: circle, size: 0.4).gaussianBlur(radius: 8)", 64, 64, 0)
	soft := 0
	for i := range 64 * 64 {
		if rgb, alpha := got.straight(i%64, i/64); alpha > 0.02 && alpha < 0.9 {
			soft++
			if (1-slices.Min(rgb[:]))*alpha > 1.0/255 {
				t.Fatalf("the rim of a white disc is %v where its alpha is %.2f", rgb, alpha)
			}
		}
	}
	if soft < 1000 {
		t.Errorf("only %d pixels are partly transparent", soft)
	}
}

// In linear light, a blurred white square on black is a product of error functions. Comparing with that product checks
// the blur's width, energy and position, both at small radii, which keep every column, and at large ones, which do not.
func TestBlurIsGaussianInLinearLight(t *testing.T) {
	const side = 200
	const square = "flatColor(color: #000).blend(tex: sdfShape(shape: box, size: 0.3, rounding: 0))" +
		".levels(inBlack: 0.5, inWhite: 0.5)"
	f := newFixture(t)
	for _, radius := range []float64{0.55, 1, 3, 10} {
		got := f.draw(fmt.Sprintf("%s.gaussianBlur(radius: %v)", square, radius), side, side, 0)
		spread := radius / 100 * side * math.Sqrt2
		profile := func(i int) float64 {
			offset := float64(i) + 0.5 - side/2
			return (math.Erf((offset+0.15*side)/spread) - math.Erf((offset-0.15*side)/spread)) / 2
		}
		worst := 0.0
		for i := range side * side {
			rgb, _ := got.straight(i%side, i/side)
			light := math.Pow((rgb[0]+0.055)/1.055, 2.4)
			worst = max(worst, math.Abs(light-profile(i%side)*profile(i/side)))
		}
		if worst > 0.02 {
			t.Errorf("radius %v is off by %.3f", radius, worst)
		}
	}
}
