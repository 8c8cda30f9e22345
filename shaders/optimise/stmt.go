package optimise

import (
	"maps"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// env is what is known of the vars at one point of a function. It is nil at a point that control cannot reach.
type env map[*ir.Var]value

// join returns what is known where two paths of control meet. It may reuse a.
func join(a, b env) env {
	if a == nil {
		return b
	}
	if b != nil {
		for v := range a {
			a[v] = meet(a[v], b[v])
		}
	}
	return a
}

// copier copies the body of one function for one set of known arguments, and follows what is known through it.
type copier struct {
	*specialiser
	env         env
	locals      map[*ir.Var]*local
	keepsFloats bool // no float is to be substituted in the present operation
	unrolled    bool // the present statement is in a loop that is being written out
	jumped      env  // what was known at the last jump that was copied

	// These describe the returns that have been copied so far.
	exit    env
	result  value
	returns int
}

// local is the copy of a parameter, a let or a function's own var.
type local struct {
	ir.Var
	known value // of a let or a parameter. It never changes, so it is kept out of env, which each branch copies.
}

// declare returns the copy of v, and records its initial value.
func (c *copier) declare(v *ir.Var, known value) *ir.Var {
	copied := &local{Var: *v}
	c.locals[v] = copied
	if v.Space == "" {
		copied.known = known
	} else {
		c.set(v, known)
	}
	return &copied.Var
}

// set records what a var now holds.
func (c *copier) set(v *ir.Var, known value) {
	if c.escaped[v] || known.empty() {
		delete(c.env, v)
	} else {
		c.env[v] = known
	}
}

// block copies statements up to the first that control cannot reach.
func (c *copier) block(stmts []*ir.Stmt) []*ir.Stmt {
	out := make([]*ir.Stmt, 0, len(stmts))
	for _, s := range stmts {
		if c.env == nil {
			break
		}
		out = c.stmt(out, s)
	}
	return out
}

// stmt appends to out what is left of s.
func (c *copier) stmt(out []*ir.Stmt, s *ir.Stmt) []*ir.Stmt {
	switch s.Kind {
	case ir.If:
		return c.ifStmt(out, s)
	case ir.Switch:
		return c.switchStmt(out, s)
	case ir.Loop:
		return c.loop(out, s)
	case ir.Assign:
		return append(out, c.assign(s))
	}
	x, v := c.expr(s.X)
	copied := &ir.Stmt{Kind: s.Kind, Pos: s.Pos, X: x}
	switch s.Kind {
	case ir.Declare:
		if s.X == nil && s.Var.Type.Scalars <= maxScalars {
			v = value{scalars: make([]ir.Number, s.Var.Type.Scalars)}
		}
		if s.X != nil && s.Var.Space == ir.Function && s.Var.Type.IsScalar() && s.Var.Type.Leaf().IsInt() {
			copied.X = c.substitute(x, v) // A driver unrolls a loop only if it sees where the counter starts.
		}
		copied.Var = c.declare(s.Var, v)
	case ir.Return:
		c.leave(v)
	case ir.Break, ir.Continue, ir.Discard:
		c.jumped = c.env
		c.env = nil
	}
	return append(out, copied)
}

// leave records a return from the function.
func (c *copier) leave(result value) {
	if c.returns > 0 {
		result = meet(c.result, result)
	}
	c.returns++
	c.result = result
	c.exit = join(c.exit, c.env)
	c.env = nil
}

func (c *copier) assign(s *ir.Stmt) *ir.Stmt {
	copied := &ir.Stmt{Kind: ir.Assign, Pos: s.Pos, Op: s.Op, X: c.place(s.X)}
	var v value
	copied.Y, v = c.expr(s.Y)
	root := s.X.Root().Var
	first, fixed := firstScalar(copied.X)
	if s.Op != "" {
		operands := []value{{}, v}
		if fixed {
			operands[0] = c.env[root].slice(first, s.X.Type.Scalars)
		}
		operation := &ir.Expr{Op: ir.Binary, Name: s.Op, Type: s.X.Type, Args: []*ir.Expr{s.X, s.Y}}
		if allKnown(operands) {
			v = fold(operation, operands)
		} else {
			v = value{affines: c.target.propagate(operation, operands)}
			if !mayBeUndefined(operation, operands) {
				c.keepsFloats = !c.substitutesFloats || c.sensitive[s.Y]
				copied.Y = c.substitute(copied.Y, operands[1])
			}
		}
	}
	switch {
	case !isTracked(root):
	case s.X.Op == ir.Ref:
		c.set(root, v)
	case !fixed:
		c.set(root, value{})
	default:
		before := c.env[root]
		c.set(root, gather(root.Type.Scalars, func(i int) (value, int) {
			if i >= first && i < first+s.X.Type.Scalars {
				return v, i - first
			}
			return before, i
		}))
	}
	return copied
}

// isTracked reports whether v, which may be nil, is a var that only this invocation can change.
func isTracked(v *ir.Var) bool { return v != nil && (v.Space == ir.Function || v.Space == ir.Private) }

// firstScalar returns the index, within its variable, of the first scalar that a memory reference names.
// fixed is false if that depends on a pointer, or on an index that is not constant.
func firstScalar(place *ir.Expr) (first int, fixed bool) {
	if !place.IsAccess() {
		return 0, place.Op == ir.Ref
	}
	first, fixed = firstScalar(place.Args[0])
	switch {
	case place.Op == ir.Field:
		return first + place.Args[0].Type.Members[place.Member].First, fixed
	case place.Op == ir.Swizzle:
		return first + ir.Component(place.Name[0]), fixed && len(place.Name) == 1
	case place.Args[1].Op == ir.Const:
		return first + int(place.Args[1].Values[0].I)*place.Type.Scalars, fixed
	}
	return 0, false
}

func (c *copier) ifStmt(out []*ir.Stmt, s *ir.Stmt) []*ir.Stmt {
	condition, v := c.expr(s.X)
	if v.known() && c.pure(condition) {
		return c.knownBranch(out, s, condition, v)
	}
	copied := &ir.Stmt{Kind: ir.If, Pos: s.Pos, X: condition}
	before := maps.Clone(c.env)
	copied.Body = c.block(s.Body)
	afterBody := c.env
	c.env = before
	copied.Else = c.block(s.Else)
	c.env = join(c.env, afterBody)
	return append(out, copied)
}

// knownBranch appends the branch of an if statement that runs for a known condition.
//
// A driver does not contract a product inside a branch with a sum after it. So a branch that only adjusts coordinates
// keeps its test, and they are rounded as in the original. In an unrolled loop it does not, because the tests would
// keep the driver from sharing coordinates between iterations.
func (c *copier) knownBranch(out []*ir.Stmt, s *ir.Stmt, condition *ir.Expr, v value) []*ir.Stmt {
	branch := taken(s, v)
	copied := c.block(branch)
	doesMore := func(s *ir.Stmt) bool { return s.Kind != ir.Assign || !c.sensitive[s.Y] || !s.Y.Type.Leaf().IsFloat() }
	switch {
	case len(branch) == 0 || c.unrolled || slices.ContainsFunc(branch, doesMore):
		return append(out, copied...)
	case v.truth():
		return append(out, &ir.Stmt{Kind: ir.If, Pos: s.Pos, X: condition, Body: copied})
	}
	return append(out, &ir.Stmt{Kind: ir.If, Pos: s.Pos, X: condition, Else: copied})
}

// taken returns the branch of an if statement that runs for a known condition.
func taken(s *ir.Stmt, condition value) []*ir.Stmt {
	if condition.truth() {
		return s.Body
	}
	return s.Else
}

func (c *copier) switchStmt(out []*ir.Stmt, s *ir.Stmt) []*ir.Stmt {
	selector, v := c.expr(s.X)
	cases := s.Cases
	if v.known() && c.pure(selector) {
		chosen := s.CaseFor(v.scalars[0]).Body
		if n := len(chosen); n > 0 && chosen[n-1].Kind == ir.Break {
			chosen = chosen[:n-1]
		}
		if ir.ExitsOf(chosen...)&ir.ByBreak == 0 {
			return append(out, c.block(chosen)...)
		}
		// The clause still needs a switch around it to break out of.
		selector = c.substitute(selector, v)
		cases = []ir.Case{{Default: true, Body: chosen}}
	}
	copied := &ir.Stmt{Kind: ir.Switch, Pos: s.Pos, X: selector}
	before := c.env
	for _, clause := range cases {
		c.env = maps.Clone(before)
		clause.Body = c.block(clause.Body)
		copied.Cases = append(copied.Cases, clause)
	}
	c.env = before
	for _, clause := range cases {
		c.invalidate(clause.Body)
	}
	return c.appendCompound(out, copied)
}

func (c *copier) loop(out []*ir.Stmt, s *ir.Stmt) []*ir.Stmt {
	if c.neverRuns(s) {
		return out
	}
	if iterations, ok := c.unroll(s); ok {
		return append(out, iterations...)
	}
	c.invalidate([]*ir.Stmt{s})
	copied := &ir.Stmt{Kind: ir.Loop, Pos: s.Pos}
	invariant := c.env
	c.env = maps.Clone(invariant)
	copied.Body = c.block(s.Body)
	if ir.ExitsOf(copied.Body...)&(ir.ByEnd|ir.ByContinue) != 0 {
		c.env = maps.Clone(invariant)
		copied.Else = c.block(s.Else)
		if c.env != nil {
			copied.X, _ = c.expr(s.X)
		}
	}
	c.env = invariant
	return c.appendCompound(out, copied)
}

// neverRuns reports whether the test at the top of a loop ends it at once.
func (c *copier) neverRuns(s *ir.Stmt) bool {
	if len(s.Body) == 0 || s.Body[0].Kind != ir.If || s.Body[0].X.HasEffects() {
		return false
	}
	test := s.Body[0]
	_, v := c.expr(test.X)
	if !v.known() {
		return false
	}
	branch := taken(test, v)
	return len(branch) > 0 && branch[0].Kind == ir.Break
}

// appendCompound appends a loop or a switch, and records if control cannot go on after it.
func (c *copier) appendCompound(out []*ir.Stmt, s *ir.Stmt) []*ir.Stmt {
	if ir.ExitsOf(s)&ir.ByEnd == 0 {
		c.env = nil
	}
	return append(out, s)
}

// invalidate drops what is known of the variables that some statements may change.
func (c *copier) invalidate(stmts []*ir.Stmt) {
	c.eachAssigned(stmts, func(v *ir.Var) { delete(c.env, v) })
}
