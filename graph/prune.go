package graph

import (
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// Pruned returns a document that draws the same picture as d and holds nothing else. It has no other nodes, no notes,
// names, groups, scenes or unknown fields, and no values or drivers for parameters that an effect lacks.
// A bypassed node becomes a Relay, unless a formula reads it. Components are pruned in the same way, and become the
// project's own unless they are built in. The libraries, fonts and audio file stay, because the graph alone does not
// say whether they are needed. The error is a *CycleError.
func (d *Document) Pruned(cat *effects.Catalog) (*Document, error) {
	cat = d.Catalog(cat)
	if _, err := d.Order(d.Output); err != nil {
		return nil, err
	}
	pruned := New()
	pruned.Output = d.Output
	pruned.Width, pruned.Height = d.Width, d.Height
	pruned.Loop = d.Loop
	pruned.Timeline = Timeline{FPS: d.Timeline.FPS, Duration: d.Timeline.Duration, Tempo: d.Timeline.Tempo}
	pruned.Tone = d.Tone
	pruned.Libraries = d.Libraries
	pruned.Fonts = d.Fonts
	pruned.Audio = d.Audio
	pruned.addPruned(d.neededNodes(d.Output), cat)
	if pruned.Nodes[ControlsID] != nil {
		pruned.Controls = d.Controls
	}
	pruned = pruned.withoutUnusedInputs(cat)
	pruned.Components = d.prunedComponents(pruned, cat)
	return pruned, nil
}

// neededNodes returns the nodes that Needs lists, without their wires from the nodes that it does not.
func (d *Document) neededNodes(roots ...NodeID) []*Node {
	ids := d.Needs(roots...)
	nodes := make([]*Node, len(ids))
	for i, id := range ids {
		nodes[i] = d.Nodes[id].rewired(func(_ string, w Wire) Wire {
			if _, needed := slices.BinarySearch(ids, w.From); !needed && d.Nodes[w.From] != nil {
				return Wire{}
			}
			return w
		})
	}
	return nodes
}

// addPruned adds to d, which must not be shared yet, what is needed of some nodes.
func (d *Document) addPruned(nodes []*Node, cat *effects.Catalog) {
	isRead := map[NodeID]bool{}
	for _, n := range nodes {
		for _, source := range n.LinkSources() {
			isRead[source] = true
		}
	}
	for _, n := range nodes {
		if n.Bypass && !n.IsPort() && !isRead[n.ID] {
			d.Nodes[n.ID] = &Node{ID: n.ID, Effect: Relay, Pos: n.Pos, Inputs: n.Inputs, Span: n.Span}
		} else {
			d.Nodes[n.ID] = n.pruned(cat)
		}
	}
}

func (n *Node) pruned(cat *effects.Catalog) *Node {
	kept := &Node{ID: n.ID, Effect: n.Effect, Pos: n.Pos, Inputs: n.Inputs, Span: n.Span}
	kept.Bypass = n.Bypass
	kept.Active = n.Active
	kept.Resolution = n.Resolution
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
func (d *Document) withoutUnusedInputs(cat *effects.Catalog) *Document {
	order, _ := d.Order(d.Output) // The caller has found no cycle.
	next := d.clone()
	for id, n := range d.Nodes {
		kept := *n
		kept.Inputs = maps.Clone(n.Inputs)
		maps.DeleteFunc(kept.Inputs, func(port string, _ Wire) bool { return !n.usesInput(port, cat) })
		next.Nodes[id] = &kept
	}
	drawn, _ := next.Order(next.Output) // Taking wires away makes no cycle.
	before, after := ChainEnds(order), ChainEnds(drawn)
	needed := next.neededNodes(next.Output)
	next.Nodes = make(map[NodeID]*Node, len(needed))
	for _, n := range needed {
		if end, isDrawn := after[n.ID]; isDrawn && end != before[n.ID] {
			return d
		}
		next.Nodes[n.ID] = n
	}
	return next
}
