package gpu

import (
	"errors"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/runtime/plan"
)

// Readback brings a texture's texels to the CPU. Each use is Encoder.Fetch, a submit, Start and Read,
// and no other submit may use it in between: submitting a mapped buffer aborts the process.
type Readback struct {
	source           *Texture
	buffer           *Buffer
	state            mapState
	rowBytes, stride int
}

// NewReadback prepares to read level 0 of a 2D texture.
func (d *Device) NewReadback(source *Texture) (*Readback, error) {
	r, err := d.newReadback(source.Width*plan.TexelBytes(source.Format), source.Height)
	if err == nil {
		r.source = source
	}
	return r, err
}

func (d *Device) newReadback(rowBytes, rows int) (_ *Readback, err error) {
	r := &Readback{rowBytes: rowBytes, stride: AlignedRow(rowBytes)}
	r.buffer, err = d.newBuffer(r.stride*rows, wgpu.BufferUsageMapRead|wgpu.BufferUsageCopyDst)
	if err != nil {
		return nil, err
	}
	r.state = newMapState()
	return r, nil
}

// Fetch records the copy of a readback's texture.
func (e *Encoder) Fetch(r *Readback) error {
	size := r.source.extent(0)
	layout := wgpu.TextureDataLayout{BytesPerRow: uint32(r.stride), RowsPerImage: size.Height}
	to := wgpu.ImageCopyBuffer{Buffer: r.buffer.handle, Layout: layout}
	return wrapError(e.commands().CopyTextureToBuffer(r.source.handle.AsImageCopy(), &to, &size))
}

// Start asks for the texels without waiting for them.
func (r *Readback) Start() { r.state.start(r.buffer.handle, wgpu.MapModeRead, r.buffer.Size) }

// Read waits for the texels and copies them to dst, with no padding between rows.
func (r *Readback) Read(dst []byte) error {
	r.buffer.owner.pollUntil(func(bool) bool { return r.state.done() })
	if !r.state.ok() {
		return errors.New("the GPU did not return the picture")
	}
	mapped := r.buffer.handle.GetMappedRange(0, uint(r.buffer.Size))
	for row := range r.buffer.Size / r.stride {
		copy(dst[row*r.rowBytes:(row+1)*r.rowBytes], mapped[row*r.stride:])
	}
	return wrapError(r.buffer.handle.Unmap())
}

// Release frees the readback, but not its texture.
func (r *Readback) Release() {
	r.buffer.Release()
	r.state.free()
}
