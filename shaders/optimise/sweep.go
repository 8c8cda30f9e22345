package optimise

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// sweeper removes the statements, variables and parameters that no result depends on, across functions.
type sweeper struct {
	summaries
	vars    map[*ir.Var]bool
	stmts   map[*ir.Stmt]bool
	funcs   []*ir.Func
	changed bool
}

func sweep(entries []*ir.Func) {
	s := sweeper{summaries: summaries{}, vars: map[*ir.Var]bool{}, stmts: map[*ir.Stmt]bool{}, funcs: slices.Clone(entries), changed: true}
	for s.changed {
		s.changed = false
		for _, f := range s.funcs { // one that is added meanwhile has its turn in the next round
			s.markBlock(f.Body)
		}
	}
	for _, f := range s.funcs {
		f.Body = s.prune(f.Body)
		ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
			if e.Op == ir.Call {
				i := -1
				e.Args = slices.DeleteFunc(e.Args, func(*ir.Expr) bool { i++; return !s.vars[e.Func.Params[i]] })
			}
			return true
		})
	}
	for _, f := range s.funcs[len(entries):] {
		f.Params = slices.DeleteFunc(f.Params, func(p *ir.Var) bool { return !s.vars[p] })
	}
}

// markBlock marks what statements need, and reports whether any of them is needed.
// It goes backwards, which meets most uses before what they use.
func (s *sweeper) markBlock(stmts []*ir.Stmt) (some bool) {
	for _, stmt := range slices.Backward(stmts) {
		needed := s.markBlock(stmt.Else)
		needed = s.markBlock(stmt.Body) || needed
		for _, c := range stmt.Cases {
			needed = s.markBlock(c.Body) || needed
		}
		switch stmt.Kind {
		case ir.Declare:
			needed = s.vars[stmt.Var]
		case ir.Assign:
			needed = acts(stmt) || s.vars[stmt.X.Root().Var]
		case ir.Return, ir.Break, ir.Continue, ir.Discard, ir.Loop:
			needed = true
		}
		if needed || !s.pure(stmt.X) || !s.pure(stmt.Y) {
			s.stmts[stmt], some = true, true
			stmt.X.Walk(s.markExpr)
			stmt.Y.Walk(s.markExpr)
		}
	}
	return some
}

func (s *sweeper) markVar(v *ir.Var) {
	if !s.vars[v] {
		s.vars[v], s.changed = true, true
	}
}

func (s *sweeper) markExpr(e *ir.Expr) bool {
	if e.Op == ir.Ref {
		s.markVar(e.Var)
	}
	if e.Op != ir.Call {
		return true
	}
	if !slices.Contains(s.funcs, e.Func) {
		s.funcs, s.changed = append(s.funcs, e.Func), true
	}
	for i, p := range e.Func.Params {
		if !s.pure(e.Args[i]) {
			s.markVar(p)
		}
		if s.vars[p] {
			e.Args[i].Walk(s.markExpr)
		}
	}
	return false
}

func (s *sweeper) prune(stmts []*ir.Stmt) []*ir.Stmt {
	return slices.DeleteFunc(stmts, func(stmt *ir.Stmt) bool {
		stmt.Body, stmt.Else = s.prune(stmt.Body), s.prune(stmt.Else)
		for i := range stmt.Cases {
			stmt.Cases[i].Body = s.prune(stmt.Cases[i].Body)
		}
		return !s.stmts[stmt]
	})
}
