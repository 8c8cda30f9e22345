package shaders

import (
	"strings"
	"testing"
)

func TestWhichTablesGoIntoTheBuffer(t *testing.T) {
	const sixteen = "array(1.0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)"
	full := func(first string) string { return "array(" + first + strings.Repeat(", 2", 4095) + ")" }
	for _, tt := range []struct {
		name, top, body string
		rows            int
	}{
		{"a constant", "const t = " + sixteen + ";", "x = t[i];", 16},
		{"a global", "var<private> t = " + sixteen + ";", "x = t[i];", 16},
		{"a local", "", "var t = " + sixteen + "; x = t[i];", 16},
		{"a matrix", "const t = mat4x4f(vec4f(1), vec4f(2), vec4f(3), vec4f(4));", "x = t[i].y;", 4},
		{"small", "const t = array(1.0, 2, 3);", "x = t[i];", 0},
		{"at constant indices", "var<private> t = " + sixteen + ";", "x = t[2];", 0},
		{"written", "var<private> t = " + sixteen + ";", "t[1] = at.y; x = t[i];", 0},
		{"pointed to", "fn f(p: ptr<private, f32>) { *p = 0; } var<private> t = " + sixteen + ";",
			"f(&t[1]); x = t[i];", 0},
		{"past the limit", "const t = " + full("1.0") + "; const u = " + full("3.0") + ";", "x = t[i] + u[i];", 4096},
	} {
		p := mustBuild(t, tt.top+`@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
			let i = i32(at.x); var x = 0.0; `+tt.body+" return vec4f(x); }", Options{})
		if len(p.Tables) != 16*tt.rows {
			t.Errorf("%s: the buffer has %d bytes, want %d rows of 16", tt.name, len(p.Tables), tt.rows)
		}
	}
}
