package gpu

import (
	"cmp"
	"image"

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
	failure error                    // the error of an earlier compute pass
}

// Attachment is a texture to draw to.
type Attachment struct {
	Texture    *Texture
	Level      int
	Clear      bool
	Overwrites bool // its old contents do not matter
}

// Draw is one render pass.
type Draw struct {
	Bindings *Bindings // nil to do nothing but clear
	Targets  []Attachment
	Depth    *Texture
	Viewport plan.Viewport
	Vertices int

	VertexBuffers []*Buffer
	Instances     int             // 0 draws one
	Indices       *Buffer         // each is 32 bits
	Scissor       image.Rectangle // the zero Rectangle is the whole target
	ClearDepth    bool            // clears a ReversedDepth buffer; any other is always cleared
}

// Begin starts recording into e, which may have been used before.
func (d *Device) Begin(e *Encoder) (err error) {
	e.owner = d
	e.failure = nil
	e.handle, err = d.device.CreateCommandEncoder(nil)
	return wrapError(err)
}

// Draw records a render pass.
func (e *Encoder) Draw(draw Draw) error {
	e.pass.ColorAttachments = e.pass.ColorAttachments[:0]
	e.pass.DepthStencilAttachment = nil
	for _, t := range draw.Targets {
		// A GPU clears faster than it loads. The CPU driver draws in place, so there loading is free.
		load := wgpu.LoadOpLoad
		if t.Clear || t.Overwrites && !e.owner.Adapter.Software {
			load = wgpu.LoadOpClear
		}
		e.pass.ColorAttachments = append(e.pass.ColorAttachments,
			wgpu.RenderPassColorAttachment{View: t.Texture.view(t.Level), LoadOp: load, StoreOp: wgpu.StoreOpStore})
	}
	if draw.Depth != nil {
		e.depth = wgpu.RenderPassDepthStencilAttachment{
			View:        draw.Depth.whole,
			DepthLoadOp: wgpu.LoadOpClear, DepthStoreOp: wgpu.StoreOpDiscard, DepthClearValue: 1,
			StencilLoadOp: wgpu.LoadOpClear, StencilStoreOp: wgpu.StoreOpDiscard,
		}
		if draw.Depth.Format == ReversedDepth {
			useReversedDepth(&e.depth, draw.ClearDepth)
		}
		e.pass.DepthStencilAttachment = &e.depth
	}
	e.owner.stats.Passes++
	pass := e.commands().BeginRenderPass(&e.pass)
	defer pass.Release()
	if draw.Bindings == nil {
		return wrapError(pass.End())
	}
	pass.SetPipeline(draw.Bindings.pipeline.render)
	draw.Bindings.setGroups(pass)
	if v := draw.Viewport; v != (plan.Viewport{}) {
		pass.SetViewport(v.X, v.Y, v.Width, v.Height, 0, 1)
	}
	for i, b := range draw.VertexBuffers {
		pass.SetVertexBuffer(uint32(i), b.handle, 0, uint64(b.Size))
	}
	if s := draw.Scissor; !s.Empty() {
		pass.SetScissorRect(uint32(s.Min.X), uint32(s.Min.Y), uint32(s.Dx()), uint32(s.Dy()))
	}
	instances := uint32(max(draw.Instances, 1))
	if draw.Indices == nil {
		pass.Draw(uint32(draw.Vertices), instances, 0, 0)
	} else {
		pass.SetIndexBuffer(draw.Indices.handle, wgpu.IndexFormatUint32, 0, uint64(draw.Indices.Size))
		pass.DrawIndexed(uint32(draw.Vertices), instances, 0, 0, 0)
	}
	return wrapError(pass.End())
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
	e.owner.stats.Passes++
	if e.compute == nil {
		e.compute = e.handle.BeginComputePass(nil)
	}
	e.compute.SetPipeline(b.pipeline.compute)
	b.setGroups(e.compute)
	e.compute.DispatchWorkgroups(uint32(workgroups[0]), uint32(workgroups[1]), uint32(workgroups[2]))
}

// commands returns the binding's encoder, after ending any compute pass that is open.
func (e *Encoder) commands() *wgpu.CommandEncoder {
	e.endComputePass()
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
	return nil
}

// Discard drops the recorded work.
func (e *Encoder) Discard() {
	for i := range e.pages {
		e.pages[i].data = e.pages[i].data[:0]
	}
	if e.handle != nil {
		e.commands().Release()
		e.handle = nil
	}
}
