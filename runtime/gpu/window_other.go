//go:build !linux

package gpu

import (
	"errors"

	"github.com/cogentcore/webgpu/wgpu"
)

func connect(Window) (desc *wgpu.SurfaceDescriptor, disconnect func(), err error) {
	return nil, nil, errors.New("the engine draws straight to a window only under X11")
}
