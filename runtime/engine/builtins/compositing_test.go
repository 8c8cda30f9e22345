package builtins

import (
	"math"
	"testing"

	"github.com/weft/weft/effects"
)

func init() {
	// The sweep tries only greys, and a screen has a hue.
	sweepHints["mixer.despill"] = sweepHint{invisible: []string{"keyColor"}}
	sweepHints["filter.stroke"] = sweepHint{
		chain: "sdfShape(size: 0.5, outline: 0, color: #f00).stroke()",
		start: paramValues{"width": effects.Number(6)},
	}
	sweepHints["mixer.refineMatte"] = sweepHint{
		chain: "sdfShape(size: 0.5, outline: 0).gaussianBlur(radius: 3)" +
			".refineMatte(tex: flatColor(color: #00f).blend(tex: sdfShape(size: 0.45, outline: 0)))",
		start: paramValues{"radius": effects.Number(6), "fit": effects.Number(0.5)},
	}
	sweepHints["filter.denoise"] = sweepHint{
		chain:      "ground(noise: 0.05).denoise()",
		invisible:  []string{"size"}, // A grain is at least a pixel wide.
		frame:      1,
		pixelSized: true,
	}
}

func TestNeutralCompositingChangesNothing(t *testing.T) {
	newFixture(t).checkNeutral(
		"despill(amount: 0)",
		"stroke(width: 0)",
		"stroke(position: inside, opacity: 0)",
		"refineMatte(decontaminate: 0)",
		"colorMatch()",
		"colorMatch(tex: swatches(), mode: palette)",
		"denoise(lightness: 0, color: 0)",
		"cameraFlare(intensity: 0)",
	)
}

func TestDespill(t *testing.T) {
	f := newFixture(t)
	// The grey 128 with 40 more of green, whose lightness is 0.7152 * 40.
	const spilled = "flatColor(color: #80a880, opacity: 0.5).despill(keyColor: #0f0, "
	f.checkColor(spilled+"restore: 0)", [4]int{128, 128, 128, 128})
	f.checkColor(spilled+"restore: 1)", [4]int{157, 157, 157, 128})
	f.checkColor(spilled+"restore: 1, tex: flatColor(color: #f00))", [4]int{185, 128, 128, 128})
	f.checkColor("flatColor(color: #e0a080).despill()", [4]int{224, 160, 128, 255})
}

func TestStrokeHasItsWidthAndPlace(t *testing.T) {
	f := newFixture(t)
	const disc = "sdfShape(shape: circle, size: 0.5, outline: 0, color: #000)"
	radius := math.Sqrt(f.draw(disc, 100, 100, 0).meanAlpha() * 100 * 100 / math.Pi)
	for arguments, want := range map[string][2]float64{
		"position: outside":         {0, 6},
		"position: center":          {-3, 3},
		"position: inside":          {-6, 0},
		"position: outside, gap: 9": {9, 15},
		"position: inside, gap: 9":  {-15, -9},
	} {
		got := f.draw(disc+".stroke(width: 6, "+arguments+")", 100, 100, 0)
		inner, outer := radius+want[0], radius+want[1]
		if share := got.redSum() / (math.Pi * (outer*outer - inner*inner)); math.Abs(share-1) > 0.03 {
			t.Errorf("with %s the line has %.3f of the area of its ring", arguments, share)
		}
	}
	seam := f.draw(disc+".stroke(width: 6)", 100, 100, 0)
	for x := 50; x < 50+int(radius)+4; x++ {
		if alpha := seam.NRGBAAt(x, 44).A; alpha < 254 {
			t.Errorf("the ground shows between the shape and its line, where the alpha is %d", alpha)
		}
	}
}

func TestRefineMatteRecoversASoftEdge(t *testing.T) {
	f := newFixture(t)
	const subject = "sdfShape(shape: circle, size: 0.5, outline: 0, color: #e08040).gaussianBlur(radius: 1)"
	const footage = "flatColor(color: #2040c0).blend(tex: " + subject + ")"
	const rough = footage +
		".porterDuff(mode: destinationIn, tex: sdfShape(shape: circle, size: 0.55, outline: 0, centerX: 0.02))"
	want := f.draw(subject, 80, 80, 0)
	before, _ := want.diff(f.draw(rough, 80, 80, 0))
	after, _ := want.diff(f.draw(rough+".refineMatte(radius: 8, tex: "+footage+")", 80, 80, 0))
	if after > before/5 {
		t.Errorf("the cut-out's error goes only from %.2f to %.2f", before, after)
	}
}

func TestColorMatchUndoesAGrade(t *testing.T) {
	f := newFixture(t)
	want := f.draw("ground()", 48, 32, 0)
	const graded = "ground().levels(outBlack: 0.25, outWhite: 0.8).whiteBalance(temperature: 40)"
	before, _ := want.diff(f.draw(graded, 48, 32, 0))
	after, _ := want.diff(f.draw(graded+".colorMatch(tex: ground(), mode: palette)", 48, 32, 0))
	if after > before/5 {
		t.Errorf("the difference goes only from %.2f to %.2f", before, after)
	}
	// Transparent parts do not count, and the opacity is kept.
	const reference = "tex: sdfShape(outline: 0, color: #c08040)"
	f.checkColor("flatColor(color: #468, opacity: 0.5).colorMatch("+reference+")", [4]int{192, 128, 64, 128})
	f.checkColor("flatColor(color: #468).colorMatch("+reference+", sample: flatColor(color: #c08040))",
		[4]int{68, 102, 136, 255})
}

func TestDenoiseKeepsEdges(t *testing.T) {
	f := newFixture(t)
	const clean = "checker(scale: 2, speed: 0).levels(outBlack: 0.25, outWhite: 0.75)"
	const noisy = clean + ".filmGrain(amount: 0.3, size: 0.1)"
	want := f.draw(clean, 64, 64, 0)
	before, _ := want.diff(f.draw(noisy, 64, 64, 0))
	after, most := want.diff(f.draw(noisy+".denoise(lightness: 6, detail: 0)", 64, 64, 0))
	if after > before/3 || most > 25 {
		t.Errorf("the error goes from %.2f to %.2f, and is up to %.0f", before, after, most)
	}
}

func TestCameraFlareStandsAtItsLight(t *testing.T) {
	f := newFixture(t)
	const flare = ".cameraFlare(centerX: 0.5, centerY: -0.25, size: 5, ghosts: 0, streak: 0, ring: 0, "
	got := f.draw("flatColor(opacity: 0)"+flare+"rays: 0)", 96, 64, 0).brightSpot()
	if math.Hypot(got.X-0.375, got.Y+0.125) > 0.01 {
		t.Errorf("its light is at %v", got)
	}
	if hidden := f.draw("flatColor(color: #000)"+flare+"occlusion: 1)", 96, 64, 0); hidden.redSum() > 0 {
		t.Error("a hidden lamp flares")
	}
}
