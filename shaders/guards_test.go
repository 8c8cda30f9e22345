package shaders_test

import (
	"strings"
	"testing"

	"github.com/weft/weft/shaders"
)

func TestLoadsThatMayHaveAConstantTermAreGuarded(t *testing.T) {
	for texel, want := range map[string]string{
		"vec2i(p.x, 7 - p.y)": "max(vec2i(",
		"flipped":             "max(flipped",
		"vec2u(flipped)":      "min(vec2u(",
		"min(flipped, p)":     "min(flipped",
		"vec2i(at.xy)":        "vec2i(",
	} {
		text := `@group(0) @binding(0) var t: texture_2d<f32>;
			@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
				let p = vec2i(at.xy);
				let flipped = 7 - p;
				return textureLoad(t, ` + texel + `, 0);
			}`
		module, _ := shaders.Parse(shaders.Source{File: "a.wgsl", Text: text})
		program, faults := module.Build(shaders.Options{})
		if program == nil {
			t.Fatal(faults)
			return
		}
		if !strings.Contains(program.Code, "textureLoad(t, "+want) {
			t.Errorf("a load from %s gives:\n%s", texel, program.Code)
		}
	}
}
