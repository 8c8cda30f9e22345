package plan

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
)

// scope finds the slot behind each name that one node uses. Package chain has the rules for that.
type scope struct {
	node     *node
	uniforms map[string]SlotID // those that the node sets, for its own shaders and for the rest of its chain
	speeds   map[string]SlotID // those that replace a speed and its time in the node's own shaders
}

// declare gives each of the node's parameters a slot.
func (s *scope) declare(n *node) {
	params := n.Def.Params
	s.node = n
	s.uniforms = make(map[string]SlotID, len(params))
	n.planned.Params = make([]SlotID, len(params))
	for i := range params {
		p := &params[i]
		slot := Slot{
			Kind:       ParamSlot,
			Name:       p.Name,
			Timebase:   n.Timebase,
			Default:    p.Default,
			Ranges:     n.compiler.driverRanges(p),
			Structural: p.IsPort(),
		}
		slot.apply(slot.Read(0, n.Params))
		n.planned.Params[i] = n.compiler.newSlot(slot)
		if !p.IsPort() {
			s.uniforms[p.Uniform] = n.planned.Params[i]
		}
	}
	if n.in.signals[effects.Volume] != noTexture {
		if slot := s.inherited(chain.VolumeSize); slot != 0 {
			s.uniforms[chain.VolumeSize] = slot
		}
	}
	for i := range params {
		s.declareDerived(&params[i], n.planned.Params[i])
	}
	s.declareSpeeds()
}

// declareDerived adds the uniforms that a parameter sets beside its own.
func (s *scope) declareDerived(p *effects.Param, slot SlotID) {
	n := s.node
	if p.ColorModeUniform != "" {
		_, wired := n.Input(p.Name)
		mode := effects.Bool(wired || n.Value(p).Text == effects.InputTex)
		s.setConstant(p.ColorModeUniform, effects.Number(mode.Num))
	}
	for _, preset := range p.Presets {
		base, ok := s.uniforms[preset.Uniform]
		if !ok {
			base = s.inherited(preset.Uniform)
		}
		derived := Slot{Kind: PresetSlot, Name: preset.Uniform, By: slot, Base: base, Table: preset.Values}
		s.uniforms[preset.Uniform] = n.compiler.newSlot(derived)
	}
}

func (s *scope) setConstant(uniform string, value effects.Value) {
	s.uniforms[uniform] = s.node.compiler.newSlot(Slot{Name: uniform, Value: value})
}

func (s *scope) sets(uniform string) bool {
	_, ok := s.uniforms[uniform]
	return ok
}

// param returns the slot of the parameter with that name, or 0.
func (s *scope) param(name string) SlotID {
	for _, id := range s.node.planned.Params {
		if s.node.compiler.plan.Slots[id].Name == name {
			return id
		}
	}
	return 0
}

// uniform returns the slot that supplies a uniform of one of the node's passes, or 0. The pass may be nil.
func (s *scope) uniform(pass *effects.Pass, name string) SlotID {
	source := chain.Resolve(s.node.Def, pass, name, s.sets)
	if source.Origin == chain.Own {
		name = source.Name
	}
	if slot, ok := s.speeds[name]; ok && source.Origin != chain.Constant {
		return slot
	}
	return s.slotOf(source)
}

// control is like uniform, for a name in a repeat, a count, a condition or a size. The name may be empty.
func (s *scope) control(pass *effects.Pass, name string) SlotID {
	if name == "" {
		return 0
	}
	return s.slotOf(chain.ResolveControl(s.node.Def, pass, name, s.sets))
}

// sizeValue returns the value of the uniform that a dimension names. A change to that value then takes a new plan.
func (s *scope) sizeValue(name string) effects.Value {
	return s.node.compiler.structuralValue(s.control(nil, name))
}

func (s *scope) slotOf(source chain.Provider) SlotID {
	switch source.Origin {
	case chain.Own:
		return s.uniforms[source.Name]
	case chain.Constant:
		n, _ := effects.ConstantIn(source.Mapped)
		return s.node.compiler.newSlot(Slot{Name: source.Name, Value: effects.Number(n)})
	case chain.Builtin:
		return s.node.compiler.builtinSlot(s.node.Node, source.Name)
	}
	for _, name := range [...]string{source.Mapped, source.Name} {
		if slot := s.inherited(name); slot != 0 {
			return slot
		}
	}
	return s.result(source.Mapped)
}

// inherited returns the slot of a uniform in the nearest earlier node that sets it, or 0.
func (s *scope) inherited(uniform string) SlotID {
	link := s.node.in.link.Setter(uniform)
	// An effect that can load a picture sets chain.ImageSize only while it has a file.
	for link != nil && !link.Node.scope.sets(uniform) {
		link = link.Node.in.link.Setter(uniform)
	}
	if link == nil {
		return 0
	}
	return link.Node.scope.uniforms[uniform]
}

// result returns the slot for what the node's onUpdate hook returns under a name, or 0 if it has no such hook.
func (s *scope) result(name string) SlotID {
	n := s.node
	if !n.Def.Script.Update {
		return 0
	}
	for _, slot := range n.planned.Results {
		if n.compiler.plan.Slots[slot].Name == name {
			return slot
		}
	}
	slot := n.compiler.newSlot(Slot{Kind: ResultSlot, Name: name})
	n.planned.Results = append(n.planned.Results, slot)
	return slot
}
