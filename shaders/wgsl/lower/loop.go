package lower

import (
	"math"
	"slices"

	"github.com/weft/weft/shaders/wgsl/ir"
)

// guard makes a lowered loop start with a way out, if it does not: a count that never reaches its end.
//
// Mesa 22.3's CPU driver runs several pixels through a loop together, and goes on computing for those
// that have left. It keeps a variable as it was on leaving only if the ways out disagree on its value,
// or if it has not changed since the iteration began. With a way out at the top, one of those always holds.
// A loop that only its break if can end is right as it is, and one that nothing ends must be seen to be endless.
func (r *rewriter) guard(loop *ir.Stmt) {
	if startsWithExit(loop.Body) || !jumpsOut(loop.Body) {
		return
	}
	at := loop.Pos
	number := func(n int64) *ir.Expr { return ir.Splat(ir.ScalarOf(ir.U32), ir.Number{I: n}, at) }
	count := r.temporary(number(0), ir.Function)
	ended := &ir.Expr{Op: ir.Binary, Type: ir.ScalarOf(ir.Bool), Pos: at, Name: "==", Args: []*ir.Expr{count.Clone(), number(math.MaxUint32)}}
	loop.Body = slices.Insert(loop.Body, 0,
		&ir.Stmt{Kind: ir.If, Pos: at, X: ended, Body: []*ir.Stmt{{Kind: ir.Break, Pos: at}}},
		&ir.Stmt{Kind: ir.Assign, Pos: at, Op: "+", X: count, Y: number(1)})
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
