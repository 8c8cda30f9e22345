package glsl

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// GLSL leaves open how an operation rounds, and what it does with NaN. Yet a hash such as fract(sin(x) * 43758.5) turns
// the last digit into the picture, and shaders rely on a comparison to remove a NaN. So the functions in this file
// write some operations as Mesa's OpenGL compiler does, where its Vulkan compiler would do otherwise.

// reversed returns a vector with its components in the opposite order, in which OpenGL adds up a dot product.
func reversed(v *ir.Expr) *ir.Expr {
	if v.Type.Count < 3 {
		return v
	}
	return swizzle(v, "wzyx"[4-v.Type.Count:])
}

func (p *parser) dotProduct(a, b *ir.Expr) *ir.Expr {
	if a.Type.Count < 3 {
		return builtinExpr("dot", floatType, a, b)
	}
	return sumOfProducts(reversed(p.repeatable(a)), reversed(p.repeatable(b)))
}

// sumOfProducts multiplies each component or column of a by that component of b, and adds the results in order.
// Both must be repeatable.
func sumOfProducts(a, b *ir.Expr) *ir.Expr {
	sum := binaryExpr(part(a, 0), "*", part(b, 0))
	for i := 1; i < a.Type.Count; i++ {
		sum = binaryExpr(sum, "+", binaryExpr(part(a, i), "*", part(b, i)))
	}
	return sum
}

// rounded returns a call to a built-in function in OpenGL's form, or nil if that is the IR's own.
func (p *parser) rounded(function string, args []*ir.Expr) *ir.Expr {
	switch function {
	case "dot":
		return p.dotProduct(args[0], args[1])
	case "length":
		return builtinExpr("length", floatType, reversed(args[0]))
	case "distance":
		return builtinExpr("length", floatType, reversed(binaryExpr(args[0], "-", args[1])))
	case "normalize":
		v := p.repeatable(args[0])
		return binaryExpr(v, "*", builtinExpr("inverseSqrt", floatType, p.dotProduct(v.Clone(), v.Clone())))
	case "mix":
		from := p.repeatable(args[0])
		return binaryExpr(from, "+", binaryExpr(args[2], "*", binaryExpr(args[1], "-", from.Clone())))
	case "smoothstep":
		if args[0].Op == ir.Const && sameValue(args[0], args[1]) {
			return builtinExpr("step", args[2].Type, args[0], args[2])
		}
	}
	return nil
}

// orderedProduct returns a matrix product whose sums have three or four terms, and so depend on their order.
func (p *parser) orderedProduct(left, right *ir.Expr, result *ir.Type) *ir.Expr {
	left = p.repeatable(left)
	right = p.repeatable(right)
	switch {
	case left.Type.Kind == ir.Vector:
		return assemble(result, func(i int) *ir.Expr { return p.dotProduct(left.Clone(), part(right, i)) })
	case right.Type.Kind == ir.Matrix:
		return assemble(result, func(i int) *ir.Expr { return p.orderedProduct(left, part(right, i), result.Elem) })
	}
	return sumOfProducts(left, right)
}

// extreme returns test ? yes : no as a min or a max, if it is one of floats, and otherwise nil. Those give the other
// operand where one is NaN.
func extreme(test, yes, no *ir.Expr) *ir.Expr {
	if test.Op != ir.Binary || yes.Type != floatType || test.Name[0] != '<' && test.Name[0] != '>' {
		return nil
	}
	takesLess := test.Name[0] == '<'
	switch {
	case sameValue(test.Args[0], no) && sameValue(test.Args[1], yes):
		takesLess = !takesLess
	case !sameValue(test.Args[0], yes) || !sameValue(test.Args[1], no):
		return nil
	}
	if takesLess {
		return builtinExpr("min", floatType, test.Args...)
	}
	return builtinExpr("max", floatType, test.Args...)
}

// asAssignment returns an if statement such as if (x > 1.0) x = 1.0 as the assignment of a min or a max.
// It returns any other as it is.
func asAssignment(s *ir.Stmt) *ir.Stmt {
	if len(s.Body) != 1 || s.Body[0].Kind != ir.Assign || len(s.Else) > 0 {
		return s
	}
	if value := extreme(s.X, s.Body[0].Y, s.Body[0].X); value != nil {
		return ir.NewAssign(s.Body[0].X, value)
	}
	return s
}

// sameValue reports whether two expressions are written alike. Neither has side effects, so they then have one value.
func sameValue(a, b *ir.Expr) bool {
	return a.Op == b.Op && a.Type == b.Type && a.Var == b.Var && a.Func == b.Func && a.Member == b.Member &&
		(a.Op == ir.Const || a.Name == b.Name) && slices.Equal(a.Values, b.Values) &&
		slices.EqualFunc(a.Args, b.Args, sameValue)
}
