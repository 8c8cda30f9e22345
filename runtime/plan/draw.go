package plan

import (
	"slices"

	"github.com/weft/weft/effects"
)

// defaultPoints is drawn by a pass that gives no count.
const defaultPoints = 1000

// draw completes a render pass.
func (c *compiler) draw(n *node, spec *effects.Pass, p *Pass) {
	program := c.plan.Programs[p.Program]
	for _, out := range spec.Outputs[:min(len(spec.Outputs), program.Targets)] {
		p.Targets = append(p.Targets, Target{Name: out.Value, Texture: c.target(n, out.Value), Clear: spec.Clear})
	}
	if len(p.Targets) == 0 {
		return
	}
	c.matchSizes(p.Targets)
	extent := c.textures[p.Targets[0].Texture].TextureDesc
	p.Raster = Raster{Points: spec.DrawMode == effects.DrawPoints, DepthTest: spec.DrawMode == effects.DrawTriangles, Blend: spec.Blend}
	if p.Raster.DepthTest {
		p.Depth = c.newTexture(Texture{TextureDesc: TextureDesc{Width: extent.Width, Height: extent.Height, Format: "depth24plus", Levels: 1}})
	}
	p.Viewport = c.viewport(n, spec, extent)
	c.count(n, spec, p, extent)
	covers := spec.DrawMode == effects.DrawFullScreen && program.FullScreen && !program.Discards &&
		p.Viewport == Viewport{} && spec.Blend == effects.Blend{}
	for i := range p.Targets {
		p.Targets[i].Overwrites = covers || spec.Clear
	}
}

// matchSizes gives shared targets that nothing declared the size of one that is drawn with them,
// so that a particle effect runs even with no emitter before it.
func (c *compiler) matchSizes(targets []Target) {
	declared := slices.IndexFunc(targets, func(t Target) bool { return c.textures[t.Texture].spec.Name != "" })
	for _, target := range targets {
		if t := &c.textures[target.Texture]; declared >= 0 && t.owner != nil && t.spec.Name == "" {
			model := &c.textures[targets[declared].Texture]
			t.Width, t.Height = model.Width, model.Height
		}
	}
}

// viewport returns the pass's box within its target, or the zero Viewport if that is all of it.
func (c *compiler) viewport(n *node, spec *effects.Pass, target TextureDesc) Viewport {
	v := spec.Viewport
	if !v.Set {
		return Viewport{}
	}
	value := c.sizer(n)
	width, height := v.Width.Resolve(c.doc.Width, value(v.Width.Uniform)), v.Height.Resolve(c.doc.Height, value(v.Height.Uniform))
	if id := n.textures[v.Width.InputOverride]; id != noTexture {
		width = c.textures[id].Width
	}
	if id := n.textures[v.Height.InputOverride]; id != noTexture {
		height = c.textures[id].Height
	}
	x, y := min(max(float32(v.X), 0), float32(target.Width-1)), min(max(float32(v.Y), 0), float32(target.Height-1))
	box := Viewport{x, y, min(float32(width), float32(target.Width)-x), min(float32(height), float32(target.Height)-y)}
	if box == (Viewport{Width: float32(target.Width), Height: float32(target.Height)}) {
		return Viewport{}
	}
	return box
}

// count sets how many vertices a pass draws.
func (c *compiler) count(n *node, spec *effects.Pass, p *Pass, target TextureDesc) {
	p.Vertices, p.CountScale = 3, 1
	if spec.DrawMode == effects.DrawFullScreen {
		return
	}
	if spec.DrawMode == effects.DrawBillboards {
		p.CountScale = 6
	}
	count := spec.Count.Fixed
	if spec.Count.Of != "" {
		counted := target
		if spec.Count.Of == "input" || spec.DrawMode == effects.DrawTriangles {
			for _, key := range []string{effects.InputTex, "meshPositions", "xyzTex"} { // the last wins
				if name, _ := effects.Lookup(spec.Inputs, key); n.textures[name] != noTexture {
					counted = c.textures[n.textures[name]].TextureDesc
				}
			}
		}
		count = counted.Width * counted.Height
	}
	if count == 0 && spec.DrawMode != effects.DrawTriangles {
		count = defaultPoints
	}
	if count > 0 {
		p.Vertices = min(count, MaxVertices) * p.CountScale
	}
	p.Count = c.control(n, spec, spec.Count.Uniform)
}
