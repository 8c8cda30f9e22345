package optimise

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// liveness finds the statements, variables and parameters that a result depends on, across functions.
// It starts from the returns and the side effects, and follows each use of a variable to what defines it.
type liveness struct {
	summaries
	funcs []*ir.Func // those that live statements call, after the entry points
	vars  map[*ir.Var]bool
	stmts map[*ir.Stmt]bool
	// waiting holds what becomes live if a variable does.
	waiting map[*ir.Var][]definition
	// jumps holds the breaks and continues that become live if their loop or switch does.
	jumps map[*ir.Stmt][]*nestedStmt
}

// definition is a statement that gives a variable a value, or the argument that a call gives a parameter.
type definition struct {
	stmt     *nestedStmt
	argument *ir.Expr
}

// nestedStmt is a statement with the chain of those that enclose it, which are live if it is.
type nestedStmt struct {
	*ir.Stmt
	parent *nestedStmt
}

// jumpTarget returns the loop or the switch that a break or a continue belongs to.
func (s *nestedStmt) jumpTarget() *ir.Stmt {
	target := s.parent
	for target.Kind != ir.Loop && (target.Kind != ir.Switch || s.Kind != ir.Break) {
		target = target.parent
	}
	return target.Stmt
}

// eliminateDeadCode removes all that is not live from some entry points and what they call, in place.
// It returns the functions that are left.
func eliminateDeadCode(entries []*ir.Func, s summaries) []*ir.Func {
	l := liveness{
		summaries: s, funcs: slices.Clone(entries),
		vars: map[*ir.Var]bool{}, stmts: map[*ir.Stmt]bool{}, waiting: map[*ir.Var][]definition{},
		jumps: map[*ir.Stmt][]*nestedStmt{},
	}
	for i := 0; i < len(l.funcs); i++ { //nolint:intrange // marking a function may add more
		l.scan(l.funcs[i].Body, nil)
	}
	for _, f := range l.funcs {
		f.Body = l.prune(f.Body)
		ir.WalkExprs(f.Body, l.pruneArguments)
	}
	for _, f := range l.funcs[len(entries):] {
		f.Params = slices.DeleteFunc(f.Params, func(p *ir.Var) bool { return !l.vars[p] })
	}
	return l.funcs
}

// scan marks the statements that are live, and sets aside the others that define a variable.
// It goes backwards, and so meets most uses of a variable before its definitions.
func (l *liveness) scan(stmts []*ir.Stmt, parent *nestedStmt) {
	for _, stmt := range slices.Backward(stmts) {
		nested := &nestedStmt{stmt, parent}
		var defined *ir.Var
		live := false
		switch stmt.Kind {
		case ir.Declare:
			defined = stmt.Var
		case ir.Assign:
			defined = stmt.X.Root().Var
			live = hasExternalEffect(stmt)
		case ir.Return, ir.Discard:
			live = true
		case ir.Break, ir.Continue:
			target := nested.jumpTarget()
			live = l.stmts[target]
			l.jumps[target] = append(l.jumps[target], nested)
		}
		switch {
		case live || l.vars[defined] || !l.pure(stmt.X) || !l.pure(stmt.Y):
			l.markStmt(nested)
		case defined != nil:
			l.waiting[defined] = append(l.waiting[defined], definition{stmt: nested})
		}
		l.scan(stmt.Else, nested)
		l.scan(stmt.Body, nested)
		for _, c := range stmt.Cases {
			l.scan(c.Body, nested)
		}
	}
}

func (l *liveness) markStmt(s *nestedStmt) {
	for ; s != nil && !l.stmts[s.Stmt]; s = s.parent {
		l.stmts[s.Stmt] = true
		l.markExpr(s.X)
		l.markExpr(s.Y)
		for _, jump := range l.jumps[s.Stmt] {
			l.markStmt(jump)
		}
	}
}

func (l *liveness) markVar(v *ir.Var) {
	if l.vars[v] {
		return
	}
	l.vars[v] = true
	for _, d := range l.waiting[v] {
		l.markStmt(d.stmt)
		l.markExpr(d.argument)
	}
}

// markExpr marks what e, which may be nil, uses. An argument is used only if its parameter is, or it has side effects.
func (l *liveness) markExpr(e *ir.Expr) {
	switch {
	case e == nil:
	case e.Op == ir.Ref:
		l.markVar(e.Var)
	case e.Op == ir.Call:
		if !slices.Contains(l.funcs, e.Func) {
			l.funcs = append(l.funcs, e.Func)
		}
		for i, param := range e.Func.Params {
			if l.vars[param] || !l.pure(e.Args[i]) {
				l.markVar(param)
				l.markExpr(e.Args[i])
			} else {
				l.waiting[param] = append(l.waiting[param], definition{argument: e.Args[i]})
			}
		}
	default:
		for _, arg := range e.Args {
			l.markExpr(arg)
		}
	}
}

// prune removes the statements that are not live.
func (l *liveness) prune(stmts []*ir.Stmt) []*ir.Stmt {
	stmts = slices.DeleteFunc(stmts, func(stmt *ir.Stmt) bool { return !l.stmts[stmt] })
	for _, stmt := range stmts {
		stmt.Body = l.prune(stmt.Body)
		stmt.Else = l.prune(stmt.Else)
		for i := range stmt.Cases {
			stmt.Cases[i].Body = l.prune(stmt.Cases[i].Body)
		}
	}
	return stmts
}

// pruneArguments removes the arguments of a call whose parameters are not live.
func (l *liveness) pruneArguments(e *ir.Expr) bool {
	if e.Op == ir.Call {
		kept := e.Args[:0]
		for i, arg := range e.Args {
			if l.vars[e.Func.Params[i]] {
				kept = append(kept, arg)
			}
		}
		e.Args = kept
	}
	return true
}
