package dsl

import (
	"slices"

	"github.com/weft/weft/effects"
)

// traits says what an effect takes from its chain and gives to it.
// The zero traits, of an effect that does not run, take and give nothing.
type traits struct {
	takesPicture, takesVolume, takesGeometry bool
	makesPicture, makesVolume, makesGeometry bool
	startsStream, loadsMesh                  bool
	readsSelf                                bool
	reads, writes                            []string // shared textures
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
		takesVolume:   def.Reads(effects.InputVolume),
		takesGeometry: def.Reads(effects.InputGeo),
		makesPicture:  def.Writes(effects.OutputTex) || own(def.OutputTex, effects.InputTex),
		makesVolume:   def.Writes(effects.OutputVolume) || own(def.OutputVolume, effects.InputVolume),
		makesGeometry: def.Writes(effects.OutputGeo) || own(def.OutputGeometry, effects.InputGeo),
		startsStream:  def.StartsStream(),
		loadsMesh:     def.ExternalMesh != "",
		readsSelf:     def.Reads(effects.SelfTex, effects.FeedbackTex),
	}
	for _, pass := range def.Passes {
		t.reads = appendShared(t.reads, pass.Inputs)
		t.writes = appendShared(appendShared(t.writes, pass.Outputs), pass.StorageTextures)
		t.takesPicture = t.takesPicture || slices.ContainsFunc(pass.Inputs, func(b effects.Binding) bool { return effects.IsChainInput(b.Value) })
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
