package optimise

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// expr returns a copy of e, which may be nil, and what is known of its value.
//
// The copy still computes that value. It is replaced by a constant only where it is the operand of an operation whose
// result is unknown. So a driver never sees constant operands for an operation that fold chose to leave to the GPU,
// and cannot fold that operation in a way of its own.
func (c *copier) expr(e *ir.Expr) (*ir.Expr, value) {
	if e == nil {
		return nil, value{}
	}
	copied := c.arena.Copy(e)
	switch e.Op {
	case ir.Const:
		return copied, value{scalars: e.Values}
	case ir.Ref:
		return copied, c.ref(copied)
	case ir.AddressOf:
		copied.Args[0] = c.place(e.Args[0])
		return copied, value{}
	}
	base := len(c.operands)
	for i, arg := range e.Args {
		var v value
		copied.Args[i], v = c.expr(arg)
		c.operands = append(c.operands, v)
	}
	c.keepsFloats = !c.substitutesFloats || c.sensitive[e]
	result, v := c.operation(copied, c.operands[base:])
	c.operands = c.operands[:base]
	return result, v
}

// operation specialises a copied expression whose operands have been specialised.
func (c *copier) operation(e *ir.Expr, operands []value) (*ir.Expr, value) {
	switch {
	case e.Op == ir.Call:
		return c.call(e, operands)
	case e.IsAccess():
		return c.access(e, operands)
	case isSizeQuery(e) && c.sizes[operands[0].handle] != nil && c.asksOfFirstLevel(e, operands):
		return e, value{scalars: c.sizes[operands[0].handle]}
	}
	if texel := c.wholeTexelRead(e, operands); texel != nil {
		return texel, value{}
	}
	if simpler, v := c.identity(e, operands); simpler != nil {
		return simpler, v
	}
	if e.Type != nil && allKnown(operands) {
		v := fold(e, operands)
		if v.known() || len(operands) > 0 && e.Args[0].Type.Leaf().IsFloat() {
			return e, v
		}
	}
	v := concatenate(e, operands)
	if v.empty() {
		v.affines = c.target.propagate(e, operands)
	}
	if !mayBeUndefined(e, operands) {
		for i, arg := range e.Args {
			e.Args[i] = c.substitute(arg, operands[i])
		}
	}
	return e, v
}

// mayBeUndefined reports whether an operation may have no defined result. A driver gives one answer when it sees
// constant operands and another when it does not, and effects were made to look right with the second.
func mayBeUndefined(e *ir.Expr, operands []value) bool {
	switch e.Name {
	case "pow":
		return true
	case "/", "%":
		return slices.Contains(operands[1].scalars, ir.Number{})
	case "smoothstep":
		return allKnown(operands[:2]) && operands[0].scalars[0].F >= operands[1].scalars[0].F
	}
	return false
}

// ref points a copied reference at the copy of its variable, or at the texture or sampler that a parameter
// stands for. It returns what is known of the variable.
func (c *copier) ref(e *ir.Expr) value {
	v := e.Var
	switch v.Space {
	case ir.Handle:
		return value{handle: v}
	case "":
		let := c.locals[v]
		e.Var = &let.Var
		if let.known.handle != nil {
			e.Var = let.known.handle
		}
		return let.known
	case ir.Function:
		e.Var = &c.locals[v].Var
	default:
		if known, ok := c.fixed[v]; ok {
			return known
		}
	}
	return c.env[v]
}

// substitute returns the constant for a known operand, where that is allowed, and otherwise the operand.
func (c *copier) substitute(e *ir.Expr, v value) *ir.Expr {
	if !v.known() || e.Type.IsAggregate() || e.Type.Leaf().IsFloat() && c.keepsFloats || !c.pure(e) {
		return e
	}
	*e = ir.Expr{Op: ir.Const, Type: e.Type, Pos: e.Pos, Values: v.scalars}
	return e
}

// place copies an expression that names memory.
func (c *copier) place(e *ir.Expr) *ir.Expr {
	if !e.IsAccess() {
		copied, _ := c.expr(e)
		return copied
	}
	copied := c.arena.Copy(e)
	copied.Args[0] = c.place(e.Args[0])
	if e.Op == ir.Index {
		index, v := c.expr(e.Args[1])
		copied.Args[1] = c.substitute(index, clampIndex(e, v))
	}
	return copied
}

// clampIndex keeps a known index within bounds, as the GPU would.
func clampIndex(access *ir.Expr, index value) value {
	if count := int64(access.Args[0].Type.Count); index.known() && count > 0 {
		return value{scalars: []ir.Number{{I: min(max(index.scalars[0].I, 0), count-1)}}}
	}
	return value{}
}

// access specialises a read of a member, of components or of an element.
func (c *copier) access(e *ir.Expr, operands []value) (*ir.Expr, value) {
	whole := operands[0]
	switch e.Op {
	case ir.Field:
		return e, whole.slice(e.Args[0].Type.Members[e.Member].First, e.Type.Scalars)
	case ir.Swizzle:
		return e, gather(len(e.Name), func(i int) (value, int) { return whole, ir.Component(e.Name[i]) })
	}
	index := clampIndex(e, operands[1])
	if !index.known() {
		return e, value{}
	}
	e.Args[1] = c.substitute(e.Args[1], index)
	element := whole.slice(int(index.scalars[0].I)*e.Type.Scalars, e.Type.Scalars)
	table := e.Root().Var
	if table != nil && table.Space == ir.Private && c.fixed[table].known() && element.known() && c.pure(e) {
		// If the table stayed, a driver would copy all of it for every pixel.
		return &ir.Expr{Op: ir.Const, Type: e.Type, Pos: e.Pos, Values: element.scalars}, element
	}
	return e, element
}

// concatenate returns what is known of a vector, array or struct that is built from parts.
func concatenate(e *ir.Expr, operands []value) value {
	if e.Op != ir.Construct || len(operands) < 2 && !e.Type.IsAggregate() {
		return value{}
	}
	arg := 0
	first := 0 // the index in the result of that operand's first scalar
	return gather(e.Type.Scalars, func(i int) (value, int) {
		for i-first >= e.Args[arg].Type.Scalars {
			first += e.Args[arg].Type.Scalars
			arg++
		}
		return operands[arg], i - first
	})
}

// identity applies an algebraic identity, such as x * 0 = 0, to drop the operands that a known one makes irrelevant.
// That is how a shader comes not to depend on the time, or not to read a texture. It returns nil if none applies.
func (c *copier) identity(e *ir.Expr, operands []value) (*ir.Expr, value) {
	keep := c.decidingOperand(e, operands)
	if keep < 0 || slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return arg != e.Args[keep] && !c.pure(arg) }) {
		return nil, value{}
	}
	if e.Name == "*" {
		// The zero stays the expression that it was, so that the driver sees no new constant.
		return ir.NewConstruct(e.Type, e.Args[keep]), value{scalars: make([]ir.Number, e.Type.Scalars)}
	}
	return e.Args[keep], operands[keep]
}

// decidingOperand returns the index of the operand that alone gives an operation's result, or -1.
func (c *copier) decidingOperand(e *ir.Expr, operands []value) int {
	switch e.Name {
	case "&&", "||":
		absorbing := func(v value) bool { return v.known() && v.truth() == (e.Name == "||") }
		if i := slices.IndexFunc(operands, absorbing); i >= 0 {
			return i
		}
		// A known operand is the neutral one, which leaves the result to the other.
		return slices.Index([]bool{operands[1].known(), operands[0].known()}, true)
	case "&":
		if e.Type.Leaf() == ir.Bool {
			return slices.IndexFunc(operands, func(v value) bool { return v.known() && ir.IsZero(v.scalars) })
		}
	case "*":
		hasMatrix := e.Args[0].Type.Kind == ir.Matrix || e.Args[1].Type.Kind == ir.Matrix
		if e.Type.Leaf().IsFloat() && !hasMatrix && operands[0].known() != operands[1].known() {
			return slices.IndexFunc(operands, func(v value) bool { return v.is(0) && !v.inexact })
		}
	case "select":
		if e.Args[2].Type.IsScalar() && operands[2].known() {
			return int(operands[2].scalars[0].I)
		}
	case "mix":
		if !operands[2].inexact || !c.keepsFloats {
			return slices.IndexFunc([]float64{0, 1}, operands[2].is)
		}
	}
	return -1
}
