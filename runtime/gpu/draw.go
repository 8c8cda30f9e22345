package gpu

import (
	"cmp"
	"image"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/runtime/plan"
)

// Attachment is a texture to draw to.
type Attachment struct {
	Texture      *Texture
	Level, Layer int
	Clear        bool
	ClearValue   [4]float64
	Overwrites   bool // its old contents do not matter
	// Samples, if set, is drawn to and cleared in the place of Texture, and is then resolved into it.
	Samples *Texture
}

// Draw is one draw, and the render pass that it is in.
type Draw struct {
	Bindings *Bindings // nil to do nothing but clear
	Targets  []Attachment
	Depth    DepthAttachment
	// Joins leaves the render pass open for the next Draw, which must have the same attachments and clear none of them.
	Joins bool

	Viewport         plan.Viewport
	DepthRange       [2]float64      // the zero value is from 0 to 1
	Scissor          image.Rectangle // the zero Rectangle is the whole target
	BlendConstant    [4]float64
	StencilReference uint8

	Vertices                         int
	Instances                        int // 0 draws one
	First, BaseVertex, FirstInstance int

	VertexBuffers []Range
	Indices       Range // its Buffer is nil for a draw without indices
	ShortIndices  bool
	Indirect      Range // if its Buffer is set, that gives the counts
}

// Draw records a draw.
func (e *Encoder) Draw(draw Draw) error {
	e.owner.stats.Passes++
	draw.reviseAttachments()
	joined := e.render != nil && e.emptyTarget == draw.needsEmptyTarget()
	if !joined {
		if err := e.beginRenderPass(&draw); err != nil {
			return err
		}
	}
	var err error
	if draw.Bindings != nil {
		e.render.SetPipeline(draw.Bindings.pipeline.render)
		draw.Bindings.setGroups(e.render)
		draw.setState(e.render, joined)
		err = draw.issue(e.render)
	}
	if draw.Joins && err == nil {
		return nil
	}
	return cmp.Or(err, e.endRenderPass())
}

func (d *Draw) needsEmptyTarget() bool { return d.Bindings != nil && d.Bindings.pipeline.emptyTarget }

func (e *Encoder) beginRenderPass(draw *Draw) (err error) {
	e.pass.ColorAttachments = e.pass.ColorAttachments[:0]
	e.pass.DepthStencilAttachment = nil
	for i := range draw.Targets {
		attachment, err := draw.Targets[i].describe(e.owner.Adapter.Tiled)
		if err != nil {
			return err
		}
		e.pass.ColorAttachments = append(e.pass.ColorAttachments, attachment)
	}
	e.emptyTarget = draw.needsEmptyTarget()
	if e.emptyTarget {
		e.pass.ColorAttachments = append(e.pass.ColorAttachments, wgpu.RenderPassColorAttachment{})
	}
	if draw.Depth.Texture != nil {
		if e.depth, err = draw.Depth.describe(); err != nil {
			return err
		}
		e.pass.DepthStencilAttachment = &e.depth
	}
	e.render = e.commands().BeginRenderPass(&e.pass)
	return nil
}

func (e *Encoder) endRenderPass() error {
	if e.render == nil {
		return nil
	}
	err := e.render.End()
	e.render.Release()
	e.render = nil
	return wrapError(err)
}

// clears reports whether the render pass starts with a clear. A tile-based GPU clears faster than it loads. Other
// adapters draw in place, so there a clear is extra work.
func (a *Attachment) clears(tiled bool) bool {
	return a.Clear || tiled && a.Overwrites && a.Samples == nil
}

func (a *Attachment) describe(tiled bool) (desc wgpu.RenderPassColorAttachment, err error) {
	desc.LoadOp = loadOp(a.clears(tiled))
	desc.StoreOp = wgpu.StoreOpStore
	desc.ClearValue = colorOf(a.ClearValue)
	desc.View, err = a.Texture.attachment(a.Level, a.Layer)
	if a.Samples != nil {
		desc.ResolveTarget = desc.View
		desc.View = a.Samples.whole
	}
	return desc, err
}

func colorOf(c [4]float64) wgpu.Color { return wgpu.Color{R: c[0], G: c[1], B: c[2], A: c[3]} }

// size returns the size of the draw's attachments.
func (d *Draw) size() image.Point {
	texture, level := d.Depth.Texture, d.Depth.Level
	if len(d.Targets) > 0 {
		texture, level = d.Targets[0].Texture, d.Targets[0].Level
	}
	extent := texture.Extent(level)
	return image.Pt(extent[0], extent[1])
}

// setState sets the state that is not part of the pipeline. After another draw in the pass, it sets the defaults too.
func (d *Draw) setState(pass *wgpu.RenderPassEncoder, joined bool) {
	if joined || d.Viewport != (plan.Viewport{}) || d.DepthRange != [2]float64{} {
		size := d.size()
		v := cmp.Or(d.Viewport, plan.Viewport{Width: float32(size.X), Height: float32(size.Y)})
		depth := cmp.Or(d.DepthRange, [2]float64{0, 1})
		pass.SetViewport(v.X, v.Y, v.Width, v.Height, float32(depth[0]), float32(depth[1]))
	}
	if joined || !d.Scissor.Empty() {
		s := cmp.Or(d.Scissor, image.Rectangle{Max: d.size()})
		pass.SetScissorRect(uint32(s.Min.X), uint32(s.Min.Y), uint32(s.Dx()), uint32(s.Dy()))
	}
	if d.Bindings.pipeline.blendsConstant {
		pass.SetBlendConstant(new(colorOf(d.BlendConstant)))
	}
	if joined || d.StencilReference != 0 {
		pass.SetStencilReference(uint32(d.StencilReference))
	}
}

// issue sets the draw's buffers, and draws.
func (d *Draw) issue(pass *wgpu.RenderPassEncoder) error {
	for i, b := range d.VertexBuffers {
		size, err := b.size()
		if err != nil {
			return err
		}
		pass.SetVertexBuffer(uint32(i), b.Buffer.handle, uint64(b.Start), size)
	}
	indexed := d.Indices.Buffer != nil
	if indexed {
		size, err := d.Indices.size()
		if err != nil {
			return err
		}
		pass.SetIndexBuffer(d.Indices.Buffer.handle, indexFormat(d.ShortIndices), uint64(d.Indices.Start), size)
	}
	instances := uint32(max(d.Instances, 1))
	switch indirect := d.Indirect.Buffer; {
	case indirect != nil && indexed:
		pass.DrawIndexedIndirect(indirect.handle, uint64(d.Indirect.Start))
	case indirect != nil:
		pass.DrawIndirect(indirect.handle, uint64(d.Indirect.Start))
	case indexed:
		pass.DrawIndexed(uint32(d.Vertices), instances, uint32(d.First), int32(d.BaseVertex), uint32(d.FirstInstance))
	default:
		pass.Draw(uint32(d.Vertices), instances, uint32(d.First), uint32(d.FirstInstance))
	}
	return nil
}
