package wgsl

import (
	"strings"
	"testing"
)

func TestBracketsForABrowser(t *testing.T) {
	for text, want := range map[string]string{
		"a && b || c":          "(a && b) || c",
		"a || b && !c || d":    "a || (b && !c) || d",
		"a & b | c ^ d":        "(a & b) | (c ^ d)",
		"a + 1 << b * 2":       "(a + 1) << (b * 2)",
		"f(a && b || c, -d).x": "f((a && b) || c, -d).x",
		"v[a & 1 + b]":         "v[a & (1 + b)]",
		"a + b * c < -d && e":  "a + b * c < -d && e",
		"vec2<f32>(a, b) * *p": "vec2<f32>(a, b) * *p",
	} {
		const before, after = "fn f() { let x = ", "; }"
		if got := ForBrowser(before + text + after); got != before+want+after {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}

func TestOnlyFunctionsWithDerivativesAreMarked(t *testing.T) {
	const mark = "@diagnostic(off, derivative_uniformity)\n"
	const plain, derived = "fn a() {}\n", "@fragment fn b() { if (c) { _ = dpdxFine(1.0); } }"
	got := ForBrowser(plain + derived)
	if got != plain+mark+derived || strings.Count(ForBrowser(got), mark) != 1 {
		t.Errorf("the text is:\n%s", got)
	}
}

func TestReservedNames(t *testing.T) {
	for text, want := range map[string]bool{
		"fn f() { let target = 1; }":       true,
		"struct S { filter: f32 }":         true,
		"var<private> self = 1;":           true,
		"fn f() { let targets = 1; }":      false,
		"// let target = 1;\nconst a = 1;": false,
	} {
		if DeclaresReserved(text) != want {
			t.Errorf("DeclaresReserved(%q) is not %v", text, want)
		}
	}
}
