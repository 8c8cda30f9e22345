package lower

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// simplifier is the state of one Simplify.
type simplifier struct {
	written map[*ir.Var]bool     // vars that may change after their declaration
	known   map[*ir.Var]*ir.Expr // the other vars, and lets, that hold a constant
	used    map[*ir.Var]bool
}

// Simplify folds and propagates the constants of one function, and then removes its dead code, in place.
func Simplify(f *ir.Func) {
	s := simplifier{written: map[*ir.Var]bool{}, known: map[*ir.Var]*ir.Expr{}, used: map[*ir.Var]bool{}}
	findWrites(f.Body, s.written)
	f.Body = s.removeUnused(s.block(f.Body))
}

// findWrites adds to a set the variables that body assigns to, or takes the address of.
func findWrites(body []*ir.Stmt, written map[*ir.Var]bool) {
	pointers := func(e *ir.Expr) bool {
		if e.Op == ir.AddressOf {
			written[e.Args[0].Root().Var] = true
		}
		return true
	}
	ir.Walk(body, func(stmt *ir.Stmt) {
		if stmt.Kind == ir.Assign {
			written[stmt.X.Root().Var] = true
		}
		stmt.X.Walk(pointers)
		stmt.Y.Walk(pointers)
	})
}

func (s *simplifier) block(body []*ir.Stmt) []*ir.Stmt {
	out := make([]*ir.Stmt, 0, len(body))
	for _, stmt := range body {
		first := len(out)
		out = s.statement(out, stmt)
		if ir.ExitsOf(out[first:]...)&ir.ByEnd == 0 {
			break
		}
	}
	return out
}

func (s *simplifier) statement(out []*ir.Stmt, stmt *ir.Stmt) []*ir.Stmt {
	if stmt.Kind == ir.Loop {
		return append(out, s.loop(stmt))
	}
	s.expr(stmt.X)
	s.expr(stmt.Y)
	isConst := stmt.X != nil && stmt.X.Op == ir.Const
	switch {
	case stmt.Kind == ir.Declare && isConst && !s.written[stmt.Var] && propagates(stmt.Var.Type):
		if stmt.X.Name == "" {
			stmt.X.Name = stmt.Var.Name
		}
		s.known[stmt.Var] = stmt.X
		return out
	case stmt.Kind == ir.If && isConst:
		if stmt.X.Values[0].I == 0 {
			return append(out, s.block(stmt.Else)...)
		}
		return append(out, s.block(stmt.Body)...)
	case stmt.Kind == ir.Switch && isConst:
		return append(out, s.chosenCase(stmt)...)
	}
	stmt.Body = s.block(stmt.Body)
	stmt.Else = s.block(stmt.Else)
	for i := range stmt.Cases {
		stmt.Cases[i].Body = s.block(stmt.Cases[i].Body)
	}
	return append(out, stmt)
}

// propagates reports whether a variable of type t is replaced by its constant. Floats and their vectors
// are not, so that arithmetic which the author left to the GPU keeps the GPU's rounding.
func propagates(t *ir.Type) bool { return t.Width() == 0 || t.Leaf() != ir.F32 }

func (s *simplifier) loop(stmt *ir.Stmt) *ir.Stmt {
	stmt.Body = s.block(stmt.Body)
	if ir.ExitsOf(stmt.Body...)&(ir.ByEnd|ir.ByContinue) == 0 {
		// Nothing reaches the continuing block, which may name variables that are now gone.
		stmt.Else = nil
		stmt.X = nil
	}
	stmt.Else = s.block(stmt.Else)
	if ir.ExitsOf(stmt.Else...)&ir.ByEnd == 0 {
		stmt.X = nil
	}
	s.expr(stmt.X)
	return stmt
}

// chosenCase returns what is left of a switch on a constant.
func (s *simplifier) chosenCase(stmt *ir.Stmt) []*ir.Stmt {
	body := s.block(stmt.CaseFor(stmt.X.Values[0]).Body)
	if n := len(body); n > 0 && body[n-1].Kind == ir.Break {
		body = body[:n-1]
	}
	if ir.ExitsOf(body...)&ir.ByBreak == 0 {
		return body
	}
	stmt.Cases = []ir.Case{{Default: true, Body: body}}
	return []*ir.Stmt{stmt}
}

// expr folds e, which may be nil, in place.
func (s *simplifier) expr(e *ir.Expr) {
	if e == nil {
		return
	}
	for _, arg := range e.Args {
		s.expr(arg)
	}
	switch {
	case e.Op == ir.Ref:
		if value := s.known[e.Var]; value != nil {
			*e = ir.Expr{Op: ir.Const, Type: e.Type, Pos: e.Pos, Name: value.Name, Values: value.Values}
		}
	case e.Op == ir.Binary && ir.IsLogical(e.Name):
		foldLogical(e)
	case e.Op == ir.Index && e.Args[1].Op == ir.Const:
		// An index that is out of bounds at run time is clamped; a constant one would be refused.
		i := max(e.Args[1].Values[0].I, 0)
		if count := e.Args[0].Type.Count; count > 0 {
			i = min(i, int64(count-1))
		}
		e.Args[1].Values = []ir.Number{{I: i}}
	}
	folded(e)
}

// foldLogical removes a constant operand of && or ||.
func foldLogical(e *ir.Expr) {
	left, right := e.Args[0], e.Args[1]
	decisive := ir.Truth(e.Name == "||")
	switch {
	case left.Op == ir.Const && left.Values[0] == decisive, right.Op == ir.Const && right.Values[0] != decisive:
		*e = *left
	case left.Op == ir.Const, right.Op == ir.Const && !left.HasEffects():
		*e = *right
	}
}

// removeUnused drops the variables and values that nothing uses, so that they do not count as reading
// a uniform or a texture. It works backwards, so it sees each use before its declaration.
func (s *simplifier) removeUnused(body []*ir.Stmt) []*ir.Stmt {
	kept := len(body)
	for _, stmt := range slices.Backward(body) {
		unused := stmt.Kind == ir.Eval || stmt.Kind == ir.Declare && !s.used[stmt.Var]
		if unused && (stmt.X == nil || !stmt.X.HasEffects()) {
			continue
		}
		stmt.X.Walk(s.use)
		stmt.Y.Walk(s.use)
		stmt.Else = s.removeUnused(stmt.Else)
		stmt.Body = s.removeUnused(stmt.Body)
		for i := range stmt.Cases {
			stmt.Cases[i].Body = s.removeUnused(stmt.Cases[i].Body)
		}
		kept--
		body[kept] = stmt
	}
	return body[kept:]
}

func (s *simplifier) use(e *ir.Expr) bool {
	if e.Op == ir.Ref {
		s.used[e.Var] = true
	}
	return true
}
