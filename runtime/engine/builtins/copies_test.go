package builtins

import (
	"image"
	"testing"
)

func init() {
	const look = `shape: star, size: 20, picture: waves(seed: 1), text: "to be", scatter: 0.05, ` +
		"sizeVariation: 0.7, turnVariation: 100"
	sweepHints["synth.copies"] = sweepHint{
		chain: "copies(guide: waves(seed: 2), " + look + ")",
		caps:  map[string]float64{"count": 12, "columns": 4, "rows": 3},
	}
	sweepHints["points.drawCopies"] = sweepHint{
		chain: "flatColor().emitParticles(stateSize: x64, colorBy: chance).flowField().drawCopies(" + look + ")",
		caps:  map[string]float64{"count": 12},
		frame: 1,
	}
}

// checkCopiesAt checks that a picture of 100 by 100 pixels has ink at those pixels, and nowhere else but beside them.
func (f fixture) checkCopiesAt(call string, want ...image.Point) {
	f.t.Helper()
	picture := f.draw(call, 100, 100, 0)
	for _, at := range want {
		if alpha := picture.NRGBAAt(at.X, at.Y).A; alpha != 255 {
			f.t.Errorf("%s has an alpha of %d at %v", call, alpha, at)
		}
		for i := range 100 {
			picture.Pix[picture.PixOffset(at.X-5+i%10, at.Y-5+i/10)+3] = 0
		}
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] != 0 {
			f.t.Errorf("%s has ink at %d, %d", call, i/4%100, i/400)
			return
		}
	}
}

func TestCopiesStandWhereTheirLayoutSays(t *testing.T) {
	f := newFixture(t)
	pt := image.Pt
	f.checkCopiesAt("copies(layout: grid, columns: 3, rows: 2, gridWidth: 0.6, gridHeight: 0.2, centerX: 0.2)",
		pt(30, 40), pt(60, 40), pt(90, 40), pt(30, 60), pt(60, 60), pt(90, 60))
	f.checkCopiesAt("copies(layout: ring, count: 4, radius: 0.3)", pt(50, 20), pt(80, 50), pt(50, 80), pt(20, 50))
	f.checkCopiesAt("copies(layout: ring, count: 3, radius: 0.3, arc: 180)", pt(50, 20), pt(80, 50), pt(50, 80))
	f.checkCopiesAt(`copies(count: 4, path: "M -40 30 L 0 30 L 0 -20")`, pt(10, 20), pt(40, 20), pt(50, 40), pt(50, 70))
	f.checkCopiesAt(`copies(count: 2, path: "M -20 -20 H 20 V 20 H -20 Z", slide: 0.25)`, pt(70, 70), pt(30, 30))
	const dot = "sdfShape(shape: circle, size: 0.03, outline: 0, color: #fff, centerX: 0.5, centerY: 0.4)"
	f.checkCopiesAt("copies(layout: brightPixels, size: 4, guide: "+dot+")", pt(75, 30))
	f.checkCopiesAt("copies(layout: brightPixels)")
}
