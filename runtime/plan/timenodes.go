package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
)

// This file plans what a node does with time: its speeds, the clock that it gives its inputs, and its history.

// newTimeSlot returns a new TimeSlot on the node's clock. speed is the slot of the speed that it follows, or 0.
func (n *node) newTimeSlot(name string, timing Timing, speed SlotID) SlotID {
	slot := Slot{Kind: TimeSlot, Name: name, Timebase: n.Timebase, Timing: timing, By: speed}
	if timing.Kind != RateFactor {
		slot.Builtin = effects.Time // This marks it as changing in every frame.
	}
	return n.compiler.newSlot(slot)
}

// declareSpeeds gives the node's own shaders the two slots that integrate each of its speeds.
func (s *scope) declareSpeeds() {
	n := s.node
	for i := range n.Def.Params {
		if p := &n.Def.Params[i]; p.RateOf != "" {
			speed := n.planned.Params[i]
			nilmap.Put(&s.speeds, p.Uniform, n.newTimeSlot(p.Uniform, Timing{Kind: RateFactor}, speed))
			nilmap.Put(&s.speeds, p.RateOf, n.newTimeSlot(p.RateOf, Timing{Kind: RateTime}, speed))
		}
	}
}

// declareBranch records how a time node sets the clock of the nodes before it.
func (n *node) declareBranch() {
	if !n.Retimes() {
		return
	}
	slots := n.scope.uniforms
	n.planned.Branch = &Branch{
		Speed:  slots[effects.BranchSpeed],
		Delay:  slots[effects.BranchDelay],
		Time:   slots[effects.BranchTime],
		Hold:   slots[effects.BranchHold],
		HoldAt: slots[effects.BranchHoldAt],
		Step:   slots[effects.BranchStep],
		Span:   n.Active,
	}
}

// historySize returns how many of the effects.PastInputs a node uses, and the frames from each to the next.
func (n *node) historySize() (count, step int) {
	if !n.Def.Reads(effects.PastInputs...) {
		return 0, 0
	}
	for i, name := range effects.PastInputs {
		if n.Def.Reads(name) {
			count = i + 1
		}
	}
	setting := func(uniform string, fallback int) int {
		slot, ok := n.scope.uniforms[uniform]
		if !ok {
			return fallback
		}
		return int(min(max(n.compiler.structuralValue(slot).Or(0), 0), maxControl))
	}
	return min(setting(effects.HistoryCount, count), count), setting(effects.HistoryStep, 1)
}

// checkHistory reports whether the node looks back no further than the limit.
func (n *node) checkHistory() bool {
	count, step := n.historySize()
	if count*step > effects.MaxHistory {
		const message = "%s would look back %d frames, and the limit is %d"
		n.report(diag.Errorf(n.Span, "limit", message, n.Path, count*step, effects.MaxHistory))
	}
	return count*step <= effects.MaxHistory
}

// emitHistory adds the passes that keep the node's input for later frames, and fetch the earlier frames that it reads.
func emitHistory(n *node) {
	if !n.runs {
		return
	}
	c := n.compiler
	count, step := n.historySize()
	if count == 0 {
		return
	}
	input := Binding{Texture: n.inputPicture()}
	if step == 0 {
		for _, name := range effects.PastInputs[:count] {
			n.textures[name] = input.Texture
		}
		return
	}
	desc := pictureDesc(c.textures[input.Texture].Size())
	history := c.newTexture(Texture{TextureDesc: desc, Lifetime: Kept, Key: n.key("history"), History: count * step})
	c.addPass(n.utilityPass("keep", CopyProgram(), Target{Texture: history}, input, Binding{}))
	for i, name := range effects.PastInputs[:count] {
		n.textures[name] = c.newTexture(Texture{TextureDesc: desc, Key: n.key(name)})
		past := Binding{Texture: history, Age: (i + 1) * step}
		c.addPass(n.utilityPass("recall", CopyProgram(), Target{Texture: n.textures[name]}, past, Binding{}))
	}
}

// paceSimulations makes each simulation in a retimed branch take its steps at the pace of that branch's clock.
// simulates is by NodeIndex.
func paceSimulations(c *compiler, simulates []bool) {
	steps := make([]SlotID, len(c.nodes))
	for i, n := range c.nodes {
		if simulates[i] && n.Timebase.Retimer != "" {
			steps[i] = n.newTimeSlot("step", Timing{Kind: BranchSteps}, 0)
		}
	}
	for i := range c.plan.Passes {
		if pass := &c.plan.Passes[i]; steps[pass.Node] != 0 && !pass.Thumbnail {
			pass.RunIf = append(slices.Clip(pass.RunIf), Predicate{Slot: steps[pass.Node], Equals: effects.Bool(true)})
		}
	}
}
