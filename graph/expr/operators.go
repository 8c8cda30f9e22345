package expr

import (
	"slices"

	"github.com/weft/weft/effects"
)

// maxList is the most numbers that a list may have.
const maxList = 256

var operators = map[string]function{
	"+":  {build: arithmetic(opAdd)},
	"-":  {build: arithmetic(opSubtract)},
	"*":  {build: arithmetic(opMultiply)},
	"/":  {build: arithmetic(opDivide)},
	"%":  {build: arithmetic(opMod)},
	"^":  {build: arithmetic(opPow)},
	"**": {build: arithmetic(opPow)},

	"<":  {build: comparison(opLess, 0, 1)},
	"<=": {build: comparison(opLessOrEqual, 0, 1)},
	">":  {build: comparison(opLess, 1, 0)},
	">=": {build: comparison(opLessOrEqual, 1, 0)},
	"==": {build: (*compiler).equal},
	"!=": {build: func(c *compiler, a []Value) Value { return c.not([]Value{c.equal(a)}) }},

	"!":   {build: (*compiler).not},
	"&&":  {build: logic(opMin)},
	"and": {build: logic(opMin)},
	"||":  {build: logic(opMax)},
	"or":  {build: logic(opMax)},

	negateOperator: {build: func(c *compiler, a []Value) Value { return c.apply(opSubtract, number(0), a[0]) }},
	selectOperator: {build: func(c *compiler, a []Value) Value { return c.choose(c.scalar(a[0]), a[1], a[2]) }},
	listOperator:   {build: (*compiler).list},
	indexOperator:  {build: (*compiler).index},
}

func arithmetic(op opcode) buildFunc {
	return func(c *compiler, a []Value) Value { return c.apply(op, a...) }
}

// apply carries out an operation on each component.
func (c *compiler) apply(op opcode, arguments ...Value) Value {
	return c.each(arguments, func(operands []Register) Register { return c.op(op, operands...) })
}

func comparison(op opcode, left, right int) buildFunc {
	return func(c *compiler, a []Value) Value { return boolean(c.op(op, c.scalar(a[left]), c.scalar(a[right]))) }
}

func logic(op opcode) buildFunc {
	return func(c *compiler, a []Value) Value { return boolean(c.op(op, c.truthOf(a[0]), c.truthOf(a[1]))) }
}

func (c *compiler) not(a []Value) Value { return boolean(c.op(opNot, c.scalar(a[0]))) }

func (c *compiler) equal(a []Value) Value {
	for i, v := range a {
		if choices := a[1-i].choices; v.kind == effects.TextKind && v.choices == nil && choices != nil {
			a[i] = c.chosen(v, choices)
		}
	}
	if a[0].kind == effects.TextKind && a[1].kind == effects.TextKind {
		return boolean(c.op(opSameText, a[0].registers[0], a[1].registers[0]))
	}
	if !a[0].isNumeric() || !a[1].isNumeric() {
		return c.fail("%s cannot be compared with %s", a[0].describe(), a[1].describe())
	}
	each := c.eachWithOpacity(a, func(operands []Register) Register { return c.op(opEqual, operands...) })
	return boolean(c.fold(opMin, each.registers))
}

// fold combines registers from the first to the last.
func (c *compiler) fold(op opcode, registers []Register) Register {
	result := registers[0]
	for _, r := range registers[1:] {
		result = c.op(op, result, r)
	}
	return result
}

// choose returns yes if the condition is not 0, and otherwise no.
func (c *compiler) choose(condition Register, yes, no Value) Value {
	if yes.kind == no.kind && yes.kind != effects.VectorKind {
		chosen := c.op(opSelect, condition, yes.registers[0], no.registers[0])
		return Value{kind: yes.kind, registers: []Register{chosen}}
	}
	if !yes.isNumeric() || !no.isNumeric() {
		return c.fail("the results must be of one type, but they are %s and %s", yes.describe(), no.describe())
	}
	return c.eachWithOpacity(c.asColours(yes, no), func(operands []Register) Register {
		return c.op(opSelect, condition, operands[0], operands[1])
	})
}

// asColours makes an opaque grey of a number, if the other value is a colour.
func (c *compiler) asColours(a, b Value) []Value {
	pair := []Value{a, b}
	for i, v := range pair {
		if v.isScalar() && pair[1-i].colour {
			pair[i] = vector(slices.Repeat(v.registers, 3)...)
		}
	}
	return pair
}

// list joins numbers and vectors into one vector.
func (c *compiler) list(a []Value) Value {
	var all []Register
	for _, v := range a {
		if !v.isNumeric() {
			return c.failWithHint("use pick to choose among other values", "a list holds numbers, not %s", v.describe())
		}
		all = append(all, v.registers...)
	}
	if len(all) == 0 || len(all) > maxList {
		return c.fail("a list has from 1 to %d numbers", maxList)
	}
	return vector(all...)
}

func (c *compiler) index(a []Value) Value {
	if a[0].kind != effects.VectorKind {
		return c.fail("%s has no components", a[0].describe())
	}
	options := []Value{a[1]}
	for i := range a[0].registers {
		options = append(options, a[0].Component(i))
	}
	return c.pick(options)
}

// pick returns the argument that the first one numbers, from 0. The number is rounded down, and wraps round.
func (c *compiler) pick(a []Value) Value {
	options := a[1:]
	index := c.op(opMod, c.op(opFloor, c.scalar(a[0])), c.literal(float64(len(options))))
	var among func(from, to int) Value
	among = func(from, to int) Value {
		if to-from == 1 {
			return options[from]
		}
		middle := (from + to) / 2
		return c.choose(c.op(opLess, index, c.literal(float64(middle))), among(from, middle), among(middle, to))
	}
	return among(0, len(options))
}
