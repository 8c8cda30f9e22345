package gpu

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/effects"
)

// words turns WebGPU's words into the binding's enums. It remembers the first that is unknown, so that no such value
// reaches the library.
type words struct{ err error }

// member returns the member of an enum, from first to last, that has a name. For "" it returns byDefault.
func member[E enum](w *words, name string, byDefault, first, last E) E {
	if name == "" {
		return byDefault
	}
	e, ok := named(name, first, last)
	if !ok {
		kind := strings.TrimPrefix(fmt.Sprintf("%T", e), "wgpu.")
		w.err = cmp.Or(w.err, fmt.Errorf("WebGPU has no %s named %q", kind, name))
	}
	return e
}

func (w *words) format(name string) wgpu.TextureFormat {
	format, err := textureFormat(name)
	w.err = cmp.Or(w.err, err)
	return format
}

func (w *words) compare(name string) wgpu.CompareFunction {
	return member(w, name, wgpu.CompareFunctionAlways, wgpu.CompareFunctionNever, wgpu.CompareFunctionAlways)
}

func (w *words) primitive(desc PipelineDesc) wgpu.PrimitiveState {
	r := desc.Raster
	state := wgpu.PrimitiveState{
		Topology: member(w, r.Topology, wgpu.PrimitiveTopologyTriangleList,
			wgpu.PrimitiveTopologyPointList, wgpu.PrimitiveTopologyTriangleStrip),
		FrontFace: member(w, r.FrontFace, wgpu.FrontFaceCCW, wgpu.FrontFaceCCW, wgpu.FrontFaceCW),
		CullMode:  member(w, r.CullMode, wgpu.CullModeNone, wgpu.CullModeNone, wgpu.CullModeBack),
	}
	if desc.Indexed && strings.HasSuffix(r.Topology, "strip") {
		state.StripIndexFormat = indexFormat(desc.ShortIndices)
	}
	return state
}

func indexFormat(short bool) wgpu.IndexFormat {
	if short {
		return wgpu.IndexFormatUint16
	}
	return wgpu.IndexFormatUint32
}

// ColorState is how a draw changes one colour attachment.
type ColorState struct {
	Blend     effects.Blend
	WriteMask string // as in effects.Target
}

func (s ColorState) usesConstant() bool {
	b := s.Blend
	return strings.Contains(b.Src+b.Dst+b.AlphaSrc+b.AlphaDst, "constant")
}

func (w *words) colorTargets(desc PipelineDesc) []wgpu.ColorTargetState {
	targets := make([]wgpu.ColorTargetState, len(desc.Targets))
	for i, name := range desc.Targets {
		var state ColorState
		if i < len(desc.Colors) {
			state = desc.Colors[i]
		}
		targets[i] = wgpu.ColorTargetState{Format: w.format(name), WriteMask: writeMask(state.WriteMask)}
		if b := state.Blend; b.Src != "" {
			targets[i].Blend = &wgpu.BlendState{Color: w.blend(b), Alpha: w.blend(b.Alpha())}
		}
	}
	return targets
}

func writeMask(channels string) (mask wgpu.ColorWriteMask) {
	for bit, letter := range "rgba" {
		if channels == "" || strings.ContainsRune(channels, letter) {
			mask |= 1 << bit
		}
	}
	return mask
}

func (w *words) blend(b effects.Blend) wgpu.BlendComponent {
	factor := func(name string) wgpu.BlendFactor {
		return member(w, name, wgpu.BlendFactorZero, wgpu.BlendFactorZero, wgpu.BlendFactorOneMinusConstant)
	}
	return wgpu.BlendComponent{
		Operation: member(w, b.Op, wgpu.BlendOperationAdd, wgpu.BlendOperationAdd, wgpu.BlendOperationMax),
		SrcFactor: factor(b.Src), DstFactor: factor(b.Dst),
	}
}
