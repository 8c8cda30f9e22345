package builtins

import (
	"image"
	"math"
	"testing"

	"github.com/weft/weft/effects"
)

func init() {
	sweepHints["filter.transform"] = sweepHint{
		start: paramValues{"zoom": effects.Number(0.7), "edges": effects.Number(0)},
	}
	sweepHints["filter.crop"] = sweepHint{start: paramValues{"left": effects.Number(35)}}
	sweepHints["filter.twirl"] = sweepHint{start: paramValues{"size": effects.Number(2), "amount": effects.Number(120)}}
	sweepHints["filter.ripple"] = sweepHint{start: paramValues{
		"amount":  effects.Number(10),
		"scale":   effects.Number(1.5),
		"damping": effects.Number(0.05),
	}}
	sweepHints["filter.mirror"] = sweepHint{
		start: paramValues{"angle": effects.Number(30), "centerX": effects.Number(0.4)},
	}
	sweepHints["filter.barrelLens"] = sweepHint{start: paramValues{"zoom": effects.Number(0.7)}}
}

func TestNeutralGeometryChangesNothing(t *testing.T) {
	newFixture(t).checkNeutral(
		"transform()", "transform(flipX: true, flipY: true, angle: 180)", "crop(left: 0, right: 0, top: 0, bottom: 0)",
		"tileGrid(scale: 1)", "twirl(amount: 0)", "ripple(amount: 0, shading: 0)", "barrelLens(amount: 0)",
		"cornerPin(topLeft: [-1, 1], topRight: [1, 1], bottomLeft: [-1, -1], bottomRight: [1, -1])",
	)
}

// Each filter is given a picture whose red and green are its own coordinates, from the lower left.
func TestGeometryTakesPixelsFromTheRightPlace(t *testing.T) {
	const keystone = "cornerPin(topLeft: [-0.5, 1], topRight: [0.5, 1], bottomLeft: [-1, -1], bottomRight: [1, -1])"
	barrel := math.Sinh(2.5*0.25*math.Sqrt2) / (2.5 * math.Sqrt2)
	f := newFixture(t)
	for _, tt := range []struct {
		call string
		at   image.Point // in hundredths, from the lower left
		x, y float64
	}{
		{"transform(moveX: 20, moveY: -10)", image.Pt(50, 50), 0.3, 0.6},
		{"transform(angle: 90, zoom: 2)", image.Pt(50, 90), 0.7, 0.5},
		{"transform(zoom: 2, centerX: -1, centerY: -1)", image.Pt(80, 40), 0.4, 0.2},
		{"transform(skew: 45, flipY: true)", image.Pt(70, 70), 0.5, 0.3},
		{"crop(left: 50, bottom: 50, right: 0, top: 0, fit: cover)", image.Pt(20, 60), 0.6, 0.8},
		{"tileGrid(scale: 2)", image.Pt(60, 20), 0.2, 0.4},
		{"tileGrid(scale: 2, arrangement: mirrored)", image.Pt(60, 20), 0.8, 0.4},
		{"mirror()", image.Pt(80, 30), 0.2, 0.3},
		{"mirror(angle: -90)", image.Pt(80, 30), 0.8, 0.7},
		{"mirror(mode: quarter)", image.Pt(80, 30), 0.2, 0.7},
		{"polarWrap(edges: repeat)", image.Pt(50, 80), 0.5, 0.6},
		{"polarWrap(edges: repeat)", image.Pt(10, 50), 0.25, 0.8},
		{"polarWrap(edges: repeat).polarWrap(mode: unwrap)", image.Pt(70, 60), 0.7, 0.6},
		{"twirl(amount: 160, focus: 0)", image.Pt(50, 75), 0.75, 0.5},
		{"ripple(shape: flag, amount: 10, scale: 1, damping: 0, shading: 0)", image.Pt(75, 50), 0.75, 0.6},
		{"barrelLens(amount: -0.6, fit: false).barrelLens(amount: 0.6, fit: false)", image.Pt(75, 30), 0.75, 0.3},
		{"barrelLens(amount: 1, fit: false)", image.Pt(75, 50), 0.5 + barrel, 0.5},
		// The middle of a picture in perspective is where its diagonals cross.
		{keystone, image.Pt(50, 67), 0.5, 0.5},
	} {
		// At this size the centre of a pixel lies within 0.005 of each hundredth.
		rgb, alpha := f.draw("testCard(style: coordinates)."+tt.call, 101, 101, 0).straight(tt.at.X, 100-tt.at.Y)
		if math.Hypot(rgb[0]-tt.x, rgb[1]-tt.y) > 0.015 || alpha != 1 {
			t.Errorf("%s at %v shows (%.3f, %.3f) with alpha %.2f, want (%v, %v)",
				tt.call, tt.at, rgb[0], rgb[1], alpha, tt.x, tt.y)
		}
	}
}

func TestGeometryLeavesTheRestTransparent(t *testing.T) {
	f := newFixture(t)
	for call, want := range map[string]float64{
		"crop(left: 25, right: 0, top: 10, bottom: 40)":               0.375,
		"crop(left: 25, right: 0, top: 10, bottom: 40, invert: true)": 0.625,
		"crop(left: 60, right: 60)":                                   0,
		"transform(zoom: 0.5, angle: 30)":                             0.25,
		"tileGrid(gap: 0.2)":                                          0.64,
		"polarWrap(cutOut: true)":                                     math.Pi / 4,
		"cornerPin(topLeft: [-0.5, 1], topRight: [0.5, 1], bottomLeft: [-1, -1], bottomRight: [1, -1])": 0.75,
		"cornerPin(topLeft: [0.5, 1], topRight: [-0.5, 1], bottomLeft: [1, -1], bottomRight: [-1, -1])": 0.75,
		"cornerPin(topLeft: [0, 0], topRight: [0, 0], bottomLeft: [0, 0], bottomRight: [0, 0])":         0,
	} {
		if got := f.draw("flatColor(color: #fff)."+call, 60, 60, 0).meanRed(); math.Abs(got-want) > 0.01 {
			t.Errorf("%s covers %.3f, want %.3f", call, got, want)
		}
	}
}

func TestShrinkingDoesNotAlias(t *testing.T) {
	f := newFixture(t)
	want := f.draw("flatColor(color: [0.5, 0.5, 0.5])", 64, 64, 0)
	for _, call := range []string{"transform(zoom: 0.19, edges: repeat)", "tileGrid(scale: 5.3)"} {
		if mean, _ := want.diff(f.draw("checker(scale: 32)."+call, 64, 64, 0)); mean > 8 {
			t.Errorf("%s leaves a moiré of %.1f", call, mean)
		}
	}
}
