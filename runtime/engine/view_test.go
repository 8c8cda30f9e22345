package engine_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

// spoilt is grey, with infinity at (0, 0) and NaN at (5, 5).
const spoilt = `
-- spoilt.js --
globals: { bits: { type: "int", default: 0x7f800000, min: 0, max: 0x7fffffff } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- spoilt/main.wgsl --
@group(0) @binding(0) var<uniform> bits: u32;
if (all(at.xy < vec2f(1.0))) { return vec4f(bitcast<f32>(bits)); }
if (all(at.xy > vec2f(5.0))) { return vec4f(bitcast<f32>(bits | 0x400000u)); }
return vec4f(0.2, 0.2, 0.2, 1.0);
`

// drawView draws a view of a program's output node. view.Watchpoint.Signal says which of its signals to show.
func drawView(t *testing.T, r *enginetest.Rig, program string, view engine.View) engine.Picture {
	t.Helper()
	doc := document(t, r, program)
	r.Options.Watch = []graph.NodeID{doc.Output}
	r.Load(doc)
	hasSignal := func(w plan.Watchpoint) bool { return w.Signal == view.Watchpoint.Signal }
	view.Watchpoint = r.Plan.Watchpoints[slices.IndexFunc(r.Plan.Watchpoints, hasSignal)]
	result, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{FPS: 1}, Views: []engine.View{view}})
	if err != nil {
		t.Fatal(err)
	}
	return result.Pictures[0]
}

func TestLooks(t *testing.T) {
	r := newRig(t, spoilt)
	const faint = "fill(color: [0.2, 0, 0, 0.4])"
	marked := engine.Look{MarkInvalid: true}
	topRight := engine.Look{Region: engine.Region{X: 5. / 6, Width: 1. / 6, Height: 1. / 6}}
	narrow := engine.Look{Region: engine.Fit(image.Pt(1, 2), image.Pt(1, 1))}
	for _, tt := range []struct {
		name, chain string
		size        int
		look        engine.Look
		x, y        int
		want        color.NRGBA
	}{
		{"over black", faint, side, engine.Look{}, 0, 0, rgb(51, 0, 0)},
		{"one channel", faint, side, engine.Look{Channel: engine.Alpha}, 0, 0, rgb(102, 102, 102)},
		{"smaller is the mean of its texels", "ramp()", side / 2, engine.Look{}, 1, 2, rgb(127, 229, 0)},
		{"a region counts from the top", "ramp()", 2, topRight, 0, 0, rgb(255, 255, 0)},
		{"outside it is black", "fill()", 4, narrow, 0, 1, rgb(0, 0, 0)},
		{"and inside it is not", "fill()", 4, narrow, 1, 0, rgb(255, 0, 0)},
		{"NaN is black", "spoilt()", side, engine.Look{}, 5, 5, rgb(0, 0, 0)},
		{"or marked, however small the view", "spoilt()", 1, marked, 0, 0, rgb(255, 0, 255)},
		{"as is infinity", "spoilt()", side, marked, 0, 0, rgb(0, 255, 255)},
		{"but not its neighbour", "spoilt()", side, marked, 1, 0, rgb(51, 51, 51)},
	} {
		t.Run(tt.name, func(t *testing.T) {
			view := engine.View{Size: image.Pt(tt.size, tt.size), Backdrop: engine.Black, Look: tt.look}
			picture := drawView(t, r, tt.chain+".write(o0)", view)
			expect(t, picture.NRGBA(), tt.x, tt.y, tt.want)
		})
	}
	overBoard := engine.View{Size: image.Pt(16, 16), Backdrop: engine.Checkerboard}
	board := drawView(t, r, "fill(color: [0, 0, 0, 0]).write(o0)", overBoard).RGBA()
	if !board.Opaque() || board.At(0, 0) == board.At(8, 0) {
		t.Errorf("no checkerboard: %v beside %v", board.At(0, 0), board.At(8, 0))
	}
	raw := drawView(t, r, "spoilt().write(o0)", engine.View{Size: image.Pt(side, side), Backdrop: engine.Raw})
	if corner := raw.Floats(0, side-1); !math.IsInf(float64(corner[0]), 1) || raw.Floats(2, 2)[3] != 1 {
		t.Errorf("raw texels are %v and %v", corner, raw.Floats(2, 2))
	}
}

func TestVolumeIsShownAsACube(t *testing.T) {
	r := newRig(t, "\n-- block/main.wgsl --\nreturn vec4f(0.8);\n")
	view := engine.View{Watchpoint: plan.Watchpoint{Signal: effects.Volume}, Size: image.Pt(32, 16)}
	cube := drawView(t, r, "block().slice().write(o0)", view).NRGBA()
	if centre, beside := cube.NRGBAAt(16, 8), cube.NRGBAAt(4, 8); centre.A < 240 || centre.R < 100 || beside.A != 0 {
		t.Errorf("the centre is %v and the side %v, want solid and empty", centre, beside)
	}
}

func TestProfileFindsTheCostlyPass(t *testing.T) {
	r := newRig(t, `
-- heavy.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- heavy/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
var c = textureLoad(inputTex, vec2i(at.xy), 0) + at;
for (var i = 0; i < 5000; i++) { c = sin(c * 3.0 + 1.0); }
return c;
`)
	r.Play(enginetest.Import(t, r.Catalog, "search user\nfill().heavy().gain().write(o0)", 64, 64), 0)
	var heaviest []int
	for range 5 { // Other work on the machine can make any pass look slow, so the median decides.
		result, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{FPS: 1}, Profile: true})
		if err != nil || len(result.Times) != 3 {
			t.Fatal(result.Times, err)
		}
		heaviest = append(heaviest, slices.Index(result.Times, slices.Max(result.Times)))
	}
	slices.Sort(heaviest)
	if heaviest[2] != 1 {
		t.Errorf("the slowest passes were %v, want mostly the second", heaviest)
	}
}
