package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/plan"
)

// pixelKernel is a compute shader that fills a buffer with pixels. Its guard and its stores are left to be filled in.
const pixelKernel = `
@group(0) @binding(0) var inputTex: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> output_buffer: array<f32>;
@group(0) @binding(2) var<uniform> frame: f32;
fn store(at: u32, c: vec4f) {
  for (var i = 0u; i < 1u; i++) { output_buffer[at] = c.r; }
  output_buffer[at + 1u] = c.g;
  output_buffer[at + 2u] = c.b;
  output_buffer[at + 3u] = c.a;
}
@compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(inputTex);
  if %s { return; }
  let own = (id.y * size.x + id.x) * 4u;
  let c = vec4f(textureLoad(inputTex, id.xy, 0).gr, frame / 256.0, 1.0);
  %s
}`

func TestWhichPixelBuffersAreDrawn(t *testing.T) {
	const outside = "id.x >= size.x || id.y >= size.y"
	tests := []struct {
		name, guard, stores string
		want                bool
	}{
		{"its own pixel", outside, "store(own, c);", true},
		{"from either branch", outside, "if c.r > 0.5 { store(own, c.bgra); return; } store(own, c);", true},
		{"but not another pixel", outside, "store((id.y * size.x + size.x - 1u - id.x) * 4u, c);", false},
		{"nor one that it reads back", outside, "store(own, c); output_buffer[own] = output_buffer[own + 1u];", false},
		{"nor one past the edge", "id.y >= size.y", "if id.x < size.x || frame < 0.0 { store(own, c); }", false},
	}
	var archive strings.Builder
	for i, tt := range tests {
		fmt.Fprintf(&archive, `
-- case%d.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- case%[1]d/main.wgsl --%s`, i, fmt.Sprintf(pixelKernel, tt.guard, tt.stores))
	}
	r := newRig(t, archive.String())
	for i, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			r.Options.Traits.Samples = false
			r.Options.Traits.Compute = i == 1
			tuned := compareTuned(t, r, fmt.Sprintf("ramp().case%d()", i), 13, 5)
			unpacks := slices.ContainsFunc(tuned.Passes, func(p plan.Pass) bool { return len(p.After) > 0 })
			if unpacks == tt.want {
				t.Errorf("the plan unpacks a buffer: %v, want %v", unpacks, !tt.want)
			}
		})
	}
}
