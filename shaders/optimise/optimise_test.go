package optimise

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// These tests read what is left of a program. The tests of the engine draw it, and compare it with the original.

const header = `
struct U { time: f32, zero: f32, one: f32, third: f32, three: i32 }
@group(0) @binding(0) var<uniform> u: U;
@group(0) @binding(1) var a: texture_2d<f32>;
@group(0) @binding(2) var b: texture_2d<f32>;
@group(0) @binding(3) var s: sampler;
var<private> speed: f32;
fn unpack() { speed = u.zero; }
fn read(t: texture_2d<f32>, at: vec2f) -> vec4f { return textureSample(t, s, at / vec2f(textureDimensions(t))); }
fn hash(x: f32) -> f32 { return fract(sin(x) * 43758.5); }
@fragment fn main(@builtin(position) p: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
`

// built returns the program whose fragment function has that body.
func built(t testing.TB, file, body string) *shaders.Program {
	t.Helper()
	module, faults := shaders.Parse(shaders.Source{File: file, Text: header + body + "}"})
	var program *shaders.Program
	if module != nil {
		program, faults = module.Build(shaders.Options{})
	}
	if program == nil {
		t.Fatal(faults)
	}
	return program
}

func specialised(t testing.TB, body string) *Specialised {
	t.Helper()
	return specialisedIn(t, "test.wgsl", body)
}

// knownOf describes a program with 8x4 textures, in which every uniform is known but time.
func knownOf(program *shaders.Program) Known {
	known := Known{Uniforms: make([]byte, program.Uniforms.Size), Target: [2]int{8, 4}}
	for _, f := range program.Uniforms.Fields {
		known.Dynamic = append(known.Dynamic, f.Name == "time")
		bits := map[string]uint32{"one": math.Float32bits(1), "third": math.Float32bits(1. / 3), "three": 3}[f.Name]
		binary.LittleEndian.PutUint32(known.Uniforms[f.Offset:], bits)
	}
	for _, r := range program.Resources {
		known.Sizes = append(known.Sizes, map[shaders.ResourceKind]Size{shaders.Texture: {8, 4, 1}}[r.Kind])
	}
	return known
}

func specialisedIn(t testing.TB, file, body string) *Specialised {
	t.Helper()
	program := built(t, file, body)
	s, err := Specialise(program, knownOf(program))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestWhatIsLeftToRead(t *testing.T) {
	for _, tt := range []struct{ name, body, want string }{
		{"a branch that is ruled out", "if (u.three == 3) { return read(a, p.xy); } return read(b, p.xy) * u.time;",
			"a"},
		{"a case that is ruled out",
			"switch (u.three) { case 3: { return vec4f(1); } default: { return read(a, p.xy); } }", ""},
		{"a loop that never runs", "var c = p; for (var i = 3; i < u.three; i++) { c += u.time; } return c;", ""},
		{"one that does", "var c = p; for (var i = 2; i < u.three; i++) { c += u.time; } return c;", "time"},
		{"a loop whose result is unused", "var k = p.x; while k < 9 { k += u.time; } return p + k * u.zero;", ""},
		{"time at no speed", "return p + sin(u.time * u.zero);", ""},
		{"the same through a private variable", "unpack(); return p + u.time * speed;", ""},
		{"which a pixel may change", "unpack(); if (p.x > 2) { speed = u.one; } return p + u.time * speed;",
			"time zero one"},
		{"or a loop", "var k = u.zero; var c = p; for (var i = 0; i < 2; i++) { c += k * u.time; k = 1; } return c;",
			"time zero"},
		{"or a pointer", "var k = u.zero; let q = &k; *q = 1; return p * k * u.time;", "time"},
		{"the size of level 0 is known", "return textureSample(a, s, p.xy / vec2f(textureDimensions(a, 0)));", "a"},
		{"a mirror image needs no sampler", "return textureSample(a, s, uv);", "a"},
		{"but one that is shifted does", "return textureSample(a, s, uv + vec2f(0, 0.25));", "a s"},
		{"a full mix", "return mix(read(a, p.xy), read(b, p.xy), u.one);", "b"},
		{"floats become constants", "return p * cos(u.third);", ""},
		{"but not beside a hash", "return p * cos(u.third) + hash(p.x);", "third"},
		{"nor beside a warp", "return read(a, p.xy * u.third);", "third a s"},
		{"though in a warp's colour", "return read(a, p.xy * 0.5) * u.third;", "a s"},
		{"nor on the way to a warp", "var q = p.xy; q *= u.third; let r = q + 1.0; return read(a, r);", "third a s"},
		{"nor in a branch that leads to one", "var q = p.xy; if p.x * u.third > 1 { q.x = 0; } return read(a, q);",
			"third a s"},
		{"nor in a power", "return pow(p, vec4f(u.third));", "third"},
		{"a tie is left to the GPU", "if (floor(u.third * 3.0) >= 1.0) { return read(a, p.xy); } return read(b, p.xy);",
			"third a b"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := specialised(t, tt.body)
			var left []string
			for _, f := range s.Uniforms.Fields {
				left = append(left, f.Name)
			}
			for _, r := range s.Resources {
				left = append(left, r.Name)
			}
			if got := strings.Join(left, " "); got != tt.want {
				t.Errorf("it reads %q, want %q:\n%s", got, tt.want, ir.Print(&s.IR().Module).Code)
			}
		})
	}
}

func TestWhichTexelsAreRead(t *testing.T) {
	for _, tt := range []struct {
		expr   string
		own    bool
		others float64
	}{
		{"read(a, p.xy)", true, 0},
		{"textureLoad(a, vec2i(p.xy), 0) + read(a, p.xy + u.zero)", true, 0},
		{"textureSample(a, s, vec2f(uv.x, 1 - uv.y))", true, 0},
		{"textureLoad(a, clamp(vec2i(floor(p.xy)), vec2i(0), vec2i(7, 3)), 0)", true, 0},
		{"textureSample(a, s, uv)", false, 1}, // which turns the picture over
		{"read(a, p.yx)", false, 1},
		{"read(a, p.xy + u.one)", false, 1},
		{"read(a, p.xy + u.time)", false, 1},
		{"read(a, floor(p.xy))", false, 1}, // on the line between texels
		{"textureLoad(a, min(vec2i(p.xy), vec2i(6, 3)), 0)", false, 1},
		{"read(a, p.xy) + read(a, p.xy * 2) + read(a, p.xy * 3)", true, 2},
		{"textureGather(0, a, s, uv)", false, Opaque},
	} {
		s := specialised(t, "return "+tt.expr+";")
		if s.ReadsOwnTexel[0] != tt.own || s.OtherReads[0] != tt.others {
			t.Errorf("%s reads its own texel: %v, and %v others; want %v and %v",
				tt.expr, s.ReadsOwnTexel[0], s.OtherReads[0], tt.own, tt.others)
		}
	}
}

func TestObstacles(t *testing.T) {
	for body, want := range map[string]string{
		"return dpdx(p);": "",
		"if (u.three > 0) { return dpdx(p); } return p;":    "",
		"if (p.x > 1) { return p; } return dpdx(p);":        "it takes derivatives in a branch",
		"if (p.x > 1) { discard; } return p;":               "it discards pixels",
		"if (u.zero > 1) { discard; } return p;":            "",
		"return vec4f(hash(uv.x));":                         "it hashes interpolated values",
		"return vec4f(hash(p.x)) + vec4f(uv, uv) * u.zero;": "",
	} {
		if got := specialised(t, body).Obstacle; got != want {
			t.Errorf("%s: the obstacle is %q, want %q", body, got, want)
		}
	}
}

func TestFusedProgramSaysWhereItsInputsCameFrom(t *testing.T) {
	first := specialised(t, "return read(b, p.xy) * u.time;")
	second := specialised(t, "return read(a, p.xy) + u.time;")
	fused := fusePair(t, first, second, Options{KernelFormats: []string{"rgba16float"}})
	want := []Origin{{StoredTarget, 0}, {0, 0}}
	if fused.Compute == "" || !slices.Equal(fused.ResourceFrom, want) {
		t.Errorf("its resources come from %v, want %v", fused.ResourceFrom, want)
	}
	fields := fused.Uniforms.Fields
	if !slices.Equal(fused.FieldFrom, []Origin{{0, 0}, {1, 0}}) || fields[0].Offset == fields[1].Offset {
		t.Errorf("its fields are %v, from %v", fields, fused.FieldFrom)
	}
}

// BenchmarkBranches shows how the time grows with the known values and the branches of one function.
func BenchmarkBranches(b *testing.B) {
	for _, count := range []int{500, 4000} {
		var body strings.Builder
		for i := range count {
			fmt.Fprintf(&body, "let k%d = u.one + %[1]d; if (p.x > k%[1]d) { c += 1; }\n", i)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				specialised(b, "var c = p;"+body.String()+"return c;")
			}
		})
	}
}

// fusePair returns a program of two parts, of which the second reads the first as its only texture.
func fusePair(t *testing.T, first, second *Specialised, opts Options) *Fused {
	t.Helper()
	fused, err := Fuse([]Part{
		{Program: first.Program, Inputs: []Input{{Width: 8, Height: 4}}, Width: 8, Height: 4, Format: "rgba8unorm"},
		{Program: second.Program, Inputs: []Input{{Fused: true, Width: 8, Height: 4}}, Width: 8, Height: 4},
	}, opts)
	if err != nil {
		t.Fatal(err)
	}
	return fused
}

func TestSourceMapSurvivesTuning(t *testing.T) {
	first := specialisedIn(t, "first.wgsl", "if (u.three == 3) {\n  return tanh(read(b, p.xy));\n}\nreturn p;")
	second := specialisedIn(t, "second.wgsl", "return cosh(read(a, p.xy));")
	body := strings.Count(header, "\n") + 1
	for _, opts := range []Options{{}, {KernelFormats: []string{"rgba16float"}}} {
		fused := fusePair(t, first, second, opts)
		for code, want := range map[string]diag.Span{
			"tanh(":  {File: "first.wgsl", Line: body + 1, Col: 10},
			"cosh(":  {File: "second.wgsl", Line: body, Col: 8},
			"round(": {File: "second.wgsl", Line: body - 1, Col: 14}, // generated code maps to the entry point
		} {
			if got := fused.Map.Span(strings.Index(fused.Code, code)); got != want {
				t.Errorf("with %+v, %s is mapped to %v, want %v", opts, code, got, want)
			}
		}
	}
}

// Plans share programs, so a stage must leave the IR that it is given as it was.
func TestStagesDoNotModifyTheirInput(t *testing.T) {
	const body = "unpack(); var k = array(speed, u.one); return read(a, p.xy) * k[i32(p.x)] + dpdx(p);"
	s := specialised(t, body)
	general := built(t, "test.wgsl", body)
	if diff := cmp.Diff(general.Code, ir.Print(&general.IR().Module).Code); diff != "" {
		t.Errorf("Specialise changed its input:\n%s", diff)
	}
	before := ir.Print(&s.IR().Module).Code
	fusePair(t, s, s, Options{})
	fusePair(t, s, s, Options{KernelFormats: []string{"rgba16float"}})
	if diff := cmp.Diff(before, ir.Print(&s.IR().Module).Code); diff != "" {
		t.Errorf("Fuse changed its input:\n%s", diff)
	}
}

func TestGuardsAreNotRepeatedAndKnownDivisorsNeedNone(t *testing.T) {
	const selectsInAGuard = 2 // One chooses the divisor, and one the sign.
	for divisor, want := range map[string]int{"i32(u.time)": selectsInAGuard, "u.three": 0} {
		s := specialised(t, "return vec4f(vec4i(p) / "+divisor+");")
		fused, err := Fuse([]Part{{Program: s.Program}}, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Count(fused.Code, "select("); got != want {
			t.Errorf("a division by %s has %d selects, want %d:\n%s", divisor, got, want, fused.Code)
		}
	}
}
