package engine_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

// noiseClips makes a clip of four frames for each of some outputs of ffmpeg, and returns their folder. Its frames are
// blocks of noise, so that a mip level of one looks nothing like that of another.
func noiseClips(t *testing.T, outputs string) string {
	t.Helper()
	frames := make([]byte, 4*4*25*15)
	_, _ = rand.NewChaCha8([32]byte{}).Read(frames) // It never fails.
	arguments := fmt.Sprintf("-v error -f rawvideo -pix_fmt rgba -s 25x15 -r %d -i - %s", enginetest.FPS, outputs)
	cmd := exec.Command("ffmpeg", strings.Fields(arguments)...)
	cmd.Dir = t.TempDir()
	cmd.Stdin = bytes.NewReader(frames)
	said, err := cmd.CombinedOutput()
	if bytes.Contains(said, []byte("Unknown encoder")) {
		t.Skip(string(said))
	}
	if err != nil {
		t.Fatal(err, string(said))
	}
	return cmd.Dir
}

func clipDocument(t *testing.T, r *enginetest.Rig, path, rest string, size image.Point) *graph.Document {
	t.Helper()
	program := fmt.Sprintf("search synth, filter\nvideo(file: %q%s\n.write(o0)", path, rest)
	return enginetest.Import(t, r.Catalog, program, size.X, size.Y)
}

// furthestOverBlack returns the greatest difference between two pictures that are shown over black, or in their alpha.
func furthestOverBlack(a, b *image.NRGBA) (distance float64) {
	shown := func(p *image.NRGBA, i int) float64 {
		if i%4 == 3 {
			return float64(p.Pix[i])
		}
		return float64(p.Pix[i]) * float64(p.Pix[i|3]) / 255
	}
	for i := range a.Pix {
		distance = max(distance, shown(a, i)-shown(b, i), shown(b, i)-shown(a, i))
	}
	return distance
}

func TestShadersAndCPUConvertVideoAlike(t *testing.T) {
	clips := map[string]string{
		"420.mkv":      "-s 100x60 -c:v ffv1 -pix_fmt yuv420p",
		"deep 420.mkv": "-s 150x58 -c:v ffv1 -pix_fmt yuv420p10le -color_range pc",
		"deep 422.mkv": "-s 100x59 -c:v ffv1 -pix_fmt yuva422p10le",
		"HLG.mkv":      "-s 100x60 -c:v ffv1 -pix_fmt yuv422p10le -color_primaries bt2020 -color_trc arib-std-b67",
		"odd.mkv":      "-s 99x59 -c:v ffv1 -pix_fmt yuv420p",
		"RGBA.mkv":     "-s 99x60 -c:v ffv1 -pix_fmt bgra",
		"HAP.mov":      "-s 100x60 -c:v hap",
		"HAP A.mov":    "-s 100x60 -c:v hap -format hap_alpha",
		"HAP Q.mov":    "-s 100x60 -c:v hap -format hap_q",
	}
	fileName := func(name string) string { return strings.ReplaceAll(name, " ", "-") }
	var outputs string
	for name, options := range clips {
		outputs += " " + options + " " + fileName(name)
	}
	dir := noiseClips(t, outputs)
	r := enginetest.New(t, enginetest.Catalog(t), engine.Options{})
	for name := range clips {
		// Each frame has another zoom, and so reads other mip levels.
		const zooms = `) //weft: @set(zoom: expr("pow(0.27, frame)"))`
		r.Load(clipDocument(t, r, filepath.Join(dir, fileName(name)), zooms, image.Pt(100, 60)))
		for frame := range 3 {
			r.Engine.ConvertOnCPU(false)
			byShaders := r.Frame(frame)
			r.Engine.ConvertOnCPU(true)
			if off := furthestOverBlack(r.Frame(frame), byShaders); off > 2 {
				t.Errorf("frame %d of %s differs by %.1f levels", frame, name, off)
			}
		}
	}
}

// TestTilesThatStandStillKeepTheirTexels would find a tile that has changed but is not converted.
func TestTilesThatStandStillKeepTheirTexels(t *testing.T) {
	const patch = "-vf pad=300:100,scroll=hpos=0.7:vpos=0.8:h=-0.17:v=-0.13 -c:v ffv1 -pix_fmt "
	dir := noiseClips(t, patch+"yuv420p bytes.mkv "+patch+"yuv420p10le halves.mkv")
	r := enginetest.New(t, enginetest.Catalog(t), engine.Options{})
	for _, name := range []string{"bytes.mkv", "halves.mkv"} {
		r.Load(clipDocument(t, r, filepath.Join(dir, name), ")", image.Pt(60, 20)))
		var played [4]*image.NRGBA
		for frame := range played {
			played[frame] = r.Frame(frame)
		}
		for frame, got := range played {
			r.Engine.ConvertOnCPU(true)
			if !bytes.Equal(got.Pix, r.Frame(frame).Pix) {
				t.Errorf("frame %d of %s differs when all of it is converted", frame, name)
			}
		}
	}
}

func TestReducedClipKeepsItsBrightness(t *testing.T) {
	path := filepath.Join(noiseClips(t, "-s 512x256 -c:v ffv1 -pix_fmt yuv420p a.mkv"), "a.mkv")
	r := enginetest.New(t, enginetest.Catalog(t), engine.Options{})
	r.Engine.ConvertOnCPU(true)
	mean := func(size image.Point) (sum float64) {
		r.Load(clipDocument(t, r, path, ")", size))
		for frame := range 4 {
			for _, level := range r.Frame(frame).Pix {
				sum += float64(level)
			}
		}
		return sum / float64(4*4*size.X*size.Y)
	}
	if large, small := mean(image.Pt(64, 32)), mean(image.Pt(8, 4)); math.Abs(large-small) > 0.35 {
		t.Errorf("the mean level is %.2f when large, and %.2f when small", large, small)
	}
}

// TestHDRChromaIsThatOfFFmpeg compares frames that come as they are stored with those whose chroma ffmpeg has filtered.
// The second are converted with the tables of package colour.
func TestHDRChromaIsThatOfFFmpeg(t *testing.T) {
	const (
		stored   = "scale=76:44:flags=neighbor,format=yuv420p10le,setparams=color_primaries=bt2020:color_trc="
		filtered = ",scale=flags=bicubic+accurate_rnd+full_chroma_int,format=yuv444p10le"
	)
	r := enginetest.New(t, enginetest.Catalog(t), engine.Options{})
	for _, curve := range []string{"arib-std-b67", "smpte2084"} {
		dir := noiseClips(t, "-vf "+stored+curve+" -c:v ffv1 420.mkv -vf "+stored+curve+filtered+" -c:v ffv1 444.mkv")
		draw := func(name string, onCPU bool) *image.NRGBA {
			r.Load(clipDocument(t, r, filepath.Join(dir, name), ")", image.Pt(76, 44)))
			r.Engine.ConvertOnCPU(onCPU)
			return r.Frame(0)
		}
		want := draw("444.mkv", true)
		for _, onCPU := range []bool{true, false} {
			if off := furthestOverBlack(draw("420.mkv", onCPU), want); off > 1 {
				t.Errorf("%s is up to %.0f levels off, on the CPU: %v", curve, off, onCPU)
			}
		}
		if !clipTexture(r.Plan).Feed.Video.AsStored {
			t.Errorf("ffmpeg converts %s", curve)
		}
	}
}

// TestFillingFewerLevelsChangesNothing would find a level that is read but not filled, which holds another frame.
func TestFillingFewerLevelsChangesNothing(t *testing.T) {
	path := filepath.Join(noiseClips(t, "-s 200x120 -c:v hap a.mov"), "a.mov")
	const (
		zoom = ` //weft: @set(zoom: expr("pow(0.5, frame % 8 / 2 - 1)"))`
		fit  = ` @set(fit: expr("floor(frame / 4)"))`
		turn = ` @set(angle: expr("frame * 20"), stretch: expr("1 + frame % 3 * 4"))`
		once = ` @resolution("input")`
	)
	size := image.Pt(50, 24)
	few := enginetest.New(t, enginetest.Catalog(t), engine.Options{})
	all := enginetest.New(t, few.Catalog, engine.Options{})
	for _, tt := range []struct {
		rest                   string
		draft                  int
		byShaders, needsLevel0 bool
	}{
		{rest: ")" + zoom + fit},
		{rest: ")" + zoom + fit, draft: 2, byShaders: true},
		{rest: ", rate: 0.3, blend: true)" + zoom},
		{rest: ", rate: 0)" + zoom},
		{rest: ").transform()" + zoom + turn + once},
		{rest: ").cornerPin() //weft:" + once, needsLevel0: true},
	} {
		doc := clipDocument(t, few, path, tt.rest, size)
		for _, r := range []*enginetest.Rig{few, all} {
			r.Options.Draft = tt.draft
			r.Engine.ConvertOnCPU(!tt.byShaders)
		}
		few.Load(doc)
		all.Plan = all.Compile(doc)
		clipTexture(all.Plan).Feed.Sampling = nil
		if _, err := all.Engine.Load(all.Plan); err != nil {
			t.Fatal(err)
		}
		values, alwaysLevel0 := plan.NewValues(few.Plan), true
		for frame := range 16 {
			if !bytes.Equal(few.Frame(frame).Pix, all.Frame(frame).Pix) {
				t.Errorf("with %s, frame %d differs", tt.rest, frame)
			}
			values.Advance(plan.Clock{Frame: frame, FPS: enginetest.FPS})
			alwaysLevel0 = alwaysLevel0 && values.SampledLevels(clipTexture(few.Plan)).First == 0
		}
		if alwaysLevel0 != tt.needsLevel0 {
			t.Errorf("with %s, every frame fills level 0: %v", tt.rest, alwaysLevel0)
		}
	}
}

func TestLoadsPlaceAClipAsSamplesDo(t *testing.T) {
	path := filepath.Join(noiseClips(t, "-s 200x36 -c:v hap a.mov"), "a.mov")
	const moves = `, fit: stretch) //weft: @set(zoom: expr("pow(0.7, frame - 3)"), moveX: expr("frame * 1.3"))`
	r := enginetest.New(t, enginetest.Catalog(t), engine.Options{})
	doc := clipDocument(t, r, path, moves, image.Pt(50, 24))
	var pictures [2][16]*image.NRGBA
	var code [2]string
	for i, samples := range []bool{true, false} {
		r.Options.Traits.Samples = samples
		r.Load(doc)
		code[i] = r.Plan.Programs[r.Plan.Passes[0].Program].Code
		for frame := range pictures[i] {
			pictures[i][frame] = r.Frame(frame)
		}
	}
	if code[0] == code[1] {
		t.Fatal("both plans have the same shader")
	}
	for frame := range pictures[0] {
		if off := furthestOverBlack(pictures[0][frame], pictures[1][frame]); off > 1.5 {
			t.Errorf("frame %d differs by %.1f levels", frame, off)
		}
	}
}

func clipTexture(p *plan.Plan) *plan.Texture {
	for i, t := range p.Textures {
		if t.Feed != nil && t.Feed.Moves() {
			return &p.Textures[i]
		}
	}
	return nil
}
