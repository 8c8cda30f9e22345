package engine_test

import (
	"image"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

const scripted = `
-- stepper.js --
globals: { stride: { type: "float", default: 1, min: 0, max: 9 }, green: { type: "float", default: 0.2 } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
onInit() { this.state.total = 0; console.log("init") },
onUpdate({ uniforms }) {
  this.state.total += uniforms.stride
  return { red: this.state.total / 255, green: 1, time: 1 }
},
onDestroy() { console.log("destroy") },
-- stepper/main.wgsl --
struct Uniforms { red: f32, green: f32, time: f32 }
@group(0) @binding(0) var<uniform> u: Uniforms;
return vec4f(u.red, u.green, u.time, 1.0);
-- moody.js --
globals: { upset: { type: "boolean", default: false } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
onUpdate({ uniforms }) { if (uniforms.upset) throw new Error("not today") },
onDestroy() { throw new Error("will not go") },
-- moody/main.wgsl --
return vec4f(1.0);
-- sketch.js --
globals: { rows: { type: "int", default: 1, min: 0, max: 6 } },
textures: { overlay: { format: "rgba8" } },
passes: [{ program: "main", inputs: { overlay: "overlay" }, outputs: { color: "outputTex" } }],
async asyncInit({ updateTexture, width, height, params }) {
  const canvas = document.createElement("canvas")
  canvas.width = width
  canvas.height = height
  const pen = canvas.getContext("2d")
  await new Promise(resolve => setTimeout(resolve, 0))
  pen.fillStyle = "#00ff00"
  pen.fillRect(0, 0, width, params.rows)
  updateTexture("overlay", canvas)
},
-- sketch/main.wgsl --
@group(0) @binding(0) var overlay: texture_2d<f32>;
return vec4f(textureLoad(overlay, vec2i(at.xy), 0).rgb, 1.0);
`

func TestHookLifecycle(t *testing.T) {
	var mu sync.Mutex
	var log []string
	addLine := func(node graph.NodeID, line string) {
		mu.Lock()
		defer mu.Unlock()
		log = append(log, string(node)+" "+line)
	}
	r := enginetest.New(t, enginetest.Catalog(t, enginetest.Library(t, scripted)), engine.Options{Log: addLine})
	doc := document(t, r, "stepper().write(o0)")
	// A result binds only where no parameter or built-in does.
	expect(t, r.Play(doc, 8), 0, 0, rgb(9, 51, 51))

	two := document(t, r, "stepper().add(tex: stepper(stride: 5, green: 0)).write(o0)")
	r.Load(edit(t, two, graph.SetSize{Width: 9, Height: 9}))
	expect(t, r.Frame(0), 0, 0, rgb(10+5, 51, 0))

	r.Load(doc)
	if want := []string{"stepper1 init", "stepper2 init", "stepper2 destroy"}; !slices.Equal(log, want) {
		t.Errorf("hooks ran as %q, want %q", log, want)
	}
}

func TestHookErrorsNameTheNodeAndLine(t *testing.T) {
	r := newRig(t, scripted)
	r.Load(document(t, r, "moody(upset: true).write(o0)"))
	_, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{FPS: 1}})
	if d := faultsOf(t, err)[0]; d.Node != "moody1" || d.Span.Line != 4 || !strings.Contains(d.Message, "not today") {
		t.Errorf("onUpdate gave %q on node %q", d, d.Node)
	}
	findings, err := r.Engine.Load(r.Compile(document(t, r, "fill().write(o0)")))
	isOneAtLine5 := len(findings) == 1 && findings[0].Span.Line == 5
	if err != nil || !isOneAtLine5 || !strings.Contains(findings[0].Message, "will not go") {
		t.Errorf("onDestroy gave %q and %v", findings, err)
	}
}

func TestAsyncInitPaintsAndRepaints(t *testing.T) {
	r := newRig(t, scripted)
	doc := document(t, r, "sketch().write(o0)")
	greenRows := func(picture *image.NRGBA) (rows int) {
		for rows < side && picture.NRGBAAt(0, rows).G == 255 {
			rows++
		}
		return rows
	}
	if rows := greenRows(r.Play(doc, 0)); rows != 1 {
		t.Errorf("%d rows painted from the top, want 1", rows)
	}
	edited := edit(t, doc, graph.SetValue{Node: "sketch1", Param: "rows", Value: effects.Number(4)})
	changes, _ := r.Plan.Changes(doc, edited)
	if rows := greenRows(r.Draw(engine.Frame{Changes: changes})); rows != 4 {
		t.Errorf("%d rows after a change, want 4", rows)
	}
	before := r.Engine.Stats()
	r.Frame(1)
	if made := r.Engine.Stats().Created - before.Created; made != 0 {
		t.Errorf("a frame after the painting made %d objects", made)
	}
}
