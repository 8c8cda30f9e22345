package engine

import "slices"

// resting is the state of a plan's idle nodes. A node that is bypassed or unwired for a while so goes on
// from where it was, and its memory is released when it is deleted.
type resting struct {
	textures []*texture
	buffers  []*buffer
}

func (s *stage) allTextures() []*texture { return slices.Concat(s.textures, s.resting.textures) }

func (s *stage) allBuffers() []*buffer { return slices.Concat(s.buffers, s.resting.buffers) }

// keepResting takes over the state that old holds for the nodes that are now idle.
func (s *stage) keepResting(old *stage) {
	state := slices.Clone(old.resting.textures)
	for i, t := range old.textures {
		if old.plan.Textures[i].Written {
			state = append(state, t)
		}
	}
	s.resting.textures = slices.DeleteFunc(without(state, s.textures), func(t *texture) bool { return !s.plan.Rests(t.key) })
	s.resting.buffers = slices.DeleteFunc(without(old.allBuffers(), s.buffers), func(b *buffer) bool { return !b.IsState() || !s.plan.Rests(b.Key) })
	for key, l := range old.latches {
		if s.plan.Rests(key) {
			s.latches[key] = l
		}
	}
}
