package plan

import (
	"slices"

	"github.com/weft/weft/shaders"
)

// UniformAlignment is the step between the uniforms of two passes in the uniform buffer. No adapter needs more.
const UniformAlignment = 256

// allocate settles each texture's lifetime, and lets transient textures share memory. It renumbers the textures,
// buffers and programs, so that the plan holds only those in use.
func allocate(c *compiler) {
	p := c.plan
	expiring := make([][]TextureID, len(p.Passes)+1) // by the number of passes after which their memory is free
	for id, last := range settleLifetimes(c) {
		t := &c.textures[id]
		if c.opts.Traits.Compute && canStore(t.Format) && t.Samples == 0 {
			t.Storage = true
		}
		if last > 0 && t.Lifetime == Transient && !c.opts.NoOptimize {
			expiring[last] = append(expiring[last], TextureID(id))
		}
	}
	pool := texturePool{
		compiler: c,
		placed:   slices.Repeat([]TextureID{unplaced}, len(c.textures)),
		free:     map[TextureDesc][]TextureID{},
	}
	var programs renumbering[ProgramID, *shaders.Program]
	var buffers renumbering[BufferID, Buffer]
	for i := range p.Passes {
		for step := range p.Passes[i].Steps() {
			pool.placeAll(step)
			for id := range p.BufferUses(step) {
				buffers.move(id, p.Buffers)
			}
			step.UniformOffset = p.UniformSize
			p.UniformSize += ceilDiv(p.Programs[step.Program].Uniforms.Size, UniformAlignment) * UniformAlignment
			programs.move(&step.Program, p.Programs)
		}
		for _, id := range expiring[i+1] {
			pool.release(id)
		}
	}
	for point := range p.allWatchpoints() {
		pool.place(&point.Texture)
	}
	p.Programs = programs.items
	p.Buffers = buffers.items
}

// unplaced is the place of a texture that has no memory yet.
const unplaced TextureID = -1

// texturePool gives the compiler's textures their places among the plan's Textures.
type texturePool struct {
	compiler *compiler
	placed   []TextureID                 // by the texture's ID in the compiler
	free     map[TextureDesc][]TextureID // the places whose contents are no longer needed
}

func (pool *texturePool) placeAll(step *Pass) {
	for _, kind := range []shaders.ResourceKind{shaders.Texture, shaders.StorageTexture} {
		for b := range pool.compiler.plan.bindings(step, kind) {
			pool.place(&b.Texture)
		}
	}
	targets := step.Targets()
	for i := range targets {
		pool.place(&targets[i].Texture)
		if targets[i].Resolves {
			pool.place(&targets[i].Samples)
		}
	}
	if draw, ok := step.Work.(*Draw); ok && draw.Depth != nil {
		pool.place(&draw.Depth.Texture)
	}
}

// place rewrites the ID of one of the compiler's textures to that of its place in the plan.
func (pool *texturePool) place(ref *TextureID) {
	if pool.placed[*ref] == unplaced {
		pool.placed[*ref] = pool.acquire(pool.compiler.textures[*ref].Texture)
	}
	*ref = pool.placed[*ref]
}

// acquire returns a place for a texture. A transient texture takes a free place if there is one.
func (pool *texturePool) acquire(t Texture) TextureID {
	if t.Lifetime == Transient {
		if free := pool.free[t.TextureDesc]; len(free) > 0 {
			pool.free[t.TextureDesc] = free[:len(free)-1]
			return free[len(free)-1]
		}
		t.Key = StateKey{}
	}
	p := pool.compiler.plan
	p.Textures = append(p.Textures, t)
	return TextureID(len(p.Textures) - 1)
}

// release frees the place of one of the compiler's textures for later textures.
func (pool *texturePool) release(id TextureID) {
	if pool.placed[id] != unplaced {
		desc := pool.compiler.textures[id].TextureDesc
		pool.free[desc] = append(pool.free[desc], pool.placed[id])
	}
}

// renumbering collects the items of a list that are referred to, in order of first use.
type renumbering[ID ~int, T any] struct {
	items []T
	moved map[ID]ID
}

// move rewrites an index into from to an index into r.items.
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
