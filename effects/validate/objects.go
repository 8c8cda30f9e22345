package validate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
)

var (
	objectsSchema = schema{"in objects", []string{
		"takes", "gives", "joins", "adds", "changes", "counts", "textures", "sets", "totals", "derived", "layers",
	}}
	objectTextureSchema = schema{"in a texture of objects", []string{"length", "format"}}
)

// objects reads what the effect does with a 3D scene. The parameters must have been read.
func (c *checker) objects(f field) {
	if !f.given() || !c.object(f, objectsSchema) {
		return
	}
	o := &effects.Objects{Takes: c.flag(f.get("takes")), Gives: c.flag(f.get("gives"))}
	c.def.Objects = o
	o.Adds = effects.ObjectSource(c.oneOf(f.get("adds"), "a source of objects", effects.ObjectSources()...))
	for item := range c.items(f.get("joins")) {
		o.Joins = append(o.Joins, c.scenePort(item, c.text(item)))
	}
	o.Changes = c.objectFilter(f.get("changes"))
	o.Totals = c.bindings(f.get("totals"), maxEntries, func(f field) string { return string(c.objectFilter(f)) })
	formula := func(f field) string { return string(c.formula(f)) }
	for entry := range c.children(f.get("derived"), tree.Object, maxEntries) {
		o.Derived = append(o.Derived, effects.Binding{Key: entry.Key, Value: formula(entry)})
	}
	o.Layers = c.bindings(f.get("layers"), maxTextures, formula)
	o.Counts = c.attributes(f.get("counts"), formula)
	for entry := range c.children(f.get("textures"), tree.Object, maxTextures) {
		c.textureName(entry)
		if c.object(entry, objectTextureSchema) && c.require(entry.get("length"), `length: "$object_vertexCount"`) {
			format := c.oneOf(entry.get("format"), "a format for a list", "rgba32float", "rgba16float", "r32float")
			o.Textures = append(o.Textures, effects.ObjectTexture{
				Name: entry.Key, Length: c.formula(entry.get("length")), Format: cmp.Or(format, "rgba32float"),
			})
		}
	}
	o.Sets = c.attributes(f.get("sets"), func(f field) string {
		if f.is(tree.String) && c.param(f.Text) != nil {
			return f.Text
		}
		return c.readable(f)
	})
}

// checkObjectLayers checks the textures whose layers the 3D scene counts. The textures must have been read.
func (c *checker) checkObjectLayers(objects field) {
	for entry := range c.fields(objects.get("layers")) {
		if t, ok := c.def.Texture(entry.Key); !ok || t.Layers == 0 || !effects.HasDepth(t.Format) {
			c.fault(entry, "bad-value", `declare it with format: "depth32float" and the most layers that it may have`,
				"%q is not a depth texture with layers", entry.Key)
		}
	}
}

// attributes reads a map whose keys are attributes.
func (c *checker) attributes(f field, read func(field) string) []effects.Binding {
	return c.bindings(f, maxEntries, func(entry field) string {
		c.checkAttribute(entry, entry.Key)
		return read(entry)
	})
}

func (c *checker) checkAttribute(f field, name string) {
	if !effects.IsAttribute(name) {
		c.fault(f, "bad-value", "write "+effects.AttributePrefix+name, "%q is not the name of an attribute", name)
	}
}

// scenePort returns the name of a port, after it has checked that the port takes a 3D scene.
func (c *checker) scenePort(f field, name string) string {
	if p := c.param(name); p == nil || p.Type != effects.TypeScene3D {
		c.fault(f, "unknown-parameter", suggest(name, c.def.ParamNames()),
			"%q is not a parameter of the type %s", name, effects.TypeScene3D)
	}
	return name
}

func (c *checker) objectFilter(f field) effects.ObjectFilter {
	filter := effects.ObjectFilter(c.text(f))
	if filter != "" && c.def.Objects == nil {
		c.fault(f, "missing-field", "add objects: { takes: true }", "selects objects, and the effect has no 3D scene")
	}
	port, terms := filter.Split()
	if port != "" {
		c.scenePort(f, port)
	}
	for _, term := range terms {
		for name := range strings.SplitSeq(strings.TrimPrefix(term, "!"), "|") {
			c.checkAttribute(f, name)
		}
	}
	return filter
}

// formula reads arithmetic whose names are uniforms, attributes or shared textures.
func (c *checker) formula(f field) effects.Formula {
	formula := effects.Formula(c.text(f))
	names, err := formula.Uniforms()
	if err != nil {
		c.fault(f, "bad-value", `write arithmetic such as "2 * $detail"`, "is not a formula: %v", err)
	}
	for _, name := range names {
		known := c.paramForUniform(name) != nil || c.def.Objects.Supplies(name) || effects.IsShared(name)
		if !known && !c.isWiredFlag(name) {
			c.fault(f, "unknown-parameter", suggest(name, c.def.ParamNames()), "no parameter sets %q", name)
		}
	}
	return formula
}

// isWiredFlag reports whether a uniform says if one of the ports is wired.
func (c *checker) isWiredFlag(uniform string) bool {
	return slices.ContainsFunc(c.def.Params, func(p effects.Param) bool { return p.ColorModeUniform == uniform })
}
