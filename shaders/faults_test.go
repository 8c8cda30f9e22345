package shaders

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func numbered(format string, n int) string {
	var b strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&b, format, i, i-1)
	}
	return b.String()
}

const uniform = "@group(0) @binding(0) var<uniform> u: "

// twoWorkgroupArrays take exactly 16 KiB, and more once each is rounded up to a multiple of 16 bytes.
const twoWorkgroupArrays = "var<workgroup> a: array<f32, 2047>;\nvar<workgroup> b: array<f32, 2049>;\n"

func TestWorkgroupMemoryIsCountedForEachEntryPoint(t *testing.T) {
	const text = twoWorkgroupArrays + `
		@compute @workgroup_size(1) fn first() { a[0] = 1; }
		@compute @workgroup_size(1) fn second() { b[0] = 1; }`
	for _, entry := range []string{"first", "second"} {
		mustBuild(t, text, Options{EntryPoint: entry})
	}
}

func TestCompareExchangeIsWarnedOf(t *testing.T) {
	const text = `var<workgroup> lock: atomic<u32>;
		@compute @workgroup_size(1) fn locks() { _ = atomicCompareExchangeWeak(&lock, 0, 1); }
		@compute @workgroup_size(1) fn counts() { atomicAdd(&lock, 1); }`
	const want = "fx.wgsl:2:48: warning: atomicCompareExchangeWeak does not compile on Metal or Direct3D"
	p, diags := build(text, Options{})
	if p == nil || len(diags) != 1 || !strings.HasPrefix(diags.Error(), want) {
		t.Errorf("got %q, want a program and %q", diags, want)
	}
	if _, diags := build(text, Options{EntryPoint: "counts"}); diags != nil {
		t.Errorf("an entry point that does not reach the call gave %q", diags)
	}
}

// faults pairs a program with the start and a later part of its only diagnostic.
var faults = []struct{ text, at, says string }{
	{"", "1:1", "no entry point"},
	{fragment("", "x = \x1b[33m1;"), "2:5", "terminal's colour code"},
	{fragment("", "x = \x00;"), "2:5", `unexpected character '\x00'`},
	{fragment("", "let caf\xe9 = 1;"), "2:8", "byte 0xe9 is not valid UTF-8"},
	{fragment("", "/* open"), "2:1", "never closed"},
	{fragment("", "x = 1"), "2:6", `expected ";" at the end of the line`},
	{fragment("", "x = 1.0.0;"), "2:8", `expected ";"`},
	{fragment("", "x = 012;"), "2:5", "not a number"},
	{fragment("", "float y = 1;"), "2:7", "expected an assignment or a call"},
	{fragment("", "float y = 1;"), "2:7", "write var y: f32"},
	{fragment("", "vec3f y = p.xyz;"), "2:7", "write var y: vec3f"},
	{fragment("", "const mat2 m = 1;"), "2:12", "write const m: mat2x2f = ..."},
	{fragment("", "for (int i = 0; i < 2; i++) {}"), "2:10", "write var i: i32"},
	{fragment("", "x = x > 0 ? 1 : 2;"), "2:11", "write select(ifFalse, ifTrue, condition)"},
	{fragment("", "if (x > 0) x = 1;"), "2:12", "needs braces"},
	{fragment("", "do { x += 1; } while (x < 2);"), "2:4", "write loop {"},
	{fragment("", "x = mod(x, 2);"), "2:5", "write x - y * floor(x / y)"},
	{fragment("", "x = atan(x, 2);"), "2:5", "write atan2(y, x)"},
	{fragment("", "x = float(1);"), "2:5", "write f32"},
	{fragment("", "let v = ivec2(1);"), "2:9", "write vec2i"},
	{fragment("", "let v = clamp(p, 0, 1);"), "2:9", "a vector with vec4f(...)"},
	{fragment("", "x = iTime;"), "2:5", "uniforms: { seconds: '@seconds' }"},
	{fragment("", "x = gl_FragCoord.x;"), "2:5", "@builtin(position) position: vec4f"},
	{fragment("", "x = luma(p.rgb);"), "2:5", `"luma" is not defined; add #include <color>`},
	{fragment("", "x = TAU;"), "2:5", "add #include <picture>"},
	{"fn f(ivec3 a) {}", "1:12", "as in a: vec3i"},
	{"fn f(out float a) {}", "1:10", "take a pointer"},
	{"uniform float gain;", "1:1", "var<uniform> gain: f32;"},
	{"uniform sampler2D tex;", "1:1", "var tex: texture_2d<f32>;"},
	{"vec2 turn(vec2 a) {}", "1:1", "write fn turn(...) -> vec2f"},
	{"float gain", "1:1", "write var<private> gain: f32"},
	{"void main() {}", "1:1", "write @fragment fn main("},
	{"#define PI 3.14", "1:1", "write const PI = ...;"},
	{"#define A 1", "1:1", "#include <name>"},
	{"#include <noies>", "1:11", `did you mean "noise"?`},
	{"enable subgroups;" + fragment("", ""), "1:8", "not supported"},

	{fragment("", "let speed = 1.0; x = sped; x += sped;"), "2:22", `"sped" is not defined; did you mean "speed"?`},
	{fragment("", "if false { x = smothstep(0, 1, x); }"), "2:16", `did you mean "smoothstep"?`},
	{fragment("fn unused() { let a = b; }", ""), "4:23", `"b" is not defined`},
	{fragment("", "{ let a = 1.0; } x = a;"), "2:22", `"a" is not defined`},
	{fragment("", "let p = 1;"), "2:5", "already declared at fx.wgsl:1:38"},
	{fragment("const main = 1;", ""), "4:7", "already declared"},
	{fragment("fn a() { b(); } fn b() { a(); }", ""), "4:26", `makes "a" recursive`},
	{fragment("struct S { next: array<S, 1> }", ""), "4:24", "in terms of itself"},
	{fragment("struct S { color: f32 }", "x = S().colour;"), "2:9", `did you mean "color"?`},
	{fragment("override gain: f32;", "x = gain;"), "2:5", "has no value"},

	{fragment("", "x = x + 1i;"), "2:7", "+ cannot be applied to f32 and i32"},
	{fragment("", "x = i32(x);"), "2:5", "expected f32, found i32; convert it with f32(...)"},
	{fragment("", "let v = mix(p, p.xy, x);"), "2:9", "mix cannot take (vec4f, vec2f, f32)"},
	{fragment("", "let v = vec3f(x, x);"), "2:9", "vec3f cannot take (f32, f32)"},
	{fragment("", "let s = sign(1u);"), "2:9", "sign cannot take (u32)"},
	{fragment("@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;",
		"x = textureGather(4, t, s, p.xy).x;"), "2:19", "0, 1, 2 or 3"},
	{fragment("", "x = max(x);"), "2:5", "max takes 2 arguments, not 1"},
	{fragment("", "x = p.xy.z;"), "2:10", `vec2f has no member "z"`},
	{fragment("", "if x {}"), "2:4", "expected bool, found f32"},
	{fragment("", "p.x = 1;"), "2:1", "use a var"},
	{fragment("", "let n: u32 = -1;"), "2:14", "does not fit in u32"},
	{fragment("", "x = 1.0 / 0;"), "2:5", "divides by zero"},
	{fragment("", "x = array(1.0, 2)[2];"), "2:19", "index 2 is outside"},
	{fragment("", "const c = x;"), "2:11", "constant expression"},
	{fragment("", "const_assert 1 > 2;"), "2:1", "is false"},
	{fragment("", "break;"), "2:1", "loop or switch"},
	{fragment("", "switch 1 { case 1, 1 {} default {} }"), "2:20", "already has a case"},
	{fragment("", "loop { if x > 0 { continue; } let a = x; continuing { break if a > 0; } }"), "2:64", "jumps over"},
	{fragment("fn f(b: bool) -> f32 { if b { return 1; } }", ""), "4:4", "without returning"},

	{fragment("@group(4) @binding(0) var<uniform> u: f32;", "x = u;"), "4:36", "past the limit of 3"},
	{fragment(uniform+"f32; @group(0) @binding(0) var<uniform> v: f32;", "x = u + v;"), "4:79", "both at @binding(0)"},
	{fragment("var<uniform> u: f32;", ""), "4:14", "needs both @group and @binding"},
	{fragment(uniform+"array<f32, 4>;", "x = u[0];"), "4:36", "use an array of vec4"},
	{fragment(uniform+"bool;", "x = f32(u);"), "4:36", "cannot hold bool"},
	{fragment("@group(0) @binding(0) var sky: texture_1d<f32>;", "_ = sky;"), "2:5", "cannot bind"},
	{"@fragment fn f(@location(1) n: vec3f) {}", "1:29", "only @location(0) uv"},
	{"@fragment fn f() {} @vertex fn v(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }", "1:47",
		"no vertex buffers"},
	{"fn f() { discard; } @compute @workgroup_size(1) fn c() { f(); }", "1:10", "only in the fragment stage"},
	{"@compute fn c() {}", "1:13", "@workgroup_size"},
	{fragment("", "textureBarrier();"), "2:1", "only in the compute stage"},
	{fragment("", "x = workgroupUniformLoad(&x);"), "2:26", "a workgroup variable"},
	{fragment("", "let bits = bitcast<u32>(p.xy);"), "2:12", "bitcast<u32> cannot take (vec2f)"},
	{"enable f16;" + fragment("", "let bits = bitcast<u32>(vec2u(p.xy));"), "2:12", "cannot take (vec2u)"},
	{twoWorkgroupArrays + "@compute @workgroup_size(1) fn c() { a[0] = b[0]; }", "2:16", "take 16400 bytes"},

	{"@fragment fn f() -> @location(8) vec4f { return vec4f(); }", "1:14", "limit of 8 colour targets"},
	{strings.Repeat(" ", 2<<20), "1:1", "limit of 1 MiB"},
	{fragment("", "x = "+strings.Repeat("(", 10000)+"x"+strings.Repeat(")", 10000)+";"), "2:517", "limit of 512"},
	{fragment("", "x = "+strings.Repeat("x+", 10000)+"x;"), "2:1030", "limit of 512"},
	{fragment("", strings.Repeat("{", 20000)), "2:128", "limit of 127"},
	{fragment("", strings.Repeat("if x > 0 {} else ", 200)+"{}"), "2:2160", "limit of 127"},
	{fragment("", "var a: array<vec4f, 100000>;"), "2:5", "limit of 32 KiB"},
	{fragment(uniform+"array<vec4f, 5000>;", "x = u[0].x;"), "4:36", "limit of 64 KiB"},
	{fragment("alias T0 = f32;\n"+numbered("alias T%d = array<T%d, 1>;\n", 40), ""), "37:13", "limit of 32 levels"},
	{fragment("fn f0() {}\n"+numbered("fn f%d() { f%d(); }\n", 100), "f100();"), "69:4", "limit of 64"},
	{fragment("fn f0() {}\n"+numbered("fn f%d() { f%d(); f%[2]d(); }\n", 40), "f40();"), "25:4", "calls inlined"},
	{fragment("const A = array<f32, 4096>();", strings.Repeat("x = A[0];", 2000)), "2:9203",
		"limit of 4194304 numbers"},
}

func TestFaults(t *testing.T) {
	for _, tt := range faults {
		p, diags := build(tt.text, Options{})
		got := diags.Error()
		located := strings.HasPrefix(got, "fx.wgsl:"+tt.at+": ")
		if p != nil || len(diags) != 1 || !located || !strings.Contains(got, tt.says) {
			t.Errorf("got %q, want %q at %s", got, tt.says, tt.at)
		}
	}
}

func TestFaultyOptions(t *testing.T) {
	for says, opts := range map[string]Options{
		`no entry point named "mian"; did you mean "main"?`: {EntryPoint: "mian"},
		`"OWN" is already a define`:                         {Defines: []Define{{Name: "OWN", Type: I32, Value: 1}}},
		"does not fit in f32": {Defines: []Define{
			{Name: "A", Type: F32, Value: math.Inf(1)},
		}},
		"does not fit in u32": {Defines: []Define{{Name: "A", Type: U32, Value: -1}}},
	} {
		if p, diags := build(fragment("const OWN = 1;", ""), opts); p != nil || !strings.Contains(diags.Error(), says) {
			t.Errorf("got %q, want %q", diags, says)
		}
	}
}

func TestIndependentFaultsAreAllReported(t *testing.T) {
	_, diags := build(fragment("fn f() -> i32 { return 1.5; }", "let a = nope; x = a; x = true;"), Options{})
	if len(diags) != 3 {
		t.Errorf("want 3 diagnostics, got:\n%v", diags)
	}
}
