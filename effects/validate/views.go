package validate

import (
	"cmp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
)

// This file reads the layers and levels of textures, the views and samplers through which passes see them, and copies.

// These are the limits that every WebGPU device allows.
const (
	maxLayers     = 256
	maxLevels     = 15
	maxAnisotropy = 16
)

var (
	viewSchema    = schema{"in a view", []string{"level", "levels", "layer", "layers", "aspect"}}
	samplerSchema = schema{"in a sampler", []string{
		"filter", "magFilter", "minFilter", "mipmapFilter", "addressMode", "addressModeU", "addressModeV",
		"addressModeW", "lodMinClamp", "lodMaxClamp", "compare", "maxAnisotropy",
	}}
	copySchema       = schema{"in a copy", []string{"from", "to", "size", "flipY"}}
	textureEndSchema = schema{"beside texture", []string{"texture", "level", "origin"}}
	bufferEndSchema  = schema{"beside buffer", []string{"buffer", "poolOffset", "offset", "bytesPerRow"}}
)

// addressModes are in the order of effects.Wrap.
var addressModes = []string{"clamp-to-edge", "repeat", "mirror-repeat"}

// textureParts reads the layers, the levels and the samples of a texture, and checks that they go together.
func (c *checker) textureParts(f field, t *effects.Texture) {
	if f.has("layers") {
		t.Layers = c.integer(f.get("layers"), 1, maxLayers)
	}
	if f.has("levels") {
		t.Levels = c.integer(f.get("levels"), 1, maxLevels)
	}
	t.Samples = c.samples(f.get("samples"))
	conflict := func(when bool, key, other string) {
		if when {
			c.fault(f.get(key), "bad-value", "keep one of the two", "cannot go with %s", other)
		}
	}
	hasParts := t.Layers > 0 || t.Levels > 1
	conflict(t.Mipmaps && t.Levels > 0, "levels", "mipmaps")
	conflict(t.Mipmaps && (!effects.IsFloatColor(t.Format) || !effects.CanDrawTo(t.Format)), "mipmaps", t.Format)
	conflict(t.Samples > 0 && (hasParts || t.Mipmaps), "samples", "layers or mip levels")
	conflict(t.Samples > 0 && !effects.CanDrawTo(t.Format), "samples", t.Format)
	conflict(t.Volume && !effects.IsColor(t.Format), "format", "three dimensions")
	conflict(t.Volume && t.Layers > 0, "layers", "three dimensions")
	conflict(t.Volume && t.Samples > 0, "samples", "three dimensions")
	if !hasParts && t.Samples == 0 && effects.IsColor(t.Format) {
		return
	}
	if effects.IsShared(t.Name) {
		c.fault(f, "bad-value", "give it a name without global_",
			"a shared texture cannot have depth, layers, levels or samples")
	} else if f.has("sound") || f.has("picture") {
		c.fault(f, "bad-value", "copy it to such a texture in a queue",
			"the sound or a picture cannot have depth, layers, levels or samples")
	}
}

// checkHandedOn reports a texture that the effect hands on, if other effects could not read it.
func (c *checker) checkHandedOn(effect field) {
	for _, key := range chainOutputs {
		f := effect.get(key)
		if !f.is(tree.String) {
			continue
		}
		if t, ok := c.def.Texture(f.Text); ok && !t.IsPicture() {
			c.fault(f, "bad-value", "draw it to "+key+" in a pass",
				"%q cannot be handed on, because it is not one picture of floats", t.Name)
		}
	}
}

// attachmentView reads the level and the layer that a pass draws to.
func (c *checker) attachmentView(f field) effects.View {
	return effects.View{
		Level: c.integer(f.get("level"), 0, maxLevels-1),
		Layer: c.integer(f.get("layer"), 0, maxLayers-1),
	}
}

func (c *checker) views(f field, p *effects.Pass) {
	keys := bindingKeys(slices.Concat(p.Inputs, p.StorageTextures, p.Outputs))
	for entry := range c.fields(f) {
		if !slices.Contains(keys, entry.Key) {
			c.fault(entry, effects.NotCrossRef, suggest(entry.Key, keys),
				"the pass has no input or storage texture %q", entry.Key)
		}
		if !c.object(entry, viewSchema) {
			continue
		}
		view := c.attachmentView(entry)
		if entry.has("levels") {
			view.Levels = c.integer(entry.get("levels"), 1, maxLevels)
		}
		if entry.has("layers") {
			view.Layers = c.integer(entry.get("layers"), 1, maxLayers)
		}
		view.Stencil = c.oneOf(entry.get("aspect"), "an aspect", "depth-only", "stencil-only") == "stencil-only"
		p.Views = append(p.Views, effects.ViewBinding{Variable: entry.Key, View: view})
	}
}

func (c *checker) samplers(f field, p *effects.Pass) {
	for entry := range c.fields(f) {
		if c.object(entry, samplerSchema) {
			binding := effects.SamplerBinding{Variable: entry.Key, SamplerState: c.sampler(entry)}
			p.SamplerStates = append(p.SamplerStates, binding)
		}
	}
}

func (c *checker) sampler(f field) effects.SamplerState {
	filter := func(key string) string { return c.oneOf(f.get(key), "a filter", "nearest", "linear") }
	mode := func(key string) string { return c.oneOf(f.get(key), "an address mode", addressModes...) }
	anyFilter := filter("filter")
	anyMode := cmp.Or(mode("addressMode"), addressModes[effects.Clamp])
	isLinear := func(key string) bool { return cmp.Or(filter(key), anyFilter) == "linear" }
	s := effects.SamplerState{
		MagLinear: isLinear("magFilter"), MinLinear: isLinear("minFilter"), MipLinear: isLinear("mipmapFilter"),
		MinLevel:    c.finite(f.get("lodMinClamp")),
		MaxLevel:    c.finite(f.get("lodMaxClamp")),
		HasMaxLevel: f.has("lodMaxClamp"),
		Compare:     c.compare(f.get("compare")),
		Anisotropy:  c.integer(f.get("maxAnisotropy"), 1, maxAnisotropy),
	}
	if s.MinLevel < 0 || s.MinLevel > 2*maxLevels {
		c.mismatch(f.get("lodMinClamp"), "a mip level, from 0")
	}
	for axis, letter := range "UVW" {
		s.Wrap[axis] = effects.Wrap(slices.Index(addressModes, cmp.Or(mode("addressMode"+string(letter)), anyMode)))
	}
	return s
}

// copy reads one copy of a queue.
func (c *checker) copy(f field) effects.Copy {
	c.object(f, copySchema)
	spec := effects.Copy{Span: f.at, FlipY: c.flag(f.get("flipY"))}
	spec.From = c.copyEnd(f.get("from"), "copy-src", c.readable)
	spec.To = c.copyEnd(f.get("to"), "copy-dst", c.writable)
	size := f.get("size")
	switch {
	case spec.From.Texture != "" || spec.To.Texture != "":
		spec.Size = c.triple(size, 1)
	case size.given():
		spec.Size[0] = c.bytes(size, 4, maxBufferSize)
	}
	if spec.FlipY && (spec.From.Buffer != "" || spec.To.Buffer != "") {
		c.fault(f.get("flipY"), "misplaced-field", "remove it", "is only for a copy between two textures")
	}
	return spec
}

// copyEnd reads a name, { buffer } or { texture }. A buffer must have the usage, and texture reads a texture's name.
func (c *checker) copyEnd(f field, usage string, texture func(field) string) (end effects.CopyEnd) {
	if !c.requireKey(f, `from: "a", to: "b"`) {
		return end
	}
	name := f
	_, isBuffer := c.def.Buffer(f.Text)
	switch {
	case isBuffer || f.has("buffer"):
		end.BufferRef = c.bufferRef(f, bufferEndSchema, usage)
		end.BytesPerRow = c.integer(f.get("bytesPerRow"), 0, maxBufferSize)
		if end.BytesPerRow%effects.RowAlignment != 0 {
			c.mismatch(f.get("bytesPerRow"), "a multiple of 256")
		}
		return end
	case !f.is(tree.String):
		name = f.get("texture")
		if !c.object(f, textureEndSchema) || !c.requireKey(name, `texture: "scene"`) {
			return end
		}
	}
	end.Texture = texture(name)
	end.Level = c.integer(f.get("level"), 0, maxLevels-1)
	end.Origin = c.triple(f.get("origin"), 0)
	t, declared := c.def.Texture(end.Texture)
	if effects.IsShared(end.Texture) {
		c.fault(name, "bad-value", "use a pass that draws", "a queue cannot copy a shared texture")
	} else if end.Level > 0 && (!declared || end.Level >= t.Levels && (!t.Mipmaps || usage == "copy-dst")) {
		c.fault(f.get("level"), "bad-value", "give the texture more levels", "%q has no such level", end.Texture)
	}
	return end
}

// triple reads one to three whole numbers. Those that are left out are 0.
func (c *checker) triple(f field, least int) (numbers [3]int) {
	for i, item := range slices.Collect(c.children(f, tree.Array, len(numbers))) {
		numbers[i] = c.integer(item, least, maxTextureSize)
	}
	return numbers
}
