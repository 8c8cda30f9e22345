package engine

import (
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// texture is the memory behind a plan.Texture. Each loaded plan hands it on to the next.
type texture struct {
	identity
	sides []*gpu.Texture // one texture, the two of a ping-pong pair, or the ring of a history
	swapState
	snapshot *textureSnapshot
	feed     *feed // It is nil unless a feed fills the texture.
	growths  int   // how many times its feed has replaced it with a larger one
}

// identity decides whether a new plan can reuse a texture. Textures with equal identities can replace each other.
type identity struct {
	plan.TextureDesc
	lifetime plan.Lifetime
	key      plan.StateKey
	history  int
}

// swapState says which side of a ping-pong pair is the front. Passes read the front and write the back.
// The front of a history is the side that the present frame writes.
type swapState struct {
	front   int  // the side that passes read
	start   int  // the front when the frame began, or when a repeated pass last wrote the pair
	written bool // A pass has written the pair in this frame.
}

func (t *texture) read() *gpu.Texture { return t.sides[t.front] }

func (t *texture) isHistory() bool { return t.history > 0 }

// readAt returns the side of a history that was written a number of frames ago. For an age of 0 it is read.
func (t *texture) readAt(age int) *gpu.Texture {
	return t.sides[(t.front+len(t.sides)-age)%len(t.sides)]
}

// target returns the side to which a write of that mip level goes.
func (t *texture) target(level int) *gpu.Texture {
	if level > 0 || t.isHistory() {
		return t.read()
	}
	return t.sides[len(t.sides)-1-t.front]
}

// afterWrite swaps a pair after a pass has written its back. A Delayed pair swaps only between frames.
func (t *texture) afterWrite(repeated bool) {
	t.written = true
	if t.lifetime == plan.Delayed || t.isHistory() {
		return
	}
	t.front = 1 - t.front
	if repeated {
		t.start = t.front
	}
}

// nextFrame swaps a pair between two frames, if its lifetime asks for that, and moves a history on.
func (t *texture) nextFrame() {
	if t.written && t.isHistory() {
		t.front = (t.front + 1) % len(t.sides)
	} else if t.written && t.lifetime != plan.Carried {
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
