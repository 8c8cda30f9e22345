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
