package engine_test

import (
	"errors"
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
)

func TestGraphs(t *testing.T) {
	r := newRig(t, "")
	for _, tt := range []struct {
		name, program string
		frame, x, y   int
		want          color.NRGBA
	}{
		{"row 0 is the bottom", "ramp().write(o0)", 0, 5, 0, rgb(255, 0, 0)},
		{"the last row is the top", "ramp().write(o0)", 0, 0, 5, rgb(0, 255, 0)},
		{"time is the loop position", "clock().write(o0)", 48, 0, 0, rgb(51, 51, 48)},
		{"deltaTime is 0 on the second frame", "clock().write(o0)", 1, 0, 0, rgb(6, 0, 1)},
		{"a parameter binds by its uniform", "fill().gain(amount: 0.4).write(o0)", 0, 0, 0, rgb(102, 0, 0)},
		{
			"an oscillator moves in the range",
			"fill().gain(amount: osc(type: oscKind.saw)).write(o0)",
			8, 0, 0, rgb(102, 0, 0),
		},
		{"a define is a constant", "variant(level: 3).write(o0)", 0, 0, 0, rgb(153, 0, 0)},
		{
			"a bypassed node hands on its input",
			"fill().gain(amount: 0, _skip: true).write(o0)",
			0, 0, 0, rgb(255, 0, 0),
		},
		{"an unwired port is transparent", "fill().add().write(o0)", 0, 3, 3, rgb(255, 0, 0)},
		{"branches meet in a mixer", "ramp().write(o1).swap().add(tex: read(o1)).write(o0)", 0, 1, 2, rgb(153, 153, 0)},
		{"a uniform is inherited", "fill(speed: 0.6).gain().heir().write(o0)", 0, 0, 0, rgb(255, 0, 153)},
		{"but not across a read", "fill(speed: 0.6).write(o1) read(o1).heir().write(o0)", 0, 0, 0, rgb(255, 0, 0)},
		{"nor from a side chain", "ramp().add(tex: fill(speed: 0.6)).heir().write(o0)", 0, 0, 0, rgb(255, 0, 0)},
		{"a compute buffer becomes the output", "ramp().swap().write(o0)", 0, 5, 1, rgb(51, 255, 0)},
		{"state carries over", "counter().write(o0)", 4, 0, 0, rgb(5, 0, 0)},
		{"a uniform gives the repeats", "counter(times: 4).write(o0)", 2, 0, 0, rgb(12, 0, 0)},
		{"two chains have separate state", "counter(times: 2).add(tex: counter()).write(o0)", 2, 0, 0, rgb(9, 0, 0)},
		{
			"a read before the write is a frame late",
			"read(o1).gain().write(o0) counter().write(o1) render(o0)",
			3, 0, 0, rgb(3, 0, 0),
		},
		{
			"a loop closes through a delay",
			"fill(color: [0.1, 0, 0, 1]).add(tex: read(o0)).write(o0)",
			3, 0, 0, rgb(102, 0, 0),
		},
		{
			"selfTex is the end of the chain",
			"fill(color: [0.4, 0, 0, 1]).echo().gain(amount: 0.5).write(o0)",
			1, 0, 0, rgb(77, 0, 0),
		},
		{"a stream is changed in place", "fill().emit().drift().drift().plot().write(o0)", 1, 4, 0, rgb(255, 40, 0)},
		{
			"a new emitter starts a new stream",
			"fill().emit().drift().emit().plot().write(o0)",
			1, 0, 0, rgb(255, 40, 0),
		},
		{"the last size of a stream wins", "fill().emit().grow().plot().write(o0)", 0, 0, 0, rgb(255, 90, 0)},
		{"volumeSize is the generator's", "block().slice().write(o0)", 0, 0, 0, rgb(102, 4, 4)},
		{
			"a volume surface is resampled",
			"block().write3d(vol0, geo0) read3d(vol0, geo0).slice().write(o0)",
			0, 0, 0, rgb(102, 64, 8),
		},
		{
			"files get straight alpha",
			"fill(color: [0.2, 0.1, 0, 0.4]).write(o0)",
			0, 0, 0, color.NRGBA{127, 64, 0, 102},
		},
		{
			"alpha rises to the colour",
			"fill(color: [0.8, 0.4, 0, 0]).write(o0)",
			0, 0, 0, color.NRGBA{255, 127, 0, 204},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			for mode := range r.Modes() {
				t.Run(mode, func(t *testing.T) {
					expect(t, r.Play(document(t, r, tt.program), tt.frame), tt.x, tt.y, tt.want)
				})
			}
		})
	}
}

func TestSteadyFrameMakesNothing(t *testing.T) {
	r := newRig(t, "")
	doc := document(t, r, "counter(times: 3).echo().swap().emit().drift().plot().gain().write(o0)")
	r.Play(doc, 3)
	edited := edit(t, doc, graph.SetValue{Node: "gain1", Param: "amount", Value: effects.Number(0.5)})
	changes, ok := r.Plan.Changes(doc, edited)
	if !ok || len(changes) != 1 {
		t.Fatalf("a value gave %v, %v; want one change", changes, ok)
	}
	const frames = 10
	before := r.Engine.Stats()
	for frame := range frames {
		r.Draw(engine.Frame{Clock: plan.Clock{Frame: 4 + frame}, Changes: changes})
	}
	after := r.Engine.Stats()
	made := after.Created - before.Created
	uploads := after.Uploads - before.Uploads
	submits := after.Submits - before.Submits
	if made != 0 || uploads != frames || submits != frames {
		t.Errorf("%d frames made %d objects, %d uploads and %d submits; want 0, and one of each a frame",
			frames, made, uploads, submits)
	}
}

func TestLongChainSharesTexturesAndPipelines(t *testing.T) {
	r := newRig(t, "")
	before := r.Engine.Stats() // The first engine of a run has measured the adapter.
	r.Load(document(t, r, "fill()"+strings.Repeat(".gain(amount: 0.98)", 40)+".write(o0)"))
	textures := r.Engine.Stats().Textures - before.Textures
	if pipelines := r.Engine.Stats().Pipelines - before.Pipelines; textures != 2 || pipelines != 2 {
		t.Errorf("the device made %d textures and %d pipelines, want 2 and 2", textures, pipelines)
	}
	if red := r.Frame(0).Pix[0]; red < 110 || red > 116 {
		t.Errorf("red = %d, want about 255 * 0.98^40 = 114", red)
	}
	r.Load(document(t, r, "fill().write(o0)"))
	made := r.Engine.Stats().Pipelines
	r.Load(document(t, r, "fill().gain().write(o0)"))
	if again := r.Engine.Stats().Pipelines - made; again != 0 {
		t.Errorf("going back to an effect compiled %d pipelines", again)
	}
}

func TestWatchedNodes(t *testing.T) {
	r := newRig(t, "")
	r.Options.Watch = []graph.NodeID{"fill1", "gain1", "variant1"}
	r.Load(document(t, r, "variant().write(o1) fill().gain(amount: 0.4).gain(amount: 0.5).swap().write(o0) render(o0)"))
	draw := func(nodes ...graph.NodeID) ([]engine.Picture, int) {
		var views []engine.View
		for _, id := range nodes {
			i := slices.IndexFunc(r.Plan.Watchpoints, func(w plan.Watchpoint) bool { return w.Node.Canvas() == id })
			views = append(views, engine.View{Watchpoint: r.Plan.Watchpoints[i], Size: image.Pt(2, 2)})
		}
		before := r.Engine.Stats().Passes
		result, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{FPS: 1}, Views: views})
		if err != nil {
			t.Fatal(err)
		}
		return result.Pictures, r.Engine.Stats().Passes - before - len(views)
	}
	pictures, all := draw("swap1", "variant1", "gain1", "fill1")
	for i, want := range []color.NRGBA{rgb(0, 51, 0), rgb(51, 0, 0), rgb(102, 0, 0), rgb(255, 0, 0)} {
		expect(t, pictures[i].NRGBA(), 0, 0, want)
	}
	if _, needed := draw("swap1"); needed != all-1 {
		t.Errorf("the output alone ran %d passes, and with an unconnected node %d", needed, all)
	}
}

func TestFailedLoadKeepsTheLastPlan(t *testing.T) {
	r := newRig(t, `
-- mistyped.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- mistyped/main.wgsl --
let a = vec2f(1.0);
let b: vec4f = a;
return b;
-- uneven.js --
textures: { small: { width: 2, height: 2 } },
passes: [{ program: "main", outputs: { a: "outputTex", b: "small" } }],
-- uneven/main.wgsl --
struct Out { @location(0) a: vec4f, @location(1) b: vec4f }
@fragment fn main() -> Out { return Out(vec4f(1.0), vec4f(1.0)); }
`)
	r.Play(document(t, r, "counter().write(o0)"), 0)
	textures := r.Engine.Stats().Textures
	for i, tt := range []struct {
		effect, file string
		line         int
	}{{"mistyped", "main.wgsl", 2}, {"uneven", "definition.js", 3}} {
		doc := document(t, r, "counter().add(tex: "+tt.effect+"()).write(o0)")
		p, faults := new(plan.Planner).Compile(doc, r.Catalog, plan.Options{})
		if !faults.HasErrors() { // If the front end lets the fault through, the shader compiler must refuse it.
			if _, err := r.Engine.Load(p); !errors.As(err, &faults) {
				t.Fatalf("%s: Load returned %v", tt.effect, err)
			}
		}
		d := faults[0]
		isLocated := d.Node == tt.effect+"1" && filepath.Base(d.Span.File) == tt.file && d.Span.Line == tt.line
		if len(faults) != 1 || !isLocated || strings.Contains(d.Message, "\n") {
			t.Errorf("%s: got %q on node %q, want one line at %s:%d", tt.effect, faults, d.Node, tt.file, tt.line)
		}
		expect(t, r.Frame(i+1), 0, 0, rgb(uint8(i+2), 0, 0))
	}
	if now := r.Engine.Stats().Textures; now != textures {
		t.Errorf("failed loads left %d textures, from %d", now, textures)
	}
}
