package graph

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// These are the limits on components. A few small components that use each other can expand to billions of nodes.
const (
	MaxExpandedNodes = 100_000 // with every use replaced by its body
	MaxNesting       = 64      // components, one inside another
	MaxComponents    = 1000    // in one project
)

// ComponentCode is the code of the diagnostic for a ComponentError.
const ComponentCode = "component"

// ComponentError reports components that cannot be expanded.
type ComponentError struct {
	Message string
	Span    diag.Span // the position of the use at fault
	Node    NodeID    // the node of the top level that leads to the fault, or ""
}

func (e *ComponentError) Error() string { return e.Message }

// DiagnosticOf returns an error from Expand or CheckComponents in the form of a diagnostic.
func DiagnosticOf(err error) diag.Diagnostic {
	d := diag.Diagnostic{Code: ComponentCode, Message: err.Error()}
	if e, ok := errors.AsType[*ComponentError](err); ok {
		d.Span = e.Span
		d.Node = string(e.Node)
	}
	return d
}

// CheckComponents returns a *ComponentError if one of the document's components, used or not, contains itself, or if
// expansion would pass a limit. It does not expand anything, so its cost grows only with the size of the document.
func (d *Document) CheckComponents(cat *effects.Catalog) error {
	if len(d.Components) > MaxComponents {
		return &ComponentError{Message: fmt.Sprintf("the project has more than %d components", MaxComponents)}
	}
	m := measurer{doc: d, cat: cat, known: map[effects.ID]extent{}}
	for _, id := range d.ComponentIDs() {
		if _, err := m.use(&Node{Effect: id}); err != nil {
			return err
		}
	}
	if _, err := m.body(d); err != nil {
		return err
	}
	return nil
}

// DescribeCycle words the fault of some components, each of which contains the next, while the last contains the first.
func DescribeCycle(cycle []effects.ID) string {
	var path strings.Builder
	for _, id := range cycle {
		path.WriteString(string(id) + " > ")
	}
	return fmt.Sprintf("the component %s contains itself: %s%[1]s", cycle[0], path.String())
}

// extent is the size of a graph after expansion.
type extent struct{ nodes, depth int }

// measurer works out the extent of each component once.
type measurer struct {
	doc   *Document
	cat   *effects.Catalog
	known map[effects.ID]extent
	path  []effects.ID // the components that are being measured, the outermost first
}

func (m *measurer) body(body *Document) (extent, *ComponentError) {
	total := extent{nodes: len(body.Nodes)}
	for _, id := range body.IDs() {
		n := body.Nodes[id]
		inner, err := m.use(n)
		total.nodes += inner.nodes
		total.depth = max(total.depth, inner.depth)
		if err == nil && inner.nodes > 0 && total.nodes > MaxExpandedNodes {
			message := fmt.Sprintf("with its components expanded, the graph has more than %d nodes", MaxExpandedNodes)
			err = &ComponentError{Message: message, Span: n.Span}
		}
		if err != nil {
			if body == m.doc {
				err.Node = id
			}
			return extent{}, err
		}
	}
	return total, nil
}

// use returns the extent of a node's body, which is zero if the node is not a use.
func (m *measurer) use(n *Node) (extent, *ComponentError) {
	c, ok := m.doc.Component(m.cat, n.Effect)
	if !ok {
		return extent{}, nil
	}
	if i := slices.Index(m.path, n.Effect); i >= 0 {
		return extent{}, &ComponentError{Message: DescribeCycle(m.path[i:]), Span: n.Span}
	}
	size, known := m.known[n.Effect]
	if len(m.path)+max(size.depth, 1) > MaxNesting {
		message := fmt.Sprintf("components are nested more than %d deep at %s", MaxNesting, n.Effect)
		return extent{}, &ComponentError{Message: message, Span: n.Span}
	}
	if known {
		return size, nil
	}
	m.path = append(m.path, n.Effect)
	size, err := m.body(c.Body)
	m.path = m.path[:len(m.path)-1]
	size.depth++
	m.known[n.Effect] = size
	return size, err
}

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
	x := newExpansion(doc, size.nodes, func(n *Node) (*Subgraph, bool) { return doc.Component(cat, n.Effect) })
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
			!maps.Equal(was.Inputs, n.Inputs) || n.IsPort() && was.PortName() != n.PortName() {
			return false
		}
		for _, scope := range scopes {
			if old := nodes[scope.inner(id)]; old != nil {
				next := n.inScope(scope)
				next.Effect = old.Effect
				next.Inputs = old.Inputs
				next.Bypass = old.Bypass
				next.Active = old.Active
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

// expansion holds the state of one expansion. A boundary node is a use, or a port in the body of a use.
type expansion struct {
	doc         *Document
	componentOf func(*Node) (*Subgraph, bool) // reports false for a node that is not to be expanded
	nodes       map[NodeID]*Node
	uses        map[effects.ID]*componentUses
	err         error

	outputs    map[Wire]NodeID          // the node for each named output, by a plain wire from that output
	boundaries []NodeID                 // in a stable order
	upstream   map[NodeID]*upstreamWire // by boundary node
}

func newExpansion(doc *Document, size int, componentOf func(*Node) (*Subgraph, bool)) *expansion {
	return &expansion{
		doc:         doc,
		componentOf: componentOf,
		nodes:       make(map[NodeID]*Node, size),
		uses:        map[effects.ID]*componentUses{},
		outputs:     map[Wire]NodeID{},
		upstream:    map[NodeID]*upstreamWire{},
	}
}

// upstreamWire is the wire that leads into a boundary node.
type upstreamWire struct {
	Wire
	started, done bool // Together they say how far the work of leading it past other boundary nodes has come.
}

// addBody adds copies of the nodes of a body for one use, which is a copy itself. The top level has an empty use.
func (x *expansion) addBody(body *Document, use *Node) {
	for _, id := range body.IDs() {
		if use.ID != "" && id == ControlsID {
			continue
		}
		n := body.Nodes[id].inScope(use.ID)
		if x.nodes[n.ID] != nil {
			message := fmt.Sprintf("the node ID %q is also the path of a node inside a component", n.ID)
			x.err = &ComponentError{Message: message, Span: n.Span}
		}
		x.nodes[n.ID] = n
		n.Inputs = maps.Clone(n.Inputs)
		for port, w := range n.Inputs {
			w.From = use.ID.inner(w.From)
			n.Inputs[port] = w
		}
		n.limitTo(use.Active)
		x.addInterior(n, use)
	}
}

// limitTo shortens the span of a node, which must not be shared yet, to that of the use that holds it.
func (n *Node) limitTo(span Interval) {
	n.Active.Start = max(n.Active.Start, span.Start)
	n.Active.End = min(n.Active.EndOr(span.End), span.EndOr(n.Active.End))
	if n.Active.End != 0 && n.Active.End <= n.Active.Start {
		n.Active = Interval{}
		n.Bypass = true
	}
}

// addInterior makes n a boundary node if it is one, and adds its body if it has one.
func (x *expansion) addInterior(n, use *Node) {
	c, isUse := x.componentOf(n)
	main := n.Inputs[effects.MainPort]
	switch {
	case isUse && n.Bypass:
		return
	case isUse:
		if x.uses[n.Effect] == nil {
			x.uses[n.Effect] = &componentUses{component: c}
		}
		x.uses[n.Effect].ids = append(x.uses[n.Effect].ids, n.ID)
		x.addBody(c.Body, n)
		main = Wire{From: n.ID.inner(c.Body.Output)}
	case use.ID == "" || !n.IsPort():
		return
	case n.Effect == Input:
		n.Effect = Relay
		main = use.Inputs[n.PortName()]
	default:
		n.Effect = Relay
		x.outputs[Wire{From: use.ID, Port: n.PortName()}] = n.ID
	}
	n.Active = Interval{}
	x.boundaries = append(x.boundaries, n.ID)
	x.upstream[n.ID] = &upstreamWire{Wire: main}
}

// connect leads every wire past the boundary nodes, and returns the output of the expanded document.
func (x *expansion) connect() NodeID {
	for _, id := range x.boundaries {
		x.nodes[id].Inputs = nil
		x.nodes[id].setWire(effects.MainPort, x.wireInto(id))
	}
	for id, n := range x.nodes {
		if x.upstream[id] != nil {
			continue
		}
		for port, w := range n.Inputs {
			w = x.resolve(w)
			w.NewChain = w.NewChain && port == effects.MainPort
			n.Inputs[port] = w
			if w.From == "" {
				delete(n.Inputs, port)
			}
		}
	}
	if w := x.resolve(Wire{From: x.doc.Output}); w.From != "" && w.Port == "" && !w.Delay {
		return w.From
	}
	return x.doc.Output
}

// wireInto returns the wire that leads into a boundary node, from past all other boundary nodes.
func (x *expansion) wireInto(id NodeID) Wire {
	up := x.upstream[id]
	if !up.started {
		up.started = true
		up.Wire = x.resolve(up.Wire)
		up.done = true
	}
	return up.Wire
}

// resolve returns the wire that does the work of w without passing through a boundary node. Its source is still such
// a node if there are delays on both sides of it, or if the boundary nodes form a loop.
func (x *expansion) resolve(w Wire) Wire {
	if w.Port != "" && x.upstream[w.From] != nil {
		w.From = x.outputs[Wire{From: w.From, Port: w.Port}]
		w.Port = ""
	}
	boundary := x.upstream[w.From]
	if boundary == nil || boundary.started && !boundary.done {
		return w
	}
	up := x.wireInto(w.From)
	if up.Delay && w.Delay {
		return w
	}
	return up.then(w)
}
