package plan

import (
	"cmp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

const (
	tile        = 8  // a compute pass has one workgroup for each square of this many pixels
	pixelFloats = 16 // bytes a pixel in a storage buffer of the default size
)

// emit adds a node's passes.
func (c *compiler) emit(n *node) {
	if n.def != nil {
		c.schedule(n)
	}
	n.done = len(c.plan.Passes)
	c.glimpse(n)
	c.fillSurfaces(n)
}

func (c *compiler) pass(n *node, spec *effects.Pass, program *shaders.Program) Pass {
	p := Pass{
		Node: n.index, Name: spec.Name, Span: spec.Span, Program: c.program(program),
		Repeat: max(spec.Repeat, 1), RepeatBy: c.control(n, spec, spec.RepeatBy),
		RunIf: c.predicates(n, spec, spec.RunIf), SkipIf: c.predicates(n, spec, spec.SkipIf),
		Uniforms: make([]SlotID, len(program.Uniforms.Fields)),
	}
	for i, field := range program.Uniforms.Fields {
		p.Uniforms[i] = c.uniform(n, spec, field.Name)
	}
	p.Bindings = c.bind(n, spec, program)
	if program.Compute != "" {
		c.dispatch(n, spec, &p)
	} else {
		c.draw(n, spec, &p)
	}
	c.pairUp(&p)
	c.addMipmaps(n, &p)
	return p
}

func (c *compiler) program(p *shaders.Program) ProgramID {
	if _, ok := c.programs[p]; !ok {
		c.programs[p] = ProgramID(len(c.plan.Programs))
		c.plan.Programs = append(c.plan.Programs, p)
	}
	return c.programs[p]
}

func (c *compiler) predicates(n *node, spec *effects.Pass, declared []effects.Predicate) []Predicate {
	var all []Predicate
	for _, p := range declared {
		all = append(all, Predicate{Slot: c.control(n, spec, p.Uniform), Equals: p.Equals})
	}
	return all
}

// bind chooses what each of the program's resources is bound to.
func (c *compiler) bind(n *node, spec *effects.Pass, program *shaders.Program) []Binding {
	linear := slices.ContainsFunc(spec.Inputs, func(in effects.Binding) bool {
		filter, _ := effects.Lookup(spec.Samplers, in.Key)
		return filter == "linear" || filter == "" && c.textures[n.textures[in.Value]].linear
	})
	bindings := make([]Binding, len(program.Resources))
	for i, r := range program.Resources {
		switch r.Kind {
		case shaders.Texture:
			id := noTexture
			if input, ok := spec.Input(r.Name); ok {
				id = n.textures[input.Value]
			}
			if id == noTexture && r.Volume {
				id = c.blank(TextureDesc{Width: 1, Height: 1, Depth: 1, Format: pixelDesc.Format, Levels: 1})
			} else if id == noTexture {
				id = c.blank(pixelDesc)
			}
			bindings[i] = Binding{Texture: id, Level: AllLevels}
		case shaders.Sampler:
			filter, _ := effects.Lookup(spec.Samplers, r.Name)
			bindings[i].Linear = filter == "linear" || filter == "" && linear
		case shaders.StorageBuffer:
			if ref, declared := n.def.BufferFor(spec, r); declared {
				bindings[i] = c.member(n, ref)
			} else {
				bindings[i].Buffer = c.buffer(n, spec, r.Name)
			}
		case shaders.StorageTexture:
			bindings[i].Texture = c.storageTexture(n, spec, r)
		}
	}
	return bindings
}

// isPixelBuffer reports whether a storage buffer of that name becomes the pass's output.
func isPixelBuffer(name string) bool { return name == "output_buffer" || name == "outputBuffer" }

// buffer returns a storage buffer. Passes of one node share it by name.
func (c *compiler) buffer(n *node, spec *effects.Pass, name string) BufferID {
	b := Buffer{Size: c.doc.Width * c.doc.Height * pixelFloats, Key: TextureKey(n.ID, name)}
	if isPixelBuffer(name) && len(spec.Outputs) > 0 {
		b.Key = ""
	}
	for i := range n.def.Passes {
		for _, declared := range n.def.Passes[i].StorageBuffers {
			if declared.Name == name && declared.Size > 0 {
				b.Size = (declared.Size + 15) &^ 15
			}
		}
	}
	return c.bufferID(b)
}

func (c *compiler) bufferID(b Buffer) BufferID {
	if _, ok := c.buffers[b]; !ok {
		c.buffers[b] = BufferID(len(c.plan.Buffers))
		c.plan.Buffers = append(c.plan.Buffers, b)
	}
	return c.buffers[b]
}

// storageTexture returns the texture that a shader stores to: the one that the pass maps it to,
// or else the pass's output.
func (c *compiler) storageTexture(n *node, spec *effects.Pass, r shaders.Resource) TextureID {
	name, ok := effects.Lookup(spec.StorageTextures, r.Name)
	if !ok {
		name, ok = effects.Lookup(spec.Outputs, r.Name)
	}
	if !ok && len(spec.Outputs) > 0 {
		name = spec.Outputs[0].Value
	}
	id := c.target(n, cmp.Or(name, r.Name))
	t := &c.textures[id]
	t.Storage = true
	if _, declared := n.def.Texture(name); !declared {
		t.Format = r.Format
	}
	return id
}

// target returns the texture that a pass writes under that name. Writing to an input that is
// absent goes to a texture that nothing reads.
func (c *compiler) target(n *node, name string) TextureID {
	if id := n.textures[name]; id != noTexture && c.blanks[c.textures[id].TextureDesc] != id {
		return id
	}
	return c.own(n, &effects.Texture{Name: name, Format: effects.DefaultFormat})
}

// dispatch completes a compute pass.
func (c *compiler) dispatch(n *node, spec *effects.Pass, p *Pass) {
	extent := c.surfaceDesc(effects.Picture)
	for i, r := range c.plan.Programs[p.Program].Resources {
		switch {
		case r.Kind == shaders.StorageTexture:
			extent = c.textures[p.Bindings[i].Texture].TextureDesc
		case r.Kind == shaders.StorageBuffer && isPixelBuffer(r.Name) && len(spec.Outputs) > 0:
			target := Target{Name: spec.Outputs[0].Value, Texture: c.target(n, spec.Outputs[0].Value)}
			p.After = append(p.After, c.utility(n, "unpack", unpackProgram(), p.Bindings[i:i+1:i+1], target))
		}
	}
	if p.Workgroups = spec.Workgroups; p.Workgroups[0] == 0 {
		layers := max(c.plan.Programs[p.Program].Workgroup[2], 1)
		p.Workgroups = [3]int{(extent.Width + tile - 1) / tile, (extent.Height + tile - 1) / tile, (extent.Depth + layers - 1) / layers}
	}
	for i := range p.Workgroups {
		p.Workgroups[i] = max(p.Workgroups[i], 1)
	}
}

// pairUp gives a second buffer to each texture that the pass both reads and writes, which WebGPU forbids.
func (c *compiler) pairUp(p *Pass) {
	for written := range c.writes(p) {
		for read := range c.reads(p) {
			if t := &c.textures[written]; read == written && !t.Lifetime.IsPair() {
				t.Lifetime = Carried
			}
		}
	}
}

// addMipmaps refills the mip chain of each texture that the pass writes.
func (c *compiler) addMipmaps(n *node, p *Pass) {
	var chains []Pass
	for step := range p.Steps() {
		for id := range c.writes(step) {
			for level := 1; level < c.textures[id].Levels; level++ {
				from := []Binding{{Texture: id, Level: level - 1}, {Linear: true}}
				chains = append(chains, c.utility(n, "mipmap", CopyProgram(), from, Target{Texture: id, Level: level}))
			}
		}
	}
	p.After = append(p.After, chains...)
}

// utility returns a full-screen pass with one of Weft's own programs.
func (c *compiler) utility(n *node, name string, program *shaders.Program, bindings []Binding, to Target) Pass {
	to.Overwrites = true
	p := Pass{
		Node: n.index, Name: name, Span: n.Span, Program: c.program(program),
		Bindings: slices.Clone(bindings), Targets: []Target{to}, Vertices: 3, Repeat: 1,
	}
	for _, field := range program.Uniforms.Fields {
		p.Uniforms = append(p.Uniforms, c.builtin(effects.BuiltinNamed(field.Name), field.Name))
	}
	return p
}
