package examples

import (
	"testing"

	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// The built-in effects' own tests draw scenes, so these programs only have to be planned.
func TestTheScenesOfTheManualHaveNoFindings(t *testing.T) {
	r := enginetest.New(t, enginetest.Catalog(t), engine.Options{})
	for _, program := range blocks(t, "guide/scenes.md", "dsl") {
		doc, findings := dsl.Import("scenes.md", program, r.Catalog)
		if len(findings) > 0 {
			t.Fatalf("%s%v", program, findings)
		}
		r.Compile(doc)
	}
}

func TestTheManualsEffectInflatesAMesh(t *testing.T) {
	r := effectRig(t, "authors/objects.md", "user.inflate")
	draw := func(chain string) []byte {
		return r.Render("search synth3d, filter3d, user\n"+chain+".transform3d().write(o0)", 32, 32, 0).Pix
	}
	got := draw("primitive3d(shape: sphere, detail: 4, size: 0.5).inflate(amount: 0.45)")
	for i, want := range draw("primitive3d(shape: sphere, detail: 4, size: 1)") {
		if max(got[i], want)-min(got[i], want) > 2 {
			t.Fatalf("pixel %d has %d, and that of a larger sphere %d", i/4, got[i], want)
		}
	}
}
