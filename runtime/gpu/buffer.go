package gpu

import "github.com/cogentcore/webgpu/wgpu"

// Buffer is a uniform or storage buffer. It starts as zeros.
type Buffer struct {
	Size   int
	owner  *Device
	handle *wgpu.Buffer
}

// NewUniformBuffer makes a buffer that Write fills.
func (d *Device) NewUniformBuffer(size int) (*Buffer, error) {
	return d.newBuffer(size, wgpu.BufferUsageUniform|wgpu.BufferUsageCopySrc|wgpu.BufferUsageCopyDst)
}

// NewStorageBuffer makes a buffer that shaders read and write.
// It can also hold uniforms, vertices or indices.
func (d *Device) NewStorageBuffer(size int) (*Buffer, error) {
	return d.newBuffer(size, wgpu.BufferUsageStorage|wgpu.BufferUsageUniform|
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
