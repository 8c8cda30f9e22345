package validate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/script"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

type fileSet = map[string]string

// loadFiles loads the effect in the folder looks/fx, to which the files' paths are relative unless
// they start with a slash.
func loadFiles(definition string, set fileSet) effects.Loaded {
	job := effects.Job{Library: "lib", Definition: "looks/fx/" + definition, Files: map[string][]byte{}}
	for name, text := range set {
		job.Files[strings.TrimPrefix("looks/fx/"+name, "looks/fx//")] = []byte(text)
	}
	return script.Load(job)
}

// load loads a valid effect with more fields. They are written on line 3, and replace any fields of the same name.
func load(fields string, more ...fileSet) effects.Loaded {
	set := fileSet{"wgsl/main.wgsl": "// main", "definition.js": `import { Effect } from '../../src/runtime/effect.js'
export default new Effect({ ...{ name: 'Fx', passes: [{ program: 'main', outputs: { color: 'outputTex' } }] },
` + fields + "\n})"}
	for _, extra := range more {
		for name, text := range extra {
			set[name] = text
		}
	}
	return loadFiles(effects.DefinitionFile, set)
}

// wantValid returns the loaded definition, and fails the test if there is any diagnostic.
func wantValid(t *testing.T, loaded effects.Loaded) *effects.Definition {
	t.Helper()
	if len(loaded.Diagnostics) > 0 {
		t.Fatalf("unexpected findings:\n%v", loaded.Diagnostics)
	}
	return loaded.Definition
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(diag.Span{})); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func param(spec string) string   { return "globals: { mode: { type: 'int' }, p: { " + spec + " } }" }
func ui(spec string) string      { return param("type: 'float', ui: { " + spec + " }") }
func texture(spec string) string { return "textures: { t: { " + spec + " } }" }
func pass(spec string) string {
	return "globals: { mode: { type: 'int', uniform: 'uMode', choices: { off: 0, on: 1 } } }, " +
		"passes: [{ program: 'main', " + spec + " }]"
}

// What a finding does to the effect.
const (
	setAside = "is set aside"
	flagged  = "loads with an error"
	warned   = "loads with a warning"
)

func TestFindings(t *testing.T) {
	// A caret in fields marks where the finding must point.
	for _, tt := range []struct{ fields, outcome, want string }{
		{`name: undefined`, setAside, `name: is missing; add it, such as name: "My Effect" [missing-field]`},
		{`^name: ''`, setAside, `name: cannot be ""`},
		{`^name: 3`, setAside, `name: cannot be 3; write a string`},
		{`passes: undefined`, setAside, `passes: is missing`},
		{`^passes: []`, setAside, `write at least one pass`},
		{`^passes: {}`, setAside, `passes: cannot be an object; write an array`},
		{`passes: [^null]`, setAside, `passes[0]: cannot be null`},
		{`passes: Array(257).fill({ program: 'main' })`, setAside, `257 is above the limit of 256`},
		{`^func: 'my-effect'`, setAside, `such as "myEffect"`},
		{`^namespace: 'a.b'`, setAside, `namespace: "a.b" cannot be used as a name`},
		{`^onUpdate: 1`, setAside, `onUpdate: cannot be 1; write a function`},
		{`^descrption: 'x'`, warned, `did you mean "description"? [unknown-field]`},
		{`^onUpdat() {}`, warned, `did you mean "onUpdate"?`},
		{`^uniforms: {}`, warned, `it belongs in a pass`},
		{`^hidden: 'yes'`, flagged, `write true or false`},
		{`^description: 1`, flagged, `write a string`},
		{`tags: ['color', ^'colour']`, flagged, `tags[1]: "colour" is not a curated tag; did you mean "color"?`},
		{`^tags: 'color'`, flagged, `write an array`},
		{`paramAliases: { ^old: 'gone' }`, flagged, `paramAliases.old: there is no parameter "gone"`},
		{ui(`category: 'tone'`) + `, openCategories: [^'tome']`, warned, `did you mean "tone"?`},
		{`^outputTex3d: 'cach', textures: { cache: {} }`, setAside, `did you mean "cache"?`},
		{`^outputGeo: 'geo'`, setAside, `there is no texture "geo"`},
		{`builtinMeshes: { ^cube: 'share/cube.obj' }`, setAside, `[missing-file]`},
		{`builtinMeshes: { ^cube: '../../../cube.obj' }`, setAside, `outside the library`},

		{`globals: { ^p: {} }`, setAside, `globals.p.type: is missing`},
		{`globals: { ^p: 1 }`, setAside, `write an object`},
		{`globals: { ^'a b': { type: 'int' } }`, setAside, `such as "aB"`},
		{`globals: { ^in: { type: 'surface' } }`, setAside, `[reserved-name]`},
		{param(`^type: 'flaot'`), setAside, `globals.p.type: "flaot" is not a parameter type; did you mean "float"?`},
		{param(`type: 'float', ^default: 'x'`), setAside, `write a number`},
		{param(`type: 'float', ^default: 0 / 0`), setAside, `cannot be NaN`},
		{param(`type: 'float', ^min: '0'`), setAside, `globals.p.min: cannot be "0"`},
		{param(`type: 'float', ^min: 2, max: 1`), setAside, `swap min and max`},
		{param(`type: 'float', ^step: 0`), warned, `is no step`},
		{param(`type: 'float', max: 1, ^default: 2`), warned, `outside min and max`},
		{param(`type: 'int', ^default: 1.5`), warned, `not a whole number`},
		{param(`type: 'boolean', ^default: 2`), setAside, `write true or false`},
		{param(`type: 'vec3', ^default: [1, 2]`), setAside, `write an array of 3 numbers`},
		{param(`type: 'vec2', default: [1, ^'2']`), setAside, `globals.p.default[1]`},
		{param(`type: 'color', ^default: '#12'`), setAside, `"#ff8000"`},
		{param(`type: 'string', ^default: 1`), setAside, `write a string`},
		{param(`type: 'volume', ^default: 'geo0'`), setAside, `not something that a volume can read`},
		{param(`type: 'string', ^define: 'S'`), setAside, `can be a constant`},
		{param(`type: 'int', ^uniform: 'mode'`), warned, `the parameter "mode" also sets "mode"`},
		{param(`type: 'int', choices: { ^a: 0.5 }`), setAside, `write a whole number`},
		{param(`type: 'int', choices: { ^a: null }`), setAside, `make it a heading`},
		{param(`type: 'int', choices: { a: 1 }, ^default: 2`), warned, `not among the choices`},
		{param(`type: 'int', ^enum: 'interpolaton'`), setAside, `did you mean "interpolation"?`},
		{param(`type: 'int', enum: 'interpolation', ^default: 'liner'`), setAside, `did you mean "linear"?`},
		{param(`type: 'member'`), setAside, `globals.p.enum: is missing`},
		{param(`type: 'member', ^enum: 'palette', default: 'palette.none'`), setAside, `share/palettes.json`},
		{param(`type: 'palette'`), warned, `the library has no palettes`},
		{param(`type: 'int', ^label: 'P'`), warned, `it belongs in a parameter's ui`},
		{param(`type: 'int', ^randMin: 'low'`), flagged, `write a number`},
		{param(`type: 'int', requires: { ^mood: 1 }`), flagged, `there is no parameter "mood"`},
		{param(`type: 'int', ^requires: 'mode'`), flagged, `write an object`},

		{ui(`^category: 'Primary'`), flagged, `write "primary" [category-case]`},
		{ui(`^category: 'HSL Secondary'`), flagged, `write "hslSecondary"`},
		{ui(`^category: 'hsl_secondary'`), flagged, `write "hslSecondary"`},
		{ui(`^category: 'hsl-secondary'`), flagged, `write "hslSecondary"`},
		{ui(`^resetOnChange: 'true'`), flagged, `globals.p.ui.resetOnChange: cannot be "true"; write true or false`},
		{ui(`^control: 'slidr'`), warned, `did you mean "slider"?`},
		{ui(`^control: 'dropdown'`), warned, `a dropdown cannot edit this float`},
		{ui(`^control: 1`), flagged, `or false for none`},
		{ui(`^format: 'hex'`), flagged, `use one of vector`},
		{ui(`^min: 0`), warned, `it belongs in a parameter`},
		{ui(`^enabledBy: 'mdoe'`), flagged, `did you mean "mode"?`},
		{ui(`^enabledBy: 1`), flagged, `a parameter's name, or a test`},
		{ui(`^enabledBy: {}`), flagged, `a parameter's name, or a test`},
		{ui(`enabledBy: { param: 'mode', ^notin: [1] }`), flagged, `did you mean "notIn"? [unknown-operator]`},
		{ui(`^enabledBy: { eq: 1 }`), flagged, `enabledBy.param: is missing`},
		{ui(`enabledBy: { param: 'mode', ^gt: 'big' }`), flagged, `write a number`},
		{ui(`enabledBy: { param: 'mode', ^in: 1 }`), flagged, `write an array`},
		{ui(`enabledBy: { ^or: [] }`), flagged, `one or more conditions`},
		{
			ui(`enabledBy: { or: [{ not: { and: ['mode', { ^param: 'x', eq: 1 }] } }] }`),
			flagged, `enabledBy.or[0].not.and[1].param: there is no parameter "x"`,
		},
		{`globals: { b: { type: 'boolean', ui: { enabledBy: { param: 'b', ^lt: 1 } } } }`, flagged, `compares numbers`},

		{`textures: { ^inputTex: {} }`, setAside, `[reserved-name]`},
		{`textures: { ^outputTex: {} }`, setAside, `[reserved-name]`},
		{`textures: { ^inputTex3d: {} }`, setAside, `[reserved-name]`},
		{`textures: { ^outputTex3d: {} }`, setAside, `[reserved-name]`},
		{`textures: { ^inputGeo: {} }`, setAside, `[reserved-name]`},
		{`textures: { ^outputGeo: {} }`, setAside, `[reserved-name]`},
		{`textures: { t: {} }, textures3d: { ^t: { depth: 2 } }`, setAside, `[duplicate-name]`},
		{texture(`^format: 'rgba16flaot'`), setAside, `did you mean "rgba16float"?`},
		{texture(`^width: 0`), setAside, `above 0`},
		{texture(`^width: 20000`), setAside, `above the limit of 16384`},
		{texture(`^width: 'scren'`), setAside, `did you mean "screen"?`},
		{texture(`^width: 'x%'`), setAside, `is not a size`},
		{texture(`^width: {}`), setAside, `none of scale, param and screenDivide`},
		{texture(`width: { ^scale: '1' }`), setAside, `write a number`},
		{texture(`width: { scale: 1, clamp: { ^min: 9, max: 1 } }`), setAside, `swap min and max`},
		{texture(`width: { scale: 1, ^power: 2 }`), warned, `has no meaning beside scale`},
		{texture(`width: { ^param: 'size' }`), warned, `no parameter sets "size"`},
		{texture(`^mipmaps: 1`), setAside, `write true or false`},
		{texture(`^persistnt: true`), flagged, `did you mean "persistent"?`},
		{texture(`^filter: 'linear'`), flagged, `textures.t.filter: is only for textures3d`},
		{`textures3d: { t: { depth: 4, ^mipmaps: true } }`, flagged, `is only for 2D textures`},
		{`textures3d: { t: { depth: 4, ^persistent: true } }`, flagged, `is only for 2D textures`},
		{`textures3d: { t: { depth: { ^formula: '4' } } }`, setAside, `only for the width and the height`},
		{pass(`threads: [{ ^formula: '4' }]`), setAside, `only for the width and the height`},
		{pass(`viewport: { w: { ^formula: '4' } }`), setAside, `only for the width and the height`},
		{`textures3d: { t: { depth: 4, ^filter: 'cubic' } }`, setAside, `use one of nearest, linear`},

		{`passes: [^{}]`, setAside, `passes[0].program: is missing`},
		{
			`passes: [{ ^program: 'mian' }]`,
			setAside, `there is no file lib/looks/fx/wgsl/mian.wgsl; did you mean "main"?`,
		},
		{`passes: [{ ^program: '../../../main' }]`, setAside, `outside the library`},
		{
			pass(`inputs: { ^a: 'inputTx' }`),
			setAside, `passes[0].inputs.a: there is no texture "inputTx" to read; did you mean "inputTex"?`,
		},
		{pass(`inputs: { ^a: 'mode' }`), setAside, `[unknown-texture]`},
		{pass(`outputs: { ^a: 'inputTex' }`), setAside, `to draw to`},
		{pass(`storageTextures: { ^a: 'cells' }`), setAside, `declare it`},
		{pass(`uniforms: { ^a: [] }`), setAside, `write a string`},
		{pass(`^drawMode: 'point'`), setAside, `did you mean "points"?`},
		{pass(`^drawBuffers: 0`), setAside, `at least 1`},
		{pass(`^drawBuffers: 2`), warned, `the pass has 0 outputs`},
		{pass(`^count: 'all'`), setAside, `use one of input, auto, screen`},
		{pass(`^count: 1.5`), setAside, `a whole number`},
		{pass(`^repeat: 0`), setAside, `at least 1`},
		{pass(`^repeat: 1e6`), setAside, `1000000 is above the limit of 1024`},
		{pass(`^repeat: 'mod'`), warned, `did you mean "mode"?`},
		{pass(`^blend: 'add'`), setAside, `two factors`},
		{pass(`blend: ['one', ^'two']`), setAside, `not a blend factor`},
		{pass(`^clear: 1`), setAside, `write true or false`},
		{pass(`samplerTypes: { ^s: 'cubic' }`), setAside, `use one of nearest, linear`},
		{pass(`viewport: { ^x: '1' }`), setAside, `write a number`},
		{pass(`viewport: { ^depth: 1 }`), warned, `in a viewport`},
		{pass(`conditions: { ^runIf: {} }`), setAside, `write an array`},
		{pass(`conditions: { skipIf: [^{ uniform: 'mode' }] }`), setAside, `skipIf[0].equals: is missing`},
		{pass(`^workgroups: [1, 1, 1, 1]`), setAside, `one to three`},
		{pass(`workgroups: [^0]`), setAside, `at least 1`},
		{pass(`storageBuffers: { b: { ^size: 2 ** 40 } }`), setAside, `[limit]`},
		{pass(`^format: 'rgba8'`), warned, `it belongs in a parameter's ui or in a texture`},
		{`uniformLayout: { a: { slot: 0, ^components: 'xz' } }`, setAside, `neighbouring letters`},
		{`uniformLayout: { ^a: { components: 'x' } }`, setAside, `slot: is missing`},
		{
			`uniformLayout: { a: { slot: 0, components: 'xy' }, ^b: { slot: 0, components: 'y' } }`,
			warned, `overlaps "a"`,
		},
		{`uniformLayouts: { ^mian: {} }`, warned, `did you mean "main"?`},
	} {
		t.Run(tt.fields, func(t *testing.T) {
			loaded := load(strings.Replace(tt.fields, "^", "", 1))
			if len(loaded.Diagnostics) != 1 {
				t.Fatalf("want one finding, got:\n%v", loaded.Diagnostics)
			}
			d := loaded.Diagnostics[0]
			outcome := setAside
			if loaded.Definition != nil {
				outcome = map[diag.Severity]string{diag.Error: flagged, diag.Warning: warned}[d.Severity]
			}
			if outcome != tt.outcome || !strings.Contains(d.String(), tt.want) {
				t.Errorf("the effect %s: %v\nwant that it %s: %s", outcome, d, tt.outcome, tt.want)
			}
			at := fmt.Sprintf("lib/looks/fx/definition.js:3:%d", strings.Index(tt.fields, "^")+1)
			if d.Span.Col == 0 || strings.Contains(tt.fields, "^") && d.Span.String() != at {
				t.Errorf("found at %v, want %s", d.Span, at)
			}
		})
	}
}

func TestEveryFindingIsReportedInOrder(t *testing.T) {
	fields := "tags: ['x'],\ntextures: { t: { width: -1 } },\n" + param("type: 'x'") + ",\npasses: [{}]"
	first := load(fields)
	var lines []int
	for _, d := range first.Diagnostics {
		lines = append(lines, d.Span.Line)
	}
	same(t, lines, []int{3, 4, 5, 6})
	same(t, load(fields), first)
	same(t, first.ID, "looks.fx")
}

func TestEffectFields(t *testing.T) {
	def := wantValid(t, load(`name: 'Soft Light', namespace: 'filter', func: 'soft', id: 'x',
		description: 'Softens', tags: ['blur', '3d'],
		globals: { amount: { type: 'float', ui: { category: 'tone' } } }, textures: { cache: {}, geo: {} },
		outputTex: 'cache', outputTex3d: 'inputTex3d', outputGeo: 'geo', outputXyz: 'global_xyz',
		externalTexture: 'imageTex', externalMesh: 'mesh0', builtinMeshes: { cube: 'share/cube.obj', cone: 'cone.obj' },
		paramAliases: { old: 'amount' }, openCategories: ['tone', 'general'], defaultProgram: 'search filter',
		hidden: true, deprecatedBy: 'softer', onInit() {}, async asyncInit() {}`,
		fileSet{"help.md": "\ufeff# Soft\r\n", "/share/cube.obj": "v 0 0 0", "cone.obj": "v 1 1 1"}))
	got := *def
	// Other tests check these fields.
	got.Params, got.Textures, got.Passes, got.Programs = nil, nil, nil, nil
	got.Script.Code = ""
	same(t, got, effects.Definition{
		ID: "filter.soft", Name: "Soft Light", Description: "Softens", Tags: []string{"blur", "3d"}, Help: "# Soft\n",
		OutputTex: "cache", OutputVolume: "inputTex3d", OutputGeometry: "geo",
		ExternalTexture: "imageTex", ExternalMesh: "mesh0",
		Meshes: []effects.Mesh{
			{Name: "cube", File: "lib/share/cube.obj", Source: "v 0 0 0"},
			{Name: "cone", File: "lib/looks/fx/cone.obj"},
		},
		Aliases: map[string]string{"old": "amount"}, OpenCategories: []string{"tone", "general"},
		DefaultProgram: "search filter",
		Hidden:         true, DeprecatedBy: "softer", Script: effects.Script{Init: true, AsyncInit: true},
	})
}

func TestProgramsAndLayouts(t *testing.T) {
	def := wantValid(t, load(`passes: [{ program: './main' }, { program: '../common/soften' }],
		uniformLayout: { time: { slot: 0, components: 'w' }, tint: { slot: 2, components: 'yzw' } },
		uniformLayouts: { '../common/soften': [{ name: 'size', slot: 1, components: 'xy' }] }`,
		fileSet{"/looks/common/wgsl/soften.wgsl": "// soften"}))
	same(t, def.Programs, map[string]effects.Program{
		"./main": {
			Source: shaders.Source{File: "lib/looks/fx/wgsl/main.wgsl", Text: "// main"},
			Layout: []shaders.Packed{{Name: "time", First: 3, Size: 1}, {Name: "tint", Slot: 2, First: 1, Size: 3}},
		},
		"../common/soften": {
			Source: shaders.Source{File: "lib/looks/common/wgsl/soften.wgsl", Text: "// soften"},
			Layout: []shaders.Packed{{Name: "size", Slot: 1, Size: 2}},
		},
	})
}
