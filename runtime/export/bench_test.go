package export

import (
	"context"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

const benchFrames = 60

// bench is a job of 1920x1080 whose engine is warm.
type bench struct {
	*testing.B
	*task
	plan *plan.Plan
}

func newBench(b *testing.B, job Job, program string) *bench {
	job.Catalog, job.Frames = enginetest.Catalog(b), &Range{0, benchFrames - 1}
	job.Doc = enginetest.Import(b, job.Catalog, program, 1920, 1080)
	x := &bench{B: b}
	var err error
	x.task, err = job.settle()
	x.check(err)
	if err := x.format.Available(); err != nil {
		b.Skip(err)
	}
	x.Engine, err = host.Start(host.Options{})
	x.check(err)
	b.Cleanup(x.Engine.Kill)
	planning, _ := Plan(x.Doc, x.Catalog, "", plan.Options{})
	x.plan, err = planning.LoadInto(x.Engine)
	x.check(err)
	x.draw(host.Run{Idle: true})
	return x
}

func (x *bench) check(err error) {
	if err != nil {
		x.Fatal(err)
	}
}

func (x *bench) draw(run host.Run) {
	run.Clock = plan.Clock{Frame: run.Lead, FPS: x.FPS}
	_, err := x.Engine.Draw(run)
	x.check(err)
}

// time adds the milliseconds that work takes for each frame to a total.
func (x *bench) time(total *float64, work func()) {
	start := time.Now()
	work()
	*total += time.Since(start).Seconds() * 1000 / benchFrames
}

// into opens the output, has fill write to it, and commits it.
func (x *bench) into(fill func(sink) error) {
	out, err := x.open(context.Background())
	x.check(err)
	defer out.discard()
	x.check(fill(out))
	x.check(out.commit())
}

func (x *bench) export(out sink) error { return x.pump(context.Background(), false, out) }

// recording is a sink that keeps its frames, and can give them to another.
type recording struct {
	stream
	frames [benchFrames][]byte
}

func (r *recording) write(frame int, bands iter.Seq[[]byte]) error {
	for rows := range bands {
		r.frames[frame] = append(r.frames[frame], rows...)
	}
	return nil
}

func (r *recording) play(writers int, out sink) error {
	var group errgroup.Group
	group.SetLimit(writers)
	for frame := range r.frames {
		group.Go(func() error { return out.write(frame, slices.Values(r.frames[frame:frame+1])) })
	}
	return group.Wait()
}

// BenchmarkExport times the example as it is drawn alone, encoded alone from memory, and exported.
// The ratio is that of the export to the slower of the other two. A CPU adapter shares its cores with
// the encoder, so only a GPU can bring it near 1. Video is left out where there is no ffmpeg.
func BenchmarkExport(b *testing.B) {
	_, program := examples.Default()
	for _, output := range []string{"%d.png", "%d.jpg", "%d.exr", "a.mp4", "a.mov"} {
		b.Run(filepath.Ext(output)[1:], func(b *testing.B) {
			x := newBench(b, Job{Output: output}, program)
			var frames recording
			x.check(x.export(&frames))
			var render, encode, export float64
			for b.Loop() {
				x.time(&render, func() { x.draw(host.Run{Lead: benchFrames - 1, Idle: true}) })
				x.task.Output = filepath.Join(b.TempDir(), output)
				x.time(&encode, func() { x.into(func(out sink) error { return frames.play(x.writers(), out) }) })
				x.task.Output = filepath.Join(b.TempDir(), output)
				x.time(&export, func() { x.into(x.export) })
			}
			for unit, total := range map[string]float64{"render-ms": render, "encode-ms": encode, "export-ms": export} {
				b.ReportMetric(total/float64(b.N), unit)
			}
			b.ReportMetric(export/max(render, encode), "ratio")
		})
	}
}

// BenchmarkReadBack times a flat picture's way out of the engine: through a reel, and in a reply as the viewer's comes.
func BenchmarkReadBack(b *testing.B) {
	x := newBench(b, Job{Stream: io.Discard}, "search synth\nflatColor().write(o0)")
	view := engine.Frame{Views: []engine.View{{Watchpoint: x.plan.MainOutput().Picture, Size: x.Size}}}
	var reel, reply float64
	for b.Loop() {
		x.time(&reel, func() { x.into(x.export) })
		x.time(&reply, func() {
			for range benchFrames {
				x.draw(host.Run{Frame: view})
			}
		})
	}
	b.ReportMetric(reel/float64(b.N), "reel-ms")
	b.ReportMetric(reply/float64(b.N), "reply-ms")
}
