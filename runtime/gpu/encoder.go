package gpu

import (
	"cmp"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/runtime/plan"
)

// Encoder records the work of one submit. It ends with Submit or Discard; after an error, with Discard.
type Encoder struct {
	owner   *Device
	handle  *wgpu.CommandEncoder
	pass    wgpu.RenderPassDescriptor // reused, so that Draw itself allocates nothing
	depth   wgpu.RenderPassDepthStencilAttachment
	pages   []page
	compute *wgpu.ComputePassEncoder // nil unless the last thing recorded was a dispatch
	render  *wgpu.RenderPassEncoder  // nil unless the last thing recorded was a draw that the next one joins
	failure error                    // the error of an earlier pass that was left open
	copies  []*Texture               // those that have the revision of a texture that is yet to be copied to them

	emptyTarget bool // the last render pass has an empty second attachment
}

// Begin starts recording into e, which may have been used before.
func (d *Device) Begin(e *Encoder) (err error) {
	e.owner = d
	e.failure = nil
	e.handle, err = d.device.CreateCommandEncoder(nil)
	return wrapError(err)
}

// Dispatch records a compute pass.
func (e *Encoder) Dispatch(b *Bindings, workgroups [3]int) error {
	e.DispatchAgain(b, workgroups)
	e.endComputePass()
	return e.failure
}

// DispatchAgain records a dispatch that has been recorded before without an error. It shares one compute
// pass with those next to it, which costs the CPU much less. Any error comes from Submit.
func (e *Encoder) DispatchAgain(b *Bindings, workgroups [3]int) {
	e.setCompute(b)
	e.compute.DispatchWorkgroups(uint32(workgroups[0]), uint32(workgroups[1]), uint32(workgroups[2]))
}

// DispatchIndirect records a compute pass whose workgroups are in a buffer.
func (e *Encoder) DispatchIndirect(b *Bindings, workgroups Range) error {
	e.setCompute(b)
	e.compute.DispatchWorkgroupsIndirect(workgroups.Buffer.handle, uint64(workgroups.Start))
	e.endComputePass()
	return e.failure
}

func (e *Encoder) setCompute(b *Bindings) {
	e.owner.stats.Passes++
	b.reviseStored()
	if e.compute == nil {
		e.compute = e.commands().BeginComputePass(nil)
	}
	e.compute.SetPipeline(b.pipeline.compute)
	b.setGroups(e.compute)
}

// commands returns the binding's encoder, after ending any pass that is open.
func (e *Encoder) commands() *wgpu.CommandEncoder {
	e.endComputePass()
	e.failure = cmp.Or(e.failure, e.endRenderPass())
	return e.handle
}

func (e *Encoder) endComputePass() {
	if e.compute != nil {
		e.failure = cmp.Or(e.failure, wrapError(e.compute.End()))
		e.compute.Release()
		e.compute = nil
	}
}

// CopyTexture records a copy of every level between two textures with the same description.
func (e *Encoder) CopyTexture(to, from *Texture) error {
	to.revision = from.revision
	e.copies = append(e.copies, to)
	for level := range from.Levels {
		size := from.extent(level)
		err := e.commands().CopyTextureToTexture(
			&wgpu.ImageCopyTexture{Texture: from.handle, MipLevel: uint32(level)},
			&wgpu.ImageCopyTexture{Texture: to.handle, MipLevel: uint32(level)}, &size)
		if err != nil {
			return wrapError(err)
		}
	}
	return nil
}

// CopyTexels records a copy of a box of texels. Each end is one level of a texture, or else a buffer.
func (e *Encoder) CopyTexels(to, from Resource, box *plan.TextureCopy) error {
	to.Texture.revise()
	size := extent3D(box.Size)
	texture := func(r Resource, at [3]int) *wgpu.ImageCopyTexture {
		origin := wgpu.Origin3D{X: uint32(at[0]), Y: uint32(at[1]), Z: uint32(at[2])}
		return &wgpu.ImageCopyTexture{Texture: r.Texture.handle, MipLevel: uint32(r.Level), Origin: origin}
	}
	buffer := func(r Resource) *wgpu.ImageCopyBuffer {
		return &wgpu.ImageCopyBuffer{Buffer: r.Buffer.handle, Layout: wgpu.TextureDataLayout{
			Offset: uint64(r.Start), BytesPerRow: uint32(box.BytesPerRow), RowsPerImage: size.Height,
		}}
	}
	switch {
	case from.Buffer != nil:
		return wrapError(e.commands().CopyBufferToTexture(buffer(from), texture(to, box.To), &size))
	case to.Buffer != nil:
		return wrapError(e.commands().CopyTextureToBuffer(texture(from, box.From), buffer(to), &size))
	}
	return wrapError(e.commands().CopyTextureToTexture(texture(from, box.From), texture(to, box.To), &size))
}

// CopyBuffer records a copy between two storage buffers of the same size.
func (e *Encoder) CopyBuffer(to, from *Buffer) error {
	return e.CopyRange(to, 0, from, 0, from.Size)
}

// CopyRange records a copy of size bytes between two buffers.
func (e *Encoder) CopyRange(to *Buffer, at int, from *Buffer, offset, size int) error {
	if size == 0 {
		return nil
	}
	return wrapError(e.commands().CopyBufferToBuffer(from.handle, uint64(offset), to.handle, uint64(at), uint64(size)))
}

// Submit sends the recorded work to the GPU, and does not wait for it.
func (e *Encoder) Submit() error {
	defer e.Discard()
	if err := e.uploadPages(); err != nil {
		return err
	}
	commands, err := e.commands().Finish(nil)
	if err != nil {
		return cmp.Or(e.failure, wrapError(err))
	}
	defer commands.Release()
	e.owner.queue.Submit(commands)
	e.owner.stats.Submits++
	e.copies = nil
	return nil
}

// Discard drops the recorded work.
func (e *Encoder) Discard() {
	for _, t := range e.copies {
		t.revise()
	}
	e.copies = nil
	for i := range e.pages {
		e.pages[i].data = e.pages[i].data[:0]
	}
	if e.handle != nil {
		e.commands().Release()
		e.handle = nil
	}
}
