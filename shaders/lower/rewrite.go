package lower

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// rewriter lowers the body of one function. An expression that needs statements emits them into out,
// ahead of the statement that it belongs to. order.go keeps the order of evaluation when that happens.
type rewriter struct {
	*lowerer
	guards    bool // the operations of this function get guards and polyfills
	unguarded bool // it gets only the polyfills; see ir.Func.Unguarded
	params    []*ir.Var
	out       []*ir.Stmt
	prologue  []*ir.Stmt           // statements to put at the start of the function
	aliases   map[*ir.Var]*ir.Expr // lets of pointers and textures, which are replaced by what they name
	copies    map[*ir.Var]*ir.Var  // addressable copies of parameters
	loops     int                  // the number of loops around the current statement
	calls     int                  // the number of calls so far that may have side effects
}

// capture returns the statements that f emits.
func (r *rewriter) capture(f func()) []*ir.Stmt {
	outer := r.out
	r.out = nil
	f()
	inner := r.out
	r.out = outer
	return inner
}

func (r *rewriter) block(body []*ir.Stmt) []*ir.Stmt {
	return r.capture(func() { r.statements(body) })
}

func (r *rewriter) statements(body []*ir.Stmt) {
	r.out = slices.Grow(r.out, len(body))
	for _, s := range body {
		r.statement(s)
	}
}

func (r *rewriter) emit(s *ir.Stmt) { r.out = append(r.out, s) }

func (r *rewriter) statement(s *ir.Stmt) {
	switch s.Kind {
	case ir.Declare:
		r.declare(s)
		return
	case ir.Assign:
		r.assign(s)
		return
	case ir.Loop:
		r.loops++
		s.Body = r.block(s.Body)
		s.Else = r.capture(func() {
			r.statements(s.Else)
			s.X = r.expr(s.X)
		})
		r.loops--
		r.addLeadingExit(s)
	default:
		s.X = r.expr(s.X)
		s.Body = r.block(s.Body)
		s.Else = r.block(s.Else)
		for i := range s.Cases {
			s.Cases[i].Body = r.block(s.Cases[i].Body)
		}
	}
	if s.Kind != ir.Eval || s.X != nil {
		r.emit(s)
	}
}

func (r *rewriter) declare(s *ir.Stmt) {
	s.X = r.expr(s.X)
	switch {
	case s.Var.Type.Kind >= ir.Pointer:
		put(&r.aliases, s.Var, r.spill(s.X))
		return
	case s.X == nil && r.loops > 0:
		// The bundled compiler zeroes a variable once in a call, and not once in an iteration.
		s.X = ir.Zero(s.Var.Type, s.Pos)
	}
	r.emit(s)
}

// assign lowers an assignment. A compound one is expanded to a plain one if its operation needs a guard on both
// operands, or if its right side has side effects: the bundled compiler would read the target after those.
// An assignment to several components of a vector becomes one assignment for each.
func (r *rewriter) assign(s *ir.Stmt) {
	s.X = r.expr(s.X)
	effects := s.Y.HasEffects()
	before := r.capture(func() { s.Y = r.expr(s.Y) })
	toComponents := s.X.Op == ir.Swizzle && len(s.X.Name) > 1
	expands := effects || toComponents || r.guards && guardsBothOperands(s.Op, s.X.Type, s.Y)
	if expands || len(before) > 0 || s.X.HasEffects() {
		r.spillIndices(s.X)
	}
	var old *ir.Expr
	if s.Op != "" && expands {
		old = r.temporary(s.X.Clone(), "")
	}
	r.out = append(r.out, before...)
	if old != nil {
		s.Y = ir.NewBinary(old, s.Op, s.Y)
		s.Op = ""
	}
	switch {
	case r.guards && old != nil:
		s.Y = r.guardBinary(s.Y)
	case r.guards && !r.unguarded:
		s.Y = guardRightOperand(s.Op, s.Y)
	}
	if !toComponents {
		r.emit(s)
		return
	}
	value := r.temporary(s.Y, "")
	for i := range s.X.Name {
		target := ir.NewSwizzle(s.X.Args[0].Clone(), s.X.Name[i:i+1])
		r.emit(ir.NewAssign(target, ir.NewSwizzle(value.Clone(), "xyzw"[i:i+1])))
	}
}

// expr lowers e. It returns nil for nil, and for a call without a value that became statements.
func (r *rewriter) expr(e *ir.Expr) *ir.Expr {
	switch {
	case e == nil:
		return nil
	case e.Op == ir.Binary && ir.IsLogical(e.Name):
		return r.shortCircuit(e)
	}
	r.operands(e)
	switch e.Op {
	case ir.Const:
		// A named constant is printed once, however often it is used.
		if e.Name != "" && e.Type.IsAggregate() && !ir.IsZero(e.Values) {
			return r.table(e)
		}
	case ir.Ref:
		if alias := r.aliases[e.Var]; alias != nil {
			return alias.Clone()
		}
	case ir.Deref, ir.AddressOf:
		if inner := e.Args[0]; inner.Op == ir.AddressOf || inner.Op == ir.Deref {
			return inner.Args[0]
		}
	case ir.Index:
		return r.index(e)
	case ir.Call:
		return r.call(e)
	default:
		return r.operation(e)
	}
	return e
}

// operation lowers an operator, a constructor or a call to a built-in function, whose operands are lowered.
func (r *rewriter) operation(e *ir.Expr) *ir.Expr {
	if len(e.Args) > 0 && e.Args[0].Type.Kind == ir.Pointer {
		r.calls++ // an atomic operation
	}
	if len(e.Args) > 0 && e.Foldable() && e.Fold() != nil {
		// The bundled compiler refuses a constant that is not finite, but it does not evaluate through a let.
		e.Args[0] = r.temporary(e.Args[0], "")
	}
	if e.Op == ir.Builtin && e.Name == "textureLoad" {
		guardTexel(e) // Fusing makes new loads, so this runs after that too.
	}
	if r.guards {
		return r.guard(e)
	}
	return e
}

// shortCircuit turns && and || into a branch where the right operand calls a function,
// since the bundled compiler always evaluates both operands.
func (r *rewriter) shortCircuit(e *ir.Expr) *ir.Expr {
	e.Args[0] = r.expr(e.Args[0])
	calls := r.calls
	branch := r.capture(func() { e.Args[1] = r.expr(e.Args[1]) })
	if len(branch) == 0 && r.calls == calls {
		return e
	}
	result := r.temporary(e.Args[0], ir.Function)
	branch = append(branch, ir.NewAssign(result.Clone(), e.Args[1]))
	test := &ir.Stmt{Kind: ir.If, Pos: e.Pos, X: result.Clone()}
	if e.Name == "&&" {
		test.Body = branch
	} else {
		test.Else = branch
	}
	r.emit(test)
	return result
}

// call passes a pointer to a member or element as a pointer to a copy, which is stored back afterwards, because the
// bundled compiler aborts on such an argument. WGSL forbids the aliasing that could tell the two apart.
func (r *rewriter) call(e *ir.Expr) *ir.Expr {
	r.calls++
	r.function(e.Func, r.guards)
	isPart := func(arg *ir.Expr) bool { return arg.Op == ir.AddressOf && arg.Args[0].IsAccess() }
	if !slices.ContainsFunc(e.Args, isPart) {
		return e
	}
	r.spillOperands(e, 0, len(e.Args), len(r.out))
	var stores []*ir.Stmt
	for _, arg := range e.Args {
		if isPart(arg) {
			part := arg.Args[0]
			arg.Args[0] = r.temporary(part.Clone(), arg.Type.Space)
			stores = append(stores, ir.NewAssign(part, arg.Args[0].Clone()))
		}
	}
	var result *ir.Expr
	if e.Type == nil {
		r.emit(&ir.Stmt{Kind: ir.Eval, Pos: e.Pos, X: e})
	} else {
		result = r.temporary(e, "")
	}
	r.out = append(r.out, stores...)
	return result
}
