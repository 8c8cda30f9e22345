package graph

import (
	"slices"

	"github.com/weft/weft/effects"
)

// UnmaskedPort is the input on which a use that has a mask keeps its main input after expansion. Its main input is
// then the output of its body.
const UnmaskedPort = "_unmasked"

// UsesMask reports whether the node has a wire on its mask, or holds a mix of any kind. Even a mix of 1 counts, so that
// a drag that reaches it needs no new plan. A node for which this is false pays nothing for its mask.
func (n *Node) UsesMask() bool {
	_, wired := n.Inputs[effects.MaskPort]
	return wired || n.holdsMix()
}

func (n *Node) holdsMix() bool {
	for _, values := range n.Scenes {
		if values[effects.MixParam].IsSet() {
			return true
		}
	}
	return n.Values[effects.MixParam].IsSet() || n.Drivers[Whole(effects.MixParam)] != nil
}

// IsMasked reports whether the node's result is mixed with its input.
func (n *Node) IsMasked(cat *effects.Catalog) bool {
	if n.Bypass || !n.UsesMask() {
		return false
	}
	def, ok := cat.Lookup(n.Effect)
	return ok && def.TakesMask()
}

// Params lists all the parameters that the node has, given its effect: the declared ones, those of its layers or of
// the inputs of a Switch, and those of its mask.
func (n *Node) Params(def *effects.Definition) []*effects.Param {
	var all []*effects.Param
	add := func(params []effects.Param) {
		for i := range params {
			all = append(all, &params[i])
		}
	}
	add(def.Params)
	for layer := 1; layer <= n.lastLayer(); layer++ {
		add(effects.LayerParams(layer))
	}
	for input := range n.switchParamCount() {
		add(effects.SwitchParams(input))
	}
	if def.TakesMask() {
		add(effects.MaskParams())
	}
	return all
}

// lastLayer returns the number of the highest layer that has a wire, a value or a driver.
func (n *Node) lastLayer() int {
	if n.Effect != effects.LayersID {
		return 0
	}
	last := n.LayerCount()
	for name := range n.Values {
		last = max(last, effects.LayerOf(name))
	}
	for target := range n.Drivers {
		last = max(last, effects.LayerOf(target.Param))
	}
	return last
}

// NeedsFlattening reports whether Flattened has anything to do, because the document has components, layers or masks.
func (d *Document) NeedsFlattening(cat *effects.Catalog) bool {
	for _, n := range d.Nodes {
		if n.holdsMask() {
			return true
		}
	}
	return len(d.Components) > 0 || d.hasUses(cat)
}

// holdsMask reports whether the node holds anything for a parameter of its mask.
func (n *Node) holdsMask() bool {
	holds := func(p effects.Param) bool { return n.Values[p.Name].IsSet() || n.Drivers[Whole(p.Name)] != nil }
	return n.UsesMask() || slices.ContainsFunc(effects.MaskParams(), holds)
}
