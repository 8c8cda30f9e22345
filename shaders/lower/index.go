package lower

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// index gives an address to an array or matrix that is indexed at run time, as the bundled
// compiler requires. Only an unnamed value is copied at each use.
func (r *rewriter) index(e *ir.Expr) *ir.Expr {
	base := e.Args[0]
	if space, _ := base.Place(); space != "" || base.Type.Kind == ir.Vector || e.Args[1].Op == ir.Const {
		return e
	}
	root := base.Root()
	switch {
	case root.Op == ir.Const:
		*root = *r.table(root)
	case root.Op == ir.Ref && slices.Contains(r.params, root.Var):
		root.Var = r.parameterCopy(root.Var)
	case root.Op == ir.Ref:
		root.Var.Space = ir.Function // a let becomes a var that is never assigned to
	default:
		return ir.NewCall(r.indexer(e), e.Pos, e.Args...)
	}
	return e
}

// typeKey is equal for equal types. A spelling is not enough: structs of different shaders may share a name.
type typeKey struct {
	spelling  string
	innermost *ir.Type // what is left when the arrays are taken apart
}

func keyOf(t *ir.Type) typeKey {
	key := typeKey{spelling: t.String(), innermost: t}
	for key.innermost.Kind == ir.Array {
		key.innermost = key.innermost.Elem
	}
	return key
}

type tableKey struct {
	typ  typeKey
	bits string
}

// table returns a reference to a private variable that holds a constant. Equal constants share one variable.
func (l *lowerer) table(constant *ir.Expr) *ir.Expr {
	var bits []byte
	for _, n := range constant.Values {
		bits = binary.LittleEndian.AppendUint32(bits, bitsOf(n))
	}
	key := tableKey{keyOf(constant.Type), string(bits)}
	if l.tables[key] == nil {
		put(&l.tables, key, &ir.Var{
			Name: cmp.Or(constant.Name, ir.Generated+"table"), Pos: constant.Pos, Type: constant.Type,
			Space: ir.Private, Init: constant.Clone(),
		})
	}
	return ir.RefTo(l.tables[key], constant.Pos)
}

// parameterCopy returns a var that is given the value of a parameter at the start of the function.
func (r *rewriter) parameterCopy(param *ir.Var) *ir.Var {
	if r.copies[param] == nil {
		v := &ir.Var{Name: param.Name, Pos: param.Pos, Type: param.Type, Space: ir.Function}
		r.prologue = append(r.prologue, ir.NewDeclare(v, ir.RefTo(param, v.Pos)))
		put(&r.copies, param, v)
	}
	return r.copies[param]
}

type indexerKey struct {
	values typeKey
	index  ir.Kind
}

// indexer returns a function that takes the two operands of the Index expression e, and returns the element.
func (l *lowerer) indexer(e *ir.Expr) *ir.Func {
	key := indexerKey{keyOf(e.Args[0].Type), e.Args[1].Type.Kind}
	if l.indexers[key] == nil {
		values := &ir.Var{Name: "values", Pos: e.Pos, Type: e.Args[0].Type}
		i := &ir.Var{Name: "i", Pos: e.Pos, Type: e.Args[1].Type}
		f := &ir.Func{Name: ir.Generated + "index", Pos: e.Pos, Params: []*ir.Var{values, i}, Result: e.Type}
		f.Body = []*ir.Stmt{ir.NewReturn(ir.NewIndex(ir.RefTo(values, e.Pos), ir.RefTo(i, e.Pos)))}
		put(&l.indexers, key, f)
		l.function(f, false)
	}
	return l.indexers[key]
}
