package engine_test

import (
	"image/color"
	"slices"
	"testing"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
)

// Each of the first three effects is white to the left of a line that lies three quarters of the way across column 2.
const hardEdges = `
-- byPosition.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- byPosition/main.wgsl --
return vec4f(vec3f(f32(at.x < 2.75) * 9), 1);
-- byUV.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- byUV/main.wgsl --
struct In { @builtin(position) at: vec4f, @location(0) uv: vec2f }
@fragment fn main(in: In) -> @location(0) vec4f {
  return vec4f(f32(in.uv.x < 2.75 / 6), f32(1 - in.uv.y < 2.75 / 6), f32(in.at.y < 2.75), 1);
}
-- byVertices.js --
passes: [{ program: "main", clear: true, outputs: { color: "outputTex" } }],
-- byVertices/main.wgsl --
@vertex fn place(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(select(2.75 / 3 - 1, -9, i == 2), f32(i32(i % 2) * 2 - 1) * select(9.0, 0.0, i == 2), 0, 1);
}
@fragment fn main() -> @location(0) vec4f { return vec4f(1); }
-- resample.js --
passes: [
  { program: "main", inputs: { inputTex: "inputTex" }, samplerTypes: { s: "linear" }, outputs: { color: "outputTex" } },
],
-- resample/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
return textureSample(inputTex, s, at.xy / 6);
-- pile.js --
textures: { sum: {} },
passes: [
  { program: "add", blend: true, outputs: { color: "sum" } },
  { program: "../resample/main", inputs: { inputTex: "sum" }, outputs: { color: "outputTex" } },
],
-- pile/add.wgsl --
return vec4f(f32(at.x < 2.6) * 0.1, 0, 0, 1);
`

func TestSamplesAntialias(t *testing.T) {
	r := newRig(t, hardEdges)
	r.Options.Jitter = true
	grey := rgb(191, 191, 191)
	for chain, want := range map[string]color.NRGBA{
		"byPosition()":                        grey,
		"byUV()":                              grey,
		"byVertices()":                        {255, 255, 255, 191},
		"byUV().resample().gain().resample()": grey,
	} {
		t.Run(chain, func(t *testing.T) {
			for range r.Modes() {
				r.Load(document(t, r, chain+".write(o0)"))
				for _, samples := range []int{4, 16} {
					picture := r.Draw(engine.Frame{Samples: samples})
					expect(t, picture, 2, 2, want)
					expect(t, picture, 1, 1, rgb(255, 255, 255)) // The pixels beside the edge are not blurred.
				}
				expect(t, r.Frame(0), 2, 2, rgb(255, 255, 255))
			}
		})
	}
}

func TestSamplesLeaveStateAlone(t *testing.T) {
	r := newRig(t, hardEdges)
	doc := document(t, r, "pile().add(tex: counter()).write(o0)")
	want := r.Play(doc, 3)
	r.Options.Jitter = true
	for mode := range r.Modes() {
		r.Play(doc, 0)
		for frame := 1; frame < 3; frame++ {
			picture := r.Draw(engine.Frame{Clock: plan.Clock{Frame: frame}, Samples: 5})
			expect(t, picture, 5, 0, rgb(uint8(frame+1), 0, 0))
		}
		if got := r.Frame(3); !slices.Equal(got.Pix, want.Pix) {
			t.Errorf("after frames with samples the %s picture is\n%v, want\n%v", mode, got.Pix, want.Pix)
		}
	}
}
