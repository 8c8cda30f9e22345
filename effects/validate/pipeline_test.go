package validate_test

import (
	"strings"
	"testing"

	"github.com/weft/weft/effects/validate"
)

func TestWhatAPipelineCannotDoIsFound(t *testing.T) {
	const shader = `
@group(0) @binding(0) var sky: texture_cube<f32>;
@group(0) @binding(1) var map: texture_depth_2d;
@group(0) @binding(2) var test: sampler_comparison;
@fragment fn main() -> @location(0) vec4f { return vec4f(); }
@fragment fn cube() -> @location(0) vec4f { return vec4f(f32(textureNumLevels(sky))); }
@fragment fn shade() -> @location(0) vec4f { return vec4f(textureSampleCompare(map, test, vec2f(), 0.5)); }`
	const resources = `buffers: { b: { size: 12, usage: ['index', 'indirect'] } },
		textures: { z: { format: 'depth32float' }, five: { layers: 5 }, ids: { format: 'r32uint' } }, `
	const shades = `entryPoint: 'shade', inputs: { map: 'z' }, `
	for fields, want := range map[string]string{
		`topology: 'triangles'`:               `"triangles" is not a topology`,
		`samples: 2`:                          `write 1 or 4`,
		`draws: [{ clear: true }]`:            `is the same for all the draws of a pass`,
		`baseVertex: 1`:                       `add an indexBuffer`,
		`targets: { colour: {} }`:             `did you mean "color"?`,
		`depth: { texture: 'zz' }`:            `did you mean "z"?`,
		`indexBuffer: 'b', count: 4`:          `would be read up to byte 16, and has 12`,
		`indirect: 'b'`:                       `the indirect arguments`,
		`depth: { texture: 'five' }`:          `its depth texture "five" is rgba16float`,
		`depth: { texture: 'z' }, samples: 4`: `differs in its samples`,
		`depth: { texture: 'z' }, stencil: { passOp: 'invert' }`: `it uses a stencil, and "z" has none`,
		`alphaToCoverage: true`:                                  `needs multisampling`,
		`outputs: { color: 'ids' }, blend: true`:                 `which holds whole numbers`,
		`outputs: { a: 'five' }, targets: { a: { layer: 5 } }`:   `it uses layer 5 of "five", which has 5`,
		`entryPoint: 'cube', inputs: { sky: 'five' }`:            `is a cube, and sees 5 layers`,
		`entryPoint: 'shade', inputs: { map: 'ids' }`:            `is a depth texture, and "ids" is r32uint`,
		shades:                             `is a sampler_comparison with no test`,
		shades + `depth: { texture: 'z' }`: `it reads "z" while it changes it`,
	} {
		passes := `passes: [{ program: 'main', outputs: { color: 'outputTex' }, ` + fields + ` }]`
		loaded := load(resources+passes, fileSet{"wgsl/main.wgsl": shader})
		findings := loaded.Diagnostics
		if loaded.Definition != nil {
			findings = validate.Shaders(loaded.Definition)
		}
		if !findings.HasErrors() || !strings.Contains(findings.Error(), want) {
			t.Errorf("%s gives\n%v\nwant %s", fields, findings, want)
		}
	}
}
