package plan

import "slices"

// unpairShared makes a transient texture of each shared one through which no earlier frame can show:
// it is written before it is read, and every write is certain, covers it and does not read it.
// It comes before culling and tuning, so that all plans of a document agree on what is state.
func (c *compiler) unpairShared() {
	written := make([]int, len(c.textures)) // the number of passes up to the first write; 0 until then
	paired := make([]bool, len(c.textures))
	for i := range c.plan.Passes {
		pass := &c.plan.Passes[i]
		for step := range pass.Steps() {
			for id := range c.reads(step) {
				paired[id] = paired[id] || written[id] == 0
			}
			for id := range c.writes(step) {
				paired[id] = paired[id] || pass.Conditional() || !c.replaces(step, id)
				if written[id] == 0 {
					written[id] = i + 1
				}
			}
		}
	}
	for _, tap := range c.plan.Taps {
		paired[tap.Texture] = paired[tap.Texture] || tap.At < written[tap.Texture]
	}
	for id := range c.textures {
		if t := &c.textures[id]; t.Lifetime == Alternating && written[id] > 0 && !paired[id] {
			t.Lifetime = Transient
		}
	}
}

// replaces reports whether a step draws all of a texture without regard to what it held.
func (c *compiler) replaces(step *Pass, id TextureID) bool {
	for read := range c.reads(step) {
		if read == id {
			return false
		}
	}
	return slices.ContainsFunc(step.Targets, func(t Target) bool { return t.Texture == id && t.Overwrites })
}
