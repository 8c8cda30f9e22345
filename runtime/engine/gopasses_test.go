package engine_test

import (
	"errors"
	"image"
	"image/color"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/shaders"
)

// fullScreenPass returns a pass that draws one fragment function, whose position is `at`, over the frame.
func fullScreenPass(desc pass.PipelineDesc, reads pass.Reads, body string, before func(*pass.Context)) pass.Definition {
	desc.WGSL = `@group(0) @binding(0) var sceneColor: texture_2d<f32>;
@group(0) @binding(1) var sceneDepth: texture_2d<f32>;
@group(0) @binding(2) var other: texture_2d<f32>;
@group(0) @binding(3) var<uniform> amount: f32;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let here = vec2i(at.xy);
  return ` + body + ";\n}\n" + desc.WGSL
	var p *pass.Pipeline
	return pass.Definition{
		Label: "fullScreenPass", Reads: reads,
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
	return fullScreenPass(pass.PipelineDesc{Blend: blend}, 0, color, nil)
}

// drawOver draws a frame of the current plan with passes over it.
func drawOver(t *testing.T, r *enginetest.Rig, steps ...pass.Step) *image.NRGBA {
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
	multiply := pass.PipelineDesc{Blend: pass.Keeps, ColorFactors: effects.Blend{Src: "dst", Dst: "zero"}}
	multiplies := fullScreenPass(multiply, 0, "vec4f(0.4)", nil)
	for _, tt := range []struct {
		background string
		pass       pass.Definition
		want       color.NRGBA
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
		r.Load(document(t, r, "fill(color: ["+tt.background+"]).write(o0)"))
		expect(t, drawOver(t, r, tt.pass), 2, 2, tt.want)
	}
}

func TestViewportAndScissorDoNotLeak(t *testing.T) {
	r := newRig(t, "")
	r.Load(document(t, r, "fill().write(o0)"))
	boxed := fullScreenPass(pass.PipelineDesc{}, 0, "vec4f(0, 1, 0, 1)", func(c *pass.Context) {
		c.SetViewport(image.Rect(0, 0, 3, 3))
		c.SetScissor(image.Rect(1, -5, 50, 50))
	})
	picture := drawOver(t, r, boxed, blended(pass.Keeps, "vec4f(0, 0, 1, 0)"))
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
@fragment fn main(@builtin(position) at: vec4f) -> Out {
  return Out(vec4f(0.2, 0, 0, 1), vec4f(0.5, 0.5, 1, select(1.0, 0.2, at.x < 3)));
}
`

func TestSnapshots(t *testing.T) {
	r := newRig(t, wall)
	r.Options.Watch = []graph.NodeID{"wall1"}
	r.Load(document(t, r, "wall().write(o0)"))
	doubles := func() pass.Step {
		const body = "textureLoad(sceneColor, here, 0) * vec4f(2, 2, 2, 1)"
		return fullScreenPass(pass.PipelineDesc{}, pass.ColorSnapshot, body, nil)
	}
	depth := func() pass.Step {
		const body = "vec4f(0, textureLoad(sceneDepth, here, 0).r / 2, 0, 0)"
		return fullScreenPass(pass.PipelineDesc{Blend: pass.Keeps}, pass.DepthSnapshot, body, nil)
	}
	r.Frame(0)
	passes := func(steps ...pass.Step) (*image.NRGBA, int) {
		before := r.Engine.Stats().Passes
		return drawOver(t, r, steps...), r.Engine.Stats().Passes - before
	}
	plain := func() pass.Step { return blended(pass.Keeps, "vec4f(0)") }
	_, base := passes(plain(), plain())

	picture, count := passes(doubles(), doubles())
	expect(t, picture, 0, 0, rgb(204, 0, 0))
	if count != base+1 {
		t.Errorf("two readers of colour cost %d copies, want 1: the first can read the picture itself", count-base)
	}
	picture, count = passes(depth(), depth())
	expect(t, picture, 0, 0, rgb(51, 204, 0))
	expect(t, picture, 5, 0, rgb(51, 0, 0))
	if count != base+1 {
		t.Errorf("two readers of depth cost %d copies, want 1", count-base)
	}
}

// shadowedQuad covers the upper half of an OpenGL clip space, at z = 0. Prepare draws it into a shadow map.
// Draw then draws it into the frame, with the map's depth as its green.
type shadowedQuad struct {
	cast, shade      *pass.Pipeline
	corners, indices *pass.Buffer
	shadow           *pass.Texture
}

func (s *shadowedQuad) init(d *pass.Device) error {
	desc := pass.PipelineDesc{DepthTest: true, DepthWrite: true, VertexBuffers: make([]shaders.VertexLayout, 1), WGSL: `
@group(0) @binding(0) var<uniform> camera: mat4x4f;
@group(0) @binding(1) var shadow: texture_2d<f32>;
@vertex fn place(@location(0) p: vec2f) -> @builtin(position) vec4f { return camera * vec4f(p, 0, 1); }
@fragment fn depthOnly() {}
@fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return vec4f(0, textureLoad(shadow, vec2i(at.xy), 0).r, 0, 1);
}`}
	var errs [5]error
	s.cast, errs[0] = d.NewPipeline(desc)
	desc.EntryPoint = "shade"
	s.shade, errs[1] = d.NewPipeline(desc)
	s.corners, errs[2] = d.NewBuffer(32)
	s.indices, errs[3] = d.NewBuffer(24)
	s.shadow, errs[4] = d.NewTexture(pass.TextureDesc{Format: d.DepthFormat})
	return errors.Join(
		errors.Join(errs[:]...),
		s.corners.Write(0, pass.Bytes([]float32{-1, 0, 1, 0, -1, 1, 1, 1})),
		s.indices.Write(0, pass.Bytes([]uint32{0, 1, 2, 2, 1, 3})),
	)
}

func (s *shadowedQuad) draw(c *pass.Context, p *pass.Pipeline) {
	camera := c.JitterClip(c.ClipCorrection)
	p.Set("camera", camera[:]...)
	p.Bind("shadow", s.shadow)
	c.Draw(p, pass.Call{Vertices: 6, VertexBuffers: []*pass.Buffer{s.corners}, Indices: s.indices})
}

func (s *shadowedQuad) pass() pass.Definition {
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
	h, err := r.Engine.Passes().Register(new(shadowedQuad).pass())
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
