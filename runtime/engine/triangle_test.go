package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

func TestAnAuthorsTriangleIsReplacedOnlyIfItCoversTheTarget(t *testing.T) {
	const large = "vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3)"
	const half = "vec2f(-1, -1), vec2f(1, -1), vec2f(-1, 1), "
	const square = half + "vec2f(-1, 1), vec2f(1, -1), vec2f(1, 1)"
	tests := []struct {
		name, corners, varying string
		replaced               bool
	}{
		{"one large triangle", large, "p * 0.5 + 0.5", true},
		{"the other way round", "vec2f(1, 1), vec2f(1, -3), vec2f(-3, 1)", "vec2f(0.5) - p.yx * 0.25", true},
		{"a square", square, "p * vec2f(0.5, -0.5) + 0.5", true},
		{"half of one", half, "p", false},
		{"two halves that overlap", half + "vec2f(-1, -1), vec2f(1, -1), vec2f(1, 1)", "p", false},
		{"a square with a crease", square, "vec2f(p.x * p.y)", false},
		{"a varying that moves", large, "p * time", false},
	}
	var archive strings.Builder
	for i, tt := range tests {
		fmt.Fprintf(&archive, `
-- case%d.js --
passes: [{ program: "main", drawMode: "vertices", count: %d, outputs: { color: "outputTex" } }],
-- case%[1]d/main.wgsl --
@group(0) @binding(0) var<uniform> time: f32;
struct Out { @builtin(position) at: vec4f, @location(1) uv: vec2f }
@vertex fn corner(@builtin(vertex_index) i: u32) -> Out {
  let p = array(%[3]s)[i];
  return Out(vec4f(p, 0.0, 1.0), %s);
}
@fragment fn main(in: Out) -> @location(0) vec4f { return vec4f(in.uv, in.at.y / 8.0 + time, 1.0); }`,
			i, strings.Count(tt.corners, "vec2f"), tt.corners, tt.varying)
	}
	r := newRig(t, archive.String())
	for i, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			doc := enginetest.Import(t, r.Catalog, fmt.Sprintf("search user\ncase%d().gain().write(o0)", i), 12, 8)
			r.Options.Traits.Compute = i%2 == 0
			r.Play(doc, 0)
			tuned := loadTuned(t, r, doc, plan.Tuning{})
			f := engine.Frame{Clock: plan.Clock{Frame: 9}}
			if off := differing(drawEither(t, r, nil, f), drawEither(t, r, tuned, f)); off > 0 {
				t.Errorf("%d pixels differ with\n%v", off, tuned)
			}
			if fused := len(tuned.Passes) == 1; fused != tt.replaced || r.Plan.Stateful && tt.replaced {
				t.Errorf("the plan is\n%v", tuned)
			}
		})
	}
}

// The triangle's edge crosses a pixel before its centre. There, only a value at the centroid is inside the triangle.
func TestAVaryingIsTakenWhereItsAttributeSays(t *testing.T) {
	var archive strings.Builder
	for _, sampling := range []string{"center", "centroid", "sample"} {
		fmt.Fprintf(&archive, `
-- %s.js --
passes: [{ program: "main", drawMode: "vertices", count: 3, samples: 4, clear: true, outputs: { color: "outputTex" } }],
-- %[1]s/main.wgsl --
struct Out { @builtin(position) at: vec4f, @location(0) @interpolate(perspective, %[1]s) inside: f32 }
@vertex fn corner(@builtin(vertex_index) i: u32) -> Out {
  let p = array(vec2f(-0.1, -9), vec2f(-0.1, 9), vec2f(-9, 0))[i];
  return Out(vec4f(p, 0.0, 1.0), -0.1 - p.x);
}
@fragment fn main(in: Out) -> @location(0) vec4f { return vec4f(vec3f(f32(in.inside > 0.0)), 1.0); }`, sampling)
	}
	r := newRig(t, archive.String())
	for sampling, inside := range map[string]bool{"center": false, "centroid": true, "sample": true} {
		pixel := r.Render("search user\n"+sampling+"().write(o0)", 1, 1, 0).NRGBAAt(0, 0)
		if pixel.A == 0 || pixel.R > 0 != inside {
			t.Errorf("at the %s, the pixel is %v", sampling, pixel)
		}
	}
}
