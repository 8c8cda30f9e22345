package lower

import (
	"math"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// addLeadingExit makes a lowered loop start with an exit, if it does not: the test of a count that is never reached.
//
// Mesa 22.3's CPU driver runs several pixels through a loop together, and goes on computing for those that have
// left it. It keeps the value that a variable had on leaving only if the exits disagree on that value, or if it has
// not changed since the iteration began. With an exit at the top, one of those always holds. A loop that ends only
// by its break if is compiled correctly. A loop with no exit is left alone, so that it is reported as endless.
func (r *rewriter) addLeadingExit(loop *ir.Stmt) {
	if startsWithExit(loop.Body) || !jumpsOut(loop.Body) {
		return
	}
	at := loop.Pos
	count := r.temporary(ir.Zero(ir.ScalarOf(ir.U32), at), ir.Function)
	loop.Body = slices.Insert(loop.Body, 0,
		&ir.Stmt{Kind: ir.If, Pos: at, X: equals(count, math.MaxUint32), Body: []*ir.Stmt{{Kind: ir.Break, Pos: at}}},
		&ir.Stmt{Kind: ir.Assign, Pos: at, Op: "+", X: count, Y: integerLike(count, 1)})
}

// startsWithExit reports whether a loop's body may break before it changes anything, as a for or a while does.
func startsWithExit(body []*ir.Stmt) bool {
	breaks := func(branch []*ir.Stmt) bool { return len(branch) == 1 && branch[0].Kind == ir.Break }
	for _, s := range body {
		switch {
		case s.X != nil && s.X.HasEffects():
			return false
		case s.Kind != ir.Declare:
			return s.Kind == ir.If && (breaks(s.Body) || breaks(s.Else))
		}
	}
	return false
}

// jumpsOut reports whether a loop's body has a break or a return.
func jumpsOut(body []*ir.Stmt) bool {
	found := ir.ExitsOf(body...)&ir.ByBreak != 0
	ir.Walk(body, func(s *ir.Stmt) { found = found || s.Kind == ir.Return })
	return found
}
