package dsl

import (
	"slices"

	"github.com/weft/weft/effects"
)

// inheritedUniforms lists the uniforms that an effect reads without setting them, and so takes from
// the effects before it in its chain.
func inheritedUniforms(def *effects.Definition) []string {
	var names []string
	read := func(name string) {
		if p, ok := def.Param(name); ok {
			name = p.Uniform
		}
		if name != "" && !setsUniform(def, name) && effects.BuiltinNamed(name) == effects.NotBuiltin && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, t := range def.Textures {
		read(t.Width.Uniform)
		read(t.Height.Uniform)
	}
	for i := range def.Passes {
		pass := &def.Passes[i]
		read(pass.RepeatBy)
		read(pass.Count.Uniform)
		for _, p := range slices.Concat(pass.RunIf, pass.SkipIf) {
			read(p.Uniform)
		}
		for _, b := range pass.Uniforms {
			read(b.Value)
		}
	}
	return names
}

func setsUniform(def *effects.Definition, name string) bool {
	for i := range def.Params {
		p := &def.Params[i]
		if p.Uniform == name && !p.IsPort() || p.ColorModeUniform == name ||
			slices.ContainsFunc(p.Presets, func(preset effects.Preset) bool { return preset.Uniform == name }) {
			return true
		}
	}
	return false
}
