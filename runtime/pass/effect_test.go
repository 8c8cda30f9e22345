package pass_test

import (
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/pass"
)

func init() {
	const shader = `@group(0) @binding(0) var<uniform> primary: i32;
@fragment fn main() -> @location(0) vec4f { var c = vec4f(0, 0, 0, 1); c[primary] = 1; return c; }`
	pass.Add(pass.Effect{
		ID: "user.pure", Starter: true, Params: []effects.Param{pass.Choice("primary", "red", "green", "deep blue")},
		New: func() []pass.Step {
			var pipeline *pass.Pipeline
			return []pass.Step{pass.Definition{
				Init: func(d *pass.Device) (err error) {
					pipeline, err = d.NewPipeline(pass.PipelineDesc{WGSL: shader})
					return err
				},
				Draw: func(c *pass.Context) { c.Draw(pipeline, pass.Call{}) },
			}}
		},
	})
	pass.Add(pass.Effect{ID: "user.still", Starter: true, Stateless: true, New: func() []pass.Step { return nil }})
}

func TestAChoiceReachesTheShaderAsItsIndex(t *testing.T) {
	r := enginetest.New(t, effects.NewCatalog(nil, nil), engine.Options{})
	for index, call := range []string{"pure()", "pure(green)", "pure(primary: deepBlue)"} {
		want := [4]byte{3: 255}
		want[index] = 255
		if got := [4]byte(r.Render("search user\n"+call+".write(o0)", 1, 1, 0).Pix); got != want {
			t.Errorf("%s draws %v, want %v", call, got, want)
		}
	}
}

func TestAnEffectHasStateUnlessItSaysOtherwise(t *testing.T) {
	r := enginetest.New(t, effects.NewCatalog(nil, nil), engine.Options{})
	for name, want := range map[string]bool{"pure": true, "still": false} {
		doc := enginetest.Import(t, r.Catalog, "search user\n"+name+"().write(o0)", 1, 1)
		if got := r.Compile(doc).Stateful; got != want {
			t.Errorf("a render of %s draws the earlier frames: %v, want %v", name, got, want)
		}
	}
}
