//go:build !linux && !windows

package gpu

import (
	"errors"

	"github.com/cogentcore/webgpu/wgpu"
)

// connect fails: a view of macOS belongs to one process, so the output window is fed there.
func connect(Window) (desc *wgpu.SurfaceDescriptor, disconnect func(), err error) {
	return nil, nil, errors.New("the engine draws straight to a window only under X11 and Windows")
}
