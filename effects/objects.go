package effects

import (
	"slices"
	"strings"
)

// A 3D scene is a list of objects. An object is a set of named attributes, and each attribute is a texture or a value.
// Meshes, volumes, lights and cameras are all objects, and differ only in the attributes that they have. The planner
// gives no meaning to any attribute. docs/authors/objects.md lists those that the built-in effects use.

// AttributePrefix begins the name of every attribute. A pass reads an attribute as a texture or a uniform of that name.
const AttributePrefix = "object_"

// ObjectIndex is the uniform that counts, from 0, the objects for which a pass has already run.
const ObjectIndex = AttributePrefix + "index"

// ObjectLayer is the uniform that gives the layer to which a pass draws. See Objects.Layers.
const ObjectLayer = AttributePrefix + "layer"

// ObjectRow is the most texels in one row of an ObjectTexture. Texel i lies in row i / ObjectRow.
const ObjectRow = 1024

// IsAttribute reports whether a texture or a uniform of that name is an attribute of an object.
func IsAttribute(name string) bool { return strings.HasPrefix(name, AttributePrefix) }

// Objects says what an effect does with a 3D scene. Its scene holds the objects of its main input, then those of the
// ports that it joins, and then those that it adds.
type Objects struct {
	Takes bool         // its main input is a 3D scene
	Gives bool         // it hands on its scene, and the picture that it draws is only a preview
	Joins []string     // ports of the type TypeScene3D
	Adds  ObjectSource // or ""

	// Changes selects the objects to which the next three fields apply. If the effect adds objects, it selects among
	// those alone. A pass that draws to one of the Textures runs once for each selected object.
	Changes  ObjectFilter
	Counts   []Binding // maps an attribute to a Formula of the node's uniforms and the object's earlier values
	Textures []ObjectTexture
	Sets     []Binding // maps an attribute to a parameter or a texture; a port that is not wired sets nothing

	// Totals maps a uniform to an ObjectFilter. The uniform gives the number of incoming objects that pass the filter.
	Totals []Binding
	// Derived maps a uniform to a Formula of the node's uniforms, the Totals and the entries before it. A condition
	// that tests a total or a derived uniform is settled while planning, so a pass that cannot run costs nothing.
	Derived []Binding
	// Layers maps a depth texture to a Formula for the number of its layers, which is at most the number that it
	// declares. A pass that draws to it runs once for each layer.
	Layers []Binding
}

// ObjectTexture is a list of texels, of which each changed object gets one of its own.
type ObjectTexture struct {
	Name   string
	Length Formula // like one of the Counts, whose results it can read
	Format string
}

// ObjectFilter selects objects by their attributes, as in "object_positions !object_mapped". An object passes if it has
// every attribute that is named, and none that follows a "!". "object_a|object_b" stands for either of the two. A count
// of 0 is as if the object lacked it. With a prefix such as "surface:", the filter selects among the objects at that
// port.
type ObjectFilter string

// Split returns the port that the filter names, or "", and its terms.
func (f ObjectFilter) Split() (port string, terms []string) {
	port, rest, named := strings.Cut(string(f), ":")
	if !named {
		return "", strings.Fields(port)
	}
	return strings.TrimSpace(port), strings.Fields(rest)
}

// Texture returns the ObjectTexture with that name. Like the other methods, it accepts a nil receiver.
func (o *Objects) Texture(name string) (*ObjectTexture, bool) {
	if o == nil {
		return nil, false
	}
	return find(o.Textures, func(t *ObjectTexture) bool { return t.Name == name })
}

// Supplies reports whether the 3D scene gives the effect a texture or a uniform of that name.
func (o *Objects) Supplies(name string) bool {
	if o == nil {
		return false
	}
	_, isTexture := o.Texture(name)
	_, isTotal := Lookup(o.Totals, name)
	_, isDerived := Lookup(o.Derived, name)
	return IsAttribute(name) || isTexture || isTotal || isDerived
}

// Uses reports whether the parameter has an effect on the 3D scene other than through a shader.
func (o *Objects) Uses(p *Param) bool {
	return o != nil && (p.Type == TypeScene3D || binds(o.Sets, []string{p.Name}))
}

// Formulas lists all the formulas.
func (o *Objects) Formulas() (all []Formula) {
	if o == nil {
		return nil
	}
	for _, entry := range slices.Concat(o.Counts, o.Derived, o.Layers) {
		all = append(all, Formula(entry.Value))
	}
	for _, t := range o.Textures {
		all = append(all, t.Length)
	}
	return all
}

// IsChangedBy reports whether a pass draws to one of the Textures.
func (o *Objects) IsChangedBy(p *Pass) bool {
	return slices.ContainsFunc(p.Outputs, func(out Binding) bool {
		_, ok := o.Texture(out.Value)
		return ok
	})
}
