package engine

import (
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// setInputs gives a loaded plan the inputs of a frame, or else those of the last frame that had any.
func (l *loadedPlan) setInputs(f Frame) error {
	in := &l.engine.inputs
	if f.Inputs != nil {
		*in = *f.Inputs
	}
	l.values.SetInputs(*in)
	id, ok := l.plan.NoteGrid()
	if !ok {
		return nil
	}
	return l.memory.textures[id].read().Write(pass.Bytes(plan.NoteGridTexels(in.Notes)))
}
