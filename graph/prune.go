package graph

import (
	"maps"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// Pruned returns a document that draws the same picture as d and holds nothing else. It has no other nodes, no notes,
// names, groups, scenes or unknown fields, and no values or drivers for parameters that an effect lacks.
// A bypassed node becomes a Relay. The libraries, fonts and audio file stay, because the graph alone does not say
// whether they are needed. The error is a *CycleError.
func (d *Document) Pruned(cat *effects.Catalog) (*Document, error) {
	order, err := d.Order(d.Output)
	if err != nil {
		return nil, err
	}
	pruned := New()
	pruned.Output = d.Output
	pruned.Width, pruned.Height = d.Width, d.Height
	pruned.Loop = d.Loop
	pruned.Tone = d.Tone
	pruned.Libraries = d.Libraries
	pruned.Fonts = d.Fonts
	pruned.Audio = d.Audio
	for _, n := range order {
		pruned.Nodes[n.ID] = n.pruned(cat)
	}
	return pruned.withoutUnusedInputs(order, cat), nil
}

func (n *Node) pruned(cat *effects.Catalog) *Node {
	kept := &Node{ID: n.ID, Effect: n.Effect, Pos: n.Pos, Inputs: n.Inputs, Span: n.Span}
	if n.Bypass {
		kept.Effect = Relay
		return kept
	}
	kept.Drivers = maps.Clone(n.Drivers)
	kept.Values = maps.Clone(n.Values)
	if def, ok := cat.Lookup(n.Effect); ok {
		maps.DeleteFunc(kept.Values, func(name string, _ effects.Value) bool {
			_, known := def.Param(name)
			return !known
		})
		maps.DeleteFunc(kept.Drivers, func(target Target, _ expr.Expr) bool {
			_, known := target.Lookup(def)
			return !known
		})
	}
	return kept
}

// usesInput reports whether what is wired to a port can reach the node's picture.
func (n *Node) usesInput(port string, cat *effects.Catalog) bool {
	if port == effects.MainPort || n.Effect == Relay {
		return port == effects.MainPort
	}
	def, known := cat.Lookup(n.Effect)
	if !known || port == effects.InputGeo || port == effects.SelfTex {
		return true
	}
	_, declared := def.Param(port)
	return declared
}

// withoutUnusedInputs drops the wires that add nothing to the picture, and the nodes that only those wires lead to.
// Such wires can still decide which of several branches continues a chain. If they do, it returns d unchanged.
func (d *Document) withoutUnusedInputs(order []*Node, cat *effects.Catalog) *Document {
	next := d.clone()
	for id, n := range d.Nodes {
		kept := *n
		kept.Inputs = maps.Clone(n.Inputs)
		maps.DeleteFunc(kept.Inputs, func(port string, _ Wire) bool { return !n.usesInput(port, cat) })
		next.Nodes[id] = &kept
	}
	needed, _ := next.Order(next.Output) // Taking wires away makes no cycle.
	before, after := ChainEnds(order), ChainEnds(needed)
	next.Nodes = make(map[NodeID]*Node, len(needed))
	for _, n := range needed {
		if before[n.ID] != after[n.ID] {
			return d
		}
		next.Nodes[n.ID] = n
	}
	return next
}
