package expr

import (
	"slices"

	"github.com/weft/weft/effects"
)

// Value is a typed result inside a Builder. A vector has one register for each component.
type Value struct {
	kind      effects.Kind
	colour    bool // It is a vector of four components, the last of which is an opacity.
	registers []Register
	choices   []effects.Choice // the names that text may be compared with
}

func number(r Register) Value { return Value{kind: effects.NumberKind, registers: []Register{r}} }

func boolean(r Register) Value { return Value{kind: effects.BoolKind, registers: []Register{r}} }

func vector(components ...Register) Value {
	return Value{kind: effects.VectorKind, registers: components}
}

func colour(components ...Register) Value {
	return Value{kind: effects.VectorKind, colour: true, registers: components}
}

func (v Value) isScalar() bool { return v.kind == effects.NumberKind || v.kind == effects.BoolKind }

func (v Value) isNumeric() bool { return v.isScalar() || v.kind == effects.VectorKind }

// IsColour reports whether the value is a colour.
func (v Value) IsColour() bool { return v.colour }

// Components returns the size of a vector, and 0 for any other value.
func (v Value) Components() int {
	if v.kind != effects.VectorKind {
		return 0
	}
	return len(v.registers)
}

// Component returns one number of a vector.
func (v Value) Component(i int) Value { return number(v.registers[i]) }

// WithComponent returns a vector with one of its numbers replaced.
func (v Value) WithComponent(i int, n Value) Value {
	v.registers = slices.Clone(v.registers)
	v.registers[i] = n.registers[0]
	return v
}
