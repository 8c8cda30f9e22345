package dsl

import (
	"slices"

	"github.com/weft/weft/effects"
)

// traits says what an effect takes from its chain and gives to it.
// The zero traits, of an effect that does not run, take and give nothing.
type traits struct {
	takes, makes            [effects.Geometry + 1]bool // by signal
	startsStream, makesMesh bool
	readsSelf               bool
	reads, writes           []string // shared textures
}

// traitCache works out each effect's traits once.
type traitCache map[*effects.Definition]*traits

func (c traitCache) of(def *effects.Definition) *traits {
	t, ok := c[def]
	if !ok {
		t = traitsOf(def)
		c[def] = t
	}
	return t
}

func traitsOf(def *effects.Definition) *traits {
	if def == nil {
		return &traits{}
	}
	own := func(name, handedOn string) bool { return name != "" && name != handedOn }
	t := &traits{
		takes: [...]bool{effects.Volume: def.Reads(effects.InputVolume), effects.Geometry: def.Reads(effects.InputGeo)},
		makes: [...]bool{
			effects.Picture:  def.Writes(effects.OutputTex) || own(def.OutputTex, effects.InputTex),
			effects.Volume:   def.Writes(effects.OutputVolume) || own(def.OutputVolume, effects.InputVolume),
			effects.Geometry: def.Writes(effects.OutputGeo) || own(def.OutputGeometry, effects.InputGeo),
		},
		startsStream: def.StartsStream(),
		makesMesh:    def.Gives() == effects.MeshSignal,
		readsSelf:    def.Reads(effects.SelfTex, effects.FeedbackTex),
	}
	for _, pass := range def.Passes {
		t.reads = appendShared(t.reads, pass.Inputs)
		t.writes = appendShared(appendShared(t.writes, pass.Outputs), pass.StorageTextures)
		if slices.ContainsFunc(pass.Inputs, func(b effects.Binding) bool { return effects.IsChainInput(b.Value) }) {
			t.takes[effects.Picture] = true
		}
	}
	return t
}

func appendShared(names []string, bindings []effects.Binding) []string {
	for _, b := range bindings {
		if effects.IsShared(b.Value) && !slices.Contains(names, b.Value) {
			names = append(names, b.Value)
		}
	}
	return names
}
