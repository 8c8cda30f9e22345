package gpu

import "github.com/cogentcore/webgpu/wgpu"

// ReversedDepth is the format of a depth buffer that holds 1 for near and 0 for far, keeps its contents
// from one draw to the next, and can be read by a shader.
const ReversedDepth = "depth32float"

// DepthUse is what a pipeline does with a ReversedDepth buffer.
type DepthUse struct{ Test, Write bool }

func (u DepthUse) state() *wgpu.DepthStencilState {
	always := wgpu.StencilFaceState{Compare: wgpu.CompareFunctionAlways}
	state := &wgpu.DepthStencilState{
		Format: wgpu.TextureFormatDepth32Float, DepthWriteEnabled: u.Write, DepthCompare: wgpu.CompareFunctionAlways,
		StencilFront: always, StencilBack: always,
	}
	if u.Test {
		state.DepthCompare = wgpu.CompareFunctionGreaterEqual
	}
	return state
}

// useReversedDepth changes an attachment so that it keeps its contents after the draw, and clears to 0 if at all.
func useReversedDepth(a *wgpu.RenderPassDepthStencilAttachment, clearFirst bool) {
	a.DepthLoadOp = wgpu.LoadOpLoad
	a.DepthStoreOp = wgpu.StoreOpStore
	a.DepthClearValue = 0
	if clearFirst {
		a.DepthLoadOp = wgpu.LoadOpClear
	}
}
