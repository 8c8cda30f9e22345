package validate_test

import (
	"strings"
	"testing"

	"github.com/weft/weft/effects/validate"
)

func TestShaders(t *testing.T) {
	const (
		out     = `outputs: { color: 'outputTex' }`
		uniform = "@group(0) @binding(0) var<uniform> gain: f32;\n"
		texture = "@group(0) @binding(1) var tex0: texture_2d<f32>;\n"
		gained  = "@fragment fn main() -> @location(0) vec4f { return vec4f(gain); }"
		loaded  = "@fragment fn main() -> @location(0) vec4f { return textureLoad(tex0, vec2i(0), 0); }"
		flat    = "@fragment fn main() -> @location(0) vec4f { return vec4f(1.0); }"
	)
	passes := func(fields string) string { return "passes: [{ program: 'main', " + fields + ", " + out + " }]" }
	for _, tt := range []struct {
		name, fields, wgsl string
		want               []string
	}{
		{
			"syntax", `passes: [{ program: 'main' }, { program: 'main' }]`,
			"\nfn {", []string{"wgsl/main.wgsl:2:4: error"},
		},
		{"types", `globals: { gain: { type: 'float' } }`, gained, []string{"wgsl/main.wgsl:1:58: error"}},
		{"supplied", `globals: { p: { type: 'float', uniform: 'gain' } }`, uniform + gained, nil},
		{"define", `globals: { p: { type: 'float', default: 0.5, define: 'gain' } }`, gained, nil},
		{"mapped", `globals: { p: { type: 'float' } }, ` + passes(`uniforms: { gain: 'p' }`), uniform + gained, nil},
		{"mapped to a built-in value", passes(`uniforms: { gain: 'time' }`), uniform + gained, nil},
		{
			"from a hook", `globals: { p: { type: 'float' } }, onUpdate: ({ uniforms }) => ({ gain: uniforms.p })`,
			uniform + gained, nil,
		},
		{
			"from the emitter", passes(`inputs: { xyz: 'global_xyz' }, count: 'input', uniforms: { gain: 'seed' }`),
			uniform + gained, nil,
		},
		{"misspelt", `globals: { gian: { type: 'float' } }`, uniform + gained, []string{
			`passes[0]: main.wgsl reads the uniform "gain", which nothing supplies; did you mean "gian"?`,
			`definition.js:3:12: warning: globals.gian: nothing reads it`,
		}},
		{
			"sizes, repeats and conditions",
			`globals: { a: { type: 'int' }, b: { type: 'int' }, c: { type: 'int' } }, ` +
				`textures: { t: { width: { param: 'a' } } }, ` +
				passes(`repeat: 'b', conditions: { runIf: [{ uniform: 'c', equals: 1 }] }`),
			flat, nil,
		},
		{"text that the host draws", `externalTexture: 'textTex', globals: { text: { type: 'string' } }`, flat, nil},
		{"unread port", `globals: { mask: { type: 'surface' } }`, flat, []string{"name it in a pass's inputs"}},
		{"input by position", `textures: { t: {} }, ` + passes(`inputs: { scene: 't' }`), texture + loaded, nil},
		{"unbound texture", ``, texture + loaded, []string{`reads the texture "tex0", which no input supplies`}},
		{
			"unread input", `textures: { t: {} }, ` + passes(`inputs: { scene: 't' }`),
			flat, []string{`main.wgsl has no texture "scene"`},
		},
		{"no output", `passes: [{ program: 'main' }]`, flat, []string{"draws to no texture", "no pass writes"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got := validate.Shaders(wantValid(t, load(tt.fields, fileSet{"wgsl/main.wgsl": tt.wgsl})))
			if len(got) != len(tt.want) {
				t.Fatalf("got:\n%v\nwant %q", got, tt.want)
			}
			for _, want := range tt.want {
				if !strings.Contains(got.Error(), want) {
					t.Errorf("got:\n%v\nwant %s", got, want)
				}
			}
		})
	}
}
