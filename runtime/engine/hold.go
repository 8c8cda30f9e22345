package engine

import (
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// heldTexture is a texture's state from before the frame that is being held.
type heldTexture struct {
	sides []*gpu.Texture
	turn  turn
}

// startFrame brings all state to where the frame begins, and keeps or restores a copy of it as f asks.
// A texture that a new plan added while a frame was held has no copy yet; its first is made here.
func (s *stage) startFrame(f Frame) error {
	e, holding := s.engine, f.Hold || f.Again
	for i, t := range s.textures {
		t.nextFrame()
		if !holding || !s.plan.Textures[i].Written {
			t.unhold()
		} else if err := t.hold(e, f.Again); err != nil {
			return s.blameTexture(plan.TextureID(i), err)
		}
	}
	s.holdLatches(f)
	for i, b := range s.buffers {
		b.nextFrame()
		if !holding || !b.IsState() {
			b.unhold()
		} else if err := b.hold(e, f.Again); err != nil {
			return s.blameBuffer(plan.BufferID(i), err)
		}
	}
	return nil
}

func (t *texture) hold(e *Engine, again bool) error {
	if t.held == nil {
		t.held, again = &heldTexture{}, false
		for range t.sides {
			side, err := e.device.NewTexture(t.TextureDesc)
			if err != nil {
				t.unhold()
				return err
			}
			t.held.sides = append(t.held.sides, side)
		}
	}
	to, from := t.held.sides, t.sides
	if again {
		to, from, t.turn = from, to, t.held.turn
	}
	t.held.turn = t.turn
	for i := range to {
		if err := e.encoder.CopyTexture(to[i], from[i]); err != nil {
			return err
		}
	}
	return nil
}

func (t *texture) unhold() {
	if t.held != nil {
		for _, side := range t.held.sides {
			side.Release()
		}
		t.held = nil
	}
}
