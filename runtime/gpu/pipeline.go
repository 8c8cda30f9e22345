package gpu

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/cogentcore/webgpu/wgpu"
	"golang.org/x/sync/errgroup"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// PipelineDesc is a program and the state in which it runs.
type PipelineDesc struct {
	Program *shaders.Program
	Inputs  []Input      // one for each of the program's resources
	Targets []string     // the format of each colour attachment
	Colors  []ColorState // for the Targets; those past its end are replaced
	Depth   string       // the format of the depth attachment, or ""
	Raster  effects.Raster

	VertexLayouts         []shaders.VertexLayout
	Indexed, ShortIndices bool
}

// PipelineKey is equal for descriptions that can share one pipeline.
type PipelineKey struct {
	code, state           string
	tables                string
	raster                effects.Raster
	depth                 string
	indexed, shortIndices bool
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
	for i, color := range desc.Colors {
		if color != (ColorState{}) {
			state = fmt.Append(state, i, color)
		}
	}
	return PipelineKey{
		code:         desc.Program.Code,
		state:        string(state),
		tables:       desc.Program.Tables,
		raster:       desc.Raster,
		indexed:      desc.Indexed,
		shortIndices: desc.ShortIndices,
		depth:        desc.Depth,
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

	blendsConstant bool // a draw must set the blend constant
	emptyTarget    bool // its render pass needs an empty second attachment; see wantsEmptyTarget
}

// NewPipeline compiles a program. Its bindings are laid out from reflection, never by the driver.
func (d *Device) NewPipeline(desc PipelineDesc) (*Pipeline, error) {
	p, err := d.newPipeline(d.device, desc)
	if err == nil {
		d.pipelines.Add(1)
	}
	return p, err
}

// NewPipelines compiles several programs on every core. As each begins, it calls starting with its index, and it calls
// the result when that one ends. It returns nil if any is refused, because one goroutine may receive the error of
// another, and so it is not known which are sound.
func (d *Device) NewPipelines(descs []PipelineDesc, starting func(index int) (done func())) []*Pipeline {
	pipelines := make([]*Pipeline, len(descs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, desc := range descs {
		group.Go(func() (err error) {
			defer starting(i)()
			pipelines[i], err = d.newPipeline(d.device, desc)
			return err
		})
	}
	if group.Wait() == nil {
		d.pipelines.Add(int64(len(pipelines)))
		return pipelines
	}
	for _, p := range pipelines {
		if p != nil {
			p.Release()
		}
	}
	return nil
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
	var w words
	r := desc.Raster
	render := wgpu.RenderPipelineDescriptor{
		Layout:       layout,
		Vertex:       wgpu.VertexState{Module: module, EntryPoint: desc.Program.Vertex},
		Fragment:     &wgpu.FragmentState{Module: module, EntryPoint: desc.Program.Fragment},
		Primitive:    w.primitive(desc),
		DepthStencil: w.depthStencil(desc.Depth, r),
		Multisample: wgpu.MultisampleState{
			Count: uint32(max(r.Samples, 1)), Mask: ^r.SkipSamples, AlphaToCoverageEnabled: r.AlphaToCoverage,
		},
	}
	p.blendsConstant = slices.ContainsFunc(desc.Colors, ColorState.usesConstant)
	render.Fragment.Targets = w.colorTargets(desc)
	p.emptyTarget = p.owner.wantsEmptyTarget(desc)
	if p.emptyTarget {
		render.Fragment.Targets = append(render.Fragment.Targets, wgpu.ColorTargetState{})
	}
	if w.err != nil {
		return w.err
	}
	if render.Vertex.Buffers, err = vertexLayouts(desc.VertexLayouts); err != nil {
		return err
	}
	p.render, err = device.CreateRenderPipeline(&render)
	return wrapError(err)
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
