package model

import (
	"encoding/json"
	"math"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/specular"
	"github.com/qmuntal/gltf/ext/texturetransform"
	"github.com/qmuntal/gltf/ext/unlit"
)

// These keys of materialAt stand for the materials of primitives that name none.
const (
	plainKey    = -1
	colouredKey = -2
)

// material returns the index in the Model of a material, which it reads when that is first needed. The index in the
// document may be nil. coloured says whether the primitive has colours of its own.
func (g *gltfReader) material(index *int, coloured bool, from pointer) int {
	key := plainKey
	read := DefaultMaterial
	if index != nil {
		source, at := item(g.doc.Materials, "materials", *index, from)
		key = *index
		read = func() Material { return g.readMaterial(source, at) }
	} else if coloured {
		key = colouredKey
	}
	if _, known := g.materialAt[key]; !known {
		m := read()
		if key == colouredKey {
			m.BaseColour = white
		}
		g.materialAt[key] = len(g.Materials)
		g.Materials = append(g.Materials, m)
	}
	return g.materialAt[key]
}

func (g *gltfReader) readMaterial(source *gltf.Material, at pointer) Material {
	m := Material{
		Name:        source.Name,
		AlphaMode:   map[gltf.AlphaMode]AlphaMode{gltf.AlphaMask: Mask, gltf.AlphaBlend: Blend}[source.AlphaMode],
		AlphaCutoff: narrowed(at, source.AlphaCutoffOrDefault())[0],
	}
	_, m.Unlit = source.Extensions[unlit.ExtensionName]
	if old, ok := source.Extensions[specular.ExtensionName].(*specular.PBRSpecularGlossiness); ok {
		g.readSpecularGlossiness(&m, old, at.key("extensions").key(specular.ExtensionName))
	} else {
		g.readMetallicRoughness(&m, source.PBRMetallicRoughness, at.key("pbrMetallicRoughness"))
	}
	if t := source.NormalTexture; t != nil && t.Index != nil {
		info := &gltf.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions}
		m.NormalTexture = g.texture(info, at.key("normalTexture"))
		m.NormalScale = narrowed(at, t.ScaleOrDefault())[0]
	}
	if t := source.OcclusionTexture; t != nil && t.Index != nil && t.StrengthOrDefault() > 0 {
		info := &gltf.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions}
		m.OcclusionTexture = g.texture(info, at.key("occlusionTexture"))
	}
	glow := struct{ EmissiveStrength float64 }{1}
	extension(source.Extensions, "KHR_materials_emissive_strength", &glow, at)
	for i, x := range source.EmissiveFactor {
		m.Emissive[i] = narrowed(at, max(x*glow.EmissiveStrength, 0))[0]
	}
	m.EmissiveTexture = g.texture(source.EmissiveTexture, at.key("emissiveTexture"))

	// The renderer does not refract. Glass is nearer to its look when it is faint than when it is solid.
	var glass struct{ TransmissionFactor float32 }
	extension(source.Extensions, "KHR_materials_transmission", &glass, at)
	if glass.TransmissionFactor > 0 {
		m.AlphaMode = Blend
		m.BaseColour[3] *= 1 - 0.75*saturate(glass.TransmissionFactor)
	}
	return m
}

func (g *gltfReader) readMetallicRoughness(m *Material, source *gltf.PBRMetallicRoughness, at pointer) {
	if source == nil {
		source = &gltf.PBRMetallicRoughness{}
	}
	for i, x := range source.BaseColorFactorOrDefault() {
		m.BaseColour[i] = saturate(float32(x))
	}
	m.Metallic = saturate(float32(source.MetallicFactorOrDefault()))
	m.Roughness = saturate(float32(source.RoughnessFactorOrDefault()))
	m.BaseColourTexture = g.texture(source.BaseColorTexture, at.key("baseColorTexture"))
	m.MetallicRoughnessTexture = g.texture(source.MetallicRoughnessTexture, at.key("metallicRoughnessTexture"))
}

// readSpecularGlossiness reads the older kind of material as paint, or as metal if its only colour is its reflection.
func (g *gltfReader) readSpecularGlossiness(m *Material, source *specular.PBRSpecularGlossiness, at pointer) {
	m.BaseColour = white
	for i := 0; source.DiffuseFactor != nil && i < 4; i++ {
		m.BaseColour[i] = saturate(float32(source.DiffuseFactor[i]))
	}
	if source.SpecularFactor != nil && max(m.BaseColour[0], m.BaseColour[1], m.BaseColour[2]) < 0.02 {
		m.Metallic = 1
		for i, x := range source.SpecularFactor {
			m.BaseColour[i] = saturate(float32(x))
		}
	}
	m.Roughness = DefaultMaterial().Roughness
	if source.GlossinessFactor != nil && source.SpecularGlossinessTexture == nil {
		m.Roughness = saturate(float32(1 - *source.GlossinessFactor))
	}
	m.BaseColourTexture = g.texture(source.DiffuseTexture, at.key("diffuseTexture"))
}

// extension decodes an extension that the library has no type for, and reports whether it is there.
func extension[T any](all gltf.Extensions, name string, to *T, at pointer) bool {
	raw, ok := all[name].(json.RawMessage)
	if ok && json.Unmarshal(raw, to) != nil {
		at.key("extensions").key(name).fail("it holds a value of the wrong type")
	}
	return ok
}

var gltfWraps = map[gltf.WrappingMode]Wrap{gltf.WrapClampToEdge: Clamp, gltf.WrapMirroredRepeat: Mirror}

// texture returns nil if info is nil, or if the texture's image is missing.
func (g *gltfReader) texture(info *gltf.TextureInfo, from pointer) *Texture {
	if info == nil {
		return nil
	}
	source, at := item(g.doc.Textures, "textures", info.Index, from.key("index"))
	t := &Texture{UVSet: info.TexCoord, Transform: untransformed}
	if source.Sampler != nil {
		sampler, _ := item(g.doc.Samplers, "samplers", *source.Sampler, at.key("sampler"))
		t.Wrap = [2]Wrap{gltfWraps[sampler.WrapS], gltfWraps[sampler.WrapT]}
	}
	if change, ok := info.Extensions[texturetransform.ExtensionName].(*texturetransform.TextureTranform); ok {
		sin, cos := math.Sincos(change.Rotation)
		t.Transform = [2]Vec3{
			Vec3(narrowed(from, cos*change.Scale[0], sin*change.Scale[1], change.Offset[0])),
			Vec3(narrowed(from, -sin*change.Scale[0], cos*change.Scale[1], change.Offset[1])),
		}
		if change.TexCoord != nil {
			t.UVSet = *change.TexCoord
		}
	}
	image := struct{ Source *int }{source.Source}
	for _, name := range []string{"EXT_texture_webp", "EXT_texture_avif"} {
		if image.Source == nil {
			extension(source.Extensions, name, &image, at)
		}
	}
	switch {
	case t.UVSet != 0 && t.UVSet != 1:
		g.warn("a texture uses TEXCOORD_%d, and Weft reads only the first two sets", t.UVSet)
		return nil
	case image.Source == nil:
		g.warn("a texture has no picture in a format that Weft reads")
		return nil
	}
	t.Image = g.image(*image.Source, at.key("source"))
	if t.Image == None {
		return nil
	}
	return t
}

// image returns the index in the Model of an image, or None if its file is missing.
func (g *gltfReader) image(index int, from pointer) int {
	if known, ok := g.embeddedAt[index]; ok {
		return known
	}
	source, at := item(g.doc.Images, "images", index, from)
	data, isEmbedded := embedded(source.URI, at.key("uri"))
	if source.BufferView != nil {
		data, _ = g.view(*source.BufferView, at.key("bufferView"))
	} else if !isEmbedded {
		return g.imageFile(g.file, fileName(source.URI))
	}
	g.embeddedAt[index] = len(g.Images)
	g.Images = append(g.Images, Image{Data: data})
	return len(g.Images) - 1
}
