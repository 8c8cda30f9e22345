package gpu

import "testing"

func TestVeilChangesOnlyUsesOfUniforms(t *testing.T) {
	const code = `@group(0) @binding(0) var<uniform> position: S;
@group(0) @binding(1) var<uniform> storage: array<vec4f, 2>;
@group(0) @binding(2) var<storage, read_write> éstorage: vec4f;
fn main(@builtin(position) at: vec4f) { if at.x < position.position.x { éstorage = storage[1i] + position.position; } }
struct S { position: vec4f }
`
	const want = `@group(0) @binding(0) var<uniform> position: array<weft_veilElement0, 1>;
@group(0) @binding(1) var<uniform> storage: array<weft_veilElement1, 1>;
@group(0) @binding(2) var<storage, read_write> éstorage: vec4f;
fn main(@builtin(position) at: vec4f) { if at.x < position[weft_veil].block.position.x { ` +
		`éstorage = storage[weft_veil].block[1i] + position[weft_veil].block.position; } }
struct S { position: vec4f }
struct weft_veilElement0 { @align(16) block: S }
struct weft_veilElement1 { @align(16) block: array<vec4f, 2> }
var<push_constant> weft_veil: u32;
`
	if got := veil(code); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
