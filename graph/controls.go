package graph

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/weft/weft/effects"
)

// MaxControls is the most controls that a document may have.
const MaxControls = 1000

// Control returns the control with that name.
func (d *Document) Control(name string) (*effects.Param, bool) {
	if i := d.controlIndex(name); i >= 0 {
		return &d.Controls[i], true
	}
	return nil, false
}

func (d *Document) controlIndex(name string) int {
	return slices.IndexFunc(d.Controls, func(p effects.Param) bool { return p.Name == name })
}

// FreshControlName returns a name that no control has, made from any text: "amount", then "amount2".
func (d *Document) FreshControlName(text string) string {
	stem := cmp.Or(effects.ToName(text), "control")
	name := stem
	for i := 2; name == effects.MainPort || d.controlIndex(name) >= 0; i++ {
		name = stem + strconv.Itoa(i)
	}
	return name
}

// AsControl returns a parameter as a document declares it: with only the fields that a project file holds, and with a
// label, a category and a widget. It fails if the parameter cannot be a control.
func AsControl(p effects.Param) (effects.Param, error) {
	c := effects.Param{
		Name: p.Name, Uniform: p.Name, Type: p.Type, Default: p.Default, Soft: true,
		Min: p.Min, Max: p.Max, Step: p.Step, LimitMin: p.LimitMin, LimitMax: p.LimitMax,
		UI: effects.UI{
			Label:       cmp.Or(p.UI.Label, p.Name),
			Category:    cmp.Or(p.UI.Category, effects.GeneralCategory),
			Hint:        p.UI.Hint,
			ButtonLabel: p.UI.ButtonLabel,
			Multiline:   p.UI.Multiline,
			EnabledBy:   p.UI.EnabledBy,
		},
	}
	if len(p.Choices) > 0 {
		c.Choices = p.Choices
	}
	if c.Type == effects.TypeMember || c.Type == effects.TypePalette {
		c.Type = effects.TypeInt
	}
	if c.Type == effects.TypeFile {
		c.File = effects.FileUse{Accept: p.File.Accept, Fills: p.Name}
	}
	blank, widgets := controlType(&c)
	if !c.Default.IsSet() {
		c.Default = blank
	}
	if !blank.IsSet() {
		return c, fmt.Errorf("the control %s cannot have the type %q", c.Name, c.Type)
	}
	c.UI.Control = widgets[max(slices.Index(widgets, p.UI.Control), 0)]
	return c, checkControl(&c, blank)
}

// controlType returns the value that a control has if it declares none, and the widgets that suit it, the usual one
// first. The value is absent for a type that no control can have.
func controlType(p *effects.Param) (effects.Value, []effects.Control) {
	size := p.Type.Components()
	switch {
	case len(p.Choices) > 0 && (p.Type == effects.TypeInt || p.Type == effects.TypeFloat):
		return effects.Number(p.Choices[0].Value.Num), []effects.Control{effects.DropdownControl}
	case p.Type == effects.TypeInt || p.Type == effects.TypeFloat:
		return effects.Number(p.Min.Or(0)), []effects.Control{effects.SliderControl}
	case p.Type == effects.TypeBoolean:
		return effects.Bool(false), []effects.Control{effects.CheckboxControl, effects.ButtonControl}
	case p.Type == effects.TypeString && len(p.Choices) > 0:
		return effects.Text(p.Choices[0].Value.Text), []effects.Control{effects.DropdownControl, effects.TextControl}
	case p.Type == effects.TypeString:
		return effects.Text(""), []effects.Control{effects.TextControl, effects.FontControl}
	case p.Type == effects.TypeFile:
		return effects.Text(""), []effects.Control{effects.FileControl}
	case p.Type == effects.TypeCurve:
		return effects.DefaultStops(effects.CurveKind), []effects.Control{effects.CurveControl}
	case p.Type == effects.TypeGradient:
		return effects.DefaultStops(effects.GradientKind), []effects.Control{effects.GradientControl}
	case p.Type == effects.TypePath:
		return effects.FromPath(nil), []effects.Control{effects.PathControl}
	case p.Type == effects.TypeColor:
		return effects.Vector(1, 1, 1), []effects.Control{effects.ColorControl, effects.WheelControl}
	case p.Type == effects.TypeVec2:
		return effects.Vector(0, 0), []effects.Control{effects.PadControl, effects.VectorControl}
	case p.Type == effects.TypeVec3:
		widgets := []effects.Control{effects.VectorControl, effects.ColorControl, effects.WheelControl}
		return effects.Vector(0, 0, 0), widgets
	case p.Type == effects.TypeVec4:
		return effects.Vector(0, 0, 0, 0), []effects.Control{effects.VectorControl, effects.ColorControl}
	case size > 0:
		return effects.Vector(make([]float64, size)...), []effects.Control{effects.VectorControl}
	}
	return effects.Value{}, nil
}

func checkControl(p *effects.Param, blank effects.Value) error {
	if !effects.IsName(p.Name) || p.Name == effects.MainPort {
		return fmt.Errorf("%q cannot be the name of a control: use letters and digits, and start with a letter", p.Name)
	}
	if p.Type == effects.TypeBoolean && p.Default.IsScalar() {
		p.Default = effects.Bool(p.Default.Num != 0)
	}
	fits := ValueFits(&effects.Param{Type: p.Type, Default: blank}, p.Default)
	if !fits && (p.Type != effects.TypeFile || p.Default.Kind != effects.FileKind) {
		return fmt.Errorf("the default of the control %s is not a value of the type %s", p.Name, p.Type)
	}
	for _, v := range []effects.Value{p.Default, p.Min, p.Max, p.Step, p.LimitMin, p.LimitMax} {
		if !finite(v.Num) || !finite(v.Vec...) {
			return errNotFinite
		}
	}
	for i := range max(p.Type.Components(), 1) {
		least, most := p.Limits(i)
		if least > most || p.Min.Component(i, math.Inf(-1)) > p.Max.Component(i, math.Inf(1)) {
			return fmt.Errorf("the range of the control %s ends before it starts", p.Name)
		}
	}
	if !isWellFormed(p.UI.EnabledBy) {
		return fmt.Errorf("the condition that enables the control %s is incomplete", p.Name)
	}
	return nil
}

// isWellFormed reports whether a condition has the operands and the terms that its operator needs.
func isWellFormed(c effects.Condition) bool {
	switch c.Op {
	case effects.Always, effects.Truthy, effects.In, effects.NotIn:
		return true
	case effects.Eq, effects.Neq, effects.Gt, effects.Gte, effects.Lt, effects.Lte:
		return len(c.Operands) == 1
	case effects.And, effects.Or, effects.Not:
		isMalformed := func(term effects.Condition) bool { return !isWellFormed(term) }
		return (c.Op != effects.Not || len(c.Terms) == 1) && !slices.ContainsFunc(c.Terms, isMalformed)
	}
	return false
}

// HasTerms reports whether a condition with an operator joins other conditions, and does not test a parameter.
func HasTerms(op effects.Operator) bool {
	return op == effects.And || op == effects.Or || op == effects.Not
}

// ControlValue is a field of a control that holds a value, under its name in project files and programs.
type ControlValue struct {
	Name  string
	Value *effects.Value
}

// ControlValues lists those fields of a control.
func ControlValues(p *effects.Param) []ControlValue {
	return []ControlValue{
		{"default", &p.Default}, {"min", &p.Min}, {"max", &p.Max}, {"step", &p.Step},
		{"limitMin", &p.LimitMin}, {"limitMax", &p.LimitMax},
	}
}

// ControlText is a field of a control that holds text, under its name in project files and programs.
type ControlText struct {
	Name string
	Text *string
}

// ControlTexts lists those fields of a control.
func ControlTexts(p *effects.Param) []ControlText {
	return []ControlText{
		{"label", &p.UI.Label}, {"category", &p.UI.Category}, {"hint", &p.UI.Hint},
		{"control", (*string)(&p.UI.Control)}, {"buttonLabel", &p.UI.ButtonLabel},
	}
}

// UnusualControlTexts lists those of the ControlTexts that differ from what AsControl would fill in.
func UnusualControlTexts(p *effects.Param) (fields []ControlText) {
	usual, _ := AsControl(effects.Param{Name: p.Name, Type: p.Type, Choices: p.Choices})
	for i, field := range ControlTexts(p) {
		if *field.Text != *ControlTexts(&usual)[i].Text {
			fields = append(fields, field)
		}
	}
	return fields
}
