package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft/shaders/shadertest"
)

func TestHoistingKeepsRandomPictures(t *testing.T) {
	compareRandom(t, shadertest.RandomMoving, 9, 4, "invariants")
}

// hoistHeader is the start of a shader that has an input, a moving value t, and a function that is worth hoisting.
const hoistHeader = `
@group(0) @binding(0) var inputTex: texture_2d<f32>;
@group(0) @binding(1) var<uniform> frame: f32;
fn costly(p: vec2f) -> f32 {
  var h = vec2u(p);
  for (var i = 0; i < 40; i++) {
    h = (h.yx ^ (h >> vec2u(7u))) * 747796405u + h * h + (h << vec2u(3u));
    h ^= h.yx * h + h / 3u + 1u;
  }
  return f32(h.x >> 26u) / 64.0;
}
fn waves(p: vec2f) -> f32 {
  let a = sin(p.xyxy * vec4f(1.0, 2.0, 3.0, 4.0));
  return round(dot(sin(sin(a) * 2.0) + cos(cos(a) * 3.0) + exp(sin(a + 1.0)) + exp(cos(a + 2.0)), vec4f(1.0))) / 32.0;
}
fn unlessEarly(p: vec2f, t: f32) -> f32 {
  if t < 0.02 { return 0.5; }
  return waves(p) + t;
}
fn costlyUnlessEarly(p: vec2f, t: f32) -> f32 {
  if t < 0.02 { return 0.5; }
  return costly(p) + t;
}
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let input = textureLoad(inputTex, vec2i(at.xy), 0);
  let t = frame / 256.0;
`

func TestWhatIsHoisted(t *testing.T) {
	tests := []struct {
		name, source, red string
		width             int
		want              bool
	}{
		{"a function of the pixel", "clock", "costly(at.xy) + t", 8, true},
		{"and of a still input", "ramp", "costly(input.xy * 255.0) + t", 8, true},
		{"but not of a moving one", "clock", "costly(input.xy * 255.0) + t", 8, false},
		{"whose size is still", "clock", "costly(at.xy + vec2f(textureDimensions(inputTex))) + t", 8, true},
		{"nothing that is cheap", "clock", "at.x / 16.0 + costly(at.xy + frame)", 8, false},
		{"what a moving condition guards", "clock", "unlessEarly(at.xy, t)", 8, true},
		{"unless that has a loop", "clock", "costlyUnlessEarly(at.xy, t)", 8, false},
		{"before a derivative", "clock", "abs(dpdxFine(costly(at.xy) + t))", 8, true},
		{"unless it looks past the edge", "clock", "abs(dpdxFine(costly(at.xy) + t))", 9, false},
		{"nothing that is then hashed", "clock", "fract(costly(at.xy) * 2048.5 + t)", 8, false},
	}
	var archive strings.Builder
	for i, tt := range tests {
		fmt.Fprintf(&archive, `
-- case%d.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- case%[1]d/main.wgsl --%s  return vec4f(%s, input.gb, 1.0);
}`, i, hoistHeader, tt.red)
	}
	r := newRig(t, archive.String())
	for i, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			tuned := compareTuned(t, r, fmt.Sprintf("%s().case%d()", tt.source, i), tt.width, 4)
			if got := draws(tuned, "invariants"); got != tt.want {
				t.Errorf("hoisted is %v, want %v", got, tt.want)
			}
		})
	}
}
