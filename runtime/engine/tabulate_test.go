package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft/shaders/shadertest"
)

func TestTablesKeepRandomPictures(t *testing.T) {
	compareRandom(t, shadertest.RandomLattice, 63, 48, "table")
}

// latticeHeader is the start of a shader that has a moving input, a place p in a lattice of 4 by 3 cells, and a costly
// function that moves.
const latticeHeader = `
@group(0) @binding(0) var inputTex: texture_2d<f32>;
@group(0) @binding(1) var<uniform> frame: f32;
fn costly(cell: vec2f) -> f32 {
  var h = vec2u(vec2i(cell)) + u32(frame);
  for (var i = 0; i < 16; i++) { h = (h.yx ^ (h >> vec2u(7u))) * 747796405u + h * h + 1u; }
  return f32(h.x >> 26u) / 64.0;
}
fn neighbours(cell: vec2f, own: f32) -> f32 {
  var nearest = 1.0;
  for (var y = -2; y <= 2; y++) {
    for (var x = -2; x <= 2; x++) {
      if f32(x) == own { continue; }
      nearest = min(nearest, abs(f32(x) / 64.0 + costly(cell + vec2f(f32(x), f32(y))) - own / 8.0));
    }
  }
  return nearest;
}
fn march(p: vec2f) -> f32 {
  var sum = 0.0;
  for (var i = 0; i < 4; i++) {
    sum += costly(floor(p + f32(i) * 0.5)) / 4.0;
    if sum > fract(p.x) { break; }
  }
  return sum;
}
fn mean(scale: f32) -> f32 {
  var sum = 0.0;
  for (var y = 0; y < 48; y++) {
    for (var x = 0; x < 63; x++) { sum += step(0.5, textureLoad(inputTex, vec2i(x, y), 0).r * scale); }
  }
  return sum / 4096.0;
}
fn search(cell: vec2f) -> f32 {
  var at = cell;
  while costly(at) < 0.5 { at += 1.0; }
  return at.x / 16.0;
}
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let p = at.xy / 16.0;
`

func TestWhatIsTabulated(t *testing.T) {
	tests := []struct {
		name, red string
		want      bool
	}{
		{"a function of the cell", "costly(floor(p))", true},
		{"and of its corners", "mix(costly(floor(p)), costly(floor(p) + 1.0), fract(p.x))", true},
		{"of its neighbours", "neighbours(floor(p), floor(at.x) % 4.0)", true},
		{"of negative cells", "costly(floor(-p))", true},
		{"of sheared cells", "costly(floor(p - mat2x2f(0.0, 0.25, 0.5, 0.0) * floor(p)))", true},
		{"of the row", "costly(vec2f(f32(i32(at.y)), 0.0))", true},
		{"of the frame alone", "costly(vec2f(frame)) * p.x", true},
		{"of the input at the cell", "costly(textureLoad(inputTex, vec2i(p) * 16, 0).rg * 255.0)", true},
		{"of cells that wrap", "costly(floor(at.xy * 3.0 - 4.0 * floor(at.xy * 3.0 * 0.25)))", true},
		{"of the cells along a loop", "march(p)", true},
		{"of a long loop", "mean(4.0) * p.x", true},
		{"that starts from the cell", "mean(floor(p.x) * 8.0)", true},
		{"but not from the pixel", "mean(p.x)", false},
		{"nor one that may never end", "search(floor(p))", false},
		{"before a derivative", "abs(dpdxFine(costly(floor(at.xy / 3.0) % 4.0))) + costly(floor(p.yy))", true},
		{"but not of the pixel", "costly(at.xy)", false},
		{"nor of cells without end", "costly(floor(p + frame))", false},
		{"after a zero that has a sign", "costly(vec2f(atan2(ceil(p.y - 1.0), -1.0)))", true},
		{"nothing that is cheap", "floor(p.x) * frame / 1024.0 + costly(at.xy)", false},
		{"nothing that is then hashed", "fract(costly(floor(p)) * 2048.5 + p.x)", false},
	}
	var archive strings.Builder
	for i, tt := range tests {
		fmt.Fprintf(&archive, `
-- case%d.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- case%[1]d/main.wgsl --%s  return vec4f(%s, p / 4.0, 1.0);
}`, i, latticeHeader, tt.red)
	}
	r := newRig(t, archive.String())
	for i, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			r.Options.Traits.Samples = i%2 == 1
			tuned := compareTuned(t, r, fmt.Sprintf("clock().case%d()", i), 63, 48)
			if got := draws(tuned, "table"); got != tt.want {
				t.Errorf("tabulated is %v, want %v", got, tt.want)
			}
		})
	}
}
