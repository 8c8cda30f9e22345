//go:build !linux && !windows

package gpu

import (
	"errors"

	"github.com/cogentcore/webgpu/wgpu"
)

// connect always fails, because on macOS only the process that owns a view can draw to it.
// The editor then shows pictures that are read back.
func connect(Window) (desc *wgpu.SurfaceDescriptor, disconnect func(), err error) {
	return nil, nil, errors.New("the engine draws straight to a window only under X11 and Windows")
}
