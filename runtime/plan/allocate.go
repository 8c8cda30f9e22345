package plan

import "github.com/weft/weft/shaders"

// UniformAlignment is the step between passes in the uniform buffer. No adapter needs more.
const UniformAlignment = 256

// allocate decides each texture's lifetime, shares memory among the transient ones, and renumbers
// textures, buffers and programs so that the plan holds only those in use.
func (c *compiler) allocate() {
	a := allocator{
		compiler: c, last: make([]int, len(c.textures)), placed: make([]TextureID, len(c.textures)),
		free: map[TextureDesc][]TextureID{},
	}
	a.trace()
	ending := make([][]TextureID, len(c.plan.Passes)+1)
	for id, last := range a.last {
		a.placed[id] = -1
		if t := &c.textures[id]; c.opts.Traits.Compute && canStore(t.Format) {
			t.Storage = true
		}
		if last > 0 && c.textures[id].Lifetime == Transient && !c.opts.NoOptimize {
			ending[last] = append(ending[last], TextureID(id))
		}
	}
	var programs renumbering[ProgramID, *shaders.Program]
	var buffers renumbering[BufferID, Buffer]
	for i := range c.plan.Passes {
		for step := range c.plan.Passes[i].Steps() {
			a.placeAll(step)
			for id := range c.plan.BufferUses(step) {
				buffers.move(id, c.plan.Buffers)
			}
			step.UniformOffset = c.plan.UniformSize
			c.plan.UniformSize += (c.plan.Programs[step.Program].Uniforms.Size + UniformAlignment - 1) &^ (UniformAlignment - 1)
			programs.move(&step.Program, c.plan.Programs)
		}
		for _, id := range ending[i+1] {
			if a.placed[id] >= 0 {
				desc := c.textures[id].TextureDesc
				a.free[desc] = append(a.free[desc], a.placed[id])
			}
		}
	}
	for i := range c.plan.Taps {
		a.place(&c.plan.Taps[i].Texture)
	}
	c.plan.Programs, c.plan.Buffers = programs.items, buffers.items
}

// pinState settles which textures outlast the frame, ahead of allocate, and pins the passes that keep state.
func (c *compiler) pinState() {
	a := allocator{compiler: c, last: make([]int, len(c.textures))}
	a.trace()
	for i := range c.plan.Passes {
		c.pinned[i] = a.markState(&c.plan.Passes[i])
	}
}

type allocator struct {
	*compiler
	last   []int       // for each texture, the number of passes up to its last use; 0 if unused
	placed []TextureID // where each texture lives in the plan; -1 until it does
	free   map[TextureDesc][]TextureID
}

// trace follows a frame to find when each texture is last used, and which must outlast the frame:
// any whose first use lets its earlier contents show.
func (a *allocator) trace() {
	for i := range a.plan.Passes {
		pass := &a.plan.Passes[i]
		certain := !pass.Conditional()
		for step := range pass.Steps() {
			for id := range a.reads(step) {
				a.use(id, i+1, false)
			}
			for b := range a.bound(step, shaders.StorageTexture) {
				a.use(b.Texture, i+1, b.Overwrites && certain)
			}
			for _, t := range step.Targets {
				a.use(t.Texture, i+1, t.Overwrites && certain)
			}
			if step.Raster.DepthTest {
				a.use(step.Depth, i+1, true)
			}
		}
	}
	for _, tap := range a.plan.Taps {
		a.use(tap.Texture, tap.At, false)
	}
	for i := range a.plan.Passes {
		if pass := &a.plan.Passes[i]; !pass.Still && a.markState(pass) && !pass.Optional {
			a.plan.Stateful = true
		}
	}
}

func (a *allocator) use(id TextureID, at int, overwrites bool) {
	if t := &a.textures[id]; a.last[id] == 0 && !overwrites && t.Lifetime == Transient {
		t.Lifetime = Kept
	}
	a.last[id] = max(a.last[id], at)
}

// markState reports whether a pass leaves anything for the next frame, and marks the textures that it leaves.
func (a *allocator) markState(pass *Pass) bool {
	leaves := len(a.plan.Nodes[pass.Node].Results) > 0 || pass.Stateful
	for step := range pass.Steps() {
		for id := range a.writes(step) {
			if t := &a.textures[id]; t.Lifetime != Transient {
				t.Written, leaves = true, true
			}
		}
		for b, r := range a.bound(step, shaders.StorageBuffer) {
			leaves = leaves || r.Writes && a.plan.Buffers[b.Buffer].IsState()
		}
	}
	return leaves
}

func (a *allocator) placeAll(step *Pass) {
	for _, kind := range []shaders.ResourceKind{shaders.Texture, shaders.StorageTexture} {
		for b := range a.bound(step, kind) {
			a.place(&b.Texture)
		}
	}
	for i := range step.Targets {
		a.place(&step.Targets[i].Texture)
	}
	if step.Raster.DepthTest {
		a.place(&step.Depth)
	}
}

// place rewrites a reference to a texture into one to its memory, which it takes from the pool if it can.
func (a *allocator) place(ref *TextureID) {
	if a.placed[*ref] < 0 {
		t := a.textures[*ref].Texture
		if free := a.free[t.TextureDesc]; t.Lifetime == Transient && len(free) > 0 {
			a.placed[*ref], a.free[t.TextureDesc] = free[len(free)-1], free[:len(free)-1]
		} else {
			if t.Lifetime == Transient {
				t.Key = ""
			}
			a.placed[*ref] = TextureID(len(a.plan.Textures))
			a.plan.Textures = append(a.plan.Textures, t)
		}
	}
	*ref = a.placed[*ref]
}

// renumbering collects the items of a list that are referred to, in order of first use.
type renumbering[ID ~int, T any] struct {
	items []T
	moved map[ID]ID
}

func (r *renumbering[ID, T]) move(ref *ID, from []T) {
	if r.moved == nil {
		r.moved = map[ID]ID{}
	}
	if _, ok := r.moved[*ref]; !ok {
		r.moved[*ref] = ID(len(r.items))
		r.items = append(r.items, from[*ref])
	}
	*ref = r.moved[*ref]
}
