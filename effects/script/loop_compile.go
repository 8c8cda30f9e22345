package script

import (
	"maps"
	"math"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// loopCompiler translates one loop. It carries on after meeting something that it cannot translate,
// so that its methods need no error results.
type loopCompiler struct {
	compiledLoop
	loops    map[ast.Statement]*ast.ForStatement
	scope    map[string]local
	declared map[string]bool // The names that are declared anywhere in the loop.
	exits    *exits
	failed   bool
}

type local struct {
	register int
	constant bool
}

// exits are the jumps of the innermost loop whose targets are not yet known.
type exits struct{ breaks, continues []int }

// compileLoop returns nil unless the loop does nothing but arithmetic on variables of its own, outer
// numbers and typed arrays. loops gives the inner loops that have been rewritten already.
func compileLoop(loop *ast.ForStatement, loops map[ast.Statement]*ast.ForStatement) *compiledLoop {
	c := loopCompiler{loops: loops, scope: map[string]local{}, declared: map[string]bool{}}
	c.loop(loop)
	if c.failed || slices.ContainsFunc(c.outer, func(v outerVariable) bool { return c.declared[v.name] }) {
		return nil
	}
	return &c.compiledLoop
}

// fail marks the loop as one that cannot be compiled. It returns a register number for its caller to return.
func (c *loopCompiler) fail() int {
	c.failed = true
	return 0
}

// register adds a register that starts with a value.
func (c *loopCompiler) register(value float64) int {
	c.registers = append(c.registers, value)
	return len(c.registers) - 1
}

// emit adds an instruction and returns its index.
func (c *loopCompiler) emit(op opcode, to, a, b int) int {
	c.code = append(c.code, instruction{op, to, a, b})
	return len(c.code) - 1
}

// compute adds an instruction and returns the new register that it sets.
func (c *loopCompiler) compute(op opcode, a, b int) int {
	to := c.register(0)
	c.emit(op, to, a, b)
	return to
}

// patch makes the next instruction the target of some jumps.
func (c *loopCompiler) patch(jumps ...int) {
	for _, jump := range jumps {
		c.code[jump].to = len(c.code)
	}
}

// branch emits code that runs one of two branches, according to the register test.
func (c *loopCompiler) branch(test int, yes, no func()) {
	otherwise := c.emit(opJumpIfFalse, 0, test, 0)
	yes()
	end := c.emit(opJump, 0, 0, 0)
	c.patch(otherwise)
	no()
	c.patch(end)
}

func (c *loopCompiler) loop(loop *ast.ForStatement) {
	outerScope := maps.Clone(c.scope)
	outerExits := c.exits
	c.exits = &exits{}
	if init, ok := loop.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
		c.declare(&init.LexicalDeclaration)
	} else {
		c.fail()
	}
	top := len(c.code)
	if loop.Test != nil {
		c.exits.breaks = append(c.exits.breaks, c.emit(opJumpIfFalse, 0, c.test(loop.Test), 0))
	}
	c.statement(loop.Body)
	c.patch(c.exits.continues...)
	if loop.Update != nil {
		c.sideEffect(loop.Update)
	}
	c.emit(opJump, top, 0, 0)
	c.patch(c.exits.breaks...)
	c.scope = outerScope
	c.exits = outerExits
}

func (c *loopCompiler) statement(s ast.Statement) {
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
		c.sideEffect(s.Expression)
	case *ast.IfStatement:
		c.branch(c.test(s.Test), func() { c.statement(s.Consequent) }, func() { c.statement(s.Alternate) })
	case *ast.BranchStatement:
		jumps := &c.exits.continues
		if s.Token == token.BREAK {
			jumps = &c.exits.breaks
		}
		*jumps = append(*jumps, c.emit(opJump, 0, 0, 0))
		if s.Label != nil {
			c.fail()
		}
	default:
		c.fail()
	}
}

func (c *loopCompiler) declare(d *ast.LexicalDeclaration) {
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
			value = c.compute(opMove, value, 0) // The variable needs a register that it does not share.
		}
		c.scope[name] = local{value, d.Token == token.CONST}
		c.declared[name] = true
	}
}

// sideEffect translates an expression whose value is not used.
func (c *loopCompiler) sideEffect(e ast.Expression) {
	switch e := e.(type) {
	case *ast.SequenceExpression:
		for _, step := range e.Sequence {
			c.sideEffect(step)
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

func (c *loopCompiler) assign(target ast.Expression, operator token.Token, source ast.Expression) {
	result := func(old func() int) int {
		if operator == token.ASSIGN {
			return c.number(source)
		}
		return c.arithmetic(operator, old(), c.number(source))
	}
	if element, ok := target.(*ast.BracketExpression); ok {
		array := c.outerIndex(element.Left, asArray)
		index := c.number(element.Member)
		c.emit(opStore, result(func() int { return c.compute(opLoad, index, array) }), index, array)
	} else if v, ok := c.scope[identifier(target)]; ok && !v.constant {
		c.emit(opMove, v.register, result(func() int { return v.register }), 0)
	} else {
		c.fail()
	}
}
