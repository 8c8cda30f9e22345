package optimise

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/weft/weft/shaders/ir"
)

// randomOperand returns an interval of that kind of scalar, and a value in it that is often one of its ends.
func randomOperand(random *rand.Rand, kind ir.Kind) (interval, ir.Number) {
	whole := kind != ir.F32 || random.IntN(3) == 0
	all := rangeOf(kind)
	pick := func(x float64) float64 {
		if whole {
			x = math.Round(x)
		}
		if kind == ir.F32 {
			x = float64(float32(x))
		}
		return min(max(x, all.low), all.high)
	}
	size := math.Pow(10, float64(random.IntN(11)-1))
	a, b := pick((random.Float64()-0.3)*size), pick((random.Float64()-0.3)*size)
	x := []float64{a, b, pick(a + (b-a)*random.Float64())}[random.IntN(3)]
	bounds := interval{min(a, b), max(a, b), whole}
	if kind == ir.F32 {
		return bounds, ir.Number{F: x}
	}
	return bounds, ir.Number{I: int64(x)}
}

func TestBoundsHoldEveryResult(t *testing.T) {
	tests := []struct {
		op       ir.Op
		names    []string
		operands int
		from, to ir.Kind
	}{
		{ir.Binary, []string{"+", "-", "*", "/", "%"}, 2, ir.F32, ir.F32},
		{ir.Binary, []string{"+", "-", "*", "/", "%", "&"}, 2, ir.I32, ir.I32},
		{ir.Binary, []string{"+", "-", "*", "/", "%", "&", ">>"}, 2, ir.U32, ir.U32},
		{ir.Binary, []string{"<", "<=", ">", ">=", "==", "!="}, 2, ir.I32, ir.Bool},
		{ir.Binary, []string{"&&", "||", "==", "!="}, 2, ir.Bool, ir.Bool},
		{ir.Unary, []string{"-", "~"}, 1, ir.I32, ir.I32},
		{ir.Unary, []string{"!"}, 1, ir.Bool, ir.Bool},
		{ir.Construct, []string{""}, 1, ir.F32, ir.U32},
		{ir.Construct, []string{""}, 1, ir.I32, ir.U32},
		{ir.Construct, []string{""}, 1, ir.U32, ir.F32},
		{ir.Builtin, []string{"abs", "sign"}, 1, ir.I32, ir.I32},
		{ir.Builtin, []string{
			"abs", "atan", "ceil", "cos", "exp", "exp2", "floor", "fract", "round", "saturate", "sin", "sqrt", "trunc",
		}, 1, ir.F32, ir.F32},
		{ir.Builtin, []string{"atan2", "max", "min", "pow", "step"}, 2, ir.F32, ir.F32},
		{ir.Builtin, []string{"clamp", "fma", "mix"}, 3, ir.F32, ir.F32},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, tt := range tests {
		for _, name := range tt.names {
			narrowed := 0
			for range 2000 {
				e := ir.Expr{Op: tt.op, Name: name, Type: ir.ScalarOf(tt.to)}
				var operands []interval
				for range tt.operands {
					bounds, n := randomOperand(random, tt.from)
					operands = append(operands, bounds)
					e.Args = append(e.Args, ir.Splat(ir.ScalarOf(tt.from), n, ir.Pos{}))
				}
				result := evaluate(e)
				if result == nil {
					continue
				}
				got, bounds := exactly(result[0]), scalarBounds(&e, tt.to, operands)
				if !got.within(bounds) || bounds.whole && !got.whole {
					t.Fatalf("%q of %v may give %v, which is not in %v", name, operands, got.low, bounds)
				}
				if bounds != rangeOf(tt.to) {
					narrowed++
				}
			}
			if narrowed == 0 && name != "~" {
				t.Errorf("%q of %v never has bounds", name, ir.ScalarOf(tt.from))
			}
		}
	}
}
