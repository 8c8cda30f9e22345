package optimise

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// value is an abstract value: what is known of an expression before the shader runs. The zero value says nothing.
// Its slices are shared, and never modified.
type value struct {
	scalars []ir.Number
	unknown []bool   // which of the scalars mean nothing; nil if all are known
	affines []affine // for the scalars that are unknown; nil if none of them is affine
	handle  *ir.Var  // the texture or sampler that the expression stands for
	// inexact is set when the GPU, if it computed the value itself, might differ in the last digits.
	inexact bool
}

// maxScalars is the size of the largest variable whose parts are followed through assignments.
const maxScalars = 256

// known reports whether every scalar is known.
func (v value) known() bool { return v.scalars != nil && !slices.Contains(v.unknown, true) }

func allKnown(values []value) bool {
	return !slices.ContainsFunc(values, func(v value) bool { return !v.known() })
}

// has reports whether scalar i is known.
func (v value) has(i int) bool { return v.scalars != nil && (v.unknown == nil || !v.unknown[i]) }

// is reports whether every scalar is that float.
func (v value) is(x float64) bool {
	return v.known() && !slices.ContainsFunc(v.scalars, func(n ir.Number) bool { return n.F != x })
}

// truth returns a known bool.
func (v value) truth() bool { return v.scalars[0].I != 0 }

// affine returns the affine form of scalar i, which is zero if it has none.
func (v value) affine(i int) affine {
	if v.affines == nil {
		return affine{}
	}
	return v.affines[i]
}

func (v value) empty() bool { return v.scalars == nil && v.affines == nil && v.handle == nil }

// slice returns what is known of a run of scalars.
func (v value) slice(first, count int) value {
	return value{
		scalars: subslice(v.scalars, first, count),
		unknown: subslice(v.unknown, first, count),
		affines: subslice(v.affines, first, count),
		inexact: v.inexact,
	}
}

func subslice[T any](all []T, first, count int) []T {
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
		from, at := pick(i)
		switch {
		case from.has(at):
			if v.scalars == nil {
				v.scalars = make([]ir.Number, count)
				v.unknown = slices.Repeat([]bool{true}, count)
			}
			v.scalars[i] = from.scalars[at]
			v.unknown[i] = false
			v.inexact = v.inexact || from.inexact
		case from.affine(at).axis != noAxis:
			if v.affines == nil {
				v.affines = make([]affine, count)
			}
			v.affines[i] = from.affines[at]
		}
	}
	return v
}

// meet returns what is known of something that is either v or w.
func meet(v, w value) value {
	if v.handle != nil || v.scalars != nil && w.scalars != nil && &v.scalars[0] == &w.scalars[0] {
		return v
	}
	both := gather(max(len(v.scalars), len(v.affines)), func(i int) (value, int) {
		if v.has(i) && w.has(i) && v.scalars[i] == w.scalars[i] || !v.has(i) && v.affine(i) == w.affine(i) {
			return v, i
		}
		return value{}, 0
	})
	both.inexact = v.inexact || w.inexact
	return both
}
