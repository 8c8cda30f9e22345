package shaders

import "github.com/weft/weft/shaders/ir"

// refuseEndlessLoops reports each loop that has no way out once constants are folded. On a GPU, such a
// loop stalls the whole desktop until the driver gives up.
func (b *builder) refuseEndlessLoops(m *ir.Module) {
	for _, f := range m.Funcs {
		ir.Walk(f.Body, func(s *ir.Stmt) {
			if s.Kind == ir.Loop && !canEnd(s) {
				b.errorf(s.Pos, "wgsl-endless", "this loop can never end")
				b.hint("give it a condition that changes, a break or a return")
			}
		})
	}
}

func canEnd(loop *ir.Stmt) bool {
	ends := ir.ExitsOf(loop.Body...)&ir.ByBreak != 0 ||
		loop.X != nil && (loop.X.Op != ir.Const || loop.X.Values[0] == ir.Truth(true))
	ir.Walk(loop.Body, func(s *ir.Stmt) { ends = ends || s.Kind == ir.Return || s.Kind == ir.Discard })
	return ends
}
