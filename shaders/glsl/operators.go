package glsl

import "github.com/weft/weft/shaders/ir"

func (p *parser) prefixOperator(op token, e *ir.Expr) *ir.Expr {
	t := e.Type
	allowed := isNumeric(t)
	switch op.Text {
	case "!":
		allowed = t == boolType
	case "~":
		allowed = allowed && t.Leaf().IsInt()
	}
	switch {
	case !allowed:
		p.fail(op.Pos, "%s cannot be applied to %s", op.Text, TypeName(t))
	case op.Text == "+":
		return e
	case op.Text == "-" && t.Kind == ir.Matrix:
		return binaryExpr(e, "*", float(-1, op.Pos))
	case op.Text == "-" && t.Leaf() == ir.U32:
		return binaryExpr(ir.Zero(t, op.Pos), "-", e)
	}
	return unaryExpr(op.Text, e, op.Pos)
}

// operator applies any binary operator but the two that short-circuit.
func (p *parser) operator(left *ir.Expr, op string, right *ir.Expr, at ir.Pos) *ir.Expr {
	var e *ir.Expr
	switch {
	case op == "==" || op == "!=" || op == "^^" && left.Type == boolType:
		e = p.equality(left, op == "==", right)
	case op == "^^" || !isNumeric(left.Type) || !isNumeric(right.Type):
	case ir.IsShift(op):
		e = shift(left, op, right)
	default:
		e = p.arithmetic(left, op, right)
	}
	if e == nil {
		p.fail(at, "%s cannot be applied to %s and %s", op, TypeName(left.Type), TypeName(right.Type))
	}
	return e
}

func shift(left *ir.Expr, op string, right *ir.Expr) *ir.Expr {
	if !left.Type.Leaf().IsInt() || !right.Type.Leaf().IsInt() ||
		!right.Type.IsScalar() && right.Type.Width() != left.Type.Width() {
		return nil
	}
	return binaryExpr(left, op, cast(right, left.Type.WithLeaf(ir.U32)))
}

// arithmetic applies an arithmetic, bitwise or relational operator to numbers. It returns nil if they do not suit it.
func (p *parser) arithmetic(left *ir.Expr, op string, right *ir.Expr) *ir.Expr {
	kind := max(left.Type.Leaf(), right.Type.Leaf())
	left = cast(left, left.Type.WithLeaf(kind))
	right = cast(right, right.Type.WithLeaf(kind))
	wider := left.Type
	if wider.IsScalar() {
		wider = right.Type
	}
	mixed := left.Type.IsScalar() || right.Type.IsScalar()
	hasMatrix := left.Type.Kind == ir.Matrix || right.Type.Kind == ir.Matrix
	switch {
	case op == "*" && hasMatrix && !mixed:
		return p.matrixProduct(left, right)
	case !mixed && left.Type != right.Type, ir.IsComparison(op) && !wider.IsScalar():
		return nil
	case op == "%" || op == "&" || op == "|" || op == "^":
		if !kind.IsInt() {
			return nil
		}
		return binaryExpr(cast(left, wider), op, cast(right, wider))
	case hasMatrix && op != "*" && (mixed || op == "/"):
		return p.byColumns(left, op, right, wider)
	case op == "*" && wider.Kind == ir.Vector:
		// The bundled compiler would swap the operands, which changes how a driver groups them.
		left = cast(left, wider)
	}
	return binaryExpr(left, op, right)
}

// matrixProduct multiplies as linear algebra does. A vector is a row on the left and a column on the right.
func (p *parser) matrixProduct(left, right *ir.Expr) *ir.Expr {
	e := ir.NewBinary(left, "*", right)
	rightRows := right.Type.Count
	if right.Type.Kind == ir.Matrix {
		rightRows = right.Type.Elem.Count
	}
	switch {
	case left.Type.Count != rightRows:
		return nil
	case left.Type.Kind == ir.Vector:
		e.Type = ir.VectorOf(ir.F32, right.Type.Count)
	case right.Type.Kind == ir.Vector:
		e.Type = left.Type.Elem
	default:
		e.Type = ir.MatrixOf(ir.F32, right.Type.Count, left.Type.Elem.Count)
	}
	if rightRows > 2 {
		return p.orderedProduct(left, right, e.Type)
	}
	return folded(e)
}

// byColumns applies an operator to each column of a matrix, where the IR has no such operator for matrices.
func (p *parser) byColumns(left *ir.Expr, op string, right *ir.Expr, matrix *ir.Type) *ir.Expr {
	left = p.repeatable(left)
	right = p.repeatable(right)
	column := func(operand *ir.Expr, i int) *ir.Expr {
		if operand.Type.IsScalar() {
			return operand.Clone()
		}
		return part(operand, i)
	}
	return assemble(matrix, func(i int) *ir.Expr { return binaryExpr(column(left, i), op, column(right, i)) })
}

// equality compares whole values, and gives one bool. It returns nil if they have no type in common.
func (p *parser) equality(left *ir.Expr, equal bool, right *ir.Expr) *ir.Expr {
	t := left.Type
	if converts(t, right.Type) {
		t = right.Type
	}
	if !converts(right.Type, t) || !t.Constructible {
		return nil
	}
	left = p.convert(left, t)
	right = p.convert(right, t)
	if t.Width() == 0 {
		p.requireValue(t, left.Pos)
		left = p.repeatable(left)
		right = p.repeatable(right)
	}
	if equal {
		return compare(left, "==", right, "all", "&&")
	}
	return compare(left, "!=", right, "any", "||")
}

// compare applies op to every scalar, and joins the results with reduce within a vector and with join otherwise.
func compare(left *ir.Expr, op string, right *ir.Expr, reduce, join string) *ir.Expr {
	switch {
	case left.Type.IsScalar():
		return binaryExpr(left, op, right)
	case left.Type.Kind == ir.Vector:
		return builtinExpr(reduce, boolType, binaryExpr(left, op, right))
	}
	// The halves are joined, so that a long array does not make a deep expression.
	var parts func(first, count int) *ir.Expr
	parts = func(first, count int) *ir.Expr {
		if count == 1 {
			return compare(part(left, first), op, part(right, first), reduce, join)
		}
		return binaryExpr(parts(first, count/2), join, parts(first+count/2, count-count/2))
	}
	return parts(0, partCount(left.Type))
}
