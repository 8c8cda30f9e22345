package effects

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

var plainControls = map[Type]Control{
	TypeFloat:   SliderControl,
	TypeInt:     SliderControl,
	TypeBoolean: CheckboxControl,
	TypeColor:   ColorControl,
	TypeVec2:    VectorControl,
	TypeVec3:    VectorControl,
	TypeVec4:    VectorControl,
	TypeMat3:    VectorControl,
}

// NewParam returns a parameter of which nothing is known but its name, its type and its default. It is for the formats
// whose controls are made from their shaders.
func NewParam(name string, t Type, value Value, at diag.Span) Param {
	return Param{
		Name: name, Uniform: name, Type: t, Default: value, Span: at,
		UI: UI{Label: name, Control: plainControls[t], Category: GeneralCategory},
	}
}

// NewUniformParam returns the parameter for a scalar or a vector, given the components that it starts with. Its name
// may show it to be a colour.
func NewUniformParam(name string, initial []float64, scalar shaders.Scalar, at diag.Span) Param {
	components := len(initial)
	t := [...]Type{1: TypeFloat, TypeVec2, TypeVec3, TypeVec4}[components]
	p := NewParam(name, t, Vector(initial...), at)
	canBeColor := components >= 3 && scalar == shaders.F32 && slices.Min(initial) >= 0 && slices.Max(initial) <= 1
	switch {
	case canBeColor && NamesColor(name):
		return NewParam(name, TypeColor, p.Default, at)
	case components == 1 && scalar != shaders.F32:
		p = NewParam(name, TypeInt, Number(initial[0]), at)
	case components == 1:
		p.Default = Number(initial[0])
	case scalar != shaders.F32:
		p.Step = Number(1)
	}
	p.GuessRange()
	return p
}

// NamesColor reports whether the name of a vector suggests that it is a colour.
func NamesColor(name string) bool { return strings.Contains(strings.ToLower(name), "colo") }

// GuessRange gives a slider to a parameter whose author stated no range. The slider reaches to twice the default, and
// does not limit the value.
func (p *Param) GuessRange() {
	numbers := append([]float64{p.Default.Num}, p.Default.Vec...)
	reach := 2 * max(slices.Max(numbers), -slices.Min(numbers))
	if p.Type == TypeInt {
		reach = max(reach, 10)
	} else if reach <= 2 && slices.Max(numbers) < 1 {
		reach = 1
	}
	p.Min = Number(0)
	if slices.Min(numbers) < 0 {
		p.Min = Number(-reach)
	}
	p.Max = Number(reach)
	p.Soft = true
}

// NewSceneParam returns the SceneParam that chooses among frames with those names.
func NewSceneParam(frames []string, at diag.Span) Param {
	p := NewParam(SceneParam, TypeInt, Number(0), at)
	p.Choices = Numbered(frames...)
	p.UI.Label = "Scene"
	p.UI.Control = DropdownControl
	return p
}
