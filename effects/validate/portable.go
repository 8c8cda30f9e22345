package validate

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
)

// portableFormat is the format of a texture that a Portable effect draws to without declaring it.
const portableFormat = "rgba8unorm"

// portablePasses reads the passes of a definition.json, which may leave out both its passes and its textures.
func (c *checker) portablePasses(effect field) {
	passes := effect.get("passes")
	starter := effect.get("starter")
	starts := c.flag(starter)
	if !passes.given() {
		c.impliedPass(passes, starts)
		return
	}
	for _, pass := range passes.Children {
		if outputs := pass.Get("outputs"); outputs != nil {
			c.impliedTextures(outputs.Children)
		}
	}
	c.passes(passes)
	if starter.is(tree.Bool) && !c.broken && starts != c.def.IsStarter() {
		c.warn(starter, "bad-value", `an effect takes an input if a pass reads "inputTex"`,
			"is %t, but the passes say otherwise", starts)
	}
}

// impliedTextures declares each texture that a Portable effect draws to without declaring it.
func (c *checker) impliedTextures(outputs []*tree.Node) {
	for _, output := range outputs {
		name := output.Text
		_, declared := c.def.Texture(name)
		supplied := slices.Contains(chainOutputs, name) || slices.Contains(chainInputs, name) || effects.IsShared(name)
		if output.Kind == tree.String && !declared && !supplied && len(c.def.Textures) < maxTextures {
			texture := effects.Texture{Name: name, Span: output.Span, Format: portableFormat}
			c.def.Textures = append(c.def.Textures, texture)
		}
	}
}

// impliedPass adds the pass of a Portable effect that declares none. Its program is "main", or else the one that is
// named after the effect, or else the first.
func (c *checker) impliedPass(passes field, starts bool) {
	programs := c.programsIn(c.job.Dir(), "wgsl")
	if programs == nil {
		programs = c.programsIn(c.job.Dir(), "glsl")
	}
	name := "main"
	switch {
	case programs == nil || slices.Contains(programs, name):
	case slices.Contains(programs, c.def.ID.Func()):
		name = c.def.ID.Func()
	default:
		name = programs[0]
	}
	passes.Node = &tree.Node{Kind: tree.String, Text: name}
	pass := effects.Pass{
		Name: name, Span: passes.at, Program: c.program(passes), Repeat: 1,
		Outputs: []effects.Binding{{Key: "color", Value: effects.OutputTex}},
	}
	if !starts {
		pass.Inputs = []effects.Binding{{Key: effects.InputTex, Value: effects.InputTex}}
	}
	c.def.Passes = []effects.Pass{pass}
}
