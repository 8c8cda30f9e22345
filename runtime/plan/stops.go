package plan

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/media"
)

// valueControl is the key of the one slot in the Controls of a feed that holds a parameter's value.
const valueControl = "value"

// declareCompounds gives the node a texture for each curve, gradient and path that its passes read. The engine fills
// it from the parameter's slot, so a change to the value takes no new plan.
func (n *node) declareCompounds() {
	for i := range n.Def.Params {
		p := &n.Def.Params[i]
		if !p.Type.IsCompound() || !n.Def.Reads(p.Name) {
			continue
		}
		source := media.StopsFeed
		if p.Type == effects.TypePath {
			source = media.PathFeed(n.Size)
		}
		id := n.newFeedTexture(p.Name, source, 0)
		n.compiler.textures[id].Feed.Controls = map[string]SlotID{valueControl: n.planned.Params[i]}
		n.textures[p.Name] = id
	}
}

// Value returns the curve, the gradient or the path that the feed holds in the current frame. A value of another kind
// counts as the parameter's default.
func (f *Feed) Value(values *Values) effects.Value {
	id := f.Controls[valueControl]
	fallback := values.slots[id].Default
	if v := values.Get(id); v.Kind == fallback.Kind {
		return v
	}
	return fallback
}
