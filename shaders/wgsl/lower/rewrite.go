package lower

import (
	"slices"

	"github.com/weft/weft/shaders/wgsl/ir"
)

// rewriter lowers one function. An expression that needs statements puts them in out, ahead of
// the statement that it belongs to; operands keeps the order of evaluation when that happens.
type rewriter struct {
	*lowerer
	params   []*ir.Var
	out      []*ir.Stmt
	prologue []*ir.Stmt
	aliases  map[*ir.Var]*ir.Expr // lets of pointers and textures, which are replaced by what they name
	copies   map[*ir.Var]*ir.Var  // addressable copies of parameters
	loops    int                  // how many enclose the current statement
	calls    int                  // how many with effects have been seen
}

// nested returns the statements that f emits.
func (r *rewriter) nested(f func()) []*ir.Stmt {
	outer := r.out
	r.out = nil
	f()
	inner := r.out
	r.out = outer
	return inner
}

func (r *rewriter) block(body []*ir.Stmt) []*ir.Stmt {
	return r.nested(func() { r.statements(body) })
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
		s.Else = r.nested(func() {
			r.statements(s.Else)
			s.X = r.expr(s.X)
		})
		r.loops--
		r.guard(s)
	default:
		s.X = r.expr(s.X)
		s.Body, s.Else = r.block(s.Body), r.block(s.Else)
		for i := range s.Cases {
			s.Cases[i].Body = r.block(s.Cases[i].Body)
		}
	}
	if s.Kind != ir.Eval || s.X != nil {
		r.emit(s)
	}
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

func (r *rewriter) declare(s *ir.Stmt) {
	switch s.X = r.expr(s.X); {
	case s.Var.Type.Kind >= ir.Pointer:
		put(&r.aliases, s.Var, r.hold(s.X))
		return
	case s.X == nil && r.loops > 0:
		// The bundled compiler zeroes a variable once a call, not once an iteration.
		s.X = zero(s.Var.Type, s.Pos)
	}
	r.emit(s)
}

func (r *rewriter) assign(s *ir.Stmt) {
	s.X = r.expr(s.X)
	effects := s.Y.HasEffects()
	before := r.nested(func() { s.Y = r.expr(s.Y) })
	manyLanes := s.X.Op == ir.Swizzle && len(s.X.Name) > 1
	spelledOut := effects || manyLanes || isSignedRemainder(s.Op, s.X.Type)
	if spelledOut || len(before) > 0 || s.X.HasEffects() {
		r.pin(s.X)
	}
	var old *ir.Expr
	if s.Op != "" && spelledOut {
		// The target is read before the right-hand side runs; the bundled compiler reads it after.
		old = r.temporary(s.X.Clone(), "")
	}
	r.out = append(r.out, before...)
	s.Y = r.safeOperand(s.Op, s.Y)
	if old != nil {
		s.Op, s.Y = "", r.remainder(&ir.Expr{Op: ir.Binary, Type: s.X.Type, Pos: s.Pos, Name: s.Op, Args: []*ir.Expr{old, s.Y}})
	}
	if !manyLanes {
		r.emit(s)
		return
	}
	value := r.temporary(s.Y, "")
	for i := range s.X.Name {
		r.emit(assignment(lane(s.X.Args[0], s.X.Name[i:i+1]), lane(value, "xyzw"[i:i+1])))
	}
}

func lane(vector *ir.Expr, name string) *ir.Expr {
	return &ir.Expr{Op: ir.Swizzle, Type: vector.Type.Elem, Pos: vector.Pos, Name: name, Args: []*ir.Expr{vector.Clone()}}
}

func assignment(target, value *ir.Expr) *ir.Stmt {
	return &ir.Stmt{Kind: ir.Assign, Pos: target.Pos, X: target, Y: value}
}

// temporary declares a var in space, or a let, that starts as value, and returns its name.
func (r *rewriter) temporary(value *ir.Expr, space ir.Space) *ir.Expr {
	v := &ir.Var{Name: ir.Generated + "t", Pos: value.Pos, Type: value.Type, Space: space, Writable: space != ""}
	if space == ir.Private {
		r.emit(assignment(ir.RefTo(v, v.Pos), value))
	} else {
		r.emit(&ir.Stmt{Kind: ir.Declare, Pos: v.Pos, Var: v, X: value})
	}
	return ir.RefTo(v, v.Pos)
}

// hold evaluates e now, and returns an expression that later statements cannot change.
func (r *rewriter) hold(e *ir.Expr) *ir.Expr {
	switch {
	case e.Op == ir.Const || e.Op == ir.Ref && (e.Var.Space == "" || e.Var.Space == ir.Handle):
		return e
	case e.Op == ir.AddressOf:
		r.pin(e.Args[0])
		return e
	}
	return r.temporary(e, "")
}

// pin evaluates the indices of a place now, so that it goes on naming the same memory.
func (r *rewriter) pin(place *ir.Expr) {
	if !place.IsAccess() {
		return
	}
	if r.pin(place.Args[0]); place.Op == ir.Index {
		place.Args[1] = r.hold(place.Args[1])
	}
}

// operands lowers e's operands. When one emits statements, those to its left are evaluated first.
func (r *rewriter) operands(e *ir.Expr) {
	settled := 0
	for i, arg := range e.Args {
		mark := len(r.out)
		if e.Args[i] = r.expr(arg); len(r.out) > mark {
			r.settle(e, settled, i, mark)
			settled = i
		}
	}
}

// settle evaluates the operands of e in [from, to) ahead of the statements from out[mark] on.
func (r *rewriter) settle(e *ir.Expr, from, to, mark int) {
	r.out = slices.Insert(r.out, mark, r.nested(func() {
		for i := from; i < to; i++ {
			if space, _ := e.Args[i].Place(); e.Op == ir.Index && space != "" {
				r.pin(e.Args[i])
			} else {
				e.Args[i] = r.hold(e.Args[i])
			}
		}
	})...)
}

// expr lowers e. It returns nil for nil, and for a call without a value that became statements.
func (r *rewriter) expr(e *ir.Expr) *ir.Expr {
	switch {
	case e == nil:
		return nil
	case e.Op == ir.Binary && (e.Name == "&&" || e.Name == "||"):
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
	case ir.Binary:
		mark := len(r.out)
		if e.Args[1] = r.safeOperand(e.Name, e.Args[1]); len(r.out) > mark {
			r.settle(e, 0, 1, mark)
		}
		return r.remainder(e)
	case ir.Construct:
		saturateConversion(e)
	case ir.Builtin:
		return r.builtin(e)
	case ir.Call:
		return r.call(e)
	}
	return e
}

// shortCircuit turns && and || into a branch where the right operand calls a function,
// since the bundled compiler always evaluates both.
func (r *rewriter) shortCircuit(e *ir.Expr) *ir.Expr {
	e.Args[0] = r.expr(e.Args[0])
	calls := r.calls
	branch := r.nested(func() { e.Args[1] = r.expr(e.Args[1]) })
	if len(branch) == 0 && r.calls == calls {
		return e
	}
	result := r.temporary(e.Args[0], ir.Function)
	test := &ir.Stmt{Kind: ir.If, Pos: e.Pos, X: result.Clone(), Body: append(branch, assignment(result.Clone(), e.Args[1]))}
	if e.Name == "||" {
		test.Body, test.Else = nil, test.Body
	}
	r.emit(test)
	return result
}

// call passes a pointer to a member or element as a pointer to a copy, which is stored back afterwards:
// the bundled compiler aborts on such an argument. WGSL forbids the aliasing that could tell the two apart.
func (r *rewriter) call(e *ir.Expr) *ir.Expr {
	r.calls++
	r.function(e.Func)
	isPart := func(arg *ir.Expr) bool { return arg.Op == ir.AddressOf && arg.Args[0].IsAccess() }
	if !slices.ContainsFunc(e.Args, isPart) {
		return e
	}
	r.settle(e, 0, len(e.Args), len(r.out))
	var stores []*ir.Stmt
	for _, arg := range e.Args {
		if isPart(arg) {
			part := arg.Args[0]
			arg.Args[0] = r.temporary(part.Clone(), arg.Type.Space)
			stores = append(stores, assignment(part, arg.Args[0].Clone()))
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
