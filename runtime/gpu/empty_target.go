package gpu

import "strings"

// Mesa's CPU driver compiles a fragment shader twice if it simply replaces the pixels of its one target: once for the
// blocks of pixels on a triangle's edge, and once for those inside it, where it need not test which are covered. With a
// second target it compiles only the first form, even if that target is empty. The pictures are the same bytes.

// largeShader is the size in bytes of a shader that has so much work of its own that the test adds only a few percent.
const largeShader = 8000

// wantsEmptyTarget reports whether a pipeline is to have an empty second target, so that it compiles sooner.
func (d *Device) wantsEmptyTarget(desc PipelineDesc) bool {
	p := desc.Program
	replaces := len(desc.Colors) == 0 || desc.Colors[0] == ColorState{}
	return strings.HasPrefix(d.Adapter.Name, "llvmpipe") && len(p.Code) >= largeShader &&
		p.Targets == 1 && len(desc.Targets) == 1 && replaces && desc.Depth == "" && desc.Raster.Samples == 0
}
