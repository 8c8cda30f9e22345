package builtins

import (
	"flag"
	"fmt"
	"image"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

var costSize = flag.String("size", "1920x1080", "the size at which the benchmarks draw")

func benchmarkSize(b *testing.B) (size image.Point) {
	if _, err := fmt.Sscanf(*costSize, "%dx%d", &size.X, &size.Y); err != nil {
		b.Fatalf("-size %s: %v", *costSize, err)
	}
	return size
}

// costSource is wired to every port. It moves, so that no pass after it can reuse its result from the last frame.
const costSource = "plasma()"

// BenchmarkEffects times a tuned frame of each built-in effect at its defaults. The time of an effect that works on
// pictures includes the time of its source, which is listed first. Any other effect is timed with the rest of its
// example. The benchmark reads no files, so a binary made by go test -c can run it anywhere.
func BenchmarkEffects(b *testing.B) {
	size := benchmarkSize(b)
	rig := enginetest.New(b, enginetest.Catalog(b), engine.Options{})
	rig.Options.Tune = &plan.Tuning{}
	b.Logf("%s at %s", rig.Engine.Adapter(), *costSize)
	run := func(name, program string) {
		b.Run(name, func(b *testing.B) {
			rig.Load(enginetest.Import(b, rig.Catalog, program, size.X, size.Y))
			timeFrames(b, rig.Engine)
		})
	}
	source := search + costSource + ".write(o1)\n"
	run("source", source+"render(o1)")
	for _, def := range builtins(rig.Catalog) {
		program := dsl.Example(def, rig.Catalog)
		if onPictures(def) {
			chain := fedChain(def, speedArgument(def), func(int) string { return unlessStarter(def, "read(o1)") })
			program = source + chain + ".write(o0)\nrender(o0)"
		}
		run(def.ID.Func(), program)
	}
}

// speedArgument returns the argument that animates a generator which is still by default.
// Without it, that generator would be drawn only once.
func speedArgument(def *effects.Definition) string {
	if p, ok := def.Param("speed"); ok && def.IsStarter() && p.Default.Num == 0 {
		return "speed: 1"
	}
	return ""
}

// timeFrames times frames from when shaders are compiled until the device has drawn the last.
func timeFrames(b *testing.B, e *engine.Engine) {
	frame := 0
	draw := func(frames int) {
		for range frames {
			if _, err := e.Draw(engine.Frame{Clock: plan.Clock{Frame: frame, FPS: 60}, Await: true}); err != nil {
				b.Fatal(err)
			}
			frame++
		}
		e.Wait()
	}
	draw(4)
	b.ResetTimer()
	draw(b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/frame")
}

// unlessStarter returns a source for an effect's ports, or none for a generator, whose ports are optional.
func unlessStarter(def *effects.Definition, source string) string {
	if def.IsStarter() {
		return ""
	}
	return source
}
