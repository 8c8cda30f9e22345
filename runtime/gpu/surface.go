package gpu

import (
	"errors"
	"image"
	"slices"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/runtime/plan"
)

// Window is the handle of a window that can cross between processes: an X11 window's ID, or an HWND.
type Window uint64

// Surface is the swap chain of a window.
type Surface struct {
	owner      *Device
	handle     *wgpu.Surface
	disconnect func()
	config     wgpu.SurfaceConfiguration
	format     string
	current    Texture
}

// NewSurface prepares to draw to a window.
func (d *Device) NewSurface(window Window) (*Surface, error) {
	desc, disconnect, err := connect(window)
	if err != nil {
		return nil, err
	}
	s := &Surface{owner: d, handle: d.instance.CreateSurface(desc), disconnect: disconnect}
	offered := s.handle.GetCapabilities(d.adapter)
	// Pictures already hold display values, so the format must not encode them again.
	for _, name := range []string{"bgra8unorm", "rgba8unorm"} {
		if format := formats()[name]; slices.Contains(offered.Formats, format) {
			s.format = name
			s.config = wgpu.SurfaceConfiguration{
				Usage: wgpu.TextureUsageRenderAttachment, Format: format, PresentMode: wgpu.PresentModeFifo,
			}
			if slices.Contains(offered.PresentModes, wgpu.PresentModeMailbox) {
				s.config.PresentMode = wgpu.PresentModeMailbox // it does not tear either, and never blocks
			}
			return s, nil
		}
	}
	s.Release()
	return nil, errors.New(d.Adapter.Name + " cannot draw to that window")
}

// Acquire returns the texture that the next Present shows, or nil if the window cannot take a frame
// just now. It belongs to the surface.
func (s *Surface) Acquire(size image.Point) *Texture {
	if s.config.Width != uint32(size.X) || s.config.Height != uint32(size.Y) {
		s.owner.Wait() // configuring waits too, but gives up after five seconds
		s.config.Width, s.config.Height = uint32(size.X), uint32(size.Y)
		s.handle.Configure(s.owner.adapter, s.owner.device, &s.config)
	}
	handle := currentTexture(s.handle)
	if handle == nil {
		s.config.Width = 0 // configure again next time
		return nil
	}
	// The texture itself is never released: that would drop a reference to the device that it never took.
	view, err := handle.CreateView(nil)
	if err != nil {
		return nil
	}
	desc := plan.TextureDesc{Width: size.X, Height: size.Y, Format: s.format, Levels: 1}
	s.current = Texture{TextureDesc: desc, owner: s.owner, whole: view}
	return &s.current
}

// Present shows the texture from Acquire, once the work submitted for it is done.
func (s *Surface) Present() {
	s.handle.Present()
	s.current.whole.Release()
}

// Release disconnects from the window, which keeps its last picture.
func (s *Surface) Release() {
	s.owner.Wait()
	s.handle.Release()
	s.disconnect()
}
