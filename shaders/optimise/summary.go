package optimise

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// summary is what a function, with all that it calls, does beyond returning a value.
type summary struct {
	privates []*ir.Var // the private variables that it names
	writes   []*ir.Var // those that it assigns to
	// external is set if it discards, waits at a barrier, or stores anywhere but in its own and private variables.
	external bool
}

// summaries remembers the summary of each function that has been asked about.
type summaries map[*ir.Func]*summary

func (s summaries) of(f *ir.Func) *summary {
	if known := s[f]; known != nil {
		return known
	}
	sum := &summary{}
	ir.Walk(f.Body, func(stmt *ir.Stmt) {
		sum.external = sum.external || hasExternalEffect(stmt)
		if stmt.Kind == ir.Assign {
			sum.writes = addPrivates(sum.writes, stmt.X.Root().Var)
		}
	})
	ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
		switch e.Op {
		case ir.Ref:
			sum.privates = addPrivates(sum.privates, e.Var)
		case ir.Builtin:
			sum.external = sum.external || e.IsImpureBuiltin()
		case ir.Call:
			callee := s.of(e.Func)
			sum.privates = addPrivates(sum.privates, callee.privates...)
			sum.writes = addPrivates(sum.writes, callee.writes...)
			sum.external = sum.external || callee.external
		}
		return true
	})
	s[f] = sum
	return sum
}

// addPrivates adds to a set those of vars that are private variables.
func addPrivates(set []*ir.Var, vars ...*ir.Var) []*ir.Var {
	for _, v := range vars {
		if v != nil && v.Space == ir.Private && !slices.Contains(set, v) {
			set = append(set, v)
		}
	}
	return set
}

// hasExternalEffect reports whether a statement itself discards, or stores through a pointer or to shared memory.
func hasExternalEffect(s *ir.Stmt) bool {
	return s.Kind == ir.Discard || s.Kind == ir.Assign && !isTracked(s.X.Root().Var)
}

// eachAssigned calls found for each variable that statements, or the functions that they call, assign to by name.
func (s summaries) eachAssigned(stmts []*ir.Stmt, found func(*ir.Var)) {
	ir.Walk(stmts, func(stmt *ir.Stmt) {
		if stmt.Kind == ir.Assign && stmt.X.Root().Var != nil {
			found(stmt.X.Root().Var)
		}
	})
	ir.WalkExprs(stmts, func(e *ir.Expr) bool {
		if e.Op == ir.Call {
			for _, v := range s.of(e.Func).writes {
				found(v)
			}
		}
		return true
	})
}

// pure reports whether e, which may be nil, has no side effects.
func (s summaries) pure(e *ir.Expr) bool {
	if e == nil {
		return true
	}
	if e.Op == ir.Call {
		if callee := s.of(e.Func); callee.external || len(callee.writes) > 0 {
			return false
		}
	}
	for _, arg := range e.Args {
		if !s.pure(arg) {
			return false
		}
	}
	return !e.IsImpureBuiltin()
}
