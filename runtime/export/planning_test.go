package export

import (
	"errors"
	"os"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/internal/diag"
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
		if _, findings := Plan(doc, cat, "", plan.Options{NoOptimize: true, Export: true}); findings.HasErrors() {
			t.Errorf("%s: %v", id, findings)
		}
	}
}
