package graph

import (
	"maps"
	"slices"
)

// Fragment returns a document of only those nodes, with their groups and the wires among them, but no scenes.
// It has the Components that they use.
// Its output is d's if that is among them, and otherwise one at the end of a chain.
func (d *Document) Fragment(ids []NodeID) *Document {
	part := New()
	part.Groups = d.Groups
	for _, id := range ids {
		if n := d.Nodes[id]; n != nil && id != ControlsID {
			part.Nodes[id] = new(*n)
			part.Nodes[id].Scenes = nil
		}
	}
	for id, n := range part.Nodes {
		part.Nodes[id] = n.rewired(func(_ string, w Wire) Wire {
			if part.Nodes[w.From] == nil {
				return Wire{}
			}
			return w
		})
	}
	part.dropEmptyGroups()
	part.Components = d.pickComponents(part)
	part.Within = d.Within
	if part.Nodes[d.Output] != nil {
		part.Output = d.Output
		return part
	}
	for _, id := range slices.Backward(part.Sinks()) {
		if draws(part.Nodes[id].Effect) {
			part.Output = id
		}
	}
	return part
}

// Paste adds the nodes and notes of another document under fresh IDs, with the nodes' top left corner at At.
// The fragment's output becomes the document's if that has none.
type Paste struct {
	Fragment *Document
	At       Point
}

// Label implements Edit.
func (Paste) Label() string { return "Paste" }

// IDs maps the fragment's nodes to the IDs that they get when pasted into doc.
func (e Paste) IDs(doc *Document) map[NodeID]NodeID {
	ids := make(map[NodeID]NodeID, len(e.Fragment.Nodes))
	taken := doc.clone()
	namer := Namer{}
	for _, id := range e.Fragment.IDs() {
		if id == ControlsID {
			continue
		}
		n := e.Fragment.Nodes[id]
		ids[id] = namer.Node(taken, n.Effect)
		taken.Nodes[ids[id]] = n
	}
	return ids
}

// Apply implements Edit.
func (e Paste) Apply(doc *Document) (*Document, error) {
	if len(e.Fragment.Nodes)+len(e.Fragment.Notes) == 0 {
		return doc, nil
	}
	next := doc.clone()
	ids := e.IDs(doc)
	next.Components, e.Fragment = doc.mergeComponents(e.Fragment)
	namer := Namer{}
	next.Groups = map[GroupID]Group{}
	maps.Copy(next.Groups, doc.Groups)
	groups := map[GroupID]GroupID{}
	for _, id := range slices.Sorted(maps.Keys(e.Fragment.Groups)) {
		groups[id] = namer.Group(doc)
		next.Groups[groups[id]] = e.Fragment.Groups[id]
	}
	corner := e.Fragment.corner()
	next.Notes = doc.pasteNotes(e.Fragment, Point{e.At.X - corner.X, e.At.Y - corner.Y})
	for _, n := range e.Fragment.Nodes {
		if n.ID == ControlsID {
			continue
		}
		pasted := n.rewiredTo(ids).Relinked(ids, func(id NodeID) bool { return doc.Nodes[id] != nil })
		pasted.Pos = Point{n.Pos.X - corner.X + e.At.X, n.Pos.Y - corner.Y + e.At.Y}
		pasted.Group = groups[n.Group]
		pasted.Scenes = nil
		if pasted.IsPort() && doc.Within == "" {
			pasted.Effect = Relay
			pasted.Values = nil
		}
		next.Nodes[pasted.ID] = pasted
	}
	if doc.Nodes[doc.Output] == nil {
		next.Output = ids[e.Fragment.Output]
	}
	if len(e.Fragment.Components) > 0 {
		if err := next.CheckComponents(noLibraries); err != nil {
			return nil, err
		}
	}
	return next, nil
}

// renamed returns a copy of n with its ID, its wires' sources and the nodes that its formulas read looked up in ids.
// A formula's reference to a node that ids lacks stays as it is.
func (n *Node) renamed(ids map[NodeID]NodeID) *Node {
	return n.rewiredTo(ids).Relinked(ids, nil)
}

// rewiredTo returns a copy of n with its ID and its wires' sources looked up in ids.
func (n *Node) rewiredTo(ids map[NodeID]NodeID) *Node {
	next := *n.rewired(func(_ string, w Wire) Wire {
		w.From = ids[w.From]
		return w
	})
	next.ID = ids[n.ID]
	return &next
}

// corner returns the top left corner of the bounding box of all the nodes.
func (d *Document) corner() Point {
	var corner Point
	first := true
	for _, n := range d.Nodes {
		if first {
			corner = n.Pos
			first = false
		}
		corner = Point{min(corner.X, n.Pos.X), min(corner.Y, n.Pos.Y)}
	}
	return corner
}
