package gpu

import (
	"strings"
	"testing"
)

func TestIndexingChangesOnlyUsesOfUniforms(t *testing.T) {
	const code = `@group(0) @binding(0) var<uniform> position: S;
@group(0) @binding(1) var<uniform> storage: array<vec4f, 2>;
@group(0) @binding(2) var<storage, read_write> éstorage: vec4f;
fn main(@builtin(position) at: vec4f) { if at.x < position.position.x {
  éstorage = storage[1i] + position.position; } }
struct S { position: vec4f }
`
	const want = `@group(0) @binding(0) var<uniform> position: array<weft_uniformIndexElement0, 1>;
@group(0) @binding(1) var<uniform> storage: array<weft_uniformIndexElement1, 1>;
@group(0) @binding(2) var<storage, read_write> éstorage: vec4f;
fn main(@builtin(position) at: vec4f) { if at.x < position[weft_uniformIndex].block.position.x {
  éstorage = storage[weft_uniformIndex].block[1i] + position[weft_uniformIndex].block.position; } }
struct S { position: vec4f }
struct weft_uniformIndexElement0 { @align(16) block: S }
struct weft_uniformIndexElement1 { @align(16) block: array<vec4f, 2> }
var<push_constant> weft_uniformIndex: u32;
`
	if got := indexUniforms(code); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEntryPointsCopyAnIndexedBlockThatHasNoArray(t *testing.T) {
	const code = `@group(0) @binding(0) var<uniform> weft_uniforms: S;
fn level() -> f32 {
  return weft_uniforms.level;
}
@fragment fn main() -> @location(0) f32 {
  return level();
}
struct S { level: f32 }
`
	indexed := indexUniforms(code)
	for _, want := range []string{
		"return weft_uniformIndexElement0Copy.level;",
		"@location(0) f32 { weft_uniformIndexElement0Copy = weft_uniforms[weft_uniformIndex].block;\n",
	} {
		if !strings.Contains(indexed, want) {
			t.Errorf("there is no %q in\n%s", want, indexed)
		}
	}
	withArray := indexUniforms(strings.Replace(code, "level: f32", "level: f32, more: array<vec4f, 64>", 1))
	if strings.Contains(withArray, "Copy") {
		t.Errorf("an array is copied in\n%s", withArray)
	}
}
