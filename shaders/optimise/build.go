package optimise

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// The types and the functions in this file are for the steps that generate code.

var (
	int32Type = ir.ScalarOf(ir.I32)
	vec2f     = ir.VectorOf(ir.F32, 2)
	vec2i     = ir.VectorOf(ir.I32, 2)
	vec4f     = ir.VectorOf(ir.F32, 4)
	vec4i     = ir.VectorOf(ir.I32, 4)
)

func integer(n int, at ir.Pos) *ir.Expr { return ir.Splat(int32Type, ir.Number{I: int64(n)}, at) }

func float(x float64, at ir.Pos) *ir.Expr {
	return ir.Splat(ir.ScalarOf(ir.F32), ir.Number{F: float64(float32(x))}, at)
}

func privateVar(name string, t *ir.Type, at ir.Pos) *ir.Var {
	return &ir.Var{Name: name, Pos: at, Type: t, Space: ir.Private, Writable: true}
}

// when returns a statement that runs others if a condition holds.
func when(condition *ir.Expr, body ...*ir.Stmt) *ir.Stmt {
	return &ir.Stmt{Kind: ir.If, Pos: condition.Pos, X: condition, Body: body}
}

// colourStage returns a fragment stage that draws one colour. It has no body yet.
func colourStage(name string, at ir.Pos, params ...*ir.Var) *ir.Func {
	output := ir.IO{Located: true}
	return &ir.Func{Name: name, Pos: at, Stage: ir.Fragment, Params: params, Result: vec4f, ResultIO: output}
}

// components returns an expression for each scalar of a variable that is a scalar or a vector.
func components(v *ir.Expr) []*ir.Expr {
	if v.Type.IsScalar() {
		return []*ir.Expr{v}
	}
	parts := make([]*ir.Expr, v.Type.Scalars)
	for i := range parts {
		parts[i] = ir.NewSwizzle(v.Clone(), "xyzw"[i:i+1])
	}
	return parts
}

// scalarAt returns the access to one scalar of a value.
func scalarAt(e *ir.Expr, index int) *ir.Expr {
	switch t := e.Type; t.Kind {
	case ir.Struct:
		member := slices.IndexFunc(t.Members, func(m ir.Member) bool { return index < m.First+m.Type.Scalars })
		return scalarAt(ir.NewField(e, member), index-t.Members[member].First)
	case ir.Matrix, ir.Array:
		element := integer(index/t.Elem.Scalars, e.Pos)
		return scalarAt(ir.NewIndex(e, element), index%t.Elem.Scalars)
	case ir.Vector:
		return ir.NewSwizzle(e, "xyzw"[index:index+1])
	}
	return e
}

// assemble returns a value of a type that is made of some scalars.
func assemble(t *ir.Type, scalars []*ir.Expr) *ir.Expr {
	if t.IsScalar() {
		return scalars[0]
	}
	var parts []*ir.Expr
	for _, m := range t.Members {
		parts = append(parts, assemble(m.Type, scalars[m.First:][:m.Type.Scalars]))
	}
	for i := range t.Count {
		parts = append(parts, assemble(t.Elem, scalars[i*t.Elem.Scalars:][:t.Elem.Scalars]))
	}
	return ir.NewConstruct(t, parts...)
}
