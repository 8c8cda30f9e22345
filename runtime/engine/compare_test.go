package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

// compareTuned draws some frames of a program with its general plan and with a tuned one, and fails unless they are the
// same bytes. It returns the tuned plan.
func compareTuned(t *testing.T, r *enginetest.Rig, program string, width, height int) *plan.Plan {
	t.Helper()
	doc := enginetest.Import(t, r.Catalog, "search user\n"+program+".write(o0)", width, height)
	r.Play(doc, 0)
	tuned := loadTuned(t, r, doc, plan.Tuning{})
	for _, frame := range []int{1, 7, 200} {
		f := engine.Frame{Clock: plan.Clock{Frame: frame}}
		if want, got := drawEither(t, r, nil, f), drawEither(t, r, tuned, f); !slices.Equal(want.Pix, got.Pix) {
			t.Errorf("frame %d of %s differs in %d pixels with\n%v", frame, program, differing(want, got), tuned)
			break
		}
	}
	return tuned
}

// draws reports whether a plan has a pass that draws such a part of a split pass.
func draws(p *plan.Plan, part string) bool {
	return slices.ContainsFunc(p.Passes, func(pass plan.Pass) bool { return strings.HasSuffix(pass.Name, " "+part) })
}

// compareRandom compares the plans of some generated shaders. At least half of the tuned plans must draw that part.
func compareRandom(t *testing.T, generate func(*rand.Rand) string, width, height int, part string) {
	t.Helper()
	var archive strings.Builder
	for seed := range *randomShaders {
		fmt.Fprintf(&archive, `
-- random%d.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- random%[1]d/main.wgsl --
%s`, seed, generate(rand.New(rand.NewPCG(seed, 4))))
	}
	r := newRig(t, archive.String())
	split := uint64(0)
	for seed := range *randomShaders {
		r.Options.Traits.Compute = seed%2 == 1
		r.Options.Traits.Samples = seed%3 == 1
		if draws(compareTuned(t, r, fmt.Sprintf("random%d()", seed), width, height), part) {
			split++
		}
	}
	if split < *randomShaders/2 {
		t.Errorf("only %d of %d programs drew their %s, so little was compared", split, *randomShaders, part)
	}
}
