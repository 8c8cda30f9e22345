package gpu

import (
	"strings"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// Resource is what is bound to one of a program's resources. The kind of that resource decides which fields are used.
type Resource struct {
	Texture       *Texture
	Level         int
	View          effects.View // as in plan.Binding
	Buffer        *Buffer
	Start, Length int // as in Range
	Linear        bool
	Wrap          effects.Wrap
	Sampler       *effects.SamplerState // if set, it takes the place of Linear and Wrap
}

func (r Resource) samplerState() effects.SamplerState {
	if r.Sampler != nil {
		return *r.Sampler
	}
	return effects.SamplerState{
		MagLinear: r.Linear, MinLinear: r.Linear, MipLinear: r.Linear, Wrap: [3]effects.Wrap{r.Wrap, r.Wrap, r.Wrap},
	}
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
		inputs[i].Linear = r.samplerState().Filters()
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
		dimension := viewDimension(r)
		bound := desc.Inputs[i]
		switch r.Kind {
		case shaders.Texture:
			entry.Texture = wgpu.TextureBindingLayout{
				SampleType: d.sampleTypeFor(r, bound.Format), ViewDimension: dimension, Multisampled: r.Multisampled,
			}
		case shaders.Sampler:
			entry.Sampler.Type = wgpu.SamplerBindingTypeNonFiltering
			if r.Compares {
				entry.Sampler.Type = wgpu.SamplerBindingTypeComparison
			} else if bound.Linear {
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
				Access: wgpu.StorageTextureAccessWriteOnly, Format: formats()[r.Format], ViewDimension: dimension,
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

// sampleTypeFor returns how a shader's variable reads a texture of that format.
func (d *Device) sampleTypeFor(r shaders.Resource, format string) wgpu.TextureSampleType {
	switch {
	case r.Depth:
		return wgpu.TextureSampleTypeDepth
	case r.Texel == shaders.U32:
		return wgpu.TextureSampleTypeUint
	case r.Multisampled && r.Texel == shaders.F32:
		return wgpu.TextureSampleTypeUnfilterableFloat
	}
	return d.sampleType(format)
}

func (d *Device) sampleType(format string) wgpu.TextureSampleType {
	switch {
	case strings.HasSuffix(format, "uint"):
		return wgpu.TextureSampleTypeUint
	case strings.HasSuffix(format, "sint"):
		return wgpu.TextureSampleTypeSint
	case effects.HasDepth(format), strings.HasSuffix(format, "32float") && !d.filter32:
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
	stored   []*Texture // the storage textures
}

// Bind attaches one Resource for each of the program's, and its uniform block at an offset in uniforms.
func (p *Pipeline) Bind(resources []Resource, uniforms *Buffer, offset int) (*Bindings, error) {
	d := p.owner
	if err := p.tables.upload(d, p.program.Tables); err != nil {
		return nil, err
	}
	var entries []wgpu.BindGroupEntry
	var stored []*Texture
	for i, r := range p.program.Resources {
		entry, err := d.groupEntry(r, resources[i])
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
		if r.Kind == shaders.StorageTexture {
			stored = append(stored, resources[i].Texture)
		}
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
	return &Bindings{pipeline: p, group: group, stored: stored}, nil
}

func (d *Device) groupEntry(r shaders.Resource, bound Resource) (entry wgpu.BindGroupEntry, err error) {
	entry.Binding = uint32(r.Binding)
	switch r.Kind {
	case shaders.StorageBuffer:
		entry.Buffer = bound.Buffer.handle
		entry.Offset = uint64(bound.Start)
		entry.Size, err = Range{bound.Buffer, bound.Start, bound.Length}.size()
		if r.Uniform {
			entry.Size = uint64(padded(min(int(entry.Size), r.Size)))
		}
	case shaders.Sampler:
		entry.Sampler, err = d.sampler(bound.samplerState())
	default:
		binding := plan.Binding{Level: bound.Level, View: bound.View}
		entry.TextureView, err = bound.Texture.viewFor(r, binding.Part())
	}
	return entry, err
}

// Release frees the bindings once the GPU is done with them.
func (b *Bindings) Release() { b.group.Release() }
