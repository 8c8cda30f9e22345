package dsl

import (
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// inherited holds the result of findInherited for each definition that is still in use. Finding it
// takes building the shaders, and an editor exports after every edit.
var inherited sync.Map // weak.Pointer[effects.Definition] to []string

// inheritedUniforms lists the uniforms that an effect reads without setting them, and so takes from
// the effects before it in its chain.
func inheritedUniforms(def *effects.Definition) []string {
	key := weak.Make(def)
	names, known := inherited.Load(key)
	if !known {
		names = findInherited(def)
		inherited.Store(key, names)
		runtime.AddCleanup(def, func(key weak.Pointer[effects.Definition]) { inherited.Delete(key) }, key)
	}
	return names.([]string)
}

func findInherited(def *effects.Definition) []string {
	var names []string
	uniform := func(name string) string {
		if p, ok := def.Param(name); ok {
			return p.Uniform
		}
		return name
	}
	supplied := func(name string) bool {
		return name != "" && (setsUniform(def, name) || effects.BuiltinNamed(name) != effects.NotBuiltin)
	}
	read := func(name string) {
		if name != "" && !supplied(name) && !supplied(uniform(name)) && !slices.Contains(names, name) {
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
		for _, field := range uniformFields(def, pass) {
			mapped, _ := effects.Lookup(pass.Uniforms, field.Name)
			if mapped, name := uniform(mapped), field.Name; !supplied(mapped) && !supplied(name) {
				read(mapped)
				read(name)
			}
		}
	}
	return names
}

// uniformFields returns the uniforms that a pass reads; none if its shader is faulty.
func uniformFields(def *effects.Definition, pass *effects.Pass) []shaders.Field {
	module, _ := shaders.Parse(def.Programs[pass.Program].Source)
	if module == nil {
		return nil
	}
	program, _ := module.Build(def.ShaderOptions(pass, func(p *effects.Param) effects.Value { return p.Default }))
	if program == nil {
		return nil
	}
	return program.Uniforms.Fields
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
