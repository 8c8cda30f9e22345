package graph

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// Flattened returns the document with every use unpacked, at any depth, and with no Components. Built-in effects do
// the work of layers and masks. A use that is bypassed becomes a Relay. The nodes from bodies get new IDs, and keep the
// places that they had there.
func (d *Document) Flattened(cat *effects.Catalog) (*Document, error) {
	d = d.withAllMasksAsNodes(cat)
	var e Expander
	expanded, err := e.Expand(d, cat)
	if err != nil {
		return nil, err
	}
	order, err := expanded.OrderAll()
	if err != nil {
		return nil, err
	}
	f := flattener{expanded: expanded, cat: d.Catalog(cat), boundaries: e.boundaries, names: map[NodeID]NodeID{}}
	f.nameNodes(order)

	next := *expanded
	next.Nodes = make(map[NodeID]*Node, len(order))
	next.Output = f.names[expanded.Output]
	next.Components = nil
	next.Expanded = false
	next.Within = ""
	var uses []NodeID
	for _, n := range order {
		n = f.relinked(n)
		if f.isUse(n.ID) { // It stays for now, so that formulas can read it.
			uses = append(uses, n.ID)
			next.Nodes[n.ID] = n
		}
		if name := f.names[n.ID]; name != "" {
			next.Nodes[name] = f.rewired(n)
		}
	}
	slices.Sort(uses) // This puts each use before those inside it.
	s := newDissolver(&next, f.cat)
	for _, id := range uses {
		if err := s.dissolve(id); err != nil {
			return nil, err
		}
	}
	s.foldConstants()
	return &next, nil
}

// flattener gives the nodes of an expanded document the form that they have in Flattened.
type flattener struct {
	expanded   *Document
	cat        *effects.Catalog
	boundaries map[NodeID]*upstreamWire
	names      map[NodeID]NodeID // the new ID of each node that stays; for a use, that of the relay in its place
}

func (f *flattener) isUse(id NodeID) bool {
	n := f.expanded.Nodes[id]
	return n != nil && f.expanded.hasBody(f.cat, n)
}

// nameNodes fills in names. A boundary node stays only if something reads it.
func (f *flattener) nameNodes(order []*Node) {
	stays := map[NodeID]bool{}
	todo := []NodeID{f.expanded.Output}
	for _, n := range order {
		if f.boundaries[n.ID] == nil {
			todo = append(todo, n.ID)
		}
	}
	for ; len(todo) > 0; todo = todo[1:] {
		if n := f.expanded.Nodes[todo[0]]; n != nil && !stays[n.ID] {
			stays[n.ID] = true
			for _, w := range n.Inputs {
				todo = append(todo, w.From)
			}
		}
	}
	taken := f.expanded.clone()
	namer := Namer{}
	for _, n := range order {
		switch {
		case !stays[n.ID]:
			continue
		case f.isUse(n.ID):
			f.names[n.ID] = namer.Node(taken, Relay)
		case n.Scope != "":
			f.names[n.ID] = namer.Node(taken, n.Effect)
		default:
			f.names[n.ID] = n.ID
		}
		taken.Nodes[f.names[n.ID]] = n
	}
}

// relinked returns n with formulas that name nodes by their new IDs, and uses by their IDs after expansion.
func (f *flattener) relinked(n *Node) *Node {
	return n.RewriteFormulas(func(r expr.Reference) string {
		source := n.Resolve(NodeID(r.Node))
		if f.isUse(source) || f.names[source] == "" {
			return respell(r, source)
		}
		return respell(r, f.names[source])
	})
}

// rewired returns a copy of n with its new ID and wires. It makes a plain relay of a use or a port.
func (f *flattener) rewired(n *Node) *Node {
	isRelay := f.isUse(n.ID) || f.boundaries[n.ID] != nil
	next := n.rewired(func(port string, w Wire) Wire {
		if isRelay && port != effects.MainPort {
			return Wire{}
		}
		if f.isUse(w.From) {
			w.Port = ""
		}
		return w
	}).rewiredTo(f.names)
	if isRelay {
		return &Node{ID: next.ID, Effect: Relay, Pos: n.Pos, Inputs: next.Inputs, Span: n.Span}
	}
	next.Scope = ""
	return next
}

// ExpandedIDs lists the IDs of all the nodes after expansion, or those of the top level if expansion fails.
func (d *Document) ExpandedIDs(cat *effects.Catalog) []NodeID {
	if expanded, err := d.Expand(cat); err == nil {
		return expanded.IDs()
	}
	return d.IDs()
}
