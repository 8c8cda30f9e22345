package engine

import (
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// buffer is the memory behind a plan.Buffer. It passes from one loaded plan to the next.
type buffer struct {
	plan.Buffer
	members []*gpu.Buffer
	poolPosition
	snapshot *bufferSnapshot
}

// poolPosition says which member of a pool is which.
type poolPosition struct {
	first int  // the member at offset 0
	used  bool // in this frame
}

type bufferSnapshot struct {
	members  []*gpu.Buffer
	position poolPosition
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

// nextFrame rotates the pool, unless the last frame had no use for it.
func (b *buffer) nextFrame() {
	if b.used {
		b.poolPosition = poolPosition{first: (b.first + 1) % len(b.members)}
	}
}

// syncSnapshot copies the buffer to its snapshot. If again is set and there is a snapshot, it copies that back.
func (b *buffer) syncSnapshot(e *Engine, again bool) error {
	if b.snapshot == nil {
		members, err := newMembers(e.device, b.Buffer)
		if err != nil {
			return err
		}
		b.snapshot, again = &bufferSnapshot{members: members}, false
	}
	to, from := b.snapshot.members, b.members
	if again {
		to, from, b.poolPosition = from, to, b.snapshot.position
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

func (b *buffer) release() {
	b.dropSnapshot()
	releaseAll(b.members)
}
