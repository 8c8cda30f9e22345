package builtins

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

// manyCopies returns a chain that draws so many lit boxes with their shadows. Each box changes in every frame.
func manyCopies(count int) string {
	return fmt.Sprintf(`primitive3d(shape: box, detail: 1)
		.copies3d(layout: ring, count: %d, arc: 1440, spiral: 0.9, radius: 0.8, size: 0.012, scatter: 0.07, tint: 1,
			sizeBy: noise, sizeVariation: 0.6, turnBy: noise, turnVariation: 180, noiseSpeed: 1)
		.renderScene(tilt: 30)`, count)
}

func TestCopiesTakeOneDrawHoweverMany(t *testing.T) {
	f := newFixture(t)
	few := f.Compile(f.document(manyCopies(100), 64, 36))
	many := f.Compile(f.document(manyCopies(100_000), 64, 36))
	if len(many.Passes) != len(few.Passes) || many.UniformSize != few.UniformSize {
		t.Errorf("a frame grows from %d passes and %d bytes of uniforms to %d and %d",
			len(few.Passes), few.UniformSize, len(many.Passes), many.UniformSize)
	}
	var draws []string
	for _, pass := range many.Passes {
		if draw, ok := pass.Work.(*plan.Draw); ok && draw.InstancesBy != 0 {
			draws = append(draws, fmt.Sprint(pass.Name, " ", many.Slots[draw.InstancesBy].Value.Num))
		}
	}
	if want := []string{"shadow 100000", "plain 100000"}; !slices.Equal(draws, want) {
		t.Errorf("the instanced draws are %q, want %q", draws, want)
	}
}

func TestWhatDoesNotMoveInASceneIsDrawnOnce(t *testing.T) {
	f := newFixture(t)
	was := f.Options
	defer func() { f.Options = was }()
	const lit = "primitive3d(detail: 3).light3d().renderScene(shadowDetail: x512, speed: %d)"
	orbiting := f.document(fmt.Sprintf(lit, 1), 32, 20)
	want := testImage{f.Play(orbiting, 40)}

	f.Options.Tune = &plan.Tuning{}
	isMoving := func(p plan.Pass) bool { return !p.Still }
	if slices.ContainsFunc(f.Compile(f.document(fmt.Sprintf(lit, 0), 32, 20)).Passes, isMoving) {
		t.Error("a scene in which nothing moves is drawn in every frame")
	}
	f.Play(orbiting, 0)
	isKeptShadow := func(p plan.Pass) bool { return p.Name == "shadow" && p.Still }
	if !slices.ContainsFunc(f.Plan.Passes, isKeptShadow) {
		t.Error("the shadow map is drawn again when only the camera moves")
	}
	if mean, _ := want.diff(testImage{f.Frame(40)}); mean > 0.25 {
		t.Errorf("with the kept shadow map, a later frame differs by %.2f", mean)
	}
}

// BenchmarkSceneCopies times frames of more and more copies. cpu-µs/frame is the median time that the engine takes to
// work out, record and submit a frame. ms/frame also has the time that the device takes to draw it.
func BenchmarkSceneCopies(b *testing.B) {
	size := benchmarkSize(b)
	rig := enginetest.New(b, enginetest.Catalog(b), engine.Options{})
	rig.Options.Tune = &plan.Tuning{}
	b.Logf("%s at %s", rig.Engine.Adapter(), *costSize)
	for _, count := range []int{100, 1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			rig.Load(enginetest.Import(b, rig.Catalog, search+manyCopies(count)+".write(o0)", size.X, size.Y))
			rig.Frame(0)
			var submits []time.Duration
			for frame := 1; b.Loop(); frame++ {
				start := time.Now()
				if _, err := rig.Engine.Draw(engine.Frame{Clock: plan.Clock{Frame: frame, FPS: 60}}); err != nil {
					b.Fatal(err)
				}
				submits = append(submits, time.Since(start))
				rig.Engine.Wait()
			}
			slices.Sort(submits)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(submits[len(submits)/2].Microseconds()), "cpu-µs/frame")
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/frame")
		})
	}
}
