package optimise

import (
	"math"

	"github.com/weft/weft/shaders/ir"
)

// interval holds every value that a scalar can have on any GPU. A bool is 0 or 1.
type interval struct {
	low, high float64
	whole     bool // all the values are whole numbers
}

// maxWhole is the limit below which a float holds every whole number.
const maxWhole = 1 << 24

var unbounded = interval{low: math.Inf(-1), high: math.Inf(1)}

// rangeOf returns all the values of a kind of scalar.
func rangeOf(kind ir.Kind) interval {
	switch kind {
	case ir.Bool:
		return interval{0, 1, true}
	case ir.I32:
		return interval{math.MinInt32, math.MaxInt32, true}
	case ir.U32:
		return interval{0, math.MaxUint32, true}
	}
	return unbounded
}

func exactly(n ir.Number) interval {
	x := n.F + float64(n.I)
	return interval{x, x, x == math.Trunc(x)}
}

func (a interval) isPoint() bool      { return a.low == a.high }
func (a interval) magnitude() float64 { return max(-a.low, a.high) }
func (a interval) holdsZero() bool    { return a.low <= 0 && a.high >= 0 }

// count returns the number of values in an interval of whole numbers.
func (a interval) count() float64 { return a.high - a.low + 1 }

// isExact reports whether a float and an integer can both hold each of the values.
func (a interval) isExact() bool { return a.whole && a.magnitude() < maxWhole }

func (a interval) within(b interval) bool { return a.low >= b.low && a.high <= b.high }

func (a interval) union(b interval) interval {
	return interval{min(a.low, b.low), max(a.high, b.high), a.whole && b.whole}
}

func (a interval) negated() interval { return interval{-a.high, -a.low, a.whole} }

func (a interval) abs() interval {
	return interval{max(a.low, -a.high, 0), a.magnitude(), a.whole}
}

// through returns the results of a function that never falls.
func (a interval) through(f func(float64) float64) interval {
	return interval{low: f(a.low), high: f(a.high)}
}

func (a interval) rounded(f func(float64) float64) interval {
	return interval{f(a.low), f(a.high), true}
}

// corners returns the results of a function that is monotonic in each operand.
func corners(a, b interval, f func(x, y float64) float64) interval {
	p, q, r, s := f(a.low, b.low), f(a.low, b.high), f(a.high, b.low), f(a.high, b.high)
	return interval{min(p, q, r, s), max(p, q, r, s), a.whole && b.whole}
}

// widened allows for the errors of a GPU's arithmetic on operands of some size. That includes a driver's freedom to
// reorder a sum. Whole numbers that a float can hold have no errors.
func (a interval) widened(size float64) interval {
	if a.whole && max(size, a.magnitude()) < maxWhole {
		return a
	}
	margin := 2e-6 * max(size, a.magnitude())
	if math.IsNaN(a.low+a.high+margin) || a.magnitude() > math.MaxFloat32 {
		return unbounded
	}
	return interval{low: a.low - margin, high: a.high + margin}
}

func sum(a, b interval) interval {
	return interval{a.low + b.low, a.high + b.high, a.whole && b.whole}.widened(max(a.magnitude(), b.magnitude()))
}

func product(a, b interval) interval {
	return corners(a, b, func(x, y float64) float64 { return x * y }).widened(0)
}

// approximate allows for the error of a function that a GPU only approximates.
func (a interval) approximate() interval {
	a.whole = false
	return a.widened(500 * (1 + a.magnitude()))
}

// remainder returns the results of a % b.
func remainder(a, b interval) interval {
	most := b.magnitude()
	if a.whole && b.whole && !b.holdsZero() {
		most--
	}
	result := interval{-most, most, a.whole && b.whole}
	if a.low >= 0 {
		result.low = 0
	}
	return result
}

// scalarBounds returns the results of an operation on scalars, whose own result has that kind.
func scalarBounds(e *ir.Expr, kind ir.Kind, args []interval) interval {
	var result interval
	switch {
	case e.Op == ir.Construct && kind == ir.F32:
		result = args[0].widened(0)
	case e.Op == ir.Construct && kind != ir.Bool:
		result = args[0].rounded(math.Trunc)
	case e.Op == ir.Unary && e.Name == "-":
		result = args[0].negated()
	case e.Op == ir.Unary && kind == ir.Bool:
		result = interval{1 - args[0].high, 1 - args[0].low, true}
	case e.Op == ir.Binary && kind == ir.Bool:
		result = truthBounds(e.Name, args[0], args[1])
	case e.Op == ir.Binary && kind == ir.F32:
		result = floatBounds(e.Name, args[0], args[1])
	case e.Op == ir.Binary:
		result = integerBounds(e.Name, args[0], args[1])
	case e.Op == ir.Builtin:
		result = builtinBounds(e.Name, args)
	default:
		result = unbounded
	}
	all := rangeOf(kind)
	if !result.within(all) {
		return all // An integer may have wrapped around.
	}
	result.whole = result.whole || all.whole
	return result
}

// truthBounds returns the results of a comparison or a logical operation.
func truthBounds(op string, a, b interval) interval {
	decide := func(always, never bool) interval {
		return interval{float64(ir.Truth(always).I), float64(ir.Truth(!never).I), true}
	}
	apart := a.high < b.low || a.low > b.high
	switch op {
	case "<":
		return decide(a.high < b.low, a.low >= b.high)
	case "<=":
		return decide(a.high <= b.low, a.low > b.high)
	case ">":
		return truthBounds("<", b, a)
	case ">=":
		return truthBounds("<=", b, a)
	case "==":
		return decide(a.isPoint() && b.isPoint() && !apart, apart)
	case "!=":
		return decide(apart, a.isPoint() && b.isPoint() && !apart)
	case "&&", "&":
		return corners(a, b, math.Min)
	}
	return corners(a, b, math.Max)
}

func floatBounds(op string, a, b interval) interval {
	switch {
	case op == "+":
		return sum(a, b)
	case op == "-":
		return sum(a, b.negated())
	case op == "*":
		return product(a, b)
	case b.holdsZero():
		return unbounded
	case op == "/":
		return product(a, interval{low: 1 / b.high, high: 1 / b.low})
	}
	// A GPU takes a remainder from a rounded quotient, and may give it the sign of either operand.
	return interval{low: -b.magnitude(), high: b.magnitude()}.widened(min(a.magnitude(), maxWhole*b.magnitude()))
}

func integerBounds(op string, a, b interval) interval {
	switch {
	case op == "+":
		return interval{a.low + b.low, a.high + b.high, true}
	case op == "-":
		return interval{a.low - b.high, a.high - b.low, true}
	case op == "*":
		return corners(a, b, func(x, y float64) float64 { return x * y })
	case op == "/" && !b.holdsZero():
		return corners(a, b, func(x, y float64) float64 { return math.Trunc(x / y) })
	case op == "%" && a.low >= 0 && b.low > 0:
		return remainder(a, b)
	case op == ">>" && b.high < ir.IntBits:
		return corners(a, b, func(x, bits float64) float64 { return math.Floor(math.Ldexp(x, -int(bits))) })
	case op == "&" && b.low >= 0:
		return interval{0, b.high, true}
	}
	return unbounded
}

// roundings are the built-in functions that give whole numbers.
var roundings = map[string]func(float64) float64{
	"floor": math.Floor, "ceil": math.Ceil, "trunc": math.Trunc, "round": math.RoundToEven,
}

// builtinBounds returns the results of a built-in function of scalars.
func builtinBounds(name string, args []interval) interval {
	a := args[0]
	if round := roundings[name]; round != nil {
		return a.rounded(round)
	}
	switch name {
	case "abs":
		return a.abs()
	case "min":
		return corners(a, args[1], math.Min)
	case "max":
		return corners(a, args[1], math.Max)
	case "clamp":
		return clampBounds(a, args[1], args[2])
	case "select":
		return a.union(args[1])
	case "mix":
		return mixBounds(a, args[1], args[2])
	case "fma":
		return sum(product(a, args[1]), args[2])
	case "fract", "saturate", "smoothstep":
		return interval{low: 0, high: 1}.widened(0)
	case "step":
		return interval{0, 1, true}
	case "sign":
		return interval{-1, 1, true}
	}
	return transcendentalBounds(name, args).approximate()
}

func clampBounds(x, low, high interval) interval {
	if low.high > high.low {
		return x.union(low).union(high) // Drivers differ on bounds that are out of order.
	}
	return corners(corners(x, low, math.Max), high, math.Min)
}

func mixBounds(a, b, t interval) interval {
	excess := max(-t.low, t.high-1, 0) // how far the mixture may go past its ends
	ends := a.union(b)
	beyond := excess * (ends.high - ends.low)
	return interval{low: ends.low - beyond, high: ends.high + beyond}.widened(4 * ends.magnitude())
}

func transcendentalBounds(name string, args []interval) interval {
	a := args[0]
	switch {
	case name == "sin":
		return waveBounds(a, math.Sin)
	case name == "cos":
		return waveBounds(a, math.Cos)
	case name == "atan" || name == "atan2":
		return interval{low: -math.Pi, high: math.Pi}
	case name == "exp":
		return a.through(math.Exp)
	case name == "exp2":
		return a.through(math.Exp2)
	case name == "sqrt" && a.low >= 0:
		return a.through(math.Sqrt)
	case name == "pow" && a.low > 0:
		return corners(a, args[1], math.Pow)
	}
	return unbounded
}

// waveBounds returns the results of a sine or a cosine, whose slope is at most 1.
func waveBounds(a interval, wave func(float64) float64) interval {
	const accurateUpTo = 1000
	if a.magnitude() > accurateUpTo {
		return interval{low: -1, high: 1}
	}
	middle := wave((a.low + a.high) / 2)
	reach := (a.high - a.low) / 2
	return interval{low: max(middle-reach, -1), high: min(middle+reach, 1)}
}

// vectorBounds returns the results for one float of an operation that does not work on each component alone. The
// operands are given scalar by scalar.
func vectorBounds(e *ir.Expr, index int, args []interval) interval {
	split := e.Args[0].Type.Scalars
	dot := func(count int, pair func(i int) (int, int)) interval {
		total := interval{whole: true}
		for i := range count {
			left, right := pair(i)
			total = sum(total, product(args[left], args[split+right]))
		}
		return total
	}
	switch {
	case e.Name == "dot":
		return dot(split, func(i int) (int, int) { return i, i })
	case e.Name == "*" && e.Args[0].Type.Kind == ir.Matrix && e.Type.Kind == ir.Vector:
		return dot(e.Args[0].Type.Count, func(i int) (int, int) { return i*e.Type.Count + index, i })
	case e.Name == "*" && e.Type.Kind == ir.Vector:
		return dot(split, func(i int) (int, int) { return i, index*split + i })
	case e.Name == "length":
		most := 0.0
		for _, a := range args {
			most = math.Hypot(most, a.magnitude())
		}
		return interval{low: 0, high: most}.approximate()
	case e.Name == "normalize":
		return interval{low: -1, high: 1}.approximate()
	}
	return unbounded
}
