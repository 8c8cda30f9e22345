package plan

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/media"
)

// stopsControl is the key of the one slot in the Controls of a feed of stops.
const stopsControl = "stops"

// declareStops gives the node a texture for each curve and gradient that its passes read. The engine fills it from
// the parameter's slot, so a change to the stops takes no new plan.
func (n *node) declareStops() {
	for i := range n.Def.Params {
		if p := &n.Def.Params[i]; p.Type.HasStops() && n.Def.Reads(p.Name) {
			id := n.newFeedTexture(p.Name, media.StopsFeed, 0)
			n.compiler.textures[id].Feed.Controls = map[string]SlotID{stopsControl: n.planned.Params[i]}
			n.textures[p.Name] = id
		}
	}
}

// Stops returns the curve or the gradient that a feed of stops shows in the current frame. A value of another kind
// counts as the parameter's default.
func (f *Feed) Stops(values *Values) effects.Value {
	id := f.Controls[stopsControl]
	fallback := values.slots[id].Default
	if v := values.Get(id); v.Kind == fallback.Kind {
		return v
	}
	return fallback
}
