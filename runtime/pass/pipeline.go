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
	maxResources = 16   // that one pipeline binds
	maxBindings  = 8192 // sets of them that it remembers
)

// PipelineDesc is a shader and the state in which it runs. Only WGSL is required.
type PipelineDesc struct {
	// WGSL is read as an effect's shader is, with its includes. It draws or computes as its entry point says.
	WGSL       string
	File       string // as errors name it
	EntryPoint string
	Defines    []shaders.Define
	// UniformBuffers names the var<uniform> that Bind gives a Buffer. Set fills the others.
	UniformBuffers []string

	Blend Blend
	// ColorFactors, if set, replace those of Covers or Keeps for colour: {Src: "dst", Dst: "zero"} multiplies.
	ColorFactors          effects.Blend
	DepthTest, DepthWrite bool
	Points                bool // and not triangles
	// VertexBuffers has a layout for each of Call.VertexBuffers. What one leaves out comes from the shader.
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
	set       []bool // by field
	resources []Resource

	// WebGPU ties a pipeline to the formats that it meets, so each set of them is compiled when first seen.
	variants map[gpu.PipelineKey]*gpu.Pipeline
	bindings map[bindingKey]*gpu.Bindings
}

type bindingKey struct {
	resources [maxResources]gpu.Resource
	uniforms  *gpu.Buffer
	offset    int
	target    string // its format
}

// Resource is a *Buffer, a *Texture or a Sampler.
type Resource interface {
	resolve() (gpu.Resource, shaders.ResourceKind)
}

// Sampler is a way to filter. Both clamp to the edge.
type Sampler bool

// The samplers. One that is not bound is Nearest.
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
		r.Texture, r.Level = t.memory, plan.AllLevels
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
		owner: d, module: module, desc: state,
		block: make([]byte, program.Uniforms.Size), set: make([]bool, len(program.Uniforms.Fields)), resources: make([]Resource, len(program.Resources)),
		variants: map[gpu.PipelineKey]*gpu.Pipeline{}, bindings: map[bindingKey]*gpu.Bindings{},
	}
	d.pipelines = append(d.pipelines, p)
	return p, nil
}

func (desc *PipelineDesc) state(program *shaders.Program) (state gpu.PipelineDesc, err error) {
	state = gpu.PipelineDesc{Program: program, Depth: gpu.DepthUse{Test: desc.DepthTest, Write: desc.DepthWrite}}
	color := effects.Blend{}
	switch desc.Blend {
	case Covers, Transmits: // the shader of the second has been made to give one minus its alpha
		color = effects.Blend{Src: "one", Dst: "one-minus-src-alpha"}
		state.AlphaBlend = color
	case Keeps:
		color, state.AlphaBlend = effects.Blend{Src: "one", Dst: "one"}, effects.Blend{Src: "zero", Dst: "one"}
	}
	if desc.ColorFactors != (effects.Blend{}) && desc.Blend != Covers && desc.Blend != Keeps {
		return state, errors.New("ColorFactors go only with Covers or Keeps")
	}
	state.Raster = plan.Raster{Points: desc.Points, Blend: cmp.Or(desc.ColorFactors, color)}
	state.VertexLayouts, err = program.VertexLayouts(desc.VertexBuffers)
	return state, err
}

// Set gives a uniform its components, in order, for the draws and dispatches that follow.
func (p *Pipeline) Set(name string, components ...float64) {
	fields, found := p.desc.Program.Uniforms.Fields, false
	for i := range fields {
		if fields[i].Name == name {
			plan.Put(p.block, &fields[i], effects.Vector(components...))
			p.set[i], found = true, true
		}
	}
	if !found {
		p.checkUnused(name)
	}
}

// Bind gives one of the shader's variables a resource, for the draws and dispatches that follow.
func (p *Pipeline) Bind(name string, r Resource) {
	if i := slices.IndexFunc(p.desc.Program.Resources, func(r shaders.Resource) bool { return r.Name == name }); i >= 0 {
		p.resources[i] = r
	} else {
		p.checkUnused(name)
	}
}

// checkUnused lets a name pass if the shader has it, and its entry point merely does not reach it.
func (p *Pipeline) checkUnused(name string) {
	if !p.module.Mentions(name) {
		p.owner.fail(fmt.Errorf("its shader has nothing named %q", name))
	}
}

// bind returns the pipeline's resources and uniforms as they now stand, for a target of that format.
func (p *Pipeline) bind(c *Context, target string) (_ *gpu.Bindings, err error) {
	key, program := bindingKey{target: target}, p.desc.Program
	for i := range program.Resources {
		if key.resources[i], err = p.resource(c, i); err != nil {
			return nil, err
		}
	}
	for i := range program.Uniforms.Fields {
		if field := &program.Uniforms.Fields[i]; !p.set[i] {
			plan.Put(p.block, field, c.Value(field.Name))
		}
	}
	if len(p.block) > 0 {
		if key.uniforms, key.offset, err = p.owner.renderer.encoder.Stage(p.block); err != nil {
			return nil, err
		}
	}
	if b, ok := p.bindings[key]; ok {
		return b, nil
	}
	return p.newBindings(key)
}

func (p *Pipeline) resource(c *Context, i int) (gpu.Resource, error) {
	want, given := &p.desc.Program.Resources[i], p.resources[i]
	switch {
	case given != nil:
	case want.Kind == shaders.Sampler:
		given = Nearest
	case want.Kind == shaders.Texture:
		given = c.lent(want.Name)
	default:
		return gpu.Resource{}, fmt.Errorf("nothing is bound to %q", want.Name)
	}
	r, kind := given.resolve()
	if kind != want.Kind && (kind != shaders.Texture || want.Kind != shaders.StorageTexture) {
		return r, fmt.Errorf("%q cannot be a %T", want.Name, given)
	}
	if kind != shaders.Sampler && r.Buffer == nil && r.Texture == nil {
		return r, fmt.Errorf("nothing is bound to %q, or it was released, or it is a snapshot that Reads does not declare", want.Name)
	}
	return r, nil
}

func (p *Pipeline) newBindings(key bindingKey) (_ *gpu.Bindings, err error) {
	device, desc, resources := p.owner.renderer.gpu, p.desc, key.resources[:len(p.resources)]
	desc.Inputs = gpu.InputsOf(resources)
	if key.target != "" {
		desc.Targets = []string{key.target}
	}
	variant := p.variants[device.Key(desc)]
	if variant == nil {
		variant, err = device.NewPipeline(desc)
		if refusal := (*gpu.Error)(nil); errors.As(err, &refusal) {
			return nil, diag.List{desc.Program.Explain(refusal.Raw)}
		} else if err != nil {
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

// forget drops the bind groups, which keep their textures and buffers alive.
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
