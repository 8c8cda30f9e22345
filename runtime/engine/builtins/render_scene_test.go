package builtins

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

const (
	// These end a chain that shows a scene from the front or from above, in a square of 65 pixels.
	plainRender = "shadowDetail: x512, floor: none, tone: none, occlusion: 0, distance: 3.5, "
	fromFront   = ".renderScene(" + plainRender + frontView + ")"
	fromAbove   = ".camera3d(angle: 0, tilt: 90, parallel: true, distance: 5.8)" +
		".renderScene(" + plainRender + "ambient: 0)"

	meshBall  = "primitive3d(shape: sphere, size: 0.978, detail: 12)"
	mattFloor = "primitive3d(shape: plane, size: 3, detail: 1, color: #fff, roughness: 1)"
	// This hangs one unit above the middle of the floor.
	hanging = "primitive3d(shape: sphere, size: 0.3, detail: 6).transform3d(move: [0, 1, 0])"
)

func (f fixture) drawScene(chain string) testImage { return f.draw(chain, 65, 65, 0) }

// floorLight returns the linear red of the floor at a point, in a picture from above. That shows 4 units a side.
func (p testImage) floorLight(x, z float64) float64 {
	rgb, _ := p.straight(32+int(math.Round(x*65/4)), 32+int(math.Round(z*65/4)))
	if rgb[0] < 0.04045 {
		return rgb[0] / 12.92
	}
	return math.Pow((rgb[0]+0.055)/1.055, 2.4)
}

func TestScenesHaveTheCameraAndGeometryOfOtherRenderers(t *testing.T) {
	f := newFixture(t)
	older := ball + ".volumeSurface(" + frontView + ")"
	for _, chain := range []string{
		meshBall + fromFront,
		ball + ".volume3d()" + fromFront,
		meshBall + ".transform3d(move: [1, 0, 0]).camera3d(angle: 0, tilt: 0, distance: 3.5, aim: [1, 0, 0])" +
			".renderScene(floor: none, shadowDetail: off, groundOpacity: 0)",
	} {
		if got, want := f.drawScene(chain).meanAlpha(), f.drawScene(older).meanAlpha(); math.Abs(got-want) > 0.01 {
			t.Errorf("%s covers %.3f of the picture, want %.3f", chain, got, want)
		}
		for _, probe := range []string{".depths()", ".normals()"} {
			got, _ := f.drawScene(chain+probe).straight(40, 24)
			want, _ := f.drawScene(older+probe).straight(40, 24)
			if math.Abs(got[0]-want[0]) > 0.015 || math.Abs(got[1]-want[1]) > 0.015 {
				t.Errorf("%s%s gives %.3f, want %.3f", chain, probe, got, want)
			}
		}
	}
}

func TestObjectsHideEachOtherInAnyOrder(t *testing.T) {
	f := newFixture(t)
	objects := map[string]string{
		"mesh":   meshBall + ".material3d(unlit: true, color: COLOR)",
		"solid":  ball + ".volume3d().material3d(unlit: true, color: COLOR)",
		"cloud":  ball + ".volume3d(style: cloud, density: 30, glow: 1, color: COLOR)",
		"screen": "flatColor(color: COLOR).screen3d()",
	}
	placed := func(kind, color, z string) string {
		return strings.ReplaceAll(objects[kind], "COLOR", color) + ".transform3d(scale: 0.6, move: [0, 0, " + z + "])"
	}
	for front := range objects {
		for back := range objects {
			near := placed(front, "#f00", "0.7")
			far := placed(back, "#00f", "-0.7")
			if front < back {
				near, far = far, near
			}
			rgb, alpha := f.draw(near+".merge3d(second: "+far+")"+fromFront, 9, 9, 0).straight(4, 4)
			if rgb[0] < 0.95 || rgb[2] > 0.25 || alpha < 0.99 {
				t.Errorf("a red %s before a blue %s shows %.2f", front, back, rgb)
			}
		}
	}
}

func TestAScreenShowsItsPictureUnchanged(t *testing.T) {
	f := newFixture(t)
	const filled = ".screen3d(size: 1).camera3d(angle: 0, tilt: 0, parallel: true, distance: 2.9)" +
		".renderScene(floor: none, shadowDetail: off, groundOpacity: 0, antialias: off)"
	if mean, most := f.draw("swatches()", 32, 20, 0).diff(f.draw("swatches()"+filled, 32, 20, 0)); most > 3 {
		t.Errorf("it differs by %.2f on average, and by up to %.1f", mean, most)
	}
}

func TestLightsHaveTheirStrengthAndShadows(t *testing.T) {
	f := newFixture(t)
	const white = "color: #fff, strength: 0.5, softness: 0.02, "
	const manyDark = ".light3d(strength: 0).light3d(strength: 0).light3d(strength: 0).light3d(strength: 0, kind: point)"
	for _, tt := range []struct {
		lights     string
		x, z, want float64
	}{
		{".light3d(" + white + "angle: 90, tilt: 45)", 1, 0, 0.5 * math.Sqrt2 / 2},
		{".light3d(" + white + "angle: 90, tilt: 45)", -1, 0, 0},
		{".light3d(" + white + "angle: 0, tilt: 45)", 0, -1, 0},
		{".light3d(" + white + "angle: 0, tilt: 45, shadows: false)", 0, -1, 0.5 * math.Sqrt2 / 2},
		{".light3d(" + white + "angle: 0, tilt: 45).light3d(" + white + "tilt: 90)", 0, -1, 0.5},
		{manyDark + ".light3d(" + white + "angle: 90, tilt: 45)", -1, 0, 0},
		{manyDark + ".light3d(" + white + "angle: 90, tilt: 45)", 1, 0, 0.5 * math.Sqrt2 / 2},
		{".light3d(" + white + "kind: spot, tilt: 90, aim: [1, 0, 0], cone: 20)", 1, 0, 0.5},
		{".light3d(" + white + "kind: spot, tilt: 90, aim: [1, 0, 0], cone: 20)", 1, 1, 0},
		{".light3d(" + white + "kind: spot, angle: 90, tilt: 45, aim: [-1, 0, 0])", -1, 0, 0},
		{".light3d(" + white + "kind: point, distance: 0, aim: [1, 2, 0])", 1, 0, 0.5 / 4},
		{".light3d(" + white + "kind: point, distance: 0, aim: [1, 2, 0])", -1, 0, 0},
		{".light3d(" + white + "kind: point, distance: 0, aim: [0, 1.4, 0.6])", 0, -1.5, 0},
	} {
		got := f.drawScene(mattFloor+".merge3d(second: "+hanging+")"+tt.lights+fromAbove).floorLight(tt.x, tt.z)
		if math.Abs(got-tt.want) > 0.06*tt.want+0.002 {
			t.Errorf("under %s the floor has %.3f at %v, %v; want %.3f", tt.lights, got, tt.x, tt.z, tt.want)
		}
	}
}

func TestShadowsSoftenWithDistanceAndFadeWithOpacity(t *testing.T) {
	f := newFixture(t)
	draw := func(blocker string) testImage {
		const sun = ".light3d(color: #fff, strength: 1, angle: 90, tilt: 45, softness: 0.3)"
		return f.drawScene(mattFloor + ".merge3d(second: " + blocker + ")" + sun + fromAbove)
	}
	penumbra := func(height float64) (pixels int) {
		const slab = "primitive3d(shape: plane, size: 0.5, detail: 1).transform3d(move: [%v, %[1]v, 0])"
		picture := draw(fmt.Sprintf(slab, height))
		for z := 0.0; z < 1.5; z += 4.0 / 65 {
			if light := picture.floorLight(-0.3, z); light > 0.03 && light < 0.65 {
				pixels++
			}
		}
		return pixels
	}
	if near, far := penumbra(0.3), penumbra(1.5); far < near+2 {
		t.Errorf("the penumbra is %d pixels wide near its blocker, and %d far from it", near, far)
	}
	const pane = "primitive3d(shape: plane, size: 0.5, detail: 1).transform3d(move: [1, 1, 0])"
	picture := draw(pane + ".material3d(translucent: true, transparency: 0.5)")
	if share := picture.floorLight(0, 0) / picture.floorLight(-1.5, 0); math.Abs(share-0.5) > 0.08 {
		t.Errorf("a half-clear pane lets %.2f of the light through", share)
	}
}

func TestAPanoramaLightsAScene(t *testing.T) {
	f := newFixture(t)
	// The sky is a red of 4, which no picture of 8 bits could hold, and the ground is black.
	const width, height = 16, 8
	pixels := strings.Repeat("\x80\x00\x00\x83", width*height/2) + strings.Repeat("\x00", 4*width*height/2)
	path := filepath.Join(t.TempDir(), "sky.hdr")
	err := os.WriteFile(path, fmt.Appendf(nil, "#?RADIANCE\n\n-Y %d +X %d\n%s", height, width, pixels), 0o666)
	if err != nil {
		t.Fatal(err)
	}
	lit := func(object string) testImage {
		const render = "%s.renderScene(%s, keyStrength: 0, exposure: -3, panorama: image(file: %q))"
		return f.drawScene(fmt.Sprintf(render, object, plainRender+frontView, path))
	}
	matt := lit(meshBall + ".material3d(roughness: 1)")
	if got := matt.floorLight(0, 0); math.Abs(got-0.25) > 0.03 {
		t.Errorf("a surface that sees half of the sky has %.3f, want 0.25", got)
	}
	mirror := lit(meshBall + ".material3d(roughness: 0, metal: 1)")
	above := mirror.floorLight(0, -0.7)
	below := mirror.floorLight(0, 0.7)
	if math.Abs(above-0.5) > 0.02 || below > 0.01 {
		t.Errorf("a mirror ball shows %.3f of the sky and %.3f of the ground", above, below)
	}
}

func TestMapsChangeTheMaterial(t *testing.T) {
	f := newFixture(t)
	light := func(material string) float64 {
		const sun = ".light3d(color: #fff, strength: 0.5, angle: 90, tilt: 45)"
		return f.drawScene(mattFloor+".material3d("+material+")"+sun+fromAbove).floorLight(0, 0)
	}
	const black = "flatColor(color: #000)"
	plain := light("roughness: 1")
	for material, want := range map[string]float64{
		"roughness: 1, colorMap: flatColor(color: #bcbcbc)":           plain / 2,
		"roughness: 1, metal: 1, metalMap: " + black:                  plain,
		"roughness: 1, metal: 1, roughnessMap: " + black:              0,
		"roughness: 1, normalMap: flatColor(color: #da80da)":          plain * math.Sqrt2,
		"roughness: 1, normalMap: flatColor(color: #2580da)":          0,
		"roughness: 1, glow: 0.5, glowMap: flatColor(color: #bcbcbc)": plain + 0.25,
	} {
		if got := light(material); math.Abs(got-want) > 0.02 {
			t.Errorf("with %s the floor has %.3f, want %.3f", material, got, want)
		}
	}
}

func TestBranchesOfASceneSurviveTheDSL(t *testing.T) {
	f := newFixture(t)
	doc := f.document("primitive3d(detail: 3).transform3d(move: [1, 0, 0]).merge3d(second: primitive3d(shape: box)"+
		".material3d(color: #00f))", 32, 20)
	doc.Nodes["material3d1"].Inputs[effects.MainPort] = graph.Wire{From: "primitive3d1"}
	delete(doc.Nodes, "primitive3d2")
	want := testImage{f.Play(doc, 0)}
	text, _ := dsl.Export(doc, f.Catalog)
	if _, most := want.diff(testImage{f.Render(text, 32, 20, 0)}); most > 0 {
		t.Errorf("this program differs by up to %v:\n%s", most, text)
	}
}

func TestSpansCutBetweenCamerasAndHideObjects(t *testing.T) {
	f := newFixture(t)
	const red = "primitive3d(shape: sphere, detail: 4).material3d(unlit: true, color: #f00)"
	const program = search + red + ".transform3d(move: [0, 0, 1]).write(o1)\n" +
		"read(o1).merge3d(second: flatColor(color: #00f).screen3d())\n" +
		".camera3d(angle: 0, tilt: 0)\n" +
		".camera3d(angle: 180, tilt: 0) //weft: @span(1, 2)\n" +
		".material3d(unlit: true, color: #f0f) //weft: @span(3, 4)\n" +
		".renderScene(shadowDetail: off).write(o0)"
	f.Load(enginetest.Import(t, f.Catalog, program, 9, 9))
	for second, want := range [][3]float64{{1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}, {1, 0, 0}} {
		if got, _ := (testImage{f.Frame(second * enginetest.FPS)}).straight(4, 4); got != want {
			t.Errorf("at %d s the middle is %v, want %v", second, got, want)
		}
	}
	if f.Plan.Stateful {
		t.Error("the plan has state")
	}
}

func TestADragTurnsTheSceneAndCarriesALight(t *testing.T) {
	f := newFixture(t)
	for id, want := range map[effects.ID]float64{"filter3d.camera3d": -18, "filter3d.light3d": 18} {
		def, _ := f.Catalog.Lookup(id)
		n, node := handleNode(f.document("primitive3d().light3d().camera3d()", 32, 32), def)
		grips := node.Overlay(0.2).Grips
		orbit := slices.IndexFunc(grips, func(g handles.Grip) bool { return g.Name == "Orbit" })
		changes := grips[orbit].Drag(handles.Drag{To: handles.Point{X: 0.1, Y: 0.1}}).Changes
		if len(changes) != 2 {
			t.Fatalf("a drag makes %d changes to %s", len(changes), id)
		}
		for _, change := range changes {
			if by := change.Value.Num - n.Value(change.Param).Num; math.Abs(by-want) > 0.5 {
				t.Errorf("a drag up and right changes %s of %s by %v, want %v", change.Param.Name, id, by, want)
			}
		}
	}
}

func TestASceneOfTooManyObjectsIsRefused(t *testing.T) {
	f := newFixture(t)
	program := "primitive3d().write(o1)\n" + strings.Repeat("read(o1).merge3d(second: read(o1)).write(o1)\n", 13)
	_, findings := new(plan.Planner).Compile(f.document(program+"read(o1).light3d()", 8, 8), f.Catalog, f.Options)
	if want := "would hold 8192 objects, and the limit is 4096"; !strings.Contains(fmt.Sprint(findings), want) {
		t.Errorf("the findings are %v", findings)
	}
}
