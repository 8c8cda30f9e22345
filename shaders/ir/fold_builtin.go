package ir

import (
	"math"
	"math/bits"
	"slices"
)

type evaluator func(call *Expr) []Number

// evaluators holds the built-in functions that a constant expression may call.
var evaluators = map[string]evaluator{
	"acos": float1(math.Acos), "acosh": float1(math.Acosh), "asin": float1(math.Asin), "asinh": float1(math.Asinh),
	"atan": float1(math.Atan), "atanh": float1(math.Atanh), "cos": float1(math.Cos), "cosh": float1(math.Cosh),
	"sin": float1(math.Sin), "sinh": float1(math.Sinh), "tan": float1(math.Tan), "tanh": float1(math.Tanh),
	"exp": float1(math.Exp), "exp2": float1(math.Exp2), "log": float1(math.Log), "log2": float1(math.Log2),
	"ceil": float1(math.Ceil), "floor": float1(math.Floor), "round": float1(math.RoundToEven),
	"trunc": float1(math.Trunc), "sqrt": float1(math.Sqrt),
	"degrees":     float1(func(x float64) float64 { return x * 180 / math.Pi }),
	"radians":     float1(func(x float64) float64 { return x * math.Pi / 180 }),
	"fract":       float1(func(x float64) float64 { return x - math.Floor(x) }),
	"inverseSqrt": float1(func(x float64) float64 { return 1 / math.Sqrt(x) }),
	"saturate":    float1(saturate),
	"atan2":       float3(func(y, x, _ float64) float64 { return math.Atan2(y, x) }),
	"pow":         float3(func(x, y, _ float64) float64 { return math.Pow(x, y) }),
	"step":        float3(func(edge, x, _ float64) float64 { return float64(Truth(edge <= x).I) }),
	"fma":         float3(math.FMA),
	"mix":         float3(func(a, b, t float64) float64 { return a*(1-t) + b*t }),
	"smoothstep": float3(func(low, high, x float64) float64 {
		t := saturate((x - low) / (high - low))
		return t * t * (3 - 2*t)
	}),

	"abs":   componentWise(func(a, _, _ Number) Number { return Number{max(a.I, -a.I), math.Abs(a.F)} }),
	"sign":  componentWise(func(a, _, _ Number) Number { return Number{min(max(a.I, -1), 1), sign(a.F)} }),
	"min":   componentWise(func(a, b, _ Number) Number { return Number{min(a.I, b.I), min(a.F, b.F)} }),
	"max":   componentWise(func(a, b, _ Number) Number { return Number{max(a.I, b.I), max(a.F, b.F)} }),
	"clamp": componentWise(clamp),
	"ldexp": componentWise(func(x, exp, _ Number) Number { return Number{F: math.Ldexp(x.F, int(exp.I))} }),
	"select": componentWise(func(no, yes, pick Number) Number {
		return [2]Number{no, yes}[pick.I]
	}),

	"countOneBits":       bits1(bits.OnesCount32),
	"countLeadingZeros":  bits1(bits.LeadingZeros32),
	"countTrailingZeros": bits1(bits.TrailingZeros32),
	"reverseBits":        bits1(func(x uint32) int { return int(bits.Reverse32(x)) }),
	"firstTrailingBit":   bits1(func(x uint32) int { return bits.Len32(x&-x) - 1 }),
	"firstLeadingBit": componentWise(func(x, _, _ Number) Number {
		return Number{I: int64(bits.Len32(uint32(max(x.I, ^x.I)))) - 1}
	}),
	"extractBits": perScalar(extractBits),
	"insertBits":  perScalar(insertBits),

	"all":         perScalar(allTrue),
	"any":         perScalar(func(e *Expr, _ int) Number { return Truth(!IsZero(e.Args[0].Values)) }),
	"dot":         perScalar(func(e *Expr, _ int) Number { return e.dot(0, 1) }),
	"length":      perScalar(func(e *Expr, _ int) Number { return Number{F: math.Sqrt(e.dot(0, 0).F)} }),
	"normalize":   perScalar(normalize),
	"reflect":     perScalar(reflect),
	"distance":    perScalar(distance),
	"cross":       perScalar(cross),
	"faceForward": perScalar(faceForward),
	"refract":     perScalar(refract),
	"transpose":   perScalar(transpose),
	"determinant": perScalar(func(e *Expr, _ int) Number { return Number{F: minor(e.Args[0], 0, 0)} }),

	"pack4x8unorm":   perScalar(pack4x8unorm),
	"unpack4x8unorm": perScalar(unpack4x8unorm),
}

// perScalar returns the evaluator of a function in which each scalar of the result may depend on whole operands.
func perScalar(f func(call *Expr, i int) Number) evaluator {
	return func(e *Expr) []Number { return e.each(func(i int) Number { return f(e, i) }) }
}

// componentWise returns the evaluator of a function of up to three operands that works component by component.
func componentWise(f func(a, b, c Number) Number) evaluator {
	return perScalar(func(e *Expr, i int) Number {
		var in [3]Number
		for operand := range e.Args {
			in[operand] = e.arg(operand, i)
		}
		return f(in[0], in[1], in[2])
	})
}

func float3(f func(a, b, c float64) float64) evaluator {
	return componentWise(func(a, b, c Number) Number { return Number{F: f(a.F, b.F, c.F)} })
}

func float1(f func(float64) float64) evaluator {
	return float3(func(x, _, _ float64) float64 { return f(x) })
}

func bits1(f func(uint32) int) evaluator {
	return componentWise(func(x, _, _ Number) Number { return Number{I: int64(f(uint32(x.I)))} })
}

func clamp(x, low, high Number) Number {
	return Number{min(max(x.I, low.I), high.I), min(max(x.F, low.F), high.F)}
}

func saturate(x float64) float64 { return min(max(x, 0), 1) }

func sign(x float64) float64 { return float64(Truth(x > 0).I - Truth(x < 0).I) }

func (e *Expr) dot(left, right int) (sum Number) {
	for i, a := range e.Args[left].Values {
		b := e.arg(right, i)
		sum = Number{sum.I + a.I*b.I, sum.F + a.F*b.F}
	}
	return sum
}

// bitField returns the offset and count that end e's operands, clamped to 32 bits.
func (e *Expr) bitField() (offset, count int64) {
	offset = min(e.arg(len(e.Args)-2, 0).I, 32)
	return offset, min(e.arg(len(e.Args)-1, 0).I, 32-offset)
}

func extractBits(e *Expr, i int) Number {
	offset, count := e.bitField()
	if count > 0 && e.Type.Leaf() == I32 {
		return Number{I: e.arg(0, i).I << (64 - offset - count) >> (64 - count)}
	}
	return Number{I: e.arg(0, i).I >> offset & (1<<count - 1)}
}

func insertBits(e *Expr, i int) Number {
	offset, count := e.bitField()
	mask := (int64(1)<<count - 1) << offset
	return Number{I: e.arg(0, i).I&^mask | e.arg(1, i).I<<offset&mask}
}

func allTrue(e *Expr, _ int) Number { return Truth(!slices.Contains(e.Args[0].Values, Truth(false))) }

func normalize(e *Expr, i int) Number { return Number{F: e.arg(0, i).F / math.Sqrt(e.dot(0, 0).F)} }

func reflect(e *Expr, i int) Number { return Number{F: e.arg(0, i).F - 2*e.dot(0, 1).F*e.arg(1, i).F} }

func distance(e *Expr, _ int) (length Number) {
	for i, a := range e.Args[0].Values {
		length.F = math.Hypot(length.F, a.F-e.arg(1, i).F)
	}
	return length
}

func cross(e *Expr, i int) Number {
	return Number{F: e.arg(0, i+1).F*e.arg(1, i+2).F - e.arg(0, i+2).F*e.arg(1, i+1).F}
}

func faceForward(e *Expr, i int) Number {
	if e.dot(1, 2).F < 0 {
		return e.arg(0, i)
	}
	return Number{F: -e.arg(0, i).F}
}

func refract(e *Expr, i int) Number {
	cos := e.dot(0, 1).F
	eta := e.arg(2, 0).F
	k := 1 - eta*eta*(1-cos*cos)
	if k < 0 {
		return Number{}
	}
	return Number{F: eta*e.arg(0, i).F - (eta*cos+math.Sqrt(k))*e.arg(1, i).F}
}

func transpose(e *Expr, i int) Number {
	rows := e.Type.Elem.Count
	return e.arg(0, i%rows*e.Type.Count+i/rows)
}

// minor returns the determinant of the part of m that starts at a column, without the rows whose bits are set in taken.
func minor(m *Expr, column int, taken uint) float64 {
	n := m.Type.Count
	if column == n {
		return 1
	}
	sum := 0.0
	factor := 1.0
	for row := range n {
		if taken&(1<<row) == 0 {
			sum += factor * m.Values[column*n+row].F * minor(m, column+1, taken|1<<row)
			factor = -factor
		}
	}
	return sum
}

func unpack4x8unorm(e *Expr, i int) Number {
	return Number{F: float64(uint8(e.arg(0, 0).I>>(8*i))) / 255}
}

func pack4x8unorm(e *Expr, _ int) (packed Number) {
	for i, n := range e.Args[0].Values {
		packed.I |= int64(0.5+255*saturate(n.F)) << (8 * i)
	}
	return packed
}
