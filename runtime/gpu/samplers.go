package gpu

import (
	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/effects"
)

var addressModes = [effects.Wraps]wgpu.AddressMode{
	effects.Clamp:  wgpu.AddressModeClampToEdge,
	effects.Repeat: wgpu.AddressModeRepeat,
	effects.Mirror: wgpu.AddressModeMirrorRepeat,
}

// highestLevel is above the mip levels of any texture.
const highestLevel = 32

// sampler returns the sampler with a description. The device keeps each one that it has made.
func (d *Device) sampler(s effects.SamplerState) (*wgpu.Sampler, error) {
	if made := d.samplers[s]; made != nil {
		return made, nil
	}
	desc := wgpu.SamplerDescriptor{
		AddressModeU: addressModes[s.Wrap[0]],
		AddressModeV: addressModes[s.Wrap[1]],
		AddressModeW: addressModes[s.Wrap[2]],
		MagFilter:    wgpu.FilterModeNearest, MinFilter: wgpu.FilterModeNearest,
		MipmapFilter: wgpu.MipmapFilterModeNearest,
		LodMinClamp:  float32(s.MinLevel), LodMaxClamp: highestLevel,
		MaxAnisotropy: uint16(max(s.Anisotropy, 1)),
	}
	if s.MagLinear {
		desc.MagFilter = wgpu.FilterModeLinear
	}
	if s.MinLinear {
		desc.MinFilter = wgpu.FilterModeLinear
	}
	if s.MipLinear {
		desc.MipmapFilter = wgpu.MipmapFilterModeLinear
	}
	if s.HasMaxLevel {
		desc.LodMaxClamp = float32(s.MaxLevel)
	}
	var w words
	if s.Compare != "" {
		desc.Compare = w.compare(s.Compare)
	}
	if w.err != nil {
		return nil, w.err
	}
	made, err := d.device.CreateSampler(&desc)
	if err == nil {
		d.samplers[s] = made
	}
	return made, wrapError(err)
}
