package effects

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"
)

func TestCurveAt(t *testing.T) {
	points := []Stop{Point(0.2, 0), Point(0.6, 0.4), Point(0.6, 0.8), Point(1, 1)}
	for _, tt := range []struct {
		how     Interpolation
		x, want float64
	}{
		{LinearStops, 0, 0}, {LinearStops, 0.3, 0.1}, {LinearStops, 0.6, 0.8}, {LinearStops, 2, 1},
		{StepStops, 0.59, 0}, {StepStops, 0.99, 0.8}, {SmoothStops, 0.5, 0.3}, {SmoothStops, 0.8, 0.9},
	} {
		if got := FromStops(CurveKind, tt.how, points...).CurveAt(tt.x); math.Abs(got-tt.want) > 1e-12 {
			t.Errorf("the %s curve is %v at %v, want %v", tt.how, got, tt.x, tt.want)
		}
	}
}

func TestSmoothCurvesNeverOvershoot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var points []Stop
		for range 2 + random.IntN(6) {
			points = append(points, Point(random.Float64(), random.Float64()))
		}
		curve := FromStops(CurveKind, SmoothStops, points...)
		points = curve.Stops()
		for i, to := range points[1:] {
			from := points[i]
			y := curve.CurveAt(from.At + random.Float64()*(to.At-from.At))
			if !(y >= min(from.Value[0], to.Value[0])-1e-12 && y <= max(from.Value[0], to.Value[0])+1e-12) {
				t.Fatalf("between %v and %v the curve reaches %v", from, to, y)
			}
		}
	}
}

func TestMixStops(t *testing.T) {
	diagonal := DefaultStops(CurveKind)
	flat := FromStops(CurveKind, SmoothStops, Point(0, 1), Point(1, 1))
	if got := MixStops(diagonal, flat, 0.5); !got.Equal(FromStops(CurveKind, SmoothStops, Point(0, 0.5), Point(1, 1))) {
		t.Errorf("the points do not slide: %v", got)
	}
	peak := FromStops(CurveKind, LinearStops, Point(0, 0), Point(0.5, 1), Point(1, 0))
	if got := MixStops(diagonal, peak, 0.5).CurveAt(0.5); got != 0.75 {
		t.Errorf("half way to a curve with more points, the middle is at %v", got)
	}
}

func TestStopsInJSON(t *testing.T) {
	for text, valid := range map[string]bool{
		`{"curve":[[0,0],[0.5,2]],"interpolation":"step"}`: true,
		`{"gradient":[[0.5,1,0,0,0.5]]}`:                   true,
		`{"gradient":[]}`:                                  true,
		`{"curve":[]}`:                                     false,
		`{"curve":[[2,0]]}`:                                false,
		`{"curve":[[0,0,0]]}`:                              false,
		`{"curve":[[0,0]],"interpolation":"wavy"}`:         false,
		`{"curve":[[0,0]],"tension":1}`:                    false,
	} {
		var v Value
		err := json.Unmarshal([]byte(text), &v)
		if written, _ := json.Marshal(v); (err == nil) != valid || valid && string(written) != text {
			t.Errorf("%s gives %s and the error %v", text, written, err)
		}
	}
}
