package graph

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// MakeComponent replaces some nodes with one use of a new component, whose body holds those nodes. The component has a
// port for each wire that entered or left them. It has a control for each value that must still be reached from
// outside, because a formula crosses the boundary or because a scene changes it. The picture does not change.
type MakeComponent struct {
	Catalog *effects.Catalog
	Nodes   []NodeID
	Name    string // "" for "Component"
}

// Label implements Edit.
func (MakeComponent) Label() string { return "Make component" }

// IDs returns the IDs that the component and its use get in doc.
func (e MakeComponent) IDs(doc *Document) (effects.ID, NodeID) {
	id := doc.FreshComponentID(e.Catalog, e.Name)
	return id, doc.FreshID(id)
}

// Apply implements Edit.
func (e MakeComponent) Apply(doc *Document) (*Document, error) {
	if err := doc.has(e.Nodes...); err != nil {
		return nil, err
	}
	id, useID := e.IDs(doc)
	b := componentBuilder{
		cat:   doc.Catalog(e.Catalog),
		doc:   doc,
		outer: doc.clone(),
		body:  New(),
		use:   &Node{ID: useID, Effect: id},
		namer: Namer{},
	}
	b.moveNodes(e.Nodes)
	if err := cmp.Or(b.checkGaps(), b.checkTransitions()); err != nil {
		return nil, err
	}
	b.body.Output = b.mainOutput()
	if b.body.Output == "" {
		return nil, errors.New("select the nodes that the component is to hold, of which one must draw")
	}
	b.addOutputs()
	b.addInputs()
	if err := b.addControls(); err != nil {
		return nil, err
	}
	b.outer.Nodes[useID] = b.use

	draft := &Subgraph{Name: cmp.Or(e.Name, forkName("Component", id)), Body: b.body}
	if id.Func() == "component" {
		draft.Name = cmp.Or(e.Name, "Component")
	}
	c, err := draft.withBody(doc.opened(id, draft), e.Catalog)
	if err != nil {
		return nil, err
	}
	b.outer.Components = with(doc.Components, id, c)
	if err := b.outer.CheckComponents(e.Catalog); err != nil {
		return nil, err
	}
	return b.outer, nil
}

// componentBuilder holds the state of one MakeComponent. It modifies outer, body and use, which are not shared yet.
type componentBuilder struct {
	cat         *effects.Catalog
	doc         *Document // before the edit
	outer, body *Document
	use         *Node
	namer       Namer
	selected    map[NodeID]bool
	exposed     map[expr.Reference]string // the control that has been made for each value, by its Node and Name
	err         error                     // the first failure in adding controls
}

// moveNodes moves the nodes to the body. The ports and the controls of an enclosing graph stay where they are.
func (b *componentBuilder) moveNodes(ids []NodeID) {
	b.selected = map[NodeID]bool{}
	for _, id := range ids {
		if n := b.doc.Nodes[id]; !n.IsPort() && id != ControlsID {
			b.selected[id] = true
			b.body.Nodes[id] = new(*n)
			delete(b.outer.Nodes, id)
		}
	}
	b.use.Pos = b.body.corner()
	b.body.Groups = b.doc.Groups
	b.body.dropEmptyGroups()
	b.outer.dropEmptyGroups()
}

// checkGaps returns an error if a node that stays outside lies between two selected ones. The use would have to run
// both before and after that node.
func (b *componentBuilder) checkGaps() error {
	order, err := b.doc.OrderAll()
	if err != nil {
		return err
	}
	follows := map[NodeID]bool{} // the nodes outside that need a selected node's picture of the same frame
	for _, n := range order {
		for _, port := range n.Ports() {
			switch w := n.Inputs[port]; {
			case w.Delay:
			case b.selected[n.ID] && follows[w.From]:
				return fmt.Errorf("%s lies between the selected nodes, so it must be selected too", w.From)
			case !b.selected[n.ID] && (b.selected[w.From] || follows[w.From]):
				follows[n.ID] = true
			}
		}
	}
	return nil
}

// checkTransitions returns an error if a selected node is the transition of a Switch that stays outside. A component
// cannot be a transition, so the Switch would only fade.
func (b *componentBuilder) checkTransitions() error {
	for _, id := range b.outer.IDs() {
		n := b.outer.Nodes[id]
		if mixer := n.Inputs[effects.SwitchTransition].From; n.Effect == effects.SwitchID && b.selected[mixer] {
			return fmt.Errorf("%s is the transition of %s, so select both or neither", mixer, id)
		}
	}
	return nil
}

// addOutputs adds a port for each source, other than the body's output, that is read from outside. It wires the
// readers to the use.
func (b *componentBuilder) addOutputs() {
	if b.selected[b.doc.Output] {
		b.outer.Output = b.use.ID
	}
	right := b.body.Nodes[b.body.Output].Pos.X
	for _, n := range b.body.Nodes {
		right = max(right, n.Pos.X)
	}
	ports := map[Wire]string{{From: b.body.Output}: ""}
	taken := map[string]bool{}
	for _, id := range b.outer.IDs() {
		n := b.outer.Nodes[id]
		for _, port := range n.Ports() {
			w := n.Inputs[port]
			if !b.selected[w.From] {
				continue
			}
			source := Wire{From: w.From, Port: w.Port}
			if _, ok := ports[source]; !ok {
				ports[source] = freshName(cmp.Or(w.Port, b.doc.Nodes[w.From].Effect.Func()), taken)
				at := Point{right + columnPitch, b.use.Pos.Y + float32(len(taken)-1)*(nodeHeight+rowGap)}
				b.addPort(Output, ports[source], at).setWire(effects.MainPort, source)
			}
			w.From = b.use.ID
			w.Port = ports[source]
			n = new(*n)
			n.setWire(port, w)
		}
		b.outer.Nodes[id] = n
	}
}

// mainOutput returns the selected node that the output needs last. If it needs none, any sink of the graph will do.
// It returns "" if no selected node draws.
func (b *componentBuilder) mainOutput() NodeID {
	if b.selected[b.doc.Output] {
		return b.doc.Output
	}
	// The main chain of the output comes first, because the artist thinks of that as the result.
	n := b.doc.Nodes[b.doc.Output]
	for n != nil && !b.selected[n.ID] && !n.Inputs[effects.MainPort].Delay {
		n = b.doc.Nodes[n.Inputs[effects.MainPort].From]
	}
	if n != nil && b.selected[n.ID] {
		return n.ID
	}
	needed, _ := b.doc.Order(b.doc.Output) // checkGaps has found no cycle.
	all, _ := b.doc.OrderAll()
	for _, n := range slices.Backward(slices.Concat(all, needed)) {
		if b.selected[n.ID] && draws(n.Effect) {
			return n.ID
		}
	}
	return ""
}

// addInputs adds a port for each source outside that the body reads. A delay stays outside, where it may be needed to
// break a loop. The main input is the one that the chain of the body's output comes from, or else any main wire's.
func (b *componentBuilder) addInputs() {
	order, _ := b.body.OrderAll() // A part of a graph with no cycle has none either.
	main := b.mainSource(order)
	inputs := map[Wire]NodeID{}
	taken := map[string]bool{effects.MainPort: true, effects.InputGeo: true, effects.SelfTex: true}
	for _, n := range order {
		for _, port := range n.Ports() {
			w := n.Inputs[port]
			if b.selected[w.From] {
				continue
			}
			if b.doc.Nodes[w.From] == nil {
				n.setWire(port, Wire{})
				continue
			}
			source := Wire{From: w.From, Port: w.Port, Delay: w.Delay}
			if inputs[source] == "" {
				name := effects.MainPort
				if source != main {
					name = freshName(sideInputName(port), taken)
				}
				at := Point{b.use.Pos.X - columnPitch, b.use.Pos.Y + float32(len(inputs))*(nodeHeight+rowGap)}
				inputs[source] = b.addPort(Input, name, at).ID
				b.use.setWire(name, source)
			}
			n.setWire(port, Wire{From: inputs[source], NewChain: w.NewChain})
		}
	}
	b.hoistNewChain(inputs[main])
}

// hoistNewChain moves the start of a new chain from inside the body to the use's main wire, if no inner node continues
// the chain of the main input. Other uses can then continue theirs.
func (b *componentBuilder) hoistNewChain(input NodeID) {
	var readers []*Node
	for _, n := range b.body.Nodes {
		_, isUse := b.doc.Component(b.cat, n.Effect)
		for port, w := range n.Inputs {
			switch {
			case w.From != input:
			case w.NewChain:
				readers = append(readers, n)
			case port == effects.MainPort || isUse:
				return
			}
		}
	}
	for _, n := range readers {
		n.setWire(effects.MainPort, Wire{From: input})
		w := b.use.Inputs[effects.MainPort]
		w.NewChain = true
		b.use.setWire(effects.MainPort, w)
	}
}

func sideInputName(port string) string {
	switch port {
	case effects.MainPort:
		return "source"
	case effects.InputGeo:
		return "geometry"
	case effects.SelfTex:
		return "feedback"
	}
	return effects.ToName(strings.TrimPrefix(port, "_"))
}

// mainSource returns the source outside that becomes the main input, or the zero Wire if there is none.
func (b *componentBuilder) mainSource(order []*Node) Wire {
	first := b.body.Nodes[b.body.Output]
	for w := first.Inputs[effects.MainPort]; b.selected[w.From] && !w.Delay; w = first.Inputs[effects.MainPort] {
		first = b.body.Nodes[w.From]
	}
	for _, n := range append([]*Node{first}, order...) {
		if w := n.Inputs[effects.MainPort]; b.doc.Nodes[w.From] != nil && !b.selected[w.From] {
			w.NewChain = false
			return w
		}
	}
	return Wire{}
}

func (b *componentBuilder) addPort(effect effects.ID, name string, at Point) *Node {
	// The ID must be free in the document too, because the body's wires still name nodes outside.
	n := &Node{ID: b.namer.Node(b.doc, effect), Effect: effect, Pos: at}
	n.Values = map[string]effects.Value{PortNameParam: effects.Text(name)}
	b.body.Nodes[n.ID] = n
	return n
}

// freshName returns a name that is not taken, and takes it. It is stem, with a number if need be.
func freshName(stem string, taken map[string]bool) string {
	name := effects.ToName(stem)
	if taken[name] {
		name = fresh(Namer{name: 1}, name, taken)
	}
	taken[name] = true
	return name
}

// Unpack replaces a use with copies of the nodes of its body. The picture does not change, unless the use is bypassed.
// Its mask becomes nodes too. The component stays in the project.
type Unpack struct {
	Catalog *effects.Catalog
	Node    NodeID
}

// Label implements Edit.
func (Unpack) Label() string { return "Unpack component" }

// IDs maps the nodes of the body, apart from its ports and its controls, to the IDs that they get in doc.
// A node keeps its ID if that is free.
func (e Unpack) IDs(doc *Document) map[NodeID]NodeID {
	_, c, err := doc.useOf(e.Catalog, e.Node)
	if err != nil {
		return nil
	}
	doc = doc.withMasksAsNodes(doc.Catalog(e.Catalog), e.Node)
	taken := doc.clone()
	maps.Copy(taken.Nodes, c.Body.Nodes)
	ids := map[NodeID]NodeID{}
	namer := Namer{}
	for id, n := range c.Body.Nodes {
		if !n.IsPort() && id != ControlsID {
			ids[id] = id
		}
	}
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		if doc.Nodes[id] != nil {
			ids[id] = namer.Node(taken, c.Body.Nodes[id].Effect)
			taken.Nodes[ids[id]] = c.Body.Nodes[id]
		}
	}
	return ids
}

// Apply implements Edit.
func (e Unpack) Apply(doc *Document) (*Document, error) {
	_, c, err := doc.useOf(e.Catalog, e.Node)
	if err != nil {
		return nil, err
	}
	next := doc.withMasksAsNodes(doc.Catalog(e.Catalog), e.Node)
	return next.unpack(e.Catalog, next.Nodes[e.Node], c, e.IDs(doc))
}
