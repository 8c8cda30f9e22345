package optimise

import (
	"math"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// Interval arithmetic takes the operands of an operation to be independent. The functions in this file give closer
// bounds for the common idioms in which they are not.

// findBounds returns the bounds of an operation on scalars.
func (t *term) findBounds() interval {
	divisor, isRemainder := t.modulus()
	switch {
	case isRemainder && t.kind.IsInt():
		return remainder(t.inputs[0].bounds, divisor)
	case isRemainder:
		size := min(t.inputs[0].bounds.magnitude(), maxWhole*divisor.high)
		return interval{low: 0, high: divisor.high}.widened(size)
	case t.dividesByLength():
		return interval{low: -1, high: 1}.approximate()
	}
	return scalarBounds(t.op, t.kind, boundsOf(t.inputs))
}

// modulus returns the bounds of b if the term is a - b * q, in which b is positive and q is the whole part of a / b.
func (t *term) modulus() (interval, bool) {
	if !t.is(ir.Binary, "-") {
		return interval{}, false
	}
	a, taken := t.inputs[0], t.inputs[1]
	if taken.is(ir.Builtin, "floor") && taken.inputs[0] == a {
		return interval{1, 1, true}, true
	}
	if !taken.is(ir.Binary, "*") {
		return interval{}, false
	}
	for i, q := range taken.inputs {
		b := taken.inputs[1-i]
		if t.kind == ir.F32 && q.is(ir.Builtin, "floor") {
			q = q.inputs[0]
		} else if t.kind == ir.F32 {
			continue
		}
		if b.bounds.low > 0 && q.isQuotient(a, b) {
			return b.bounds, true
		}
	}
	return interval{}, false
}

// isQuotient reports whether the term is a / b, or a times a number that is 1 / b.
func (t *term) isQuotient(a, b *term) bool {
	if t.is(ir.Binary, "*") && t.kind == ir.F32 && t.inputs[0] == a {
		inverse := t.inputs[1].bounds
		return inverse.isPoint() && b.bounds.isPoint() && math.Abs(inverse.low*b.bounds.low-1) < 2e-7
	}
	return t.is(ir.Binary, "/") && t.inputs[0] == a && t.inputs[1] == b
}

// dividesByLength reports whether the term is a component of a vector, over that vector's length.
func (t *term) dividesByLength() bool {
	if !t.is(ir.Binary, "/") || t.inputs[1].op == nil || t.inputs[1].op.Name != "length" || t.inputs[1].isConstant() {
		return false
	}
	return slices.Contains(t.inputs[1].inputs[0].inputs, t.inputs[0])
}
