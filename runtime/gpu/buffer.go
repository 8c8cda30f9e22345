package gpu

import (
	"cmp"
	"fmt"

	"github.com/cogentcore/webgpu/wgpu"
)

// Buffer is a uniform or storage buffer. It starts as zeros.
type Buffer struct {
	Size   int
	owner  *Device
	handle *wgpu.Buffer
}

// Range is some of a buffer's bytes.
type Range struct {
	Buffer        *Buffer
	Start, Length int // a Length of 0 is all the rest
}

// size returns the bytes in the range. The library aborts at a range that is empty, so that is an error.
func (r Range) size() (uint64, error) {
	size := cmp.Or(r.Length, r.Buffer.Size-r.Start)
	if size <= 0 || r.Start < 0 || r.Start+size > r.Buffer.Size {
		const message = "it uses %d bytes from byte %d of a buffer that has %d"
		return 0, fmt.Errorf(message, max(size, 0), r.Start, r.Buffer.Size)
	}
	return uint64(size), nil
}

// NewUniformBuffer makes a buffer that Write fills.
func (d *Device) NewUniformBuffer(size int) (*Buffer, error) {
	return d.newBuffer(size, wgpu.BufferUsageUniform|wgpu.BufferUsageCopySrc|wgpu.BufferUsageCopyDst)
}

// NewStorageBuffer makes a buffer that shaders read and write.
// It can also hold uniforms, vertices, indices or the arguments of a draw.
func (d *Device) NewStorageBuffer(size int) (*Buffer, error) {
	return d.newBuffer(size, wgpu.BufferUsageStorage|wgpu.BufferUsageUniform|wgpu.BufferUsageIndirect|
		wgpu.BufferUsageVertex|wgpu.BufferUsageIndex|wgpu.BufferUsageCopySrc|wgpu.BufferUsageCopyDst)
}

// padded rounds a size up to that of a uniform block, so that any buffer can be bound as one.
func padded(size int) int { return (size + 15) &^ 15 }

func (d *Device) newBuffer(size int, usage wgpu.BufferUsage) (*Buffer, error) {
	handle, err := d.device.CreateBuffer(&wgpu.BufferDescriptor{Size: uint64(padded(size)), Usage: usage})
	if err != nil {
		return nil, wrapError(err)
	}
	d.stats.Created++
	return &Buffer{Size: size, owner: d, handle: handle}, nil
}

// Write replaces the start of the buffer, ahead of the next submit.
func (b *Buffer) Write(data []byte) error { return b.WriteAt(0, data) }

// WriteAt is Write at an offset.
func (b *Buffer) WriteAt(offset int, data []byte) error {
	b.owner.stats.Uploads++
	return wrapError(b.owner.queue.WriteBuffer(b.handle, uint64(offset), data))
}

// Release frees the buffer once the GPU is done with it.
func (b *Buffer) Release() { b.handle.Release() }
