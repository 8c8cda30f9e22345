package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// jitter gives a draw the frame's jitter if it draws a picture. Any other has none: a smaller texture
// follows the pictures that it is made from, and the state of a simulation is not to be shaken.
func (c *compiler) jitter(p *Pass) {
	program := c.plan.Programs[p.Program]
	i := slices.IndexFunc(program.Uniforms.Fields, func(f shaders.Field) bool { return f.Name == shaders.JitterUniform })
	if i < 0 {
		return
	}
	p.Uniforms[i] = 0
	if len(p.Targets) == 0 || p.Viewport != (Viewport{}) {
		return
	}
	t := &c.textures[p.Targets[0].Texture]
	shapes := p.Vertices != 3 || p.Instances > 0 || p.InstancesBy != 0
	if t.Width == c.doc.Width && t.Height == c.doc.Height && (t.Lifetime == Transient || shapes) {
		p.Uniforms[i] = c.plan.Jitter
	}
}

// SetJitter moves the pictures of a plan with Options.Jitter by a part of a pixel.
func (v *Values) SetJitter(offset [2]float64) {
	v.current[v.plan.Jitter] = effects.Vector(offset[0], offset[1], offset[0]/float64(v.plan.Width), offset[1]/float64(v.plan.Height))
}
