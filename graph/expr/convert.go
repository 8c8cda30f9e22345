package expr

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// convert returns a formula's result as a value that a parameter can have.
func (c *compiler) convert(v Value, p *effects.Param) Value {
	want := typeOf(p)
	if v.kind == effects.TextKind && len(p.Choices) > 0 {
		v = c.chosen(v, p.Choices)
	}
	switch {
	case p.IsPort():
		return c.fail("%s takes a wire, not a value", p.Name)
	case want.kind == effects.BoolKind && v.isScalar():
		want.registers[0] = c.truthOf(v)
	case want.kind == effects.NumberKind && v.isScalar():
		want.registers[0] = c.fitNumber(v.registers[0], p)
	case want.kind == effects.VectorKind && fitsVector(v, want):
		for i := range want.registers {
			want.registers[i] = c.limit(c.componentFor(v, want, i), p, i)
		}
	case want.kind == v.kind && !want.isNumeric():
		want.registers = v.registers
	default:
		hint := ""
		if want.isScalar() && v.kind == effects.VectorKind {
			hint = "pick one component, as with .x or .r"
		}
		return c.failWithHint(hint, "%s takes %s, but the formula gives %s", p.Name, want.describe(), v.describe())
	}
	return want
}

// fitsVector reports whether a value can stand for a vector. A number stands for every component, and the opacity of
// a colour may be added or dropped.
func fitsVector(v, want Value) bool {
	size := v.Components()
	return v.isScalar() || size == want.Components() || want.colour && size == 3 || v.colour && want.Components() == 3
}

func (c *compiler) componentFor(v, want Value, i int) Register {
	switch {
	case i < v.Components():
		return v.registers[i]
	case want.colour && i == 3:
		return c.literal(1)
	}
	return v.registers[0]
}

// fitNumber returns the nearest number that a parameter can have.
func (c *compiler) fitNumber(r Register, p *effects.Param) Register {
	var allowed []float64
	for _, choice := range p.Choices {
		if choice.Value.IsScalar() {
			allowed = append(allowed, choice.Value.Num)
		}
	}
	if allowed != nil {
		slices.Sort(allowed)
		return c.nearest(r, slices.Compact(allowed))
	}
	if p.Type == effects.TypeInt {
		r = c.op(opRound, r)
	}
	return c.limit(r, p, 0)
}

// nearest returns the number of a sorted list that is nearest to a register's.
func (c *compiler) nearest(r Register, sorted []float64) Register {
	last := len(sorted) - 1
	hasFraction := func(n float64) bool { return n != math.Trunc(n) }
	if sorted[last]-sorted[0] == float64(last) && !slices.ContainsFunc(sorted, hasFraction) {
		return c.op(opClamp, c.op(opRound, r), c.literal(sorted[0]), c.literal(sorted[last]))
	}
	if last == 0 {
		return c.literal(sorted[0])
	}
	half := len(sorted) / 2
	isBelow := c.op(opLess, r, c.literal((sorted[half-1]+sorted[half])/2))
	return c.op(opSelect, isBelow, c.nearest(r, sorted[:half]), c.nearest(r, sorted[half:]))
}

func (c *compiler) limit(r Register, p *effects.Param, component int) Register {
	least, most := p.Limits(component)
	if math.IsInf(least, 0) && math.IsInf(most, 0) {
		return r
	}
	return c.op(opClamp, r, c.literal(least), c.literal(most))
}

// chosen replaces the names of choices in a text by their values. The text may be selected among several.
func (c *compiler) chosen(text Value, choices []effects.Choice) Value {
	isText := slices.ContainsFunc(choices, func(choice effects.Choice) bool { return choice.Value.Kind == text.kind })
	done := map[Register]Register{}
	var replace func(Register) Register
	replace = func(r Register) Register {
		if result, ok := done[r]; ok {
			return result
		}
		if in := c.program.Code[r]; in.Op == opSelect {
			done[r] = c.op(opSelect, in.Operands[0], replace(in.Operands[1]), replace(in.Operands[2]))
		} else {
			done[r] = c.choice(r, choices, isText)
		}
		return done[r]
	}
	if isText {
		return Value{kind: effects.TextKind, registers: []Register{replace(text.registers[0])}}
	}
	return number(replace(text.registers[0]))
}

// choice returns the value of the choice that a register names. If the values are texts, any other text is valid too.
func (c *compiler) choice(r Register, choices []effects.Choice, isText bool) Register {
	name := ""
	if !c.moves(r) {
		name = c.wholeIn(r).Text
	}
	var names []string
	for _, choice := range choices {
		if choice.Name == name && choice.Value.IsSet() {
			return c.literalValue(choice.Value).registers[0]
		}
		names = append(names, choice.Name)
	}
	if isText {
		return r
	}
	return c.failWithHint(diag.Closest(name, names), "there is no choice %q", name).registers[0]
}

// Literal returns the text with which a formula gives a value. It is "" for a file, a curve or a gradient.
func Literal(v effects.Value, isColour bool) string {
	format := func(n float64) string { return strconv.FormatFloat(finite(n), 'g', -1, 64) }
	switch v.Kind {
	case effects.NumberKind:
		if v.Num < 0 {
			return "(" + format(v.Num) + ")"
		}
		return format(v.Num)
	case effects.BoolKind:
		return strconv.FormatBool(v.Num != 0)
	case effects.TextKind:
		return strconv.Quote(v.Text)
	case effects.VectorKind:
		numbers := make([]string, len(v.Vec))
		for i, n := range v.Vec {
			numbers[i] = format(n)
		}
		if isColour {
			return "rgb(" + strings.Join(numbers, ", ") + ")"
		}
		return "[" + strings.Join(numbers, ", ") + "]"
	}
	return ""
}
