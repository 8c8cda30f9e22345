// Package builtins tests what the built-in effects draw.
package builtins

import (
	"flag"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// fixture draws the built-in effects, and those of every archive in testdata.
type fixture struct {
	*enginetest.Rig
	t *testing.T
}

// sharedRig lets one engine serve every test, so that each definition is loaded and each shader is compiled once.
// It reports failures to the test that last called newFixture, and delays its clean-ups until the last test ends.
type sharedRig struct {
	testing.TB
	rig      *enginetest.Rig
	cleanups []func()
}

func (s *sharedRig) Cleanup(f func()) { s.cleanups = append(s.cleanups, f) }

var shared sharedRig

func TestMain(m *testing.M) {
	flag.Parse()
	// On the tests' small pictures, Mesa's CPU driver spends more time on optimising shaders and on starting threads
	// than it saves by them.
	if !*drawSheets && flag.Lookup("test.bench").Value.String() == "" {
		os.Setenv("GALLIVM_PERF", "nopt")
		os.Setenv("LP_NUM_THREADS", "0")
	}
	status := enginetest.Main(m)
	for _, f := range shared.cleanups {
		f()
	}
	os.Exit(status)
}

// newFixture returns the fixture for a test or subtest, which must not be parallel.
func newFixture(t *testing.T) fixture {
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
	return fixture{shared.rig, t}
}

// probeLibrary writes a library of the test effects in testdata, and returns its folder.
func probeLibrary(t *testing.T) string {
	dir := enginetest.Library(t, "")
	paths, _ := filepath.Glob("testdata/*.txtar") // Only a malformed pattern gives an error.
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

// builtins lists the built-in effects of a catalog, in the order of the page docs/guide/builtins.md.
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

func (f fixture) document(chain string, width, height int) *graph.Document {
	return enginetest.Import(f.t, f.Catalog, search+chain+".write(o0)", width, height)
}

func (f fixture) draw(chain string, width, height, frame int) testImage {
	return testImage{f.Play(f.document(chain, width, height), frame)}
}

// checkNeutral checks that each call leaves a picture of many colours and opacities as it is.
func (f fixture) checkNeutral(calls ...string) {
	f.t.Helper()
	want := f.draw("swatches()", 32, 20, 0)
	for _, call := range calls {
		if _, most := want.diff(f.draw("swatches()."+call, 32, 20, 3)); most > 1.5 {
			f.t.Errorf("%s changes a channel by %.1f", call, most)
		}
	}
}

// checkColor checks the straight colour and alpha, out of 255, that a chain draws at its centre.
func (f fixture) checkColor(chain string, want [4]int) {
	f.t.Helper()
	got := f.draw(chain, 9, 9, 0).NRGBAAt(4, 4)
	for i, v := range [4]uint8{got.R, got.G, got.B, got.A} {
		if math.Abs(float64(int(v)-want[i])) > 2 {
			f.t.Errorf("%s draws %v, want %v", chain, got, want)
			return
		}
	}
}
