package validate

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
)

var uiSchema = schema{"in a parameter's ui", []string{
	"label", "control", "category", "hint", "enabledBy", "hidden",
	"buttonLabel", "multiline", "format", "resetOnChange", "pair", "histogram",
}}

var camelCase = regexp.MustCompile(`^[a-z][a-zA-Z0-9]*$`)

func (c *checker) ui(param field, p *effects.Param) {
	f := param.get("ui")
	if f.given() {
		c.object(f, uiSchema)
	}
	p.UI = effects.UI{
		Label:         cmp.Or(c.text(f.get("label")), p.Name),
		Control:       c.control(f.get("control"), p),
		Category:      cmp.Or(c.category(f.get("category")), effects.GeneralCategory),
		Hint:          c.text(f.get("hint")),
		ButtonLabel:   c.text(f.get("buttonLabel")),
		Multiline:     c.flag(f.get("multiline")),
		ExactVector:   c.oneOf(f.get("format"), "a format", "vector") != "",
		ResetOnChange: c.flag(f.get("resetOnChange")),
		EnabledBy:     c.optionalCondition(f.get("enabledBy"), c.condition),
		Requires:      c.optionalCondition(param.get("requires"), c.requires),
	}
	p.UI.Pair = c.pair(f.get("pair"), p)
	p.UI.Histogram = c.oneOf(f.get("histogram"), "a channel", "luma", "red", "green", "blue")
	if p.UI.Histogram != "" && p.Type != effects.TypeCurve {
		c.warn(f.get("histogram"), "misplaced-field", "remove it", "has no meaning for a %s and is ignored", p.Type)
	}
	if c.flag(f.get("hidden")) || p.IsPort() {
		p.UI.Control = effects.NoControl
	}
}

// pair reads the parameter that is the vertical axis of a number's pad, or the value of a font's axis. Without one,
// the parameter gets the control of its type.
func (c *checker) pair(f field, p *effects.Param) string {
	declared := p.UI.Control
	if declared != effects.AxisControl && (declared != effects.PadControl || p.Type == effects.TypeVec2) {
		if f.given() {
			c.warn(f, "misplaced-field", "remove it",
				"has a meaning only for a pad on a float or for an axis, and is ignored")
		}
		return ""
	}
	p.UI.Control = derivedControl(p)
	if !c.require(f, `pair: "centerY"`) {
		return ""
	}
	other := c.parameterNamed(f)
	if other == nil {
		return ""
	}
	if other == p || other.Type != effects.TypeFloat {
		c.mismatch(f, "the name of another float")
		return ""
	}
	p.UI.Control = declared
	return other.Name
}

func (c *checker) category(f field) string {
	if c.hasKind(f, tree.String) && !camelCase.MatchString(f.Text) {
		hint := "start with a small letter, and use only letters and digits"
		if fixed := toCamelCase(f.Text); camelCase.MatchString(fixed) {
			hint = fmt.Sprintf("write %q", fixed)
		}
		c.fault(f, "category-case", hint, "%s is not camelCase", f.Describe())
	}
	if f.is(tree.String) {
		return f.Text
	}
	return ""
}

// toCamelCase turns both "HSL Secondary" and "hsl_secondary" into "hslSecondary".
func toCamelCase(s string) string {
	first, rest, _ := strings.Cut(strings.NewReplacer("_", " ", "-", " ").Replace(strings.TrimSpace(s)), " ")
	if first == strings.ToUpper(first) {
		first = strings.ToLower(first)
	}
	name := effects.ToName(first + " " + rest)
	return strings.ToLower(name[:1]) + name[1:]
}

func (c *checker) control(f field, p *effects.Param) effects.Control {
	derived := derivedControl(p)
	switch {
	case f.is(tree.Bool) && f.Num == 0:
		return effects.NoControl
	case !f.is(tree.String):
		if f.given() && !f.is(tree.Bool) {
			c.mismatch(f, "the name of a control, or false for none")
		}
		return derived
	}
	control, known := controls[f.Text]
	switch {
	case !known:
		c.warn(f, "bad-value", suggest(f.Text, controlNames), "%s is not a control, so the type decides", f.Describe())
	case suits(control, p):
		return control
	case control == effects.SliderControl && p.Type.Components() > 0:
		return effects.VectorControl // a slider for each component
	case p.Type != "" && !p.IsPort():
		c.warn(f, "bad-value", fmt.Sprintf("write %q, or leave it out", derived),
			"a %s cannot edit this %s", f.Text, p.Type)
	}
	return derived
}

var (
	controlNames = []string{
		"slider", "dropdown", "checkbox", "color", "button", "vector", "text", "file",
		"curve", "gradient", "path", "wheel", "pad", "font", "axis",
	}
	controls = map[string]effects.Control{
		"slider": effects.SliderControl, "dropdown": effects.DropdownControl, "checkbox": effects.CheckboxControl,
		"color": effects.ColorControl, "button": effects.ButtonControl, "text": effects.TextControl,
		"vector": effects.VectorControl, "vector2": effects.VectorControl, "vector3": effects.VectorControl,
		"vector4": effects.VectorControl, "vec2": effects.VectorControl, "vec3": effects.VectorControl,
		"vec4": effects.VectorControl, "file": effects.FileControl, "curve": effects.CurveControl,
		"gradient": effects.GradientControl, "wheel": effects.WheelControl, "pad": effects.PadControl,
		"font": effects.FontControl, "axis": effects.AxisControl,
		"path": effects.PathControl,
	}
)

func derivedControl(p *effects.Param) effects.Control {
	switch {
	case len(p.Choices) > 0:
		return effects.DropdownControl
	case p.Type == effects.TypeBoolean:
		return effects.CheckboxControl
	case p.Type == effects.TypeColor:
		return effects.ColorControl
	case p.Type == effects.TypeFile:
		return effects.FileControl
	case p.Type == effects.TypeCurve:
		return effects.CurveControl
	case p.Type == effects.TypeGradient:
		return effects.GradientControl
	case p.Type == effects.TypePath:
		return effects.PathControl
	case p.Type == effects.TypeString:
		return effects.TextControl
	case p.Type.Components() > 0:
		return effects.VectorControl
	}
	return effects.SliderControl
}

// suits reports whether the control can edit the parameter.
func suits(control effects.Control, p *effects.Param) bool {
	switch control {
	case effects.SliderControl:
		return isNumeric(p)
	case effects.DropdownControl:
		return len(p.Choices) > 0
	case effects.CheckboxControl, effects.ButtonControl:
		return p.Type == effects.TypeBoolean || isNumeric(p)
	case effects.ColorControl:
		return p.Type.Components() == 3 || p.Type.Components() == 4
	case effects.FileControl:
		return p.Type == effects.TypeFile
	case effects.CurveControl, effects.GradientControl, effects.PathControl:
		return control == derivedControl(p)
	case effects.WheelControl:
		return p.Type.Components() == 3
	case effects.PadControl:
		return p.Type == effects.TypeVec2 || p.Type == effects.TypeFloat && len(p.Choices) == 0
	case effects.VectorControl:
		return p.Type.Components() > 0
	}
	return p.Type == effects.TypeString
}
