package engine

import (
	"fmt"
	"slices"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// texture is the memory behind a plan.Texture. It passes from one stage to the next.
type texture struct {
	identity
	sides []*gpu.Texture // two for a pair
	turn
	held *heldTexture
	feed *feed // nil unless the host fills it
}

// identity is equal for two textures of which one can take the other's place.
type identity struct {
	plan.TextureDesc
	lifetime plan.Lifetime
	key      string
}

// turn says which side of a pair is which.
type turn struct {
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

// wrote turns a pair after a pass has written its back.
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

// nextFrame turns a pair as its lifetime says.
func (t *texture) nextFrame() {
	if t.written && t.lifetime != plan.Carried {
		t.front = 1 - t.start
	}
	t.start, t.written = t.front, false
}

func (t *texture) release() {
	t.unhold()
	t.feed.close()
	for _, side := range t.sides {
		side.Release()
	}
}

// allocate finds memory for the plan: old's where the identity is the same, and otherwise new.
func (s *stage) allocate(old *stage) (err error) {
	device := s.engine.device
	if s.plan.UniformSize > 0 {
		if s.uniforms, err = device.NewUniformBuffer(s.plan.UniformSize); err != nil {
			return err
		}
	}
	spare := map[identity][]*texture{}
	for _, t := range old.allTextures() {
		spare[t.identity] = append(spare[t.identity], t)
	}
	for i, want := range s.plan.Textures {
		id := identity{want.TextureDesc, want.Lifetime, want.Key}
		if have := spare[id]; len(have) > 0 {
			s.textures, spare[id] = append(s.textures, have[0]), have[1:]
		} else if err := s.newTexture(id); err != nil {
			return s.blameTexture(plan.TextureID(i), err)
		}
	}
	spareBuffers := map[plan.Buffer]*buffer{}
	for _, b := range old.allBuffers() {
		spareBuffers[b.Buffer] = b
	}
	for i, want := range s.plan.Buffers {
		b := spareBuffers[want]
		if b == nil {
			b = &buffer{Buffer: want}
			if b.members, err = newMembers(device, want); err != nil {
				return s.blameBuffer(plan.BufferID(i), err)
			}
		}
		s.buffers = append(s.buffers, b)
	}
	s.adoptLatches(old)
	s.keepResting(old)
	return nil
}

func (s *stage) newTexture(id identity) error {
	t := &texture{identity: id}
	s.textures = append(s.textures, t)
	for len(t.sides) == 0 || len(t.sides) == 1 && id.lifetime.IsPair() {
		side, err := s.engine.device.NewTexture(id.TextureDesc)
		if err != nil {
			return err
		}
		t.sides = append(t.sides, side)
	}
	return nil
}

func (s *stage) blameTexture(id plan.TextureID, err error) error {
	t := s.plan.Textures[id]
	return s.blame(fmt.Sprintf("a %dx%d %s texture", t.Width, t.Height, t.Format), err, func(p *plan.Pass, resources []shaders.Resource) bool {
		for i, r := range resources {
			if (r.Kind == shaders.Texture || r.Kind == shaders.StorageTexture) && p.Bindings[i].Texture == id {
				return true
			}
		}
		return slices.ContainsFunc(p.Targets, func(t plan.Target) bool { return t.Texture == id })
	})
}

func (s *stage) blameBuffer(id plan.BufferID, err error) error {
	return s.blame(fmt.Sprintf("a buffer of %d bytes", s.plan.Buffers[id].Size), err, func(p *plan.Pass, _ []shaders.Resource) bool {
		for used := range s.plan.BufferUses(p) {
			if *used == id {
				return true
			}
		}
		return false
	})
}

// fill gives textures their first contents: fixed texels, a feed's, or a persistent texture's at its old size.
func (s *stage) fill(old *stage) error {
	previous := map[string]*texture{}
	for _, t := range old.allTextures() {
		previous[t.key] = t
	}
	for i, want := range s.plan.Textures {
		t, was := s.textures[i], previous[want.Key]
		if want.Texels != nil {
			texels := make([]byte, want.Bytes())
			copy(texels, pass.Bytes(want.Texels))
			if err := t.read().Write(texels); err != nil {
				return s.blameTexture(plan.TextureID(i), err)
			}
		}
		if want.Feed != nil && t.feed == nil {
			if err := s.startFeed(t, want.Feed); err != nil {
				return want.Feed.Fault(err)
			}
		}
		if want.Resample && was != nil && was != t && want.Depth == 0 && was.Depth == 0 {
			was.nextFrame()
			if err := s.engine.stretch(t.read(), was.read()); err != nil {
				return s.blameTexture(plan.TextureID(i), err)
			}
		}
	}
	return nil
}
