package pass

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

const (
	maxResources = 16   // the most resources that one pipeline can bind
	maxBindings  = 8192 // the most bind groups that one pipeline caches
)

// PipelineDesc is a shader and the state in which it runs. Only WGSL is required.
type PipelineDesc struct {
	// WGSL is read as an effect's shader is, with its includes. It draws or computes as its entry point says.
	WGSL       string
	File       string // as errors name it
	EntryPoint string
	Defines    []shaders.Define
	// UniformBuffers names the var<uniform> variables to which Bind gives a Buffer. Set fills the other uniforms.
	UniformBuffers []string

	Blend Blend
	// ColorFactors, if set, replace the blend factors that Covers or Keeps uses for colour. For example,
	// {Src: "dst", Dst: "zero"} multiplies.
	ColorFactors          effects.Blend
	DepthTest, DepthWrite bool
	Points                bool // draws points instead of triangles
	// VertexBuffers has a layout for each of Call.VertexBuffers. What a layout leaves out is derived from the shader.
	VertexBuffers []shaders.VertexLayout
	// Jitter moves what is drawn by Context.Jitter, as is done for effects.
	Jitter bool
}

// Pipeline is a shader with its uniforms and resources, which stay as they were last given.
//
// A uniform that was never Set takes the Context.Value of its name. A texture that was never bound is
// Context.SceneColor or SceneDepth if it is named sceneColor or sceneDepth, or else the Context.Input of its name.
type Pipeline struct {
	owner  *Device
	module *shaders.Module
	desc   gpu.PipelineDesc

	block     []byte
	set       []bool // for each field of the uniform block, whether Set has given it a value
	resources []Resource

	// WebGPU ties a pipeline to the formats of its textures, so a variant is compiled for each new set of formats.
	variants map[gpu.PipelineKey]*gpu.Pipeline
	bindings map[bindingKey]*gpu.Bindings
}

type bindingKey struct {
	resources [maxResources]gpu.Resource
	uniforms  *gpu.Buffer
	offset    int
	target    string // the format of the colour target
}

// Resource is a *Buffer, a *Texture or a Sampler.
type Resource interface {
	resolve() (gpu.Resource, shaders.ResourceKind)
}

// Sampler is a way to filter a texture. Both samplers clamp to the edge.
type Sampler bool

// The samplers. A sampler variable to which nothing is bound uses Nearest.
const (
	Nearest Sampler = false
	Linear  Sampler = true
)

func (s Sampler) resolve() (gpu.Resource, shaders.ResourceKind) {
	return gpu.Resource{Linear: bool(s)}, shaders.Sampler
}

func (b *Buffer) resolve() (r gpu.Resource, _ shaders.ResourceKind) {
	if b != nil {
		r.Buffer = b.memory
	}
	return r, shaders.StorageBuffer
}

func (t *Texture) resolve() (r gpu.Resource, _ shaders.ResourceKind) {
	if t != nil {
		r.Texture = t.memory
		r.Level = plan.AllLevels
	}
	return r, shaders.Texture
}

// NewPipeline builds a shader. An error in it gives its line and column.
func (d *Device) NewPipeline(desc PipelineDesc) (*Pipeline, error) {
	if d.closed {
		return nil, errReleased
	}
	module, faults := shaders.Parse(shaders.Source{File: cmp.Or(desc.File, "<wgsl>"), Text: desc.WGSL})
	if module == nil {
		return nil, faults
	}
	program, faults := module.Build(shaders.Options{
		EntryPoint: desc.EntryPoint, Defines: desc.Defines, Buffers: desc.UniformBuffers,
		VertexBuffers: len(desc.VertexBuffers) > 0, Jitter: desc.Jitter, InvertAlpha: desc.Blend == Transmits,
	})
	if program == nil {
		return nil, faults
	}
	if n := len(program.Resources); n > maxResources {
		return nil, fmt.Errorf("the shader has %d resources, and the limit is %d", n, maxResources)
	}
	state, err := desc.state(program)
	if err != nil {
		return nil, err
	}
	p := &Pipeline{
		owner:     d,
		module:    module,
		desc:      state,
		block:     make([]byte, program.Uniforms.Size),
		set:       make([]bool, len(program.Uniforms.Fields)),
		resources: make([]Resource, len(program.Resources)),
		variants:  map[gpu.PipelineKey]*gpu.Pipeline{},
		bindings:  map[bindingKey]*gpu.Bindings{},
	}
	d.pipelines = append(d.pipelines, p)
	return p, nil
}

// reversedDepth is the format of a depth buffer, which holds 1 for near and 0 for far.
const reversedDepth = "depth32float"

func (desc *PipelineDesc) state(program *shaders.Program) (state gpu.PipelineDesc, err error) {
	state = gpu.PipelineDesc{Program: program}
	if desc.DepthTest || desc.DepthWrite {
		state.Depth = reversedDepth
	}
	state.Raster.DepthWrite = desc.DepthWrite
	if desc.DepthTest {
		state.Raster.DepthCompare = "greater-equal"
	}
	if desc.Points {
		state.Raster.Topology = effects.PointList
	}
	var color, alpha effects.Blend
	switch desc.Blend {
	case Covers, Transmits: // For Transmits, the shader has been rewritten to return one minus its alpha.
		color = effects.Blend{Src: "one", Dst: "one-minus-src-alpha"}
		alpha = color
	case Keeps:
		color = effects.Blend{Src: "one", Dst: "one"}
		alpha = effects.Blend{Src: "zero", Dst: "one"}
	}
	if desc.ColorFactors != (effects.Blend{}) && desc.Blend != Covers && desc.Blend != Keeps {
		return state, errors.New("ColorFactors go only with Covers or Keeps")
	}
	state.Colors = []gpu.ColorState{{Blend: cmp.Or(desc.ColorFactors, color).WithAlpha(alpha)}}
	state.VertexLayouts, err = program.VertexLayouts(desc.VertexBuffers)
	return state, err
}

// Set gives a uniform its components, in order, for the draws and dispatches that follow.
func (p *Pipeline) Set(name string, components ...float64) {
	fields := p.desc.Program.Uniforms.Fields
	found := false
	for i := range fields {
		if fields[i].Name == name {
			plan.Put(p.block, &fields[i], effects.Vector(components...))
			p.set[i] = true
			found = true
		}
	}
	if !found {
		p.checkUnused(name)
	}
}

// Bind gives one of the shader's variables a resource, for the draws and dispatches that follow.
func (p *Pipeline) Bind(name string, r Resource) {
	hasName := func(r shaders.Resource) bool { return r.Name == name }
	if i := slices.IndexFunc(p.desc.Program.Resources, hasName); i >= 0 {
		p.resources[i] = r
	} else {
		p.checkUnused(name)
	}
}

// checkUnused handles a name that the entry point does not use. That is an error only if the shader lacks the name.
func (p *Pipeline) checkUnused(name string) {
	if !p.module.Mentions(name) {
		p.owner.fail(fmt.Errorf("its shader has nothing named %q", name))
	}
}

// bind returns a bind group with the pipeline's current resources and uniforms, for a target of that format.
func (p *Pipeline) bind(c *Context, target string) (_ *gpu.Bindings, err error) {
	key := bindingKey{target: target}
	program := p.desc.Program
	for i := range program.Resources {
		key.resources[i], err = p.resource(c, i)
		if err != nil {
			return nil, err
		}
	}
	for i := range program.Uniforms.Fields {
		if !p.set[i] {
			field := &program.Uniforms.Fields[i]
			plan.Put(p.block, field, c.Value(field.Name))
		}
	}
	if len(p.block) > 0 {
		key.uniforms, key.offset, err = p.owner.renderer.encoder.Stage(p.block)
		if err != nil {
			return nil, err
		}
	}
	if b, ok := p.bindings[key]; ok {
		return b, nil
	}
	return p.newBindings(key)
}

func (p *Pipeline) resource(c *Context, i int) (gpu.Resource, error) {
	want := &p.desc.Program.Resources[i]
	given := p.resources[i]
	switch {
	case given != nil:
	case want.Kind == shaders.Sampler:
		given = Nearest
	case want.Kind == shaders.Texture:
		given = c.defaultTexture(want.Name)
	default:
		return gpu.Resource{}, fmt.Errorf("nothing is bound to %q", want.Name)
	}
	r, kind := given.resolve()
	if kind != want.Kind && (kind != shaders.Texture || want.Kind != shaders.StorageTexture) {
		return r, fmt.Errorf("%q cannot be a %T", want.Name, given)
	}
	if kind != shaders.Sampler && r.Buffer == nil && r.Texture == nil {
		const message = "nothing is bound to %q, or it was released, or it is a snapshot that Reads does not declare"
		return r, fmt.Errorf(message, want.Name)
	}
	return r, nil
}

func (p *Pipeline) newBindings(key bindingKey) (_ *gpu.Bindings, err error) {
	device := p.owner.renderer.gpu
	resources := key.resources[:len(p.resources)]
	desc := p.desc
	desc.Inputs = gpu.InputsOf(resources)
	if key.target != "" {
		desc.Targets = []string{key.target}
	}
	variant := p.variants[device.Key(desc)]
	if variant == nil {
		variant, err = device.NewPipeline(desc)
		if gpuErr, ok := errors.AsType[*gpu.Error](err); ok {
			return nil, diag.List{desc.Program.Explain(gpuErr.Raw)}
		}
		if err != nil {
			return nil, err
		}
		p.variants[device.Key(desc)] = variant
	}
	if len(p.bindings) == maxBindings {
		p.forget()
	}
	b, err := variant.Bind(resources, key.uniforms, key.offset)
	if err == nil {
		p.bindings[key] = b
	}
	return b, err
}

// forget releases the cached bind groups, which would keep their textures and buffers alive.
func (p *Pipeline) forget() {
	for _, b := range p.bindings {
		b.Release()
	}
	clear(p.bindings)
}

func (p *Pipeline) release() {
	p.forget()
	for _, variant := range p.variants {
		variant.Release()
	}
	p.variants = nil
}
