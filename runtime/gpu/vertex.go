package gpu

import (
	"fmt"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/shaders"
)

func vertexLayouts(layouts []shaders.VertexLayout) ([]wgpu.VertexBufferLayout, error) {
	all := make([]wgpu.VertexBufferLayout, len(layouts))
	for i, l := range layouts {
		all[i].ArrayStride = uint64(l.Stride)
		if l.PerInstance {
			all[i].StepMode = wgpu.VertexStepModeInstance
		}
		for _, a := range l.Attributes {
			format, ok := named(a.Format, wgpu.VertexFormatUint8x2, wgpu.VertexFormatSint32x4)
			if !ok || a.Offset < 0 || a.Location < 0 {
				return nil, fmt.Errorf("WebGPU has no vertex attribute of format %q at offset %d and location %d",
					a.Format, a.Offset, a.Location)
			}
			all[i].Attributes = append(all[i].Attributes, wgpu.VertexAttribute{
				Format: format, Offset: uint64(a.Offset), ShaderLocation: uint32(a.Location),
			})
		}
	}
	return all, nil
}

// enum is one of the binding's enums.
type enum interface {
	~uint32
	fmt.Stringer
}

// named finds a member of one of the binding's enums by its WebGPU name. It searches from first to last.
func named[E enum](name string, first, last E) (E, bool) {
	for e := first; e <= last; e++ {
		if e.String() == name {
			return e, true
		}
	}
	return 0, false
}
