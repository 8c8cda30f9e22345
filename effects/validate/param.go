package validate

import (
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/effects/tree"
)

var paramSchema = schema{"in a parameter", []string{
	"type", "default", "min", "max", "step", "choices", "enum", "uniform", "define", "colorModeUniform",
	"zero", "randMin", "randMax", "randChance", "randChoices", "requires", "accept",
	"limits", "initial", "rateOf", "ui",
}}

var paramTypes = []string{
	"boolean", "color", "curve", "file", "float", "geometry", "gradient", "int", "mat3", "member", "palette", "path",
	"scene3d", "string", "surface", "vec2", "vec3", "vec4", "volume",
}

// parameters reads globals in two rounds, because a condition may name a later parameter.
func (c *checker) parameters(globals field) {
	specs := slices.Collect(c.fields(globals))
	defines := map[string]int{}
	for i, f := range specs {
		var p effects.Param
		c.parameter(f, &p)
		c.addParam(p)
		c.reserveName(c.uniforms, p.Uniform, i, f.get("uniform"), c.warn)
		c.reserveName(defines, p.Define, i, f.get("define"), c.fault)
	}
	c.nonFatal(func() {
		for i, f := range specs {
			c.ui(f, &c.def.Params[i])
			if isButton(f) && c.def.Params[i].UI.Control == effects.SliderControl {
				c.def.Params[i].UI.Control = effects.ButtonControl
			}
		}
	})
}

// isButton reports whether a parameter has Noisemaker's type "button", which is a number that a button sets.
func isButton(param field) bool {
	kind := param.get("type")
	return kind.is(tree.String) && kind.Text == string(effects.ButtonControl)
}

// addParam appends a parameter. This invalidates all pointers to the other parameters.
func (c *checker) addParam(p effects.Param) {
	c.params[p.Name] = len(c.def.Params)
	c.def.Params = append(c.def.Params, p)
}

// param returns the parameter with that name, or nil.
func (c *checker) param(name string) *effects.Param { return c.paramIn(c.params, name) }

// paramForUniform returns the parameter that sets a uniform, or nil.
func (c *checker) paramForUniform(uniform string) *effects.Param {
	return c.paramIn(c.uniforms, uniform)
}

func (c *checker) paramIn(indexes map[string]int, name string) *effects.Param {
	if i, ok := indexes[name]; ok {
		return &c.def.Params[i]
	}
	return nil
}

// reporter is checker.fault or checker.warn.
type reporter func(f field, code, hint, format string, args ...any)

// reserveName gives a name in the shader to the parameter with that index. It calls report if another parameter has it.
func (c *checker) reserveName(owners map[string]int, name string, index int, f field, report reporter) {
	if owner := c.paramIn(owners, name); owner != nil {
		report(f, "duplicate-name", "give each its own", "the parameter %q also sets %q", owner.Name, name)
	} else if name != "" {
		owners[name] = index
	}
}

func (c *checker) parameter(f field, p *effects.Param) {
	p.Name = f.Key
	p.Uniform = f.Key
	p.Span = f.at
	c.checkName(f, p.Name)
	if !c.object(f, paramSchema) || !c.require(f.get("type"), `type: "float"`) {
		return
	}
	p.Type = effects.TypeFloat
	if !isButton(f) {
		p.Type = effects.Type(c.oneOf(f.get("type"), "a parameter type", paramTypes...))
	}
	if p.Type == "" {
		return
	}
	if uniform := c.name(f.get("uniform")); uniform != "" {
		p.Uniform = uniform
	}
	if p.IsPort() && p.Name == effects.MainPort {
		c.fault(f, "reserved-name", `rename it, such as to "tex"`, "%q is the name of the main input", p.Name)
	}
	c.shaderNames(f, p)
	c.fileUse(f, p)
	c.choices(f, p)
	if p.Type == effects.TypePalette {
		c.palettePresets(f, p)
	}
	c.bounds(f, p)
	c.limits(f.get("limits"), p)
	c.defaultValue(f.get("default"), p)
	if initial := f.get("initial"); initial.given() {
		p.Initial = c.value(initial, p)
	}
	c.rate(f, p)
	c.nonFatal(func() { c.randomness(f, p) })
}

func (c *checker) shaderNames(f field, p *effects.Param) {
	p.Define = c.name(f.get("define"))
	if p.Define != "" && !isNumeric(p) && p.Type != effects.TypeBoolean {
		c.fault(f.get("define"), "misplaced-field", "remove it",
			"only a number or a boolean can be a constant, not a %s", p.Type)
	}
	p.ColorModeUniform = c.name(f.get("colorModeUniform"))
	if p.ColorModeUniform != "" && !p.IsPort() {
		c.warn(f.get("colorModeUniform"), "misplaced-field", "move it to a surface parameter",
			"has no meaning for a %s and is ignored", p.Type)
		p.ColorModeUniform = ""
	}
}

func (c *checker) choices(f field, p *effects.Param) {
	declared := f.get("choices")
	enum := f.get("enum")
	if (declared.given() || enum.given()) && !isNumeric(p) && (p.Type != effects.TypeString || enum.given()) {
		c.warn(f, "misplaced-field", `make it an "int"`, "a %s cannot choose from these, so they are ignored", p.Type)
		return
	}
	for entry := range c.fields(declared) {
		p.Choices = append(p.Choices, effects.Choice{Name: entry.Key, Value: c.choiceValue(entry, p)})
	}
	switch {
	case declared.given() && enum.given():
		c.warn(enum, "ignored-field", "keep one of the two", "is ignored, because the parameter has choices")
	case c.hasKind(enum, tree.String):
		p.Enum = enum.Text
		p.Choices = c.enum(enum)
	case p.Type == effects.TypeMember && !declared.given():
		c.require(enum, `enum: "wrapMode"`)
	}
}

func (c *checker) choiceValue(f field, p *effects.Param) effects.Value {
	switch {
	case !f.given():
		if !strings.HasSuffix(f.Key, ":") {
			c.fault(f, "wrong-type", "give it a value, or end its name with a colon to make it a heading",
				"has no value")
		}
		return effects.Value{}
	case p.Type == effects.TypeString:
		return effects.Text(c.text(f))
	case f.is(tree.Number) && f.Num != math.Floor(f.Num) && p.Type != effects.TypeFloat:
		c.mismatch(f, "a whole number")
	}
	return c.number(f)
}

func (c *checker) enum(f field) []effects.Choice {
	if members, ok := effects.StandardEnum(f.Text); ok {
		return members
	}
	if f.Text != effects.PaletteEnum {
		hint := suggest(f.Text, append(effects.StandardEnumNames(), effects.PaletteEnum))
		c.fault(f, "unknown-enum", hint, "there is no enum %s", f.Describe())
		return nil
	}
	found := c.libraryPalettes()
	if found.members == nil {
		c.fault(f, "unknown-enum", paletteHint, "the library has no palettes")
	}
	return found.members
}

// bound reads one end of a range. That of a vector may be a vector.
func (c *checker) bound(f field, p *effects.Param) effects.Value {
	if f.is(tree.Array) && p.Type.Components() > 0 {
		return c.value(f, p)
	}
	return c.number(f)
}

func (c *checker) bounds(f field, p *effects.Param) {
	p.Min = c.bound(f.get("min"), p)
	p.Max = c.bound(f.get("max"), p)
	p.Step = c.number(f.get("step"))
	c.ordered(f.get("min"), p.Min, p.Max)
	if p.Step.Or(1) <= 0 {
		c.warn(f.get("step"), "bad-value", "write a number above 0", "%v is no step and is ignored", p.Step.Num)
		p.Step = effects.Value{}
	}
}

func (c *checker) defaultValue(f field, p *effects.Param) {
	if !f.given() {
		p.Default = impliedDefault(p)
		return
	}
	p.Default = c.value(f, p)
	isDefault := func(choice effects.Choice) bool { return choice.Value.Equal(p.Default) }
	n := p.Default.Num
	switch {
	case !p.Default.IsSet():
	case len(p.Choices) > 0 && !slices.ContainsFunc(p.Choices, isDefault):
		c.warn(f, "bad-default", suggest(f.Text, choiceNames(p.Choices)), "%s is not among the choices", f.Describe())
	case p.Default.Kind != effects.NumberKind:
	case n < p.Min.Or(n) || n > p.Max.Or(n):
		c.warn(f, "bad-default", "widen the range or change the default", "%v is outside min and max", n)
	case p.Type == effects.TypeInt && n != math.Floor(n):
		c.warn(f, "bad-default", `round it, or make the type "float"`, "%v is not a whole number", n)
	}
}

func (c *checker) randomness(f field, p *effects.Param) {
	p.Random = effects.Randomness{
		Min: c.number(f.get("randMin")), Max: c.number(f.get("randMax")), Chance: c.number(f.get("randChance")),
	}
	if zero := f.get("zero"); zero.given() {
		p.Random.Zero = c.value(zero, p)
	}
	for item := range c.items(f.get("randChoices")) {
		if v := c.value(item, p); v.IsSet() {
			p.Random.Choices = append(p.Random.Choices, v)
		}
	}
}

// parameterNamed returns the parameter that a string field names. It is a fault if there is none.
func (c *checker) parameterNamed(f field) *effects.Param {
	if !f.is(tree.String) {
		c.mismatch(f, "the name of a parameter")
		return nil
	}
	return c.parameterCalled(f, f.Text)
}

func (c *checker) parameterCalled(f field, name string) *effects.Param {
	p := c.param(name)
	if p == nil {
		c.fault(f, "unknown-parameter", suggest(name, c.def.ParamNames()), "there is no parameter %q", name)
	}
	return p
}

// uniformNamed reads a reference to a value that sizes or switches a pass or a texture. The reference may be a
// parameter's name or its uniform, and the result is the uniform. Any other name is returned unchanged, because an
// earlier effect or a hook may set it. It gets a warning unless it is a built-in value or the size of a chain.
func (c *checker) uniformNamed(f field) string {
	name := c.text(f)
	if p := c.param(name); p != nil && c.paramForUniform(name) == nil {
		return p.Uniform
	}
	supplied := c.paramForUniform(name) != nil || effects.BuiltinNamed(name) != effects.NotBuiltin || chain.IsSize(name)
	if name != "" && !supplied && !c.def.Objects.Supplies(name) {
		c.warn(f, "unknown-parameter", suggest(name, c.def.ParamNames()), "no parameter sets %q", name)
	}
	return name
}
