package plan

import (
	"github.com/weft/weft/effects"
)

// volumeSize is the uniform that gives a volume's edge. It is the generator's all along a chain.
const volumeSize = "volumeSize"

// scope is the values that one node offers to its shaders and to the rest of its chain.
type scope struct {
	parent    *scope
	params    map[string]SlotID // by parameter name
	uniforms  map[string]SlotID // by uniform name
	inherited map[string]SlotID // lookups so far, which keep a long chain's cost linear
}

// inherit returns the slot that was last given that uniform name upstream, or 0.
func (s *scope) inherit(name string) SlotID {
	slot := SlotID(0)
	for up := s; up != nil; up = up.parent {
		found, ok := up.uniforms[name]
		if !ok || up == s {
			found, ok = up.inherited[name]
		}
		if ok {
			slot = found
			break
		}
	}
	if s.inherited == nil {
		s.inherited = map[string]SlotID{}
	}
	s.inherited[name] = slot
	return slot
}

func (c *compiler) newSlot(s Slot) SlotID {
	c.plan.Slots = append(c.plan.Slots, s)
	return SlotID(len(c.plan.Slots) - 1)
}

// fix returns a slot's value for use in planning, so that changing it calls for a new plan.
func (c *compiler) fix(id SlotID) effects.Value {
	c.plan.Slots[id].Structural = true
	return c.plan.Slots[id].Value
}

// declareParams gives each of the node's parameters a slot.
func (c *compiler) declareParams(n *node) {
	params := n.def.Params
	s := &scope{parent: n.in.scope, params: make(map[string]SlotID, len(params)), uniforms: make(map[string]SlotID, len(params))}
	n.out.scope = s
	slots := make([]SlotID, len(params))
	for i := range params {
		p := &params[i]
		slot := Slot{Kind: ParamSlot, Name: p.Name, Default: p.Default, Ranges: driverRanges(p), Structural: p.IsPort()}
		slot.take(slot.Read(0, n.Node))
		slots[i] = c.newSlot(slot)
		s.params[p.Name] = slots[i]
		if !p.IsPort() {
			s.uniforms[p.Uniform] = slots[i]
		}
	}
	c.plan.Nodes[n.index].Params = slots
	if n.in.signals[effects.Volume] != noTexture {
		if slot := s.inherit(volumeSize); slot != 0 {
			s.uniforms[volumeSize] = slot
		}
	}
	for i := range params {
		c.deriveUniforms(n, &params[i], slots[i])
	}
}

// deriveUniforms adds the uniforms that a parameter sets beside its own.
func (c *compiler) deriveUniforms(n *node, p *effects.Param, slot SlotID) {
	s := n.out.scope
	if p.ColorModeUniform != "" {
		_, wired := c.wire(n.Node, p.Name)
		mode := effects.Number(effects.Bool(wired || n.Value(p).Text == effects.InputTex).Num)
		s.uniforms[p.ColorModeUniform] = c.newSlot(Slot{Name: p.ColorModeUniform, Value: mode})
	}
	for _, preset := range p.Presets {
		base, ok := s.uniforms[preset.Uniform]
		if !ok {
			base = s.inherit(preset.Uniform)
		}
		s.uniforms[preset.Uniform] = c.newSlot(Slot{Kind: PresetSlot, Name: preset.Uniform, By: slot, Base: base, Table: preset.Values})
	}
}

// uniform returns the slot that supplies a name in one of n's passes, which may be nil. In order, that
// is the node's own value, a built-in one, one inherited along the chain, and a result of onUpdate.
// At each stage the name that the pass maps it to comes before the name itself.
func (c *compiler) uniform(n *node, pass *effects.Pass, name string) SlotID {
	s, mapped := n.out.scope, name
	if pass != nil {
		if to, ok := effects.Lookup(pass.Uniforms, name); ok {
			mapped = to
			if p, ok := n.def.Param(to); ok {
				mapped = p.Uniform
			}
		}
	}
	names := [2]string{mapped, name}
	for _, name := range names {
		if slot, ok := s.uniforms[name]; ok {
			return slot
		}
	}
	for _, name := range names {
		if builtin := effects.BuiltinNamed(name); builtin != effects.NotBuiltin {
			return c.builtin(builtin, name)
		}
	}
	for _, name := range names {
		if slot := s.inherit(name); slot != 0 {
			return slot
		}
	}
	return c.result(n, mapped)
}

// control is like uniform for the names in repeats, counts, conditions and sizes,
// where authors also write the parameter's name.
func (c *compiler) control(n *node, pass *effects.Pass, name string) SlotID {
	if name == "" {
		return 0
	}
	if _, ok := n.out.scope.uniforms[name]; !ok {
		if p, ok := n.def.Param(name); ok {
			name = p.Uniform
		}
	}
	return c.uniform(n, pass, name)
}

func (c *compiler) builtin(b effects.Builtin, name string) SlotID {
	if _, ok := c.builtins[b]; !ok {
		c.builtins[b] = c.newSlot(Slot{Kind: BuiltinSlot, Name: name, Builtin: b})
	}
	return c.builtins[b]
}

// result returns the slot for what n's onUpdate returns under that name, or 0 if it has no such hook.
func (c *compiler) result(n *node, name string) SlotID {
	if !n.def.Script.Update {
		return 0
	}
	results := &c.plan.Nodes[n.index].Results
	for _, slot := range *results {
		if c.plan.Slots[slot].Name == name {
			return slot
		}
	}
	slot := c.newSlot(Slot{Kind: ResultSlot, Name: name})
	*results = append(*results, slot)
	return slot
}
