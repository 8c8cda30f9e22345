package optimise

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// eliminateDeadStores removes the assignments to a local var that a later one in the same block replaces unread.
// eliminateDeadCode would keep them, and all that they are computed from, because it takes a variable as a whole.
func eliminateDeadStores(m *ir.Module) {
	escaped := addressTaken(m)
	effects := summaries{}
	var block func(stmts []*ir.Stmt) []*ir.Stmt
	block = func(stmts []*ir.Stmt) []*ir.Stmt {
		replaced := map[*ir.Var]bool{}
		for i, s := range slices.Backward(stmts) {
			if s.Kind == ir.Assign && replaced[s.X.Root().Var] && effects.pure(s.X) && effects.pure(s.Y) {
				stmts[i] = nil
				continue
			}
			s.Body = block(s.Body)
			s.Else = block(s.Else)
			if ir.ExitsOf(s)&^ir.ByEnd != 0 {
				clear(replaced)
			}
			reads := s
			if s.Kind == ir.Assign && s.Op == "" && s.X.Op == ir.Ref {
				replaced[s.X.Var] = s.X.Var.Space == ir.Function && !escaped[s.X.Var]
				reads = &ir.Stmt{Kind: ir.Eval, X: s.Y}
			}
			ir.WalkExprs([]*ir.Stmt{reads}, func(e *ir.Expr) bool {
				delete(replaced, e.Var)
				return true
			})
		}
		return slices.DeleteFunc(stmts, func(s *ir.Stmt) bool { return s == nil })
	}
	for _, f := range m.Funcs {
		f.Body = block(f.Body)
	}
}
