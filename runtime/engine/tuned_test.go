package engine_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

// traps are passes that a careless optimiser would get wrong.
const traps = `
-- flip.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- flip/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { return textureSample(inputTex, s, uv); }
-- squeeze.js --
textures: { bytes: { format: "rgba8" } },
passes: [
  { program: "up", inputs: { inputTex: "inputTex" }, outputs: { color: "bytes" } },
  { program: "down", inputs: { inputTex: "bytes" }, outputs: { color: "outputTex" } },
],
-- squeeze/up.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
let c = textureLoad(inputTex, vec2i(at.xy), 0);
return vec4f(c.r * 3.0, (floor(c.g * 4.1) + 0.3) / 255.0, c.ba); // clipped, and rounded by much
-- squeeze/down.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
return textureLoad(inputTex, vec2i(at.xy), 0) / vec4f(3.0, 0.02, 1.0, 1.0);
-- slope.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- slope/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
let c = textureLoad(inputTex, vec2i(at.xy), 0);
return vec4f(c.r + dpdxFine(c.g), c.g - dpdyFine(c.r), c.b + fwidthFine(at.x * at.y) * 0.004, 1.0);
-- shift.js --
globals: { by: { type: "int", default: 3, min: -5, max: 5 } },
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- shift/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@group(0) @binding(2) var<uniform> by: f32;
let size = vec2f(textureDimensions(inputTex));
return (textureSample(inputTex, s, (at.xy + by) / size) + textureSample(inputTex, s, (at.xy - by) / size)) * 0.5;
-- tally.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- tally/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
var<private> calls = 0.0;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  calls += at.x * 0.01;
  return textureLoad(inputTex, vec2i(at.xy), 0) * 0.8 + calls;
}
`

// randomProgram returns chains of the test effects and a few built-in ones, with forks and feedback.
func randomProgram(random *rand.Rand) string {
	choose := func(options string) string {
		words := strings.Fields(options)
		return words[random.IntN(len(words))]
	}
	const starters = "ramp() clock() counter(times:3) fractalNoise() fractalNoise(speed:0) colorRamp() " +
		"read(o2) read(o0)"
	const filters = `gain(amount:0.6) gain(amount:0) gain(amount:osc()) flip() squeeze() slope() shift() shift(by:0)
		tally() swap() levels() edgeFade() cosinePalette() trails()
		blend(tex:read(o1),opacity:0.5) blend(tex:read(o2),opacity:0) add(tex:read(o2)).gain(amount:0.5)`
	var text strings.Builder
	for _, surface := range []string{"o2", "o1", "o0"} {
		text.WriteString(choose(starters))
		for range 1 + random.IntN(4) {
			text.WriteString("." + choose(filters))
		}
		text.WriteString(".write(" + surface + ")\n")
	}
	return text.String()
}

// randomEdit changes one value of a node in use, unless that takes a new plan.
func randomEdit(
	t *testing.T, random *rand.Rand, r *enginetest.Rig, doc *graph.Document,
) (*graph.Document, []plan.Change) {
	t.Helper()
	for range 20 {
		node := r.Plan.Nodes[random.IntN(len(r.Plan.Nodes))]
		def, ok := r.Catalog.Lookup(node.Effect)
		if !ok || len(def.Params) == 0 {
			continue
		}
		if p := def.Params[random.IntN(len(def.Params))]; p.Type == effects.TypeFloat && p.Max.IsScalar() {
			value := effects.Number(p.Min.Num + (p.Max.Num-p.Min.Num)*random.Float64())
			after := edit(t, doc, graph.SetValue{Node: node.Path.Canvas(), Param: p.Name, Value: value})
			if changes, ok := r.Plan.Changes(doc, after); ok {
				return after, changes
			}
		}
	}
	return doc, nil
}

// One engine runs every pass as written. The other goes back and forth between its general plan and
// tuned ones, as the player does, while values change.
func TestTunedPlansDrawTheSamePictures(t *testing.T) {
	cat := enginetest.Catalog(t, enginetest.Library(t, traps))
	plain := enginetest.New(t, cat, engine.Options{})
	plain.Options.NoOptimize = true
	fast := enginetest.New(t, cat, engine.Options{})
	samples := fast.Options.Traits.Samples
	saved := 0
	for seed := range uint64(32) {
		random := rand.New(rand.NewPCG(seed, 1))
		program := randomProgram(random)
		odd := int(seed % 3 % 2) // At an odd size, a derivative reaches past the edge.
		doc := enginetest.Import(t, cat, "search user, synth, filter, mixer\n"+program, 20+odd, 14+odd)
		fast.Options.Traits.Compute = seed%2 == 1
		fast.Options.Traits.Samples = samples || seed%4 > 1 // Any adapter allows this trait to be set.
		// The first budget allows everything here, and with the others passes share their programs.
		budget := []plan.Budget{{}, {Nodes: 1, Fusing: 1 << 20}, {}, {Nodes: 1}}[seed/4%4]
		plain.Play(doc, 0)
		fast.Play(doc, 0)
		live := map[plan.SlotID]bool{}
		var tuned *plan.Plan
		for frame := 1; frame < 9; frame++ {
			f := engine.Frame{Clock: plan.Clock{Frame: frame}}
			if frame%3 == 0 {
				doc, f.Changes = randomEdit(t, random, plain, doc)
			}
			want := plain.Draw(f)
			for _, c := range f.Changes {
				if !live[c.Slot] {
					tuned = nil
					live[c.Slot] = true
				}
			}
			if tuned == nil && f.Changes == nil {
				tuned = loadTuned(t, fast, doc, plan.Tuning{Live: live, Budget: budget})
				saved += fast.Plan.PassCount() - tuned.PassCount()
			}
			if off := differing(want, drawEither(t, fast, tuned, f)); off > 2 {
				t.Fatalf("seed %d, frame %d: %d pixels differ in\n%s%v", seed, frame, off, program, tuned)
			}
		}
	}
	if saved < 32 {
		t.Errorf("tuning saved only %d passes in all, so little was compared", saved)
	}
}

func loadTuned(t *testing.T, r *enginetest.Rig, doc *graph.Document, tuning plan.Tuning) *plan.Plan {
	t.Helper()
	r.Options.Tune = &tuning
	tuned := r.Compile(doc)
	r.Options.Tune = nil
	if err := r.Engine.LoadTuned(tuned); err != nil {
		t.Fatal(err)
	}
	return tuned
}

// drawEither draws with a tuned plan, or with the rig's own if that is nil.
func drawEither(t *testing.T, r *enginetest.Rig, tuned *plan.Plan, f engine.Frame) *image.NRGBA {
	t.Helper()
	f.Tuned = tuned != nil
	if f.Tuned {
		general := r.Plan
		r.Plan = tuned
		defer func() { r.Plan = general }()
	}
	return r.Draw(f)
}

// differing counts the pixels that are more than 2 of 255 apart over black.
func differing(a, b *image.NRGBA) (pixels int) {
	for i := 0; i < len(a.Pix); i += 4 {
		if slices.ContainsFunc([]int{i, i + 1, i + 2}, func(j int) bool {
			gap := int(a.Pix[j])*int(a.Pix[i+3]) - int(b.Pix[j])*int(b.Pix[i+3])
			return max(gap, -gap) > 2*255
		}) {
			pixels++
		}
	}
	return pixels
}

func TestOnlyWhatLiesAfterALiveValueIsRedrawn(t *testing.T) {
	r := newRig(t, traps)
	doc := document(t, r, "ramp().swap().slope().shift().gain().write(o0)")
	r.Play(doc, 0)
	edited := edit(t, doc, graph.SetValue{Node: "gain1", Param: "amount", Value: effects.Number(0)})
	changes, _ := r.Plan.Changes(doc, edited)
	const view = 1
	for want, live := range []map[plan.SlotID]bool{nil, {changes[0].Slot: true}} {
		tuned := loadTuned(t, r, doc, plan.Tuning{Live: live})
		drawEither(t, r, tuned, engine.Frame{})
		before := r.Engine.Stats()
		picture := drawEither(t, r, tuned, engine.Frame{Clock: plan.Clock{Frame: 1}, Changes: changes[:want]})
		if after := r.Engine.Stats(); after.Passes-before.Passes != want+view || after.Created != before.Created {
			t.Errorf("with %d live values a frame ran %d passes and made %d objects",
				want, after.Passes-before.Passes-view, after.Created-before.Created)
		}
		if black := picture.NRGBAAt(2, 2) == rgb(0, 0, 0); black != (want == 1) {
			t.Errorf("with %d live values the picture is %v", want, picture.NRGBAAt(2, 2))
		}
	}
}

func TestThumbnailsShowFusedNodes(t *testing.T) {
	r := newRig(t, "")
	doc := enginetest.Import(t, r.Catalog, "search user\nclock().gain(amount: 2).gain(amount: 2).write(o0)", 512, 256)
	r.Options.Watch = doc.IDs()
	r.Options.Tune = &plan.Tuning{}
	r.Play(doc, 8)
	var views []engine.View
	for _, watchpoint := range r.Plan.Watchpoints {
		views = append(views, engine.View{Watchpoint: watchpoint, Size: image.Pt(4, 2)})
	}
	before := r.Engine.Stats().Passes
	result, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{Frame: 8, FPS: enginetest.FPS}, Views: views[:2]})
	passes := r.Engine.Stats().Passes - before - 2
	if err != nil || passes != 2 {
		t.Fatalf("the output and one thumbnail took %d passes: %v", passes, err)
	}
	expect(t, result.Pictures[0].NRGBA(), 0, 0, rgb(204, 204, 32))
	expect(t, result.Pictures[1].NRGBA(), 0, 0, rgb(51, 51, 8))
}

// BenchmarkFrame times the engine's own work: the picture is tiny, and no pass can be fused or skipped.
func BenchmarkFrame(b *testing.B) {
	cat := enginetest.Catalog(b, enginetest.Library(b, traps))
	for _, compute := range []bool{false, true} {
		for _, passes := range []int{1, 10, 100} {
			b.Run(fmt.Sprintf("compute=%v/passes=%d", compute, passes), func(b *testing.B) {
				r := enginetest.New(b, cat, engine.Options{})
				program := "search user\nclock()" + strings.Repeat(".gain()", passes-1) + ".write(o0)"
				doc := enginetest.Import(b, cat, program, 8, 8)
				r.Options.Traits.Compute = compute
				r.Options.Watch = doc.IDs()
				r.Options.Tune = &plan.Tuning{}
				for _, id := range doc.IDs() {
					r.Options.Tune.Shown = append(r.Options.Tune.Shown, flat.PathOf(id))
				}
				r.Play(doc, 0)
				b.ReportAllocs()
				for frame := 0; b.Loop(); frame++ {
					if _, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{Frame: frame, FPS: 60}}); err != nil {
						b.Fatal(err)
					}
					if frame%16 == 15 {
						b.StopTimer()
						r.Engine.Wait()
						b.StartTimer()
					}
				}
			})
		}
	}
}

func TestATargetThatNothingReadsIsNotDrawn(t *testing.T) {
	r := newRig(t, `
-- pair.js --
textures: { first: {}, second: {} },
globals: { both: { type: "float", default: 0, min: 0, max: 1 } },
passes: [
  { program: "fill", outputs: { a: "first", b: "second" } },
  { program: "show", inputs: { first: "first", second: "second" }, outputs: { color: "outputTex" } },
],
-- pair/fill.wgsl --
@group(0) @binding(0) var<uniform> time: f32;
struct In { @builtin(position) at: vec4f, @location(0) uv: vec2f }
struct Out { @location(1) b: vec4f, @location(0) a: vec4f }
@fragment fn main(in: In) -> Out { return Out(vec4f(in.uv, time, 1.0), vec4f(0.0, 0.0, in.at.x / 8.0, 1.0)); }
-- pair/show.wgsl --
@group(0) @binding(0) var first: texture_2d<f32>;
@group(0) @binding(1) var second: texture_2d<f32>;
@group(0) @binding(2) var<uniform> both: f32;
return mix(textureLoad(second, vec2i(at.xy), 0), textureLoad(first, vec2i(at.xy), 0), both);
`)
	for both, passes := range map[float64]int{0: 1, 0.5: 2} {
		doc := enginetest.Import(t, r.Catalog, fmt.Sprintf("search user\npair(both: %v).write(o0)", both), 8, 4)
		r.Play(doc, 0)
		tuned := loadTuned(t, r, doc, plan.Tuning{})
		f := engine.Frame{Clock: plan.Clock{Frame: 9}}
		off := differing(drawEither(t, r, nil, f), drawEither(t, r, tuned, f))
		if off > 0 || len(tuned.Passes) != passes {
			t.Errorf("with both at %v, %d pixels differ, and the plan is\n%v", both, off, tuned)
		}
	}
}
