package gpu

import (
	"strings"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// Resource is what is bound to one of a program's resources. The kind of that resource decides which fields are used.
type Resource struct {
	Texture *Texture
	Level   int
	Buffer  *Buffer
	Linear  bool
	Wrap    effects.Wrap
}

// Input is the part of a Resource on which a pipeline depends.
type Input struct {
	Format string // the format of a texture
	Linear bool   // whether a sampler filters
}

// InputsOf returns the Input of each resource.
func InputsOf(resources []Resource) []Input {
	inputs := make([]Input, len(resources))
	for i, r := range resources {
		inputs[i].Linear = r.Linear
		if r.Texture != nil {
			inputs[i].Format = r.Texture.Format
		}
	}
	return inputs
}

func (d *Device) layoutEntries(desc PipelineDesc) []wgpu.BindGroupLayoutEntry {
	var entries []wgpu.BindGroupLayoutEntry
	for i, r := range desc.Program.Resources {
		// The library numbers stages as package shaders does.
		entry := wgpu.BindGroupLayoutEntry{Binding: uint32(r.Binding), Visibility: wgpu.ShaderStage(r.Stages)}
		dimension := wgpu.TextureViewDimension2D
		if r.Volume {
			dimension = wgpu.TextureViewDimension3D
		}
		bound := desc.Inputs[i]
		switch r.Kind {
		case shaders.Texture:
			entry.Texture = wgpu.TextureBindingLayout{SampleType: d.sampleType(bound.Format), ViewDimension: dimension}
		case shaders.Sampler:
			entry.Sampler.Type = wgpu.SamplerBindingTypeNonFiltering
			if bound.Linear {
				entry.Sampler.Type = wgpu.SamplerBindingTypeFiltering
			}
		case shaders.StorageBuffer:
			entry.Buffer.Type = wgpu.BufferBindingTypeReadOnlyStorage
			if r.Writes {
				entry.Buffer.Type = wgpu.BufferBindingTypeStorage
			} else if r.Uniform {
				entry.Buffer.Type = wgpu.BufferBindingTypeUniform
			}
		case shaders.StorageTexture:
			entry.StorageTexture = wgpu.StorageTextureBindingLayout{
				Access: wgpu.StorageTextureAccessWriteOnly, Format: formats()[bound.Format], ViewDimension: dimension,
			}
		}
		entries = append(entries, entry)
	}
	if block := desc.Program.Uniforms; block.Size > 0 {
		entry := wgpu.BindGroupLayoutEntry{Binding: uint32(block.Binding), Visibility: stagesOf(desc.Program)}
		entry.Buffer = wgpu.BufferBindingLayout{Type: wgpu.BufferBindingTypeUniform, MinBindingSize: uint64(block.Size)}
		entries = append(entries, entry)
	}
	return entries
}

func stagesOf(p *shaders.Program) wgpu.ShaderStage {
	if p.Compute != "" {
		return wgpu.ShaderStageCompute
	}
	return wgpu.ShaderStageVertex | wgpu.ShaderStageFragment
}

func (d *Device) sampleType(format string) wgpu.TextureSampleType {
	switch {
	case strings.HasSuffix(format, "uint"):
		return wgpu.TextureSampleTypeUint
	case strings.HasSuffix(format, "sint"):
		return wgpu.TextureSampleTypeSint
	case format == ReversedDepth, strings.HasSuffix(format, "32float") && !d.filter32:
		return wgpu.TextureSampleTypeUnfilterableFloat
	}
	return wgpu.TextureSampleTypeFloat
}

// CanFilter reports whether a linear sampler can read textures of that format.
func (d *Device) CanFilter(format string) bool {
	return d.sampleType(format) == wgpu.TextureSampleTypeFloat
}

// Bindings is a pipeline's resources, ready for use.
type Bindings struct {
	pipeline *Pipeline
	group    *wgpu.BindGroup
}

// Bind attaches one Resource for each of the program's, and its uniform block at an offset in uniforms.
func (p *Pipeline) Bind(resources []Resource, uniforms *Buffer, offset int) (*Bindings, error) {
	d := p.owner
	if err := p.tables.upload(d, p.program.Tables); err != nil {
		return nil, err
	}
	var entries []wgpu.BindGroupEntry
	for i, r := range p.program.Resources {
		entry := wgpu.BindGroupEntry{Binding: uint32(r.Binding)}
		bound := resources[i]
		switch {
		case r.Uniform:
			entry.Buffer = bound.Buffer.handle
			entry.Size = uint64(padded(min(bound.Buffer.Size, r.Size)))
		case r.Kind == shaders.StorageBuffer:
			entry.Buffer = bound.Buffer.handle
			entry.Size = uint64(bound.Buffer.Size)
		case r.Kind != shaders.Sampler:
			entry.TextureView = bound.Texture.view(bound.Level)
		case bound.Linear:
			entry.Sampler = d.linear[bound.Wrap]
		default:
			entry.Sampler = d.nearest[bound.Wrap]
		}
		entries = append(entries, entry)
	}
	if block := p.program.Uniforms; block.Size > 0 {
		entries = append(entries, wgpu.BindGroupEntry{
			Binding: uint32(block.Binding), Buffer: uniforms.handle, Offset: uint64(offset), Size: uint64(block.Size),
		})
	}
	group, err := d.device.CreateBindGroup(&wgpu.BindGroupDescriptor{Layout: p.layout, Entries: entries})
	if err != nil {
		return nil, wrapError(err)
	}
	d.stats.Created++
	return &Bindings{pipeline: p, group: group}, nil
}

// Release frees the bindings once the GPU is done with them.
func (b *Bindings) Release() { b.group.Release() }
