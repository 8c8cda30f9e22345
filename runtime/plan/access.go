package plan

import (
	"iter"

	"github.com/weft/weft/shaders"
)

// The functions in this file say what one step uses. A step is a pass without the passes in its After.

// bindings yields the bindings of a step whose resources are of one kind.
func (p *Plan) bindings(step *Pass, kind shaders.ResourceKind) iter.Seq2[*Binding, shaders.Resource] {
	return func(yield func(*Binding, shaders.Resource) bool) {
		for i, r := range p.Programs[step.Program].Resources {
			if r.Kind == kind && !yield(&step.Bindings[i], r) {
				return
			}
		}
	}
}

// reads yields the textures that a step samples or loads.
func (p *Plan) reads(step *Pass) iter.Seq[TextureID] {
	return func(yield func(TextureID) bool) {
		for b := range p.bindings(step, shaders.Texture) {
			if !yield(b.Texture) {
				return
			}
		}
	}
}

// readsTexture reports whether a step samples or loads a texture.
func (p *Plan) readsTexture(step *Pass, id TextureID) bool {
	for read := range p.reads(step) {
		if read == id {
			return true
		}
	}
	return false
}

// writes yields the textures that a step draws or stores to.
func (p *Plan) writes(step *Pass) iter.Seq[TextureID] {
	return func(yield func(TextureID) bool) {
		for _, t := range step.Targets() {
			if !yield(t.Texture) {
				return
			}
		}
		for b := range p.bindings(step, shaders.StorageTexture) {
			if !yield(b.Texture) {
				return
			}
		}
	}
}

// BufferUses yields every buffer that a step uses in any way, and whether the step writes it.
func (p *Plan) BufferUses(step *Pass) iter.Seq2[*BufferID, bool] {
	return func(yield func(*BufferID, bool) bool) {
		for b, r := range p.bindings(step, shaders.StorageBuffer) {
			if !yield(&b.Buffer, r.Writes) {
				return
			}
		}
		if draw, ok := step.Work.(*Draw); ok {
			for i := range draw.VertexBuffers {
				if !yield(&draw.VertexBuffers[i].Buffer, false) {
					return
				}
			}
		}
	}
}

// readers lists, for each of a number of textures, the passes that read it. A pass is listed once for a texture.
func (p *Plan) readers(textures int) [][]int {
	lists := make([][]int, textures)
	for i := range p.Passes {
		for step := range p.Passes[i].Steps() {
			for id := range p.reads(step) {
				if list := lists[id]; len(list) == 0 || list[len(list)-1] != i {
					lists[id] = append(list, i)
				}
			}
		}
	}
	return lists
}

// writers lists, for each of a number of textures, the passes that write it. A pass is listed once for each write.
func (p *Plan) writers(textures int) [][]int {
	lists := make([][]int, textures)
	for i := range p.Passes {
		for step := range p.Passes[i].Steps() {
			for id := range p.writes(step) {
				lists[id] = append(lists[id], i)
			}
		}
	}
	return lists
}
