package plan

import (
	"maps"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/media/model"
	"github.com/weft/weft/runtime/media/text"
)

// addedObjects returns the objects that the node adds to its 3D scene, before it has changed them.
func (n *node) addedObjects() []*object {
	switch n.Def.Objects.Adds {
	case effects.ModelObjects:
		return n.modelObjects()
	case effects.TextObject:
		return n.extrudedObjects(n.extrudeText())
	case effects.PathObject:
		return n.extrudedObjects(n.extrudePath())
	}
	return []*object{newObject()}
}

// ownValue returns the value of one of the node's own uniforms, which is absent if the node lacks it. A change to the
// value then takes a new plan.
func (n *node) ownValue(uniform string) effects.Value {
	if slot, ok := n.scope.uniforms[uniform]; ok {
		return n.compiler.structuralValue(slot)
	}
	return effects.Value{}
}

// newMesh returns an object that has the counts of a mesh, and one copy.
func (c *compiler) newMesh(vertices, corners int) *object {
	o := newObject()
	c.setNumber(o, "vertexCount", float64(vertices))
	c.setNumber(o, "cornerCount", float64(corners))
	c.setNumber(o, "copyCount", 1)
	return o
}

// setAttribute gives an object a constant. The name is without the AttributePrefix.
func (c *compiler) setAttribute(o *object, name string, value effects.Value) {
	name = effects.AttributePrefix + name
	o.values[name] = c.newSlot(Slot{Name: name, Value: value})
}

func (c *compiler) setNumber(o *object, name string, x float64) {
	c.setAttribute(o, name, effects.Number(x))
}

// listFormats gives the format of a list whose items have so many floats.
var listFormats = map[int]string{1: "r32float", 4: "rgba32float"}

func (n *node) extrudeText() (*model.Extrusion, error) {
	fonts := text.NewFontFiles(n.compiler.graph.Fonts)
	// No texture has this feed. It lets the plan warn of missing fonts, as it does for flat text.
	n.planned.Text = &Feed{Node: n.Path, Span: n.Span, Controls: maps.Clone(n.scope.uniforms), Fonts: fonts}
	shaping := func(uniform string) effects.Value {
		switch uniform {
		case "text", "font", effects.FontWeight, effects.FontItalic, "leading", "tracking", "justify":
			return n.ownValue(uniform)
		}
		return effects.Value{}
	}
	return media.ExtrudeText(textBlock(fonts, 0, 0, shaping), n.ownValue(effects.ExtrudeSlices).Or(0))
}

func (n *node) extrudePath() (*model.Extrusion, error) {
	p, _ := n.Def.SourceParam() // The validator has found it.
	path := n.ownValue(p.Uniform)
	if path.Kind != p.Default.Kind {
		path = p.Default
	}
	return media.ExtrudePath(path.Path(), media.PathSolid{
		Slices:    n.ownValue(effects.ExtrudeSlices).Or(0),
		LineWidth: n.ownValue(effects.ExtrudeWidth).Or(0),
		Outline:   n.ownValue(effects.ExtrudeOutline).Or(0) != 0,
	})
}

// extrudedObjects returns the object of an extrusion, or none if that is empty or has failed.
func (n *node) extrudedObjects(e *model.Extrusion, err error) []*object {
	if err != nil {
		n.report(diag.Errorf(n.Span, "limit", "%s cannot make a solid: %v", n.Path, err))
	}
	if err != nil || e.Indices == nil {
		return nil
	}
	o := n.compiler.newMesh(len(e.Points)/4, len(e.Indices))
	add := func(name string, floats []float32, width int) {
		key := n.key(name)
		key.Version = versionOf(media.FloatBytes(floats))
		desc := listDesc(len(floats)/width, listFormats[width])
		list := Texture{TextureDesc: desc, Lifetime: Kept, Key: key, Texels: floats}
		o.textures[effects.AttributePrefix+name] = n.compiler.newTexture(list)
	}
	add("outline", e.Points, 4)
	add("profile", e.Profiles, 4)
	add("indices", e.Indices, 1)
	n.compiler.setAttribute(o, "outlineBox", effects.Vector(e.Low.X, e.Low.Y, e.High.X, e.High.Y))
	return []*object{o}
}
