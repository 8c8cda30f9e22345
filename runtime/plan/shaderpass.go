package plan

import (
	"cmp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// defaultTile is the side, in pixels, of the square that one workgroup covers unless its pass says otherwise.
const defaultTile = 8

// passBuilder makes a Draw or a Dispatch from one pass of a node's effect.
type passBuilder struct {
	node     *node
	compiler *compiler
	spec     *effects.Pass
	program  *shaders.Program
	layouts  []shaders.VertexLayout
	pass     Pass
}

// shaderPass returns the pass for one of the passes that a node's effect declares.
func shaderPass(n *node, index int) Pass {
	b := passBuilder{
		node:     n,
		compiler: n.compiler,
		spec:     &n.Def.Passes[index],
		program:  n.programs[index],
		layouts:  n.layouts[index],
	}
	b.pass = Pass{
		Node:    n.index,
		Name:    b.spec.Name,
		Span:    b.spec.Span,
		Program: b.compiler.programID(b.program),
		Schedule: Schedule{
			Repeat:   max(b.spec.Repeat, 1),
			RepeatBy: n.scope.control(b.spec, b.spec.RepeatBy),
			RunIf:    b.predicates(b.spec.RunIf),
			SkipIf:   b.predicates(b.spec.SkipIf),
		},
		Uniforms: make([]SlotID, len(b.program.Uniforms.Fields)),
	}
	for i, field := range b.program.Uniforms.Fields {
		b.pass.Uniforms[i] = n.scope.uniform(b.spec, field.Name)
	}
	b.bindResources()
	if b.program.Compute != "" {
		b.pass.Work = b.dispatch()
	} else {
		b.pass.Work = b.draw()
	}
	b.pairFeedbackTextures()
	b.addMipmaps()
	b.addPoolCopies()
	b.bindJitter()
	b.bindTargetSize()
	return b.pass
}

func (b *passBuilder) predicates(declared []effects.Predicate) (all []Predicate) {
	for _, p := range declared {
		all = append(all, Predicate{Slot: b.node.scope.control(b.spec, p.Uniform), Equals: p.Equals})
	}
	return all
}

// bindResources chooses what each of the program's resources is bound to.
func (b *passBuilder) bindResources() {
	linear := slices.ContainsFunc(b.spec.Inputs, func(in effects.Binding) bool {
		return b.isLinear(in.Key, b.compiler.textures[b.node.textures[in.Value]].linear)
	})
	b.pass.Bindings = make([]Binding, len(b.program.Resources))
	for i, r := range b.program.Resources {
		binding := &b.pass.Bindings[i]
		switch r.Kind {
		case shaders.Texture:
			*binding = Binding{Texture: b.inputTexture(r), Level: AllLevels}
			if b.sampler(r.Name).Filter == effects.MipmapWord {
				binding.Texture = b.withMipmaps(r.Name, binding.Texture)
			}
		case shaders.Sampler:
			binding.Wrap = b.sampler(r.Name).Wrap
			binding.Linear = b.isLinear(r.Name, linear)
		case shaders.StorageBuffer:
			if ref, declared := b.node.Def.BufferFor(b.spec, r); declared {
				*binding = b.node.declaredBuffer(ref)
			} else {
				*binding = b.node.implicitBuffer(b.spec, r.Name)
			}
		case shaders.StorageTexture:
			binding.Texture = b.storageTexture(r)
		}
	}
}

// isLinear reports whether the pass asks for a linear filter for a sampler or a texture. If the pass does not say,
// it returns byDefault.
func (b *passBuilder) isLinear(name string, byDefault bool) bool {
	if filter := b.sampler(name).Filter; filter != "" {
		return filter != effects.NearestWord
	}
	return byDefault
}

// sampler returns what the pass says of a sampler or a texture.
func (b *passBuilder) sampler(name string) effects.Sampler {
	return b.node.Def.Sampler(b.spec, name, func(p *effects.Param) effects.Value {
		return b.compiler.structuralValue(b.node.scope.param(p.Name))
	})
}

// inputTexture returns the texture that a shader reads. It is a blank texel if the pass has no such input.
func (b *passBuilder) inputTexture(r shaders.Resource) TextureID {
	id := noTexture
	if input, ok := b.spec.Input(r.Name); ok {
		id = b.node.textures[input.Value]
	}
	blank := pixelDesc
	if r.Volume {
		blank.Depth = 1
	}
	return b.compiler.orBlank(id, blank)
}

// storageTexture returns the texture that a shader stores to: the one that the pass maps it to, or else the pass's
// first output.
func (b *passBuilder) storageTexture(r shaders.Resource) TextureID {
	name, ok := effects.Lookup(b.spec.StorageTextures, r.Name)
	if !ok {
		name, ok = effects.Lookup(b.spec.Outputs, r.Name)
	}
	if !ok && len(b.spec.Outputs) > 0 {
		name = b.spec.Outputs[0].Value
	}
	id := b.node.target(cmp.Or(name, r.Name))
	t := &b.compiler.textures[id]
	t.Storage = true
	if _, declared := b.node.Def.Texture(name); !declared {
		t.Format = r.Format
	}
	return id
}

// dispatch returns the work of a compute pass. If the shader writes pixels to a buffer, it adds the pass that unpacks
// them into the output.
func (b *passBuilder) dispatch() *Dispatch {
	extent := pictureDesc(b.node.Size)
	for i, r := range b.program.Resources {
		binding := b.pass.Bindings[i]
		switch {
		case r.Kind == shaders.StorageTexture:
			extent = b.compiler.textures[binding.Texture].TextureDesc
		case r.Kind == shaders.StorageBuffer && isPixelBuffer(b.spec, r.Name):
			name := b.spec.Outputs[0].Value
			target := Target{Name: name, Texture: b.node.target(name)}
			b.pass.After = append(b.pass.After, b.node.utilityPass("unpack", unpackProgram(), target, binding))
		}
	}
	groups := b.spec.Workgroups
	switch {
	case b.spec.Threads != nil:
		groups = b.node.workgroups(b.spec, b.program)
	case groups[0] == 0:
		groups[0] = ceilDiv(extent.Width, defaultTile)
		groups[1] = ceilDiv(extent.Height, defaultTile)
		groups[2] = ceilDiv(extent.Depth, max(b.program.Workgroup[2], 1))
	}
	for axis := range groups {
		groups[axis] = max(groups[axis], 1)
	}
	return &Dispatch{Workgroups: groups}
}

// pairFeedbackTextures makes a pair of each texture that the pass both reads and writes, because WebGPU does not
// allow that of a single texture.
func (b *passBuilder) pairFeedbackTextures() {
	for id := range b.compiler.plan.writes(&b.pass) {
		if t := &b.compiler.textures[id]; !t.Lifetime.IsPair() && b.compiler.plan.readsTexture(&b.pass, id) {
			t.Lifetime = Carried
		}
	}
}

// addMipmaps adds the passes that refill the mip chain of each texture that the pass writes.
func (b *passBuilder) addMipmaps() {
	var mipmaps []Pass
	for step := range b.pass.Steps() {
		for id := range b.compiler.plan.writes(step) {
			for level := 1; level < b.compiler.textures[id].Levels; level++ {
				from := Binding{Texture: id, Level: level - 1}
				to := Target{Texture: id, Level: level}
				mipmaps = append(mipmaps, b.node.utilityPass("mipmap", CopyProgram(), to, from, Binding{Linear: true}))
			}
		}
	}
	b.pass.After = append(b.pass.After, mipmaps...)
}

// addPoolCopies copies a buffer that the pass initialises to the other members of its pool, so that all start alike.
func (b *passBuilder) addPoolCopies() {
	pool, ok := b.node.Def.Buffer(b.spec.InitBuffer)
	if !ok {
		return
	}
	for offset := 1; offset < pool.Pool; offset++ {
		program := &shaders.Program{Resources: []shaders.Resource{
			{Name: pool.Name, Kind: shaders.StorageBuffer},
			{Name: pool.Name, Kind: shaders.StorageBuffer, Writes: true},
		}}
		b.pass.After = append(b.pass.After, Pass{
			Node:     b.node.index,
			Name:     "fill pool",
			Span:     b.spec.Span,
			Work:     &BufferCopy{},
			Schedule: Schedule{Repeat: 1},
			Program:  b.compiler.programID(program),
			Bindings: []Binding{
				b.node.declaredBuffer(effects.BufferRef{Buffer: pool.Name}),
				b.node.declaredBuffer(effects.BufferRef{Buffer: pool.Name, PoolOffset: offset}),
			},
		})
	}
}
