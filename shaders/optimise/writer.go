package optimise

import (
	"iter"
	"slices"
	"strconv"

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
		v := &ir.Var{Name: "invariant", Pos: at, Type: n.expr.Type.WithLeaf(ir.F32), Space: ir.Private, Writable: true}
		s.variables[n.expr] = v
		scalars = append(scalars, components(ir.RefTo(v, at))...)
	}
	for len(scalars)%4 != 0 {
		scalars = append(scalars, ir.Zero(ir.ScalarOf(ir.F32), at))
	}
	slice := s.function(main).Clone()
	// The arguments are not needed, because each entry point passes its own parameters on.
	demote(slice, func(_ *ir.Var, _ ir.IO, t *ir.Type) *ir.Expr { return ir.Zero(t, at) })
	return func(yield func(*ir.Func, int) bool) {
		for part := range slices.Chunk(scalars, 4*maxHoistedTargets) {
			if !yield(writerEntry(main, slice, part), len(part)/4) {
				return
			}
		}
	}
}

// writerEntry returns an entry point with the parameters of main. It calls the slice, and then draws some scalars.
func writerEntry(main, slice *ir.Func, scalars []*ir.Expr) *ir.Func {
	at := main.Pos
	var args, colours []*ir.Expr
	for _, param := range main.Params {
		args = append(args, ir.RefTo(param, at))
	}
	var members []ir.Member
	for texel := range slices.Chunk(scalars, 4) {
		location := len(members)
		io := ir.IO{Located: true, Location: location}
		members = append(members, ir.Member{Name: "texel" + strconv.Itoa(location), Pos: at, Type: vec4f, IO: io})
		colours = append(colours, ir.NewConstruct(vec4f, texel...))
	}
	result := ir.StructOf(ir.Generated+"Invariants", at, members)
	body := []*ir.Stmt{
		{Kind: ir.Eval, Pos: at, X: ir.NewCall(slice, at, args...)},
		ir.NewReturn(ir.NewConstruct(result, colours...)),
	}
	return &ir.Func{Name: "invariants", Pos: at, Params: main.Params, Result: result, Body: body, Stage: ir.Fragment}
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
	case stmt.Kind == ir.Return && stmt.X != nil:
		return append(out, ir.NewReturn(ir.Zero(stmt.X.Type, stmt.Pos)))
	case stmt.Kind == ir.If && !s.nodeOf[stmt.X].moves():
		kept := &ir.Stmt{Kind: ir.If, Pos: stmt.Pos, X: stmt.X, Body: s.block(stmt.Body), Else: s.block(stmt.Else)}
		return append(out, kept)
	case stmt.Kind == ir.If || stmt.Kind == ir.Eval:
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
