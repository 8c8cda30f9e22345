package plan

import "slices"

// markStill finds the passes that would draw the same in every frame. The lists that it returns give, for each texture,
// the passes that read it and the passes that write it.
func (t *tuner) markStill() (readers, writers [][]int) {
	passes := t.plan.Passes
	readers = t.plan.readers(len(t.textures))
	writers = t.plan.writers(len(t.textures))
	var stack []int
	for i := range passes {
		passes[i].Still = true
		if t.movesByItself(&passes[i]) {
			stack = append(stack, i)
		}
	}
	// A texture moves if any pass that writes it does. Every pass that uses it must then run in every frame.
	moves := make([]bool, len(t.textures))
	markMoving := func(id TextureID) {
		if !moves[id] {
			moves[id] = true
			stack = append(stack, readers[id]...)
			stack = append(stack, writers[id]...)
		}
	}
	for len(stack) > 0 {
		for len(stack) > 0 {
			pass := &passes[stack[len(stack)-1]]
			stack = stack[:len(stack)-1]
			if !pass.Still {
				continue
			}
			pass.Still = false
			for step := range pass.Steps() {
				for id := range t.plan.writes(step) {
					markMoving(id)
				}
			}
		}
		// A texture that is rewritten within the frame must be drawn again for a moving pass that reads it midway.
		for id, written := range writers {
			readsMidway := func(reader int) bool { return !passes[reader].Still && reader < written[len(written)-1] }
			if len(written) > 1 && !moves[id] && slices.ContainsFunc(readers[id], readsMidway) {
				markMoving(TextureID(id))
			}
		}
	}
	return readers, writers
}

// movesByItself reports whether a pass may draw something else in another frame, even if the passes before it do not.
func (t *tuner) movesByItself(pass *Pass) bool {
	if pass.RepeatBy != 0 || pass.Conditional() || pass.InSpan != 0 {
		return true
	}
	if !pass.HasShader() || !pass.Once.IsZero() {
		return true
	}
	for step := range pass.Steps() {
		if t.usesLastingBuffers(step) {
			return true
		}
		if draw, ok := step.Work.(*Draw); ok && (t.moving[draw.Count] || t.moving[draw.InstancesBy]) {
			return true
		}
		if slices.ContainsFunc(step.Uniforms, func(slot SlotID) bool { return t.moving[slot] }) {
			return true
		}
		for id := range t.plan.reads(step) {
			if t.changesByItself(id) {
				return true
			}
		}
		for id := range t.plan.writes(step) {
			if t.textures[id].Lifetime != Transient {
				return true
			}
		}
	}
	return false
}

// changesByItself reports whether a texture's contents may differ between frames, even if still passes draw it.
func (t *tuner) changesByItself(id TextureID) bool {
	texture := &t.textures[id]
	return texture.external || texture.Written || t.feedMoves(texture.Feed)
}

// feedMoves reports whether a feed, which may be nil, follows a value that is moving.
func (t *tuner) feedMoves(feed *Feed) bool {
	if feed == nil {
		return false
	}
	for _, slot := range feed.Controls {
		if t.moving[slot] {
			return true
		}
	}
	return false
}

// keepStillTextures keeps what the still passes leave for moving passes and for watchpoints.
func (t *tuner) keepStillTextures() {
	still := make([]bool, len(t.textures))
	keep := func(id TextureID) {
		if texture := &t.textures[id]; still[id] && texture.Lifetime == Transient {
			texture.Lifetime = Kept
			texture.Key.Still = int(id)
		}
	}
	for i := range t.plan.Passes {
		pass := &t.plan.Passes[i]
		for step := range pass.Steps() {
			for id := range t.plan.reads(step) {
				if !pass.Still {
					keep(id)
				}
			}
			for id := range t.plan.writes(step) {
				still[id] = pass.Still
			}
		}
	}
	for point := range t.plan.allWatchpoints() {
		keep(point.Texture)
	}
}
