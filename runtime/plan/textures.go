package plan

import (
	"math/bits"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// declareTextures finds the texture for each name that the node uses, and sets what the node hands on.
// It reports whether the node can run. If it cannot, nothing that other nodes see has changed.
func (n *node) declareTextures(surfaces *surfaces) bool {
	if !n.checkTextureSizes() || !n.checkSharing() {
		return false
	}
	n.textures = map[string]TextureID{}
	if !n.declareFeeds() {
		return false
	}
	// A file that the node hands on unchanged is like any other picture, so it has no mip chain.
	if t := &n.compiler.textures[n.textures[n.Def.OutputTex]]; t.Feed != nil && len(n.Def.Passes) == 0 {
		t.dropMipmaps()
		t.linear = false
	}
	n.out = n.in
	n.declareShared()
	for _, name := range n.signature.Textures {
		if _, ok := n.textures[name]; !ok {
			n.textures[name] = n.resolveTexture(name, surfaces)
		}
	}
	for signal, name := range n.signature.Outputs {
		if name != "" {
			n.out.signals[signal] = n.textures[name]
		}
	}
	return true
}

// resolveTexture returns the texture that a name means to the node, or noTexture. The name is not a shared one.
func (n *node) resolveTexture(name string, surfaces *surfaces) TextureID {
	if spec, ok := n.Def.Texture(name); ok {
		if spec.Picture.Path != "" {
			return n.newImportedTexture(spec)
		}
		return n.newPrivateTexture(spec)
	}
	if effects.IsChainInput(name) {
		return n.inputPicture()
	}
	if p, ok := n.Def.Param(name); ok && p.IsPort() {
		return n.sideInput(p, surfaces)
	}
	switch name {
	case effects.InputVolume:
		return n.in.signals[effects.Volume]
	case effects.InputGeo:
		return n.in.signals[effects.Geometry]
	case effects.SelfTex, effects.FeedbackTex:
		if input, ok := n.Input(effects.SelfTex); ok {
			return surfaces.read(input)
		}
	case effects.MIDINoteGrid:
		return n.compiler.noteGrid()
	}
	if n.Def.Writes(name) || n.Def.Script.AsyncInit {
		return n.newPrivateTexture(&effects.Texture{Name: name, Format: effects.DefaultFormat})
	}
	return noTexture
}

// inputPicture returns the picture on the node's main input. Shaders take their size from it, so a missing picture is
// a blank of the node's size.
func (n *node) inputPicture() TextureID {
	return n.compiler.orBlank(n.in.signals[effects.Picture], pictureDesc(n.Size))
}

func (n *node) sideInput(p *effects.Param, surfaces *surfaces) TextureID {
	if input, ok := n.Input(p.Name); ok {
		return surfaces.read(input)
	}
	if n.Value(p).Text == effects.InputTex {
		return n.inputPicture()
	}
	return noTexture
}

// target returns the texture that a pass writes under a name. A write to an input that is absent goes to a texture
// that nothing reads.
func (n *node) target(name string) TextureID {
	c := n.compiler
	if id := n.textures[name]; id != noTexture && c.blanks[c.textures[id].TextureDesc] != id {
		return id
	}
	return n.newPrivateTexture(&effects.Texture{Name: name, Format: effects.DefaultFormat})
}

// newPrivateTexture makes a texture that is not shared along the chain.
func (n *node) newPrivateTexture(spec *effects.Texture) TextureID {
	desc := n.describe(spec, n.scope.sizeValue)
	id := n.compiler.newTexture(Texture{TextureDesc: desc, Key: n.key(spec.Name)})
	t := &n.compiler.textures[id]
	t.Resample = spec.Persistent && desc.isPicture()
	if spec.Persistent {
		t.Lifetime = Kept
	}
	painted := n.Def.Script.AsyncInit && !n.Def.Writes(spec.Name)
	t.linear = spec.Linear || painted
	t.external = painted
	return id
}

// describe works out a declared texture at the node's size. value gives the uniforms that its dimensions name.
func (n *node) describe(spec *effects.Texture, value func(uniform string) effects.Value) TextureDesc {
	size := spec.Size(n.Size, value)
	desc := TextureDesc{Width: size.X, Height: size.Y, Format: spec.Format, Levels: 1}
	if spec.Volume {
		desc.Depth = spec.Depth.Resolve(desc.Width, value(spec.Depth.Uniform))
	}
	if spec.Mipmaps {
		desc.Levels = fullMipLevels(desc)
	} else if spec.Levels > 1 {
		desc.Levels = min(spec.Levels, fullMipLevels(desc))
		desc.OwnLevels = true
	}
	desc.Layers = spec.Layers
	if spec.Samples > 1 {
		desc.Samples = spec.Samples
	}
	return desc
}

// fullMipLevels returns the number of levels in a mip chain that goes down to one texel.
func fullMipLevels(desc TextureDesc) int { return bits.Len(uint(max(desc.Width, desc.Height))) }

// checkTextureSizes reports whether all the node's declared textures are within the limits.
func (n *node) checkTextureSizes() bool {
	for i := range n.Def.Textures {
		spec := &n.Def.Textures[i]
		desc := n.describe(spec, n.scope.sizeValue)
		limit := MaxTextureSize
		if spec.Volume {
			limit = MaxVolumeSize
		}
		if side := max(desc.Width, desc.Height, desc.Depth); side > limit {
			const message = "texture %q of %s would have a side of %d texels, and the limit is %d"
			n.report(diag.Errorf(spec.Span, "limit", message, spec.Name, n.Path, side, limit))
			return false
		}
	}
	return true
}
