package engine

import (
	"slices"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// memory holds the textures and buffers of a loaded plan. It shares them with the memory of other loaded plans.
type memory struct {
	plan     *plan.Plan
	uniforms *gpu.Buffer
	textures []*texture // by plan.TextureID
	buffers  []*buffer  // by plan.BufferID

	// These hold the state of the plan's idle nodes. A node that is bypassed or unwired for a while then goes on from
	// where it was. Its state is released when the node is deleted.
	idleTextures []*texture
	idleBuffers  []*buffer
}

func (m *memory) allTextures() []*texture { return slices.Concat(m.textures, m.idleTextures) }

func (m *memory) allBuffers() []*buffer { return slices.Concat(m.buffers, m.idleBuffers) }

// member returns the member of a pool that a binding refers to in this frame.
func (m *memory) member(binding plan.Binding) *gpu.Buffer {
	b := m.buffers[binding.Buffer]
	return b.members[(b.first+binding.PoolOffset)%len(b.members)]
}

// bytes returns the range of a buffer that a binding refers to in this frame.
func (m *memory) bytes(binding plan.Binding) gpu.Range {
	return gpu.Range{Buffer: m.member(binding), Start: binding.Start, Length: binding.Length}
}

// allocate finds memory for the plan. It takes from old whatever has the same identity, and makes the rest.
func (m *memory) allocate(device *gpu.Device, old *memory) (err error) {
	if m.plan.UniformSize > 0 {
		if m.uniforms, err = device.NewUniformBuffer(m.plan.UniformSize); err != nil {
			return err
		}
	}
	if err := m.allocateTextures(device, old); err != nil {
		return err
	}
	if err := m.allocateBuffers(device, old); err != nil {
		return err
	}
	m.keepIdleState(old)
	return nil
}

func (m *memory) allocateTextures(device *gpu.Device, old *memory) error {
	spare := map[identity][]*texture{}
	for _, t := range old.allTextures() {
		spare[t.identity] = append(spare[t.identity], t)
	}
	for i, want := range m.plan.Textures {
		id := identity{want.TextureDesc, want.Lifetime, want.Key, want.History}
		if have := spare[id]; len(have) > 0 {
			m.textures = append(m.textures, have[0])
			spare[id] = have[1:]
			continue
		}
		t := &texture{identity: id}
		m.textures = append(m.textures, t)
		for range want.Sides() {
			side, err := device.NewTexture(want.TextureDesc)
			if err != nil {
				return textureFault(m.plan, plan.TextureID(i), err)
			}
			t.sides = append(t.sides, side)
		}
	}
	return nil
}

func (m *memory) allocateBuffers(device *gpu.Device, old *memory) error {
	spare := map[plan.Buffer]*buffer{}
	for _, b := range old.allBuffers() {
		spare[b.Buffer] = b
	}
	for i, want := range m.plan.Buffers {
		b := spare[want]
		if b == nil {
			members, err := newMembers(device, want)
			if err != nil {
				return bufferFault(m.plan, plan.BufferID(i), err)
			}
			b = &buffer{Buffer: want, members: members}
		}
		m.buffers = append(m.buffers, b)
	}
	return nil
}

// keepIdleState takes over the state that old holds for the nodes that are now idle.
func (m *memory) keepIdleState(old *memory) {
	state := slices.Clone(old.idleTextures)
	for i, t := range old.textures {
		if old.plan.Textures[i].Written {
			state = append(state, t)
		}
	}
	for _, t := range without(state, m.textures) {
		if m.plan.Idle[t.key.Node] {
			m.idleTextures = append(m.idleTextures, t)
		}
	}
	for _, b := range without(old.allBuffers(), m.buffers) {
		if b.IsState() && m.plan.Idle[b.Key.Node] {
			m.idleBuffers = append(m.idleBuffers, b)
		}
	}
}

// fill gives the textures their first contents: fixed texels, those of a feed, or those that a persistent texture had
// at its old size.
func (m *memory) fill(e *Engine, old *memory) error {
	previous := map[plan.StateKey]*texture{}
	for _, t := range old.allTextures() {
		previous[t.key] = t
	}
	for i, want := range m.plan.Textures {
		t := m.textures[i]
		if want.Texels != nil {
			texels := make([]byte, want.Bytes())
			copy(texels, pass.Bytes(want.Texels))
			if err := t.read().Write(texels); err != nil {
				return textureFault(m.plan, plan.TextureID(i), err)
			}
		}
		if want.Feed != nil && t.feed == nil {
			t.feed = &feed{engine: e, texture: t}
			if err := t.feed.start(want.Feed); err != nil {
				return want.Feed.Fault(err)
			}
		}
		was := previous[want.Key]
		if want.Resample && was != nil && was != t && want.Depth == 0 && was.Depth == 0 {
			was.nextFrame()
			if err := e.stretch(t.read(), was.read()); err != nil {
				return textureFault(m.plan, plan.TextureID(i), err)
			}
		}
	}
	return nil
}

// release frees all that m does not share with keep.
func (m *memory) release(keep *memory) {
	if m.uniforms != nil {
		m.uniforms.Release()
	}
	for _, t := range without(m.allTextures(), keep.textures) {
		t.release()
	}
	for _, b := range without(m.allBuffers(), keep.buffers) {
		b.release()
	}
}

// without returns the items of all that are not in kept.
func without[T comparable](all, kept []T) []T {
	set := make(map[T]bool, len(kept))
	for _, item := range kept {
		set[item] = true
	}
	var rest []T
	for _, item := range all {
		if !set[item] {
			rest = append(rest, item)
		}
	}
	return rest
}
