package engine_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
)

// copyingEffect draws its input to a lasting texture, that onto itself, and that to one of some format, each with some
// expression. The next frame shows the result.
const copyingEffect = `
-- case%d.js --
textures: { global_kept: { format: "rgba16float" }, global_last: { format: %q } },
passes: [
  { program: "show", inputs: { source: "global_last", other: "inputTex" }, outputs: { color: "outputTex" } },
  { name: "keep", program: "main", inputs: { source: "inputTex" }, outputs: { color: "global_kept" } },
  { name: "again", program: "main", inputs: { source: "global_kept" }, outputs: { color: "global_kept" } },
  { name: "last", program: "main", inputs: { source: "global_kept" }, outputs: { color: "global_last" } },
],
-- case%[1]d/main.wgsl --
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let uv = at.xy / vec2f(textureDimensions(source));
  return %[3]s;
}
-- case%[1]d/show.wgsl --
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var other: texture_2d<f32>;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return (textureLoad(source, vec2i(at.xy), 0) + textureLoad(other, vec2i(at.xy), 0)) / 2.0;
}`

func TestWhichDrawsBecomeCopies(t *testing.T) {
	tests := []struct {
		name, format, colour string
		want                 []string
	}{
		{"a sample", "rgba16float", "textureSample(source, nearest, uv)", []string{"again", "last"}},
		{"a load", "rgba16float", "textureLoad(source, vec2i(at.xy), 0)", []string{"again", "last"}},
		{"within one format", "rgba8unorm", "textureSample(source, nearest, uv)", []string{"again"}},
		{"but not a swizzle", "rgba16float", "textureSample(source, nearest, uv).gbra", nil},
		{"nor a mirror image", "rgba16float", "textureSample(source, nearest, 1.0 - uv)", nil},
	}
	var archive strings.Builder
	for i, tt := range tests {
		fmt.Fprintf(&archive, copyingEffect, i, tt.format, tt.colour)
	}
	r := newRig(t, archive.String())
	r.Options.Traits.Samples = false
	for i, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			doc := document(t, r, fmt.Sprintf("ramp().write(o1)\nclock().add(tex: read(o1)).case%d().write(o0)", i))
			want := r.Play(doc, 3)
			r.Play(doc, 0)
			tuned := loadTuned(t, r, doc, plan.Tuning{})
			var copies []string
			for _, pass := range tuned.Passes {
				if _, ok := pass.Work.(*plan.TextureCopy); ok {
					copies = append(copies, pass.Name)
				}
			}
			if !slices.Equal(copies, tt.want) {
				t.Errorf("the copies are %v, want %v, in\n%v", copies, tt.want, tuned)
			}
			var got *image.NRGBA
			for frame := 1; frame <= 3; frame++ {
				got = drawEither(t, r, tuned, engine.Frame{Clock: plan.Clock{Frame: frame}})
			}
			if !slices.Equal(want.Pix, got.Pix) {
				t.Errorf("%d pixels differ", differing(want, got))
			}
		})
	}
}
