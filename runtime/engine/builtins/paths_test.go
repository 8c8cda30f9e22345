package builtins

import (
	"fmt"
	"image/color"
	"math"
	"path/filepath"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

func init() {
	sweepHints["synth.bezierPath"] = sweepHint{
		start: paramValues{"strokeWidth": effects.Number(8), "trimEnd": effects.Number(0.7)},
		// The ends of its slider are whole laps.
		invisible: []string{"trimOffset"},
	}
}

// These shapes are drawn 100 pixels high, so that a path's unit is a pixel.
const (
	leftSquare  = "M -30 -20 H 10 V 20 H -30 Z"
	rightSquare = "M -10 -20 H 30 V 20 H -10 Z"
	disc        = "M 30 0 A 30 30 0 0 1 -30 0 A 30 30 0 0 1 30 0 Z"
)

func (p testImage) alphaSum() (sum float64) {
	for i := 3; i < len(p.Pix); i += 4 {
		sum += float64(p.Pix[i]) / 255
	}
	return sum
}

func TestPathAreas(t *testing.T) {
	f := newFixture(t)
	const line = "opacity: 0, strokeWidth: 4"
	for _, tt := range []struct {
		name, path, values string
		area               float64
	}{
		{"a disc", disc, "feather: 0", math.Pi * 900},
		{"a sliver thinner than a pixel", "M -40 0.1 L 40 7.1 L 40 7.4 L -40 0.4 Z", "feather: 0", 24},
		{"a shape past the frame", "M -900 0 H 900 V 900 H -900 Z", "feather: 0", 120 * 50},
		{"an open shape has no fill", "M -30 -20 H 10 V 20", "feather: 0", 0},
		{"add", leftSquare + rightSquare, "feather: 0", 2400},
		{"subtract", leftSquare + "subtract" + rightSquare, "feather: 0", 800},
		{"intersect", leftSquare + "intersect" + disc + "intersect M 0 0 H 5 V 5 H 0 Z", "feather: 0", 25},
		{"exclude", leftSquare + "exclude" + rightSquare, "feather: 0", 1600},
		{"subtracting first", "subtract" + leftSquare, "feather: 0", 12000 - 1600},
		{"a feather keeps the area", leftSquare, "feather: 10", 1600},
		{"round corners", leftSquare, line, 160*4 - 16 + 4*math.Pi},
		{"sharp corners", leftSquare, line + ", corners: sharp", 160 * 4},
		{"round ends", "M -30 0 H 30", line, 240 + 4*math.Pi},
		{"square ends", "M -30.5 0 H 30", line + ", corners: sharp", 242},
		{"a trimmed curve", disc, line + ", corners: sharp, trimEnd: 0.25", 60 * math.Pi},
		{"a trim that wraps", disc, line + ", corners: sharp, trimEnd: 0.25, trimOffset: -0.1", 60 * math.Pi},
		{"a trim to nothing", disc, line + ", trimEnd: 0", 0},
		{"a stroke follows the combined outline", leftSquare + rightSquare, line + ", corners: sharp", 200 * 4},
	} {
		got := f.draw(fmt.Sprintf("bezierPath(path: path(%q), %s)", tt.path, tt.values), 120, 100, 0).alphaSum()
		if math.Abs(got-tt.area) > 0.005*tt.area+0.2 {
			t.Errorf("%s covers %.2f pixels, want %.2f", tt.name, got, tt.area)
		}
	}
}

func TestAPathCoversEachPixelByItsArea(t *testing.T) {
	// The triangle's corner lies in the pixel above and to the right of the middle, which is in column 60 and row 49.
	got := newFixture(t).draw(`bezierPath(path: "M 0.5 0.5 h 20 l -20 10 Z")`, 120, 100, 0)
	for _, tt := range []struct {
		x, y int
		want float64
	}{{60, 49, 0.25}, {61, 49, 0.5}, {61, 48, 1}, {60, 50, 0}, {80, 49, 0.0625}, {79, 49, 0.4375}} {
		if alpha := float64(got.NRGBAAt(tt.x, tt.y).A); math.Abs(alpha-255*tt.want) > 1 {
			t.Errorf("the pixel at (%d, %d) has the alpha %v, want %.1f", tt.x, tt.y, alpha, 255*tt.want)
		}
	}
}

func TestPathMask(t *testing.T) {
	f := newFixture(t)
	f.checkNeutral(`pathMask(path: "")`, `pathMask(path: "M 0 0 L 9 9 L 9 0", invert: true, feather: 3)`)
	for values, area := range map[string]float64{
		"invert: true": 12000 - 1600,
		"expand: -5":   900,
		"expand: 5":    1600 + 800 + 25*math.Pi,
	} {
		got := f.draw(fmt.Sprintf("flatColor().pathMask(path: %q, %s)", leftSquare, values), 120, 100, 0).alphaSum()
		if math.Abs(got-area) > 2 {
			t.Errorf("with %s it keeps %.2f pixels, want %.2f", values, got, area)
		}
	}
}

func TestAPathMovesWithItsKeysAndNeedsNoNewPlan(t *testing.T) {
	f := newFixture(t)
	keys := fmt.Sprintf(`curve(0, path(%q), "linear", 2, path("M -30 -20 H 50 V 20 H -30 Z"), "hold")`, leftSquare)
	doc := f.document("bezierPath() //weft: @set(path: "+keys+")\n", 120, 100)
	if got := (testImage{f.Play(doc, enginetest.FPS)}).alphaSum(); math.Abs(got-2400) > 1 {
		t.Errorf("halfway between its keys it covers %.2f pixels, want 2400", got)
	}
	for _, slot := range f.Compile(doc).Slots {
		if slot.Default.Kind == effects.PathKind && slot.Structural {
			t.Error("a change to the path needs a new plan")
		}
	}
}

// BenchmarkAnimatedMask measures the engine's own work for a 1080p frame of a keyed mask of 500 curved points. It
// leaves out the wait for the GPU.
func BenchmarkAnimatedMask(b *testing.B) {
	flower := func(phase float64) effects.Value {
		s := bezier.Shape{Closed: true}
		for i := range 500 {
			angle := 2 * math.Pi * float64(i) / 500
			radius := 35 + 8*math.Sin(40*angle+phase)
			at := bezier.Point{X: math.Cos(angle), Y: math.Sin(angle)}.Mul(radius)
			s.Anchors = append(s.Anchors, bezier.Corner(at))
		}
		for i := range s.Anchors {
			s.Smooth(i)
		}
		return effects.FromPath(bezier.Path{s})
	}
	r := enginetest.New(b, enginetest.Catalog(b), engine.Options{})
	doc := enginetest.Import(b, r.Catalog, search+"flatColor().pathMask().write(o0)", 1920, 1080)
	keys := expr.NewCurve(expr.PingPong, expr.Key{Value: flower(0)}, expr.Key{Time: 1, Value: flower(1)})
	doc, err := graph.SetDriver{Node: doc.Output, Target: graph.Whole("path"), Driver: keys}.Apply(doc)
	if err != nil {
		b.Fatal(err)
	}
	r.Play(doc, 0)
	b.ReportAllocs()
	for frame := 1; b.Loop(); frame++ {
		if _, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{Frame: frame, FPS: 60}}); err != nil {
			b.Fatal(err)
		}
		b.StopTimer()
		r.Engine.Wait()
		b.StartTimer()
	}
}

func TestAnSVGIsSharpAtAnySize(t *testing.T) {
	f := newFixture(t)
	const tiny = `<svg viewBox="0 0 2 1"><path d="M0 0h1v.5H0z" fill="#f00"/></svg>`
	file := mediaFile(t, filepath.Join(t.TempDir(), "logo.svg"), []byte(tiny))
	for _, chain := range []string{
		"image(file: %q)",
		"image(file: %q, zoom: 4)",
		"image(file: %q) //weft: @resolution(\"file\")\n.transform(zoom: 4)",
	} {
		// The red part's bottom right corner is the middle of the frame.
		got := f.draw(fmt.Sprintf(chain, file), 120, 60, 0)
		inside, right, below := got.NRGBAAt(59, 29), got.NRGBAAt(60, 29), got.NRGBAAt(59, 30)
		if inside != (color.NRGBA{R: 255, A: 255}) || right.A != 0 || below.A != 0 {
			t.Errorf("%s has the pixels %v, %v and %v at a corner", chain, inside, right, below)
		}
	}
}
