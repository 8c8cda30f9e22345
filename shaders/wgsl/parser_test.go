package wgsl

import (
	"strings"
	"testing"
)

// prefix writes e with each operator before its operands.
func prefix(e *Expr) string {
	if len(e.Args) == 0 {
		return e.Text
	}
	parts := []string{map[ExprKind]string{Call: "call", Member: "."}[e.Kind] + e.Text}
	for _, arg := range e.Args {
		parts = append(parts, prefix(arg))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]string{
		"a - b - c * -d":                "(- (- a b) (* c (- d)))",
		"*p.x[1]":                       "(* ([ (.x p) 1))",
		"a < b || c > d":                "(|| (< a b) (> c d))",
		"f((a < b), c > d)":             "(call f (< a b) (> c d))",
		"a < (b >> 1) && a <= b":        "(&& (< a (>> b 1)) (<= a b))",
		"array<vec2<f32>, 1 << 2>()":    "(call (array (vec2 f32) (<< 1 2)))",
		"bitcast<vec2<u32>>(v,) >> w":   "(>> (call (bitcast (vec2 u32)) v) w)",
		"0x1p-4f+1e+3+.5-1.h+0xfu+0x.8": "(+ (+ (- (+ (+ 0x1p-4f 1e+3) .5) 1.h) 0xfu) 0x.8)",
		"π /* a /* b */ c */ * 半径":      "(* π 半径)",
	} {
		file, diags := Parse("t", "const c: vec2<f32>= "+text+";")
		if file == nil {
			t.Errorf("%s: %v", text, diags)
		} else if got := prefix(file.Decls[0].Value); got != want {
			t.Errorf("%s parsed as %s, want %s", text, got, want)
		}
	}
}

func TestEveryTruncationIsRefusedOrParsed(t *testing.T) {
	const text = `enable f16; diagnostic(off, a.b); struct S { @size(4) a: f32, } alias A = array<S, 2>;
		@fragment fn f(p: ptr<function, i32>) -> @location(0) f32 { var<function> a = 1; (*p)++; _ = a;
		for (a = 0; a < 1; g()) { switch a { case 1, default, { break; } } } while true {}
		loop { if a > 1 {} else if true {} else {} continuing { break if a >= 1; } } return 1; }`
	for n := range len(text) {
		if file, diags := Parse("t", text[:n]); (file == nil) != (len(diags) == 1) {
			t.Fatalf("%q gave %v", text[:n], diags)
		}
	}
	if file, diags := Parse("t", text); file == nil || len(file.Decls) != 3 {
		t.Errorf("the whole text gave %v", diags)
	}
}
