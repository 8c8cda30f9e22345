package plan_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

// codeSize returns the bytes of shader code in a plan.
func codeSize(p *plan.Plan) (size int) {
	for _, program := range p.Programs {
		size += len(program.Code)
	}
	return size
}

func TestALargeGraphCompilesLittleMoreWhenTuned(t *testing.T) {
	cat := catalog(t)
	for _, nodes := range []int{200, 600} {
		doc := enginetest.Import(t, cat, enginetest.LargeProgram(cat, nodes), 64, 36)
		general, _ := compile(doc, cat, plan.Options{})
		tuned, _ := compile(doc, cat, plan.Options{Tune: &plan.Tuning{}})
		if !tuned.Tuned || len(tuned.Programs) > 2*len(general.Programs) || codeSize(tuned) > 2*codeSize(general) {
			t.Errorf("%d nodes: the tuned plan has %d programs of %d bytes, and the general one %d of %d",
				nodes, len(tuned.Programs), codeSize(tuned), len(general.Programs), codeSize(general))
		}
		again, _ := compile(doc, cat, plan.Options{Tune: &plan.Tuning{}})
		if tuned.String() != again.String() {
			t.Errorf("%d nodes: two plans of one graph differ", nodes)
		}
	}
}

func TestAnUnlimitedBudgetFusesMore(t *testing.T) {
	cat := catalog(t)
	doc := enginetest.Import(t, cat, enginetest.LargeProgram(cat, 110), 64, 36)
	limited, _ := compile(doc, cat, plan.Options{Tune: &plan.Tuning{}})
	unlimited, _ := compile(doc, cat, plan.Options{Tune: &plan.Tuning{Budget: plan.Unlimited}})
	if len(unlimited.Passes) >= len(limited.Passes) {
		t.Errorf("there are %d passes without a limit, and %d with one", len(unlimited.Passes), len(limited.Passes))
	}
	if !strings.Contains(limited.String(), "too many shaders") {
		t.Errorf("the plan does not say that the budget stopped fusing:\n%v", limited)
	}
}

func TestSharingAProgramDoesNotMakeAStillPassMove(t *testing.T) {
	cat := catalog(t)
	doc := enginetest.Import(t, cat, `search synth, mixer
		fractalNoise(speed: 0).write(o1)
		fractalNoise(speed: 1).blend(tex: read(o1), opacity: 0.5).write(o0)`, 64, 36)
	p, _ := compile(doc, cat, plan.Options{Tune: &plan.Tuning{Budget: plan.Budget{Nodes: 1}}})
	first := flat.PathOf("fractalNoise1")
	isStill := func(pass plan.Pass) bool { return pass.Still && p.Nodes[pass.Node].Path == first }
	if !slices.ContainsFunc(p.Passes, isStill) {
		t.Errorf("the noise that does not move is drawn in every frame:\n%v", p)
	}
}

func TestALargeGraphHoldsFewPicturesAtOnce(t *testing.T) {
	cat := catalog(t)
	// Each of its 60 chains is on the main input of a blend, and all the chains before it are on the other.
	doc := enginetest.Import(t, cat, enginetest.LargeProgram(cat, 600), 64, 36)
	if p, _ := compile(doc, cat, plan.Options{}); len(p.Textures) > 16 {
		t.Errorf("the plan has %d textures", len(p.Textures))
	}
}
