package optimise

import (
	"math"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// fold evaluates an operation on known operands. It gives nothing where the result is sensitive to the last digits of
// an inexact operand, as that of floor is near a whole number and that of a hash is everywhere. Such operations are
// left to the GPU, so that the picture stays what it was.
func fold(e *ir.Expr, operands []value) value {
	if isImplementationDefined(e, operands) {
		return value{}
	}
	args := make([]ir.Expr, len(operands))
	constant := ir.Expr{Op: e.Op, Member: e.Member, Type: e.Type, Name: e.Name, Args: make([]*ir.Expr, len(operands))}
	for i, operand := range operands {
		args[i] = ir.Expr{Op: ir.Const, Type: e.Args[i].Type, Values: operand.scalars}
		constant.Args[i] = &args[i]
	}
	v := value{scalars: evaluate(constant)}
	if v.scalars == nil {
		return value{}
	}
	for i, operand := range operands {
		if !args[i].Type.Leaf().IsFloat() || !operand.inexact && !roundsQuotient(e, operands) {
			continue
		}
		for _, relativeError := range []float64{-4e-6, 4e-6} {
			args[i].Values = perturb(operand.scalars, relativeError)
			other := evaluate(constant)
			if !slices.EqualFunc(v.scalars, other, nearlyEqual) {
				return value{}
			}
			v.inexact = v.inexact || !slices.Equal(v.scalars, other)
		}
		args[i].Values = operand.scalars
	}
	v.inexact = v.inexact || e.Type.Leaf().IsFloat() && !isExact(e, operands, v.scalars)
	return v
}

// evaluate returns the scalars of an operation on constants, or nil if it has no value.
func evaluate(e ir.Expr) []ir.Number {
	if !e.Foldable() || e.Fold() != nil {
		return nil
	}
	return e.Values
}

// perturb returns floats that are moved by a relative error. A small absolute error is added, so that zero moves too.
func perturb(scalars []ir.Number, relativeError float64) []ir.Number {
	moved := slices.Clone(scalars)
	for i := range moved {
		moved[i].F += relativeError * (math.Abs(moved[i].F) + 0.05)
	}
	return moved
}

func nearlyEqual(a, b ir.Number) bool {
	return a.I == b.I && math.Abs(a.F-b.F) <= 1e-4*(1+math.Abs(a.F))
}

// isImplementationDefined reports whether WGSL leaves open what an operation gives for known operands.
func isImplementationDefined(e *ir.Expr, operands []value) bool {
	if e.Op != ir.Builtin || len(operands) < 2 {
		return false
	}
	for i := range e.Type.Scalars {
		arg := func(n int) float64 { return operands[n].scalars[i].F }
		switch {
		case e.Name == "pow" && (arg(0) < 0 || arg(0) == 0 && arg(1) <= 0),
			e.Name == "atan2" && arg(0) == 0 && arg(1) <= 0,
			e.Name == "clamp" && arg(1) > arg(2):
			return true
		}
	}
	return false
}

// roundsQuotient reports whether e is a remainder of floats that a GPU takes from a rounded quotient.
func roundsQuotient(e *ir.Expr, operands []value) bool {
	return e.Op == ir.Binary && e.Name == "%" && e.Type.Leaf().IsFloat() &&
		slices.ContainsFunc(operands[1].scalars, func(n ir.Number) bool { return !isPowerOfTwo(n.F) })
}

func isPowerOfTwo(x float64) bool {
	fraction, _ := math.Frexp(x)
	return math.Abs(fraction) == 0.5
}

// exactBuiltins only choose among their operands, or round them to whole numbers.
var exactBuiltins = []string{
	"abs", "ceil", "clamp", "floor", "max", "min", "round", "saturate", "select", "sign", "step", "trunc",
}

// isExact reports whether every GPU would get exactly that result from exact operands.
func isExact(e *ir.Expr, operands []value, result []ir.Number) bool {
	switch {
	case e.Op == ir.Builtin:
		return slices.Contains(exactBuiltins, e.Name) || operands[0].is(0) && (value{scalars: result}).is(0)
	case e.Op != ir.Binary:
		return true
	case e.Args[0].Type.Kind == ir.Matrix || e.Args[1].Type.Kind == ir.Matrix:
		return false
	}
	left, right := operands[0].scalars, operands[1].scalars
	for i, r := range result {
		a, b := left[i%len(left)].F, right[i%len(right)].F
		exact := e.Name == "+" && r.F == a+b || e.Name == "-" && r.F == a-b || e.Name == "*" && r.F == a*b ||
			e.Name == "/" && (a == 0 || isPowerOfTwo(b))
		if !exact {
			return false
		}
	}
	return true
}
