package engine_test

import (
	"fmt"
	"strings"
	"testing"
)

// definedResults holds conditions that the WGSL specification makes true. In them, a and b are the i32 value 1,
// ua and ub are the same as u32, and lowest is a times the most negative i32.
var definedResults = []string{
	"7 * a / (b - 1) == 7 && 7 * a % (b - 1) == 0",
	"7 * ua / (ub - 1) == 7 && 7 * ua % (ub - 1) == 0",
	"lowest / -b == lowest && lowest % -b == 0",
	"lowest / -1 == lowest && lowest % -1 == 0",
	"lowest / (b - 1) == lowest && lowest / (2 * b) == -0x40000000 && 7 * a / -b == -7",
	"all(vec3i(lowest, lowest, 9) / vec3i(-b, 0, 2) == vec3i(lowest, lowest, 4))",
	"all(vec3i(7, 8, 9) * a / vec3i(-b, 1, 2) == vec3i(-7, 8, 4)) && all(9 * a / vec2i(-1, 2) == vec2i(-9, 4))",
	"all(vec2i(lowest, 9) / -b == vec2i(lowest, -9)) && all(lowest / vec2i(-b, b - 1) == vec2i(lowest))",
	"all(vec3i(lowest, 5, -7) % vec3i(-b, 0, 3) == vec3i(0, 0, -1)) && all(vec2i(lowest, 9) % -b == vec2i())",
	"divided(lowest, -b) == lowest && divided(9 * a, b - 1) == 9 && reduced(lowest, -b) == 0",
	"all(dividedBoth(vec2i(lowest, 9), -b) == vec2i(lowest, -9))",
	"(0x7fffffff * a) / (b - 1) + 1 == lowest",
	"-7 * a % (3 * b) == -1 && 7 * a % (-3 * b) == 1 && -7 * a / (2 * b) == -3",
	"f32(-7 * a) % f32(4 * b) == -3 && f32(7 * a) % f32(-4 * b) == 3",
	// These three are apart because NVIDIA's driver, which gets each right, takes them to be contradictory together.
	"-lowest == lowest",
	"abs(lowest) == lowest",
	"abs(lowest) < 0",

	"ua << (33 * ub) == 2 && -8 * a >> (34 * ub) == -2 && all(vec2u(ua) << vec2u(32 * ub, 63) == vec2u(1, 1u << 31))",

	"extractBits(0xf0000000 * ua, 28 * ub, 8 * ub) == 15 && extractBits(-0x10000000 * a, 28 * ub, 8) == -1",
	"extractBits(0xf0000000 * ua, 28, 0xffffffff * ub) == 15 && extractBits(~ua, 0, 33 * ub) == ~ua",
	"extractBits(~ua, 32 * ub, 1) == 0 && extractBits(-a, 40 * ub, 8) == 0 && extractBits(-a, 4, ub - 1) == 0",
	"all(extractBits(vec2u(0xa0000000, 0x50000000) * ua, 28 * ub, 9) == vec2u(10, 5))",
	"insertBits(ua, 0xff, 28 * ub, 8 * ub) == 0xf0000001 && insertBits(ua, 0xff, 36 * ub, 4) == 1",
	"insertBits(a, -6, 0, 40 * ub) == -6",
	"all(insertBits(vec2i(a), vec2i(1, 2), 30 * ub, 7) == vec2i(0x40000001, -0x7fffffff))",

	"firstLeadingBit(0xffffffff * ua) == 31 && firstLeadingBit(ua - 1) == 0xffffffff && firstLeadingBit(5 * ua) == 2",
	"all(firstLeadingBit(vec4i(-1, 0, -5, 5) * a) == vec4i(-1, -1, 2, 2))",
	"all(firstLeadingBit(vec3u(0xffffffff, 0, 8) * ua) == vec3u(31, 0xffffffff, 3))",
	"firstTrailingBit(a - 1) == -1 && countTrailingZeros(a - 1) == 32 && countLeadingZeros(a - 1) == 32",

	"clamp(a, 5 * b, 3 * b) == 3 && clamp(4 * ua, 5 * ub, 3) == 3",
	"all(clamp(vec2i(a, 9), vec2i(5 * b), vec2i(3, 7)) == vec2i(3, 7))",
	"u32(f32(-a)) == 0 && u32(f32(a) * 1e20) == 4294967040 && i32(f32(a) * 1e20) == 2147483520",
	"i32(f32(a) * -1e20) == lowest && u32(-a) == 0xffffffff",

	"bitcast<u32>(vec2h(f16(a), -2)) == 0xc0003c00 && all(bitcast<vec2h>(0xc0003c00 * ua) == vec2h(1, -2))",
	"all(bitcast<vec2i>(vec4h(f16(a), 0, 0, 2)) == vec2i(0x3c00, 0x40000000))",
	"all(unpack2x16float(0xc0003c00 * ua) == vec2f(1, -2)) && all(quantizeToF16(vec2f(f32(a), 2)) == vec2f(1, 2))",
	"all(bitcast<vec4h>(vec2f(f32(2 * a), 0)) == vec4h(0, 2, 0, 0)) && bitcast<f32>(vec2h(0, f16(2 * a))) == 2",

	// This root has no defined value, but a shader that computes it must still compile.
	"max(sqrt(f32(-a)), 0) != 1 || at.x > 0",
}

const definedResultsShader = `enable f16;
@group(0) @binding(0) var<uniform> one: i32;
fn divided(n: i32, by: i32) -> i32 { var v = n; v /= by; return v; }
fn reduced(n: i32, by: i32) -> i32 { var v = n; v %%= by; return v; }
fn dividedBoth(n: vec2i, by: i32) -> vec2i { var v = n; v /= by; return v; }
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let a = %s;
  let b = %s;
  let ua = u32(a);
  let ub = u32(b);
  let lowest = a << 31;
  var ok = false;
  switch i32(at.x) { %s default {} }
  return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}
`

// Each condition is drawn in a column of its own. Its operands are constants, which the front end folds;
// uniforms, which tuning folds; or values of the pixel, which only the GPU knows.
func TestDefinedResults(t *testing.T) {
	const constant, uniform, pixel = "1", "one", "i32(sign(at.y))"
	operands := [][2]string{
		{constant, constant},
		{uniform, uniform},
		{pixel, pixel},
		{pixel, uniform},
		{pixel, constant},
	}
	var cases, archive strings.Builder
	for i, condition := range definedResults {
		fmt.Fprintf(&cases, "case %d { ok = %s; }\n", i, condition)
	}
	for i, pair := range operands {
		fmt.Fprintf(&archive, `
-- defined%d.js --
globals: { one: { type: "int", default: 1 } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- defined%[1]d/main.wgsl --
`, i)
		fmt.Fprintf(&archive, definedResultsShader, pair[0], pair[1], cases.String())
	}
	r := newRig(t, archive.String())
	for i, pair := range operands {
		for mode := range r.Modes() {
			picture := r.Render(fmt.Sprintf("search user\ndefined%d().write(o0)", i), len(definedResults), 1, 0)
			for x, condition := range definedResults {
				if picture.NRGBAAt(x, 0) != rgb(0, 255, 0) {
					t.Errorf("%s, with a = %s and b = %s: %s is false", mode, pair[0], pair[1], condition)
				}
			}
		}
	}
}

// Each invocation adds to an atomic, so all read the full count only if the load waits for them all.
func TestWorkgroupUniformLoadOfAnAtomic(t *testing.T) {
	r := newRig(t, `
-- tally.js --
passes: [{ program: "main", type: "compute", storageTextures: { image: "outputTex" } }],
-- tally/main.wgsl --
@group(0) @binding(0) var image: texture_storage_2d<rgba16float, write>;
var<workgroup> counts: array<atomic<u32>, 2>;
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  atomicAdd(&counts[1], 1);
  let count = workgroupUniformLoad(&counts[1]);
  atomicStore(&counts[1], 0);
  textureStore(image, id.xy, vec4f(1, 0, 0, 1));
  textureBarrier();
  textureStore(image, id.xy, vec4f(0, f32(count) / 255, 0, 1));
}
`)
	for mode := range r.Modes() {
		picture := r.Render("search user\ntally().write(o0)", 8, 8, 0)
		for i := range 64 {
			if got := picture.NRGBAAt(i%8, i/8); got != rgb(0, 64, 0) {
				t.Fatalf("%s: invocation %d stored %v, want a green of 64", mode, i, got)
			}
		}
	}
}
