package graph

import "github.com/weft/weft/effects"

func (b *componentBuilder) addControls() error { return nil }

func (d *Document) followControls(func(NodeID) bool, renames) *Document { return d }

func (d *Document) inlineControls(*effects.Catalog, *Node, *Subgraph, map[NodeID]NodeID) (*Document, error) {
	return d, nil
}
