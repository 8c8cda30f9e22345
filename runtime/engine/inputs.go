package engine

import (
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// hear gives a stage the inputs of a frame, or else those of the last frame that had any.
func (s *stage) hear(f Frame) error {
	in := &s.engine.inputs
	if f.Inputs != nil {
		*in = *f.Inputs
	}
	s.values.Hear(*in)
	id, ok := s.plan.NoteGrid()
	if !ok {
		return nil
	}
	return s.textures[id].read().Write(pass.Bytes(plan.NoteGridTexels(in.Notes)))
}
