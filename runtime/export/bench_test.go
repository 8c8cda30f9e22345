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

// bench is a job of 1920x1080 whose engine has loaded the plan and drawn a frame.
type bench struct {
	*testing.B
	*resolvedJob
	plan *plan.Plan
}

func newBench(b *testing.B, job Job, program string) *bench {
	job.Catalog = enginetest.Catalog(b)
	job.Frames = &Range{0, benchFrames - 1}
	job.Doc = enginetest.Import(b, job.Catalog, program, 1920, 1080)
	x := &bench{B: b}
	var err error
	x.resolvedJob, err = job.resolve()
	x.check(err)
	if err := x.format.Available(); err != nil {
		b.Skip(err)
	}
	x.Engine, err = host.Start(host.Options{})
	x.check(err)
	b.Cleanup(x.Engine.Kill)
	planning, _ := Plan(x.Doc, x.Catalog, "", PlanOptions{})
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
	run.Clock = plan.Clock{Frame: run.WarmUpFrames, FPS: x.FPS}
	_, err := x.Engine.Draw(run)
	x.check(err)
}

// time adds the milliseconds that work takes for each frame to a total.
func (x *bench) time(total *float64, work func()) {
	start := time.Now()
	work()
	*total += time.Since(start).Seconds() * 1000 / benchFrames
}

// writeOutput opens the output, calls fill to write to it, and commits it.
func (x *bench) writeOutput(fill func(sink) error) {
	out, err := x.open(context.Background())
	x.check(err)
	defer out.discard()
	x.check(fill(out))
	x.check(out.commit())
}

func (x *bench) export(out sink) error {
	return x.runPipeline(context.Background(), nil, &plan.Plan{}, out, func() {})
}

// recording is a sink that keeps its frames in memory, and can then write them to another sink.
type recording struct {
	streamSink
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

// BenchmarkExport times three things: drawing the example alone, encoding it alone from memory, and exporting it.
// The ratio is the time of the export divided by the longer of the other two. A CPU adapter shares its cores with
// the encoder, so only a GPU can bring the ratio near 1. The video formats are skipped if there is no ffmpeg.
func BenchmarkExport(b *testing.B) {
	_, program := examples.Default()
	for _, output := range []string{"%d.png", "%d.jpg", "%d.exr", "a.mp4", "a.mov"} {
		b.Run(filepath.Ext(output)[1:], func(b *testing.B) {
			x := newBench(b, Job{Output: output}, program)
			var frames recording
			x.check(x.export(&frames))
			var render, encode, export float64
			for b.Loop() {
				x.time(&render, func() { x.draw(host.Run{WarmUpFrames: benchFrames - 1, Idle: true}) })
				x.resolvedJob.Output = filepath.Join(b.TempDir(), output)
				encodeRecording := func(out sink) error { return frames.play(x.writers(), out) }
				x.time(&encode, func() { x.writeOutput(encodeRecording) })
				x.resolvedJob.Output = filepath.Join(b.TempDir(), output)
				x.time(&export, func() { x.writeOutput(x.export) })
			}
			b.ReportMetric(render/float64(b.N), "render-ms")
			b.ReportMetric(encode/float64(b.N), "encode-ms")
			b.ReportMetric(export/float64(b.N), "export-ms")
			b.ReportMetric(export/max(render, encode), "ratio")
		})
	}
}

// BenchmarkReadBack times two ways of reading a flat picture back from the engine: through shared memory, as an export
// does, and in the engine's reply, as the viewer does.
func BenchmarkReadBack(b *testing.B) {
	x := newBench(b, Job{Stream: io.Discard}, "search synth\nflatColor().write(o0)")
	view := engine.Frame{Views: []engine.View{{Watchpoint: x.plan.MainOutput().Picture, Size: x.Size}}}
	var shared, reply float64
	for b.Loop() {
		x.time(&shared, func() { x.writeOutput(x.export) })
		x.time(&reply, func() {
			for range benchFrames {
				x.draw(host.Run{Frame: view})
			}
		})
	}
	b.ReportMetric(shared/float64(b.N), "shared-ms")
	b.ReportMetric(reply/float64(b.N), "reply-ms")
}
