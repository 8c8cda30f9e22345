package validate

import (
	"cmp"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
)

const maxHandles = 64

var (
	cornerKeys = []string{"bottomLeft", "bottomRight", "topRight", "topLeft"}
	sideKeys   = []string{"left", "bottom", "right", "top"}
	angleKeys  = []string{"clockwise", "zero", "spin"}
	sizeKeys   = []string{"scale", "measure"}
)

// handleForm lists the fields of one kind of handle.
type handleForm struct {
	kind               effects.HandleKind
	required, optional []string
}

var handleForms = []handleForm{
	{effects.PointHandle, []string{"at"}, []string{"space"}},
	{effects.RadiusHandle, []string{"size"}, slices.Concat([]string{"at", "space"}, sizeKeys)},
	{effects.AngleHandle, []string{"angle"}, slices.Concat([]string{"at", "space"}, angleKeys)},
	{effects.LineHandle, []string{"angle", "size"}, slices.Concat([]string{"at", "space"}, angleKeys, sizeKeys)},
	{effects.BoxHandle, []string{"move"}, slices.Concat(
		[]string{"moveSpace", "at", "space", "size", "angle", "stretch", "skew", "flipX", "flipY"},
		[]string{"fit", "warps", "only", "samplesPlaced"}, angleKeys)},
	{effects.CornersHandle, cornerKeys, []string{"space", "warps", "only"}},
	{effects.CropHandle, sideKeys, []string{"fit", "warps"}},
	{effects.OrbitHandle, []string{"angle", "tilt"}, []string{"size", "carries"}},
	{effects.RectangleHandle, []string{"width", "height"}, slices.Concat([]string{"at", "space", "angle"}, angleKeys)},
}

// handles reads the handles of a definition. One that has a fault is left out.
func (c *checker) handles(f field) {
	for item := range c.children(f, tree.Array, maxHandles) {
		before := len(c.diags)
		form, ok := c.handleForm(item)
		if !ok {
			continue
		}
		handle := c.handle(item, form)
		if !c.diags[before:].HasErrors() {
			c.def.Handles = append(c.def.Handles, handle)
		}
	}
}

// handleForm checks that a handle has the fields of its kind.
func (c *checker) handleForm(f field) (handleForm, bool) {
	if !f.is(tree.Object) {
		c.mismatch(f, `a handle, such as { kind: "point", at: "centre" }`)
		return handleForm{}, false
	}
	var kinds []string
	for _, form := range handleForms {
		kinds = append(kinds, string(form.kind))
	}
	c.require(f.get("kind"), `kind: "point"`)
	index := slices.Index(kinds, c.oneOf(f.get("kind"), "a kind of handle", kinds...))
	if index < 0 {
		return handleForm{}, false
	}
	form := handleForms[index]
	keys := slices.Concat([]string{"kind", "enabledBy"}, form.required, form.optional)
	c.object(f, schema{"in a handle of the kind " + kinds[index], keys})
	for _, key := range form.required {
		c.require(f.get(key), key+`: "nameOfAParameter"`)
	}
	return form, true
}

func (c *checker) handle(f field, form handleForm) effects.Handle {
	// A field that the kind lacks has been reported as unknown, and must have no effect.
	get := func(key string) field {
		if slices.Contains(form.required, key) || slices.Contains(form.optional, key) {
			return f.get(key)
		}
		return f.child(key, nil)
	}
	space := c.space(get("space"), effects.EdgesSpace)
	measure := c.oneOf(get("measure"), "a measure",
		string(effects.ShorterSide), string(effects.Diagonal), string(effects.Across))
	h := effects.Handle{
		Kind:      form.kind,
		At:        c.position(get("at"), space),
		Size:      c.handleParam(get("size")),
		Scale:     c.number(get("scale")).Or(1),
		Measure:   cmp.Or(effects.Measure(measure), effects.ShorterSide),
		Angle:     c.handleParam(get("angle")),
		Clockwise: c.flag(get("clockwise")),
		Zero:      c.number(get("zero")).Num,
		Spin:      c.handleParam(get("spin")),
		Tilt:      c.handleParam(get("tilt")),
		Carries:   c.flag(get("carries")),
		Move:      c.position(get("move"), c.space(get("moveSpace"), effects.PercentSpace)),
		Width:     c.handleParam(get("width")),
		Height:    c.handleParam(get("height")),
		Stretch:   c.handleParam(get("stretch")),
		Skew:      c.handleParam(get("skew")),
		FlipX:     c.handleParam(get("flipX")),
		FlipY:     c.handleParam(get("flipY")),
		Fit:       c.handleParam(get("fit")),
		Warps:     c.flag(get("warps")),
		Only:      c.flag(get("only")),
		EnabledBy: c.optionalCondition(f.get("enabledBy"), c.condition),
	}
	h.SamplesPlaced = c.flag(get("samplesPlaced"))
	if h.Scale <= 0 {
		c.mismatch(get("scale"), "a number above 0")
	}
	for i := range h.Corners {
		h.Corners[i] = c.position(get(cornerKeys[i]), space)
		h.Sides[i] = c.handleParam(get(sideKeys[i]))
	}
	return h
}

func (c *checker) space(f field, fallback effects.Space) effects.Space {
	space := c.oneOf(f, "a space", string(effects.EdgesSpace), string(effects.FractionSpace),
		string(effects.TopLeftSpace), string(effects.PercentSpace), string(effects.PixelSpace))
	return cmp.Or(effects.Space(space), fallback)
}

// position reads the name of a vec2, or an array with the names of two numbers.
func (c *checker) position(f field, space effects.Space) effects.Position {
	switch {
	case !f.given():
		return effects.Position{}
	case f.is(tree.Array) && len(f.Children) == 2:
		var names []string
		for item := range c.items(f) {
			c.require(item, `"nameOfAParameter"`)
			names = append(names, c.handleParam(item))
		}
		return effects.Position{X: names[0], Y: names[1], Space: space}
	case f.is(tree.String):
		if p := c.parameterNamed(f); p == nil || p.Type == effects.TypeVec2 {
			return effects.Position{X: f.Text, Space: space}
		}
	}
	c.mismatch(f, `the name of a vec2, or the names of two numbers, as in ["centerX", "centerY"]`)
	return effects.Position{}
}

// handleParam reads the name of a parameter that is a number or a switch.
func (c *checker) handleParam(f field) string {
	if !f.given() {
		return ""
	}
	p := c.parameterNamed(f)
	if p == nil {
		return ""
	}
	if !p.Default.IsScalar() {
		c.mismatch(f, "the name of a parameter that is a number")
	}
	return p.Name
}
