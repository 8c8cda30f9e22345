package script

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// test translates an expression of which only the truth matters.
func (c *loopCompiler) test(e ast.Expression) int {
	if not, ok := e.(*ast.UnaryExpression); ok && not.Operator == token.NOT {
		return c.compute(opNot, c.test(not.Operand), 0)
	}
	binary, ok := e.(*ast.BinaryExpression)
	if !ok {
		return c.number(e)
	}
	if operator := binary.Operator; operator == token.LOGICAL_AND || operator == token.LOGICAL_OR {
		result := c.compute(opMove, c.test(binary.Left), 0)
		undecided := result
		if operator == token.LOGICAL_OR {
			undecided = c.compute(opNot, result, 0)
		}
		c.branch(undecided, func() { c.emit(opMove, result, c.test(binary.Right), 0) }, func() {})
		return result
	}
	a, b := c.number(binary.Left), c.number(binary.Right)
	switch binary.Operator {
	case token.LESS:
		return c.compute(opLess, a, b)
	case token.GREATER:
		return c.compute(opLess, b, a)
	case token.LESS_OR_EQUAL:
		return c.compute(opAtMost, a, b)
	case token.GREATER_OR_EQUAL:
		return c.compute(opAtMost, b, a)
	case token.EQUAL, token.STRICT_EQUAL:
		return c.equal(binary, a, b)
	case token.NOT_EQUAL, token.STRICT_NOT_EQUAL:
		return c.compute(opNot, c.equal(binary, a, b), 0)
	}
	return c.arithmetic(binary.Operator, a, b)
}

// equal translates a test for equality. One side must be a literal, because undefined equals itself and NaN does not.
func (c *loopCompiler) equal(e *ast.BinaryExpression, a, b int) int {
	_, left := e.Left.(*ast.NumberLiteral)
	_, right := e.Right.(*ast.NumberLiteral)
	c.failed = c.failed || !left && !right
	return c.compute(opEqual, a, b)
}

// number translates an expression and returns the register that holds its value.
func (c *loopCompiler) number(e ast.Expression) int {
	switch e := e.(type) {
	case *ast.NumberLiteral:
		if whole, ok := e.Value.(int64); ok {
			return c.register(float64(whole))
		}
		if fraction, ok := e.Value.(float64); ok {
			return c.register(fraction)
		}
	case *ast.Identifier:
		if v, ok := c.scope[e.Name.String()]; ok {
			return v.register
		}
		return c.outerIndex(e, asNumber)
	case *ast.BinaryExpression:
		return c.arithmetic(e.Operator, c.number(e.Left), c.number(e.Right))
	case *ast.UnaryExpression:
		if e.Operator == token.MINUS {
			return c.compute(opMultiply, c.number(e.Operand), c.register(-1))
		}
	case *ast.ConditionalExpression:
		result := c.register(0)
		c.branch(c.test(e.Test),
			func() { c.emit(opMove, result, c.number(e.Consequent), 0) },
			func() { c.emit(opMove, result, c.number(e.Alternate), 0) })
		return result
	case *ast.BracketExpression:
		return c.compute(opLoad, c.number(e.Member), c.outerIndex(e.Left, asArray))
	case *ast.DotExpression:
		if e.Identifier.Name == "length" {
			array := c.outerIndex(e.Left, asArray)
			if !c.failed {
				return c.arrays[array].lengthIn
			}
		}
		return c.members[c.member(e, nil)].result
	case *ast.CallExpression:
		if callee, ok := e.Callee.(*ast.DotExpression); ok {
			return c.call(callee, e.ArgumentList)
		}
	}
	return c.fail()
}

var arithmeticOps = map[token.Token]opcode{
	token.PLUS: opAdd, token.MINUS: opSubtract, token.MULTIPLY: opMultiply, token.SLASH: opDivide,
}

func (c *loopCompiler) arithmetic(operator token.Token, a, b int) int {
	op, ok := arithmeticOps[operator]
	if !ok {
		op, ok = otherOp(operator.String(), 2)
	}
	c.failed = c.failed || !ok
	return c.compute(op, a, b)
}

// otherOp returns the opcode for an operator or a function of Math, if it has one.
func otherOp(name string, arity int) (opcode, bool) {
	for i, other := range otherOps {
		if other.name == name && other.arity == arity {
			return opOther + opcode(i), true
		}
	}
	return opFloor, name == "floor" && arity == 1
}

func (c *loopCompiler) call(callee *ast.DotExpression, arguments []ast.Expression) int {
	args := make([]int, len(arguments))
	for i, argument := range arguments {
		args[i] = c.number(argument)
	}
	member := c.member(callee, args)
	if op, ok := otherOp(c.members[member].name, len(args)); ok {
		return c.compute(op, args[0], args[len(args)-1])
	}
	c.emit(opCall, 0, member, 0)
	return c.members[member].result
}

// member notes a use of Math, and returns its index.
func (c *loopCompiler) member(e *ast.DotExpression, args []int) int {
	c.failed = c.failed || identifier(e.Left) != "Math"
	c.outerIndex(e.Left, asMath)
	c.members = append(c.members, mathMember{name: e.Identifier.Name.String(), result: c.register(0), args: args})
	return len(c.members) - 1
}

// outerIndex returns the register or the array of a variable from outside the loop.
func (c *loopCompiler) outerIndex(e ast.Expression, as role) int {
	v := outerVariable{name: identifier(e), role: as}
	same := func(known outerVariable) bool { return known.name == v.name && known.role == as }
	if i := slices.IndexFunc(c.outer, same); i >= 0 {
		return c.outer[i].index
	}
	v.index = c.register(0)
	if as == asArray {
		c.arrays = append(c.arrays, typedArray{lengthIn: v.index})
		v.index = len(c.arrays) - 1
	}
	c.outer = append(c.outer, v)
	c.failed = c.failed || v.name == ""
	return v.index
}

// identifier returns the name of an identifier, or "" for any other expression.
func identifier(e ast.Expression) string {
	if name, ok := e.(*ast.Identifier); ok {
		return name.Name.String()
	}
	return ""
}
