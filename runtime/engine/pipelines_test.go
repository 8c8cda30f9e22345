package engine_test

import (
	"image"
	"image/color"
	"os"
	"slices"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
)

func newPipelineRig(t *testing.T) *enginetest.Rig {
	t.Helper()
	archive, err := os.ReadFile("testdata/pipelines.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return newRig(t, string(archive))
}

// letters names the colours of a row: a dot is transparent, k is black, and h is half red.
func letters(picture *image.NRGBA, y int) (row string) {
	names := map[color.NRGBA]string{
		{}: ".", rgb(0, 0, 0): "k", rgb(255, 255, 255): "w", rgb(127, 0, 0): "h", rgb(128, 0, 0): "h",
		rgb(255, 0, 0): "r", rgb(0, 255, 0): "g", rgb(0, 0, 255): "b",
		rgb(0, 255, 255): "c", rgb(255, 0, 255): "m", rgb(255, 255, 0): "y",
	}
	for x := range side {
		name, ok := names[picture.NRGBAAt(x, side-1-y)]
		if !ok {
			name = "?"
		}
		row += name
	}
	return row
}

func TestRenderPipelines(t *testing.T) {
	r := newPipelineRig(t)
	storing := []string{"indirect()", "copied()", "layers()"} // What they store in part could be state.
	for _, tt := range []struct{ name, chain, want string }{
		{"the draws of a pass share a depth buffer", "depth()", "rbrgg."},
		{"a depth texture outlives a pass that has no colour", "reversed()", "bbbrrg"},
		{"a bias and a viewport move the depth", "biased()", "rrggrb"},
		{"a stencil has masks and two faces", "stencilled()", ".rrgg."},
		{"a shader reads a stencil", "stencilRead()", "rrggrr"},
		{"either face is culled", "culled()", "r..g.b"},
		{"vertices make points, lines and strips", "topologies()", "w.w.ww"},
		{"indices have either size, and offsets", "indexed()", "w..w.w"},
		{"buffers give the counts of a dispatch and of draws", "indirect()", "www..."},
		{"bindings lie in any group, and may be a range", "groups()", "bbkkgy"},
		{"each draw has its own constants and vertex stage", "constants()", ".r..g."},
		{"each draw has its own blend, mask and scissor", "blended()", "grbwyk"},
		{"each target has its own state", "targets()", "bcr.bb"},
		{"samples are resolved", "smooth()", "rhkhkk"},
		{"passes share samples, and a shader loads them", "samples()", "rgkrgk"},
		{"a cube has six layers, each with mip levels", "cube()", "rgybmc"},
		{"a view selects layers", "layers()", "ybmggg"},
		{"a pass reads one level and draws the next", "levels()", "rgyrgy"},
		{"a sampler compares depths", "shadow()", "wwkkww"},
		{"a sampler repeats", "wrapped(way: 0)", "rgyrgy"},
		{"a sampler mirrors", "wrapped(way: 1)", "rgyygr"},
		{"a sampler type repeats", "wrapped(way: 2)", "rgyrgy"},
		{"a sampler type mirrors", "wrapped(way: 3)", "rgyygr"},
		{"other formats keep their numbers", "formats()", "krkkgk"},
		{"queues copy between textures and buffers", "copied()", "bgybgy"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			doc := document(t, r, tt.chain+".write(o0)")
			for mode := range r.Modes() {
				r.Play(doc, 0)
				// From the second frame on, the draws of a pass share one render pass.
				if got := letters(r.Frame(1), 2); got != tt.want {
					t.Errorf("%s: the row is %s, want %s, from the plan\n%s", mode, got, tt.want, r.Plan)
				}
				if r.Plan.Stateful && !slices.Contains(storing, tt.chain) {
					t.Errorf("%s: the plan keeps state, although each frame starts afresh", mode)
				}
			}
		})
	}
}

func TestAQueueCopiesTheInputAndTheOutput(t *testing.T) {
	r := newPipelineRig(t)
	for _, effect := range []string{"flipped", "handedOn"} {
		for range r.Modes() {
			picture := r.Play(document(t, r, "ramp()."+effect+"().gain().write(o0)"), 0)
			expect(t, picture, 1, 1, rgb(51, 204, 0))
		}
	}
}

func TestResetOnChangeRunsInitsAgain(t *testing.T) {
	r := newPipelineRig(t)
	doc := document(t, r, "reseeded().write(o0)")
	r.Play(doc, 0)
	set := func(param string, value float64) engine.Frame {
		next := edit(t, doc, graph.SetValue{Node: "reseeded1", Param: param, Value: effects.Number(value)})
		changes, ok := r.Plan.Changes(doc, next)
		if !ok {
			t.Fatalf("a change of %s takes a new plan", param)
		}
		doc = next
		return engine.Frame{Changes: changes}
	}
	expectRed(t, r, "a change of another value", set("step", 2), 13)
	expectRed(t, r, "a change of the seed", set("seed", 50), 52)
	expectRed(t, r, "going on", engine.Frame{}, 54)
	r.Load(doc)
	expectRed(t, r, "a new plan", engine.Frame{}, 56)

	driven := document(t, r, "reseeded(seed: osc(type: saw)).write(o0)")
	if first, later := r.Play(driven, 0).Pix[0], r.Play(driven, 9).Pix[0]; later != first+9 {
		t.Errorf("with a driven seed the total goes from %d to %d in 9 frames", first, later)
	}
}
