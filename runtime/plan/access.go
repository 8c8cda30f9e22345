package plan

import (
	"iter"
	"slices"

	"github.com/weft/weft/effects"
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

// write is one way in which a step changes a texture.
type write struct {
	texture    *TextureID
	part       effects.View
	overwrites bool // no texel of that part depends on its earlier contents
	feeds      bool // its earlier contents can show in the other things that the step writes
}

func attachmentPart(level, layer int) effects.View {
	return effects.View{Level: level, Levels: 1, Layer: layer, Layers: 1}
}

// writesOf yields all that a step draws or stores to.
func (p *Plan) writesOf(step *Pass) iter.Seq[write] {
	return func(yield func(write) bool) {
		targets := step.Targets()
		for i := range targets {
			t := &targets[i]
			if !yield(write{texture: &t.Texture, part: attachmentPart(t.Level, t.Layer), overwrites: t.Overwrites}) {
				return
			}
			if t.Resolves && !yield(write{texture: &t.Samples, overwrites: t.Clear, feeds: !t.Clear}) {
				return
			}
		}
		for b := range p.bindings(step, shaders.StorageTexture) {
			if !yield(write{texture: &b.Texture, part: b.Part(), overwrites: b.Overwrites}) {
				return
			}
		}
		if draw, ok := step.Work.(*Draw); ok && draw.Depth != nil && !draw.Depth.ReadOnly {
			d := draw.Depth
			yield(write{&d.Texture, attachmentPart(d.Level, d.Layer), d.Overwrites, !d.Overwrites})
		}
	}
}

// writes yields the textures that a step draws or stores to.
func (p *Plan) writes(step *Pass) iter.Seq[TextureID] {
	return func(yield func(TextureID) bool) {
		for w := range p.writesOf(step) {
			if !yield(*w.texture) {
				return
			}
		}
	}
}

// inputBuffers yields the buffers that a step reads without a shader's variable: vertices, indices and counts.
func (p *Pass) inputBuffers(yield func(*Binding) bool) {
	var indirect *Binding
	switch work := p.Work.(type) {
	case *Draw:
		for i := range work.VertexBuffers {
			if !yield(&work.VertexBuffers[i].Binding) {
				return
			}
		}
		if work.Indices != nil && !yield(&work.Indices.Binding) {
			return
		}
		indirect = work.Indirect
	case *Dispatch:
		indirect = work.Indirect
	}
	if indirect != nil {
		yield(indirect)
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
		for b := range step.inputBuffers {
			if !yield(&b.Buffer, false) {
				return
			}
		}
	}
}

// UsesTexture reports whether a step reads or writes a texture.
func (p *Plan) UsesTexture(step *Pass, id TextureID) bool {
	return p.readsTexture(step, id) || slices.Contains(slices.Collect(p.writes(step)), id)
}

// BindsPictures reports whether a step's shader sees only whole textures of floats, of two or three dimensions.
func (p *Plan) BindsPictures(step *Pass) bool {
	for i, r := range p.Programs[step.Program].Resources {
		isTyped := r.Kind == shaders.Texture && r.TextureType != shaders.TextureType{}
		if isTyped || r.Arrayed || step.Bindings[i].View != (effects.View{}) {
			return false
		}
	}
	return true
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
