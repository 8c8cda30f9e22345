package ui

import "github.com/weft/weft/graph"

// SelectLayer chooses the layer of a node whose settings the inspector shows, and whose box the viewer shows.
type SelectLayer struct {
	Node   graph.NodeID
	Number int
}

func (SelectLayer) isAction() {}

// ChosenLayer returns the number of the layer of a node that was chosen last, or else that of its top layer.
func (s *State) ChosenLayer(n *graph.Node) int {
	if s.Layer.Node == n.ID && s.Layer.Number >= 1 {
		return min(s.Layer.Number, n.LayerCount())
	}
	return n.LayerCount()
}
