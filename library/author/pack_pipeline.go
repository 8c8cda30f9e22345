package author

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/shaders"
)

// Noisemaker cannot run an effect that has render pipelines, however its shaders are written. Such an effect is packed
// for Weft alone, so its passes keep their entry points and their constants.

// hasPipelines reports whether the effect uses the fields of render pipelines.
func (p *packer) hasPipelines() bool {
	isPipeline := func(pass effects.Pass) bool {
		return pass.DrawMode == effects.DrawVertices || pass.Views != nil || pass.SamplerStates != nil
	}
	hasDraws := func(pass *tree.Node) bool { return pass.Get("draws") != nil }
	return slices.ContainsFunc(p.Definition.Passes, isPipeline) ||
		slices.ContainsFunc(children(p.Fields, "passes"), hasDraws)
}

// addProgramAsWritten adds the program of a pass, with its includes flattened.
func (p *packer) addProgramAsWritten(pass *effects.Pass) packedProgram {
	if p.Definition.Programs[pass.Program].Source.Language == shaders.GLSL {
		return p.addProgram(pass, programRequest{})
	}
	module, _, opts := build(p.Definition, pass)
	text := module.Flatten(opts)
	packed := packedProgram{name: p.programName(pass, text), layout: opts.Layout, isAsWritten: true}
	p.contents["wgsl/"+packed.name+".wgsl"] = []byte(text)
	return packed
}

// drawsOf returns the objects of a pass that each stand for one entry of the definition's Passes.
func drawsOf(pass *tree.Node) []*tree.Node {
	if draws := children(pass, "draws"); draws != nil {
		return draws
	}
	return []*tree.Node{pass}
}
