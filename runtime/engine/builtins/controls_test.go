package builtins

import (
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/engine"
)

func TestCurvesAndGradientsReachShaders(t *testing.T) {
	f := newFixture(t)
	const grey = "flatColor(color: [0.5, 0.5, 0.5])."
	f.checkColor(grey+`curves(master: spline(0, 0, 0.5, 0.8, 1, 1), red: spline(0, 1, 1, 0))`,
		[4]int{51, 204, 204, 255})
	f.checkColor(grey+`gradientMap(gradient: gradient(0, #000, 0.4, #f00, 1, #fff, "step"))`, [4]int{255, 0, 0, 255})
	f.checkColor(grey+`gradientMap(gradient: gradient(0, #ff000000))`, [4]int{128, 128, 128, 255})
	// Half way from black to white in Oklab has an eighth of the light.
	f.checkColor(`colorRamp(gradient: gradient(0, #000, 1, #fff))`, [4]int{99, 99, 99, 255})
}

func TestMovingAPointTakesNoNewPlan(t *testing.T) {
	f := newFixture(t)
	before := f.document("flatColor(color: [0.5, 0.5, 0.5]).curves()", 4, 4)
	f.Play(before, 0)
	raised := effects.FromStops(effects.CurveKind, effects.SmoothStops, effects.Point(0, 0), effects.Point(0.5, 0.8))
	after, err := graph.SetValue{Node: before.Output, Param: "green", Value: raised}.Apply(before)
	if err != nil {
		t.Fatal(err)
	}
	changes, ok := f.Plan.Changes(before, after)
	if got := f.Draw(engine.Frame{Changes: changes}).NRGBAAt(1, 1); !ok || got.G != 204 {
		t.Errorf("the same plan draws %v, and the edit fits it: %v", got, ok)
	}
}

func TestStopsAndSoftNumbersSurviveAnExport(t *testing.T) {
	f := newFixture(t)
	calls := []string{
		`colorRamp(gradient: gradient(0, #001030, 0.5, [0.1, 0.2, 0.3, 0.4], "step"))`,
		`curves(red: spline(0, 0.1, 1, 0.9))`,
		`transform(zoom: 0, angle: -720)`,
	}
	text, _ := dsl.Export(f.document(strings.Join(calls, "."), 4, 4), f.Catalog)
	for _, call := range calls {
		if !strings.Contains(text, call) {
			t.Errorf("the export lacks %s:\n%s", call, text)
		}
	}
}

func TestAZoomOfZeroShowsNothing(t *testing.T) {
	picture := newFixture(t).draw("flatColor().transform(zoom: 0)", 8, 8, 0)
	for i := 3; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] != 0 {
			t.Fatalf("pixel %d has an alpha of %d", i/4, picture.Pix[i])
		}
	}
}
