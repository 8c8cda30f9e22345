package plan_test

import (
	"testing"

	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

func TestASharedTextureIsStateOnlyIfAnEarlierFrameCanShow(t *testing.T) {
	const (
		write = `{ program: "main", outputs: { color: "global_held" } },`
		show  = `{ program: "show", inputs: { held: "global_held" }, outputs: { color: "outputTex" } },`
		blend = `{ program: "main", blend: true, outputs: { color: "global_held" } },`
		maybe = `{ program: "main", conditions: { runIf: [{ uniform: "on", equals: 1 }] },
			outputs: { color: "global_held" } },`
	)
	for name, tt := range map[string]struct {
		passes string
		state  bool
	}{
		"written, then read":  {write + show, false},
		"written twice":       {write + write + show, false},
		"read, then written":  {show + write, true},
		"blended into":        {write + blend + show, true},
		"written only if set": {maybe + show, true},
	} {
		cat := enginetest.Catalog(t, enginetest.Library(t, `-- holder.js --
globals: { on: { type: "int", default: 1, uniform: "on" } },
passes: [`+tt.passes+`],
-- holder/main.wgsl --
return vec4f(1.0);
-- holder/show.wgsl --
@group(0) @binding(0) var held: texture_2d<f32>;
@fragment fn main() -> @location(0) vec4f { return textureLoad(held, vec2u(0u), 0); }
`))
		for _, opts := range []plan.Options{{}, {Tune: &plan.Tuning{}}} {
			p, findings := compile(document(t, cat, "holder().write(o0)"), cat, opts)
			if findings != nil {
				t.Fatal(findings)
			}
			if p.Stateful != tt.state {
				t.Errorf("%s: want state to be %v in\n%s", name, tt.state, p)
			}
		}
	}
}
