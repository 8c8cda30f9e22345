package graph

import (
	"maps"

	"github.com/weft/weft/effects"
)

// Expand returns a document that draws the same picture with no component in its way. It returns d itself if d has no
// use, or is already expanded. The result is for lowering, and must not be edited or saved. The error is a
// *ComponentError.
//
// Each use gets its own copy of the nodes of its body. Their IDs come from PathID, and their Scope names the use.
// Wires lead straight from one effect to the next, as if the nodes had been laid flat. The uses stay, since they hold
// the values of their controls, and so do the ports, as relays. Each of those is wired to what it stands for, so that
// it can be watched, but no node reads it unless it separates two delays.
func (d *Document) Expand(cat *effects.Catalog) (*Document, error) {
	return new(Expander).Expand(d, cat)
}

// Expander expands one version of a document after another. If only values, drivers or other details of nodes have
// changed, it copies just those nodes. The others keep their pointers. The zero Expander is ready for use.
type Expander struct {
	source, result *Document
	libraries      *effects.Catalog
	uses           map[effects.ID]*componentUses
	boundaries     map[NodeID]*upstreamWire
}

// componentUses is a component, with the IDs of its uses after expansion.
type componentUses struct {
	component *Subgraph
	ids       []NodeID
}

// Expand does what Document.Expand does.
func (e *Expander) Expand(doc *Document, cat *effects.Catalog) (*Document, error) {
	if doc.Expanded {
		return doc, nil
	}
	if e.libraries == cat.Base() && (doc == e.source || e.update(doc)) {
		return e.result, nil
	}
	*e = Expander{}
	if !doc.hasUses(cat) {
		return doc, nil
	}
	m := measurer{doc: doc, cat: cat, known: map[effects.ID]extent{}}
	size, err := m.body(doc)
	if err != nil {
		return nil, err
	}
	x := newExpansion(doc, doc.Catalog(cat), size.nodes)
	x.addBody(doc, &Node{})
	if x.err != nil {
		return nil, x.err
	}
	output := x.connect()
	*e = Expander{source: doc, result: doc.asExpanded(x.nodes, output), libraries: cat.Base(), uses: x.uses}
	e.boundaries = x.upstream
	return e.result, nil
}

func (d *Document) asExpanded(nodes map[NodeID]*Node, output NodeID) *Document {
	next := *d
	next.Nodes = nodes
	next.Output = output
	next.Expanded = true
	return &next
}

// update makes the result for a new version of the document from the last result. It reports false if it cannot,
// because the structure has changed.
func (e *Expander) update(doc *Document) bool {
	if len(doc.Components) != len(e.source.Components) {
		return false
	}
	nodes := maps.Clone(e.result.Nodes)
	if !updateBody(nodes, e.source, doc, "") {
		return false
	}
	for id := range doc.Components {
		if e.source.Components[id] == nil {
			return false
		}
	}
	for id, uses := range e.uses {
		c, ok := doc.Component(e.libraries, id)
		if !ok || c != uses.component && !updateBody(nodes, uses.component.Body, c.Body, uses.ids...) {
			return false
		}
		uses.component = c
	}
	e.source = doc
	e.result = doc.asExpanded(nodes, e.result.Output)
	return true
}

// updateBody replaces, in each of the scopes, the copies of the nodes that differ between two versions of a body.
// It reports false if the versions differ in structure.
func updateBody(nodes map[NodeID]*Node, before, after *Document, scopes ...NodeID) bool {
	if before.Output != after.Output || len(before.Nodes) != len(after.Nodes) {
		return false
	}
	for id, n := range after.Nodes {
		was := before.Nodes[id]
		if was == n {
			continue
		}
		if was == nil || was.Effect != n.Effect || was.Bypass != n.Bypass || was.Active != n.Active ||
			was.Resolution != n.Resolution || was.UsesMask() != n.UsesMask() || !maps.Equal(was.Inputs, n.Inputs) ||
			n.IsPort() && was.PortName() != n.PortName() {
			return false
		}
		for _, scope := range scopes {
			if old := nodes[scope.inner(id)]; old != nil {
				next := n.inScope(scope)
				next.Effect = old.Effect
				next.Inputs = old.Inputs
				next.Bypass = old.Bypass
				next.Active = old.Active
				next.Resolution = old.Resolution
				nodes[next.ID] = next
			}
		}
	}
	return true
}

// inScope returns a copy of n as an inner node of a use. It shares its maps with n.
func (n *Node) inScope(use NodeID) *Node {
	next := *n
	next.ID = use.inner(n.ID)
	next.Scope = use
	if use != "" {
		next.Group = ""
	}
	return &next
}
