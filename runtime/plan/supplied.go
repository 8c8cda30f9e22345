package plan

import (
	_ "embed" // for go:embed
	"fmt"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/shaders"
)

// This file has the textures that Weft fills for an effect: sound, imported pictures and mip chains.

//go:embed wgsl/sound.wgsl
var soundSource string

// spectrumRows is the share of a sound texture's rows that show the spectrum.
var spectrumRows = map[effects.SoundTexture]float64{effects.SpectrumTexture: 1, effects.BothTexture: 0.5}

// emitSound adds the passes that draw the node's textures of sound.
func emitSound(n *node) {
	for i := range n.Def.Textures {
		spec := &n.Def.Textures[i]
		if spec.Sound == "" {
			continue
		}
		id := n.textures[spec.Name]
		program := BuildUtility("sound", soundSource,
			shaders.Define{Name: "SPECTRUM_ROWS", Type: shaders.F32, Value: spectrumRows[spec.Sound]},
			shaders.Define{Name: "WIDTH", Type: shaders.I32, Value: float64(n.compiler.textures[id].Width)})
		n.compiler.addPass(n.utilityPass("sound", program, Target{Name: spec.Name, Texture: id}))
	}
}

// newImportedTexture makes the texture of a picture that comes with the node's effect. If the file cannot be read, it
// reports why and returns noTexture.
func (n *node) newImportedTexture(spec *effects.Texture) TextureID {
	request := media.Request{Path: spec.Picture.Path, Accept: effects.PictureMedia, Straight: true}
	source, err := media.Probe(request)
	if err != nil {
		failed := Feed{Source: source, Node: n.Path, Span: spec.Span}
		n.report(failed.Fault(err)...)
		return noTexture
	}
	id := n.newFeedTexture(spec.Name, source, 0)
	if !spec.Mipmaps {
		n.compiler.textures[id].dropMipmaps()
	}
	return id
}

// dropMipmaps leaves only the first level of a texture that is filled from a file.
func (t *texture) dropMipmaps() {
	t.Levels = 1
	t.Key.Version += " one level"
}

// withMipmaps returns a texture that has a mip chain and the present contents of another. If that has no chain, it
// adds the passes that make a copy with one.
func (b *passBuilder) withMipmaps(name string, id TextureID) TextureID {
	c := b.compiler
	desc := c.textures[id].TextureDesc
	if desc.Depth > 0 || !desc.isPicture() || desc.Levels == fullMipLevels(desc) {
		return id
	}
	// The textures of an object never change, so one copy serves all the node's passes.
	if copied, ok := b.node.mipmapped[id]; ok && effects.IsAttribute(name) {
		return copied
	}
	desc.Levels = fullMipLevels(desc)
	desc.Storage = false
	key := b.node.key(fmt.Sprintf("%s %s mipmaps", b.spec.Name, name))
	target := Target{Name: name, Texture: c.newTexture(Texture{TextureDesc: desc, Key: key})}
	copier := passBuilder{node: b.node, compiler: c}
	copier.pass = b.node.utilityPass("copy", CopyProgram(), target, Binding{Texture: id}, Binding{})
	copier.addMipmaps()
	c.addPass(copier.pass)
	if effects.IsAttribute(name) && b.node.mipmapped != nil {
		b.node.mipmapped[id] = target.Texture
	}
	return target.Texture
}

// bindTargetSize gives the size of what the pass writes to each uniform that asks for it.
func (b *passBuilder) bindTargetSize() {
	c := b.compiler
	for i, slot := range b.pass.Uniforms {
		if c.plan.Slots[slot].Builtin != effects.TargetSize {
			continue
		}
		if written := slices.Collect(c.plan.writes(&b.pass)); len(written) > 0 {
			size := sizeValue(c.textures[written[0]].Size())
			b.pass.Uniforms[i] = c.newSlot(Slot{Name: c.plan.Slots[slot].Name, Value: size})
		}
	}
}
