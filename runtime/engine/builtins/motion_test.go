package builtins

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

func init() {
	const moving = "ground(slide: [1, 0.5], spin: 2, noise: 0.02)."
	sweepHints["filter.opticalFlow"] = sweepHint{chain: moving + "opticalFlow()", frame: 1}
	sweepHints["filter.flowBlur"] = sweepHint{chain: moving + "flowBlur()", frame: 1}
	sweepHints["filter.temporalDenoise"] = sweepHint{chain: moving + "temporalDenoise()", frame: 1}
	sweepHints["filter.stabilize"] = sweepHint{
		chain: `ground(shake: [1, 0], spin: 1).transform() @set(zoom: expr("1 + frame / 50")) .stabilize(zoom: 0.9)`,
		frame: 1,
	}
}

// middle returns a picture without a border of that width, in which what moves in from outside cannot be known.
func (p testImage) middle(border int) testImage {
	inner := image.NewNRGBA(image.Rectangle{Max: p.Rect.Inset(border).Size()})
	for y := range inner.Rect.Dy() {
		copy(inner.Pix[y*inner.Stride:][:inner.Stride], p.Pix[p.PixOffset(border, y+border):])
	}
	return testImage{inner}
}

// flowError returns the mean distance, in pixels, between a flow and a movement. rangePixels is the flow's range.
func (p testImage) flowError(x, y, rangePixels float64) (mean float64) {
	for i := 0; i < len(p.Pix); i += 4 {
		mean += math.Hypot((float64(p.Pix[i])/127.5-1)*rangePixels-x, (float64(p.Pix[i+1])/127.5-1)*rangePixels-y)
	}
	return mean / float64(len(p.Pix)/4)
}

func TestOpticalFlowFindsAKnownShift(t *testing.T) {
	f := newFixture(t)
	for _, tt := range []struct {
		name, ground string
		frame        int
		x, y         float64
	}{
		{"a fraction of a pixel", "slide: [0.4, -0.7]", 1, 0.4, -0.7},
		{"a tenth of the picture", "slide: [-6.5, 3]", 1, -6.5, 3},
		{"the first frame", "slide: [3, 3]", 0, 0, 0},
		{"a cut", "cut: 1", 1, 0, 0},
	} {
		got := f.draw("ground("+tt.ground+").opticalFlow(range: 12.5)", 96, 64, tt.frame)
		if miss := got.middle(10).flowError(tt.x, tt.y, 8); miss > 0.12 {
			t.Errorf("%s: the flow is out by %.2f pixels on average", tt.name, miss)
		}
	}
}

// playAt60 returns the first frames of a chain at 60 frames a second.
func (f fixture) playAt60(chain string, count int) (frames []testImage) {
	f.draw(chain, 96, 64, 0)
	output := f.Plan.MainOutput()
	for frame := range count {
		result, err := f.Engine.Draw(engine.Frame{
			Clock: plan.Clock{Frame: frame, FPS: 60},
			Views: []engine.View{{Watchpoint: output.Picture, Size: output.Size}},
			Await: true,
		})
		if err != nil {
			f.t.Fatal(err)
		}
		frames = append(frames, testImage{result.Pictures[0].NRGBA()})
	}
	return frames
}

func TestFlowLastsThroughTheRepeatsOfSlowerFootage(t *testing.T) {
	f := newFixture(t)
	for _, tt := range []struct {
		name, ground string
		want         string // For each frame, m means that it moves.
	}{
		{"24 frames a second", "pace: 0.4", "...mmmmmmmm"},
		{"50 frames a second", "pace: 5 / 6", "..mmmmmmm"},
		{"slower footage stops after one of its frames", "pace: 0.5, stop: 2", "..mmmm.."},
		{"movement in every frame stops at once", "stop: 2", ".mm.."},
	} {
		got := ""
		for _, p := range f.playAt60("ground(slide: [2, 0], "+tt.ground+").opticalFlow(range: 12.5)", len(tt.want)) {
			switch p = p.middle(10); {
			case p.flowError(2, 0, 8) < 0.12:
				got += "m"
			case p.flowError(0, 0, 8) < 0.12:
				got += "."
			default:
				got += "?"
			}
		}
		if got != tt.want {
			t.Errorf("%s: the frames are %s, want %s", tt.name, got, tt.want)
		}
	}
	blurred := f.playAt60("ground(slide: [4, 0], pace: 0.5).flowBlur(shutter: 720)", 4)
	if _, most := blurred[2].diff(blurred[3]); most > 0 {
		t.Errorf("the blur of a repeated frame differs by %.0f", most)
	}
}

func TestDisplaceRepeatsTheMovementOfAFlow(t *testing.T) {
	f := newFixture(t)
	const turning = "ground(spin: 4)"
	want := f.draw(turning, 96, 64, 1).middle(8)
	got := f.draw("ground().displace(mode: redGreen, amount: 8, tex: "+turning+".opticalFlow(range: 8))", 96, 64, 1)
	unmoved, _ := want.diff(f.draw("ground()", 96, 64, 1).middle(8))
	if mean, _ := want.diff(got.middle(8)); mean > unmoved/6 {
		t.Errorf("it differs from the next frame by %.2f, and by %.2f if it is not moved", mean, unmoved)
	}
}

func TestFlowBlurIsAStreakOfTheMovement(t *testing.T) {
	f := newFixture(t)
	const sliding = "ground(slide: [4, 0])"
	want := f.draw(sliding+".streakBlur(distance: 12.5, angle: 0)", 96, 64, 1).middle(12)
	sharp, _ := want.diff(f.draw(sliding, 96, 64, 1).middle(12))
	if mean, _ := want.diff(f.draw(sliding+".flowBlur(shutter: 720)", 96, 64, 1).middle(12)); mean > sharp/6 {
		t.Errorf("it differs from a streak of 8 pixels by %.2f, and the sharp picture by %.2f", mean, sharp)
	}
	if _, most := f.draw("ground()", 96, 64, 1).diff(f.draw("ground().flowBlur()", 96, 64, 1)); most > 1 {
		t.Errorf("it changes a still picture by %.0f", most)
	}
}

func TestTemporalDenoiseFollowsMovement(t *testing.T) {
	f := newFixture(t)
	const ground = "ground(slide: [1.3, -0.6], cut: 8"
	errorOf := func(chain string, frame int) float64 {
		mean, _ := f.draw(ground+")", 64, 48, frame).middle(8).diff(f.draw(chain, 64, 48, frame).middle(8))
		return mean
	}
	const noisy = ground + ", noise: 0.04)"
	before := errorOf(noisy, 7)
	if after := errorOf(noisy+".temporalDenoise()", 7); after > before/2 {
		t.Errorf("the error goes only from %.2f to %.2f", before, after)
	}
	if after := errorOf(noisy+".temporalDenoise()", 8); after > 1.1*before {
		t.Errorf("after a cut, ghosts take the error from %.2f to %.2f", before, after)
	}
}

func TestStabilize(t *testing.T) {
	f := newFixture(t)
	still := f.draw("ground()", 96, 64, 0).middle(12)
	const shaking = "ground(shake: [3.5, -2], spin: 1)"
	const passer = ".blend(tex: checker(speed: 0).crop(left: 80))"
	shaken, _ := still.diff(f.draw(shaking, 96, 64, 3).middle(12))
	if mean, _ := still.diff(f.draw(shaking+".stabilize(mode: lock, zoom: 1)", 96, 64, 3).middle(12)); mean > shaken/8 {
		t.Errorf("locked, it differs from the first frame by %.2f, and unlocked by %.2f", mean, shaken)
	}
	locked := f.draw(shaking+passer+".stabilize(mode: lock, zoom: 1)", 96, 64, 3)
	if mean, _ := still.middle(14).diff(locked.middle(26)); mean > shaken/8 {
		t.Errorf("with a part that moves otherwise, it differs by %.2f", mean)
	}
	if _, most := locked.diff(testImage{f.Frame(3)}); most > 2 {
		t.Errorf("drawing a frame again changes it by %.0f", most)
	}

	jump, _ := still.diff(f.draw("ground(shake: [1.5, -1])", 96, 64, 1).middle(12))
	smoothed := f.draw("ground(shake: [1.5, -1]).stabilize(smoothness: 15)", 96, 64, 2)
	if mean, _ := smoothed.diff(testImage{f.Frame(3)}); mean > jump/8 {
		t.Errorf("smoothed, it jumps by %.2f, and unsmoothed by %.2f", mean, jump)
	}

	// Smoothing gives up a steady pan, and a cut, with no lag.
	for _, chain := range []string{"ground(slide: [1, 0])", "ground(shake: [3, 0], cut: 11)"} {
		got := f.draw(chain+".stabilize(smoothness: 0.4, zoom: 1)", 48, 32, 11)
		if mean, _ := f.draw(chain, 48, 32, 11).diff(got); mean > 0.5 {
			t.Errorf("%s differs from its smoothed self by %.2f", chain, mean)
		}
	}
}

func TestPointTrackerFollowsAKnownMovement(t *testing.T) {
	f := newFixture(t)
	const width, height, frame = 96, 64, 3
	// The detail starts 12 pixels right of the centre and 8 below it.
	sin, cos := math.Sincos(frame * 4 * math.Pi / 180)
	x, y := 12*cos+8*sin+frame*-5.3, 12*sin-8*cos+frame*2.1
	for _, tt := range []struct {
		name, ground, arguments string
		x, y, found             float64
	}{
		{"it slides and turns", "slide: [-5.3, 2.1], spin: 4, noise: 0.02", "", x, y, 1},
		{"it starts late", "slide: [2, 0]", fmt.Sprint(", start: ", 2.0/enginetest.FPS), 14, -8, 1},
		{"it waits where it lost the detail", "slide: [2, 0], cut: 2", "", 14, -8, 0},
	} {
		// Each channel is mid grey if the answer is right, and is full if it is out by a pixel.
		formula := fmt.Sprintf("[0.5 + (pointTracker1.x * %d - %f) / 2, 0.5 + (pointTracker1.moveY * %f - %f) / 2, "+
			"pointTracker1.confidence > 0.8]", width/2, tt.x, height/100.0, tt.y)
		chain := "ground(" + tt.ground + ").write(o1)\n" +
			"read(o1).from(value, pointTracker(centerX: 0.25, centerY: -0.25, radius: 15" + tt.arguments + "))\n" +
			`flatColor() @set(color: expr("` + formula + `")) `
		rgb, _ := f.draw(chain, width, height, frame).straight(0, 0)
		if miss := 2 * math.Hypot(rgb[0]-0.5, rgb[1]-0.5); miss > 0.15 || rgb[2] != tt.found {
			t.Errorf("%s: the track is out by %.2f pixels, and found is %v", tt.name, miss, rgb[2])
		}
	}
}
