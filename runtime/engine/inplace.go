package engine

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// drawsInPlace reports whether a draw goes to the front of a pair, with no swap. A node's own texture is a pair only
// because some pass both reads and writes it. Another pass that blends into it must still find its latest contents.
// A shared texture always swaps, because Noisemaker's effects count on that.
func (st *step) drawsInPlace(target plan.Target, t *texture) bool {
	isOwnPair := t.lifetime == plan.Carried && !effects.IsShared(target.Name)
	return isOwnPair && !target.Overwrites && !slices.Contains(st.bound, t)
}

// attachment returns the side of a texture to which the step draws a mip level.
func (st *step) attachment(t *texture, level int) *gpu.Texture {
	if slices.Contains(st.swaps, t) {
		return t.target(level)
	}
	return t.read()
}
