package optimise

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// componentSet has a bit for each component of a vector.
type componentSet uint8

const everyComponent componentSet = 0b1111

func (s componentSet) has(i int) bool { return s&(1<<i) != 0 }

// usedComponents returns, for each variable that a function names, the components that may affect its result.
// It follows swizzles back through declarations and operators, and takes any other use to need the whole value.
func usedComponents(f *ir.Func) map[*ir.Var]componentSet {
	used := map[*ir.Var]componentSet{}
	var use func(e *ir.Expr, wanted componentSet)
	use = func(e *ir.Expr, wanted componentSet) {
		switch {
		case e == nil:
		case e.Op == ir.Ref:
			used[e.Var] |= wanted
		case e.Op == ir.Swizzle:
			var picked componentSet
			for i, letter := range []byte(e.Name) {
				if wanted.has(i) {
					picked |= 1 << ir.Component(letter)
				}
			}
			use(e.Args[0], picked)
		case e.Op == ir.Binary && e.Args[0].Type.Width() > 0 && e.Args[1].Type.Width() > 0:
			for _, arg := range e.Args {
				if arg.Type.IsScalar() {
					use(arg, everyComponent)
				} else {
					use(arg, wanted)
				}
			}
		default:
			for _, arg := range e.Args {
				use(arg, everyComponent)
			}
		}
	}
	var declarations []*ir.Stmt
	ir.Walk(f.Body, func(s *ir.Stmt) {
		if s.Kind == ir.Declare {
			declarations = append(declarations, s)
			return
		}
		use(s.X, everyComponent)
		use(s.Y, everyComponent)
	})
	for _, s := range slices.Backward(declarations) {
		use(s.X, used[s.Var])
	}
	return used
}
