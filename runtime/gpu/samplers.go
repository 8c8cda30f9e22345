package gpu

import (
	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/effects"
)

// samplers holds a sampler of one filter for each way to wrap.
type samplers [effects.Wraps]*wgpu.Sampler

var addressModes = [effects.Wraps]wgpu.AddressMode{
	effects.Clamp:  wgpu.AddressModeClampToEdge,
	effects.Repeat: wgpu.AddressModeRepeat,
	effects.Mirror: wgpu.AddressModeMirrorRepeat,
}

func newSamplers(device *wgpu.Device, filter wgpu.FilterMode, levels wgpu.MipmapFilterMode) (s samplers, err error) {
	for wrap, mode := range addressModes {
		s[wrap], err = device.CreateSampler(&wgpu.SamplerDescriptor{
			AddressModeU: mode, AddressModeV: mode, AddressModeW: mode,
			MagFilter: filter, MinFilter: filter, MipmapFilter: levels, LodMaxClamp: 32, MaxAnisotropy: 1,
		})
		if err != nil {
			return s, err
		}
	}
	return s, nil
}

func (s *samplers) release() {
	for _, sampler := range s {
		sampler.Release()
	}
}
