package syntax

import (
	"maps"
	"math"
	"slices"

	"github.com/weft/weft/internal/diag"
)

// Scope gives the value of a symbol in an expression, or the error that explains why it has none.
type Scope func(symbol *Node) (float64, error)

// function is a head of an expression.
type function struct {
	least, most int // arguments
	apply       func(args []float64) float64
}

const anyNumber = math.MaxInt

var functions = map[string]function{
	"+":   {0, anyNumber, func(a []float64) float64 { return fold(0, a, func(x, y float64) float64 { return x + y }) }},
	"*":   {0, anyNumber, func(a []float64) float64 { return fold(1, a, func(x, y float64) float64 { return x * y }) }},
	"-":   {1, anyNumber, subtract},
	"/":   {2, anyNumber, divide},
	"min": {1, anyNumber, slices.Min[[]float64]},
	"max": {1, anyNumber, slices.Max[[]float64]},
	"mod": binary(func(x, y float64) float64 { return x - y*math.Floor(x/y) }),
	"pow": binary(math.Pow), "atan2": binary(math.Atan2),

	"abs": unary(math.Abs), "floor": unary(math.Floor), "ceil": unary(math.Ceil), "round": unary(math.Round),
	"sqrt": unary(math.Sqrt), "sin": unary(math.Sin), "cos": unary(math.Cos), "tan": unary(math.Tan),
	"asin": unary(math.Asin), "acos": unary(math.Acos), "atan": unary(math.Atan),
	"sign":     unary(func(x float64) float64 { return truth(x > 0) - truth(x < 0) }),
	"fract":    unary(func(x float64) float64 { return x - math.Floor(x) }),
	"radians":  unary(func(x float64) float64 { return x * math.Pi / 180 }),
	"degrees":  unary(func(x float64) float64 { return x * 180 / math.Pi }),
	"saturate": unary(saturate),

	"pi":         {0, 0, func([]float64) float64 { return math.Pi }},
	"tau":        {0, 0, func([]float64) float64 { return 2 * math.Pi }},
	"clamp":      {3, 3, func(a []float64) float64 { return min(max(a[0], a[1]), a[2]) }},
	"lerp":       {3, 3, func(a []float64) float64 { return a[0] + (a[1]-a[0])*a[2] }},
	"smoothstep": {3, 3, smoothstep},

	"step": test(func(edge, x float64) bool { return x >= edge }),
	"<":    test(func(x, y float64) bool { return x < y }),
	"<=":   test(func(x, y float64) bool { return x <= y }),
	">":    test(func(x, y float64) bool { return x > y }),
	">=":   test(func(x, y float64) bool { return x >= y }),
	"=":    test(func(x, y float64) bool { return x == y }),
	"!=":   test(func(x, y float64) bool { return x != y }),
	"not":  unary(func(x float64) float64 { return truth(x == 0) }),
	"and":  {1, anyNumber, func(a []float64) float64 { return truth(!slices.Contains(a, 0)) }},
	"or":   {1, anyNumber, func(a []float64) float64 { return truth(slices.Min(a) != 0 || slices.Max(a) != 0) }},
}

// Evaluate returns the finite number that a literal, a constant's name or an expression stands for. A comparison
// gives 1 or 0. An error is a diag.List, or comes from the scope.
func Evaluate(n *Node, scope Scope) (float64, error) {
	switch {
	case n.Kind == Number:
		return n.Number, nil
	case n.Kind == Symbol && (n.Text == "true" || n.Text == "false"):
		return truth(n.Text == "true"), nil
	case n.Kind == Symbol:
		return scope(n)
	case n.Kind != Form:
		return 0, fault(n.Span, "wrong_underlying", "a number is needed here, not %s", n.Kind)
	case len(n.Pairs) > 0:
		return 0, fault(n.Pairs[0].Span, "unknown_key", "an expression takes no keys")
	case n.Text == "if":
		return choose(n, scope)
	case n.Text == "let":
		return let(n, scope)
	}
	return call(n, scope)
}

func call(n *Node, scope Scope) (float64, error) {
	f, ok := functions[n.Text]
	if !ok {
		unknown := diag.Errorf(n.Span, "unknown_form", "there is no function %q", n.Text)
		return 0, diag.List{unknown.WithHint(diag.Closest(n.Text, slices.Sorted(maps.Keys(functions))))}
	}
	if len(n.Items) < f.least || len(n.Items) > f.most {
		atLeast := ""
		if f.most > f.least {
			atLeast = "at least "
		}
		const message = "the number of arguments of %s must be %s%d, and is %d"
		return 0, fault(n.Span, "arity_mismatch", message, n.Text, atLeast, f.least, len(n.Items))
	}
	args := make([]float64, len(n.Items))
	for i, item := range n.Items {
		var err error
		if args[i], err = Evaluate(item, scope); err != nil {
			return 0, err
		}
	}
	result := f.apply(args)
	if math.IsNaN(result) || math.IsInf(result, 0) {
		return 0, fault(n.Span, "repr_out_of_range", "(%s …) gives %v, which is not a finite number", n.Text, result)
	}
	return result, nil
}

// choose evaluates (if test then else), and only the branch that is taken.
func choose(n *Node, scope Scope) (float64, error) {
	if len(n.Items) != 3 {
		return 0, fault(n.Span, "arity_mismatch", "if takes a test and two values")
	}
	holds, err := Evaluate(n.Items[0], scope)
	switch {
	case err != nil:
		return 0, err
	case holds != 0:
		return Evaluate(n.Items[1], scope)
	}
	return Evaluate(n.Items[2], scope)
}

// let evaluates (let [name value …] result). Each value sees the names before it.
func let(n *Node, outer Scope) (float64, error) {
	if len(n.Items) != 2 || n.Items[0].Kind != Vector || len(n.Items[0].Items)%2 != 0 {
		return 0, fault(n.Span, "arity_mismatch", "let takes a list of names with their values, and then a result")
	}
	locals := map[string]float64{}
	scope := func(symbol *Node) (float64, error) {
		if value, ok := locals[symbol.Text]; ok {
			return value, nil
		}
		return outer(symbol)
	}
	for pair := range slices.Chunk(n.Items[0].Items, 2) {
		if pair[0].Kind != Symbol {
			return 0, fault(pair[0].Span, "wrong_underlying", "a name is needed here, not %s", pair[0].Kind)
		}
		value, err := Evaluate(pair[1], scope)
		if err != nil {
			return 0, err
		}
		locals[pair[0].Text] = value
	}
	return Evaluate(n.Items[1], scope)
}

func unary(f func(float64) float64) function {
	return function{1, 1, func(a []float64) float64 { return f(a[0]) }}
}

func binary(f func(x, y float64) float64) function {
	return function{2, 2, func(a []float64) float64 { return f(a[0], a[1]) }}
}

func test(f func(x, y float64) bool) function {
	return binary(func(x, y float64) float64 { return truth(f(x, y)) })
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func fold(result float64, args []float64, f func(x, y float64) float64) float64 {
	for _, arg := range args {
		result = f(result, arg)
	}
	return result
}

func subtract(a []float64) float64 {
	if len(a) == 1 {
		return -a[0]
	}
	return fold(a[0], a[1:], func(x, y float64) float64 { return x - y })
}

func divide(a []float64) float64 {
	return fold(a[0], a[1:], func(x, y float64) float64 { return x / y })
}

func saturate(x float64) float64 { return min(max(x, 0), 1) }

func smoothstep(a []float64) float64 {
	t := saturate((a[2] - a[0]) / (a[1] - a[0]))
	return t * t * (3 - 2*t)
}
