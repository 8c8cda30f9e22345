package builtins

import (
	"math"
	"testing"
)

func init() {
	// In the sweeps the camera stands still, so that only the effect under test moves.
	const solid = "shapeVolume(volumeSize: x32, shape: links, thickness: 0.8, speed: 0)"
	const drawn = ".volumeSurface(speed: 0, zoom: 1.2)"
	coarse := map[string]float64{"volumeSize": 32}
	sweepHints["synth3d.noiseVolume"] = sweepHint{chain: "noiseVolume(octaves: 2)" + drawn, caps: coarse}
	sweepHints["synth3d.shapeVolume"] = sweepHint{chain: "shapeVolume(cells: 1)" + drawn, caps: coarse}
	sweepHints["synth3d.fractalVolume"] = sweepHint{chain: "fractalVolume()" + drawn, caps: coarse}
	sweepHints["filter3d.carveVolume"] = sweepHint{chain: solid + ".carveVolume(slices: 3)" + drawn}
	sweepHints["filter3d.warpVolume"] = sweepHint{chain: solid + ".warpVolume()" + drawn}
	sweepHints["filter3d.paintVolume"] = sweepHint{chain: solid + ".paintVolume()" + drawn}
	sweepHints["filter3d.combineVolumes"] = sweepHint{
		chain: "shapeVolume(shape: sphere, size: 0.6).write3d(vol0, geo0)\n" +
			solid + ".combineVolumes(other: vol0, mode: join)" + drawn,
	}
	sweepHints["render.volumeSurface"] = sweepHint{chain: solid + ".volumeSurface()"}
	sweepHints["render.volumeCloud"] = sweepHint{chain: solid + ".volumeCloud()"}
	sweepHints["render.meshShape"] = sweepHint{
		chain: "meshShape(waves: 5, ripple: 0.6).meshSurface(speed: 0)",
		frame: 2,
		caps:  map[string]float64{"detail": 16},
	}
	sweepHints["render.meshSurface"] = sweepHint{
		chain: "meshShape(detail: 10, speed: 0).meshSurface(groundOpacity: 0.5, tex: flatColor())",
		frame: 2,
	}
	sweepHints["render.ambientOcclusion"] = sweepHint{chain: "ledge(left: 3.3).ambientOcclusion(radius: 20)"}
	sweepHints["render.depthFog"] = sweepHint{chain: "ledge(left: 10, right: 3.5).depthFog()"}
	sweepHints["render.depthOfField"] = sweepHint{
		chain: "ledge(left: 1, right: 2.8).blend(tex: checker(scale: 2, softness: 0.2)).depthOfField(radius: 4)",
	}
}

const (
	ball      = "shapeVolume(volumeSize: x32, shape: sphere, size: 0.88)"
	frontView = "angle: 0, tilt: 0, speed: 0, groundOpacity: 0"
)

func TestRenderersAgreeOnASphere(t *testing.T) {
	f := newFixture(t)
	const (
		radius      = 0.88
		distance    = 3.5
		focalLength = 1.45
	)
	area := math.Pi * focalLength * focalLength * radius * radius / (distance*distance - radius*radius)
	for _, chain := range []string{
		ball + ".volumeSurface(" + frontView + ")",
		"meshShape(shape: sphere, ripple: 0).meshSurface(" + frontView + ")",
	} {
		if got := f.draw(chain, 65, 65, 0).meanAlpha(); math.Abs(got-area) > 0.01 {
			t.Errorf("%s covers %.3f of the picture, want %.3f", chain, got, area)
		}
		depths := f.draw(chain+".depths()", 65, 65, 0)
		centre, _ := depths.straight(32, 32)
		beside := depths.NRGBAAt(0, 0).R
		if math.Abs(10*centre[0]-(distance-radius)) > 0.04 || beside != 255 {
			t.Errorf("%s has a depth of %.2f at its centre, and %d/255 beside it", chain, 10*centre[0], beside)
		}
		n, _ := f.draw(chain+".normals()", 65, 65, 0).straight(44, 20)
		if n[0] < 0.65 || math.Abs(n[0]-n[1]) > 0.02 || n[2] < 0.8 {
			t.Errorf("%s has the normal %.2f above and right of its centre", chain, n)
		}
	}
}

func TestVolumesCombineAsSolids(t *testing.T) {
	f := newFixture(t)
	covered := func(chain string) float64 {
		const other = "shapeVolume(shape: sphere, size: 0.5).write3d(vol0, geo0)\n"
		return f.draw(other+chain+".volumeSurface("+frontView+")", 48, 48, 0).meanAlpha()
	}
	large := covered(ball)
	small := covered("shapeVolume(volumeSize: x32, shape: sphere, size: 0.5)")
	for call, want := range map[string]float64{
		"combineVolumes(other: vol0, mode: join)":                                                        large,
		"combineVolumes(other: vol0, mode: intersect)":                                                   small,
		"carveVolume(shape: sphere, size: 0.5)":                                                          small,
		"carveVolume(shape: sphere, size: 0.4, rounding: 0).combineVolumes(other: vol0, mode: subtract)": 0,
		"carveVolume(shape: wedge, size: 0.5, tilt: 0, rounding: 0)":                                     large / 2,
		"warpVolume(twist: 200, amount: 0)":                                                              large,
		"paintVolume()":                                                                                  large,
	} {
		if got := covered(ball + "." + call); math.Abs(got-want) > 0.015 {
			t.Errorf("%s covers %.3f of the picture, want %.3f", call, got, want)
		}
	}
}

func TestVolumesOfAnySizeCrossChains(t *testing.T) {
	f := newFixture(t)
	const drawn = ".volumeSurface(angle: 30, tilt: 20, speed: 0, groundOpacity: 0)"
	const roomy = "shapeVolume(volumeSize: x32, shape: box, size: 1, speed: 0)" +
		".combineVolumes(other: vol0, mode: morph, amount: 1)"
	const ring = "shape: ring, size: 0.9, thickness: 0.8, speed: 0)"
	want := f.draw("shapeVolume("+ring+drawn, 32, 32, 0)
	for _, size := range []string{"x16", "x32", "x96"} {
		written := "shapeVolume(volumeSize: " + size + ", " + ring + ".write3d(vol0, geo0)\n"
		for way, program := range map[string]string{
			"a port":         written + roomy + drawn,
			"a delayed port": roomy + drawn + ".write(o1)\n" + written + "read(o1)",
			"the main input": written + "read3d(vol0, geo0)" + drawn,
			"a user's input": written + "read3d(vol0, geo0).sameVolume()" + drawn,
			"a user's port":  written + "shapeVolume().takeVolume()" + drawn,
		} {
			if mean, _ := want.diff(f.draw(program, 32, 32, 1)); mean > 5 {
				t.Errorf("through %s, a volume at %s is off by %.1f", way, size, mean)
			}
		}
	}
}

func TestPaintSurvivesOtherFilters(t *testing.T) {
	f := newFixture(t)
	const look = "gloss: 0, rimColor: #000000, " + frontView + ")"
	want := f.draw(ball+".volumeSurface(color: #e04010, "+look, 32, 32, 0)
	painted := ball + ".paintVolume(startColor: #e04010, middleColor: #e04010, endColor: #e04010)"
	const filters = ".warpVolume(twist: 0, amount: 0).carveVolume(shape: box, size: 1, invert: false, tilt: 0)"
	got := f.draw(painted+filters+".volumeSurface(color: #ffffff, "+look, 32, 32, 0)
	a, _ := want.straight(20, 10)
	b, _ := got.straight(20, 10)
	if math.Abs(a[0]-b[0])+math.Abs(a[1]-b[1])+math.Abs(a[2]-b[2]) > 0.06 {
		t.Errorf("a painted volume is %.2f, and a tinted one %.2f", b, a)
	}
}

// The ball's density is 0.5 above the threshold up to 0.25 from its surface, and falls linearly from there.
func TestCloudsAbsorbByBeersLaw(t *testing.T) {
	const cloud = ball + ".volumeCloud(threshold: 0.5, thickness: 0.08, " + frontView + ")"
	_, alpha := newFixture(t).draw(cloud, 34, 34, 0).straight(17, 17)
	if want := 1 - math.Exp(-200*0.08*0.08*0.5*2*(0.88-0.125)); math.Abs(alpha-want) > 0.02 {
		t.Errorf("its middle has an alpha of %.3f, want %.3f", alpha, want)
	}
}

func TestDepthEffectsNeedDepth(t *testing.T) {
	newFixture(t).checkNeutral("ambientOcclusion()", "depthFog()", "depthOfField()")
}

func TestOcclusionDarkensOnlyTheFootOfALedge(t *testing.T) {
	picture := newFixture(t).draw("ledge(left: 3.3).ambientOcclusion(radius: 15)", 64, 64, 0)
	far := picture.NRGBAAt(8, 32).R
	foot := picture.NRGBAAt(30, 32).R
	top := picture.NRGBAAt(34, 32).R
	if far < 254 || foot > 200 || top < 250 {
		t.Errorf("the floor is %d, the foot of the ledge %d and its top %d", far, foot, top)
	}
}

func TestFogBeginsAtItsStart(t *testing.T) {
	picture := newFixture(t).draw("ledge(left: 1.9, right: 3).depthFog(start: 2, density: 1, color: #000000)", 8, 8, 0)
	const oneOverE = 163 // This is 1/e of white, encoded as sRGB.
	near, far := picture.NRGBAAt(1, 4).R, picture.NRGBAAt(6, 4).R
	if near != 255 || far < oneOverE-1 || far > oneOverE+1 {
		t.Errorf("white is %d before the fog and %d a unit into it, want 255 and %d", near, far, oneOverE)
	}
}

func TestOnlyWhatIsOutOfFocusBlurs(t *testing.T) {
	picture := newFixture(t).draw("ledge(left: 3, right: 5, striped: 1).depthOfField(focus: 3, radius: 5)", 96, 96, 0)
	contrast := func(x int) float64 {
		return math.Abs(float64(picture.NRGBAAt(x, 48).R) - float64(picture.NRGBAAt(x, 50).R))
	}
	sharp, beside, blurred := contrast(10), contrast(45), contrast(80)
	if sharp < 250 || beside < 250 || blurred > 40 {
		t.Errorf("stripes have a contrast of %.0f in focus, %.0f beside the blur and %.0f in it",
			sharp, beside, blurred)
	}
}

func TestAMeshChainHasNoState(t *testing.T) {
	f := newFixture(t)
	if f.Compile(f.document("meshShape().meshSurface()", 48, 32)).Stateful {
		t.Error("a frame needs those before it")
	}
}
