package validate_test

import (
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/validate"
	"github.com/weft/weft/internal/diag"
)

const (
	aBuffer = `buffers: { b: { size: 16, usage: ['storage', 'copy-dst', 'vertex'], pool: 2 } }, `
	aQueue  = aBuffer + `queues: { q: [{ buffer: 'b', data: 'inputs' }] }, `
	anInit  = aBuffer + `inits: { seed: { buffer: 'b', program: 'main', workgroups: [1] } }, `
)

func TestScheduleFindings(t *testing.T) {
	// A caret marks where the one finding must point.
	for _, tt := range []struct{ fields, code, want string }{
		{
			aBuffer + `queues: { ^main: [] }, frames: { f: { perform: ['main'] } }`,
			"duplicate_cross_ref_target", `"main" is already the name of passes[0]`,
		},
		{aBuffer + `frames: { ^b: { perform: ['main'] } }`, "duplicate_cross_ref_target", "buffers.b"},
		{`frames: { ^f: {} }`, "missing_required_key", "frames.f.perform: is missing"},
		{`buffers: { ^b: { usage: [] } }`, "missing_required_key", "buffers.b.size"},
		{aBuffer + `inits: { ^seed: { buffer: 'b', program: 'main' } }`, "missing_required_key", "workgroups"},
		{`frames: { f: { perform: [^'mian'] } }`, "not_cross_ref", `did you mean "main"`},
		{
			aQueue + `frames: { f: { init: [^'q'], perform: ['main'] } }`,
			"not_cross_ref", "name a compute pass or an init",
		},
		{`frames: { f: { before: [^'main'], perform: [] } }`, "not_cross_ref", "name a queue"},
		{`queues: { q: { ^buffer: 'b', data: 1 } }`, "not_cross_ref", `there is no buffer "b"`},
		{aBuffer + `queues: { q: { buffer: 'b', ^data: 'input' } }`, "not_cross_ref", `did you mean "inputs"`},
		{`frames: { f: { ^perform: new Array(2049).fill('main') } }`, "vector_too_long", "the limit is 2048"},
		{anInit + `frames: { f: { init: ['seed', ^'seed'], perform: ['main'] } }`, "repeated-init", "more than once"},
		{`frames: { f: { init: [^'main'], perform: ['main', 'main'] } }`, "init-and-perform", "warning"},
		{aBuffer + `queues: { ^q: { buffer: 'b', data: 1 } }`, "unscheduled", "warning"},
		{aBuffer + `queues: { ^q: { buffer: 'b', offset: 4, data: 'inputs' } }`, "buffer", "up to byte 20"},
		{aBuffer + `queues: { q: { buffer: 'b', ^poolOffset: 2, data: 1 } }`, "bad-value", "outside the pool"},
		{`buffers: { b: { ^size: 6, usage: [] } }`, "wrong-type", "a multiple of 4"},
		{
			`buffers: { b: { size: 4, usage: ['storage'] } }, queues: { q: { ^buffer: 'b', data: 1 } }`,
			"buffer", `lacks the usage "copy-dst"`,
		},
		{
			`globals: { ^scene: { type: 'int', choices: { b: 0, a: 1 } } }, ` +
				`frames: { a: { perform: ['main'] }, c: { perform: [] } }`,
			"bad-value", `"a" must be 0`,
		},
	} {
		loaded := load(strings.Replace(tt.fields, "^", "", 1))
		at := strings.Index(tt.fields, "^") + 1
		found := loaded.Diagnostics
		isAtCaret := len(found) == 1 && found[0].Span.Line == 3 && found[0].Span.Col == at
		if !isAtCaret || found[0].Code != tt.code || !strings.Contains(found[0].String(), tt.want) {
			t.Errorf("%s\ngives %v\nwant %s with %q at 3:%d", tt.fields, found, tt.code, tt.want, at)
		} else if (loaded.Definition == nil) != (found[0].Severity == diag.Error) {
			t.Errorf("%s: loaded = %v", tt.fields, loaded.Definition != nil)
		}
	}
}

func TestSeveralFramesMakeAParameter(t *testing.T) {
	def := wantValid(t, load(`frames: { day: { perform: new Array(2048).fill('main') }, night: { perform: [] } }`))
	p, ok := def.Param(effects.SceneParam)
	if !ok {
		t.Fatal("there is no parameter")
	}
	same(t, p.Choices, []effects.Choice{
		{Name: "day", Value: effects.Number(0)},
		{Name: "night", Value: effects.Number(1)},
	})
}

func TestPassesFitTheirShaders(t *testing.T) {
	const (
		draws    = "@fragment fn f() -> @location(0) vec4f { return vec4f(1); }"
		vertices = draws + "@vertex fn v(@location(0) a: vec3f, @location(1) b: f32) " +
			"-> @builtin(position) vec4f { return vec4f(a, b); }"
		computes = "@compute @workgroup_size(1) fn f() { "
	)
	storage := func(binding, name, kind string) string {
		return "@group(0) @binding(" + binding + ") var<storage, read_write> " + name + ": " + kind + ";"
	}
	with := func(fields string) string {
		return aBuffer + "passes: [{ program: 'main', outputs: { color: 'outputTex' }, " + fields + " }]"
	}
	for _, tt := range []struct{ fields, shader, want string }{
		{
			`frames: { f: { init: ['main'], perform: [] } }`,
			draws,
			"init takes only passes that compute; move it to perform [not_cross_ref]",
		},
		{
			anInit + `frames: { f: { init: ['seed'], perform: ['main'] } }`,
			computes + "}",
			`does not write the buffer "b"`,
		},
		{with(""), storage("0", "b", "array<f32, 5>") + computes + "b[0] = 1; }", "b takes 20 bytes"},
		{
			with(""),
			"@group(0) @binding(0) var<uniform> b: f32;" + storage("1", "c", "f32") + computes + "c = b; }",
			`add "uniform" to its usage`,
		},
		{
			with("buffers: { c: 'b' }"),
			storage("0", "b", "f32") + storage("1", "c", "f32") + computes + "b = c; }",
			"twice, and writes it",
		},
		{with("buffers: { c: 'b' }"), draws, `has no buffer "c"`},
		{with(""), vertices, "no vertex buffers"},
		{with("vertexBuffers: [{ buffer: 'b', arrayStride: 12 }]"), vertices, "take 16 bytes, and its stride is 12"},
		{
			with("vertexBuffers: [{ buffer: 'b', attributes: [{ shaderLocation: 0, format: 'float32x3' }] }]"),
			vertices,
			"no vertex buffer gives @location(1)",
		},
		{with("vertexBuffers: ['b', 'b', 'b']"), vertices, "2 inputs for the 3 vertex buffers"},
	} {
		def := wantValid(t, load(tt.fields, fileSet{"wgsl/main.wgsl": tt.shader}))
		if found := validate.Shaders(def); !strings.Contains(found.Error(), tt.want) {
			t.Errorf("%s\ngives %v\nwant %q", tt.fields, found, tt.want)
		}
	}
}
