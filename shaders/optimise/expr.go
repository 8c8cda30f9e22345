package optimise

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// expr returns a copy of e, which may be nil, with what is known of it. The copy still works its value
// out: only settle replaces it, and only where something unknown uses it. So a driver never sees, and
// never folds in its own way, an operation that fold chose to leave alone.
func (b *body) expr(e *ir.Expr) (*ir.Expr, value) {
	switch {
	case e == nil:
		return nil, value{}
	case e.Op == ir.Const:
		return e.Clone(), value{scalars: e.Values}
	case e.Op == ir.Ref:
		return b.ref(e)
	case e.Op == ir.AddressOf:
		copied := *e
		copied.Args = []*ir.Expr{b.place(e.Args[0])}
		return &copied, value{}
	}
	copied := *e
	copied.Args = make([]*ir.Expr, len(e.Args))
	operands := make([]value, len(e.Args))
	for i, arg := range e.Args {
		copied.Args[i], operands[i] = b.expr(arg)
	}
	switch {
	case e.Op == ir.Call:
		return b.call(&copied, operands)
	case e.IsAccess():
		return b.access(&copied, operands)
	case e.Op == ir.Builtin && e.Name == "textureDimensions" && len(e.Args) == 1 && b.sizes[operands[0].handle] != nil:
		return &copied, value{scalars: b.sizes[operands[0].handle]}
	}
	if own := b.ownTap(&copied, operands); own != nil {
		return own, value{}
	}
	if simpler, v, ok := b.identity(&copied, operands); ok {
		return simpler, v
	}
	if e.Type != nil && !slices.ContainsFunc(operands, func(v value) bool { return !v.known() }) {
		if v := fold(&copied, operands); v.known() || len(operands) > 0 && copied.Args[0].Type.Leaf().IsFloat() {
			return &copied, v
		}
	}
	v := concatenate(e, operands)
	if v.empty() {
		v.lines = b.screen.follow(e, operands)
	}
	for i := 0; i < len(copied.Args) && !isUndefined(e, operands); i++ {
		copied.Args[i] = b.settle(copied.Args[i], operands[i])
	}
	return &copied, v
}

// isUndefined reports whether an operation may have no defined result. A driver gives one answer when it
// sees the operands and another when it does not, and effects are tuned against the latter.
func isUndefined(e *ir.Expr, operands []value) bool {
	switch e.Name {
	case "pow":
		return e.Op == ir.Builtin
	case "/", "%":
		return slices.Contains(operands[1].scalars, ir.Number{})
	case "smoothstep":
		return e.Op == ir.Builtin && operands[0].known() && operands[1].known() && operands[0].scalars[0].F >= operands[1].scalars[0].F
	}
	return false
}

func (b *body) ref(e *ir.Expr) (*ir.Expr, value) {
	v, fixed := b.fixed[e.Var]
	switch {
	case e.Var.Space == ir.Handle:
		v.handle = e.Var
	case e.Var.Space == "":
		v = b.lets[e.Var]
	case !fixed:
		v = b.env[e.Var]
	}
	if v.handle != nil {
		return ir.RefTo(v.handle, e.Pos), v
	}
	return ir.RefTo(b.rename(e.Var), e.Pos), v
}

// settle returns the constant for a known operand, if it may be one.
func (b *body) settle(e *ir.Expr, v value) *ir.Expr {
	if e == nil || !v.known() || e.Type.IsAggregate() || e.Type.Leaf().IsFloat() && !b.floats || !b.pure(e) {
		return e
	}
	return &ir.Expr{Op: ir.Const, Type: e.Type, Pos: e.Pos, Values: v.scalars}
}

// place copies an expression that names memory.
func (b *body) place(e *ir.Expr) *ir.Expr {
	if !e.IsAccess() {
		copied, _ := b.expr(e)
		return copied
	}
	copied := *e
	copied.Args = []*ir.Expr{b.place(e.Args[0])}
	if e.Op == ir.Index {
		index, v := b.expr(e.Args[1])
		copied.Args = append(copied.Args, b.settle(index, clampIndex(e, v)))
	}
	return &copied
}

// clampIndex keeps a known index within bounds, as the GPU would.
func clampIndex(access *ir.Expr, index value) value {
	if count := int64(access.Args[0].Type.Count); index.known() && count > 0 {
		return value{scalars: []ir.Number{{I: min(max(index.scalars[0].I, 0), count-1)}}}
	}
	return value{}
}

func (b *body) access(e *ir.Expr, operands []value) (*ir.Expr, value) {
	whole := operands[0]
	switch e.Op {
	case ir.Field:
		return e, whole.slice(e.Args[0].Type.Members[e.Member].First, e.Type.Scalars)
	case ir.Swizzle:
		return e, gather(len(e.Name), func(i int) (value, int) { return whole, ir.Lane(e.Name[i]) })
	}
	index := clampIndex(e, operands[1])
	if !index.known() {
		return e, value{}
	}
	e.Args[1] = b.settle(e.Args[1], index)
	element := whole.slice(int(index.scalars[0].I)*e.Type.Scalars, e.Type.Scalars)
	if table := e.Root().Var; table != nil && table.Space == ir.Private && b.fixed[table].known() && element.known() && b.pure(e) {
		// A driver would copy the whole table for every pixel.
		return &ir.Expr{Op: ir.Const, Type: e.Type, Pos: e.Pos, Values: element.scalars}, element
	}
	return e, element
}

// concatenate returns what is known of a vector, array or struct built from parts.
func concatenate(e *ir.Expr, operands []value) value {
	if e.Op != ir.Construct || len(operands) < 2 && !e.Type.IsAggregate() {
		return value{}
	}
	arg, first := 0, 0
	return gather(e.Type.Scalars, func(i int) (value, int) {
		for i-first >= e.Args[arg].Type.Scalars {
			arg, first = arg+1, first+e.Args[arg].Type.Scalars
		}
		return operands[arg], i - first
	})
}

// identity drops an operand that a known one makes irrelevant. That is how a shader comes not to depend
// on the time, or not to read a texture.
func (b *body) identity(e *ir.Expr, operands []value) (*ir.Expr, value, bool) {
	keep := b.survivor(e, operands)
	if keep < 0 || slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return arg != e.Args[keep] && !b.pure(arg) }) {
		return nil, value{}, false
	}
	if e.Name == "*" {
		// The zero stays the expression that it was, so that the driver learns nothing new.
		return construct(e.Type, e.Args[keep]), value{scalars: make([]ir.Number, e.Type.Scalars)}, true
	}
	return e.Args[keep], operands[keep], true
}

// survivor returns the index of the one operand that decides an operation's result, or -1.
func (b *body) survivor(e *ir.Expr, operands []value) int {
	switch {
	case e.Op != ir.Binary && e.Op != ir.Builtin:
	case e.Name == "&&" || e.Name == "||":
		if i := slices.IndexFunc(operands, func(v value) bool { return v.known() && v.truth() == (e.Name == "||") }); i >= 0 {
			return i
		}
		return slices.Index([]bool{operands[1].known(), operands[0].known()}, true)
	case e.Name == "&" && e.Type.Leaf() == ir.Bool:
		return slices.IndexFunc(operands, func(v value) bool { return v.known() && ir.IsZero(v.scalars) })
	case e.Name == "*" && e.Type.Leaf().IsFloat() && e.Args[0].Type.Kind != ir.Matrix && e.Args[1].Type.Kind != ir.Matrix:
		if operands[0].known() != operands[1].known() {
			return slices.IndexFunc(operands, func(v value) bool { return v.is(0) && !v.rough })
		}
	case e.Name == "select" && e.Args[2].Type.IsScalar() && operands[2].known():
		return int(operands[2].scalars[0].I)
	case e.Name == "mix" && (!operands[2].rough || b.floats):
		return slices.IndexFunc([]float64{0, 1}, operands[2].is)
	}
	return -1
}
