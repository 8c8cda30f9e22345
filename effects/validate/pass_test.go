package validate_test

import (
	"strings"
	"testing"

	"github.com/weft/weft/effects"
)

func TestDimensions(t *testing.T) {
	var unset effects.Value
	for _, tt := range []struct {
		spec    string
		uniform effects.Value
		want    int // on a screen of 101
	}{
		{`undefined`, unset, 101}, {`'screen'`, unset, 101}, {`'auto'`, unset, 101},
		{`'input'`, unset, 101}, {`'resolution'`, unset, 101},
		{`7.9`, unset, 7}, {`0.5`, unset, 1}, {`'50%'`, unset, 50}, {`'0.4%'`, unset, 1},
		{`{ scale: 0.5 }`, unset, 50},
		{`{ scale: 0.5, clamp: { min: 64, max: 512 } }`, unset, 64},
		{`{ scale: 9, clamp: { max: 512 } }`, unset, 512},
		{`{ param: 'n' }`, unset, 64}, {`{ param: 'n', paramDefault: 8, default: 3 }`, unset, 8},
		{`{ param: 'n', power: 2, default: 3 }`, unset, 3},
		{`{ param: 'n', multiply: 2, power: 2, default: 3 }`, effects.Number(4), 64},
		{`{ screenDivide: 'n' }`, effects.Number(2), 51}, {`{ screenDivide: 'n', default: 4 }`, unset, 25},
	} {
		def := wantValid(t, load(`globals: { n: { type: 'int' } }, `+texture("width: "+tt.spec)))
		if got := def.Textures[0].Width.Resolve(101, tt.uniform); got != tt.want {
			t.Errorf("%s gives %d, want %d", tt.spec, got, tt.want)
		}
	}
}

func TestTextures(t *testing.T) {
	for written, want := range map[string]string{
		"undefined": "rgba16float", "'rgba8'": "rgba8unorm", "'rgba16f'": "rgba16float", "'rgba32f'": "rgba32float",
		"'r8'": "r8unorm", "'r16f'": "r16float", "'r32f'": "r32float",
		"'bgra8unorm'": "bgra8unorm", "'rg16float'": "rg16float",
	} {
		same(t, wantValid(t, load(texture("format: "+written))).Textures[0].Format, want)
	}
	def := wantValid(t, load(`textures: { z: { mipmaps: true, persistent: true } },
		textures3d: { a: { depth: 8, filter: 'linear' } }`))
	depth := effects.Dimension{Kind: effects.FixedSize, N: 8}
	same(t, def.Textures, []effects.Texture{
		{Name: "z", Format: "rgba16float", Mipmaps: true, Persistent: true},
		{Name: "a", Format: "rgba16float", Volume: true, Linear: true, Depth: depth},
	})
}

func TestPassFields(t *testing.T) {
	type bindings = []effects.Binding
	def := wantValid(t, load(`textures: { t: {} }, `+pass(`name: 'Draw it', type: 'render', entryPoint: 'draw',
		inputs: { z: 'inputTex', a: 'global_xyz' }, outputs: { z: 'outputTex', a: 't' },
		drawBuffers: 2, uniforms: { m: 'mode' },
		samplerTypes: { s: 'linear' }, storageTextures: { out: 't' }, storageBuffers: { a: { size: 64 }, b: 16, c: {} },
		drawMode: 'billboards', count: 'input', countUniform: 'mode', repeat: 'mode', clear: true, workgroups: [4, 2],
		blend: ['ONE_MINUS_DST_COLOR', 'SRC_ALPHA_SATURATE'],
		viewport: { x: 1, y: 2, w: 3, height: { param: 'mode', inputOverride: 'inputTex3d' } },
		conditions: { runIf: [{ uniform: 'uMode', equals: 'on' }], skipIf: [{ uniform: 'frame', equals: 0 }] } },
		{ program: 'main', blend: true, repeat: 3, count: 9`)))
	same(t, def.Passes, []effects.Pass{{
		Name: "Draw it", Program: "main", EntryPoint: "draw",
		Inputs:   bindings{{Key: "z", Value: "inputTex"}, {Key: "a", Value: "global_xyz"}},
		Outputs:  bindings{{Key: "z", Value: "outputTex"}, {Key: "a", Value: "t"}},
		Uniforms: bindings{{Key: "m", Value: "mode"}}, Samplers: bindings{{Key: "s", Value: "linear"}},
		StorageTextures: bindings{{Key: "out", Value: "t"}},
		StorageBuffers:  []effects.StorageBuffer{{Name: "a", Size: 64}, {Name: "b", Size: 16}, {Name: "c"}},
		DrawMode:        effects.DrawBillboards, Count: effects.Count{Of: "input", Uniform: "uMode"},
		Repeat: 1, RepeatBy: "uMode", Clear: true, Workgroups: [3]int{4, 2, 1},
		Blend: effects.Blend{Src: "one-minus-dst", Dst: "src-alpha-saturated"},
		Viewport: effects.Viewport{
			Set: true, X: 1, Y: 2, Width: effects.Dimension{Kind: effects.FixedSize, N: 3},
			Height: effects.Dimension{Kind: effects.ParamSize, Uniform: "uMode", InputOverride: "inputTex3d"},
		},
		RunIf:  []effects.Predicate{{Uniform: "uMode", Equals: effects.Number(1)}},
		SkipIf: []effects.Predicate{{Uniform: "frame", Equals: effects.Number(0)}},
	}, {
		Name: "main", Program: "main", Repeat: 3, Count: effects.Count{Fixed: 9},
		Blend: effects.Blend{Src: "one", Dst: "one"},
	}})
}

func portable(definition string, shaders ...string) effects.Loaded {
	set := fileSet{effects.PortableFile: definition}
	for _, name := range shaders {
		set[name] = "// " + name
	}
	return loadFiles(effects.PortableFile, set)
}

func TestPortable(t *testing.T) {
	filter := wantValid(t, portable(`{"name": "My Effect", "tags": ["anything"]}`, "wgsl/a.wgsl", "wgsl/main.wgsl"))
	same(t, filter.ID, "user.MyEffect")
	same(t, filter.IsStarter(), false)
	same(t, filter.Passes[0].Program, "main")

	starter := wantValid(t, portable(`{"func": "waves", "starter": true}`, "wgsl/sea.wgsl"))
	same(t, []any{starter.Name, starter.IsStarter(), starter.Passes[0].Program}, []any{"waves", true, "sea"})

	twoPasses := wantValid(t, portable(`{"func": "soft", "passes": [
		{"program": "a", "inputs": {"inputTex": "inputTex"}, "outputs": {"color": "tempTex"}},
		{"program": "a", "inputs": {"inputTex": "tempTex"}, "outputs": {"color": "outputTex"}}]}`, "wgsl/a.wgsl"))
	same(t, twoPasses.Textures, []effects.Texture{{Name: "tempTex", Format: "rgba8unorm"}})
}

func TestPortableFindings(t *testing.T) {
	for _, tt := range []struct{ definition, shader, want string }{
		{`{}`, "wgsl/main.wgsl", "definition.json:1:1: error: name: is missing"},
		{`[]`, "wgsl/main.wgsl", "the definition: cannot be an array"},
		{``, "wgsl/main.wgsl", "definition.json:1:1: error: unexpected end"},
		{"{\n  \"name\": \"é\",,\n}", "wgsl/main.wgsl", "definition.json:2:15: error: invalid character ','"},
		{
			"{\"name\": \"日本\",\r\n\t\"globals\": {\"a\": {\"ui\": {\"label\": \"日本\"}, \"type\": 1}}}",
			"wgsl/main.wgsl", "definition.json:2:43: error: globals.a.type",
		},
		{`{"name": "a"}`, "help.md", "there is no file lib/looks/fx/wgsl/main.wgsl"},
		{
			`{"name": "a", "starter": false, "passes": [{"program": "main"}]}`,
			"wgsl/main.wgsl", "warning: starter: is false",
		},
		{
			`{"name": "a", "x": ` + strings.Repeat("[", 100) + strings.Repeat("]", 100) + `}`,
			"wgsl/main.wgsl", "limit of 64",
		},
	} {
		got := portable(tt.definition, tt.shader).Diagnostics
		if len(got) != 1 || !strings.Contains(got.Error(), tt.want) {
			t.Errorf("%s gives:\n%v\nwant %s", tt.definition, got, tt.want)
		}
	}
}

func FuzzPortable(f *testing.F) {
	f.Add(`{"name": "a", "starter": true, "tags": ["x"], "paramAliases": {"o": "p"},
		"uniformLayout": {"p": {"slot": 0, "components": "x"}},
		"globals": {"p": {"type": "int", "default": "a", "choices": {"a": 1, "b:": null}, "requires": {"c": "#fff"},
			"ui": {"category": "A b", "control": "slider",
				"enabledBy": {"or": [{"param": "p", "in": [1]}, {"not": "c"}]}}},
			"c": {"type": "color", "min": [0, 0, 0], "randChoices": [[1, 1, 1]]}},
		"textures": {"t": {"width": {"scale": 1, "clamp": {"min": 1}}, "height": "5%"}},
		"textures3d": {"v": {"depth": {"param": "p"}}},
		"passes": [{"program": "main", "inputs": {"a": "t"}, "outputs": {"c": "u"},
			"blend": ["one", "zero"], "workgroups": [1], "viewport": {"w": 1}, "storageBuffers": {"b": 4},
			"conditions": {"runIf": [{"uniform": "p", "equals": 1}]}}]}`)
	f.Fuzz(func(t *testing.T, definition string) {
		loaded := portable(definition, "wgsl/main.wgsl")
		if loaded.Definition == nil {
			if !loaded.Diagnostics.HasErrors() {
				t.Fatal("set aside without an error")
			}
			return
		}
		for _, p := range loaded.Definition.Params {
			if !p.Default.IsSet() {
				t.Errorf("%s has no default", p.Name)
			}
			p.UI.EnabledBy.Holds(func(string) effects.Value { return p.Default })
		}
	})
}
