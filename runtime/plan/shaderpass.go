package plan

import (
	"cmp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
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

	lead *Draw          // the first draw of the render pass, if this is a later one
	rest []effects.Pass // the draws that follow in the render pass
}

// shaderPass returns the pass for one of the passes that a node's effect declares. The draws that continue it are in
// its After. After a fault the pass has no work, so it is culled.
func shaderPass(n *node, index int) Pass {
	end := index + n.Def.Draws(index)
	var first Pass
	var lead *Draw
	for i := index; i < end; i++ {
		b := passBuilder{
			node:     n,
			compiler: n.compiler,
			spec:     &n.Def.Passes[i],
			program:  n.programs[i],
			layouts:  n.layouts[i],
			lead:     lead,
			rest:     n.Def.Passes[i+1 : end],
		}
		if !b.build() {
			return Pass{Node: n.index, Program: n.compiler.programID(&shaders.Program{})}
		}
		if i == index {
			first = b.pass
			lead, _ = first.Work.(*Draw)
			continue
		}
		after := b.pass.After
		b.pass.After = nil
		b.pass.Schedule = Schedule{Repeat: 1}
		first.After = append(append(first.After, b.pass), after...)
	}
	if end > index+1 {
		n.compiler.plan.joinDraws(&first)
	}
	return first
}

// refuse reports a fault in what a node's effect asks of the GPU, and returns false.
func (n *node) refuse(at diag.Span, hint, format string, args ...any) bool {
	n.report(diag.Errorf(at, effects.PipelineFault, format, args...).WithHint(hint))
	return false
}

// build makes the pass, and reports whether it can run.
func (b *passBuilder) build() bool {
	n := b.node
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
	return b.checkShapes()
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
			*binding = Binding{Texture: b.inputTexture(r), Level: AllLevels, View: b.view(r)}
			if b.sampler(r.Name).Filter == effects.MipmapWord {
				binding.Texture = b.withMipmaps(r.Name, binding.Texture)
			}
		case shaders.Sampler:
			binding.Wrap = b.sampler(r.Name).Wrap
			binding.Linear = b.isLinear(r.Name, linear)
			binding.Sampler = b.spec.SamplerState(r.Name)
		case shaders.StorageBuffer:
			if ref, declared := b.node.Def.BufferFor(b.spec, r); declared {
				*binding = b.node.declaredBuffer(ref)
			} else {
				*binding = b.node.implicitBuffer(b.spec, r.Name)
			}
		case shaders.StorageTexture:
			binding.Texture = b.storageTexture(r)
			binding.View = b.view(r)
			binding.Level = b.compiler.textures[binding.Texture].Clamp(binding.View).Level
		}
	}
}

// view returns the part of its texture that a shader's variable sees. The variable's type limits the layers.
func (b *passBuilder) view(r shaders.Resource) effects.View {
	view := b.spec.View(r.Name)
	t, declared := b.node.Def.Texture(b.spec.TextureFor(r))
	if declared && t.Layers > 0 && !r.Arrayed {
		view.Layers = r.FewestLayers()
	}
	return view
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
	if r.Arrayed || r.Cube {
		blank.Layers = r.FewestLayers()
	}
	if r.Multisampled {
		blank.Samples = effects.MultisampleCount
	}
	switch {
	case r.Depth:
		blank.Format = "depth32float"
	case r.Texel == shaders.U32:
		blank.Format = "rgba8uint"
	case r.Texel == shaders.I32:
		blank.Format = "rgba8sint"
	}
	return b.compiler.orBlank(id, blank)
}

// storageTexture returns the texture that a shader stores to.
func (b *passBuilder) storageTexture(r shaders.Resource) TextureID {
	name := b.spec.TextureFor(r)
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
			t := &b.compiler.textures[binding.Texture]
			size := t.Extent(binding.Level)
			extent = TextureDesc{Width: size[0], Height: size[1], Depth: size[2]}
			if t.Layers > 0 {
				extent.Depth = t.Clamp(binding.View).Layers
			}
		case r.Kind == shaders.StorageBuffer && b.spec.IsPixelBuffer(r.Name):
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
	return &Dispatch{Workgroups: groups, Indirect: b.node.optionalBuffer(b.spec.Indirect)}
}

// pairFeedbackTextures makes a pair of each texture of which the pass both reads and writes the same part, because
// WebGPU does not allow that of a single texture.
func (b *passBuilder) pairFeedbackTextures() {
	for w := range b.compiler.plan.writesOf(&b.pass) {
		if t := &b.compiler.textures[*w.texture]; !t.Lifetime.IsPair() && b.readsPart(*w.texture, w.part) {
			t.Lifetime = Carried
		}
	}
}

// addMipmaps adds the passes that refill the mip chain of each texture that the pass writes. Of several draws to the
// same targets, only the last needs them.
func (b *passBuilder) addMipmaps() {
	var mipmaps []Pass
	for step := range b.pass.Steps() {
		for w := range b.compiler.plan.writesOf(step) {
			t := &b.compiler.textures[*w.texture]
			isTarget := func(target Target) bool { return target.Texture == *w.texture }
			if t.OwnLevels || len(b.rest) > 0 && slices.ContainsFunc(step.Targets(), isTarget) {
				continue
			}
			part := t.Clamp(w.part)
			for layer := range part.Layers {
				mipmaps = append(mipmaps, b.mipChain(*w.texture, part.Layer+layer)...)
			}
		}
	}
	b.pass.After = append(b.pass.After, mipmaps...)
}

// mipChain returns the passes that make each mip level of one layer from the level before it.
func (b *passBuilder) mipChain(id TextureID, layer int) (passes []Pass) {
	t := &b.compiler.textures[id]
	for level := 1; level < t.Levels; level++ {
		from := Binding{Texture: id, Level: level - 1}
		if t.Layers > 0 {
			from.View = effects.View{Layer: layer, Layers: 1}
		}
		to := Target{Texture: id, Level: level, Layer: layer}
		passes = append(passes, b.node.utilityPass("mipmap", CopyProgram(), to, from, Binding{Linear: true}))
	}
	return passes
}

// addPoolCopies copies a buffer that the pass initialises to the other members of its pool, so that all start alike.
func (b *passBuilder) addPoolCopies() {
	pool, ok := b.node.Def.Buffer(b.spec.InitBuffer)
	if !ok {
		return
	}
	for offset := 1; offset < pool.Pool; offset++ {
		from := b.node.declaredBuffer(effects.BufferRef{Buffer: pool.Name})
		to := b.node.declaredBuffer(effects.BufferRef{Buffer: pool.Name, PoolOffset: offset})
		ends := [2]copyEnd{{name: pool.Name, Binding: from}, {name: pool.Name, Binding: to}}
		b.pass.After = append(b.pass.After, b.node.copyPass("fill pool", b.spec.Span, &BufferCopy{}, ends))
	}
}
