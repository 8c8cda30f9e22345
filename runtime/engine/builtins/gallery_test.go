// Package builtins tests what the built-in effects draw.
package builtins

import (
	"flag"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// gallery draws the built-in effects, and those of every archive in testdata.
type gallery struct {
	*enginetest.Rig
	t *testing.T
}

// host lets one engine serve every test, so that each definition is loaded and each shader compiled once.
// It reports to the test that last called newGallery, and holds its clean-ups until the last test ends.
type host struct {
	testing.TB
	rig      *enginetest.Rig
	cleanups []func()
}

func (h *host) Cleanup(f func()) { h.cleanups = append(h.cleanups, f) }

var shared host

func TestMain(m *testing.M) {
	// On the tests' small pictures, Mesa's CPU driver loses more to optimising shaders and to threads than it gains.
	if flag.Parse(); !*drawSheets && flag.Lookup("test.bench").Value.String() == "" {
		os.Setenv("GALLIVM_PERF", "nopt")
		os.Setenv("LP_NUM_THREADS", "0")
	}
	status := enginetest.Main(m)
	for _, f := range shared.cleanups {
		f()
	}
	os.Exit(status)
}

// newGallery returns the gallery for a test or subtest, which must not be parallel.
func newGallery(t *testing.T) gallery {
	outer := shared.TB
	shared.TB = t
	t.Cleanup(func() {
		if outer != nil {
			shared.TB = outer
		}
	})
	if shared.rig == nil {
		shared.rig = enginetest.New(&shared, enginetest.Catalog(t, probeLibrary(t)), engine.Options{})
	}
	return gallery{shared.rig, t}
}

func probeLibrary(t *testing.T) string {
	dir := enginetest.Library(t, "")
	paths, _ := filepath.Glob("testdata/*.txtar") // the pattern is well formed
	for _, path := range paths {
		archive, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		enginetest.Write(t, dir, string(archive))
	}
	return dir
}

const search = "search synth, filter, mixer, points, synth3d, filter3d, render, user\n"

// builtins lists the built-in effects of a catalog, in the order of the reference.
func builtins(cat *effects.Catalog) []*effects.Definition {
	var defs []*effects.Definition
	for _, family := range families {
		for _, def := range cat.All() {
			if def.Builtin && def.ID.Namespace() == family.namespace {
				defs = append(defs, def)
			}
		}
	}
	return defs
}

func (g gallery) document(chain string, width, height int) *graph.Document {
	return enginetest.Import(g.t, g.Catalog, search+chain+".write(o0)", width, height)
}

func (g gallery) draw(chain string, width, height, frame int) galleryPicture {
	return galleryPicture{g.Play(g.document(chain, width, height), frame)}
}

// checkNeutral checks that each call leaves a picture of many colours and opacities as it is.
func (g gallery) checkNeutral(calls ...string) {
	g.t.Helper()
	want := g.draw("swatches()", 32, 20, 0)
	for _, call := range calls {
		if _, most := want.gap(g.draw("swatches()."+call, 32, 20, 3)); most > 1.5 {
			g.t.Errorf("%s changes a channel by %.1f", call, most)
		}
	}
}

type galleryPicture struct{ *image.NRGBA }

// straight returns a pixel's colour and alpha, from 0 to 1.
func (p galleryPicture) straight(x, y int) (rgb [3]float64, alpha float64) {
	c := p.NRGBAAt(x, y)
	return [3]float64{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}, float64(c.A) / 255
}

// premultiplied returns the channel at an index of Pix, out of 255.
func (p galleryPicture) premultiplied(i int) float64 {
	if i%4 == 3 {
		return float64(p.Pix[i])
	}
	return float64(p.Pix[i]) * float64(p.Pix[i|3]) / 255
}

// gap returns the mean and the largest difference of premultiplied channels, out of 255.
func (p galleryPicture) gap(q galleryPicture) (mean, most float64) {
	for i := range p.Pix {
		d := math.Abs(p.premultiplied(i) - q.premultiplied(i))
		mean, most = mean+d/float64(len(p.Pix)), max(most, d)
	}
	return mean, most
}
