// Package glsl_test draws the shaders of other hosts, and the parts of the effect model that they rely on.
package glsl_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

const width, height = 8, 4

func newRig(t *testing.T) *enginetest.Rig {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "library.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	enginetest.Write(t, dir, string(txtar.Format(archive)))

	// The top of the picture is a transparent green, and its bottom is red.
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 2))
	picture.SetNRGBA(0, 0, color.NRGBA{G: 255})
	picture.SetNRGBA(0, 1, color.NRGBA{R: 255, A: 255})
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "two.png"), data.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	return enginetest.New(t, enginetest.Catalog(t, dir), engine.Options{})
}

func program(chain string) string { return "search isf, glsl, user\n" + chain + ".write(o0)" }

// expectCorner checks the straight colour of the pixel at the bottom left.
func expectCorner(t *testing.T, name string, picture *image.NRGBA, want color.NRGBA) {
	t.Helper()
	got := picture.NRGBAAt(0, height-1)
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }
	if !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) || !near(got.A, want.A) {
		t.Errorf("%s: got %v, want %v", name, got, want)
	}
}

func TestShaders(t *testing.T) {
	rig := newRig(t)
	t.Run("live input", func(t *testing.T) { testLiveInput(t, rig) })
	t.Run("late start", func(t *testing.T) { testLateStart(t, rig) })
	rig.Options.Tune = &plan.Tuning{}
	t.Run("pictures", func(t *testing.T) { testPictures(t, rig) })
	t.Run("plans", func(t *testing.T) { testPlans(t, rig) })
}

func testPictures(t *testing.T, rig *enginetest.Rig) {
	const frame = 2 // half a second
	for _, tt := range []struct {
		name, chain string
		want        color.NRGBA
	}{
		{"alpha is straight in ISF", "fill(c: [0.2, 0.4, 1, 0.5]).negate()", color.NRGBA{204, 153, 0, 128}},
		{"the output is clamped", "fill(c: [3, -1, 0.2, 0.5])", color.NRGBA{255, 0, 51, 128}},
		{"an input may have a built-in's name", "clock(frame: 0.2)", color.NRGBA{128, 51, 128, 255}},
		{"a pass knows its own size", "sized(share: 0.5)", color.NRGBA{4, 2, 8, 255}},
		{"only a persistent buffer lasts", "counter()", color.NRGBA{30, 10, 0, 255}},
		{"an imported picture is upright and straight", "imported()", color.NRGBA{255, 255, 2, 255}},
		{"a vertex shader", "shifted()", color.NRGBA{16, 32, 255, 255}},
		{"a transition", "fill(c: #f00).fade(to: fill(c: #00f), progress: 0.2)", color.NRGBA{204, 0, 51, 255}},
		{"a channel repeats", "ramp().beyond()", color.NRGBA{48, 0, 0, 255}},
		{"a channel mirrors", "ramp().beyond(iChannel0Wrap: mirror)", color.NRGBA{207, 0, 0, 255}},
		{"a channel clamps", "ramp().beyond(iChannel0Wrap: clamp)", color.NRGBA{239, 0, 0, 255}},
		{"a channel has mipmaps", "ramp().beyond(iChannel0Filter: mipmap)", color.NRGBA{128, 0, 0, 255}},
		{"buffers hold floats, and are drawn in order", "tabs()", color.NRGBA{30, 20, 0, 255}},
		{"GLSL Sandbox", "sandbox()", color.NRGBA{30, 128, 223, 255}},
		{"an effect that has only GLSL", "only(level: 0.2)", color.NRGBA{51, 32, 3, 255}},
		{"a definition has the same features", "features()", color.NRGBA{128, 3, 128, 255}},
	} {
		expectCorner(t, tt.name, rig.Render(program(tt.chain), width, height, frame), tt.want)
	}
}

func testLiveInput(t *testing.T, rig *enginetest.Rig) {
	inputs := expr.Inputs{
		Pointer: expr.Pointer{Dragged: [2]float64{0.5, 0.25}, Pressed: [2]float64{1, 1}, Down: true},
		Sound: expr.Sound{
			Waveform: slices.Repeat([]float64{0.2}, 128),
			Spectrum: slices.Concat(slices.Repeat([]float64{0.2, 0.6}, 32), make([]float64, 64)),
		},
	}
	for chain, want := range map[string][2]color.NRGBA{
		"click()":  {{4, 1, 12, 255}, {0, 0, 0, 255}},
		"listen()": {{51, 102, 0, 255}, {128, 0, 0, 255}},
	} {
		rig.Load(enginetest.Import(t, rig.Catalog, program(chain), width, height))
		expectCorner(t, chain, rig.Draw(engine.Frame{Inputs: &inputs}), want[0])
		expectCorner(t, chain+" with no input", rig.Draw(engine.Frame{Inputs: &expr.Inputs{}}), want[1])
	}
}

// testLateStart adds a simulation while the playhead is past the frame in which it fills its buffer.
func testLateStart(t *testing.T, rig *enginetest.Rig) {
	for _, chain := range []string{"from(isf, seeded())", "from(glsl, seeded())"} {
		rig.Load(enginetest.Import(t, rig.Catalog, program(chain), width, height))
		if err := rig.Engine.Reset(); err != nil {
			t.Fatal(err)
		}
		expectCorner(t, chain, rig.Frame(50), color.NRGBA{51, 0, 0, 255})
		expectCorner(t, chain, rig.Frame(51), color.NRGBA{0, 51, 0, 255})
	}
}

func testPlans(t *testing.T, rig *enginetest.Rig) {
	for chain, want := range map[string]string{
		"clock().negate().fade(to: clock()).negate()": "1 passes, stateful false",
		"sized()":   "stateful false",
		"counter()": "stateful true",
	} {
		p := rig.Compile(enginetest.Import(t, rig.Catalog, program(chain), width, height))
		if got := fmt.Sprintf("%d passes, stateful %t", len(p.Passes), p.Stateful); !strings.HasSuffix(got, want) {
			t.Errorf("%s has %s, want %s:\n%s", chain, got, want, p)
		}
	}
}
