package author

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/effects/tree"
)

// This file writes an adapted effect's definition, with only the fields that Noisemaker knows.

// definitionNode returns the definition of an effect that has the adaptation's textures and passes.
func (a *adaptation) definitionNode(def *effects.Definition) *tree.Node {
	globals := fieldsOf()
	for i := range def.Params {
		if p := &def.Params[i]; p.Type != effects.TypeFile {
			put(globals, p.Name, paramNode(def, p))
		}
	}
	textures := fieldsOf()
	for _, t := range a.textures {
		put(textures, t.Name, fieldsOf(
			keyed("width", dimensionNode(t.Width)),
			keyed("height", dimensionNode(t.Height)),
			keyed("format", textNode(t.Format)),
			keyed("mipmaps", flagNode(t.Mipmaps)),
			keyed("persistent", flagNode(t.Persistent)),
		))
	}
	// In Noisemaker, an effect that draws no picture must say that it hands on the one that it was given.
	output := a.textureName(def.OutputTex)
	draws := (&effects.Definition{Passes: a.passes}).Writes(effects.OutputTex)
	if !draws && !def.IsStarter() {
		output = cmp.Or(output, effects.InputTex)
	}
	root := fieldsOf(
		keyed("name", textNode(def.Name)),
		keyed("namespace", textNode(effects.UserNamespace)),
		keyed("func", textNode(a.fn)),
		keyed("description", textNode(def.Description)),
		keyed("tags", listOf(def.Tags, textNode)),
		keyed("starter", valueNode(effects.Bool(def.IsStarter()))),
		keyed("globals", globals),
		keyed("textures", textures),
		keyed("outputTex", textNode(output)),
		keyed("outputTex3d", textNode(a.textureName(def.OutputVolume))),
		keyed("outputGeo", textNode(a.textureName(def.OutputGeometry))),
		keyed("externalTexture", textNode(def.ExternalTexture)),
		keyed("externalMesh", textNode(def.ExternalMesh)),
	)
	if len(def.Meshes) > 0 {
		const file = "meshes/default.obj"
		a.contents[file] = []byte(def.Meshes[0].Source)
		put(root, "builtinMeshes", fieldsOf(keyed(def.Meshes[0].Name, textNode(file))))
	}
	put(root, "passes", listOf(a.passes, func(pass effects.Pass) *tree.Node { return a.passNode(root, &pass) }))
	putLayouts(root, a.programs)
	return root
}

func paramNode(def *effects.Definition, p *effects.Param) *tree.Node {
	kind := p.Type
	if kind == effects.TypeMember {
		kind = effects.TypeInt // Its members are its choices, which need no enum.
	}
	node := fieldsOf(
		keyed("type", textNode(string(kind))),
		keyed("default", valueNode(p.Default)),
		keyed("min", valueNode(p.Min)),
		keyed("max", valueNode(p.Max)),
		keyed("step", valueNode(p.Step)),
		keyed("define", textNode(p.Define)),
		keyed("colorModeUniform", textNode(p.ColorModeUniform)),
	)
	if !p.IsPort() {
		setText(node, "uniform", p.Uniform)
	}
	if p.Choices != nil {
		choices := set(node, "choices", tree.Object)
		for _, choice := range p.Choices {
			put(choices, choice.Name, cmp.Or(valueNode(choice.Value), new(tree.Node)))
		}
	}
	put(node, "ui", fieldsOf(
		keyed("label", textNode(p.UI.Label)),
		keyed("control", controlNode(p)),
		keyed("category", textNode(p.UI.Category)),
		keyed("hint", textNode(p.UI.Hint)),
		keyed("buttonLabel", textNode(p.UI.ButtonLabel)),
		keyed("enabledBy", conditionNode(def, p.UI.EnabledBy)),
	))
	return node
}

// controlNode returns nil where Noisemaker is to choose the control by the type.
func controlNode(p *effects.Param) *tree.Node {
	known := []effects.Control{
		effects.SliderControl, effects.DropdownControl, effects.CheckboxControl, effects.ColorControl,
		effects.ButtonControl,
	}
	switch {
	case p.UI.Control == effects.NoControl && !p.IsPort():
		return valueNode(effects.Bool(false))
	case slices.Contains(known, p.UI.Control):
		return textNode(string(p.UI.Control))
	case p.Type == effects.TypeVec3:
		return textNode("vector3")
	}
	return nil
}

// conditionNode returns nil for a condition that always holds, or that tests a parameter which the effect has lost.
func conditionNode(def *effects.Definition, c effects.Condition) *tree.Node {
	if c.Terms != nil {
		terms := listOf(c.Terms, func(term effects.Condition) *tree.Node { return conditionNode(def, term) })
		if slices.Contains(terms.Children, nil) {
			return nil
		}
		if c.Op == effects.Not {
			terms = terms.Children[0]
		}
		return fieldsOf(keyed(string(c.Op), terms))
	}
	if p, ok := def.Param(c.Param); !ok || p.Type == effects.TypeFile {
		return nil
	}
	operands := listOf(c.Operands, valueNode)
	switch {
	case operands == nil:
		return textNode(c.Param)
	case c.Op != effects.In && c.Op != effects.NotIn:
		operands = operands.Children[0]
	}
	return fieldsOf(keyed("param", textNode(c.Param)), keyed(string(c.Op), operands))
}

func dimensionNode(d effects.Dimension) *tree.Node {
	switch d.Kind {
	case effects.FixedSize:
		return numberNode(d.N)
	case effects.PercentSize:
		return textNode(fmt.Sprint(d.N, "%"))
	case effects.ScaledSize:
		clamp := fieldsOf(keyed("min", valueNode(d.Min)), keyed("max", valueNode(d.Max)))
		return fieldsOf(keyed("scale", numberNode(d.N)), keyed("clamp", clamp))
	case effects.DividedSize:
		return fieldsOf(keyed("screenDivide", textNode(d.Uniform)), keyed("default", valueNode(d.Default)))
	case effects.ParamSize:
		return fieldsOf(
			keyed("param", textNode(d.Uniform)),
			keyed("paramDefault", valueNode(d.ParamDefault)),
			keyed("default", valueNode(d.Default)),
			keyed("multiply", valueNode(d.Multiply)),
			keyed("power", valueNode(d.Power)),
		)
	}
	return textNode("screen")
}

func (a *adaptation) passNode(root *tree.Node, pass *effects.Pass) *tree.Node {
	node := fieldsOf(
		keyed("name", textNode(pass.Name)),
		keyed("program", textNode(pass.Program)),
		keyed("outputs", a.bindingsNode(root, pass.Outputs)),
		keyed("drawMode", textNode(string(pass.DrawMode))),
		keyed("count", textNode(pass.Count.Of)),
		keyed("countUniform", textNode(pass.Count.Uniform)),
		keyed("repeat", textNode(pass.RepeatBy)),
	)
	for key, bindings := range bindingsOf(pass) {
		if len(bindings) > 0 || key == "inputs" {
			put(node, key, a.bindingsNode(root, bindings))
		}
	}
	if pass.Count.Fixed > 0 {
		put(node, "count", numberNode(pass.Count.Fixed))
	}
	if pass.Repeat > 1 {
		put(node, "repeat", numberNode(pass.Repeat))
	}
	if len(pass.Outputs) > 1 {
		put(node, "drawBuffers", numberNode(len(pass.Outputs)))
	}
	if pass.Workgroups != [3]int{} {
		put(node, "workgroups", listOf(pass.Workgroups[:], numberNode))
	}
	if pass.Blend != (effects.Blend{}) {
		put(node, "blend", listOf([]string{pass.Blend.Src, pass.Blend.Dst}, blendFactorNode))
	}
	if pass.RunIf != nil || pass.SkipIf != nil {
		put(node, "conditions", fieldsOf(
			keyed("runIf", listOf(pass.RunIf, a.predicateNode)),
			keyed("skipIf", listOf(pass.SkipIf, a.predicateNode)),
		))
	}
	return node
}

// blendFactorNode spells a factor as GL does, which both of Noisemaker's back ends read.
func blendFactorNode(factor string) *tree.Node {
	return textNode(strings.ToUpper(strings.ReplaceAll(factor, "-", "_")))
}

// predicateNode gives the operand the type of its parameter, because Noisemaker does not take 1 for true.
func (a *adaptation) predicateNode(test effects.Predicate) *tree.Node {
	if p, ok := a.Definition.ParamFor(chain.UniformFor(a.Definition, test.Uniform)); ok && p.Default.IsScalar() {
		test.Equals.Kind = p.Default.Kind
	}
	return fieldsOf(keyed("uniform", textNode(test.Uniform)), keyed("equals", valueNode(test.Equals)))
}
