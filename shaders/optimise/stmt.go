package optimise

import (
	"maps"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// env is what is known of the variables at one point. It is nil at a point that control cannot reach.
type env map[*ir.Var]value

// join returns what is known where two paths meet. It may reuse a.
func join(a, b env) env {
	if a == nil {
		return b
	}
	for v := range a {
		if b != nil {
			a[v] = meet(a[v], b[v])
		}
	}
	return a
}

// body copies one function, for one set of known arguments.
type body struct {
	*specialiser
	env     env
	lets    map[*ir.Var]value // and parameters. They never change, so no branch need copy them with env
	locals  map[*ir.Var]*ir.Var
	exit    env // at the returns so far
	result  value
	returns int
}

func (b *body) rename(v *ir.Var) *ir.Var {
	if local := b.locals[v]; local != nil {
		return local
	}
	return v
}

func (b *body) declare(v *ir.Var, known value) *ir.Var {
	copied := *v
	b.locals[v] = &copied
	b.set(v, known)
	return &copied
}

func (b *body) set(v *ir.Var, known value) {
	switch {
	case v.Space == "":
		b.lets[v] = known
	case b.escaped[v] || known.empty():
		delete(b.env, v)
	default:
		b.env[v] = known
	}
}

func (b *body) block(stmts []*ir.Stmt) (out []*ir.Stmt) {
	for _, s := range stmts {
		if b.env == nil {
			break
		}
		out = b.stmt(out, s)
	}
	return out
}

func (b *body) stmt(out []*ir.Stmt, s *ir.Stmt) []*ir.Stmt {
	copied := ir.Stmt{Kind: s.Kind, Pos: s.Pos, Op: s.Op}
	var v value
	switch s.Kind {
	case ir.Assign:
		b.assign(s, &copied)
	case ir.If:
		return b.branch(out, s)
	case ir.Switch:
		return b.choose(out, s)
	case ir.Loop:
		return b.loop(out, s)
	case ir.Declare:
		if copied.X, v = b.expr(s.X); s.X == nil && s.Var.Type.Scalars <= maxScalars {
			v = value{scalars: make([]ir.Number, s.Var.Type.Scalars)}
		}
		copied.Var = b.declare(s.Var, v)
	case ir.Eval:
		copied.X, _ = b.expr(s.X)
	case ir.Return:
		copied.X, v = b.expr(s.X)
		b.leave(v)
	case ir.Break, ir.Continue, ir.Discard:
		b.env = nil
	}
	return append(out, &copied)
}

// leave notes a way out of the function.
func (b *body) leave(result value) {
	if b.returns++; b.returns > 1 {
		result = meet(b.result, result)
	}
	b.result, b.exit, b.env = result, join(b.exit, b.env), nil
}

func (b *body) assign(s, copied *ir.Stmt) {
	copied.X = b.place(s.X)
	var v value
	copied.Y, v = b.expr(s.Y)
	root := s.X.Root().Var
	first, fixed := offset(copied.X)
	if s.Op != "" {
		operands := []value{{}, v}
		if fixed && root != nil {
			operands[0] = b.env[root].slice(first, s.X.Type.Scalars)
		}
		operation := &ir.Expr{Op: ir.Binary, Name: s.Op, Type: s.X.Type, Args: []*ir.Expr{s.X, s.Y}}
		if operands[0].known() && operands[1].known() {
			v = fold(operation, operands)
		} else {
			v = value{lines: b.screen.follow(operation, operands)}
			if !isUndefined(operation, operands) {
				copied.Y = b.settle(copied.Y, operands[1])
			}
		}
	}
	switch {
	case root == nil || root.Space != ir.Function && root.Space != ir.Private:
	case s.X.Op == ir.Ref:
		b.set(root, v)
	case !fixed:
		b.set(root, value{})
	default:
		before := b.env[root]
		b.set(root, gather(root.Type.Scalars, func(i int) (value, int) {
			if i >= first && i < first+s.X.Type.Scalars {
				return v, i - first
			}
			return before, i
		}))
	}
}

// offset returns the index of a place's first scalar within its variable, if no index on the way is unknown.
func offset(place *ir.Expr) (first int, fixed bool) {
	if !place.IsAccess() {
		return 0, place.Op == ir.Ref
	}
	first, fixed = offset(place.Args[0])
	switch {
	case place.Op == ir.Field:
		return first + place.Args[0].Type.Members[place.Member].First, fixed
	case place.Op == ir.Swizzle:
		return first + ir.Lane(place.Name[0]), fixed && len(place.Name) == 1
	case place.Args[1].Op == ir.Const:
		return first + int(place.Args[1].Values[0].I)*place.Type.Scalars, fixed
	}
	return 0, false
}

func (b *body) branch(out []*ir.Stmt, s *ir.Stmt) []*ir.Stmt {
	condition, v := b.expr(s.X)
	if v.known() && b.pure(condition) {
		if v.truth() {
			return append(out, b.block(s.Body)...)
		}
		return append(out, b.block(s.Else)...)
	}
	copied := &ir.Stmt{Kind: ir.If, Pos: s.Pos, X: condition}
	otherwise := maps.Clone(b.env)
	copied.Body = b.block(s.Body)
	b.env, otherwise = otherwise, b.env
	copied.Else = b.block(s.Else)
	b.env = join(b.env, otherwise)
	return append(out, copied)
}

func (b *body) choose(out []*ir.Stmt, s *ir.Stmt) []*ir.Stmt {
	selector, v := b.expr(s.X)
	cases := s.Cases
	if v.known() && b.pure(selector) {
		i := slices.IndexFunc(cases, func(c ir.Case) bool { return slices.Contains(c.Values, v.scalars[0]) })
		if i < 0 {
			i = slices.IndexFunc(cases, func(c ir.Case) bool { return c.Default })
		}
		chosen := cases[i].Body
		if n := len(chosen); n > 0 && chosen[n-1].Kind == ir.Break {
			chosen = chosen[:n-1]
		}
		if ir.ExitsOf(chosen...)&ir.ByBreak == 0 {
			return append(out, b.block(chosen)...)
		}
		selector, cases = b.settle(selector, v), []ir.Case{{Default: true, Body: chosen}}
	}
	copied, before := &ir.Stmt{Kind: ir.Switch, Pos: s.Pos, X: selector}, b.env
	for _, c := range cases {
		b.env = maps.Clone(before)
		copied.Cases = append(copied.Cases, ir.Case{Values: c.Values, Default: c.Default, Body: b.block(c.Body)})
	}
	b.env = before
	for _, c := range cases {
		b.forget(c.Body)
	}
	return b.finish(out, copied)
}

func (b *body) loop(out []*ir.Stmt, s *ir.Stmt) []*ir.Stmt {
	if b.neverRuns(s) {
		return out
	}
	b.forget([]*ir.Stmt{s})
	copied, around := &ir.Stmt{Kind: ir.Loop, Pos: s.Pos}, b.env
	b.env = maps.Clone(around)
	copied.Body = b.block(s.Body)
	if ir.ExitsOf(copied.Body...)&(ir.ByEnd|ir.ByContinue) != 0 {
		b.env = maps.Clone(around)
		if copied.Else = b.block(s.Else); b.env != nil {
			copied.X, _ = b.expr(s.X)
		}
	}
	b.env = around
	return b.finish(out, copied)
}

// neverRuns reports whether a loop's opening test ends it at once.
func (b *body) neverRuns(s *ir.Stmt) bool {
	if len(s.Body) == 0 || s.Body[0].Kind != ir.If || s.Body[0].X.HasEffects() {
		return false
	}
	test := s.Body[0]
	_, v := b.expr(test.X)
	if !v.known() {
		return false
	}
	taken := test.Else
	if v.truth() {
		taken = test.Body
	}
	return len(taken) > 0 && taken[0].Kind == ir.Break
}

// finish adds a loop or switch, after which control may not go on.
func (b *body) finish(out []*ir.Stmt, s *ir.Stmt) []*ir.Stmt {
	if ir.ExitsOf(s)&ir.ByEnd == 0 {
		b.env = nil
	}
	return append(out, s)
}

// forget drops what is known of the variables that some statements may change.
func (b *body) forget(stmts []*ir.Stmt) {
	b.assigned(stmts, func(v *ir.Var) { delete(b.env, v) })
}
