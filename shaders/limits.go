package shaders

import (
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// These are the limits that every WebGPU device allows.
const (
	maxBinding         = 999      // the highest binding number
	maxWorkgroupMemory = 16 << 10 // bytes in all the workgroup variables of an entry point
)

// checkBindings reports the resources that cannot be bound as they are declared.
func (b *builder) checkBindings() {
	taken := map[[2]int]*ir.Var{}
	for _, v := range resources(&b.shader.Module) {
		other := taken[[2]int{v.Group, v.Binding}]
		taken[[2]int{v.Group, v.Binding}] = v
		switch {
		case v.Group >= maxGroups:
			b.errorf(v.Pos, ir.CodeLimit, "@group(%d) is past the limit of %d", v.Group, maxGroups-1)
		case v.Binding > maxBinding:
			b.errorf(v.Pos, ir.CodeLimit, "@binding(%d) is past the limit of %d", v.Binding, maxBinding)
		case other != nil && b.shareStage(other, v):
			b.errorf(v.Pos, ir.CodeInterface, "%q and %q are both at @binding(%d)", other.Name, v.Name, v.Binding)
		case v.Space == ir.Uniform && !b.merges(v):
			b.checkLayout(v.Type, v.Pos)
		}
	}
}

// shareStage reports whether one entry point uses both variables. Two stages may each have their own at one binding.
func (b *builder) shareStage(v, w *ir.Var) bool {
	return slices.ContainsFunc(b.shader.Entries(), func(entry *ir.Func) bool {
		used := ir.Reachable(entry).Globals
		return slices.Contains(used, v) && slices.Contains(used, w)
	})
}

// resources returns the variables of a module that are bound from outside, in the order of their bindings.
func resources(m *ir.Module) []*ir.Var {
	bound := slices.DeleteFunc(slices.Clone(m.Globals), func(v *ir.Var) bool { return !v.IsResource() })
	slices.SortStableFunc(bound, func(v, w *ir.Var) int { return v.Binding - w.Binding })
	return bound
}

// limitUniforms reports a uniform block that is too large to bind.
func (b *builder) limitUniforms(block *ir.Var) {
	if size := block.Type.Size; size > ir.MaxUniformSize {
		const message = "the uniforms take %d bytes, past the limit of %d KiB"
		b.errorf(block.Pos, ir.CodeLimit, message, size, ir.MaxUniformSize>>10)
	}
}

// limitWorkgroupMemory reports the variable at which those of the entry point, taken together, pass the limit.
// As in WebGPU, each counts as a multiple of 16 bytes.
func (b *builder) limitWorkgroupMemory() {
	var firstPast *ir.Var
	total := 0
	for _, v := range b.shader.Globals {
		if v.Space != ir.Workgroup {
			continue
		}
		total += ir.RoundUp(v.Type.Size, 16)
		if total > maxWorkgroupMemory && firstPast == nil {
			firstPast = v
		}
	}
	if firstPast != nil {
		b.errorf(firstPast.Pos, ir.CodeLimit, "the workgroup variables of %q take %d bytes, past the limit of %d KiB",
			b.shader.Main.Name, total, maxWorkgroupMemory>>10)
		b.hint("make them smaller, or keep one in a storage buffer")
	}
}

// refuseEndlessLoops reports each loop that has no exit once constants are folded.
// On a GPU, such a loop stalls the whole desktop until the driver gives up.
func (b *builder) refuseEndlessLoops() {
	for _, f := range b.shader.Funcs {
		ir.Walk(f.Body, func(s *ir.Stmt) {
			if s.Kind == ir.Loop && !canEnd(s) {
				b.errorf(s.Pos, ir.CodeEndless, "this loop can never end")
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
