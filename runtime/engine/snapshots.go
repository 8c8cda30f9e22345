package engine

import (
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// textureSnapshot is a texture's state from before a frame.
type textureSnapshot struct {
	sides     []*gpu.Texture
	swapState swapState
}

// startFrame prepares the textures and buffers for the start of a frame. As f asks, it takes snapshots of the state,
// restores them or drops them. State that a new plan added while a frame was held gets its first snapshot here.
func (m *memory) startFrame(e *Engine, f Frame) error {
	holding := f.Snapshot || f.Again
	for i, t := range m.textures {
		t.nextFrame()
		if !holding || !m.plan.Textures[i].Written {
			t.dropSnapshot()
		} else if err := t.syncSnapshot(e, f.Again); err != nil {
			return textureFault(m.plan, plan.TextureID(i), err)
		}
	}
	for i, b := range m.buffers {
		b.nextFrame()
		if !holding || !b.IsState() {
			b.dropSnapshot()
		} else if err := b.syncSnapshot(e, f.Again); err != nil {
			return bufferFault(m.plan, plan.BufferID(i), err)
		}
	}
	return nil
}

// newTextureSnapshot returns a snapshot with room for some of a texture's sides.
func newTextureSnapshot(e *Engine, t *texture, sides int) (*textureSnapshot, error) {
	s := &textureSnapshot{}
	for range sides {
		side, err := e.device.NewTexture(t.TextureDesc)
		if err != nil {
			s.release()
			return nil, err
		}
		s.sides = append(s.sides, side)
	}
	return s, nil
}

func (s *textureSnapshot) take(e *Engine, t *texture) error {
	s.swapState = t.swapState
	return copyAll(e.encoder.CopyTexture, s.sides, t.sides[:len(s.sides)])
}

func (s *textureSnapshot) restore(e *Engine, t *texture) error {
	t.swapState = s.swapState
	return copyAll(e.encoder.CopyTexture, t.sides, s.sides)
}

func (s *textureSnapshot) release() {
	for _, side := range s.sides {
		side.Release()
	}
}

func (s *bufferSnapshot) take(e *Engine, b *buffer) error {
	s.position = b.poolPosition
	return copyAll(e.encoder.CopyBuffer, s.members, b.members)
}

func (s *bufferSnapshot) restore(e *Engine, b *buffer) error {
	b.poolPosition = s.position
	return copyAll(e.encoder.CopyBuffer, b.members, s.members)
}

// copyAll records a copy of each item of from to the same place in to.
func copyAll[T any](record func(to, from T) error, to, from []T) error {
	for i := range from {
		if err := record(to[i], from[i]); err != nil {
			return err
		}
	}
	return nil
}

// syncSnapshot copies the texture to its snapshot. If again is set and there is a snapshot, it copies that back.
func (t *texture) syncSnapshot(e *Engine, again bool) (err error) {
	if t.snapshot != nil && again {
		return t.snapshot.restore(e, t)
	}
	if t.snapshot == nil {
		sides := len(t.sides)
		if t.isHistory() {
			sides = 0 // A frame replaces only a side that is too old to be read.
		}
		if t.snapshot, err = newTextureSnapshot(e, t, sides); err != nil {
			return err
		}
	}
	return t.snapshot.take(e, t)
}

func (t *texture) dropSnapshot() {
	if t.snapshot != nil {
		t.snapshot.release()
		t.snapshot = nil
	}
}

// syncSnapshot copies the buffer to its snapshot. If again is set and there is a snapshot, it copies that back.
func (b *buffer) syncSnapshot(e *Engine, again bool) error {
	if b.snapshot != nil && again {
		return b.snapshot.restore(e, b)
	}
	if b.snapshot == nil {
		members, err := newMembers(e.device, b.Buffer)
		if err != nil {
			return err
		}
		b.snapshot = &bufferSnapshot{members: members}
	}
	return b.snapshot.take(e, b)
}

func (b *buffer) dropSnapshot() {
	if b.snapshot != nil {
		releaseAll(b.snapshot.members)
		b.snapshot = nil
	}
}
