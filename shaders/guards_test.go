package shaders_test

import (
	"strings"
	"testing"

	"github.com/weft/weft/shaders"
)

func TestOnlyALoadFromASmallMirrorImageIsGuarded(t *testing.T) {
	for row, want := range map[string]bool{"7 - p.y": true, "8 - p.y": false, "p.y - 1": false} {
		text := `@group(0) @binding(0) var t: texture_2d<f32>;
			@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
				let p = vec2i(at.xy);
				return textureLoad(t, vec2i(p.x, ` + row + `), 0);
			}`
		module, _ := shaders.Parse(shaders.Source{File: "a.wgsl", Text: text})
		program, faults := module.Build(shaders.Options{})
		if program == nil {
			t.Fatal(faults)
			return
		}
		if strings.Contains(program.Code, "textureLoad(t, max(") != want {
			t.Errorf("row %s gives:\n%s", row, program.Code)
		}
	}
}
