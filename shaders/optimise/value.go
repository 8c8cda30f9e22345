package optimise

import (
	"math"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// value is what is known of an expression before the shader runs. The zero value is nothing.
// Its slices are shared, and never modified.
type value struct {
	scalars []ir.Number
	unknown []bool // which of the scalars mean nothing; nil if all are known
	// rough is set when the GPU, working the value out for itself, might differ in the last digits.
	rough  bool
	lines  []line  // for scalars that are unknown; nil if there are none
	handle *ir.Var // the texture or sampler that it stands for
}

// maxScalars bounds the variables whose parts are followed through assignments.
const maxScalars = 256

func (v value) known() bool { return v.scalars != nil && !slices.Contains(v.unknown, true) }

func (v value) has(i int) bool { return v.scalars != nil && (v.unknown == nil || !v.unknown[i]) }

// is reports whether every scalar is that float.
func (v value) is(x float64) bool {
	return v.known() && !slices.ContainsFunc(v.scalars, func(n ir.Number) bool { return n.F != x })
}

// truth returns a known bool.
func (v value) truth() bool { return v.scalars[0].I != 0 }

func (v value) line(i int) line {
	if v.lines == nil {
		return line{}
	}
	return v.lines[i]
}

func (v value) empty() bool { return v.scalars == nil && v.lines == nil && v.handle == nil }

func (v value) slice(first, count int) value {
	return value{scalars: part(v.scalars, first, count), unknown: part(v.unknown, first, count), lines: part(v.lines, first, count), rough: v.rough}
}

func part[T any](all []T, first, count int) []T {
	if all == nil {
		return nil
	}
	return all[first : first+count]
}

// gather builds a value from single scalars of others.
func gather(count int, pick func(i int) (from value, at int)) (v value) {
	if count > maxScalars {
		return value{}
	}
	for i := range count {
		switch from, at := pick(i); {
		case from.has(at):
			if v.scalars == nil {
				v.scalars, v.unknown = make([]ir.Number, count), slices.Repeat([]bool{true}, count)
			}
			v.scalars[i], v.unknown[i], v.rough = from.scalars[at], false, v.rough || from.rough
		case from.line(at).axis != noAxis:
			if v.lines == nil {
				v.lines = make([]line, count)
			}
			v.lines[i] = from.lines[at]
		}
	}
	return v
}

// meet returns what is known of something that is either v or w.
func meet(v, w value) value {
	if v.handle != nil || v.scalars != nil && w.scalars != nil && &v.scalars[0] == &w.scalars[0] {
		return v
	}
	both := gather(max(len(v.scalars), len(v.lines)), func(i int) (value, int) {
		if v.has(i) && w.has(i) && v.scalars[i] == w.scalars[i] || !v.has(i) && v.line(i) == w.line(i) {
			return v, i
		}
		return value{}, 0
	})
	both.rough = v.rough || w.rough
	return both
}

// fold works out an operation on known operands. It gives nothing where the result hangs on the last
// digits of a rough operand, as floor does on a whole number and a hash does everywhere: those are
// left to the GPU, so that the picture stays what it was.
func fold(e *ir.Expr, operands []value) value {
	result := evaluate(e, operands, -1, 0)
	if result == nil || isDriversChoice(e, operands) {
		return value{}
	}
	v := value{scalars: result}
	for i, operand := range operands {
		if !operand.rough && !roundsFirst(e, operands) {
			continue
		}
		for _, nudge := range []float64{-4e-6, 4e-6} {
			other := evaluate(e, operands, i, nudge)
			if !slices.EqualFunc(result, other, alike) {
				return value{}
			}
			v.rough = v.rough || !slices.Equal(result, other)
		}
	}
	v.rough = v.rough || e.Type.Leaf().IsFloat() && !isExact(e, operands, result)
	return v
}

// isDriversChoice reports whether WGSL leaves open what an operation gives for known operands.
func isDriversChoice(e *ir.Expr, operands []value) bool {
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

// roundsFirst reports whether e is a remainder of floats, which a GPU takes from a rounded quotient.
func roundsFirst(e *ir.Expr, operands []value) bool {
	return e.Op == ir.Binary && e.Name == "%" && e.Type.Leaf().IsFloat() &&
		slices.ContainsFunc(operands[1].scalars, func(n ir.Number) bool { return !isPowerOfTwo(n.F) })
}

func isPowerOfTwo(x float64) bool {
	fraction, _ := math.Frexp(x)
	return math.Abs(fraction) == 0.5
}

func alike(a, b ir.Number) bool { return a.I == b.I && math.Abs(a.F-b.F) <= 1e-4*(1+math.Abs(a.F)) }

// evaluate returns e's scalars for some operands, one of which may be moved a little, or nil if it has none.
func evaluate(e *ir.Expr, operands []value, moved int, nudge float64) []ir.Number {
	trial := *e
	trial.Args = make([]*ir.Expr, len(operands))
	for i, operand := range operands {
		scalars := operand.scalars
		if i == moved && e.Args[i].Type.Leaf().IsFloat() {
			scalars = slices.Clone(scalars)
			for j := range scalars {
				scalars[j].F += nudge * (math.Abs(scalars[j].F) + 0.05)
			}
		}
		trial.Args[i] = &ir.Expr{Op: ir.Const, Type: e.Args[i].Type, Values: scalars}
	}
	if !trial.Foldable() || trial.Fold() != nil {
		return nil
	}
	return trial.Values
}

// exactBuiltins only pick among or truncate their operands.
var exactBuiltins = []string{"abs", "ceil", "clamp", "floor", "max", "min", "round", "saturate", "select", "sign", "step", "trunc"}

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
	for i, r := range result {
		a, b := operands[0].scalars[i%len(operands[0].scalars)].F, operands[1].scalars[i%len(operands[1].scalars)].F
		if !(e.Name == "+" && r.F == a+b || e.Name == "-" && r.F == a-b || e.Name == "*" && r.F == a*b ||
			e.Name == "/" && (a == 0 || isPowerOfTwo(b))) {
			return false
		}
	}
	return true
}
