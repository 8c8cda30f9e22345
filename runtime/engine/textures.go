package engine

import (
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// texture is the memory behind a plan.Texture. It passes from one loaded plan to the next.
type texture struct {
	identity
	sides []*gpu.Texture // two for a pair
	swapState
	snapshot *textureSnapshot
	feed     *feed // nil unless the host fills it
}

// identity is equal for two textures of which one can take the other's place.
type identity struct {
	plan.TextureDesc
	lifetime plan.Lifetime
	key      plan.StateKey
}

// swapState says which side of a pair is which.
type swapState struct {
	front   int  // the side that passes read
	start   int  // the front when the frame began, or when a repeated pass last left it
	written bool // in this frame
}

func (t *texture) read() *gpu.Texture { return t.sides[t.front] }

// target returns the side to which a write of that mip level goes.
func (t *texture) target(level int) *gpu.Texture {
	if level > 0 {
		return t.read()
	}
	return t.sides[len(t.sides)-1-t.front]
}

// wrote swaps a pair after a pass has written its back.
func (t *texture) wrote(repeated bool) {
	t.written = true
	if t.lifetime == plan.Delayed {
		return
	}
	t.front = 1 - t.front
	if repeated {
		t.start = t.front
	}
}

// nextFrame swaps a pair as its lifetime says.
func (t *texture) nextFrame() {
	if t.written && t.lifetime != plan.Carried {
		t.front = 1 - t.start
	}
	t.start, t.written = t.front, false
}

func (t *texture) release() {
	t.dropSnapshot()
	t.feed.close()
	for _, side := range t.sides {
		side.Release()
	}
}
