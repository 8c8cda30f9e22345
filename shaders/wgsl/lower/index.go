package lower

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/weft/weft/shaders/wgsl/ir"
)

// index gives an address to an array or matrix that is indexed at run time, as the bundled
// compiler requires. Only an unnamed value is copied at each use.
func (r *rewriter) index(e *ir.Expr) *ir.Expr {
	base := e.Args[0]
	if space, _ := base.Place(); space != "" || base.Type.Kind == ir.Vector || e.Args[1].Op == ir.Const {
		return e
	}
	switch root := base.Root(); {
	case root.Op == ir.Const:
		*root = *r.table(root)
	case root.Op == ir.Ref && slices.Contains(r.params, root.Var):
		root.Var = r.parameterCopy(root.Var)
	case root.Op == ir.Ref:
		root.Var.Space = ir.Function // a let becomes a var that is never assigned to
	default:
		return &ir.Expr{Op: ir.Call, Type: e.Type, Pos: e.Pos, Func: r.indexer(e), Args: e.Args}
	}
	return e
}

// table returns a private variable that holds a constant. Equal constants share one.
func (l *lowerer) table(constant *ir.Expr) *ir.Expr {
	key := []byte(constant.Type.String())
	for _, n := range constant.Values {
		key = binary.LittleEndian.AppendUint32(key, uint32(n.I)|math.Float32bits(float32(n.F)))
	}
	v := l.tables[string(key)]
	if v == nil {
		v = &ir.Var{Name: cmp.Or(constant.Name, ir.Generated+"table"), Pos: constant.Pos, Type: constant.Type,
			Space: ir.Private, Init: constant.Clone()}
		l.tables[string(key)] = v
	}
	return ir.RefTo(v, constant.Pos)
}

func (r *rewriter) parameterCopy(param *ir.Var) *ir.Var {
	if r.copies[param] == nil {
		v := &ir.Var{Name: param.Name, Pos: param.Pos, Type: param.Type, Space: ir.Function}
		r.prologue = append(r.prologue, &ir.Stmt{Kind: ir.Declare, Pos: v.Pos, Var: v, X: ir.RefTo(param, v.Pos)})
		put(&r.copies, param, v)
	}
	return r.copies[param]
}

// indexer returns a function that does what the Index e does.
func (l *lowerer) indexer(e *ir.Expr) *ir.Func {
	key := fmt.Sprint(e.Args[0].Type, e.Args[1].Type)
	if l.indexers[key] == nil {
		values := &ir.Var{Name: "values", Pos: e.Pos, Type: e.Args[0].Type}
		i := &ir.Var{Name: "i", Pos: e.Pos, Type: e.Args[1].Type}
		element := &ir.Expr{Op: ir.Index, Type: e.Type, Pos: e.Pos, Args: []*ir.Expr{ir.RefTo(values, e.Pos), ir.RefTo(i, e.Pos)}}
		l.indexers[key] = &ir.Func{Name: ir.Generated + "index", Pos: e.Pos, Params: []*ir.Var{values, i}, Result: e.Type,
			Body: []*ir.Stmt{{Kind: ir.Return, Pos: e.Pos, X: element}}}
		l.function(l.indexers[key])
	}
	return l.indexers[key]
}
