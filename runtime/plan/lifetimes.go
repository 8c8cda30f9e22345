package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// unpairShared makes a shared texture transient if no earlier frame can show through it. That is so if it is written
// before it is read, and every write is unconditional, covers all of it and does not read it.
// This step comes before culling and tuning, so that all plans of a graph agree on what is state.
func unpairShared(c *compiler) {
	p := c.plan
	firstWrite := make([]int, len(c.textures)) // the number of passes up to and including it; 0 if there is none yet
	paired := make([]bool, len(c.textures))
	for i := range p.Passes {
		pass := &p.Passes[i]
		for step := range pass.Steps() {
			for id := range p.reads(step) {
				paired[id] = paired[id] || firstWrite[id] == 0
			}
			for id := range p.writes(step) {
				overwrites := func(t Target) bool { return t.Texture == id && t.Overwrites }
				replaces := slices.ContainsFunc(step.Targets(), overwrites) && !p.readsTexture(step, id)
				paired[id] = paired[id] || pass.Conditional() || pass.InSpan != 0 || !replaces
				if firstWrite[id] == 0 {
					firstWrite[id] = i + 1
				}
			}
		}
	}
	for point := range p.allWatchpoints() {
		paired[point.Texture] = paired[point.Texture] || point.At < firstWrite[point.Texture]
	}
	for id := range c.textures {
		if t := &c.textures[id]; t.Lifetime == Alternating && firstWrite[id] > 0 && !paired[id] {
			t.Lifetime = Transient
		}
	}
}

// settleLifetimes follows one frame. It keeps each texture whose first use lets its earlier contents show, and finds
// whether the plan is stateful. For each texture it returns the number of passes up to and including its last use,
// which is 0 if it is unused.
func settleLifetimes(c *compiler) (lastUse []int) {
	p := c.plan
	lastUse = make([]int, len(c.textures))
	fresh := freshParts{}
	use := func(id TextureID, part effects.View, at int, overwrites bool) {
		t := &c.textures[id]
		showsOld := lastUse[id] == 0 && !overwrites
		if t.hasParts() {
			showsOld = fresh.use(id, t.Clamp(part), overwrites)
		}
		if showsOld && t.Lifetime == Transient {
			t.Lifetime = Kept
		}
		lastUse[id] = max(lastUse[id], at)
	}
	for i := range p.Passes {
		always := !p.Passes[i].Conditional()
		for step := range p.Passes[i].Steps() {
			for b := range p.bindings(step, shaders.Texture) {
				use(b.Texture, b.Part(), i+1, false)
			}
			for w := range p.writesOf(step) {
				isOwn := c.textures[*w.texture].Key.Name == ownAttachment // No other pass sees it.
				use(*w.texture, w.part, i+1, w.overwrites && (always || isOwn))
			}
		}
	}
	for point := range p.allWatchpoints() {
		use(point.Texture, effects.View{}, point.At, false)
	}
	for i := range p.Passes {
		if pass := &p.Passes[i]; !pass.Still && markState(c, pass) && !pass.Optional {
			p.Stateful = true
		}
	}
	return lastUse
}

// freshParts holds the mip levels and layers that a frame has overwritten so far.
type freshParts map[subresource]bool

type subresource struct {
	texture      TextureID
	level, layer int
}

// use records one use of a part of a texture, and reports whether it lets the contents of an earlier frame show.
func (fresh freshParts) use(id TextureID, part effects.View, overwrites bool) (showsOld bool) {
	for level := range part.Levels {
		for layer := range part.Layers {
			s := subresource{id, part.Level + level, part.Layer + layer}
			fresh[s] = fresh[s] || overwrites
			showsOld = showsOld || !fresh[s]
		}
	}
	return showsOld
}

// markState reports whether a pass leaves anything for the next frame. It marks such textures as Written.
func markState(c *compiler, pass *Pass) bool {
	p := c.plan
	call, isCall := pass.Work.(*GoCall)
	leavesState := len(p.Nodes[pass.Node].Results) > 0 || isCall && call.Stateful
	for step := range pass.Steps() {
		for id := range p.writes(step) {
			if t := &c.textures[id]; t.Lifetime != Transient {
				t.Written = true
				leavesState = true
			}
		}
		for id, writes := range p.BufferUses(step) {
			leavesState = leavesState || writes && p.Buffers[*id].IsState()
		}
	}
	return leavesState
}

// pinState pins the passes that keep state, so that they are not culled.
func pinState(c *compiler) {
	settleLifetimes(c)
	c.pinned = make([]bool, len(c.plan.Passes))
	for i := range c.plan.Passes {
		c.pinned[i] = markState(c, &c.plan.Passes[i])
	}
}
