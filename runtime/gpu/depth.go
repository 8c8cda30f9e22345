package gpu

import (
	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/effects"
)

// DepthAttachment is the depth and stencil texture of a draw. Its Texture is nil if there is none.
type DepthAttachment struct {
	Texture             *Texture
	Level, Layer        int
	Clear, ClearStencil bool
	ClearValue          float64
	StencilValue        uint8
	ReadOnly            bool
	Discard             bool // nothing needs its contents after the draw
}

func (a *DepthAttachment) describe() (desc wgpu.RenderPassDepthStencilAttachment, err error) {
	store := wgpu.StoreOpStore
	if a.Discard {
		store = wgpu.StoreOpDiscard
	}
	desc = wgpu.RenderPassDepthStencilAttachment{
		DepthLoadOp: loadOp(a.Clear), DepthStoreOp: store, DepthClearValue: float32(a.ClearValue),
		StencilLoadOp: loadOp(a.ClearStencil), StencilStoreOp: store, StencilClearValue: uint32(a.StencilValue),
		DepthReadOnly: a.ReadOnly, StencilReadOnly: a.ReadOnly,
	}
	desc.View, err = a.Texture.attachment(a.Level, a.Layer)
	return desc, err
}

func loadOp(clears bool) wgpu.LoadOp {
	if clears {
		return wgpu.LoadOpClear
	}
	return wgpu.LoadOpLoad
}

func (w *words) depthStencil(format string, r effects.Raster) *wgpu.DepthStencilState {
	if format == "" {
		return nil
	}
	state := &wgpu.DepthStencilState{
		Format:              w.format(format),
		DepthWriteEnabled:   r.DepthWrite,
		DepthCompare:        w.compare(r.DepthCompare),
		StencilFront:        w.stencilFace(r.Stencil.Front),
		StencilBack:         w.stencilFace(r.Stencil.Back),
		DepthBias:           int32(r.DepthBias),
		DepthBiasSlopeScale: float32(r.DepthBiasSlopeScale),
		DepthBiasClamp:      float32(r.DepthBiasClamp),
	}
	// The library takes any mask as a sign that the stencil is in use.
	if r.UsesStencil() {
		state.StencilReadMask = uint32(r.Stencil.ReadMask)
	}
	if r.WritesStencil() {
		state.StencilWriteMask = uint32(r.Stencil.WriteMask)
	}
	return state
}

func (w *words) stencilFace(f effects.StencilFace) wgpu.StencilFaceState {
	operation := func(name string) wgpu.StencilOperation {
		return member(w, name, wgpu.StencilOperationKeep, wgpu.StencilOperationKeep, wgpu.StencilOperationDecrementWrap)
	}
	return wgpu.StencilFaceState{
		Compare: w.compare(f.Compare),
		FailOp:  operation(f.Fail), DepthFailOp: operation(f.DepthFail), PassOp: operation(f.Pass),
	}
}
