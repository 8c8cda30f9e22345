package optimise

import (
	"slices"
	"testing"

	"github.com/weft/weft/shaders"
)

// The read of a pixel's own texel must be found through GLSL's globals, inout parameters and samplers as parameters.
func TestAGLSLFilterFusesIntoAComputePass(t *testing.T) {
	const width, height = 64, 36
	module, _ := shaders.Parse(shaders.Source{
		Language: shaders.GLSL, File: "fx.glsl", Premultiplied: []string{"picture"}, Text: `
		uniform sampler2D picture;
		vec2 place = gl_FragCoord.xy / vec2(textureSize(picture, 0));
		void flip(inout vec2 p, out float gain) { p.y = 1.0 - p.y; gain = 2.0; }
		vec4 read(sampler2D from, vec2 p) { return texture2D(from, p); }
		void main() {
			float gain;
			flip(place, gain);
			flip(place, gain);
			gl_FragColor = gain * read(picture, place);
		}`,
	})
	program, faults := module.Build(shaders.Options{})
	if program == nil {
		t.Fatal(faults)
	}
	sizes := make([]Size, len(program.Resources))
	sizes[slices.IndexFunc(program.Resources, func(r shaders.Resource) bool { return r.Kind == shaders.Texture })] =
		Size{width, height, 1}
	s, err := Specialise(program, Known{Sizes: sizes, Target: [2]int{width, height}})
	if err != nil {
		t.Fatal(err)
	}
	if s.Obstacle != "" || !slices.Equal(s.ReadsOwnTexel, []bool{true}) || s.OtherReads[0] != 0 {
		t.Fatalf("the analysis is %+v, want one read of the pixel's own texel", s.Analysis)
	}
	part := func(in Input) Part { return Part{s.Program, []Input{in}, width, height, "rgba16float"} }
	parts := []Part{part(Input{Width: width, Height: height}), part(Input{Fused: true, Width: width, Height: height})}
	fused, err := Fuse(parts, Options{KernelFormats: []string{"rgba16float"}})
	if err != nil || fused.Compute == "" || len(fused.Resources) != 2 {
		t.Errorf("got %+v and %v, want a compute program with one input and one target", fused, err)
	}
}
