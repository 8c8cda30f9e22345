package lower

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// WGSL evaluates operands from left to right. When lowering one operand emits statements, those run before the
// whole expression. So the operands to its left are spilled first: evaluated into temporaries.

// temporary declares a var in an address space, or a let if that is "", and returns a reference to it.
func (r *rewriter) temporary(value *ir.Expr, space ir.Space) *ir.Expr {
	v := &ir.Var{Name: ir.Generated + "t", Pos: value.Pos, Type: value.Type, Space: space, Writable: space != ""}
	if space == ir.Private {
		r.emit(ir.NewAssign(ir.RefTo(v, v.Pos), value))
	} else {
		r.emit(ir.NewDeclare(v, value))
	}
	return ir.RefTo(v, v.Pos)
}

// spill evaluates e now, and returns an expression whose value later statements cannot change.
func (r *rewriter) spill(e *ir.Expr) *ir.Expr {
	switch {
	case e.Op == ir.Const || e.Op == ir.Ref && (e.Var.Space == "" || e.Var.Space == ir.Handle):
		return e
	case e.Op == ir.AddressOf:
		r.spillIndices(e.Args[0])
		return e
	}
	return r.temporary(e, "")
}

// spillIndices evaluates the indices of a memory reference now, so that it goes on naming the same memory.
func (r *rewriter) spillIndices(place *ir.Expr) {
	if !place.IsAccess() {
		return
	}
	r.spillIndices(place.Args[0])
	if place.Op == ir.Index {
		place.Args[1] = r.spill(place.Args[1])
	}
}

// operands lowers the operands of e. When one emits statements, those to its left are spilled ahead of them.
func (r *rewriter) operands(e *ir.Expr) {
	spilled := 0
	for i, arg := range e.Args {
		mark := len(r.out)
		e.Args[i] = r.expr(arg)
		if len(r.out) > mark {
			r.spillOperands(e, spilled, i, mark)
			spilled = i
		}
	}
}

// spillOperands spills e.Args[from:to] ahead of the statements in r.out[mark:].
func (r *rewriter) spillOperands(e *ir.Expr, from, to, mark int) {
	spills := r.capture(func() {
		for i := from; i < to; i++ {
			if space, _ := e.Args[i].Place(); e.Op == ir.Index && space != "" {
				r.spillIndices(e.Args[i])
			} else {
				e.Args[i] = r.spill(e.Args[i])
			}
		}
	})
	r.out = slices.Insert(r.out, mark, spills...)
}

// makeRepeatable lets a guard evaluate some operands of e more than once. It spills all the operands,
// unless those are constants, or are plain reads that nothing in e can change.
func (r *rewriter) makeRepeatable(e *ir.Expr, repeated ...*ir.Expr) {
	needsSpill := func(arg *ir.Expr) bool { return arg.Op != ir.Const && (!isPlainRead(arg) || e.HasEffects()) }
	if slices.ContainsFunc(repeated, needsSpill) {
		r.spillOperands(e, 0, len(e.Args), len(r.out))
	}
}

// isPlainRead reports whether e is a variable that no other invocation can write to, or a named part of one.
func isPlainRead(e *ir.Expr) bool {
	for e.Op == ir.Field || e.Op == ir.Swizzle {
		e = e.Args[0]
	}
	return e.Op == ir.Ref && e.Var.Space != ir.Storage && e.Var.Space != ir.Workgroup
}
