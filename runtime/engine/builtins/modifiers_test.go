package builtins

import (
	"image"
	"testing"
)

func init() {
	const (
		cone = "primitive3d(shape: cone, detail: 3)"
		look = "size: 0.4, scatter: 0.05, sizeVariation: 0.6, turnVariation: 100, tint: 0.8, " +
			"relief: 0.3, turn: [0, 0, 40]"
	)
	sweepHints["filter3d.copies3d"] = sweepHint{
		chain: cone + ".copies3d(layout: ring, guide: waves(seed: 2), surface: " + cone + ", " + look + ")",
		caps:  map[string]float64{"count": 8, "columns": 3, "rows": 3, "layers": 2},
	}
	sweepHints["points.particleCopies3d"] = sweepHint{
		chain: "flatColor().emitParticles(stateSize: x64, colorBy: chance).flowField()" +
			".particleCopies3d(object: " + cone + ", " + look + ")",
		caps:  map[string]float64{"count": 8},
		frame: 1,
	}
	sweepHints["filter3d.deform3d"] = sweepHint{
		chain: "primitive3d(shape: box, detail: 6).deform3d(map: waves(seed: 1), amount: 0.7)",
	}
}

// elevation is the end of a chain that shows a 3D scene from the front, with no perspective and on nothing. In a square
// picture, the scene reaches from -2 to 2.
const elevation = ".camera3d(angle: 0, tilt: 0, parallel: true, distance: 5.8)" +
	".renderScene(floor: none, groundOpacity: 0, antialias: off, shadowDetail: off)"

// checkSceneCovers checks the box of pixels that a 3D scene covers in an elevation of 100 by 100.
func (f fixture) checkSceneCovers(chain string, frame int, want image.Rectangle) {
	f.t.Helper()
	if got := inkOf(f.draw(chain+elevation, 100, 100, frame)); !got.In(want.Inset(-1)) || !want.Inset(1).In(got) {
		f.t.Errorf("%s covers %v in frame %d, want %v", chain, got, frame, want)
	}
}

const smallBox = "primitive3d(shape: box, rounding: 0, detail: 1, size: 0.15)"

func TestSceneCopiesStandWhereTheirLayoutSays(t *testing.T) {
	f := newFixture(t)
	pt := image.Pt
	copies := func(arguments string) string { return ".copies3d(size: 1, upright: true, " + arguments + ")" }
	f.checkCopiesAt(smallBox+copies("columns: 3, rows: 2, gridWidth: 1.2, gridHeight: 0.4")+elevation,
		pt(20, 40), pt(50, 40), pt(80, 40), pt(20, 60), pt(50, 60), pt(80, 60))
	f.checkCopiesAt(smallBox+copies("layout: ring, count: 3, radius: 0.6, arc: 180")+elevation,
		pt(50, 20), pt(80, 50), pt(50, 80))
	f.checkCopiesAt(smallBox+copies("columns: 2, rows: 1, gridWidth: 0.4")+copies("columns: 1, rows: 2")+elevation,
		pt(40, 30), pt(60, 30), pt(40, 70), pt(60, 70))
	f.checkCopiesAt(smallBox + copies("layout: surface") + elevation)
}

// The right plane has four times the area of the left one, and a 64th of its triangles.
func TestCopiesShareASurfaceByArea(t *testing.T) {
	const planes = "primitive3d(shape: plane, size: 0.5, detail: 8).transform3d(turn: [90, 0, 0], move: [-1, 0, 0])" +
		".merge3d(second: primitive3d(shape: plane, detail: 1).transform3d(turn: [90, 0, 0], move: [1, 0, 0]))"
	chain := smallBox + ".copies3d(layout: surface, count: 200, size: 0.1, surface: " + planes + ")"
	picture := newFixture(t).draw(chain+elevation, 200, 200, 0)
	var ink [2]float64
	for i := 3; i < len(picture.Pix); i += 4 {
		ink[min(i/4%200/90, 1)] += float64(picture.Pix[i])
	}
	if ratio := ink[1] / ink[0]; !(ratio > 3 && ratio < 5) {
		t.Errorf("the larger plane has %.2f times the copies of the smaller, want 4", ratio)
	}
	if box := inkOf(picture); !box.In(image.Rect(24, 49, 200, 151)) {
		t.Errorf("the copies cover %v, which is more than the planes", box)
	}
}

func TestDeformationsMoveTheVertices(t *testing.T) {
	f := newFixture(t)
	const rod = "primitive3d(shape: cylinder, thickness: 0.05, rounding: 0, size: 1.25, detail: 8)" // from -1 to 1
	f.checkSceneCovers(rod+".deform3d(mode: bend, amount: 0)", 0, image.Rect(48, 25, 52, 75))
	// It becomes half of a circle whose radius is 2/π.
	f.checkSceneCovers(rod+".deform3d(mode: bend, amount: 0.5)", 0, image.Rect(48, 32, 66, 68))
	f.checkSceneCovers(rod+".deform3d(mode: relief, amount: 0.4, map: flatColor(color: #fff))", 0,
		image.Rect(48, 15, 52, 65))
}
