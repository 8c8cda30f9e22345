package engine

import (
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// texture is the memory behind a plan.Texture. Each loaded plan hands it on to the next.
type texture struct {
	identity
	sides []*gpu.Texture // one texture, or the two of a ping-pong pair
	swapState
	snapshot *textureSnapshot
	feed     *feed // It is nil unless a feed fills the texture.
}

// identity decides whether a new plan can reuse a texture. Textures with equal identities can replace each other.
type identity struct {
	plan.TextureDesc
	lifetime plan.Lifetime
	key      plan.StateKey
}

// swapState says which side of a ping-pong pair is the front. Passes read the front and write the back.
type swapState struct {
	front   int  // the side that passes read
	start   int  // the front when the frame began, or when a repeated pass last wrote the pair
	written bool // A pass has written the pair in this frame.
}

func (t *texture) read() *gpu.Texture { return t.sides[t.front] }

// target returns the side to which a write of that mip level goes.
func (t *texture) target(level int) *gpu.Texture {
	if level > 0 {
		return t.read()
	}
	return t.sides[len(t.sides)-1-t.front]
}

// afterWrite swaps a pair after a pass has written its back. A Delayed pair swaps only between frames.
func (t *texture) afterWrite(repeated bool) {
	t.written = true
	if t.lifetime == plan.Delayed {
		return
	}
	t.front = 1 - t.front
	if repeated {
		t.start = t.front
	}
}

// nextFrame swaps a pair between two frames, if its lifetime asks for that.
func (t *texture) nextFrame() {
	if t.written && t.lifetime != plan.Carried {
		t.front = 1 - t.start
	}
	t.start = t.front
	t.written = false
}

func (t *texture) release() {
	t.dropSnapshot()
	t.feed.close()
	for _, side := range t.sides {
		side.Release()
	}
}
