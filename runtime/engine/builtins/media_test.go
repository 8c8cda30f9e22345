package builtins

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

func init() {
	const photo = `file: "weft:green-screen.jpg"`
	// At the sweeps' small size the photo is much reduced, and its aspect ratio differs from that of the frame.
	sweepHints["synth.image"] = sweepHint{chain: "image(" + photo + ")", invisible: []string{"pixelated"}}
	sweepHints["synth.video"] = sweepHint{
		chain: "video(" + photo + ")",
		invisible: []string{"pixelated", "start", "rate", "repeat", "fps", "bounce", "reverse", "blend", "begin",
			"inPoint", "outPoint", "remap", "position", "free", "sound", "volume", "beats"},
	}
	// The engine's own tests of time check the modes of holdFrame, which look alike in pairs at any one frame.
	sweepHints["filter.holdFrame"] = sweepHint{chain: "plasma(speed: 8).holdFrame()", invisible: []string{"mode"}}
	sweepHints["filter.echo"] = sweepHint{
		chain:  "plasma(speed: 8).echo(frames: 1)",
		caps:   map[string]float64{"frames": 2},
		frame:  5,
		bright: true,
	}
	sweepHints["synth.camera"] = sweepHint{invisible: []string{"pixelated", "device", "mirrored"}}
	sweepHints["synth.stream"] = sweepHint{invisible: []string{"address"}}
	sweepHints["render.mesh"] = sweepHint{invisible: []string{"fit"}}
	sweepHints["filter.cubeLut"] = sweepHint{invisible: []string{"amount"}}
}

// mediaFile writes a file and returns its path.
func mediaFile(t *testing.T, path string, contents []byte) string {
	t.Helper()
	if err := os.WriteFile(path, contents, 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func pngOf(picture image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.Bytes()
}

func flatPNG(c color.Color, width, height int) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return pngOf(picture)
}

func TestImageComesBackUnchanged(t *testing.T) {
	want := image.NewNRGBA(image.Rect(0, 0, 256, 255))
	for y := range 255 {
		for x := range 256 {
			want.SetNRGBA(x, y, color.NRGBA{R: uint8(x), G: uint8(x * y), B: uint8(255 - x), A: uint8(y + 1)})
		}
	}
	path := mediaFile(t, filepath.Join(t.TempDir(), "-é 1.png"), pngOf(want))
	got := newFixture(t).draw(fmt.Sprintf("image(file: %q)", path), 256, 255, 0)
	if !bytes.Equal(got.Pix, want.Pix) {
		t.Error("some colour at some opacity has changed")
	}
}

func TestImageFits(t *testing.T) {
	path := mediaFile(t, filepath.Join(t.TempDir(), "a.png"), flatPNG(color.White, 8, 4))
	for fit, want := range map[string]int{"fit": 32 * 16, "fill": 32 * 32, "stretch": 32 * 32, "actual": 8 * 4} {
		got := newFixture(t).draw(fmt.Sprintf("image(file: %q, fit: %s)", path, fit), 32, 32, 0)
		if covered := bytes.Count(got.Pix, []byte{255}) / 4; covered != want {
			t.Errorf("%s covers %d pixels, want %d", fit, covered, want)
		}
	}
}

func TestChangedFileIsReadAgain(t *testing.T) {
	f := newFixture(t)
	path := filepath.Join(t.TempDir(), "a.png")
	for i, want := range []color.NRGBA{{R: 255, A: 255}, {B: 255, A: 255}} {
		mediaFile(t, path, flatPNG(want, 2, 2))
		if err := os.Chtimes(path, time.Time{}, time.Unix(int64(i+1), 0)); err != nil {
			t.Fatal(err)
		}
		f.Load(f.document(fmt.Sprintf("image(file: %q)", path), 2, 2))
		if got := f.Frame(0).NRGBAAt(0, 0); got != want {
			t.Errorf("version %d shows %v", i, got)
		}
	}
}

func TestBadFileIsNamedAndGetsAPlaceholder(t *testing.T) {
	f := newFixture(t)
	dir := t.TempDir()
	want := f.draw("image()", 32, 18, 0)
	whole := flatPNG(color.White, 99, 99)
	truncated := mediaFile(t, filepath.Join(dir, "cut.png"), whole[:len(whole)/2])
	for _, path := range []string{filepath.Join(dir, "gone.png"), truncated} {
		doc := f.document(fmt.Sprintf("image(file: %q)", path), 32, 18)
		p, findings := new(plan.Planner).Compile(doc, f.Catalog, plan.Options{})
		_, _ = f.Engine.Load(p)
		_, err := f.Engine.Draw(engine.Frame{Clock: plan.Clock{FPS: 1}})
		report := fmt.Sprint(findings, err)
		if !strings.Contains(report, "test.dsl:2:1: error: image1 cannot read "+path) {
			t.Errorf("the findings are %s", report)
		}
		// When a node makes a frame fail, the player plans again with that node disabled.
		options := plan.Options{Disabled: map[graph.NodeID]bool{"image1": err != nil}}
		f.Plan, _ = new(plan.Planner).Compile(doc, f.Catalog, options)
		_, _ = f.Engine.Load(f.Plan)
		if !bytes.Equal(f.Frame(0).Pix, want.Pix) {
			t.Errorf("%s has no placeholder", path)
		}
	}
}

func TestOnlyWhatMovesIsDrawnAgain(t *testing.T) {
	f := newFixture(t)
	dir := t.TempDir()
	mediaFile(t, filepath.Join(dir, "1.png"), flatPNG(color.White, 2, 2))
	for chain, still := range map[string]bool{
		"image()": true, "lettering()": true, "lettering(posX: osc(sine))": false, "camera()": false,
		fmt.Sprintf("video(file: %q)", filepath.Join(dir, "%d.png")): false,
	} {
		p, findings := new(plan.Planner).Compile(f.document(chain, 8, 8), f.Catalog, plan.Options{Tune: &plan.Tuning{}})
		if findings != nil || p.Passes[0].Still != still {
			t.Errorf("%s: still is %v; %v", chain, p.Passes[0].Still, findings)
		}
	}
}

func TestVideoShowsTheFrameThatIsDue(t *testing.T) {
	const frames = 24 // The clip has 8 frames a second, which is two for each frame that the rig draws.
	f := newFixture(t)
	dir := t.TempDir()
	for i := range frames {
		mediaFile(t, filepath.Join(dir, fmt.Sprintf("f%02d.png", i)), flatPNG(color.Gray{Y: uint8(10 * i)}, 16, 16))
	}
	sequence := filepath.Join(dir, "f%02d.png")
	video := filepath.Join(dir, "-i concat:a;b.mp4")
	args := []string{"-framerate", "8", "-i", sequence, "-g", "7", "-crf", "4", "-pix_fmt", "yuv420p", video}
	if output, err := exec.Command("ffmpeg", args...).CombinedOutput(); err != nil {
		t.Fatal(err, string(output))
	}
	for _, path := range []string{sequence, video} {
		for settings, shown := range map[string][][2]int{
			"rate: 1":                   {{0, 0}, {1, 2}, {11, 22}, {12, 0}, {9, 18}, {5, 10}},
			"start: 0.4, repeat: false": {{0, 3}, {50, 23}},
			"start: 0.875, rate: 0.25":  {{0, 7}, {1, 7}, {2, 8}},
		} {
			f.Load(f.document(fmt.Sprintf("video(file: %q, fps: 8, %s)", path, settings), 16, 16))
			for _, due := range shown {
				if got := int(math.Round(float64(f.Frame(due[0]).NRGBAAt(8, 8).G) / 10)); got != due[1] {
					t.Errorf("%s with %s: frame %d shows %d, want %d", path, settings, due[0], got, due[1])
				}
			}
		}
	}
}

// inkOf returns the bounding box of the pixels that are not transparent.
func inkOf(p testImage) (box image.Rectangle) {
	for i := 3; i < len(p.Pix); i += 4 {
		if x, y := i%p.Stride/4, i/p.Stride; p.Pix[i] > 0 {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}

func TestLetteringIsPlacedAndKerned(t *testing.T) {
	ink := func(arguments string) image.Rectangle {
		return inkOf(newFixture(t).draw("lettering("+arguments+")", 200, 200, 0))
	}
	box := ink(`text: "H", justify: left, posX: 0.25, posY: 0.25`)
	if box.Min.X < 50 || box.Min.X > 58 || box.Min.Y > 35 || box.Max.Y < 65 || box.Max.Y > 80 {
		t.Errorf("an H that starts at (50, 50) covers %v", box)
	}
	if kerned, apart := ink(`text: "To"`).Dx(), ink(`text: "oT"`).Dx(); kerned >= 70 || kerned == apart {
		t.Errorf("To is %d wide and oT %d", kerned, apart)
	}
}

func TestCubeLUTMapsColours(t *testing.T) {
	f := newFixture(t)
	dir := t.TempDir()
	cube := "\ufeffTITLE \"turn\"\r\nLUT_3D_SIZE 3\r\n"
	for i := range 27 {
		cube += fmt.Sprintf("%v %v\t%v\r\n", float64(i/3%3)/2, float64(i/9)/2, float64(i%3)/2)
	}
	source := f.draw("swatches()", 32, 20, 0)
	for text, want := range map[string]func(rgb [3]float64, c int) float64{
		cube: func(rgb [3]float64, c int) float64 { return rgb[(c+1)%3] },
		"LUT_1D_SIZE 2\nDOMAIN_MAX 2 2 2\n1 1 1\n0 0 0": func(rgb [3]float64, c int) float64 { return 1 - rgb[c]/2 },
	} {
		path := mediaFile(t, filepath.Join(dir, fmt.Sprint(len(text), ".cube")), []byte(text))
		got := f.draw(fmt.Sprintf("swatches().cubeLut(file: %q)", path), 32, 20, 0)
		for i := range 32 * 20 * 3 {
			before, alpha := source.straight(i/3%32, i/96)
			if after, _ := got.straight(i/3%32, i/96); alpha*math.Abs(after[i%3]-want(before, i%3)) > 0.006 {
				t.Fatalf("%s turns %v into %v", path, before, after)
			}
		}
	}
	f.checkNeutral("cubeLut()")
}

func TestMeshIsFittedToTheView(t *testing.T) {
	const far = "v 102 0 0\nv 100 2 0\nv 100 0 2\nv 98 0 0\nv 100 -2 0\nv 100 0 -2\n" +
		"f 1 2 3\nf 2 4 3\nf 4 5 3\nf 5 1 3\nf 2 1 6\nf 4 2 6\nf 5 4 6\nf 1 5 6"
	f := newFixture(t)
	path := mediaFile(t, filepath.Join(t.TempDir(), "far.obj"), []byte(far))
	if _, most := f.draw(fmt.Sprintf("mesh(file: %q)", path), 32, 32, 0).diff(f.draw("mesh()", 32, 32, 0)); most > 1 {
		t.Errorf("a large, far octahedron differs from the unit one by %v", most)
	}
	if box := inkOf(f.draw(fmt.Sprintf("mesh(file: %q, fit: false)", path), 32, 32, 0)); !box.Empty() {
		t.Errorf("left where it is, it covers %v", box)
	}
}

func TestExternalTextureTakesAFile(t *testing.T) {
	dir := t.TempDir()
	folder := filepath.Join(dir, "synth", "foreign")
	if err := os.MkdirAll(filepath.Join(folder, "wgsl"), 0o777); err != nil {
		t.Fatal(err)
	}
	const definition = `export default {
		name: 'Foreign', externalTexture: 'imageTex',
		globals: { imageSize: { type: 'vec2' } },
		passes: [{ program: 'main', inputs: { imageTex: 'imageTex' }, outputs: { color: 'outputTex' } }],
	}`
	const shader = `@group(0) @binding(0) var imageTex: texture_2d<f32>;
		@group(0) @binding(1) var<uniform> imageSize: vec2f;
		@fragment fn main() -> @location(0) vec4f {
			return vec4f(textureLoad(imageTex, vec2i(0), 0).r, imageSize / 255.0, 1.0);
		}`
	mediaFile(t, filepath.Join(folder, "definition.js"), []byte(definition))
	mediaFile(t, filepath.Join(folder, "wgsl", "main.wgsl"), []byte(shader))
	picture := image.NewNRGBA(image.Rect(0, 0, 5, 3))
	picture.SetNRGBA(0, 0, color.NRGBA{R: 200, A: 100})
	path := mediaFile(t, filepath.Join(dir, "a.png"), pngOf(picture))
	rig := enginetest.New(t, enginetest.Catalog(t, dir), engine.Options{})
	got := rig.Render(fmt.Sprintf("search synth\nforeign() //weft: @file(%q)\n.write(o0)", path), 1, 1, 0).NRGBAAt(0, 0)
	if want := (color.NRGBA{R: 200, G: 5, B: 3, A: 255}); got != want {
		t.Errorf("the top left texel and the size are %v, want %v", got, want)
	}
}

func TestCameraWaitsToBeSwitchedOn(t *testing.T) {
	f := newFixture(t)
	dir := t.TempDir()
	mediaFile(t, filepath.Join(dir, "ffmpeg"), []byte("#!/bin/sh\nexec cat /dev/zero\n"))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	system := media.FindCameras
	t.Cleanup(func() { media.FindCameras = system })
	media.FindCameras = func(context.Context) ([]media.CameraDevice, error) {
		return []media.CameraDevice{{Name: "Webcam", Input: func(context.Context) []string { return nil }}}, nil
	}
	isOn := func(changes ...plan.Change) bool {
		result, err := f.Engine.Draw(engine.Frame{Clock: plan.Clock{FPS: 1}, Changes: changes})
		if err != nil {
			t.Fatal(err)
		}
		return result.Pending
	}
	off := f.document("camera()", 8, 8)
	asking := f.document("camera(power: true)", 8, 8)
	f.Load(asking)
	if isOn() {
		t.Fatal("a document switched it on")
	}
	f.Load(off)
	if _, direct := f.Plan.Changes(off, asking); direct {
		t.Fatal("an edit would reach the engine as a press")
	}
	press, _ := f.Plan.Set(asking.Nodes["camera1"], "power")
	if !isOn(press) {
		t.Fatal("a press left it off")
	}
	for deadline := time.Now().Add(time.Minute); f.Frame(0).NRGBAAt(4, 4).A != 0; {
		if time.Now().After(deadline) {
			t.Fatal("no frame came")
		}
	}
	if isOn(press) || f.Frame(0).NRGBAAt(4, 4).A != 255 {
		t.Error("a second press left it on")
	}
}
