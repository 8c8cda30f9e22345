package sjon

import (
	"math"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/sjon/syntax"
	"github.com/weft/weft/internal/diag"
)

// maxChain is the limit on constants that each need the value of the next.
const maxChain = 256

// constant is the state of a (define …).
type constant struct {
	value         float64
	known, broken bool // it is neither while it is evaluated
}

func (r *reader) readDefine(f *form) {
	f.need("value")
	if name := f.name(); r.declared[name] == f.Node {
		r.constantValue(name)
	}
}

// constantValue evaluates a (define …) once, after any that it names.
func (r *reader) constantValue(name string) float64 {
	n := r.declared[name]
	switch c := r.constants[name]; {
	case c == nil:
	case c.known:
		return c.value
	case c.broken:
		r.stop()
	default:
		r.fail(n.Span, "define-cycle", "the value of %s depends on itself", name)
	}
	c := &constant{}
	r.constants[name] = c
	r.resolving++
	defer func() {
		c.broken = !c.known
		r.resolving--
	}()
	if r.resolving > maxChain {
		r.fail(n.Span, codeLimit, "constants depend on each other deeper than the limit of %d", maxChain)
	}
	c.value = (&form{Node: n, r: r}).need("value").evaluate()
	c.known = true
	return c.value
}

// evaluate returns the number that a value stands for.
func (v field) evaluate() float64 {
	r := v.form.r
	value, err := syntax.Evaluate(v.Node, func(symbol *syntax.Node) (float64, error) {
		if n := r.declared[symbol.Text]; n == nil || n.Text != "define" {
			unknown := diag.Errorf(symbol.Span, effects.NotCrossRef, "there is no constant %s", symbol.Text)
			return 0, diag.List{unknown.WithHint(diag.Closest(symbol.Text, r.namesOf("define")))}
		}
		return r.constantValue(symbol.Text), nil
	})
	r.check(err)
	return value
}

// bounds describes the numbers that a key takes.
type bounds struct {
	least, most float64
	step        float64 // if it is not 0, the number must be a multiple of it
}

var (
	anyReal     = bounds{-math.MaxFloat32, math.MaxFloat32, 0}
	nonNegative = bounds{0, math.MaxFloat32, 0}
	unsigned    = bounds{0, math.MaxUint32, 1}
	signed      = bounds{math.MinInt32, math.MaxInt32, 1}
	positive    = bounds{1, math.MaxUint32, 1}
	aligned     = bounds{0, math.MaxUint32, 4}
	oneByte     = bounds{0, math.MaxUint8, 1}
)

// real returns a number, or a default if the key is missing.
func (v field) real(b bounds, byDefault float64) float64 {
	if !v.given() {
		return byDefault
	}
	n := v.evaluate()
	if b.step != 0 {
		const roundingError = 1e-9
		if math.Abs(n-math.Round(n)) > roundingError*max(1, math.Abs(n)) {
			v.fail("number_not_integer", "is %v, and must be a whole number; use (floor …) or (ceil …)", n)
		}
		n = math.Round(n)
	}
	switch {
	case n < b.least:
		v.fail("number_below_min", "is %.10g, and must be at least %.10g", n, b.least)
	case n > b.most && b.most >= math.MaxInt32:
		v.fail("repr_out_of_range", "is %.12g, which does not fit in 32 bits", n)
	case n > b.most:
		v.fail("number_above_max", "is %.10g, and must be at most %.10g", n, b.most)
	case b.step != 0 && math.Mod(n, b.step) != 0:
		v.fail("number_not_multiple", "is %.10g, and must be a multiple of %v", n, b.step)
	}
	return n
}

// whole is like real, for bounds that have a step.
func (v field) whole(b bounds, byDefault int) int { return int(v.real(b, float64(byDefault))) }

// triple returns one to three whole numbers, with a default for those that are missing.
func (v field) triple(b bounds, byDefault int) [3]int {
	numbers := [3]int{byDefault, byDefault, byDefault}
	for i, element := range v.list(1, len(numbers)) {
		numbers[i] = element.whole(b, 0)
	}
	return numbers
}

// colour returns four numbers, which are zeros if the key is missing.
func (v field) colour() (rgba [4]float64) {
	for i, element := range v.list(len(rgba), len(rgba)) {
		rgba[i] = element.real(anyReal, 0)
	}
	return rgba
}

// samples returns a count of samples for each pixel.
func (v field) samples() int {
	n := v.whole(unsigned, 1)
	v.rule(n == 1 || n == effects.MultisampleCount, "is %d, and must be 1 or %d", n, effects.MultisampleCount)
	return n
}

// pool returns the number of copies of a resource.
func (v field) pool() int { return v.whole(bounds{1, math.MaxUint8, 1}, 1) }
