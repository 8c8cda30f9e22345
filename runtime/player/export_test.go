package player

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/export"
)

var timelines = flag.Int("timelines", 2, "the number of random timelines to compare")

// lanes shows the red of each of its inputs in a column of its own. mover has a speed.
const lanes = `
-- lanes.js --
globals: { b: { type: "surface" }, c: { type: "surface" }, d: { type: "surface" } },
passes: [{ program: "main", inputs: { a: "inputTex", b: "b", c: "c", d: "d" }, outputs: { color: "outputTex" } }],
-- lanes/main.wgsl --
@group(0) @binding(0) var a: texture_2d<f32>;
@group(0) @binding(1) var b: texture_2d<f32>;
@group(0) @binding(2) var c: texture_2d<f32>;
@group(0) @binding(3) var d: texture_2d<f32>;
let p = vec2i(0);
let all = vec4f(textureLoad(a, p, 0).r, textureLoad(b, p, 0).r, textureLoad(c, p, 0).r, textureLoad(d, p, 0).r);
return vec4f(vec3f(all[i32(at.x)]), 1.0);
-- mover.js --
globals: { speed: { type: "float", default: 1, min: -4, max: 4, rateOf: "time" } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- mover/main.wgsl --
struct Uniforms { time: f32, speed: f32 }
@group(0) @binding(0) var<uniform> u: Uniforms;
return vec4f(0.5 + 0.4 * sin(9.0 * u.speed * u.time), 0.0, 0.0, 1.0);
`

// randomTimeline returns a program of four lanes, with clips, speeds, time nodes and spans. If simulates is set, it
// also has simulations and histories.
func randomTimeline(random *rand.Rand, clip string, simulates bool) string {
	number := func(low, high float64) string { return fmt.Sprintf("%.2f", low+(high-low)*random.Float64()) }
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	flip := func() string { return pick("true", "false") }
	speed := func(name string) string {
		driver := pick(`curve(0.2, %s, "linear", 0.9, %s, "hold")`, `keys(0, %s, "linear", 0.5, %s, "hold")`)
		return fmt.Sprintf("@set(%s: "+driver+")", name, number(0, 2), number(0, 2))
	}
	span := func() string { return pick("", "", "@span("+number(0, 0.4)+", "+number(0.7, 1.3)+")") }
	var program strings.Builder
	step := func(call string, annotations ...string) {
		if text := strings.TrimSpace(strings.Join(annotations, " ")); text != "" {
			call += " //weft: " + text
		}
		program.WriteString(call + "\n")
	}
	step("search filter, synth, user")
	for lane := range 4 {
		switch {
		case lane < 2:
			step(fmt.Sprintf("video(file: %q, fit: stretch, fps: 8, begin: %s, inPoint: %s, reverse: %s, repeat: %s, "+
				"bounce: %s, blend: %s)", clip, number(0, 0.5), number(0, 0.3), flip(), flip(), flip(), flip()),
				speed("rate"), span())
		case lane == 3 && simulates:
			step("counter(times: 7)", span())
		default:
			step("mover()", speed("speed"), span())
		}
		switch random.IntN(4) {
		case 0:
			step(".retime(delay: "+number(-0.5, 0.5)+")", speed("speed"))
		case 1:
			step(".holdFrame(at: "+number(0.3, 1)+", frames: 2, mode: "+pick("after", "before", "steps")+")", span())
		case 2:
			step(".gain(0.5)", span())
		}
		if simulates && lane%2 == 0 {
			step(pick(".frameDelay(frames: 2)", ".echo(echoes: 2, frames: 1, mode: average)"))
		}
		step(fmt.Sprintf(".write(o%d)", lane+1))
	}
	step("read(o1).lanes(b: read(o2), c: read(o3), d: read(o4)).write(o0) render(o0)")
	return program.String()
}

// writeSequence writes pictures of different reds, and returns their pattern.
func writeSequence(t *testing.T) string {
	t.Helper()
	pattern := filepath.Join(t.TempDir(), "%d.png")
	for i := range 7 {
		picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		picture.SetNRGBA(0, 0, color.NRGBA{R: uint8(30 + 30*i), A: 255})
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(fmt.Sprintf(pattern, i), file.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.ToSlash(pattern)
}

// exported returns the pixels of some frames, or of the work range for nil.
func (r *rig) exported(frames *export.Range) []byte {
	r.t.Helper()
	var raw bytes.Buffer
	job := export.Job{Doc: r.request.Doc, Catalog: r.request.Catalog, Stream: &raw, Frames: frames}
	if err := export.Run(r.t.Context(), job); err != nil {
		r.t.Fatal(err)
	}
	return raw.Bytes()
}

func TestViewerExportAndShardsAgree(t *testing.T) {
	r := newRig(t, lanes, "fill().write(o0)")
	clip := writeSequence(t)
	for seed := range uint64(*timelines) {
		random := rand.New(rand.NewPCG(seed, 1))
		program := randomTimeline(random, clip, seed%2 == 0)
		r.request.Doc = enginetest.Import(t, r.request.Catalog, program, 4, 4)
		// A new size of picture tells this timeline's frames from the last one's.
		rows := 4 + int(seed%2)
		r.request.Viewer.Size.Y = rows
		r.edit(graph.SetLoop{Seconds: 0.5 + random.Float64()}, graph.SetDuration{Seconds: 1.25},
			graph.SetFrameRate{FPS: float64(8 + random.IntN(8))},
			graph.SetWorkRange{Range: graph.Interval{Start: 0.3 * random.Float64()}})
		first, end := r.request.Doc.WorkFrames()

		const frameBytes = 4 * 4 * 4
		whole := r.exported(nil)
		cut := first + 1 + random.IntN(end-first-1)
		shard := r.exported(&export.Range{First: cut, Last: end - 1})
		if len(whole) != (end-first)*frameBytes || !bytes.Equal(shard, whole[(cut-first)*frameBytes:]) {
			t.Fatalf("seed %d: the shard from frame %d differs from the whole export of\n%s", seed, cut, program)
		}

		// The viewer's general plan rounds between passes that the export has fused.
		near := func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }
		expect := func(frame int) {
			want := whole[(frame-first)*frameBytes:][:16]
			what := fmt.Sprintf("%v at frame %d of seed %d, which is\n%s", want, frame, seed, program)
			r.await(what, func(s Status) bool {
				arrived := s.Frame == frame && s.Simulating == 0 && s.Picture.Rect.Dy() == rows
				return arrived && slices.EqualFunc(s.Picture.Pix[:16], want, near)
			})
		}
		for range 6 {
			frame := first + random.IntN(end-first)
			r.Seek(frame)
			expect(frame)
		}
		r.Seek(first)
		expect(first)
		for played := 1; played < 2*(end-first); played++ {
			r.Step(1)
			expect(first + played%(end-first))
		}
	}
}
