package builtins

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/engine/enginetest"
)

func init() {
	sweepHints["synth3d.model3d"] = sweepHint{
		chain: "model3d()",
		invisible: []string{ // The placeholder is symmetrical, and neither moves nor has points.
			"fit", "up", "pointSize", "start", "rate", "repeat", "bounce", "reverse", "begin", "inPoint", "outPoint",
			"remap", "position", "free", "beats",
		},
	}
	const bent = ".deform3d(mode: bend, amount: 0.3)"
	sweepHints["synth3d.text3d"] = sweepHint{
		chain: `text3d(text: """Il
T""", bevel: 0.08)` + bent,
		caps:      map[string]float64{"detail": 4},
		invisible: []string{"italic"}, // The built-in font has none.
	}
	sweepHints["synth3d.path3d"] = sweepHint{
		chain: `path3d(path: "M -30 -30 H 20 L 0 40 Z M 35 -30 V 30", bevel: 0.1)` + bent,
		caps:  map[string]float64{"detail": 4},
	}
}

// squareModel returns a glTF file with a square from -0.4 to 0.4, whose node has those members. Its animations take a
// second each: one moves node 1 by 1 to the right, and one sets the weight of a target that raises the top by 1.
func squareModel(node, material string, picture []byte) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{
		-0.4, -0.4, 0, 0.4, -0.4, 0, -0.4, 0.4, 0, 0.4, 0.4, 0, // positions
		0, 1, 1, 1, 0, 0, 1, 0, // texture coordinates
		0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, // the target
		1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, // weights
		0, 1, 0, 0, 0, 1, 0, 0, // times, and translations
	})
	data = append(data, strings.Repeat("\x00\x01\x00\x00", 4)...) // joints
	var accessors []string
	offset := 0
	for _, a := range []struct {
		kind                string
		count, size, number int
	}{
		{"VEC3", 4, 12, 5126}, {"VEC2", 4, 8, 5126}, {"VEC3", 4, 12, 5126}, {"VEC4", 4, 16, 5126},
		{"SCALAR", 2, 4, 5126}, {"VEC3", 2, 12, 5126}, {"VEC4", 4, 4, 5121},
	} {
		accessors = append(accessors, fmt.Sprintf(
			`{"bufferView": 0, "byteOffset": %d, "type": %q, "count": %d, "componentType": %d}`,
			offset, a.kind, a.count, a.number))
		offset += a.count * a.size
	}
	uri := func(data []byte) string { return "data:;base64," + base64.StdEncoding.EncodeToString(data) }
	return fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "nodes": [{}, {"children": [2]}, {"mesh": 0%s}],
		"meshes": [{"primitives": [{"mode": 5, "material": 0, "targets": [{"POSITION": 2}],
			"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "WEIGHTS_0": 3, "JOINTS_0": 6}}]}],
		"materials": [{%s}], "textures": [{"source": 0}], "images": [{"uri": %q}], "skins": [{"joints": [0, 1]}],
		"animations": [
			{"name": "Slide", "samplers": [{"input": 4, "output": 5}],
				"channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]},
			{"name": "Grow", "samplers": [{"input": 4, "output": 4}],
				"channels": [{"sampler": 0, "target": {"node": 2, "path": "weights"}}]}],
		"accessors": [%s], "bufferViews": [{"buffer": 0, "byteLength": %d}], "buffers": [{"uri": %q}]}`,
		node, material, uri(picture), strings.Join(accessors, ", "), len(data), uri(data))
}

func TestModelsMoveWithThePlayhead(t *testing.T) {
	f := newFixture(t)
	dir := t.TempDir()
	rigid := mediaFile(t, filepath.Join(dir, "rigid.gltf"), squareModel("", "", nil))
	skinned := mediaFile(t, filepath.Join(dir, "skinned.gltf"), squareModel(`, "skin": 0`, "", nil))
	call := func(path, arguments string) string { return fmt.Sprintf("model3d(file: %q, %s)", path, arguments) }
	const half = enginetest.FPS / 2
	f.checkSceneCovers(call(rigid, `animation: "none"`), half, image.Rect(32, 32, 68, 68))
	f.checkSceneCovers(call(rigid, "fit: false"), 3*half, image.Rect(52, 40, 72, 60))
	f.checkSceneCovers(call(rigid, "fit: false, repeat: false"), 3*half, image.Rect(65, 40, 85, 60))
	f.checkSceneCovers(call(rigid, `fit: false, animation: "grow"`), half, image.Rect(40, 27, 60, 60))
	f.checkSceneCovers(call(rigid, `fit: false, animation: "all", rate: 0.5`), 2*half, image.Rect(52, 27, 72, 60))
	f.checkSceneCovers(call(skinned, `fit: false, animation: "1"`), half, image.Rect(40, 40, 72, 60))

	doc := f.document(call(rigid, "fit: false")+elevation, 50, 50)
	for mode := range f.Modes() {
		first := inkOf(testImage{f.Play(doc, 0)})
		if later := inkOf(testImage{f.Frame(half)}); later.Min.X-first.Min.X != 6 || f.Plan.Stateful {
			t.Errorf("in the %s plan it moves from %v to %v, or has state", mode, first, later)
		}
	}
}

func TestModelShowsItsTextureUprightAndCutsOnlyIfAsked(t *testing.T) {
	f := newFixture(t)
	picture := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	colours := []color.NRGBA{{R: 255, A: 255}, {G: 255, A: 255}, {B: 255, A: 255}, {R: 255, G: 255}}
	for i := range 256 {
		picture.SetNRGBA(i%16, i/16, colours[i%16/8+i/128*2])
	}
	for mode, alpha := range map[string]uint8{"OPAQUE": 255, "MASK": 0} {
		material := fmt.Sprintf(`"alphaMode": %q, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
			"extensions": {"KHR_materials_unlit": {}}`, mode)
		path := mediaFile(t, filepath.Join(t.TempDir(), "a.gltf"), squareModel("", material, pngOf(picture)))
		drawn := f.draw(fmt.Sprintf("model3d(file: %q)", path)+elevation, 100, 100, 0)
		colours[3] = color.NRGBA{R: alpha, G: alpha, A: alpha}
		for i, want := range colours {
			got := drawn.NRGBAAt(41+i%2*18, 41+i/2*18)
			far := func(a, b uint8) bool { return math.Abs(float64(a)-float64(b)) > 60 }
			if far(got.R, want.R) || far(got.G, want.G) || far(got.B, want.B) || got.A != want.A {
				t.Errorf("quarter %d of the %s square is %v, want %v", i, mode, got, want)
			}
		}
	}
}

func TestModelFollowsChangesToItsMaterials(t *testing.T) {
	f := newFixture(t)
	dir := t.TempDir()
	const triangle = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 2 0 0\nv 1 2 0\nf 1 2 3"
	path := mediaFile(t, filepath.Join(dir, "a.obj"), []byte(triangle))
	middle := func() color.NRGBA {
		return f.draw(fmt.Sprintf("model3d(file: %q)", path)+elevation, 20, 20, 0).NRGBAAt(10, 10)
	}
	grey := middle()
	mediaFile(t, filepath.Join(dir, "a.mtl"), []byte("newmtl a\nKd 1 0 0"))
	red := middle()
	mediaFile(t, filepath.Join(dir, "a.mtl"), []byte("newmtl a\nmap_Kd a.png"))
	mediaFile(t, filepath.Join(dir, "a.png"), flatPNG(color.NRGBA{B: 255, A: 255}, 4, 4))
	blue := middle()
	mediaFile(t, filepath.Join(dir, "a.png"), []byte("damaged"))
	plain := middle()
	if grey.G < grey.R/2 || red.G > red.R/2 || blue.R > blue.B/2 || plain.R < plain.B/2 {
		t.Errorf("it is %v with no library, then %v, %v and %v; want grey, red, blue and white", grey, red, blue, plain)
	}
}

func TestExtrusionsHaveTheirSize(t *testing.T) {
	f := newFixture(t)
	const box = `path3d(path: "M -40 -20 H 20 V 20 H -40 Z", depth: 0.8, `
	f.checkSceneCovers(box+"bevel: 0)", 0, image.Rect(30, 40, 60, 60))
	f.checkSceneCovers(box+"bevel: 0.2, size: 1.5)", 0, image.Rect(12, 27, 73, 73))
	f.checkSceneCovers(box+"bevel: 0.2).transform3d(turn: [0, 90, 0])", 0, image.Rect(40, 35, 60, 65))
	f.checkSceneCovers(`path3d(path: "M -40 0 H 40", width: 16, bevel: 0)`, 0, image.Rect(26, 46, 74, 54))

	const text = `text: "Rg8", weight: 700, tracking: 0, `
	solid := f.draw("text3d("+text+"bevel: 0, size: 2)"+elevation, 100, 100, 0)
	flat := f.draw("lettering("+text+"size: 0.5)", 100, 100, 0)
	for i := 3; i < len(flat.Pix); i += 4 {
		if math.Abs(float64(flat.Pix[i])-float64(solid.Pix[i])) > 240 {
			t.Fatalf("solid and flat text differ at %d, %d", i/4%100, i/400)
		}
	}
}
