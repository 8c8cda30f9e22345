package optimise

import (
	"math"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// The functions in this file find the code in which the last digit of a float can change the picture.

// readsOtherTexels reports whether a module reads any texel but the pixel's own.
func readsOtherTexels(m *ir.Module) (reads bool) {
	m.WalkPostOrder(func(e *ir.Expr) { reads = reads || isTexelRead(e) && !isOwnTexelRead(e) })
	return reads
}

// coordinateSources returns the expressions of a module from which the coordinates of a read may be computed.
// All that decides a branch or is stored through a pointer counts too.
func coordinateSources(m *ir.Module) map[*ir.Expr]bool {
	var pending []*ir.Expr
	definitions := map[*ir.Var][]*ir.Expr{}
	results := map[*ir.Func][]*ir.Expr{}
	for _, f := range m.Funcs {
		ir.Walk(f.Body, func(s *ir.Stmt) {
			switch {
			case s.Kind == ir.Declare:
				definitions[s.Var] = append(definitions[s.Var], s.X)
			case s.Kind == ir.Assign && s.X.Root().Var != nil:
				definitions[s.X.Root().Var] = append(definitions[s.X.Root().Var], s.X, s.Y)
			case s.Kind == ir.Return:
				results[f] = append(results[f], s.X)
			case s.Kind != ir.Eval:
				pending = append(pending, s.X, s.Y)
			}
		})
	}
	m.WalkPostOrder(func(e *ir.Expr) {
		if isTextureCall(e) {
			pending = append(pending, e.Args...)
		}
		if e.Op == ir.Call {
			for i, param := range e.Func.Params {
				definitions[param] = append(definitions[param], e.Args[i])
			}
		}
	})
	sources := map[*ir.Expr]bool{}
	for len(pending) > 0 {
		last := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		last.Walk(func(e *ir.Expr) bool {
			sources[e] = true
			pending = append(pending, definitions[e.Var]...)
			pending = append(pending, results[e.Func]...)
			delete(definitions, e.Var)
			delete(results, e.Func)
			return true
		})
	}
	return sources
}

// hasFloatHash reports whether a module takes the bits of a float, or has a function that looks like the hash
// fract(sin(x) * 43758.5): one that takes a fraction and has a large constant.
func hasFloatHash(m *ir.Module) bool {
	isLarge := func(n ir.Number) bool {
		size := math.Abs(n.F)
		// A number that is larger still is a limit, and would leave no fraction.
		return size >= 19 && n.F != math.Trunc(n.F) || size > 1000 && size < 1e9
	}
	return slices.ContainsFunc(m.Funcs, func(f *ir.Func) bool {
		var bits, fraction, large bool
		ir.WalkExprs(f.Body, func(e *ir.Expr) bool {
			bits = bits || takesBits(e)
			fraction = fraction || takesFraction(e)
			large = large || e.Op == ir.Const && slices.ContainsFunc(e.Values, isLarge)
			return true
		})
		return bits || fraction && large
	})
}

// magnifiesLastDigit reports whether a module has an operation that may be the last step of a hash of floats.
func magnifiesLastDigit(m *ir.Module) (found bool) {
	m.WalkPostOrder(func(e *ir.Expr) { found = found || takesBits(e) || takesFraction(e) })
	return found
}

func takesBits(e *ir.Expr) bool { return e.Op == ir.Bitcast && e.Args[0].Type.Leaf().IsFloat() }

func takesFraction(e *ir.Expr) bool { return e.Op == ir.Builtin && e.Name == "fract" }
