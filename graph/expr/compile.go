package expr

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// Scope gives a formula the values of its names.
type Scope interface {
	// Name returns the value of a plain name, such as OwnValue. It reports false if the scope has no such name.
	Name(name string) (Value, bool)
	// Read returns a parameter or an output of a node. If the reference has a Component, only that one needs to be
	// right. The error may be an *Error, whose Span is then ignored.
	Read(r Reference) (Value, error)
}

// Formula compiles a text. key must be different for each formula of the program, and the same from one program to
// the next. If p is not nil, the result is converted to that parameter's type and kept within its hard limits.
func (b *Builder) Formula(text, key string, scope Scope, p *effects.Param) (Value, *Error) {
	parsed := parse(text)
	if parsed.err != nil {
		return Value{}, parsed.err
	}
	c := compiler{Builder: b, scope: scope, key: key}
	v := c.compile(parsed.root)
	c.at = Span{End: utf8.RuneCountInString(text)}
	if p != nil && c.err == nil {
		v = c.convert(v, p)
	}
	if b.factsAfter(v.registers, 0).height > maxHeight {
		c.failTooLong()
	}
	return v, c.err
}

// compiler compiles one formula. After a fault it goes on with the number 0, and keeps only the first fault.
type compiler struct {
	*Builder
	scope     Scope
	key       string
	cells     int // how many the formula has made
	variables []variable
	at        Span   // the operation that is being compiled
	name      string // its name
	err       *Error
}

// variable is a name that let has defined.
type variable struct {
	name  string
	value Value
}

func (c *compiler) fail(format string, args ...any) Value { return c.failWithHint("", format, args...) }

func (c *compiler) failWithHint(hint, format string, args ...any) Value {
	if c.err == nil {
		c.err = errorAt(c.at, format, args...)
		c.err.Hint = hint
	}
	return number(0)
}

func (c *compiler) failTooLong() Value {
	return c.fail("the chain of links behind this is longer than %d operations", maxHeight)
}

func (c *compiler) compile(s *syntax) Value {
	c.at = s.at
	if c.err != nil || c.depth == maxHeight {
		return c.failTooLong()
	}
	c.depth++
	defer func() { c.depth-- }()
	switch s.kind {
	case nameSyntax:
		return c.variable(s.name)
	case memberSyntax:
		return c.member(s)
	case callSyntax:
		return c.call(s)
	case letSyntax:
		c.variables = append(c.variables, variable{s.name, c.compile(s.operands[0])})
		result := c.compile(s.operands[1])
		c.variables = c.variables[:len(c.variables)-1]
		return result
	}
	return c.literalValue(s.literal)
}

func (c *compiler) literalValue(v effects.Value) Value {
	switch v.Kind {
	case effects.TextKind:
		return Value{kind: v.Kind, registers: []Register{c.whole(v)}}
	case effects.VectorKind:
		return colour(c.literal(v.Vec[0]), c.literal(v.Vec[1]), c.literal(v.Vec[2]), c.literal(v.Component(3, 1)))
	}
	return Value{kind: v.Kind, registers: []Register{c.literal(v.Num)}}
}

func (c *compiler) variable(name string) Value {
	for _, v := range slices.Backward(c.variables) {
		if v.name == name {
			return v.value
		}
	}
	if v, ok := c.scope.Name(name); ok {
		return v
	}
	if v, ok := variables[name]; ok {
		return v.build(c, nil)
	}
	if f, ok := functions[name]; ok {
		return c.failWithHint("write "+name+"("+f.parameters+")", "%s is a function", name)
	}
	hint := diag.Closest(name, append(slices.Sorted(maps.Keys(variables)), OwnValue))
	if name == "time" || name == "t" {
		hint = "use seconds, frame, loop or beat"
	} else if hint == "" {
		hint = "a parameter is written as NODE.PARAM, and a choice in quotes"
	}
	return c.failWithHint(hint, "there is nothing called %q", name)
}

func (c *compiler) member(s *syntax) Value {
	if s.reference == nil {
		owner := c.compile(s.operands[0])
		c.at = s.at
		return c.swizzle(owner, s.name)
	}
	if owner, ok := c.scope.Name(s.reference.Node); ok && s.reference.Node != OwnValue {
		return c.swizzle(owner, s.name)
	}
	reference := *s.reference
	v, err := c.scope.Read(reference)
	if size := v.Components(); err == nil && size > 0 && reference.Component >= size {
		reference.Component %= size // An index wraps round, so this is the component that must be right.
		v, err = c.scope.Read(reference)
	}
	if fault, ok := errors.AsType[*Error](err); ok {
		return c.failWithHint(fault.Hint, "%s", fault.Message)
	} else if err != nil {
		return c.fail("%v", err)
	}
	return v
}

// swizzle picks components of a vector by their letters.
func (c *compiler) swizzle(v Value, letters string) Value {
	var picked []Register
	for _, letter := range letters {
		i := componentNamed(letter)
		if i < 0 || i >= v.Components() || len(picked) == 4 {
			return c.fail("%s has no part called %q", v.describe(), letters)
		}
		picked = append(picked, v.registers[i])
	}
	switch len(picked) {
	case 0:
		return c.fail("%s has no part with an empty name", v.describe())
	case 1:
		return number(picked[0])
	}
	return vector(picked...)
}

func (c *compiler) call(s *syntax) Value {
	f, ok := functions[s.name]
	if !ok {
		f, ok = operators[s.name]
	}
	switch count := len(s.operands); {
	case !ok && isIdentifier(s.name):
		hint := diag.Closest(s.name, slices.Sorted(maps.Keys(functions)))
		return c.failWithHint(hint, "there is no function %q", s.name)
	case !ok:
		return c.fail("a formula cannot use %q", s.name)
	case f.parameters != "" && !f.takes(count):
		return c.failWithHint("write "+s.name+"("+f.parameters+")", "%s cannot take %d arguments", s.name, count)
	}
	arguments := make([]Value, len(s.operands))
	for i, operand := range s.operands {
		arguments[i] = c.compile(operand)
	}
	if c.err != nil {
		return number(0)
	}
	c.at = s.at
	c.name = s.name
	return f.build(c, arguments)
}

// describe names the type of a value, for a message.
func (v Value) describe() string {
	switch {
	case v.colour:
		return "a colour"
	case v.kind == effects.VectorKind:
		return "a vector of " + strconv.Itoa(len(v.registers)) + " numbers"
	}
	return map[effects.Kind]string{
		effects.NumberKind: "a number", effects.BoolKind: "a switch", effects.TextKind: "text",
		effects.FileKind: "a file", effects.CurveKind: "a curve", effects.GradientKind: "a gradient",
		effects.PathKind: "a path",
	}[v.kind]
}

// scalar returns the register of a number or a switch.
func (c *compiler) scalar(v Value) Register {
	if !v.isScalar() {
		return c.fail("a number is needed here, not %s", v.describe()).registers[0]
	}
	return v.registers[0]
}

// truthOf returns a register that holds 1 if a number is not 0, and otherwise 0.
func (c *compiler) truthOf(v Value) Register {
	if v.kind == effects.BoolKind {
		return v.registers[0]
	}
	return c.op(opNot, c.op(opNot, c.scalar(v)))
}

// each applies an operation to the components of its arguments, one place at a time. A number stands for every
// component. If there is a colour among the arguments, the result is a colour with the opacity of the first one.
func (c *compiler) each(arguments []Value, apply func(operands []Register) Register) Value {
	return c.componentwise(arguments, false, apply)
}

// eachWithOpacity is like each, but also applies the operation to the opacities of colours. A vector of three numbers
// then counts as opaque.
func (c *compiler) eachWithOpacity(arguments []Value, apply func(operands []Register) Register) Value {
	return c.componentwise(arguments, true, apply)
}

func (c *compiler) componentwise(arguments []Value, opacity bool, apply func([]Register) Register) Value {
	shape, ok := c.commonShape(arguments)
	if !ok {
		return number(0)
	}
	result := Value{kind: shape.kind, colour: shape.colour, registers: slices.Clone(shape.registers)}
	operands := make([]Register, len(arguments))
	for i := range result.registers {
		if shape.colour && i == 3 && !opacity {
			break
		}
		for j, argument := range arguments {
			switch {
			case argument.isScalar():
				operands[j] = argument.registers[0]
			case i < len(argument.registers):
				operands[j] = argument.registers[i]
			default:
				operands[j] = c.literal(1)
			}
		}
		result.registers[i] = apply(operands)
	}
	return result
}

// commonShape returns the argument whose type the result of a componentwise operation has.
func (c *compiler) commonShape(arguments []Value) (Value, bool) {
	shape := number(0)
	for _, v := range arguments {
		if !v.isNumeric() {
			c.fail("%s cannot be used in arithmetic", v.describe())
			return shape, false
		}
		if v.kind == effects.VectorKind && (shape.isScalar() || v.colour && !shape.colour) {
			shape = v
		}
	}
	for _, v := range arguments {
		if !v.isScalar() && v.Components() != shape.Components() && (!shape.colour || v.Components() != 3) {
			c.fail("%s cannot be combined with %s", shape.describe(), v.describe())
			return shape, false
		}
	}
	return shape, true
}

// newCell returns the result of an operation that remembers.
func (c *compiler) newCell(kind cellKind, operands ...Register) Register {
	c.cells++
	return c.cell(kind, c.key+"#"+strconv.Itoa(int(kind))+"."+strconv.Itoa(c.cells), operands...)
}
