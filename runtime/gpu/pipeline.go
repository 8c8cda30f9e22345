package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// Resource is what is bound to one of a program's resources. Its kind says which fields count.
type Resource struct {
	Texture *Texture
	Level   int
	Buffer  *Buffer
	Linear  bool
}

// PipelineDesc is a program and the state in which it runs.
type PipelineDesc struct {
	Program *shaders.Program
	Inputs  []Input  // one for each of the program's resources
	Targets []string // formats
	Raster  plan.Raster

	VertexLayouts []shaders.VertexLayout
	AlphaBlend    effects.Blend // if set, Raster.Blend is for colour alone
	Depth         DepthUse
}

// Input is as much of a Resource as a pipeline depends on.
type Input struct {
	Format string // of a texture
	Linear bool   // of a sampler
}

// InputsOf returns the Input of each resource.
func InputsOf(resources []Resource) []Input {
	inputs := make([]Input, len(resources))
	for i, r := range resources {
		if inputs[i].Linear = r.Linear; r.Texture != nil {
			inputs[i].Format = r.Texture.Format
		}
	}
	return inputs
}

// PipelineKey is equal for descriptions that one pipeline serves.
type PipelineKey struct {
	code, state string
	raster      plan.Raster
	alphaBlend  effects.Blend
	depth       DepthUse
}

// Key identifies the pipeline that desc asks for.
func (d *Device) Key(desc PipelineDesc) PipelineKey {
	state := []byte(strings.Join(desc.Targets, " "))
	for _, entry := range d.layoutEntries(desc) {
		state = append(state, byte(entry.Texture.SampleType), byte(entry.Sampler.Type))
	}
	if desc.VertexLayouts != nil {
		state = fmt.Append(state, desc.VertexLayouts)
	}
	return PipelineKey{code: desc.Program.Code, state: string(state), raster: desc.Raster, alphaBlend: desc.AlphaBlend, depth: desc.Depth}
}

// Pipeline is a compiled program.
type Pipeline struct {
	owner   *Device
	program *shaders.Program
	layout  *wgpu.BindGroupLayout
	render  *wgpu.RenderPipeline
	compute *wgpu.ComputePipeline
}

// NewPipeline compiles a program. Its bindings are laid out from reflection, never by the driver.
func (d *Device) NewPipeline(desc PipelineDesc) (*Pipeline, error) {
	p, err := d.newPipeline(d.device, desc)
	if err == nil {
		d.pipelines.Add(1)
	}
	return p, err
}

// Precompile is NewPipeline for one goroutine beside the device's own. It compiles on a second device
// first, so that the one in use sees only calls that succeed.
func (d *Device) Precompile(desc PipelineDesc) (_ *Pipeline, err error) {
	if d.validator == nil {
		d.validator, err = requestDevice(d.adapter, d.request)
		if err != nil {
			return nil, err
		}
	}
	trial, err := d.newPipeline(d.validator, desc)
	if err != nil {
		return nil, err
	}
	trial.Release()
	if err := sweep(d.validator); err != nil {
		return nil, err
	}
	return d.NewPipeline(desc)
}

// sweep frees what has been released on a device that draws nothing. That takes a submit, even an empty one.
func sweep(device *wgpu.Device) error {
	encoder, err := device.CreateCommandEncoder(nil)
	if err != nil {
		return refused(err)
	}
	defer encoder.Release()
	commands, err := encoder.Finish(nil)
	if err != nil {
		return refused(err)
	}
	defer commands.Release()
	queue := device.GetQueue()
	defer queue.Release()
	queue.Submit(commands)
	device.Poll(true, nil)
	return nil
}

func (d *Device) newPipeline(device *wgpu.Device, desc PipelineDesc) (*Pipeline, error) {
	module, err := d.newModule(device, desc.Program.Code)
	if err != nil {
		return nil, refused(err)
	}
	defer module.Release()
	p := &Pipeline{owner: d, program: desc.Program}
	if p.layout, err = device.CreateBindGroupLayout(&wgpu.BindGroupLayoutDescriptor{Entries: d.layoutEntries(desc)}); err != nil {
		return nil, refused(err)
	}
	if err := p.compile(device, desc, module); err != nil {
		p.layout.Release()
		return nil, err
	}
	return p, nil
}

func (p *Pipeline) compile(device *wgpu.Device, desc PipelineDesc, module *wgpu.ShaderModule) error {
	bound := wgpu.PipelineLayoutDescriptor{BindGroupLayouts: []*wgpu.BindGroupLayout{p.layout}}
	if p.owner.indexesUniforms {
		bound.PushConstantRanges = []wgpu.PushConstantRange{{Stages: stagesOf(desc.Program), End: uniformIndexBytes}}
	}
	layout, err := device.CreatePipelineLayout(&bound)
	if err != nil {
		return refused(err)
	}
	defer layout.Release()
	if entry := desc.Program.Compute; entry != "" {
		p.compute, err = device.CreateComputePipeline(&wgpu.ComputePipelineDescriptor{
			Layout: layout, Compute: wgpu.ProgrammableStageDescriptor{Module: module, EntryPoint: entry},
		})
		return refused(err)
	}
	if desc.Program.Vertex == "" || desc.Program.Fragment == "" {
		// For an empty name, the binding would give the library a null or uninitialised pointer.
		return errors.New("a program that draws needs a vertex and a fragment entry point")
	}
	render := wgpu.RenderPipelineDescriptor{
		Layout:      layout,
		Vertex:      wgpu.VertexState{Module: module, EntryPoint: desc.Program.Vertex},
		Fragment:    &wgpu.FragmentState{Module: module, EntryPoint: desc.Program.Fragment},
		Primitive:   wgpu.PrimitiveState{Topology: wgpu.PrimitiveTopologyTriangleList},
		Multisample: wgpu.MultisampleState{Count: 1, Mask: ^uint32(0)},
	}
	if render.Fragment.Targets, err = colorTargets(desc); err != nil {
		return err
	}
	if render.Vertex.Buffers, err = vertexLayouts(desc.VertexLayouts); err != nil {
		return err
	}
	if desc.Raster.Points {
		render.Primitive.Topology = wgpu.PrimitiveTopologyPointList
	}
	if desc.Raster.DepthTest {
		render.Primitive.FrontFace, render.Primitive.CullMode = wgpu.FrontFaceCW, wgpu.CullModeBack
		noStencil := wgpu.StencilFaceState{Compare: wgpu.CompareFunctionAlways}
		render.DepthStencil = &wgpu.DepthStencilState{
			Format: wgpu.TextureFormatDepth24Plus, DepthWriteEnabled: true, DepthCompare: wgpu.CompareFunctionLess,
			StencilFront: noStencil, StencilBack: noStencil,
		}
	}
	if desc.Depth != (DepthUse{}) {
		render.DepthStencil = desc.Depth.state()
	}
	p.render, err = device.CreateRenderPipeline(&render)
	return refused(err)
}

func colorTargets(desc PipelineDesc) ([]wgpu.ColorTargetState, error) {
	var blend *wgpu.BlendState
	if b := desc.Raster.Blend; b.Src != "" {
		color, colorErr := blendSum(b)
		alpha, alphaErr := blendSum(cmp.Or(desc.AlphaBlend, b))
		if err := cmp.Or(colorErr, alphaErr); err != nil {
			return nil, err
		}
		blend = &wgpu.BlendState{Color: color, Alpha: alpha}
	}
	targets := make([]wgpu.ColorTargetState, len(desc.Targets))
	for i, name := range desc.Targets {
		format, err := textureFormat(name)
		if err != nil {
			return nil, err
		}
		targets[i] = wgpu.ColorTargetState{Format: format, Blend: blend, WriteMask: wgpu.ColorWriteMaskAll}
	}
	return targets, nil
}

func blendSum(b effects.Blend) (wgpu.BlendComponent, error) {
	src, srcOK := blendFactor(b.Src)
	dst, dstOK := blendFactor(b.Dst)
	if !srcOK || !dstOK {
		return wgpu.BlendComponent{}, fmt.Errorf("WebGPU cannot blend with the factors %q and %q", b.Src, b.Dst)
	}
	return wgpu.BlendComponent{Operation: wgpu.BlendOperationAdd, SrcFactor: src, DstFactor: dst}, nil
}

func blendFactor(name string) (wgpu.BlendFactor, bool) {
	return named(name, wgpu.BlendFactorZero, wgpu.BlendFactorSrcAlphaSaturated)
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
		switch bound := desc.Inputs[i]; r.Kind {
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

// Release frees the pipeline once the GPU is done with it.
func (p *Pipeline) Release() {
	if p.compute != nil {
		p.compute.Release()
	} else {
		p.render.Release()
	}
	p.layout.Release()
}

// Bindings is a pipeline's resources, ready for use.
type Bindings struct {
	pipeline *Pipeline
	group    *wgpu.BindGroup
}

// Bind attaches one Resource for each of the program's, and its uniform block at an offset in uniforms.
func (p *Pipeline) Bind(resources []Resource, uniforms *Buffer, offset int) (*Bindings, error) {
	d := p.owner
	var entries []wgpu.BindGroupEntry
	for i, r := range p.program.Resources {
		entry := wgpu.BindGroupEntry{Binding: uint32(r.Binding)}
		switch bound := resources[i]; {
		case r.Uniform:
			entry.Buffer, entry.Size = bound.Buffer.handle, uint64(padded(min(bound.Buffer.Size, r.Size)))
		case r.Kind == shaders.StorageBuffer:
			entry.Buffer, entry.Size = bound.Buffer.handle, uint64(bound.Buffer.Size)
		case r.Kind != shaders.Sampler:
			entry.TextureView = bound.Texture.view(bound.Level)
		case bound.Linear:
			entry.Sampler = d.linear
		default:
			entry.Sampler = d.nearest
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
		return nil, refused(err)
	}
	d.stats.Created++
	return &Bindings{pipeline: p, group: group}, nil
}

// Release frees the bindings once the GPU is done with them.
func (b *Bindings) Release() { b.group.Release() }
