package builtins

import (
	"math"
	"testing"

	"github.com/weft/weft/effects"
)

const fewParticles = "waves().levels(outWhite: 0.5).emitParticles(stateSize: x32"

func init() {
	sweepHints["points.emitParticles"] = sweepHint{
		chain: fewParticles + ", launch: 1, spread: 0.3).particleForces().drawPoints()",
		caps:  map[string]float64{"stateSize": 64},
		start: paramValues{"lifetime": effects.Number(60)},
		frame: 3,
	}
	sweepHints["points.flowField"] = sweepHint{chain: fewParticles + ").flowField().drawPoints()", frame: 5}
	sweepHints["points.particleForces"] = sweepHint{
		chain: fewParticles + ", launch: 3).particleForces().drawPoints()",
		frame: 7,
	}
	sweepHints["points.slimeMold"] = sweepHint{
		chain: fewParticles + ").slimeMold().drawPoints()",
		frame: 5,
		caps:  map[string]float64{"detail": 48},
	}
	sweepHints["points.strangeAttractor"] = sweepHint{
		chain: fewParticles + ").strangeAttractor().drawPoints()",
		frame: 4,
	}
	sweepHints["points.drawPoints"] = sweepHint{chain: fewParticles + ").flowField(pace: 1).drawPoints()", frame: 4}
	sweepHints["points.drawSprites"] = sweepHint{
		chain: fewParticles + ").flowField(pace: 1).drawSprites(size: 8, tex: waves(seed: 1))",
		frame: 3,
		caps:  map[string]float64{"count": 100},
	}
}

// whiteParticles begins a call that emits white particles on black. The particles live for ever.
const whiteParticles = "flatColor(color: #000000).emitParticles(lifetime: 0, startColor: #ffffff, endColor: #ffffff, "

func TestAThrownParticleFollowsAParabola(t *testing.T) {
	f := newFixture(t)
	const chain = whiteParticles +
		"stateSize: x32, shape: disc, size: 0.01, centerX: -0.8, centerY: 0.8, launch: 1, angle: 0, spread: 0)" +
		".particleForces(gravity: 1, drag: 0, jitter: 0).firstParticle()"
	place := func(moves int) [3]float64 {
		rgb, _ := f.draw(chain, 4, 4, moves-1).straight(0, 0)
		return rgb
	}
	half, whole := place(15), place(30)
	if want := 0.9 - 0.001*30*31/2; math.Abs(whole[1]-want) > 0.01 {
		t.Errorf("it has fallen to %.3f, want %.3f", whole[1], want)
	}
	if first, second := half[0]-0.1, whole[0]-half[0]; first < 0.05 || math.Abs(first-second) > 0.012 {
		t.Errorf("it goes %.3f and then %.3f to the right, in equal times", first, second)
	}
}

// litShare returns the share of the pixels in a range of columns whose red is above a level.
func (p testImage) litShare(from, to int, level uint8) float64 {
	lit := 0
	for i := range (to - from) * p.Rect.Dy() {
		if p.NRGBAAt(from+i%(to-from), i/(to-from)).R > level {
			lit++
		}
	}
	return float64(lit) / float64((to-from)*p.Rect.Dy())
}

func TestParticlesAreBornWhereThePictureIsLight(t *testing.T) {
	const emit = ".emitParticles(stateSize: x64, shape: picture, startColor: #ffffff, endColor: #ffffff)"
	const rightHalf = "flatColor(color: #ffffff).crop(left: 50, right: 0, top: 0, bottom: 0)"
	picture := newFixture(t).draw(rightHalf+emit+".drawPoints(backdrop: 0)", 32, 16, 3)
	if left, right := picture.litShare(0, 15, 0), picture.litShare(17, 32, 0); left > 0 || right < 0.95 {
		t.Errorf("they cover %.2f of the dark half and %.2f of the light one", left, right)
	}
}

func TestPointsShareOneAmountOfLight(t *testing.T) {
	f := newFixture(t)
	want := f.draw(whiteParticles+"stateSize: x128).drawPoints(trail: 0)", 16, 16, 0).meanRed()
	for _, other := range []testImage{
		f.draw(whiteParticles+"stateSize: x64).drawPoints(trail: 0)", 16, 16, 0),
		f.draw(whiteParticles+"stateSize: x128).drawPoints(trail: 0)", 40, 24, 0),
		f.draw(whiteParticles+"stateSize: x128).drawPoints(trail: 0.3)", 16, 16, 14),
	} {
		if got := other.meanRed(); want < 0.3 || math.Abs(got-want) > 0.03 {
			t.Errorf("at %v the mean is %.3f, want %.3f", other.Rect.Max, got, want)
		}
	}
}

func TestASpriteHasItsSize(t *testing.T) {
	const chain = whiteParticles + "stateSize: x32, shape: disc, size: 0.01)" +
		".drawSprites(shape: disc, count: 1, size: 15, variety: 0, opacity: 1)"
	radius := math.Sqrt(newFixture(t).draw(chain, 100, 160, 0).meanRed() * 100 * 160 / math.Pi)
	if radius < 14 || radius > 15 {
		t.Errorf("its radius is %.1f pixels, want just under 15", radius)
	}
}

func TestMoversGatherScatteredParticles(t *testing.T) {
	f := newFixture(t)
	covered := func(mover string) float64 {
		return f.draw(whiteParticles+"stateSize: x64)."+mover+".drawPoints(trail: 0)", 32, 32, 40).litShare(0, 32, 0)
	}
	if share := covered("flowField(gather: 0, pace: 0.5, inertia: 0, octaves: 1)"); share < 0.9 {
		t.Errorf("pure swirls leave only %.2f of the picture covered", share)
	}
	for _, mover := range []string{
		"flowField(gather: 1, pace: 1)",
		"slimeMold(detail: 48, sight: 12, pace: 1.5)",
		"strangeAttractor()",
	} {
		if share := covered(mover); share < 0.03 || share > 0.7 {
			t.Errorf("%s leaves %.2f of the picture covered", mover, share)
		}
	}
}
