package graph

import (
	"errors"

	"github.com/weft/weft/effects"
)

// AsComponent returns a project whose one node is a use of a new component, which draws what d draws. If input names a
// node, the component's main input takes that node's place. The document's controls become the component's.
func (d *Document) AsComponent(cat *effects.Catalog, id effects.ID, name string, input NodeID) (*Document, error) {
	if d.Nodes[d.Output] == nil {
		return nil, errors.New("the graph has no output")
	}
	open := d.WithLibraryCopies(cat).freeing(cat, id).WithoutLinksTo(cat, []NodeID{input}, 0).clone()
	open.Within = id
	if input != "" {
		if err := open.replaceWithInput(input); err != nil {
			return nil, err
		}
	}
	needed := open.neededNodes(open.Output, ControlsID)
	open.Nodes = make(map[NodeID]*Node, len(needed))
	for _, n := range needed {
		open.Nodes[n.ID] = new(*n)
		open.Nodes[n.ID].Scenes = nil
	}
	if input != "" && open.portNodes(Input) == nil {
		return nil, errors.New("the output does not need " + string(input) + ", so it cannot be the input")
	}
	open.dropEmptyGroups()
	open.Extra = nil
	c, err := (&Subgraph{Name: name}).withBody(open, cat)
	if err != nil {
		return nil, err
	}
	project := New()
	project.Components = with(open.Components, id, c)
	if err := project.CheckComponents(cat); err != nil {
		return nil, err
	}
	return project.ComponentProject(cat, id)
}

// freeing returns a document in which none of the Components has that ID. One that had it gets another.
func (d *Document) freeing(cat *effects.Catalog, id effects.ID) *Document {
	if d.Components[id] == nil {
		return d
	}
	moved := *d.Components[id]
	moved.Linked = false
	free := d.FreshComponentID(cat, id.Func())
	next := *d
	next.Components = with(without(d.Components, id), free, &moved)
	return next.WithEffectsReplaced(map[effects.ID]effects.ID{id: free})
}

// replaceWithInput puts the main input in the place of a node. It modifies d, which must not be shared yet.
func (d *Document) replaceWithInput(id NodeID) error {
	if err := d.has(id); err != nil {
		return err
	}
	old := d.Nodes[id]
	input := &Node{ID: d.FreshID(Input), Effect: Input, Pos: old.Pos}
	input.Values = map[string]effects.Value{PortNameParam: effects.Text(effects.MainPort)}
	for other, n := range d.Nodes {
		d.Nodes[other] = n.rewired(func(_ string, w Wire) Wire {
			if w.From == id {
				return Wire{From: input.ID}.then(w)
			}
			return w
		})
	}
	delete(d.Nodes, id)
	d.Nodes[input.ID] = input
	if d.Output == id {
		d.Output = input.ID
	}
	return nil
}
