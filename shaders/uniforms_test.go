package shaders

import (
	"fmt"
	"strings"
	"testing"
)

func describe(b Block) string {
	text := fmt.Sprintf("@%d %dB", b.Binding, b.Size)
	for _, f := range b.Fields {
		text += fmt.Sprintf(" %s:%d:%c%d", f.Name, f.Offset, "fiub"[f.Type], f.Rows)
		if f.Columns > 1 {
			text += fmt.Sprintf("x%d/%d", f.Columns, f.Stride)
		}
		if f.Matrix {
			text += "m"
		}
	}
	return text
}

func TestUniformFields(t *testing.T) {
	const whole = "var copy = u; copy = u;"
	const data = "struct U { data: array<vec4f, 3> }"
	for _, tt := range []struct {
		name, top, body string
		layout          []Packed
		want            string
	}{
		{"unread", "struct U { a: f32 }", "let unused = u.a;", nil, "@0 0B"},
		{"only what is read", "struct U { a: f32, b: vec3i, c: u32 }", "x = f32(u.c) + f32(u.b.y);", nil,
			"@3 32B b:16:i3 c:28:u1"},
		{"padding", "struct U { _a: f32, pad1: f32, Padding: f32, b: f32 }", whole, nil, "@3 16B b:12:f1"},
		{"only named like padding", "struct U { padding: f32, paddles: i32 }", "x = u.padding * f32(u.paddles);", nil,
			"@3 16B padding:0:f1 paddles:4:i1"},
		{"align and size", "struct U { @size(12) a: f32, b: f32, @align(32) c: vec2f }", whole, nil,
			"@3 64B a:0:f1 b:12:f1 c:32:f2"},
		{"matrices", "struct U { a: mat3x3f, b: mat2x2f, c: array<mat4x4f, 2> }", whole, nil,
			"@3 192B a:0:f3x3/16m b:48:f2x2/8m c:64:f4x8/16"},
		{"nested", "struct In { b: f32 } struct U { a: f32, @align(16) inner: In, @align(16) c: f32 }",
			"x = u.inner.b + u.c;", nil, "@3 48B b:16:f1 c:32:f1"},
		{"array of structs", "struct Light { at: vec3f, tint: vec4f } struct U { lights: array<Light, 4> }", whole, nil,
			"@3 128B at:0:f3x4/32 tint:16:f4x4/32"},
		{"through a pointer", "struct U { a: f32, b: f32 }", "let q = &u; x = q.b;", nil, "@3 16B b:4:f1"},
		{"in an index", "struct U { a: array<vec4f, 2>, i: i32, c: f32 }", "x = u.a[u.i].x;", nil,
			"@3 48B a:0:f4x2/16 i:32:i1"},
		{"a binding per value", `alias U = array<vec4f, 32>;
			@group(0) @binding(2) var<uniform> padding: i32; @group(0) @binding(9) var<uniform> size: vec2f;`,
			"x = u[padding].x + size.y;", []Packed{{"ignored", 0, 0, 1}},
			"@2 544B padding:0:i1 u:16:f4x32/16 size:528:f2"},
		{"layout", data, "let other = u.data[1].zw; x = other.x + u.data[2].x;",
			[]Packed{{"unread", 1, 0, 2}, {"size", 1, 2, 2}, {"speed", 2, 0, 1}, {"outside", 3, 0, 1}},
			"@3 48B size:24:f2 speed:32:f1"},
		{"layout indexed at run time", data, "x = u.data[i32(x)].x;", []Packed{{"a", 0, 0, 1}, {"b", 2, 0, 1}},
			"@3 48B a:0:f1 b:32:f1"},
		{"named by assignment", data, `let size = u.data[0].xy; var count: i32; count = max(1, i32(u.data[1].w));
			let on: bool = u.data[2].y > 0.5; let time = u.data[0].z; if on { x = size.x * f32(count); }`,
			nil, "@3 48B size:0:f2 count:28:f1 on:36:f1"},
		{"named in dropped code", data + "fn unused() { let speed = u.data[1].x; }", "x += u.data[1].x;", nil,
			"@3 48B speed:16:f1"},
		{"named in comments", `struct U {
				a: vec4f, // (width, _, unused, time)
				b: vec4f, // (in pixels, roughly)
				c: vec4<f32> // (p, q) and more
			}`, whole, nil, "@3 48B width:0:f1 time:12:f1 b:16:f4 p:32:f1 q:36:f1"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			text := fragment("@group(0) @binding(3) var<uniform> u: U;"+tt.top, tt.body)
			p := mustBuild(t, text, Options{Layout: tt.layout})
			if got := describe(p.Uniforms); got != tt.want {
				t.Errorf("got  %s\nwant %s", got, tt.want)
			}
			if n := strings.Count(p.Code, "var<uniform>"); n != min(p.Uniforms.Size, 1) {
				t.Errorf("%d uniform bindings in:\n%s", n, p.Code)
			}
		})
	}
}
