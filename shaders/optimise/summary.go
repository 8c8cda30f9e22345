package optimise

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// summary is what a function, with all that it calls, does beyond returning a value.
type summary struct {
	privates []*ir.Var // the private variables that it names
	writes   []*ir.Var // those that it assigns to
	acts     bool      // it discards, waits at a barrier, or stores anywhere but its own and private variables
}

// summaries remembers the summary of each function asked about.
type summaries map[*ir.Func]*summary

func (s summaries) of(f *ir.Func) *summary {
	if s[f] != nil {
		return s[f]
	}
	sum := &summary{}
	add := func(list *[]*ir.Var, v *ir.Var) {
		if v != nil && v.Space == ir.Private && !slices.Contains(*list, v) {
			*list = append(*list, v)
		}
	}
	s.assigned(f.Body, func(v *ir.Var) { add(&sum.writes, v) })
	ir.Walk(f.Body, func(stmt *ir.Stmt) { sum.acts = sum.acts || acts(stmt) })
	ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
		add(&sum.privates, e.Var)
		if sum.acts = sum.acts || isAction(e); e.Op == ir.Call {
			sum.acts = sum.acts || s.of(e.Func).acts
			for _, v := range s.of(e.Func).privates {
				add(&sum.privates, v)
			}
		}
		return true
	})
	s[f] = sum
	return sum
}

// acts reports whether a statement itself does something that no variable of ours tracks.
func acts(s *ir.Stmt) bool {
	if s.Kind != ir.Assign {
		return s.Kind == ir.Discard
	}
	root := s.X.Root().Var
	return root == nil || root.Space != ir.Function && root.Space != ir.Private
}

// isAction reports whether an expression, apart from its operands, is a built-in function with an effect.
func isAction(e *ir.Expr) bool {
	return e.Op == ir.Builtin && (&ir.Expr{Op: e.Op, Name: e.Name, Type: e.Type}).HasEffects()
}

// assigned calls found for each variable that statements, or the functions that they call, assign to by name.
func (s summaries) assigned(stmts []*ir.Stmt, found func(*ir.Var)) {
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

// pure reports whether leaving e out would change nothing but the loss of its value.
func (s summaries) pure(e *ir.Expr) bool {
	pure := true
	e.Walk(func(e *ir.Expr) bool {
		pure = pure && !isAction(e) && (e.Op != ir.Call || !s.of(e.Func).acts && len(s.of(e.Func).writes) == 0)
		return pure
	})
	return pure
}
