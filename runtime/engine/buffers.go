package engine

import (
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// buffer is the memory behind a plan.Buffer. Each loaded plan hands it on to the next.
type buffer struct {
	plan.Buffer
	members []*gpu.Buffer // A pool has several members, which take turns from frame to frame.
	poolPosition
	snapshot *bufferSnapshot
}

// poolPosition says how far a pool has rotated.
type poolPosition struct {
	first int  // the member at offset 0
	used  bool // A pass has used the pool in this frame.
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
		if b.Contents == "" {
			continue
		}
		contents := make([]byte, (len(b.Contents)+3)&^3) // A write takes whole words.
		copy(contents, b.Contents)
		if err := member.Write(contents); err != nil {
			releaseAll(members)
			return nil, err
		}
	}
	return members, nil
}

func releaseAll(members []*gpu.Buffer) {
	for _, member := range members {
		member.Release()
	}
}

// nextFrame rotates the pool, unless the last frame did not use it.
func (b *buffer) nextFrame() {
	if b.used {
		b.poolPosition = poolPosition{first: (b.first + 1) % len(b.members)}
	}
}

func (b *buffer) release() {
	b.dropSnapshot()
	releaseAll(b.members)
}
