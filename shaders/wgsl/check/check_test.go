package check

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

func reprint(text string) (string, error) {
	file, diags := wgsl.Parse("t", text)
	if file == nil {
		return "", diags
	}
	m, diags := Module(Input{File: file})
	if m == nil {
		return "", diags
	}
	return ir.Print(m).Code, nil
}

func TestPrintingIsAFixedPoint(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/lowering/*.wgsl")
	for _, path := range append(paths, "../../testdata/filter.wgsl", "../../polyfills.wgsl") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		once, err := reprint(string(text))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if twice, err := reprint(once); err != nil || once != twice {
			t.Errorf("%s: %v\n%s", path, err, cmp.Diff(once, twice))
		}
	}
}

func TestExpressions(t *testing.T) {
	for _, tt := range []struct{ text, want string }{
		{"7 / 2 + 0.5", "3.5f"},
		{"-7 % 2", "-1i"},
		{"-7.5 % 2", "-1.5f"},
		{"0xffffffffu + 2", "1u"},
		{"(1 << 40) >> 38", "4i"},
		{"-2147483647 - 1", "i32(-2147483648)"},
		{"16777216.0 + 1 - 16777216", "1f"},
		{"16777216f + 1 - 16777216", "0f"},
		{"0x1.8 + 0x1p1f", "3.5f"},
		{"vec2(~1u, u32(-1i))", "vec2u(4294967294u, 4294967295u)"},
		{"vec2i(vec2f(-1.9, 1e20))", "vec2i(-1i, 2147483520i)"},
		{"vec2u(vec2(-1.9, 4294967295.0))", "vec2u(0u, 4294967295u)"},
		{"vec3(1, 2, 3).bgr >= vec3(2.0)", "vec3<bool>(true, true, false)"},
		{"mat2x3(1, 2, 3, 4, 5, 6) * vec2(1, 10)", "vec3f(41f, 52f, 63f)"},
		{"vec3(1, 10, 100) * mat2x3(1, 2, 3, 4, 5, 6)", "vec2f(321f, 654f)"},
		{"mat2x2(1, 2, 3, 4) * mat2x2(5, 6, 7, 8)", "mat2x2f(vec2f(23f, 34f), vec2f(31f, 46f))"},
		{"transpose(mat2x3(1, 2, 3, 4, 5, 6))[2]", "vec2f(3f, 6f)"},
		{"determinant(mat3x3(2, 0, 1, 1, 3, 2, 1, 1, 4))", "18f"},
		{"cross(vec3(1, 2, 3), vec3(4, 5, 6))", "vec3f(-3f, 6f, -3f)"},
		{"reflect(vec2(1, -1), vec2(0, 1))", "vec2f(1f, 1f)"},
		{"refract(vec2(0, -1), vec2(0, 1), 0.5)", "vec2f(0f, -1f)"},
		{"faceForward(vec2(1, 2), vec2(1, 0), vec2(1, 0))", "vec2f(-1f, -2f)"},
		{"vec4(round(2.5), fract(-0.25), step(1, 1), smoothstep(0, 4, 1))", "vec4f(2f, 0.75f, 1f, 0.15625f)"},
		{"vec4(sign(-3), abs(-3), clamp(9, 0, 5), dot(vec2(1, 2), vec2(3, 4)))", "vec4i(-1i, 3i, 5i, 11i)"},
		{"select(vec2(1, 2), vec2(3, 4), vec2(true, false))", "vec2i(3i, 2i)"},
		{"vec4(firstLeadingBit(-2), firstTrailingBit(0), extractBits(0xf0, 4, 4), insertBits(1, 3, 4, 1))",
			"vec4i(0i, -1i, -1i, 17i)"},
		{"pack4x8unorm(unpack4x8unorm(0x01ff8000))", "33521664u"},
		{"ldexp(distance(vec2(1, 1), vec2(4, 5)), 2)", "20f"},

		{"x - (x - 1) - x * (x / 2)", "x - (x - 1f) - x * (x / 2f)"},
		{"-(-x) * (x + 1)", "-(-x) * (x + 1f)"},
		{"select(0, 1, x < 1)", "select(0i, 1i, x < 1f)"},
		{"vec2((x < 1), x > 2)", "vec2<bool>((x < 1f), x > 2f)"},
		{"x < 1 || x > 2 && true", "(x < 1f) || ((x > 2f) && true)"},
		{"1 << u32(x) + 1", "1i << (u32(x) + 1u)"},
		{"mix(vec2(0), vec2(1), x).g", "mix(vec2f(0f, 0f), vec2f(1f, 1f), x).y"},
		{"array(1, x)", "array<f32, 2>(1f, x)"},
		{"dpdx(1)", "dpdx(1f)"},
	} {
		code, err := reprint("fn f(x: f32) { let v = " + tt.text + "; }")
		if err != nil || !strings.Contains(code, "let v = "+tt.want+";") {
			t.Errorf("%s: want %s, got %v%s", tt.text, tt.want, err, code)
		}
	}
}
