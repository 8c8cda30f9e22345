package glsl

import (
	"slices"
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// A GLSL expression may assign, and an expression of the IR may not. So the parser emits each side effect as a
// statement, ahead of the statement that it is reading, and the expression that it returns has none.

// emitter holds the statements of the block that is being read.
type emitter struct {
	out      []*ir.Stmt
	effects  int              // counts the side effects so far
	assigned map[*ir.Var]bool // the variables that change after their declaration
	// origins holds, for an argument that was evaluated early, what it was. An out parameter is stored there.
	origins map[*ir.Expr]*ir.Expr
}

func (p *parser) emit(s ...*ir.Stmt) { p.out = append(p.out, s...) }

// capture returns the statements that f emits.
func (p *parser) capture(f func()) []*ir.Stmt {
	outer := p.out
	p.out = nil
	f()
	inner := p.out
	p.out = outer
	return inner
}

// isolated returns an expression together with the statements that must run before it, which it does not emit.
func (p *parser) isolated(read func() *ir.Expr) (e *ir.Expr, before []*ir.Stmt) {
	before = p.capture(func() { e = read() })
	return e, before
}

// temporary evaluates e now, and returns an expression whose value later statements cannot change.
func (p *parser) temporary(e *ir.Expr) *ir.Expr {
	isFixed := e.Op == ir.Const || e.Op == ir.Ref && e.Var.Space == ""
	if isFixed || !e.Type.Constructible {
		return e
	}
	v := &ir.Var{Name: ir.Generated + "t", Pos: e.Pos, Type: e.Type}
	p.emit(ir.NewDeclare(v, e))
	return ir.RefTo(v, e.Pos)
}

// variable declares a var for a result that depends on a branch. Its value may be nil.
func (p *parser) variable(t *ir.Type, value *ir.Expr, at ir.Pos) *ir.Expr {
	v := &ir.Var{Name: ir.Generated + "t", Pos: at, Type: t, Space: ir.Function}
	p.assigned[v] = true
	p.emit(ir.NewDeclare(v, value))
	return ir.RefTo(v, at)
}

// repeatable returns an expression for the value of e that is cheap to clone.
func (p *parser) repeatable(e *ir.Expr) *ir.Expr {
	root := e
	for root.IsAccess() && (root.Op != ir.Index || root.Args[1].Op == ir.Const) {
		root = root.Args[0]
	}
	if root.Op == ir.Ref {
		return e
	}
	return p.temporary(e)
}

// after reads an operand. If that has side effects, it runs protect, whose statements go ahead of the operand's.
func (p *parser) after(protect func(), read func() *ir.Expr) *ir.Expr {
	mark := len(p.out)
	effects := p.effects
	e := read()
	if p.effects != effects {
		p.out = slices.Insert(p.out, mark, p.capture(protect)...)
	}
	return e
}

// evaluateCalls evaluates the calls and constructors in the left operand of an operator, whose right operand has side
// effects. GLSL leaves the order open. Mesa reads the left operand's variables last, and shaders rely on that.
func (p *parser) evaluateCalls(e *ir.Expr) *ir.Expr {
	p.spend(1, e.Pos)
	if e.Op == ir.Call || e.Op == ir.Builtin || e.Op == ir.Construct && len(e.Args) > 1 {
		return p.temporary(e)
	}
	for i, arg := range e.Args {
		e.Args[i] = p.evaluateCalls(arg)
	}
	return e
}

// fixIndices evaluates the indices of a memory reference now, so that it goes on naming the same memory.
func (p *parser) fixIndices(place *ir.Expr) *ir.Expr {
	if place.IsAccess() {
		p.fixIndices(place.Args[0])
	}
	if place.Op == ir.Index {
		place.Args[1] = p.temporary(place.Args[1])
	}
	return place
}

// store emits an assignment of a value that has the type of its target.
func (p *parser) store(target, value *ir.Expr) {
	root := target.Root().Var
	if _, writable := target.Place(); !writable {
		hint := ""
		if root != nil && root.Space != "" && root.Name != ir.Generated+"t" {
			hint = root.Name + " is read-only; copy it into a variable"
		}
		p.failWithHint(target.Pos, ir.CodeType, "this cannot be assigned to", hint)
	}
	repeats := func(letter rune) bool { return strings.Count(target.Name, string(letter)) > 1 }
	if target.Op == ir.Swizzle && strings.ContainsFunc(target.Name, repeats) {
		p.fail(target.Pos, "this assigns to one component twice")
	}
	p.assigned[root] = true
	p.noteEffect(root.IsGlobal())
	p.emit(ir.NewAssign(target, value))
}

// noteEffect records a side effect, and whether it can be seen from outside the current function.
func (p *parser) noteEffect(escapes bool) {
	p.effects++
	if escapes && p.current != nil {
		p.current.hasEffects = true
	}
}

// assign emits an assignment, and returns the value that it stores.
func (p *parser) assign(target, value *ir.Expr) *ir.Expr {
	value = p.temporary(p.convert(value, target.Type))
	p.store(target, value)
	return value.Clone()
}

// drop ends an expression whose value is not used. It removes the temporary that assign made to hold that value.
func (p *parser) drop(e *ir.Expr) {
	n := len(p.out)
	if e.Op != ir.Ref || e.Var.Space != "" || n < 2 {
		return
	}
	declaration := p.out[n-2]
	assignment := p.out[n-1]
	if declaration.Var == e.Var && assignment.Kind == ir.Assign && assignment.Y.Var == e.Var {
		assignment.Y = declaration.X
		p.out = slices.Delete(p.out, n-2, n-1)
	}
}

// folded returns e, replaced by its value if its operands are constants and it has one.
func folded(e *ir.Expr) *ir.Expr {
	if e.Foldable() {
		_ = e.Fold() // An operation without a finite value is left to the GPU.
	}
	return e
}

func integer(n int, at ir.Pos) *ir.Expr { return ir.Splat(intType, ir.Number{I: int64(n)}, at) }

func float(x float64, at ir.Pos) *ir.Expr { return ir.Splat(floatType, ir.Number{F: x}, at) }

func not(e *ir.Expr) *ir.Expr { return unaryExpr("!", e, e.Pos) }

func unaryExpr(op string, e *ir.Expr, at ir.Pos) *ir.Expr {
	return folded(&ir.Expr{Op: ir.Unary, Name: op, Type: e.Type, Pos: at, Args: []*ir.Expr{e}})
}

func binaryExpr(left *ir.Expr, op string, right *ir.Expr) *ir.Expr {
	e := ir.NewBinary(left, op, right)
	if left.Type.IsScalar() && !ir.IsComparison(op) && !ir.IsShift(op) {
		e.Type = right.Type
	}
	return folded(e)
}

// builtinExpr returns a call to one of the IR's built-in functions.
func builtinExpr(name string, result *ir.Type, args ...*ir.Expr) *ir.Expr {
	e := ir.NewBuiltin(name, args...)
	e.Type = result
	return folded(e)
}

func constructExpr(t *ir.Type, args ...*ir.Expr) *ir.Expr { return folded(ir.NewConstruct(t, args...)) }

// cast converts a scalar or a vector to a type of the same width, or a scalar to a vector.
func cast(e *ir.Expr, t *ir.Type) *ir.Expr {
	if converted := e.Type.WithLeaf(t.Leaf()); converted != e.Type {
		e = constructExpr(converted, e)
	}
	if e.Type != t {
		e = constructExpr(t, e)
	}
	return e
}

// convert applies an implicit conversion.
func (p *parser) convert(e *ir.Expr, t *ir.Type) *ir.Expr {
	switch {
	case sameType(e.Type, t):
		return e
	case !converts(e.Type, t):
		p.fail(e.Pos, "expected %s, not %s", TypeName(t), TypeName(e.Type))
	}
	return cast(e, t)
}

// part returns one member, element, column or component of a repeatable expression.
func part(whole *ir.Expr, i int) *ir.Expr {
	whole = whole.Clone()
	switch whole.Type.Kind {
	case ir.Struct:
		return folded(ir.NewField(whole, i))
	case ir.Vector:
		return swizzle(whole, components[i:i+1])
	}
	return folded(ir.NewIndex(whole, integer(i, whole.Pos)))
}

// scalarsOf returns every scalar of a repeatable expression, in order.
func scalarsOf(whole *ir.Expr) (scalars []*ir.Expr) {
	if whole.Type.IsScalar() {
		return []*ir.Expr{whole.Clone()}
	}
	for i := range partCount(whole.Type) {
		scalars = append(scalars, scalarsOf(part(whole, i))...)
	}
	return scalars
}

// assemble returns a value of a composite type, each part of which comes from a function.
func assemble(t *ir.Type, partAt func(i int) *ir.Expr) *ir.Expr {
	parts := make([]*ir.Expr, partCount(t))
	for i := range parts {
		parts[i] = partAt(i)
	}
	return constructExpr(t, parts...)
}

const components = "xyzw"

// swizzle selects components by the letters xyzw. It takes a scalar too, and joins a swizzle of a swizzle into one.
func swizzle(base *ir.Expr, letters string) *ir.Expr {
	if base.Type.IsScalar() {
		return cast(base, ir.VectorOf(base.Type.Kind, len(letters)))
	}
	if base.Op == ir.Swizzle {
		joined := []byte(letters)
		for i, letter := range joined {
			joined[i] = base.Name[ir.Component(letter)]
		}
		return swizzle(base.Args[0], string(joined))
	}
	if letters == components[:base.Type.Count] {
		return base
	}
	return folded(ir.NewSwizzle(base, letters))
}
