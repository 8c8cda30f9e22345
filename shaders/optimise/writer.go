package optimise

import (
	"iter"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// slicer makes the slice of a shader that computes its invariants: a copy without all that moves, which leaves each
// invariant in a private variable. The slice shares expressions with the shader.
type slicer struct {
	*dataflow
	variables map[*ir.Expr]*ir.Var // of the invariants
}

// writerEntries yields the entry points that draw the invariants of a fragment stage, with their numbers of targets.
func writerEntries(graph *dataflow, main *ir.Func, invariants []*node) iter.Seq2[*ir.Func, int] {
	at := main.Pos
	s := slicer{dataflow: graph, variables: map[*ir.Expr]*ir.Var{}}
	var scalars []*ir.Expr
	for _, n := range invariants {
		v := privateVar("invariant", n.expr.Type.WithLeaf(ir.F32), at)
		s.variables[n.expr] = v
		scalars = append(scalars, components(ir.RefTo(v, at))...)
	}
	for len(scalars)%4 != 0 {
		scalars = append(scalars, ir.Zero(ir.ScalarOf(ir.F32), at))
	}
	slice := s.function(main)
	var colours []*ir.Expr
	for texel := range slices.Chunk(scalars, 4) {
		colours = append(colours, ir.NewConstruct(vec4f, texel...))
	}
	return func(yield func(*ir.Func, int) bool) {
		for part := range slices.Chunk(colours, maxHoistedTargets) {
			unused := &ir.Var{Name: "unused", Pos: at, Type: main.Result}
			if !yield(entryAround(slice.Clone(), unused, part), len(part)) {
				return
			}
		}
	}
}

// function returns the slice of f. Its result means nothing.
func (s *slicer) function(f *ir.Func) *ir.Func {
	slice := *f
	slice.Body = s.block(f.Body)
	return &slice
}

func (s *slicer) block(stmts []*ir.Stmt) (out []*ir.Stmt) {
	for _, stmt := range stmts {
		out = s.stmt(out, stmt)
	}
	return out
}

// stmt appends to out what the slice keeps of a statement.
func (s *slicer) stmt(out []*ir.Stmt, stmt *ir.Stmt) []*ir.Stmt {
	if region := s.regions[stmt]; region != nil {
		if !region.moves() {
			out = append(out, stmt)
		}
		return out
	}
	out = s.expr(out, stmt.X)
	out = s.expr(out, stmt.Y)
	switch {
	case stmt.Kind == ir.Return && s.stored[stmt].moves(): // What follows is speculated.
	case stmt.Kind == ir.Return && stmt.X != nil:
		return append(out, ir.NewReturn(ir.Zero(stmt.X.Type, stmt.Pos)))
	case stmt.Kind == ir.If && !s.nodeOf[stmt.X].moves():
		kept := &ir.Stmt{Kind: ir.If, Pos: stmt.Pos, X: stmt.X, Body: s.block(stmt.Body), Else: s.block(stmt.Else)}
		return append(out, kept)
	case stmt.Kind == ir.If:
		return slices.Concat(out, s.block(stmt.Body), s.block(stmt.Else))
	case stmt.Kind == ir.Eval:
	case !s.stored[stmt].moves():
		return append(out, stmt)
	case stmt.Kind == ir.Declare && stmt.Var.Space == ir.Function:
		return append(out, ir.NewDeclare(stmt.Var, nil)) // It may be given a value that does not move.
	}
	return out
}

// expr appends the statements that store the invariants within e, which may be nil, and that call the slices of the
// functions that it calls.
func (s *slicer) expr(out []*ir.Stmt, e *ir.Expr) []*ir.Stmt {
	if e == nil {
		return out
	}
	var args []*ir.Expr
	for _, arg := range e.Args {
		out = s.expr(out, arg)
		switch {
		case !s.followed[e]:
		case s.nodeOf[arg].moves():
			args = append(args, ir.Zero(arg.Type, arg.Pos))
		default: // The slice of a later argument may change what this one reads.
			v := &ir.Var{Name: "argument", Pos: arg.Pos, Type: arg.Type}
			out = append(out, ir.NewDeclare(v, arg))
			args = append(args, ir.RefTo(v, arg.Pos))
		}
	}
	if v := s.variables[e]; v != nil {
		out = append(out, ir.NewAssign(ir.RefTo(v, e.Pos), ir.NewConstruct(v.Type, e)))
	}
	if s.followed[e] {
		out = append(out, &ir.Stmt{Kind: ir.Eval, Pos: e.Pos, X: ir.NewCall(s.function(e.Func), e.Pos, args...)})
	}
	return out
}
