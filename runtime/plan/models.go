package plan

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/srgb"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/media/model"
)

// listAttributes names the attribute that holds each list of a model's batch.
var listAttributes = [model.Lists]string{
	model.PositionList: "positions", model.NormalList: "normals", model.IndexList: "indices",
	model.ColourList: "colors", model.RestList: "restPositions", model.JointList: "joints",
	model.WeightList: "weights", model.MorphList: "morphs",
}

// modelBuilder makes an object of each batch of a model. The engine reads the file again to fill their textures.
type modelBuilder struct {
	*node
	model *media.Model
	maps  map[media.Source]TextureID
}

// modelObjects returns the objects of the node's model. If its file cannot be read, it reports why and returns those of
// the placeholder.
func (n *node) modelObjects() (objects []*object) {
	p, _ := n.Def.SourceParam() // The validator has found it.
	request := media.Request{
		Accept: effects.ModelMedia,
		Fit:    n.ownValue(effects.MeshFit).Or(0) != 0,
		ZUp:    n.ownValue(effects.ModelZUp).Or(0) != 0,
	}
	if !n.Placeholder {
		request.Path = n.filePath(p)
	}
	m, err := media.LoadModel(request)
	if err != nil {
		failed := Feed{Source: media.Source{Request: request}, Node: n.Path, Span: n.Span}
		n.report(failed.Fault(err)...)
		request.Path = ""
		m, _ = media.LoadModel(request) // With no file, this cannot fail.
	}
	b := modelBuilder{node: n, model: m, maps: map[media.Source]TextureID{}}
	for _, warning := range m.Warnings {
		b.warn("", "%s", warning)
	}
	pose := b.poseTable()
	for i := range m.Batches {
		objects = append(objects, b.object(i, pose))
	}
	return objects
}

func (b *modelBuilder) warn(hint, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	b.report(diag.Warningf(b.Span, "media", "%s reads %s: %s", b.Path, b.model.Source.Path, message).WithHint(hint))
}

func (b *modelBuilder) object(index int, pose TextureID) *object {
	c := b.compiler
	batch := &b.model.Batches[index]
	o := c.newMesh(len(batch.Lists[model.PositionList])/4, len(batch.Lists[model.IndexList]))
	for list := range model.Lists {
		if length := len(batch.Lists[list]) / list.Width(); length > 0 {
			name := fmt.Sprint(listAttributes[list], " ", index)
			id := b.newFeedTexture(name, b.model.Source, media.ListPart(index, list))
			c.textures[id].TextureDesc = listDesc(length, listFormats[list.Width()])
			o.textures[effects.AttributePrefix+listAttributes[list]] = id
		}
	}
	if batch.Lists[model.JointList] != nil {
		o.textures[effects.AttributePrefix+"pose"] = pose
	}
	c.setNumber(o, "radius", batch.Radius)
	b.setMaterial(o, &batch.Material)
	return o
}

func (b *modelBuilder) setMaterial(o *object, m *model.Material) {
	c := b.compiler
	encoded := func(light float32) float64 { return srgb.Encode(float64(light)) }
	base, glow, wrap := m.BaseColour, m.Emissive, m.Wrap()
	c.setAttribute(o, "color", effects.Vector(encoded(base[0]), encoded(base[1]), encoded(base[2])))
	c.setAttribute(o, "glowColor", effects.Vector(float64(glow[0]), float64(glow[1]), float64(glow[2])))
	c.setAttribute(o, "wrap", effects.Vector(float64(wrap[0]), float64(wrap[1])))
	c.setNumber(o, "metal", float64(m.Metallic))
	c.setNumber(o, "roughness", float64(m.Roughness))
	c.setNumber(o, "bump", float64(m.NormalScale))
	c.setNumber(o, "unlit", effects.Bool(m.Unlit).Num)
	colourUse := media.CutOutColours
	switch m.AlphaMode {
	case model.Opaque:
		colourUse = media.OpaqueColours
	case model.Mask:
		c.setNumber(o, "cutoff", float64(m.AlphaCutoff/max(base[3], 1e-6)))
	case model.Blend:
		c.setNumber(o, "translucent", 1)
		c.setNumber(o, "transparency", float64(1-base[3]))
	}
	b.setMap(o, "colorMap", m.BaseColourTexture, colourUse)
	b.setMap(o, "glowMap", m.EmissiveTexture, media.OpaqueColours)
	b.setMap(o, "normalMap", m.NormalTexture, media.MapData)
	b.setMap(o, "roughnessMap", m.MetallicRoughnessTexture, media.MapData)
	b.setMap(o, "metalMap", m.MetallicRoughnessTexture, media.MapData)
	b.setMap(o, "occlusionMap", m.OcclusionTexture, media.MapData)
}

// setMap gives an object a map, unless its texture is nil or cannot be read.
func (b *modelBuilder) setMap(o *object, name string, texture *model.Texture, use media.MapUse) {
	if texture == nil {
		return
	}
	source, err := b.model.Map(texture.Image, use)
	id, known := b.maps[source]
	switch {
	case known:
	case err != nil:
		b.warn("", "%v", err)
	default:
		id = b.newFeedTexture("map", source, 0)
	}
	b.maps[source] = id
	if id != noTexture {
		o.textures[effects.AttributePrefix+name] = id
	}
}

// poseTable returns the texture that the engine fills with the model's pose in each frame, or noTexture if the model
// does not move. The Part of its feed is the animation.
func (b *modelBuilder) poseTable() TextureID {
	rig := b.model.Rig
	if rig == nil {
		return noTexture
	}
	source := b.model.Source
	source.Kind = media.PoseSource
	animation := b.chosenAnimation(rig.Animations())
	id := b.newFeedTexture(fmt.Sprint("pose ", animation), source, animation)
	t := &b.compiler.textures[id]
	t.TextureDesc = listDesc(rig.Texels(), listFormats[4])
	t.external = animation != model.None
	t.Feed.Controls = maps.Clone(b.scope.uniforms)
	return id
}

// chosenAnimation returns the index of the animation that the node names, or model.None for the rest pose.
func (b *modelBuilder) chosenAnimation(animations []model.Animation) int {
	choice := strings.TrimSpace(b.ownValue(effects.ModelAnimation).Text)
	var names []string
	for i, animation := range animations {
		if choice == "" || strings.EqualFold(strings.TrimSpace(animation.Name), choice) {
			return i
		}
		names = append(names, fmt.Sprintf("%d %q", i+1, animation.Name))
	}
	if number, err := strconv.Atoi(choice); err == nil && number >= 1 && number <= len(animations) {
		return number - 1
	}
	if !strings.EqualFold(choice, "none") {
		const listed = 40
		b.warn("it has "+strings.Join(names[:min(len(names), listed)], ", "), "there is no animation %q", choice)
	}
	return model.None
}
