package optimise

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// writer returns the entry point that draws the table. It takes what the reader does, since they share a vertex stage.
func (t *table) writer(reader *ir.Func) *ir.Func {
	at := reader.Pos
	entry := colourStage("tabulate", at, slices.Clone(reader.Params)...)
	pixel := &ir.Var{Name: "pixel", Pos: at, Type: vec2i}
	entry.Body = []*ir.Stmt{ir.NewDeclare(pixel, pixelOf(entry))}

	// These describe the block that holds the pixel.
	variable := func(name string, t *ir.Type) *ir.Var {
		v := &ir.Var{Name: name, Pos: at, Type: t, Space: ir.Function, Writable: true}
		entry.Body = append(entry.Body, ir.NewDeclare(v, nil))
		return v
	}
	chosen := variable("formula", int32Type)
	firstRow := variable("firstRow", int32Type)
	origin := variable("origin", vec4i)
	counts := variable("counts", vec4i)
	for _, b := range t.blocks {
		var least [maxKeys]int
		for i, key := range b.keys {
			least[i] = int(key.bounds.low) + b.low[i]
		}
		reached := ir.NewBinary(ir.NewSwizzle(ir.RefTo(pixel, at), "y"), ">=", integer(b.firstRow, at))
		entry.Body = append(entry.Body, when(reached,
			ir.NewAssign(ir.RefTo(chosen, at), integer(b.index, at)),
			ir.NewAssign(ir.RefTo(firstRow, at), integer(b.firstRow, at)),
			ir.NewAssign(ir.RefTo(origin, at), integers(least, at)),
			ir.NewAssign(ir.RefTo(counts, at), integers(b.counts(), at)),
		))
	}

	column := ir.NewSwizzle(ir.RefTo(pixel, at), "x")
	isBeside := ir.NewBinary(column, ">=", ir.NewSwizzle(ir.RefTo(counts, at), "x"))
	nothing := func() *ir.Stmt { return ir.NewReturn(ir.Zero(vec4f, at)) }
	entry.Body = append(entry.Body, when(isBeside, nothing()))

	var copier ir.Copier
	decode := func(name string, t *ir.Type, more ...*ir.Expr) *ir.Var {
		args := append([]*ir.Expr{ir.RefTo(pixel, at), ir.RefTo(firstRow, at), ir.RefTo(counts, at)}, more...)
		v := &ir.Var{Name: name, Pos: at, Type: t}
		entry.Body = append(entry.Body, ir.NewDeclare(v, ir.NewCall(copier.Func(support().Func(name)), at, args...)))
		return v
	}
	keys := decode("keysAt", vec4i, ir.RefTo(origin, at))
	part := decode("partAt", int32Type)
	for _, f := range t.formulas {
		isChosen := ir.NewBinary(ir.RefTo(chosen, at), "==", integer(f.index, at))
		entry.Body = append(entry.Body, when(isChosen, t.evaluate(f, keys, part)...))
	}
	entry.Body = append(entry.Body, nothing())
	return entry
}

func integers(numbers [maxKeys]int, at ir.Pos) *ir.Expr {
	e := ir.Zero(vec4i, at)
	for i, n := range numbers {
		e.Values[i].I = int64(n)
	}
	return e
}

// evaluate returns the statements that compute a formula for some keys, and return one of its texels.
func (t *table) evaluate(f *formula, keys, part *ir.Var) (stmts []*ir.Stmt) {
	values := map[*term]*ir.Var{}
	for _, step := range f.cone {
		at := step.op.Pos
		var operands []*ir.Expr
		var value *ir.Expr
		if i := slices.Index(f.keys, step.key); i >= 0 {
			value = moved(components(ir.RefTo(keys, at))[i], step.offset-f.offsets[i], step.kind)
		} else {
			for _, operand := range step.operands() {
				operands = append(operands, ir.RefTo(values[operand], at))
			}
			value = step.expr(operands)
		}
		values[step] = &ir.Var{Name: "v", Pos: at, Type: value.Type}
		stmts = append(stmts, ir.NewDeclare(values[step], value))
	}
	at := keys.Pos
	for i := range t.texels(f.entry) {
		scalars := components(ir.Zero(vec4f, at))
		for j, scalar := range f.terms[i*t.width : min((i+1)*t.width, len(f.terms))] {
			scalars[j] = ir.RefTo(values[scalar], at)
		}
		isWanted := ir.NewBinary(ir.RefTo(part, at), "==", integer(i, at))
		stmts = append(stmts, when(isWanted, ir.NewReturn(ir.NewConstruct(vec4f, scalars...))))
	}
	return stmts
}

// moved returns a key plus an offset, as a scalar of that kind.
func moved(key *ir.Expr, offset int, kind ir.Kind) *ir.Expr {
	sum := ir.NewBinary(ir.NewConstruct(int32Type, key), "+", integer(offset, key.Pos))
	return ir.NewConstruct(ir.ScalarOf(kind), sum)
}

// expr returns the expression for a term, given those for its operands.
func (t *term) expr(operands []*ir.Expr) *ir.Expr {
	switch {
	case t.key != nil && t.key != t:
		return moved(operands[0], t.offset, t.kind)
	case t.tuple:
		return t.tupleExpr(operands)
	case len(operands) == 0:
		return t.op.Clone()
	case t.inputs[0].tuple:
		return scalarAt(operands[0], t.component)
	}
	return &ir.Expr{Op: t.op.Op, Name: t.op.Name, Type: ir.ScalarOf(t.kind), Pos: t.op.Pos, Args: operands}
}

func (t *term) tupleExpr(scalars []*ir.Expr) *ir.Expr {
	e := *t.op
	e.Args = make([]*ir.Expr, len(e.Args))
	for i, arg := range t.op.Args {
		if isHandle(arg) {
			e.Args[i] = arg.Clone()
			continue
		}
		e.Args[i] = assemble(arg.Type, scalars[:arg.Type.Scalars])
		scalars = scalars[arg.Type.Scalars:]
	}
	if e.HasImplicitLevel() {
		useExplicitLevel(&e)
	}
	return &e
}
