package plan

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// The first two of a GoPass's Bindings. The rest are the node's ports.
const (
	GoPicture = iota
	GoGeometry
)

// goPass returns the one pass of a node that is written in Go.
func (c *compiler) goPass(n *node) Pass {
	spec := &n.def.Passes[0]
	p := Pass{
		Kind: GoPass, Node: n.index, Name: spec.Name, Span: spec.Span, Repeat: 1,
		Targets:  []Target{{Name: effects.OutputTex, Texture: c.target(n, effects.OutputTex), Overwrites: true}},
		Geometry: int(n.in.signals[effects.Geometry]), Stateful: n.def.Stateful,
	}
	program := &shaders.Program{}
	read := func(name string, id TextureID) {
		if id == noTexture {
			id = c.blank(pixelDesc)
		}
		program.Resources = append(program.Resources, shaders.Resource{Name: name, Kind: shaders.Texture})
		p.Bindings = append(p.Bindings, Binding{Texture: id, Level: AllLevels})
	}
	take := func(name string) {
		program.Uniforms.Fields = append(program.Uniforms.Fields, shaders.Field{Name: name})
		p.Uniforms = append(p.Uniforms, c.uniform(n, nil, name))
	}
	read(effects.InputTex, n.in.signals[effects.Picture])
	read(effects.InputGeo, n.in.signals[effects.Geometry])
	take("frame") // nothing says that it stands still
	for i := range n.def.Params {
		if param := &n.def.Params[i]; param.IsPort() {
			read(param.Name, n.textures[param.Name])
		} else {
			take(param.Uniform)
		}
	}
	p.Program = c.program(program)
	return p
}
