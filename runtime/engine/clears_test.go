package engine_test

import (
	"testing"

	"github.com/weft/weft/runtime/plan"
)

func TestATargetIsClearedOnlyIfTheDrawMayLeavePixels(t *testing.T) {
	r := newRig(t, `
-- covering.js --
passes: [{ program: "main", clear: true, outputs: { color: "outputTex" } }],
-- covering/main.wgsl --
return at;
-- discarding.js --
passes: [{ program: "main", clear: true, outputs: { color: "outputTex" } }],
-- discarding/main.wgsl --
if at.x > 2 { discard; } return at;
`)
	for effect, want := range map[string]bool{"covering": false, "discarding": true} {
		p := r.Compile(document(t, r, effect+"().write(o0)"))
		if got := p.Passes[0].Work.(*plan.Draw).Targets[0].Clear; got != want {
			t.Errorf("%s: Clear is %t, want %t", effect, got, want)
		}
	}
}
