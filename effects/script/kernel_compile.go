package script

import (
	"maps"
	"math"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// kernelCompiler translates one loop. It carries on after meeting something that it cannot translate,
// so that its methods need no error results.
type kernelCompiler struct {
	kernel
	loops    map[ast.Statement]*ast.ForStatement
	scope    map[string]local
	declared map[string]bool // anywhere in the loop
	exits    *exits
	failed   bool
}

type local struct {
	register int
	constant bool
}

// exits are the jumps of the innermost loop that have yet to be aimed.
type exits struct{ breaks, continues []int }

// compileKernel returns nil unless the loop does nothing but arithmetic on variables of its own, outer
// numbers and typed arrays. loops gives the inner loops that have been rewritten already.
func compileKernel(loop *ast.ForStatement, loops map[ast.Statement]*ast.ForStatement) *kernel {
	c := kernelCompiler{loops: loops, scope: map[string]local{}, declared: map[string]bool{}}
	c.loop(loop)
	if c.failed || slices.ContainsFunc(c.outer, func(v outerVariable) bool { return c.declared[v.name] }) {
		return nil
	}
	return &c.kernel
}

func (c *kernelCompiler) fail() int {
	c.failed = true
	return 0
}

func (c *kernelCompiler) register(value float64) int {
	c.registers = append(c.registers, value)
	return len(c.registers) - 1
}

// emit adds an instruction and returns its place.
func (c *kernelCompiler) emit(op opcode, to, a, b int) int {
	c.code = append(c.code, instruction{op, to, a, b})
	return len(c.code) - 1
}

// compute adds an instruction and returns the new register that it sets.
func (c *kernelCompiler) compute(op opcode, a, b int) int {
	to := c.register(0)
	c.emit(op, to, a, b)
	return to
}

// land aims jumps at the next instruction.
func (c *kernelCompiler) land(jumps ...int) {
	for _, jump := range jumps {
		c.code[jump].to = len(c.code)
	}
}

// choose runs one of two branches.
func (c *kernelCompiler) choose(test int, yes, no func()) {
	otherwise := c.emit(opUnless, 0, test, 0)
	yes()
	end := c.emit(opJump, 0, 0, 0)
	c.land(otherwise)
	no()
	c.land(end)
}

func (c *kernelCompiler) loop(loop *ast.ForStatement) {
	outerScope, outerExits := maps.Clone(c.scope), c.exits
	c.exits = &exits{}
	if init, ok := loop.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
		c.declare(&init.LexicalDeclaration)
	} else {
		c.fail()
	}
	top := len(c.code)
	if loop.Test != nil {
		c.exits.breaks = append(c.exits.breaks, c.emit(opUnless, 0, c.test(loop.Test), 0))
	}
	c.statement(loop.Body)
	c.land(c.exits.continues...)
	if loop.Update != nil {
		c.effect(loop.Update)
	}
	c.emit(opJump, top, 0, 0)
	c.land(c.exits.breaks...)
	c.scope, c.exits = outerScope, outerExits
}

func (c *kernelCompiler) statement(s ast.Statement) {
	if c.failed {
		return
	}
	if loop := c.loops[s]; loop != nil {
		s = loop
	}
	switch s := s.(type) {
	case nil, *ast.EmptyStatement:
	case *ast.ForStatement:
		c.loop(s)
	case *ast.BlockStatement:
		outer := maps.Clone(c.scope)
		for _, inner := range s.List {
			c.statement(inner)
		}
		c.scope = outer
	case *ast.LexicalDeclaration:
		c.declare(s)
	case *ast.ExpressionStatement:
		c.effect(s.Expression)
	case *ast.IfStatement:
		c.choose(c.test(s.Test), func() { c.statement(s.Consequent) }, func() { c.statement(s.Alternate) })
	case *ast.BranchStatement:
		jumps := &c.exits.continues
		if s.Token == token.BREAK {
			jumps = &c.exits.breaks
		}
		*jumps, c.failed = append(*jumps, c.emit(opJump, 0, 0, 0)), s.Label != nil
	default:
		c.fail()
	}
}

func (c *kernelCompiler) declare(d *ast.LexicalDeclaration) {
	for _, binding := range d.List {
		name := identifier(binding.Target)
		if _, shadows := c.scope[name]; shadows || name == "" {
			c.fail()
		}
		value := c.register(math.NaN())
		if binding.Initializer != nil {
			value = c.number(binding.Initializer)
		}
		if d.Token != token.CONST || identifier(binding.Initializer) != "" {
			value = c.compute(opMove, value, 0) // or one of the two would change with the other
		}
		c.scope[name], c.declared[name] = local{value, d.Token == token.CONST}, true
	}
}

// effect translates an expression that is evaluated for what it changes.
func (c *kernelCompiler) effect(e ast.Expression) {
	switch e := e.(type) {
	case *ast.SequenceExpression:
		for _, step := range e.Sequence {
			c.effect(step)
		}
	case *ast.AssignExpression:
		c.assign(e.Left, e.Operator, e.Right)
	case *ast.UnaryExpression:
		step, ok := map[token.Token]token.Token{token.INCREMENT: token.PLUS, token.DECREMENT: token.MINUS}[e.Operator]
		c.failed = c.failed || !ok
		c.assign(e.Operand, step, &ast.NumberLiteral{Value: int64(1)})
	default:
		c.fail()
	}
}

func (c *kernelCompiler) assign(target ast.Expression, operator token.Token, source ast.Expression) {
	result := func(old func() int) int {
		if operator == token.ASSIGN {
			return c.number(source)
		}
		return c.arithmetic(operator, old(), c.number(source))
	}
	if element, ok := target.(*ast.BracketExpression); ok {
		array, index := c.outerIndex(element.Left, asArray), c.number(element.Member)
		c.emit(opStore, result(func() int { return c.compute(opLoad, index, array) }), index, array)
	} else if v, ok := c.scope[identifier(target)]; ok && !v.constant {
		c.emit(opMove, v.register, result(func() int { return v.register }), 0)
	} else {
		c.fail()
	}
}

// test translates an expression of which only the truth matters.
func (c *kernelCompiler) test(e ast.Expression) int {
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
		c.choose(undecided, func() { c.emit(opMove, result, c.test(binary.Right), 0) }, func() {})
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

// equal needs a literal on one side, because undefined equals itself and NaN does not.
func (c *kernelCompiler) equal(e *ast.BinaryExpression, a, b int) int {
	_, left := e.Left.(*ast.NumberLiteral)
	_, right := e.Right.(*ast.NumberLiteral)
	c.failed = c.failed || !left && !right
	return c.compute(opEqual, a, b)
}

// number translates an expression and returns the register that holds its value.
func (c *kernelCompiler) number(e ast.Expression) int {
	switch e := e.(type) {
	case *ast.NumberLiteral:
		if whole, ok := e.Value.(int64); ok {
			return c.register(float64(whole))
		} else if fraction, ok := e.Value.(float64); ok {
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
		c.choose(c.test(e.Test),
			func() { c.emit(opMove, result, c.number(e.Consequent), 0) },
			func() { c.emit(opMove, result, c.number(e.Alternate), 0) })
		return result
	case *ast.BracketExpression:
		return c.compute(opLoad, c.number(e.Member), c.outerIndex(e.Left, asArray))
	case *ast.DotExpression:
		if e.Identifier.Name == "length" {
			if array := c.outerIndex(e.Left, asArray); !c.failed {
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

var arithmeticOps = map[token.Token]opcode{token.PLUS: opAdd, token.MINUS: opSubtract, token.MULTIPLY: opMultiply, token.SLASH: opDivide}

func (c *kernelCompiler) arithmetic(operator token.Token, a, b int) int {
	op, ok := arithmeticOps[operator]
	if !ok {
		op, ok = otherOp(operator.String(), 2)
	}
	c.failed = c.failed || !ok
	return c.compute(op, a, b)
}

func otherOp(name string, arity int) (opcode, bool) {
	for i, other := range otherOps {
		if other.name == name && other.arity == arity {
			return opOther + opcode(i), true
		}
	}
	return opFloor, name == "floor" && arity == 1
}

func (c *kernelCompiler) call(callee *ast.DotExpression, arguments []ast.Expression) int {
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
func (c *kernelCompiler) member(e *ast.DotExpression, args []int) int {
	c.failed = c.failed || identifier(e.Left) != "Math"
	c.outerIndex(e.Left, asMath)
	c.members = append(c.members, mathMember{name: e.Identifier.Name.String(), result: c.register(0), args: args})
	return len(c.members) - 1
}

// outerIndex returns the register or the array of a variable from outside the loop.
func (c *kernelCompiler) outerIndex(e ast.Expression, as role) int {
	v := outerVariable{name: identifier(e), role: as}
	if i := slices.IndexFunc(c.outer, func(known outerVariable) bool { return known.name == v.name && known.role == as }); i >= 0 {
		return c.outer[i].index
	}
	if v.index = c.register(0); as == asArray {
		c.arrays = append(c.arrays, typedArray{lengthIn: v.index})
		v.index = len(c.arrays) - 1
	}
	c.outer, c.failed = append(c.outer, v), c.failed || v.name == ""
	return v.index
}

// identifier returns "" for any other expression.
func identifier(e ast.Expression) string {
	if name, ok := e.(*ast.Identifier); ok {
		return name.Name.String()
	}
	return ""
}
