package ui

import "github.com/weft/weft/graph"

// SelectLayer chooses the layer of a node whose settings the inspector shows, and whose box the viewer shows.
type SelectLayer struct {
	Node   graph.NodeID
	Number int
}

func (SelectLayer) isAction() {}
