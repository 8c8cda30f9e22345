package engine_test

import (
	"fmt"
	"testing"
)

// The two sources have the same code, and differ only in their tables.
func TestTablesAreReadFromTheirOwnBuffers(t *testing.T) {
	const effect = `
-- table%d.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- table%[1]d/main.wgsl --
struct Entry { on: bool, steps: array<i32, 3>, turn: mat2x2f }
const levels = array(%[1]du, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120, 130, 140, 150, 160);
var<private> entries = array(
  Entry(true, array(-1, -2, -3), mat2x2f(1, 2, 3, 4)),
  Entry(false, array(-5, -6, -7), mat2x2f(5, 6, 7, 8)));
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let x = i32(at.x);
  let entry = entries[x / 2];
  let green = -entries[x / 2].steps[x & 1] + select(0, 100, entry.on);
  let blue = entries[x / 2].turn[x & 1][x / 2] + 10 * entry.turn[1].x;
  return vec4f(f32(levels[7 * x] + levels[1]), f32(green), blue, 255) / 255;
}
`
	const filter = `
-- offset.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- offset/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
var added = array(0.0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
return textureLoad(inputTex, vec2i(at.xy), 0) + vec4f(added[i32(at.x)] / 255, 0, 0, 0);
`
	r := newRig(t, fmt.Sprintf(effect, 1)+fmt.Sprintf(effect, 2)+filter)
	for mode := range r.Modes() {
		t.Run(mode, func(t *testing.T) {
			for _, first := range []uint8{1, 2} {
				picture := r.Render(fmt.Sprintf("search user\ntable%d().offset().write(o0)", first), 4, 1, 0)
				expect(t, picture, 0, 0, rgb(first+20, 101, 31))
				expect(t, picture, 1, 0, rgb(101, 102, 33))
				expect(t, picture, 2, 0, rgb(172, 5, 76))
				expect(t, picture, 3, 0, rgb(183, 6, 78)) // An index past the end finds the last level.
			}
		})
	}
}
