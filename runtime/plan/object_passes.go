package plan

import (
	"maps"
	"slices"

	"github.com/weft/weft/effects"
)

// emitShaderPass adds one of the passes that a node's effect declares. A pass that works on the objects of a 3D scene
// is added once for each of them.
func emitShaderPass(n *node, index int) {
	spec := &n.Def.Passes[index]
	switch {
	case n.Def.Objects == nil:
		n.compiler.addPass(shaderPass(n, index))
	case n.Def.Objects.IsChangedBy(spec):
		for i, o := range n.changed {
			emitForObject(n, index, o, i, nil)
		}
	case spec.Each != "":
		for i, o := range n.selectObjects(spec.Each, n.sceneOfPasses()) {
			emitForObject(n, index, o, i, o.spans)
		}
	default:
		emitForObject(n, index, newObject(), 0, nil)
	}
}

// sceneOfPasses returns the objects among which the node's passes select: those that it has changed, if it gives
// a 3D scene, and otherwise those that come in.
func (n *node) sceneOfPasses() []*object {
	if n.Def.Objects.Gives {
		return n.out.objects
	}
	return n.incomingObjects()
}

// emitForObject adds a pass that sees the attributes of one object. It runs only while all the spans are on.
func emitForObject(n *node, index int, o *object, number int, spans []SlotID) {
	c := n.compiler
	textures := n.textures
	uniforms := n.scope.uniforms
	n.textures = maps.Clone(textures)
	n.scope.uniforms = maps.Clone(uniforms)
	maps.Copy(n.textures, o.textures)
	maps.Copy(n.scope.uniforms, o.values)
	n.scope.setConstant(effects.ObjectIndex, effects.Number(float64(number)))

	depth := n.Def.Passes[index].Depth.Texture
	_, isLayered := effects.Lookup(n.Def.Objects.Layers, depth)
	layers := 1
	if isLayered {
		layers = c.textures[n.textures[depth]].Layers
	}
	// A plan with too many passes is refused, so there is no need to finish it.
	for layer := 0; layer < layers && len(c.plan.Passes) <= MaxPasses; layer++ {
		n.scope.setConstant(effects.ObjectLayer, effects.Number(float64(layer)))
		pass := shaderPass(n, index)
		if isLayered {
			drawToLayer(&pass, layer)
		}
		for _, span := range spans {
			pass.SkipIf = append(pass.SkipIf, Predicate{Slot: span, Equals: effects.Number(0)})
		}
		if c.settleConditions(&pass.Schedule) {
			c.addPass(pass)
		}
	}
	n.textures = textures
	n.scope.uniforms = uniforms
}

// drawToLayer points all the draws of a pass at one layer of their depth texture.
func drawToLayer(pass *Pass, layer int) {
	for step := range pass.Steps() {
		if draw, ok := step.Work.(*Draw); ok && draw.Depth != nil {
			draw.Depth.Layer = layer
		}
	}
}

// settleConditions removes the conditions that test a constant, such as a total. It reports whether the pass can run.
func (c *compiler) settleConditions(s *Schedule) bool {
	isConstant := func(p Predicate) bool { return c.plan.Slots[p.Slot].Kind == ConstantSlot }
	holds := func(p Predicate) bool { return isConstant(p) && c.plan.Slots[p.Slot].Value.Or(0) == p.Equals.Num }
	fails := func(p Predicate) bool { return isConstant(p) && !holds(p) }
	if slices.ContainsFunc(s.RunIf, fails) || slices.ContainsFunc(s.SkipIf, holds) {
		return false
	}
	s.RunIf = slices.DeleteFunc(s.RunIf, isConstant)
	s.SkipIf = slices.DeleteFunc(s.SkipIf, isConstant)
	return true
}
