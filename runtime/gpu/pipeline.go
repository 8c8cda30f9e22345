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

// PipelineDesc is a program and the state in which it runs.
type PipelineDesc struct {
	Program *shaders.Program
	Inputs  []Input  // one for each of the program's resources
	Targets []string // the format of each colour attachment
	Raster  plan.Raster

	VertexLayouts []shaders.VertexLayout
	AlphaBlend    effects.Blend // if set, Raster.Blend is for colour alone
	Depth         DepthUse
}

// PipelineKey is equal for descriptions that can share one pipeline.
type PipelineKey struct {
	code, state string
	tables      string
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
	return PipelineKey{
		code:       desc.Program.Code,
		state:      string(state),
		tables:     desc.Program.Tables,
		raster:     desc.Raster,
		alphaBlend: desc.AlphaBlend,
		depth:      desc.Depth,
	}
}

// Pipeline is a compiled program.
type Pipeline struct {
	owner   *Device
	program *shaders.Program
	layout  *wgpu.BindGroupLayout
	tables  tables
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

// Precompile is like NewPipeline, but one other goroutine may call it while the device draws. It compiles on
// a second device first, so that the device in use sees only calls that succeed.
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
	if err := freeReleased(d.validator); err != nil {
		return nil, err
	}
	return d.NewPipeline(desc)
}

// freeReleased frees what has been released on a device that draws nothing. That takes a submit, even an empty one.
func freeReleased(device *wgpu.Device) error {
	encoder, err := device.CreateCommandEncoder(nil)
	if err != nil {
		return wrapError(err)
	}
	defer encoder.Release()
	commands, err := encoder.Finish(nil)
	if err != nil {
		return wrapError(err)
	}
	defer commands.Release()
	queue := device.GetQueue()
	defer queue.Release()
	queue.Submit(commands)
	device.Poll(true, nil)
	return nil
}

func (d *Device) newPipeline(device *wgpu.Device, desc PipelineDesc) (*Pipeline, error) {
	module, err := d.newModule(device, desc.Program)
	if err != nil {
		return nil, wrapError(err)
	}
	defer module.Release()
	p := &Pipeline{owner: d, program: desc.Program}
	p.layout, err = device.CreateBindGroupLayout(&wgpu.BindGroupLayoutDescriptor{Entries: d.layoutEntries(desc)})
	if err != nil {
		return nil, wrapError(err)
	}
	if p.tables, err = newTables(device, desc.Program); err == nil {
		err = p.compile(device, desc, module)
	}
	if err != nil {
		p.layout.Release()
		p.tables.release()
		return nil, err
	}
	return p, nil
}

func (p *Pipeline) compile(device *wgpu.Device, desc PipelineDesc, module *wgpu.ShaderModule) error {
	bound := wgpu.PipelineLayoutDescriptor{BindGroupLayouts: []*wgpu.BindGroupLayout{p.layout}}
	if p.tables.layout != nil {
		bound.BindGroupLayouts = append(bound.BindGroupLayouts, p.tables.layout)
	}
	if p.owner.indexesUniforms {
		bound.PushConstantRanges = []wgpu.PushConstantRange{{Stages: stagesOf(desc.Program), End: uniformIndexBytes}}
	}
	layout, err := device.CreatePipelineLayout(&bound)
	if err != nil {
		return wrapError(err)
	}
	defer layout.Release()
	if entry := desc.Program.Compute; entry != "" {
		p.compute, err = device.CreateComputePipeline(&wgpu.ComputePipelineDescriptor{
			Layout: layout, Compute: wgpu.ProgrammableStageDescriptor{Module: module, EntryPoint: entry},
		})
		return wrapError(err)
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
		render.Primitive.FrontFace = wgpu.FrontFaceCW
		render.Primitive.CullMode = wgpu.CullModeBack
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
	return wrapError(err)
}

func colorTargets(desc PipelineDesc) ([]wgpu.ColorTargetState, error) {
	var blend *wgpu.BlendState
	if b := desc.Raster.Blend; b.Src != "" {
		color, colorErr := additiveBlend(b)
		alpha, alphaErr := additiveBlend(cmp.Or(desc.AlphaBlend, b))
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

func additiveBlend(b effects.Blend) (wgpu.BlendComponent, error) {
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

// Release frees the pipeline once the GPU is done with it.
func (p *Pipeline) Release() {
	if p.compute != nil {
		p.compute.Release()
	} else {
		p.render.Release()
	}
	p.layout.Release()
	p.tables.release()
}
