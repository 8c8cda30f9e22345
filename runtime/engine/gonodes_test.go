package engine_test

import (
	"errors"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// liveTicks counts the passes of user.tick that have started and not ended.
var liveTicks int

func init() {
	pass.Add(pass.Effect{
		ID: "user.blendIn", Params: []effects.Param{pass.Slider("amount", 0.2, 0, 1), pass.Port("other")},
		New: func() []pass.Step {
			const body = "textureLoad(other, here, 0) * amount"
			return []pass.Step{fullScreenPass(pass.PipelineDesc{Blend: pass.Covers}, 0, body, nil)}
		},
	})
	pass.Add(pass.Effect{ID: "user.nearness", New: func() []pass.Step {
		const body = "vec4f(textureLoad(sceneDepth, here, 0).r, 0, 0, 1)"
		return []pass.Step{fullScreenPass(pass.PipelineDesc{}, pass.DepthSnapshot, body, nil)}
	}})
	pass.Add(pass.Effect{
		ID:      "user.tick",
		Starter: true,
		Params:  []effects.Param{pass.Toggle("broken", false)},
		New:     newTick,
	})
}

// newTick counts frames in a compute pass, and shows the count in the pass after it.
func newTick() []pass.Step {
	const source = `@group(0) @binding(0) var<storage, read_write> total: u32;
@compute @workgroup_size(1) fn count() { total++; }
@fragment fn show() -> @location(0) vec4f { return vec4f(f32(total) / 255, 0, 0, 1); }`
	var count, show *pass.Pipeline
	var total *pass.Buffer
	return []pass.Step{
		pass.Compute{
			Init: func(d *pass.Device) (err error) {
				liveTicks++
				if total, err = d.NewBuffer(4); err == nil {
					count, err = d.NewPipeline(pass.PipelineDesc{WGSL: source, EntryPoint: "count"})
				}
				return err
			},
			Dispatch: func(c *pass.Context) {
				count.Bind("total", total)
				if c.Value("broken").Num != 0 {
					c.Fail(errors.New("it broke"))
				} else if !c.Again {
					c.Dispatch(count, 1, 1, 1)
				}
			},
			Dispose: func(*pass.Device) { liveTicks-- },
		},
		pass.Definition{
			Init: func(d *pass.Device) (err error) {
				show, err = d.NewPipeline(pass.PipelineDesc{WGSL: source, EntryPoint: "show"})
				return err
			},
			Draw: func(c *pass.Context) {
				show.Bind("total", total)
				c.Draw(show, pass.Call{})
			},
		},
	}
}

func TestNodesWrittenInGo(t *testing.T) {
	r := newRig(t, wall)
	for chain, want := range map[string]color.NRGBA{
		"fill().blendIn(other: fill(color: [0, 1, 0, 1]))":                      rgb(204, 51, 0),
		"fill().blendIn(amount: 1, other: fill(color: [0, 1, 0, 1])).gain(0.4)": rgb(0, 102, 0),
		"fill().blendIn()":         rgb(255, 0, 0),
		"wall().gain().nearness()": rgb(204, 0, 0),
		"fill().nearness()":        rgb(0, 0, 0),
		"tick().add(tex: tick())":  rgb(8, 0, 0),
	} {
		t.Run(chain, func(t *testing.T) { expect(t, r.Play(document(t, r, chain+".write(o0)"), 3), 0, 0, want) })
	}
}

func TestLifeOfANodeWrittenInGo(t *testing.T) {
	r := newRig(t, "")
	r.Play(document(t, r, "tick().write(o0)"), 1)
	r.Load(edit(t, document(t, r, "tick().gain().write(o0)"), graph.SetSize{Width: 3, Height: 3}))
	expectRed(t, r, "a new plan", engine.Frame{Snapshot: true}, 3)
	expectRed(t, r, "drawing a frame again", engine.Frame{Again: true}, 3)
	before := r.Engine.Stats()
	r.Frame(4)
	if after := r.Engine.Stats(); after.Created != before.Created || after.Submits != before.Submits+1 {
		t.Errorf("a frame went from %+v to %+v; want no object and one submit", before, after)
	}

	r.Load(document(t, r, "tick(broken: true).write(o0)"))
	_, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{FPS: 1}})
	var faults diag.List
	blamesTick := func(d diag.Diagnostic) bool { return d.Node == "tick1" && strings.Contains(d.Message, "it broke") }
	if !errors.As(err, &faults) || !slices.ContainsFunc(faults, blamesTick) {
		t.Errorf("a failing pass gives %v", err)
	}
	r.Load(document(t, r, "fill().write(o0)"))
	if liveTicks != 0 {
		t.Errorf("%d passes were never disposed of", liveTicks)
	}
}
