package engine_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/shaders/shadertest"
)

var randomShaders = flag.Uint64("shaders", 5,
	"how many random shaders to draw; Mesa 22's CPU driver takes minutes to compile some")

// Lowering and specialising both rewrite a shader. Whatever they do, it must compute what its text says.
func TestRandomShadersKeepTheirMeaning(t *testing.T) {
	const width = 8
	var archive strings.Builder
	var programs []shadertest.Program
	for seed := range *randomShaders {
		p := shadertest.Random(rand.New(rand.NewPCG(seed, 2)))
		programs = append(programs, p)
		fmt.Fprintf(&archive, `
-- random%d.js --
globals: { a: { type: "int", default: %d }, b: { type: "int", default: %d } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- random%[1]d/main.wgsl --
%[4]s`, seed, p.A, p.B, p.WGSL)
	}
	r := newRig(t, archive.String())
	for seed, p := range programs {
		for mode := range r.Modes() {
			picture := r.Render(fmt.Sprintf("search user\nrandom%d().write(o0)", seed), width, 1, 0)
			for x := range width {
				sum := p.Run(x)
				if got, want := picture.NRGBAAt(x, 0), rgb(uint8(sum), uint8(sum>>8), uint8(sum>>16)); got != want {
					t.Errorf("seed %d, %s: pixel %d is %v, want %v, with a = %d and b = %d in\n%s",
						seed, mode, x, got, want, p.A, p.B, p.WGSL)
					break
				}
			}
		}
	}
}

// For each of these values, the GPU's answer depends on how it rounds or is left to its choice. Tuning must not
// replace that answer with the exact one.
func TestTuningKeepsTheGPUsAnswer(t *testing.T) {
	const header = `
@group(0) @binding(0) var inputTex: texture_2d<f32>;
@group(0) @binding(1) var<uniform> one: f32;
@group(0) @binding(2) var<uniform> tenth: f32;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let size = vec2f(textureDimensions(inputTex));
`
	values := []string{
		"one % tenth * 8.0",
		"saturate(pow(tenth - one, one + one))",
		"saturate(pow(one - one, one - one))",
		"abs(atan2(one - one, one - one)) * 0.2",
		"textureLoad(inputTex, vec2i(at.xy / size * size - 0.5), 0).r",
	}
	archive := `
-- stripes.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- stripes/main.wgsl --
return vec4f(fract(floor(at.x) * 0.5) + fract(floor(at.y) * 0.5), 0, 0, 1);
`
	for i, value := range values {
		archive += fmt.Sprintf(`-- tie%d.js --
globals: { one: { type: "float", default: 1 }, tenth: { type: "float", default: 0.1 } },
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- tie%[1]d/main.wgsl --%s  return vec4f(%s * sign(at.x), 0, 0, 1);
}
`, i, header, value)
	}
	r := newRig(t, archive)
	for i, value := range values {
		program := fmt.Sprintf("search user\nstripes().tie%d().write(o0)", i)
		want := r.Render(program, 100, 60, 0)
		for mode := range r.Modes() {
			if off := differing(want, r.Render(program, 100, 60, 0)); off > 0 {
				t.Errorf("%s, %s: %d pixels differ", value, mode, off)
			}
		}
	}
}

// Each of the front end's lowering rules has a program that is green only if the rule keeps its meaning.
func TestLoweredShadersComputeTheSame(t *testing.T) {
	paths, err := filepath.Glob("../../shaders/testdata/lowering/*.wgsl")
	if err != nil || len(paths) == 0 {
		t.Fatal("no lowering samples", err)
	}
	var archive strings.Builder
	name := func(path string) string {
		return "lower_" + strings.NewReplacer(".wgsl", "", "-", "_").Replace(filepath.Base(path))
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		archive.WriteString("\n-- " + name(path) + ".js --\n")
		archive.WriteString("passes: [{ program: 'main', outputs: { color: 'outputTex' } }],\n")
		archive.WriteString("-- " + name(path) + "/main.wgsl --\n" + string(text))
	}
	r := newRig(t, archive.String())
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			picture := r.Play(document(t, r, name(path)+"().write(o0)"), 0)
			for i := range side {
				expect(t, picture, i, i/2, rgb(0, 255, 0))
			}
		})
	}
}

// NVIDIA's driver gives zero for such loads unless they are guarded.
func TestLoadsFromASmallMirrorImage(t *testing.T) {
	r := newRig(t, `
-- mirror.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- mirror/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
let signed = vec2i(i32(at.x), 3 - i32(at.y));
let unsigned = vec2u(u32(at.x), textureDimensions(inputTex).y - 1u - u32(at.y));
return (textureLoad(inputTex, signed, 0) + textureLoad(inputTex, unsigned, 0)) * 0.5;
`)
	for mode := range r.Modes() {
		upright := r.Render("search user\nramp().write(o0)", 4, 4, 0)
		mirrored := r.Render("search user\nramp().mirror().write(o0)", 4, 4, 0)
		for y := range 4 {
			if got, want := mirrored.NRGBAAt(2, y), upright.NRGBAAt(2, 3-y); got != want {
				t.Errorf("%s: row %d is %v, want %v", mode, y, got, want)
			}
		}
	}
}
