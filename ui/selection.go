package ui

import (
	"slices"

	"github.com/weft/weft/graph"
)

// Selection is an immutable set of nodes, in the order they were picked.
type Selection struct {
	ids []graph.NodeID
	set map[graph.NodeID]bool
}

// NewSelection holds those of ids that doc has.
func NewSelection(doc *graph.Document, ids []graph.NodeID) Selection {
	s := Selection{set: make(map[graph.NodeID]bool, len(ids))}
	for _, id := range ids {
		if doc.Nodes[id] != nil && !s.set[id] {
			s.ids = append(s.ids, id)
			s.set[id] = true
		}
	}
	return s
}

// IDs lists the nodes. The caller must not modify the slice.
func (s Selection) IDs() []graph.NodeID { return slices.Clip(s.ids) }

// Has reports whether the node is selected.
func (s Selection) Has(id graph.NodeID) bool { return s.set[id] }

// Active returns the node picked last, which the inspector shows; "" if there is none.
func (s Selection) Active() graph.NodeID {
	if len(s.ids) == 0 {
		return ""
	}
	return s.ids[len(s.ids)-1]
}

// Without lists the nodes other than id.
func (s Selection) Without(id graph.NodeID) []graph.NodeID {
	return slices.DeleteFunc(slices.Clone(s.ids), func(other graph.NodeID) bool { return other == id })
}
