package engine_test

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

// odometer shows how far its speed has taken it, at 10 levels for each of a rig's frames at a speed of 1.
const odometer = `
-- odometer.js --
globals: { speed: { type: "float", default: 1, min: -4, max: 4, rateOf: "time" } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- odometer/main.wgsl --
struct Uniforms { time: f32, speed: f32 }
@group(0) @binding(0) var<uniform> u: Uniforms;
return vec4f(u.speed * u.time * 400.0 / 255.0, 0.0, 0.0, 1.0);
-- stepper.js --
passes: [{ program: "main", uniforms: { step: "@deltaSeconds" }, outputs: { color: "outputTex" } }],
-- stepper/main.wgsl --
@group(0) @binding(0) var<uniform> step: f32;
return vec4f(step * 160.0 / 255.0, 0.0, 0.0, 1.0);
`

// writeClip writes a sequence of five pictures, whose red is 10, 20 and so on, and returns its pattern.
func writeClip(t *testing.T) string {
	t.Helper()
	pattern := filepath.Join(t.TempDir(), "%d.png")
	for i := range 5 {
		picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		picture.SetNRGBA(0, 0, color.NRGBA{R: uint8(10 + 10*i), A: 255})
		file, err := os.Create(fmt.Sprintf(pattern, i))
		if err != nil {
			t.Fatal(err)
		}
		if err := png.Encode(file, picture); err != nil || file.Close() != nil {
			t.Fatal(err)
		}
	}
	return filepath.ToSlash(pattern)
}

func timeDocument(t *testing.T, r *enginetest.Rig, chain string) *graph.Document {
	t.Helper()
	return enginetest.Import(t, r.Catalog, "search filter, synth, user\n"+chain+"\n.write(o0)", side, side)
}

// reds plays a document from nothing, and returns the red of each frame.
func reds(t *testing.T, r *enginetest.Rig, doc *graph.Document, frames int) (levels []uint8) {
	t.Helper()
	r.Load(doc)
	for frame := range frames {
		f := engine.Frame{Clock: plan.Clock{Frame: frame}, Checkpoints: engine.Checkpoints{Restore: frame == 0}}
		levels = append(levels, r.Draw(f).Pix[0])
	}
	return levels
}

func TestTime(t *testing.T) {
	r := newRig(t, odometer)
	t.Run("pictures", func(t *testing.T) { testPicturesInTime(t, r) })
	t.Run("a span's cost", func(t *testing.T) { testNodesRestOutsideTheirSpans(t, r) })
	t.Run("checkpoints", func(t *testing.T) { testCheckpoints(t, r) })
	t.Run("shutter", func(t *testing.T) { testShutter(t, r) })
}

func testPicturesInTime(t *testing.T, r *enginetest.Rig) {
	file := writeClip(t)
	clip := func(arguments string) string {
		return fmt.Sprintf("video(file: %q, fit: stretch, fps: 4, %s)", file, arguments)
	}
	const slowing = `keys(0, 2, "linear", 0.1, 0, "hold")` // It comes to rest after one second.
	for _, tt := range []struct {
		chain string
		span  graph.Interval // of the last node
		want  []uint8
	}{
		{chain: "odometer(speed: 2)", want: []uint8{0, 20, 40}},
		{chain: "odometer() //weft: @set(speed: " + slowing + ")", want: []uint8{0, 17, 30, 37, 40, 40}},
		{chain: "odometer().retime(start: 1, delay: 0.5)", want: []uint8{20, 30, 40}},
		{chain: "odometer().retime(start: 1, speed: -1)", want: []uint8{40, 30, 20}},
		{chain: "odometer().retime(speed: 2).retime(delay: -0.25)", want: []uint8{20, 40, 60}},
		{chain: "odometer().retime() //weft: @set(speed: " + slowing + ")", want: []uint8{0, 17, 30, 37, 40, 40}},
		{chain: "odometer().write(o1) read(o1).retime(speed: 2).add(tex: read(o1))", want: []uint8{0, 30, 60}},
		{chain: "odometer().holdFrame(at: 0.5)", want: []uint8{20, 20, 20, 20}},
		{chain: "odometer().holdFrame(at: 0.5, mode: after)", want: []uint8{0, 10, 20, 20}},
		{chain: "odometer().holdFrame(at: 0.5, mode: before)", want: []uint8{20, 20, 20, 30}},
		{chain: "odometer().holdFrame(mode: steps, frames: 2)", want: []uint8{0, 0, 20, 20, 40}},
		{"odometer().holdFrame(at: 0.25)", graph.Interval{Start: 0.25, End: 0.75}, []uint8{0, 10, 10, 30}},
		{chain: "odometer().add(tex: read(o0)).retime(speed: 2)", want: []uint8{0, 20, 60}},
		{chain: "counter().retime(delay: 0.5)", want: []uint8{0, 0, 1, 2}},
		{chain: "counter().retime(speed: 0.5)", want: []uint8{1, 1, 2, 2, 3}},
		{chain: "counter().holdFrame(at: 0.5)", want: []uint8{1, 2, 3, 3, 3}},
		{chain: "counter().frameDelay(frames: 2)", want: []uint8{0, 0, 1, 2, 3, 4, 5}},
		{chain: "counter().frameDelay(frames: 0)", want: []uint8{1, 2}},
		{chain: "counter().echo(echoes: 2, frames: 2, decay: 1, mode: add)", want: []uint8{1, 2, 4, 6, 9, 12, 15}},
		{"odometer().gain(2)", graph.Interval{Start: 0.5, End: 1}, []uint8{0, 10, 40, 60, 40}},
		{"counter()", graph.Interval{Start: 0.5, End: 1}, []uint8{0, 0, 1, 2, 0}},
		{chain: clip("start: 0.5"), want: []uint8{30, 40, 50, 10}},
		{chain: clip("begin: 0.5, repeat: false"), want: []uint8{10, 10, 10, 20, 30, 40, 50, 50}},
		{chain: clip("inPoint: 0.25, outPoint: 1"), want: []uint8{20, 30, 40, 20}},
		{chain: clip("inPoint: 0.25, outPoint: 1, reverse: true"), want: []uint8{40, 30, 20, 40}},
		{chain: clip("outPoint: 0.75, bounce: true"), want: []uint8{10, 20, 30, 30, 20, 10, 10}},
		{chain: clip("rate: 0.5, blend: true"), want: []uint8{10, 15, 20, 25}},
		{chain: clip("rate: 0.5, blend: true, reverse: true"), want: []uint8{50, 45, 40, 35}},
		{chain: clip("remap: true, position: 0.75"), want: []uint8{40, 40}},
		{chain: clip("rate: 1") + " //weft: @set(rate: " + slowing + ")", want: []uint8{10, 20, 40, 40, 50, 50}},
	} {
		doc := timeDocument(t, r, tt.chain)
		doc = edit(t, doc, graph.SetSpan{Node: doc.Output, Span: tt.span})
		for _, tuning := range []*plan.Tuning{nil, {}} {
			r.Options.Tune = tuning
			got := reds(t, r, doc, len(tt.want))
			near := func(got, want uint8) bool { return got == want || want%10 == 7 && got == want+1 }
			if !slices.EqualFunc(got, tt.want, near) {
				t.Errorf("%s (tuned: %t) gives %v, want %v", tt.chain, tuning != nil, got, tt.want)
			}
		}
	}
	r.Options.Tune = nil
}

func testNodesRestOutsideTheirSpans(t *testing.T, r *enginetest.Rig) {
	doc := timeDocument(t, r, "odometer().gain().gain().write(o1) fill().add(tex: read(o1))")
	r.Load(edit(t, doc, graph.SetSpan{Node: "add1", Span: graph.Interval{Start: 1}}))
	// Inside the span all five nodes draw. Outside it only the fill does. Both add a copy and the view.
	for frame, want := range map[int]int{0: 3, 4: 7} {
		before := r.Engine.Stats().Passes
		r.Frame(frame)
		if got := r.Engine.Stats().Passes - before; got != want {
			t.Errorf("frame %d takes %d passes, want %d", frame, got, want)
		}
	}
}

func testCheckpoints(t *testing.T, r *enginetest.Rig) {
	r.Load(timeDocument(t, r, "counter().frameDelay(frames: 2)"))
	textures := r.Engine.Stats().Textures
	for _, step := range []struct {
		frame int
		engine.Checkpoints
		want uint8
	}{
		{0, engine.Checkpoints{Restore: true}, 0},
		{frame: 1},
		{frame: 2, want: 1},
		{3, engine.Checkpoints{Save: true}, 2},
		{frame: 4, want: 3},
		{3, engine.Checkpoints{Restore: true}, 2},
		{frame: 4, want: 3},
		{0, engine.Checkpoints{Restore: true, Drop: []int{3}}, 0},
	} {
		f := engine.Frame{Clock: plan.Clock{Frame: step.frame}, Checkpoints: step.Checkpoints}
		if got := r.Draw(f).Pix[0]; got != step.want {
			t.Errorf("%+v gives %d", step, got)
		}
	}
	if left := r.Engine.Stats().Textures - textures; left > 0 {
		t.Errorf("a checkpoint that was dropped has left %d textures", left)
	}
}

func testShutter(t *testing.T, r *enginetest.Rig) {
	r.Options.Jitter = true
	defer func() { r.Options.Jitter = false }()
	for _, chain := range []string{"odometer(speed: 4)", "stepper()"} {
		r.Load(timeDocument(t, r, chain))
		for shutter, want := range map[float64]uint8{0: 40, 0.5: 50, 1: 60} {
			got := r.Draw(engine.Frame{Clock: plan.Clock{Frame: 1}, Samples: 4, Shutter: shutter}).Pix[0]
			if got != want {
				t.Errorf("a shutter of %v gives %s %d, want %v", shutter, chain, got, want)
			}
		}
	}
}
