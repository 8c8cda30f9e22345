package engine_test

import (
	"image/color"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/pass"
)

func TestToneCurveAndExposure(t *testing.T) {
	r := newRig(t, "")
	r.Options.Jitter = true
	for _, tt := range []struct {
		color, curve string
		stops        float64
		want         color.NRGBA
	}{
		{"0.4, 2, 0, 1", "none", 0, rgb(102, 255, 0)},
		{"0.4, 2, 0, 1", "none", -3, rgb(35, 206, 0)}, // light beyond white comes back
		{"0.2, 0, 0, 0.5", "none", 1, color.NRGBA{140, 0, 0, 128}},
		{"0.4, 0.2, 0, 1", "soft", 0, rgb(102, 51, 0)},
		{"1, 1, 1, 1", "soft", 0, rgb(231, 231, 231)},
		{"1, 0, 0, 1", "reinhard", 0, rgb(188, 0, 0)},
		{"0.4614, 1, 0, 1", "filmic", 0, rgb(118, 223, 0)},
	} {
		plain := document(t, r, "fill(color: ["+tt.color+"]).write(o0)")
		r.Load(plain)
		curved := edit(t, plain, graph.SetToneCurve{Name: tt.curve})
		changes, ok := r.Plan.Changes(plain, edit(t, curved, graph.SetExposure{Stops: tt.stops}))
		if !ok {
			t.Fatal("a tone curve takes a new plan")
		}
		expect(t, r.Draw(engine.Frame{Changes: changes}), 0, 0, tt.want)
		expect(t, r.Draw(engine.Frame{Samples: 2}), 0, 0, tt.want)
	}
}

func TestPassesDrawBeforeTheToneCurve(t *testing.T) {
	r := newRig(t, "")
	r.Load(edit(t, document(t, r, "fill().write(o0)"), graph.SetToneCurve{Name: "reinhard"}))
	green := fullScreenPass(pass.PipelineDesc{}, 0, "vec4f(0, 1, 0, 1)", func(c *pass.Context) {
		if c.OutputTransform != 0 || c.OutputExposure != 1 {
			t.Errorf("the pass is told to apply %v and %v itself", c.OutputTransform, c.OutputExposure)
		}
	})
	expect(t, drawOver(t, r, green), 0, 0, rgb(0, 188, 0))
}
