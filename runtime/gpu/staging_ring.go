package gpu

import (
	"errors"
	"slices"
	"time"

	"github.com/cogentcore/webgpu/wgpu"
)

const (
	// ringBuffers is how many uploads of one StagingRing may be waiting for the GPU.
	ringBuffers = 3
	// ringPause is how long to sleep while all of them are. The GPU has the later ones to go on with meanwhile.
	ringPause = time.Millisecond
)

// AlignedRow returns the distance between rows of a length, in a buffer that is copied to a texture or from one.
func AlignedRow(length int) int {
	const alignment = wgpu.CopyBytesPerRowAlignment
	return (length + alignment - 1) &^ (alignment - 1)
}

// StagingRing carries a large upload in every frame. It maps the same few buffers again and again, where Texture.Write
// allocates a new one each time, and its caller can arrange the data in place. The zero StagingRing is ready for use.
type StagingRing struct {
	buffers []*stagingBuffer // The one that was filled last is at the end.
	filled  bool             // That one has not been asked to map again.
}

type stagingBuffer struct {
	*Buffer
	state mapState
}

// Fill returns a buffer of a size to copy from, whose contents write has set. The size is a multiple of 4, and write
// should not read the memory, which may be uncached. The copies must be submitted or discarded before the next Fill.
func (r *StagingRing) Fill(d *Device, size int, write func([]byte)) (*Buffer, error) {
	if len(r.buffers) > 0 && r.buffers[0].Size != size {
		r.Release()
	}
	if r.filled {
		r.buffers[len(r.buffers)-1].startMapping()
		r.filled = false
	}
	b, err := r.takeMapped(d, size)
	if err != nil {
		return nil, err
	}
	r.buffers = append(r.buffers, b)
	r.filled = true
	if !b.state.ok() {
		return nil, errors.New("the GPU has no memory for an upload")
	}
	write(b.handle.GetMappedRange(0, uint(size)))
	d.stats.Uploads++
	return b.Buffer, wrapError(b.handle.Unmap())
}

// takeMapped removes from the ring a buffer whose mapping is done, or makes one. It prefers the one that was used last,
// which is the likeliest to be in the processor's cache.
func (r *StagingRing) takeMapped(d *Device, size int) (*stagingBuffer, error) {
	latest := -1
	d.pollEvery(ringPause, func(bool) bool {
		for i, b := range r.buffers {
			if b.state.done() {
				latest = i
			}
		}
		return latest >= 0 || len(r.buffers) < ringBuffers
	})
	if latest >= 0 {
		b := r.buffers[latest]
		r.buffers = slices.Delete(r.buffers, latest, latest+1)
		return b, nil
	}
	buffer, err := d.newBuffer(size, wgpu.BufferUsageMapWrite|wgpu.BufferUsageCopySrc)
	if err != nil {
		return nil, err
	}
	b := &stagingBuffer{buffer, newMapState()}
	b.startMapping()
	b.awaitMapping()
	return b, nil
}

func (b *stagingBuffer) startMapping() { b.state.start(b.handle, wgpu.MapModeWrite, b.Size) }

func (b *stagingBuffer) awaitMapping() { b.owner.pollUntil(func(bool) bool { return b.state.done() }) }

// Release frees the buffers. The ring may be used again.
func (r *StagingRing) Release() {
	for _, b := range r.buffers {
		b.awaitMapping() // Until then, the library may write to the state.
		b.Release()
		b.state.free()
	}
	*r = StagingRing{}
}
