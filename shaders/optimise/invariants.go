package optimise

import (
	"cmp"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// A desktop GPU does about 16 operations in the time that it takes to read one byte from its memory. Mesa's CPU driver
// takes as long for a texel of any size as a GPU does for one of four floats.
const (
	scalarCost = 64
	texelCost  = 4 * scalarCost
)

// maxInvariantScalars limits the memory that one pass may keep for each pixel.
const maxInvariantScalars = 16

// canStore reports whether a texture of floats can hold the value of a node exactly.
func (n *node) canStore() bool {
	if n.rate != perPixel || n.expr == nil || n.expr.Type.Width() == 0 {
		return false
	}
	leaf := n.expr.Type.Leaf()
	return leaf == ir.F32 || leaf == ir.Bool
}

func (n *node) scalars() int { return n.expr.Type.Scalars }

// needed reports for each node whether the result takes it, if the stored nodes are not computed from their inputs.
func (d *dataflow) needed(stored []*node) []bool {
	isStored := make([]bool, len(d.nodes))
	for _, n := range stored {
		isStored[n.index] = true
	}
	needed := make([]bool, len(d.nodes))
	needed[d.result.index] = true
	for i, n := range slices.Backward(d.nodes) {
		if needed[i] && !isStored[i] {
			for _, input := range n.inputs {
				needed[input.index] = true
			}
		}
	}
	return needed
}

// costWith returns the cost of computing the result, if the stored nodes cost nothing.
func (d *dataflow) costWith(stored []*node) (cost float64) {
	for i, needed := range d.needed(stored) {
		if needed && !slices.Contains(stored, d.nodes[i]) {
			cost += d.nodes[i].cost
		}
	}
	return cost
}

// cheapestCut returns the nodes to store for which reading them and computing the rest costs the least.
//
// That is a minimum cut. Each node has two vertices, which are on the sink's side if a frame computes the node and if
// it needs the node's value. A node that is needed but not computed is stored.
func (d *dataflow) cheapestCut() (stored []*node) {
	computed := func(n *node) int { return 2 * n.index }
	available := func(n *node) int { return 2*n.index + 1 }
	source := 2 * len(d.nodes)
	sink := source + 1
	graph := newNetwork(sink + 1)
	for i, needed := range d.needed(nil) {
		n := d.nodes[i]
		if !needed || n.rate == constant {
			continue
		}
		user := sink
		if !n.moves() && n != d.result {
			user = computed(n)
			price := unlimited
			if n.canStore() {
				price = n.scalars() * scalarCost
			}
			graph.addEdge(source, computed(n), int(min(n.cost, maxInvariantScalars*texelCost)))
			graph.addEdge(computed(n), available(n), price)
		}
		for _, input := range n.inputs {
			graph.addEdge(available(input), user, unlimited)
		}
	}
	skipped := graph.minCut(source, sink)
	for _, n := range d.nodes {
		if skipped[computed(n)] && !skipped[available(n)] {
			stored = append(stored, n)
		}
	}
	return stored
}

// invariants returns the nodes that are worth storing, and the cost that a pixel then saves.
func (d *dataflow) invariants() (stored []*node, saving float64) {
	stored = d.cheapestCut()
	if scalarsOf(stored) > maxInvariantScalars {
		stored = d.mostValuable(stored)
	}
	saving = d.costWith(nil) - d.costWith(stored) - float64(texelsFor(scalarsOf(stored))*texelCost)
	return stored, saving
}

// mostValuable returns those of a cut's nodes that save the most for their size, as far as they fit.
func (d *dataflow) mostValuable(cut []*node) (kept []*node) {
	const maxCompared = 256
	cut = cut[:min(len(cut), maxCompared)]
	least := d.costWith(cut)
	worth := map[*node]float64{}
	for i, n := range cut {
		others := slices.Delete(slices.Clone(cut), i, i+1)
		worth[n] = (d.costWith(others) - least) / float64(n.scalars())
	}
	slices.SortStableFunc(cut, func(a, b *node) int { return cmp.Compare(worth[b], worth[a]) })
	for _, n := range cut {
		if scalarsOf(kept)+n.scalars() <= maxInvariantScalars {
			kept = append(kept, n)
		}
	}
	return kept
}

func scalarsOf(nodes []*node) (scalars int) {
	for _, n := range nodes {
		scalars += n.scalars()
	}
	return scalars
}

func texelsFor(scalars int) int { return (scalars + 3) / 4 }
