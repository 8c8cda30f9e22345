package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// findSimulations reports, for each node, whether it leaves something that the next frame builds on. Unlike
// settleLifetimes, it does not count a texture that is kept only because a pass may be skipped.
func findSimulations(c *compiler) []bool {
	p := c.plan
	written := make([]bool, len(c.textures))
	fedBack := make([]bool, len(c.textures)) // a frame uses the contents that the last frame left
	for i := range p.Passes {
		for step := range p.Passes[i].Steps() {
			for id := range p.reads(step) {
				t := &c.textures[id]
				fedBack[id] = fedBack[id] || !written[id] || t.Lifetime == Delayed || t.History > 0
			}
			for id := range p.writes(step) {
				overwrites := func(t Target) bool { return t.Texture == id && t.Overwrites }
				stores := func(b Binding) bool { return b.Texture == id && b.Overwrites }
				covers := slices.ContainsFunc(step.Targets(), overwrites) || slices.ContainsFunc(step.Bindings, stores)
				fedBack[id] = fedBack[id] || !written[id] && !covers
				written[id] = true
			}
		}
	}
	simulates := make([]bool, len(c.nodes))
	for i := range p.Passes {
		pass := &p.Passes[i]
		for step := range pass.Steps() {
			for id := range p.writes(step) {
				simulates[pass.Node] = simulates[pass.Node] || fedBack[id]
			}
			for id, writes := range p.BufferUses(step) {
				simulates[pass.Node] = simulates[pass.Node] || writes && p.Buffers[*id].IsState()
			}
		}
	}
	return simulates
}

// markSimulations sets the plan's Simulates and HiddenState, and paces the simulations in retimed branches.
// The plan must have been culled.
func markSimulations(c *compiler) {
	p := c.plan
	simulates := findSimulations(c)
	paceSimulations(c, simulates)
	p.Stateful = p.Stateful || slices.ContainsFunc(c.nodes, (*node).accumulates)
	p.Simulates = p.Stateful
	for i := range p.Passes {
		if pass := &p.Passes[i]; !pass.Optional {
			call, isCall := pass.Work.(*GoCall)
			p.HiddenState = p.HiddenState || len(p.Nodes[pass.Node].Results) > 0 || isCall && call.Stateful
			p.Simulates = p.Simulates || simulates[pass.Node] || p.HiddenState
		}
	}
}

// accumulates reports whether an output needs the node, and one of its speeds or its choice of input follows
// something that changes in an export and is not a function of time.
func (n *node) accumulates() bool {
	if !n.runs || n.Optional {
		return false
	}
	const settled = expr.OnTime | expr.OnKnobs | expr.OnNotes | expr.OnOSC
	isUnsettled := func(id SlotID) bool { return n.compiler.plan.Slots[id].reads().Has(^settled) }
	if s := n.planned.Switch; s != nil && slices.ContainsFunc(s.controls(), isUnsettled) {
		return true
	}
	for i := range n.Def.Params {
		if n.Def.Params[i].IsSpeed() && isUnsettled(n.planned.Params[i]) {
			return true
		}
	}
	return false
}

// StateBytes returns the memory of all that one frame of the plan leaves on the GPU for the next.
func (p *Plan) StateBytes() (total int64) {
	for _, t := range p.Textures {
		if t.Written {
			total += t.Bytes() * int64(t.Sides())
		}
	}
	for _, b := range p.Buffers {
		if b.IsState() {
			total += int64(b.Size) * int64(b.Members())
		}
	}
	return total
}

// ReadsSound reports whether a shader or a driver reads the sound.
func (p *Plan) ReadsSound() bool {
	isSound := func(b effects.Builtin) bool { return b == effects.AudioWaveform || b == effects.AudioSpectrum }
	return p.hasBuiltin(isSound) || p.Reads().Has(expr.OnSound)
}

// ReadsPointer reports whether a shader or a driver reads the pointer.
func (p *Plan) ReadsPointer() bool {
	return p.hasBuiltin(effects.Builtin.FollowsPointer) || p.Reads().Has(expr.OnPointer)
}

func (p *Plan) hasBuiltin(matches func(effects.Builtin) bool) bool {
	for i := range p.Slots {
		if matches(p.Slots[i].Builtin) {
			return true
		}
	}
	return false
}
