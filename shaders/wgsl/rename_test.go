package wgsl

import "testing"

func TestRenameLeavesMembersAndAttributes(t *testing.T) {
	const text = `struct S { @builtin(position) position: vec4f, x: array<f32, size> } // x
@size(size) fn x(position: S) -> f32 { let y: S = position; return y.position.x + x; }`
	const want = `struct T { @builtin(position) position: vec4f, x: array<f32, n> } // x
@size(n) fn z(p: T) -> f32 { let y: T = p; return y.position.x + z; }`
	if got := Rename(text, map[string]string{"S": "T", "position": "p", "x": "z", "size": "n"}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
