package cli

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// writeChain writes a.dsl in a new folder, with one chain of built-in effects.
func writeChain(t *testing.T, chain string) {
	t.Helper()
	t.Chdir(t.TempDir())
	const search = "search synth, filter, mixer, render, points, synth3d\n"
	must(t, os.WriteFile("a.dsl", []byte(search+chain+".write(o0)\n"), 0o666))
}

// largestDifference compares the colours of two pictures of one size, in steps of 255.
func largestDifference(a, b image.Image) (largest int) {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			r1, g1, b1, _ := a.At(x, y).RGBA()
			r2, g2, b2, _ := b.At(x, y).RGBA()
			for _, d := range []int{int(r1) - int(r2), int(g1) - int(g2), int(b1) - int(b2)} {
				largest = max(largest, d/257, -d/257)
			}
		}
	}
	return largest
}

// A packed program uses only what Noisemaker knows, and Weft runs that too, so the two pictures must agree.
func TestAPackedProgramDrawsThePictureOfItsProject(t *testing.T) {
	for name, chain := range map[string]string{
		"constants on passes":       "caustics().glow(radius: 30)",
		"a driver and a side chain": "checker().blend(tex: caustics(), opacity: osc(type: saw))",
		"a gradient":                "caustics().gradientMap()",
		"a Switch":                  "checker().switcher(tex: colorRamp(), speed: 5, crossfade: 0.5, index: 0.7)",
		"a value beyond its slider": "checker().gaussianBlur(radius: 30)",
	} {
		t.Run(name, func(t *testing.T) {
			writeChain(t, chain)
			succeed(t, "pack a.dsl -o out")
			zips, _ := filepath.Glob("out/*.zip")
			if program := read(t, "out/program.dsl"); !strings.Contains(program, "search user\n") {
				t.Errorf("the program is:\n%s", program)
			}
			const render = "render %s --size 48x27 --frame 40 --opaque -o %s"
			succeed(t, fmt.Sprintf(render, "a.dsl", "want.png"))
			succeed(t, fmt.Sprintf(render, "out/program.dsl", "got.png --library "+strings.Join(zips, " --library ")))
			if d := largestDifference(readPNG(t, "got.png"), readPNG(t, "want.png")); d > 1 {
				t.Errorf("the pictures are %d apart", d)
			}
		})
	}
}

func TestPackingNamesEachNodeThatWillDiffer(t *testing.T) {
	for chain, want := range map[string]string{
		"lettering()":                          "a.dsl:2:1: warning: lettering1 draws text",
		"checker().echo()":                     "a.dsl:2:11: warning: echo1 reads earlier frames",
		"checker().autoLevels()":               "autoLevels1 uses buffers",
		"checker().switcher(tex5: caustics())": "switcher1 has only four inputs",
		"camera()":                             "camera1 reads a camera",
		"mesh()":                               "mesh1 draws a mesh file",
		"fractalVolume(volumeSize: 96)":        "fractalVolume1 needs a texture of 9216 pixels",
		"checker().glow(osc(type: noise2d))":   "glow1 moves",
	} {
		t.Run(chain, func(t *testing.T) {
			writeChain(t, chain)
			if status, _, stderr := weft("pack a.dsl -o out"); status != exitOK || !strings.Contains(stderr, want) {
				t.Errorf("status %d, want 0 and %q:\n%s", status, want, stderr)
			}
		})
	}
}

func TestPackingLeavesAFullFolderAlone(t *testing.T) {
	writeChain(t, "checker()")
	expectFault(t, "pack a.dsl -o .", "it is not empty")
	if files := filesBelow(t, "."); !slices.Equal(files, []string{"a.dsl"}) {
		t.Errorf("the folder holds %v", files)
	}
}
