package isf

import (
	"slices"

	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// known returns what is the same for a step in every frame, at every size, and for every setting of the controls.
func (s *step) known() optimise.Known {
	known := optimise.Known{
		Uniforms: make([]byte, s.program.Uniforms.Size),
		Sizes:    make([]optimise.Size, len(s.program.Resources)),
	}
	for i, v := range s.uniforms {
		known.Dynamic = append(known.Dynamic, v.component != nil)
		plan.Put(known.Uniforms, &s.program.Uniforms.Fields[i], v.fixed)
	}
	return known
}

// readsOnlyOwnTexel reports, for each resource of a step, whether a pixel reads it only at its own place.
// It is checked at both planned sizes, because at one size it may be true by chance.
func (x *exporter) readsOnlyOwnTexel(s *step) []bool {
	ownOnly := slices.Repeat([]bool{s.program == finishProgram()}, len(s.reads))
	if s.index < 0 || x.trial == nil || x.trial.Programs[x.trial.Passes[s.index].Program] != s.program {
		return ownOnly
	}
	others := make([]bool, len(s.reads))
	for _, p := range []*planned{x.plan, x.trial} {
		special, err := optimise.Specialise(s.program, s.knownAtSize(p))
		if err != nil {
			return ownOnly
		}
		for i, from := range special.ResourceFrom {
			others[from] = others[from] || special.OtherReads[i] != 0
		}
	}
	for i := range ownOnly {
		ownOnly[i] = !others[i]
	}
	return ownOnly
}

// knownAtSize is like known, with the sizes that one of the plans has.
func (s *step) knownAtSize(p *planned) optimise.Known {
	known := s.known()
	pass := &p.Passes[s.index]
	for i, id := range pass.Uniforms {
		slot := &p.Slots[id]
		if slot.Kind == plan.BuiltinSlot && !slot.Builtin.Moves() || isTargetSize(slot) {
			known.Dynamic[i] = false
			plan.Put(known.Uniforms, &s.program.Uniforms.Fields[i], p.first.Get(id))
		}
	}
	for i, r := range s.program.Resources {
		if t := &p.Textures[pass.Bindings[i].Texture]; r.Kind == shaders.Texture && t.Feed == nil {
			known.Sizes[i] = optimise.Size{Width: t.Width, Height: t.Height, Levels: t.Levels}
		}
	}
	target := &p.Textures[pass.Targets()[0].Texture]
	known.Target = [2]int{target.Width, target.Height}
	return known
}
