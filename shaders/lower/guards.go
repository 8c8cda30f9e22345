package lower

import (
	"math"
	"slices"
	"strconv"

	"github.com/weft/weft/shaders/ir"
)

// WGSL defines the result of every integer operation. The bundled compiler passes several of them to the driver
// unchanged, and SPIR-V, HLSL or Metal leaves those undefined for some operands. A guard is code that keeps the
// operands in the range where all agree. It is left out where the operands are seen to be in that range.

// guard returns e, whose operands are lowered, in a form that gives WGSL's result on every driver.
func (r *rewriter) guard(e *ir.Expr) *ir.Expr {
	switch e.Op {
	case ir.Binary:
		return r.guardBinary(e)
	case ir.Construct:
		if !r.unguarded {
			saturateConversion(e)
		}
	case ir.Bitcast:
		return r.halfBitcast(e)
	case ir.Builtin:
		return r.builtin(e)
	}
	return e
}

func (r *rewriter) guardBinary(e *ir.Expr) *ir.Expr {
	switch {
	case r.unguarded && (e.Name != "%" || e.Type.Leaf() != ir.I32):
	case !guardsBothOperands(e.Name, e.Type, e.Args[1]):
		e.Args[1] = guardRightOperand(e.Name, e.Args[1])
	case e.Name == "/":
		return r.signedQuotient(e)
	default:
		return r.signedRemainder(e)
	}
	return e
}

// guardsBothOperands reports whether guardRightOperand is not enough for an operation with a result of type t.
func guardsBothOperands(op string, t *ir.Type, right *ir.Expr) bool {
	if !ir.IsDivision(op) || t.Leaf() != ir.I32 {
		return false
	}
	return op == "%" || !isPositive(right) && !everyScalar(right, func(n ir.Number) bool { return n.I != -1 })
}

// guardRightOperand returns the right operand of op in a form for which every driver gives WGSL's result.
func guardRightOperand(op string, right *ir.Expr) *ir.Expr {
	switch {
	case ir.IsShift(op):
		return wrapShift(right)
	case !ir.IsDivision(op) || !right.Type.Leaf().IsInt() || isPositive(right):
		return right
	case right.Op == ir.Const:
		return folded(ir.NewBuiltin("select", right, integerLike(right, 1), equals(right, 0)))
	}
	return ir.NewBuiltin("max", right, integerLike(right, 1)) // the divisor is unsigned
}

// wrapShift takes the number of bits to shift by modulo 32.
func wrapShift(bits *ir.Expr) *ir.Expr {
	inRange := func(n ir.Number) bool { return n.I < ir.IntBits }
	if everyScalar(bits, inRange) || bits.Op == ir.Binary && bits.Name == "&" && everyScalar(bits.Args[1], inRange) {
		return bits
	}
	return folded(ir.NewBinary(bits, "&", integerLike(bits, ir.IntBits-1)))
}

// signedQuotient divides by 1 in place of 0 and -1, and then multiplies by -1 where the divisor was that.
//
// The guard looks at the divisor alone, so nothing is left of it once tuning has made that a constant. A test of
// the dividend would leave a constant vector of booleans, which NVIDIA's driver compiles wrongly.
func (r *rewriter) signedQuotient(e *ir.Expr) *ir.Expr {
	r.makeRepeatable(e, e.Args[1])
	divisor := e.Args[1]
	signs := folded(ir.NewBuiltin("select", integerLike(divisor, 1), integerLike(divisor, -1), equals(divisor, -1)))
	e.Args[1] = safeDivisor(divisor)
	return ir.NewBinary(e, "*", signs)
}

// signedRemainder computes a remainder from a quotient, because Vulkan leaves it undefined for a negative operand.
// It divides by 1 in place of 0 and -1, since WGSL's remainder is 0 for all three.
func (r *rewriter) signedRemainder(e *ir.Expr) *ir.Expr {
	if !r.unguarded && !isPositive(e.Args[1]) {
		r.makeRepeatable(e, e.Args[1])
		e.Args[1] = safeDivisor(e.Args[1])
	}
	splatOperands(e)
	return r.polyfill(e, "remainder"+strconv.Itoa(e.Type.Scalars))
}

// safeDivisor returns a signed divisor with 1 in place of 0 and -1. The divisor must be repeatable.
func safeDivisor(divisor *ir.Expr) *ir.Expr {
	undefined := folded(ir.NewBinary(equals(divisor, 0), "|", equals(divisor, -1)))
	return folded(ir.NewBuiltin("select", divisor, integerLike(divisor, 1), undefined))
}

// splatOperands converts a scalar operand of a vector operation to a vector.
func splatOperands(e *ir.Expr) {
	for i, arg := range e.Args {
		if arg.Type != e.Type {
			e.Args[i] = folded(ir.NewConstruct(e.Type, arg))
		}
	}
}

// clampBitField keeps the offset and count, which are the last arguments of extractBits and insertBits, within 32 bits.
func (r *rewriter) clampBitField(e *ir.Expr) {
	field := e.Args[len(e.Args)-2:]
	r.makeRepeatable(e, field[0])
	offset := folded(ir.NewBuiltin("min", field[0], integerLike(field[0], ir.IntBits)))
	room := folded(ir.NewBinary(integerLike(offset, ir.IntBits), "-", offset.Clone()))
	field[0] = offset
	field[1] = folded(ir.NewBuiltin("min", field[1], room))
}

// orderedClamp writes a clamp of integers as WGSL defines it, unless its low bound is known not to be above its high
// one. Drivers use the same two instructions for both forms.
func orderedClamp(e *ir.Expr) *ir.Expr {
	if !e.Type.Leaf().IsInt() {
		return e
	}
	x, low, high := e.Args[0], e.Args[1], e.Args[2]
	if everyScalar(folded(ir.NewBinary(low, "<=", high)), func(n ir.Number) bool { return n == ir.Truth(true) }) {
		return e
	}
	return ir.NewBuiltin("min", folded(ir.NewBuiltin("max", x, low)), high)
}

// unsignedLeadingBit computes firstLeadingBit of an unsigned integer from its leading zeros.
// On Metal, the bundled compiler's own code takes 0xffffffff for -1, and finds no bit in it.
func unsignedLeadingBit(e *ir.Expr) *ir.Expr {
	if e.Type.Leaf() != ir.U32 {
		return e
	}
	e.Name = "countLeadingZeros"
	return ir.NewBinary(integerLike(e, ir.IntBits-1), "-", e)
}

// saturateConversion clamps a float before it is converted to an integer, so that u32(-1.0) is 0.
func saturateConversion(e *ir.Expr) {
	if len(e.Args) != 1 || e.Type.Width() == 0 || !e.Type.Leaf().IsInt() || e.Args[0].Type.Leaf() != ir.F32 {
		return
	}
	x := e.Args[0]
	low, high := ir.IntRange(ir.F32, e.Type.Leaf())
	inRange := func(n ir.Number) bool { return n.F >= low && n.F <= high }
	if x.Op == ir.Builtin && x.Name == "clamp" && everyScalar(x.Args[1], inRange) && everyScalar(x.Args[2], inRange) {
		return
	}
	bound := func(value float64) *ir.Expr { return ir.Splat(x.Type, ir.Number{F: value}, x.Pos) }
	e.Args[0] = ir.NewBuiltin("clamp", x, bound(low), bound(high))
}

// guardTexel keeps a driver from taking a constant term of a load's coordinates for the offset of its instruction.
// NVIDIA's compiles a load from 7 - y as one from -y with an offset of 7, and then gives zero, because -y is outside
// the texture. The term may be in any variable, or appear only through tuning, so every sum is taken to have one.
func guardTexel(load *ir.Expr) {
	texel := load.Args[1]
	fromFloats := texel.Op == ir.Construct && len(texel.Args) == 1 && texel.Args[0].Type.Leaf().IsFloat()
	switch {
	case texel.Op == ir.Const || fromFloats:
	case texel.Op == ir.Builtin && slices.Contains([]string{"abs", "clamp", "max", "min"}, texel.Name):
	case texel.Type.Leaf() == ir.I32:
		load.Args[1] = ir.NewBuiltin("max", texel, integerLike(texel, -1))
	default:
		load.Args[1] = ir.NewBuiltin("min", texel, integerLike(texel, math.MaxInt32))
	}
}

// isPositive reports whether the form of an integer expression shows that it is above 0, as that of max(n, 1) does.
func isPositive(e *ir.Expr) bool {
	if e.Op == ir.Builtin && e.Name == "max" {
		return slices.ContainsFunc(e.Args, isPositive)
	}
	return everyScalar(e, func(n ir.Number) bool { return n.I > 0 })
}

// everyScalar reports whether e is a constant whose scalars all pass a test.
func everyScalar(e *ir.Expr, test func(ir.Number) bool) bool {
	return e.Op == ir.Const && !slices.ContainsFunc(e.Values, func(n ir.Number) bool { return !test(n) })
}

// integerLike returns n as a constant with the type and position of e.
func integerLike(e *ir.Expr, n int64) *ir.Expr { return ir.Splat(e.Type, ir.Number{I: n}, e.Pos) }

// equals returns a comparison of a copy of e with n.
func equals(e *ir.Expr, n int64) *ir.Expr {
	return folded(ir.NewBinary(e.Clone(), "==", integerLike(e, n)))
}

// folded returns e, replaced by its value if its operands are constants and it has one.
func folded(e *ir.Expr) *ir.Expr {
	if e.Foldable() {
		_ = e.Fold() // an operation without a value is left to the GPU
	}
	return e
}
