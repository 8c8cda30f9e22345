package graphtest

import (
	"math/rand/v2"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// NestingEdit returns a random edit of components that must not change the picture. It makes, unpacks or forks a
// component, or exposes a parameter, either at the top level or inside a component. Applying the edit may fail.
func NestingEdit(r *rand.Rand, doc *graph.Document, cat *effects.Catalog) graph.Edit {
	if used := doc.UsedComponents(cat); len(used) > 0 && r.IntN(2) == 0 {
		id := used[r.IntN(len(used))]
		open, _ := doc.Open(cat, id)
		return graph.Inside{Catalog: cat, Component: id, Edit: nestingEditOf(r, open, cat)}
	}
	return nestingEditOf(r, doc, cat)
}

func nestingEditOf(r *rand.Rand, doc *graph.Document, cat *effects.Catalog) graph.Edit {
	ids := doc.IDs()
	n := doc.Nodes[ids[r.IntN(len(ids))]]
	_, isUse := doc.Component(cat, n.Effect)
	def, known := doc.Catalog(cat).Lookup(n.Effect)
	switch kind := r.IntN(8); {
	case isUse && kind < 2:
		return graph.Unpack{Catalog: cat, Node: n.ID}
	case isUse && kind == 2:
		return graph.MakeUnique{Catalog: cat, Node: n.ID}
	case known && kind < 6 && doc.Within != "" && len(def.Params) > 0:
		return graph.Expose{Catalog: cat, Node: n.ID, Param: def.Params[r.IntN(len(def.Params))].Name}
	}
	// The selection grows along wires, and now and then takes in a node from elsewhere.
	selection := []graph.NodeID{n.ID}
	for range r.IntN(6) {
		next := ids[r.IntN(len(ids))]
		last := doc.Nodes[selection[r.IntN(len(selection))]]
		if ports := last.Ports(); len(ports) > 0 && r.IntN(5) > 0 {
			next = last.Inputs[ports[r.IntN(len(ports))]].From
		}
		if doc.Nodes[next] != nil && !slices.Contains(selection, next) {
			selection = append(selection, next)
		}
	}
	return graph.MakeComponent{Catalog: cat, Nodes: selection}
}

// Nest applies that many edits from NestingEdit to a history, and leaves out those that fail.
func Nest(r *rand.Rand, history *graph.History, cat *effects.Catalog, edits int) {
	for range edits {
		_ = history.Do(NestingEdit(r, history.Document(), cat), graph.NoGesture)
	}
}
