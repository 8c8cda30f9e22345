package export

import (
	"errors"
	"os"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

func TestPlaceholderFailsAnExport(t *testing.T) {
	cat := enginetest.Catalog(t, enginetest.Library(t, ""))
	t.Chdir(t.TempDir())
	doc := enginetest.Import(t, cat, "search synth\ncamera().write(o0)", 8, 8)
	faults, _ := errors.AsType[diag.List](Run(t.Context(), Job{Doc: doc, Catalog: cat, Output: "a.png"}))
	if len(faults) != 1 || faults[0].Node != "camera1" || faults[0].Span.Line != 2 {
		t.Errorf("the export's faults are %v", faults)
	}
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("the export left %v", left)
	}
}

func TestExamplesOfMediaNodesCanBeExported(t *testing.T) {
	cat := enginetest.Catalog(t, enginetest.Library(t, ""))
	for _, id := range []effects.ID{
		"synth.image", "synth.video", "synth.lettering", "render.mesh", "filter.cubeLut", "synth3d.model3d",
	} {
		def, _ := cat.Lookup(id)
		doc := enginetest.Import(t, cat, dsl.Example(def, cat), 96, 54)
		options := PlanOptions{Options: plan.Options{NoOptimize: true, Export: true}}
		if _, findings := Plan(doc, cat, "", options); findings.HasErrors() {
			t.Errorf("%s: %v", id, findings)
		}
	}
}

func TestThePlanIsForTheRealAdapterWhateverWasGuessed(t *testing.T) {
	cat := enginetest.Catalog(t)
	rig := enginetest.New(t, cat, engine.Options{})
	if guess := engine.LatestTraits(); guess != rig.Options.Traits {
		t.Fatalf("the guess is %+v, and the adapter that has just been opened has %+v", guess, rig.Options.Traits)
	}
	doc := enginetest.Import(t, cat, "search synth, filter\nplasma().levels().write(o0)", 8, 8)
	planning, _ := Plan(doc, cat, "", PlanOptions{})
	traits := rig.Options.Traits
	for range 3 {
		compiled, err := planning.Finish(traits)
		if err != nil {
			t.Fatal(err)
		}
		if _, computes := compiled.Passes[0].Work.(*plan.Dispatch); computes != traits.Compute {
			t.Errorf("the plan for %+v is\n%v", traits, compiled)
		}
		traits.Compute = !traits.Compute
	}
}
