package engine

import (
	"fmt"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// buffer is the memory behind a plan.Buffer. It passes from one stage to the next.
type buffer struct {
	plan.Buffer
	members []*gpu.Buffer
	poolTurn
	held *heldBuffer
}

// poolTurn says where a pool stands.
type poolTurn struct {
	first int  // the member at offset 0
	used  bool // in this frame
}

type heldBuffer struct {
	members []*gpu.Buffer
	turn    poolTurn
}

func newMembers(device *gpu.Device, b plan.Buffer) ([]*gpu.Buffer, error) {
	var members []*gpu.Buffer
	for range b.Members() {
		member, err := device.NewStorageBuffer(b.Size)
		if err != nil {
			releaseAll(members)
			return nil, err
		}
		members = append(members, member)
	}
	return members, nil
}

func releaseAll(members []*gpu.Buffer) {
	for _, member := range members {
		member.Release()
	}
}

// nextFrame turns the pool, unless the last frame had no use for it.
func (b *buffer) nextFrame() {
	if b.used {
		b.poolTurn = poolTurn{first: (b.first + 1) % len(b.members)}
	}
}

func (b *buffer) hold(e *Engine, again bool) error {
	if b.held == nil {
		members, err := newMembers(e.device, b.Buffer)
		if err != nil {
			return err
		}
		b.held, again = &heldBuffer{members: members}, false
	}
	to, from := b.held.members, b.members
	if again {
		to, from, b.poolTurn = from, to, b.held.turn
	}
	b.held.turn = b.poolTurn
	for i := range to {
		if err := e.encoder.CopyBuffer(to[i], from[i]); err != nil {
			return err
		}
	}
	return nil
}

func (b *buffer) unhold() {
	if b.held != nil {
		releaseAll(b.held.members)
		b.held = nil
	}
}

func (b *buffer) release() {
	b.unhold()
	releaseAll(b.members)
}

// member returns the memory that a binding means in this frame.
func (s *stage) member(binding plan.Binding) *gpu.Buffer {
	b := s.buffers[binding.Buffer]
	return b.members[(b.first+binding.PoolOffset)%len(b.members)]
}

// transfer records a pass that has no shader.
func (s *stage) transfer(st *step) error {
	e, first := s.engine, s.member(st.Bindings[0])
	if st.Kind == plan.CopyPass {
		return e.encoder.CopyBuffer(s.member(st.Bindings[1]), first)
	}
	size, offset := s.values.Queued(st.Pass), st.Bindings[0].Offset
	if room := min(s.plan.Programs[st.Program].Uniforms.Size, first.Size-offset); size > room {
		return fmt.Errorf("it has %d bytes to write, and there is room for %d", size, max(room, 0))
	}
	return e.encoder.CopyRange(first, offset, s.uniforms, st.UniformOffset, size)
}

// feed completes a draw with its vertex buffers and instances. The result is valid until the next call.
func (s *stage) feed(st *step, draw gpu.Draw) gpu.Draw {
	s.vertexBuffers = s.vertexBuffers[:0]
	for _, b := range st.VertexBuffers {
		s.vertexBuffers = append(s.vertexBuffers, s.member(b.Binding))
	}
	draw.VertexBuffers = s.vertexBuffers
	if draw.Instances = s.values.Instances(st.Pass); draw.Instances == 0 {
		draw.Vertices = 0
	}
	return draw
}
