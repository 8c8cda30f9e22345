package engine_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
)

// These tests cover places where two steps of tuning meet, or where tuning meets another feature.

func TestAnInputIsFusedIntoADrawThatLostATarget(t *testing.T) {
	r := newRig(t, `
-- pair.js --
textures: { unread: {} },
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { a: "outputTex", b: "unread" } }],
-- pair/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
struct Out { @location(0) a: vec4f, @location(1) b: vec4f }
@fragment fn main(@builtin(position) at: vec4f) -> Out {
  return Out(textureLoad(inputTex, vec2i(at.xy), 0).bgra, at);
}`)
	compareTuned(t, r, "clock().pair()", 8, 4)
}

func TestAStillInputIsFusedIntoTheDrawOfInvariants(t *testing.T) {
	r := newRig(t, `
-- slow.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- slow/main.wgsl --`+hoistHeader+`return vec4f(costly(input.xy * 255.0), t, 0.0, 1.0); }`)
	if !draws(compareTuned(t, r, "ramp().slow()", 8, 4), "invariants") {
		t.Error("nothing was hoisted")
	}
}

func TestADrawThatLostATargetIsHoisted(t *testing.T) {
	header := strings.Replace(hoistHeader, "@location(0) vec4f", "Out", 1)
	r := newRig(t, `
-- pair.js --
textures: { unread: {} },
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { a: "unread", b: "outputTex" } }],
-- pair/main.wgsl --
struct Out { @location(0) a: vec4f, @location(1) b: vec4f }`+header+`
  return Out(at, vec4f(costly(at.xy), t, input.b, 1.0));
}`)
	for _, source := range []string{"ramp", "clock"} {
		if !draws(compareTuned(t, r, source+"().pair().gain()", 8, 4), "invariants") {
			t.Errorf("nothing was hoisted after %s", source)
		}
	}
}

func TestAHashOfAnAuthorsVaryingStaysTheSame(t *testing.T) {
	r := newRig(t, `
-- grain.js --
passes: [{ program: "main", drawMode: "vertices", count: 3, outputs: { color: "outputTex" } }],
-- grain/main.wgsl --
struct Out { @builtin(position) at: vec4f, @location(0) uv: vec2f }
@vertex fn corner(@builtin(vertex_index) i: u32) -> Out {
  let p = array(vec2f(1, 1), vec2f(1, -3), vec2f(-3, 1))[i];
  return Out(vec4f(p, 0.0, 1.0), p);
}
@fragment fn main(in: Out) -> @location(0) vec4f {
  return vec4f(fract(sin(in.uv * 91.7) * 51234.5), 0.0, 1.0);
}`)
	compareTuned(t, r, "grain()", 30, 22)
}

// The engine adds rows to a glyph table, so a tuned plan must not build its size in.
func TestTunedPlansFollowTheSizeOfAGlyphTable(t *testing.T) {
	r := newRig(t, `
-- rows.js --
externalTexture: "glyphTable",
globals: { text: { type: "string", default: "The quick brown fox jumps over the lazy dog, 0123456789 & @" } },
passes: [{ program: "main", inputs: { table: "glyphTable" }, outputs: { color: "outputTex" } }],
-- rows/main.wgsl --
@group(0) @binding(0) var table: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
let size = vec2f(textureDimensions(table));
let loaded = textureLoad(table, vec2i(i32(at.x), 1), 0);
let sampled = textureSampleLevel(table, s, at.xy / 8.0, 0.0);
return vec4f(size.y / 16.0, abs(loaded.x), abs(sampled.x), 1.0);
`)
	for _, program := range []string{"search user\nrows()", "search synth\nlettering()"} {
		var want *image.NRGBA
		for mode := range r.Modes() {
			got := r.Render(program+".write(o0)", 64, 32, 0)
			if want == nil {
				want = got
			}
			if off := differing(want, got); off > 0 {
				t.Errorf("%s: %d pixels differ in the %s plan", program, off, mode)
			}
		}
	}
}

func TestStillThumbnailsAreDrawnBesideASpan(t *testing.T) {
	r := newRig(t, "")
	doc := document(t, r, "ramp().swap().write(o1)\nclock().gain().write(o2)\nfill().add(tex: read(o2)).write(o0)")
	doc = edit(t, doc, graph.SetSpan{Node: "add1", Span: graph.Interval{Start: 1, End: 2}})
	r.Options.Watch = doc.IDs()
	r.Options.Tune = &plan.Tuning{Shown: []flat.Path{flat.PathOf("gain1")}}
	r.Play(doc, 0)
	for _, node := range []graph.NodeID{"fill1", "swap1"} {
		i := slices.IndexFunc(r.Plan.Watchpoints, func(p plan.Watchpoint) bool { return p.Node.Canvas() == node })
		view := engine.View{Watchpoint: r.Plan.Watchpoints[i], Size: image.Pt(side, side)}
		result, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{FPS: 1}, Views: []engine.View{view}})
		if err != nil {
			t.Fatal(err)
		}
		if result.Pictures[0].NRGBA().NRGBAAt(2, 2).A != 255 {
			t.Errorf("the thumbnail of %s is blank", node)
		}
	}
}
