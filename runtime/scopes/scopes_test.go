package scopes

import (
	"image"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/pass/passtest"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

func TestCountsMatchAReference(t *testing.T) {
	const columns, width, height = 4, 32, 16
	const samplesPerPixel = gridWidth * gridHeight / (width * height)
	picture := passtest.Picture{Size: image.Pt(width, height)}
	random := rand.New(rand.NewPCG(1, 2))
	want := make([]uint32, columns*levels*3+1)
	for i := range width * height {
		texel := [4]float32{3: 1}
		column := i % width * columns / width
		for channel := range 3 {
			level := random.IntN(300) - 20
			texel[channel] = float32(level) / 255
			want[(column*levels+min(max(level, 0), 255))*3+channel] += samplesPerPixel
		}
		picture.Texels = append(picture.Texels, texel)
	}
	got := make([]uint32, len(want))
	passtest.New(t).Compute(passtest.Kernel{
		WGSL:       source,
		EntryPoint: "count",
		Defines:    []shaders.Define{{Name: "COLUMNS", Type: shaders.I32, Value: columns}},
		Textures:   map[string]passtest.Picture{"sceneColor": picture},
		Buffers:    map[string][]byte{"tally": pass.Bytes(got)},
		Workgroups: [3]int{gridWidth / 8, gridHeight / 8},
	})
	passtest.Match(t, got, want, 0)
}

func TestScopesAreSteady(t *testing.T) {
	r := passtest.New(t)
	for _, id := range []effects.ID{Histogram, Waveform} {
		factory, _ := pass.Lookup(id)
		r.Steady(r.Add(factory()...)...)
	}
}

func TestScopesShowTheGradedPicture(t *testing.T) {
	r := enginetest.New(t, enginetest.Catalog(t, enginetest.Library(t, "")), engine.Options{})
	r.Load(enginetest.Import(t, r.Catalog, "search user\nfill(color: [0.4, 0, 1, 1]).write(o0)", 8, 8))
	for _, tt := range []struct {
		exposure float64
		red      int
	}{{0, 102}, {1, 141}} {
		output := r.Plan.MainOutput().Picture
		view := engine.View{Watchpoint: output, Size: image.Pt(levels, levels), Backdrop: engine.Black}
		f := engine.Frame{Clock: plan.Clock{FPS: 1}, Views: []engine.View{view, view}}
		f.Views[0].Through, f.Views[1].Through = Histogram, Waveform
		f.Changes = []plan.Change{{Slot: r.Plan.Tone, Value: effects.Vector(0, tt.exposure)}}
		result, err := r.Engine.Draw(f)
		if err != nil {
			t.Fatal(err)
		}
		histogram, waveform := result.Pictures[0].RGBA(), result.Pictures[1].RGBA()
		for level := range levels {
			inHistogram := histogram.RGBAAt(level, 128).R > 128
			inWaveform := waveform.RGBAAt(77, levels-1-level).R > 128
			if want := level == tt.red; inHistogram != want || inWaveform != want {
				t.Errorf("at exposure %v, red at level %d: histogram %v, waveform %v; want %v",
					tt.exposure, level, inHistogram, inWaveform, want)
			}
		}
	}
}
