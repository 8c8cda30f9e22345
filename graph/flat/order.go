package flat

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/graph"
)

// A node's main input is usually drawn first, and its picture is held while the other inputs are drawn. In a stack of
// blends that has each new layer on the main input, all the layers would be held at once. So, as in Sethi and Ullman's
// order for the registers of an expression, the input that holds the most pictures goes first.

// leastSaving is how many more pictures than the first input another must hold, to be drawn before it.
const leastSaving = 4

// branch describes a node together with all that it depends on in the same frame.
type branch struct {
	sources []graph.NodeID // of its undelayed wires, in the order in which to draw them
	held    int            // about the most pictures that are held at once while it is drawn
	movable bool           // it draws the same whenever it runs, and changes nothing that others read
}

// saveTextures returns the nodes that a document's output needs, in an order that holds few pictures at once. It takes
// them as graph.Document.Order gives them. Those that are not movable keep their order among themselves.
func saveTextures(doc *graph.Document, cat *effects.Catalog, order []*graph.Node) []*graph.Node {
	branches := make(map[graph.NodeID]branch, len(order))
	changed := false
	for _, n := range order {
		b := branch{held: 1, movable: isMovable(cat, n)}
		for _, port := range n.Ports() {
			if wire := n.Inputs[port]; wire.Delay {
				b.movable = false
			} else if source, ok := branches[wire.From]; ok {
				b.sources = append(b.sources, wire.From)
				b.movable = b.movable && source.movable
			}
		}
		for i := 1; i < len(b.sources); i++ {
			earlier := branches[b.sources[i-1]]
			if !earlier.movable {
				break
			}
			if source := b.sources[i]; branches[source].held >= branches[b.sources[0]].held+leastSaving {
				b.sources = slices.Insert(slices.Delete(b.sources, i, i+1), 0, source)
				changed = true
				break
			}
		}
		for i, source := range b.sources {
			b.held = max(b.held, branches[source].held+i)
		}
		branches[n.ID] = b
	}
	if !changed {
		return order
	}
	sorted := make([]*graph.Node, 0, len(order))
	var visit func(graph.NodeID)
	visit = func(id graph.NodeID) {
		b, waiting := branches[id]
		if !waiting {
			return
		}
		delete(branches, id)
		for _, source := range b.sources {
			visit(source)
		}
		sorted = append(sorted, doc.Nodes[id])
	}
	visit(doc.Output)
	for _, n := range order {
		visit(n.ID) // These are needed only through delays.
	}
	return sorted
}

// isMovable reports whether a node works only on pictures, and shares nothing with the rest of its chain.
func isMovable(cat *effects.Catalog, n *graph.Node) bool {
	def, known := cat.Lookup(n.Effect)
	if !known {
		return true // It hands its input on.
	}
	s := chain.SignatureOf(def)
	return !def.InGo && s.Gives == effects.Picture && len(s.Shared)+len(s.Mesh) == 0 && !s.ReadsSelf
}
