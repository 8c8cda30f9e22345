package graph

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/weft/weft/effects"
)

// Ports lists the node's wired inputs, the main one first and the others by name.
func (n *Node) Ports() []string {
	ports := slices.Sorted(maps.Keys(n.Inputs))
	if i := slices.Index(ports, effects.MainPort); i > 0 {
		copy(ports[1:], ports[:i])
		ports[0] = effects.MainPort
	}
	return ports
}

// IDs lists the nodes in a stable order.
func (d *Document) IDs() []NodeID { return slices.Sorted(maps.Keys(d.Nodes)) }

// CycleError reports a loop of wires that has no delay in it.
type CycleError struct {
	Node NodeID // a node on the loop
	Port string // its input that closes the loop
}

func (e *CycleError) Error() string {
	const message = "input %q of %s depends on that node's own output; a loop needs a one-frame delay"
	return fmt.Sprintf(message, e.Port, e.Node)
}

// Order returns the nodes that roots depend on, each after the sources of its undelayed wires.
// All that the first root needs comes first. The order follows from the wires alone, not from how
// the document was built. Wires from nodes that do not exist are ignored. The error is a *CycleError.
func (d *Document) Order(roots ...NodeID) ([]*Node, error) {
	o := orderer{doc: d, done: make(map[NodeID]bool, len(d.Nodes))}
	for _, root := range roots {
		o.deferred = []NodeID{root}
		for len(o.deferred) > 0 {
			next := o.deferred[0]
			o.deferred = o.deferred[1:]
			if err := o.visit(next); err != nil {
				return nil, err
			}
		}
	}
	return o.order, nil
}

// OrderAll orders every node, as Order does. The nodes that the output needs come first, and then those that each
// of the Sinks needs.
func (d *Document) OrderAll() ([]*Node, error) {
	order, err := d.Order(d.Output)
	if err != nil || len(order) == len(d.Nodes) {
		return order, err
	}
	// The roots from IDs add no node. They are there so that a loop which leads to no sink is still found.
	return d.Order(slices.Concat([]NodeID{d.Output}, d.Sinks(), d.IDs())...)
}

// Sinks lists the nodes whose picture no other node needs in the same frame.
// They are sorted by effect, and then by the number in their ID.
func (d *Document) Sinks() []NodeID {
	needed := make(map[NodeID]bool, len(d.Nodes))
	for _, n := range d.Nodes {
		for _, w := range n.Inputs {
			if !w.Delay {
				needed[w.From] = true
			}
		}
	}
	var sinks []NodeID
	for id := range d.Nodes {
		if !needed[id] {
			sinks = append(sinks, id)
		}
	}
	slices.SortFunc(sinks, func(a, b NodeID) int {
		return cmp.Or(cmp.Compare(d.Nodes[a].Effect, d.Nodes[b].Effect), byNumber(a, b))
	})
	return sinks
}

// Cycles returns a set of wires that would have to be delayed to leave the document with no illegal loop.
func (d *Document) Cycles() []CycleError {
	o := orderer{doc: d, done: make(map[NodeID]bool, len(d.Nodes)), tolerant: true}
	for _, root := range append([]NodeID{d.Output}, d.IDs()...) {
		_ = o.visit(root) // A tolerant orderer does not fail.
	}
	return o.cycles
}

// orderer sorts nodes topologically, by a depth-first search.
type orderer struct {
	tolerant bool // A tolerant orderer records each loop in cycles and continues, instead of failing.
	cycles   []CycleError

	doc      *Document
	done     map[NodeID]bool // false while a node is being visited
	deferred []NodeID        // the sources of delayed wires, which are visited afterwards
	order    []*Node
}

func (o *orderer) visit(id NodeID) error {
	n := o.doc.Nodes[id]
	if n == nil || o.done[id] {
		return nil
	}
	o.done[id] = false
	for _, port := range n.Ports() {
		wire := n.Inputs[port]
		if wire.Delay {
			o.deferred = append(o.deferred, wire.From)
			continue
		}
		if done, seen := o.done[wire.From]; seen && !done {
			if !o.tolerant {
				return &CycleError{Node: id, Port: port}
			}
			o.cycles = append(o.cycles, CycleError{Node: id, Port: port})
			continue
		}
		if err := o.visit(wire.From); err != nil {
			return err
		}
	}
	o.done[id] = true
	o.order = append(o.order, n)
	return nil
}

// ChainEnds maps each node of order, which comes from Order, to the last node of its chain.
// Where a chain branches, it continues along the branch that comes first in order.
func ChainEnds(order []*Node) map[NodeID]NodeID {
	ends := make(map[NodeID]NodeID, len(order))
	for _, n := range slices.Backward(order) {
		if _, ok := ends[n.ID]; !ok {
			ends[n.ID] = n.ID
		}
		if wire, ok := n.Inputs[effects.MainPort]; ok && wire.Continues() {
			ends[wire.From] = ends[n.ID]
		}
	}
	return ends
}
