package engine

import (
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// textureSnapshot is a texture's state from before the frame that is being held.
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

// syncSnapshot copies the texture to its snapshot. If again is set and there is a snapshot, it copies that back.
func (t *texture) syncSnapshot(e *Engine, again bool) error {
	if t.snapshot == nil {
		t.snapshot = &textureSnapshot{}
		again = false
		for range t.sides {
			side, err := e.device.NewTexture(t.TextureDesc)
			if err != nil {
				t.dropSnapshot()
				return err
			}
			t.snapshot.sides = append(t.snapshot.sides, side)
		}
	}
	to, from := t.snapshot.sides, t.sides
	if again {
		to, from = from, to
		t.swapState = t.snapshot.swapState
	}
	t.snapshot.swapState = t.swapState
	for i := range to {
		if err := e.encoder.CopyTexture(to[i], from[i]); err != nil {
			return err
		}
	}
	return nil
}

func (t *texture) dropSnapshot() {
	if t.snapshot != nil {
		for _, side := range t.snapshot.sides {
			side.Release()
		}
		t.snapshot = nil
	}
}

// syncSnapshot copies the buffer to its snapshot. If again is set and there is a snapshot, it copies that back.
func (b *buffer) syncSnapshot(e *Engine, again bool) error {
	if b.snapshot == nil {
		members, err := newMembers(e.device, b.Buffer)
		if err != nil {
			return err
		}
		b.snapshot = &bufferSnapshot{members: members}
		again = false
	}
	to, from := b.snapshot.members, b.members
	if again {
		to, from = from, to
		b.poolPosition = b.snapshot.position
	}
	b.snapshot.position = b.poolPosition
	for i := range to {
		if err := e.encoder.CopyBuffer(to[i], from[i]); err != nil {
			return err
		}
	}
	return nil
}

func (b *buffer) dropSnapshot() {
	if b.snapshot != nil {
		releaseAll(b.snapshot.members)
		b.snapshot = nil
	}
}
