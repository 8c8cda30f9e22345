package graph

import (
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// unpack replaces a use with the nodes of its body, which get the IDs in ids.
func (d *Document) unpack(cat *effects.Catalog, use *Node, c *Subgraph, ids map[NodeID]NodeID) (*Document, error) {
	x := d.expandOne(cat, use)
	output := x.connect()

	// names has the final ID of each node of the expansion that stays. A boundary node stays, as a relay, only if
	// something still reads it.
	names := map[NodeID]NodeID{}
	for id := range x.nodes {
		if d.Nodes[id] != nil && id != use.ID {
			names[id] = id
		}
	}
	for id, renamed := range ids {
		names[use.ID.inner(id)] = renamed
	}
	next := d.clone()
	for _, id := range names {
		next.Nodes[id] = use // This reserves the ID.
	}
	x.keepBoundary(output, names, next)
	for _, id := range slices.Sorted(maps.Keys(names)) {
		for _, port := range x.nodes[id].Ports() {
			x.keepBoundary(x.nodes[id].Inputs[port].From, names, next)
		}
	}

	groups := next.addGroups(c.Body.Groups)
	offset := c.Body.Fragment(slices.Collect(maps.Keys(ids))).corner()
	offset = Point{use.Pos.X - offset.X, use.Pos.Y - offset.Y}
	for id, name := range names {
		n := x.nodes[id].rewiredTo(names)
		if old := d.Nodes[id]; old != nil && id != use.ID {
			n = old.rewired(func(port string, w Wire) Wire {
				if w.From == use.ID {
					return n.Inputs[port]
				}
				return w
			})
		} else if id != use.ID {
			n = n.RewriteFormulas(func(r expr.Reference) string {
				if NodeID(r.Node) == ControlsID {
					return expr.Spell(string(use.ID), r.Name)
				}
				return respell(r, ids[NodeID(r.Node)])
			})
			n.Scope = ""
			n.Group = groups[c.Body.Nodes[id[len(use.ID)+len(PathSeparator):]].Group]
			n.Pos = Point{n.Pos.X + offset.X, n.Pos.Y + offset.Y}
			n.Bypass = n.Bypass || use.Bypass
		}
		next.Nodes[name] = n
	}
	next.Output = names[output]
	next.Notes = d.pasteNotes(c.Body, offset)
	next.dropEmptyGroups()
	s := newDissolver(next, d.Catalog(cat))
	s.keepsLinks = true
	if err := s.dissolve(use.ID); err != nil {
		return nil, err
	}
	s.foldConstants()
	return next, nil
}

// expandOne returns an expansion in which only one use has been given its body.
func (d *Document) expandOne(cat *effects.Catalog, use *Node) *expansion {
	x := newExpansion(d, cat, len(d.Nodes))
	x.only = use.ID
	active := d.clone()
	active.Nodes[use.ID] = new(*use)
	active.Nodes[use.ID].Bypass = false
	x.addBody(active, &Node{})
	return x
}

// keepBoundary gives a name in doc to a boundary node that is still read, and to those that it reads. It makes
// relays of them. It does nothing for any other node.
func (x *expansion) keepBoundary(id NodeID, names map[NodeID]NodeID, doc *Document) {
	for x.upstream[id] != nil && names[id] == "" {
		n := x.nodes[id]
		names[id] = doc.FreshID(Relay)
		doc.Nodes[names[id]] = n
		x.nodes[id] = &Node{ID: id, Effect: Relay, Pos: n.Pos, Inputs: n.Inputs}
		id = n.Inputs[effects.MainPort].From
	}
}

// addGroups adds groups under fresh IDs to d, which must not be shared yet. It returns the new ID for each old one.
func (d *Document) addGroups(groups map[GroupID]Group) map[GroupID]GroupID {
	ids := map[GroupID]GroupID{}
	namer := Namer{}
	all := map[GroupID]Group{}
	maps.Copy(all, d.Groups)
	for _, id := range slices.Sorted(maps.Keys(groups)) {
		ids[id] = namer.Group(d)
		all[ids[id]] = groups[id]
	}
	d.Groups = all
	return ids
}

// respell returns the text of a reference to another node, or "" if there is no need to change the reference.
func respell(r expr.Reference, node NodeID) string {
	if node == "" || node == NodeID(r.Node) {
		return ""
	}
	return expr.Spell(string(node), r.Name)
}
