package engine_test

import (
	"errors"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// painter returns a pass that draws one fragment function, whose position is `at`, over the frame.
func painter(desc pass.PipelineDesc, reads pass.Reads, body string, before func(*pass.Context)) pass.Definition {
	desc.WGSL = `@group(0) @binding(0) var sceneColor: texture_2d<f32>;
@group(0) @binding(1) var sceneDepth: texture_2d<f32>;
@group(0) @binding(2) var other: texture_2d<f32>;
@group(0) @binding(3) var<uniform> amount: f32;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f { let here = vec2i(at.xy); return ` + body + "; }\n" + desc.WGSL
	var p *pass.Pipeline
	return pass.Definition{
		Label: "painter", Reads: reads,
		Init: func(d *pass.Device) (err error) {
			p, err = d.NewPipeline(desc)
			return err
		},
		Draw: func(c *pass.Context) {
			if before != nil {
				before(c)
			}
			c.Draw(p, pass.Call{})
		},
	}
}

func blended(blend pass.Blend, color string) pass.Definition {
	return painter(pass.PipelineDesc{Blend: blend}, 0, color, nil)
}

// over draws passes over the current plan.
func over(t *testing.T, r *enginetest.Rig, steps ...pass.Step) *image.NRGBA {
	t.Helper()
	var f engine.Frame
	for _, step := range steps {
		h, err := r.Engine.Passes().Register(step)
		if err != nil {
			t.Fatal(err)
		}
		f.Passes = append(f.Passes, h)
	}
	return r.Draw(f)
}

func TestBlendsAndCoverage(t *testing.T) {
	r := newRig(t, "")
	multiplies := painter(pass.PipelineDesc{Blend: pass.Keeps, ColorFactors: effects.Blend{Src: "dst", Dst: "zero"}}, 0, "vec4f(0.4)", nil)
	for _, tt := range []struct {
		ground string
		pass   pass.Definition
		want   color.NRGBA
	}{
		{"1, 0, 0, 1", blended(pass.Covers, "vec4f(0, 0.2, 0, 0.2)"), rgb(204, 51, 0)},
		{"1, 0, 0, 1", blended(pass.Transmits, "vec4f(0, 0.2, 0, 0.8)"), rgb(204, 51, 0)},
		{"1, 0, 0, 1", blended(pass.Keeps, "vec4f(0, 0.2, 0, 0.2)"), rgb(255, 51, 0)},
		{"1, 0, 0, 1", blended(pass.Replaces, "vec4f(0, 0.2, 0, 0.2)"), color.NRGBA{0, 255, 0, 51}},
		{"1, 0, 0, 1", multiplies, rgb(102, 0, 0)},
		{"0, 0, 0, 0.5", blended(pass.Covers, "vec4f(0, 0, 0, 0.2)"), color.NRGBA{A: 153}},
		{"0, 0, 0, 0.5", blended(pass.Transmits, "vec4f(0, 0, 0, 0.8)"), color.NRGBA{A: 153}},
		{"0, 0, 0, 0.4", blended(pass.Keeps, "vec4f(0, 0, 0, 0.8)"), color.NRGBA{A: 102}},
	} {
		r.Load(document(t, r, "fill(color: ["+tt.ground+"]).write(o0)"))
		expect(t, over(t, r, tt.pass), 2, 2, tt.want)
	}
}

func TestViewportAndScissorDoNotLeak(t *testing.T) {
	r := newRig(t, "")
	r.Load(document(t, r, "fill().write(o0)"))
	boxed := painter(pass.PipelineDesc{}, 0, "vec4f(0, 1, 0, 1)", func(c *pass.Context) {
		c.SetViewport(image.Rect(0, 0, 3, 3))
		c.SetScissor(image.Rect(1, -5, 50, 50))
	})
	picture := over(t, r, boxed, blended(pass.Keeps, "vec4f(0, 0, 1, 0)"))
	expect(t, picture, 1, 2, rgb(0, 255, 255))
	expect(t, picture, 0, 2, rgb(255, 0, 255))
	expect(t, picture, 1, 3, rgb(255, 0, 255))
}

// wall is at depth 0.2 on the left, and absent on the right.
const wall = `
-- wall.js --
passes: [{ program: "main", outputs: { color: "outputTex", geo: "outputGeo" } }],
-- wall/main.wgsl --
struct Out { @location(0) color: vec4f, @location(1) geo: vec4f }
@fragment fn main(@builtin(position) at: vec4f) -> Out { return Out(vec4f(0.2, 0, 0, 1), vec4f(0.5, 0.5, 1, select(1.0, 0.2, at.x < 3))); }
`

func TestSnapshots(t *testing.T) {
	r := newRig(t, wall)
	r.Options.Watch = []graph.NodeID{"wall1"}
	r.Load(document(t, r, "wall().write(o0)"))
	doubles := func() pass.Step {
		return painter(pass.PipelineDesc{}, pass.ColorSnapshot, "textureLoad(sceneColor, here, 0) * vec4f(2, 2, 2, 1)", nil)
	}
	depth := func() pass.Step {
		return painter(pass.PipelineDesc{Blend: pass.Keeps}, pass.DepthSnapshot, "vec4f(0, textureLoad(sceneDepth, here, 0).r / 2, 0, 0)", nil)
	}
	r.Frame(0)
	passes := func(steps ...pass.Step) (*image.NRGBA, int) {
		before := r.Engine.Stats().Passes
		return over(t, r, steps...), r.Engine.Stats().Passes - before
	}
	plain := func() pass.Step { return blended(pass.Keeps, "vec4f(0)") }
	_, base := passes(plain(), plain())

	picture, count := passes(doubles(), doubles())
	if expect(t, picture, 0, 0, rgb(204, 0, 0)); count != base+1 {
		t.Errorf("two readers of colour cost %d copies, want 1: the first can read the picture itself", count-base)
	}
	picture, count = passes(depth(), depth())
	expect(t, picture, 0, 0, rgb(51, 204, 0))
	if expect(t, picture, 5, 0, rgb(51, 0, 0)); count != base+1 {
		t.Errorf("two readers of depth cost %d copies, want 1", count-base)
	}
}

// shelf draws the upper half of an OpenGL clip space at z = 0: into a shadow map in Prepare, and then into
// the frame, in the green of that map's depth.
type shelf struct {
	cast, shade      *pass.Pipeline
	corners, indices *pass.Buffer
	shadow           *pass.Texture
}

func (s *shelf) init(d *pass.Device) error {
	desc := pass.PipelineDesc{DepthTest: true, DepthWrite: true, VertexBuffers: make([]shaders.VertexLayout, 1), WGSL: `
@group(0) @binding(0) var<uniform> camera: mat4x4f;
@group(0) @binding(1) var shadow: texture_2d<f32>;
@vertex fn place(@location(0) p: vec2f) -> @builtin(position) vec4f { return camera * vec4f(p, 0, 1); }
@fragment fn depthOnly() {}
@fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f { return vec4f(0, textureLoad(shadow, vec2i(at.xy), 0).r, 0, 1); }`}
	var errs [5]error
	s.cast, errs[0] = d.NewPipeline(desc)
	desc.EntryPoint = "shade"
	s.shade, errs[1] = d.NewPipeline(desc)
	s.corners, errs[2] = d.NewBuffer(32)
	s.indices, errs[3] = d.NewBuffer(24)
	s.shadow, errs[4] = d.NewTexture(pass.TextureDesc{Format: d.DepthFormat})
	return errors.Join(errors.Join(errs[:]...),
		s.corners.Write(0, pass.Bytes([]float32{-1, 0, 1, 0, -1, 1, 1, 1})), s.indices.Write(0, pass.Bytes([]uint32{0, 1, 2, 2, 1, 3})))
}

func (s *shelf) draw(c *pass.Context, p *pass.Pipeline) {
	camera := c.JitterClip(c.ClipCorrection)
	p.Set("camera", camera[:]...)
	p.Bind("shadow", s.shadow)
	c.Draw(p, pass.Call{Vertices: 6, VertexBuffers: []*pass.Buffer{s.corners}, Indices: s.indices})
}

func (s *shelf) pass() pass.Definition {
	return pass.Definition{
		Init: s.init,
		Prepare: func(c *pass.Context) {
			c.Into(pass.Target{Depth: s.shadow, Clear: true})
			s.draw(c, s.cast)
		},
		Draw: func(c *pass.Context) { s.draw(c, s.shade) },
	}
}

func TestShadowMapAndDepth(t *testing.T) {
	r := newRig(t, wall)
	r.Options.Watch = []graph.NodeID{"wall1"}
	doc := document(t, r, "wall().write(o0)")
	r.Load(doc)
	h, err := r.Engine.Passes().Register(new(shelf).pass())
	if err != nil {
		t.Fatal(err)
	}
	picture := r.Draw(engine.Frame{Passes: []pass.Handle{h}})
	expect(t, picture, 5, 5, rgb(0, 128, 0))
	expect(t, picture, 5, 0, rgb(51, 0, 0))
	expect(t, picture, 0, 5, rgb(51, 0, 0)) // the wall is nearer

	r.Options.Jitter = true
	r.Load(edit(t, doc, graph.SetSize{Width: 20, Height: 21}))
	picture = r.Draw(engine.Frame{Passes: []pass.Handle{h}, Samples: 4})
	expect(t, picture, 19, 20, rgb(0, 128, 0)) // the map has followed the size
	expect(t, picture, 19, 10, rgb(25, 64, 0)) // the edge halves this row
}

// lives counts the passes of user.tick that have started and not ended.
var lives int

func init() {
	pass.Add(pass.Effect{
		ID: "user.blendIn", Params: []effects.Param{pass.Slider("amount", 0.2, 0, 1), pass.Port("other")},
		New: func() []pass.Step {
			return []pass.Step{painter(pass.PipelineDesc{Blend: pass.Covers}, 0, "textureLoad(other, here, 0) * amount", nil)}
		},
	})
	pass.Add(pass.Effect{ID: "user.nearness", New: func() []pass.Step {
		return []pass.Step{painter(pass.PipelineDesc{}, pass.DepthSnapshot, "vec4f(textureLoad(sceneDepth, here, 0).r, 0, 0, 1)", nil)}
	}})
	pass.Add(pass.Effect{ID: "user.tick", Starter: true, Params: []effects.Param{pass.Toggle("broken", false)}, New: newTick})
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
				lives++
				if total, err = d.NewBuffer(4); err == nil {
					count, err = d.NewPipeline(pass.PipelineDesc{WGSL: source, EntryPoint: "count"})
				}
				return err
			},
			Dispatch: func(c *pass.Context) {
				if count.Bind("total", total); c.Value("broken").Num != 0 {
					c.Fail(errors.New("it broke"))
				} else if !c.Again {
					c.Dispatch(count, 1, 1, 1)
				}
			},
			Dispose: func(*pass.Device) { lives-- },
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
	expectRed(t, r, "a new plan", engine.Frame{Hold: true}, 3)
	expectRed(t, r, "drawing a frame again", engine.Frame{Again: true}, 3)
	before := r.Engine.Stats()
	r.Frame(4)
	if after := r.Engine.Stats(); after.Created != before.Created || after.Submits != before.Submits+1 {
		t.Errorf("a frame went from %+v to %+v; want no object and one submit", before, after)
	}

	r.Load(document(t, r, "tick(broken: true).write(o0)"))
	_, err := r.Engine.Draw(engine.Frame{Clock: plan.Clock{FPS: 1}})
	var faults diag.List
	if !errors.As(err, &faults) || !slices.ContainsFunc(faults, func(d diag.Diagnostic) bool { return d.Node == "tick1" && strings.Contains(d.Message, "it broke") }) {
		t.Errorf("a failing pass gives %v", err)
	}
	if r.Load(document(t, r, "fill().write(o0)")); lives != 0 {
		t.Errorf("%d passes were never disposed of", lives)
	}
}
