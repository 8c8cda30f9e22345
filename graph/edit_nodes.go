package graph

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/valuenode"
)

// AddNode adds an unwired node. It becomes the output if the document has none.
type AddNode struct {
	ID     NodeID // from Document.FreshID
	Effect effects.ID
	Pos    Point
}

// Label implements Edit.
func (e AddNode) Label() string { return "Add " + e.Effect.Func() }

// Apply implements Edit.
func (e AddNode) Apply(doc *Document) (*Document, error) {
	if e.ID == "" || doc.Nodes[e.ID] != nil {
		return nil, fmt.Errorf("the node ID %q is not free", e.ID)
	}
	next := doc.clone()
	next.Nodes[e.ID] = &Node{ID: e.ID, Effect: e.Effect, Pos: e.Pos}
	if doc.Nodes[doc.Output] == nil && draws(e.Effect) {
		next.Output = e.ID
	}
	return next, nil
}

// draws reports whether the nodes of an effect have a picture or another signal, and not only values.
func draws(effect effects.ID) bool {
	return effect != ControlsEffect && effect.Namespace() != valuenode.Namespace
}

// DeleteNodes removes nodes. An input that was wired to a deleted node is wired to that node's main input instead,
// and the document's output moves in the same way. A formula that read a deleted node gets a value in its place.
type DeleteNodes struct {
	Nodes []NodeID
	// Catalog serves to work out those values. If it is nil, such a formula is removed.
	Catalog *effects.Catalog
	Seconds float64 // the time at which the values are taken
}

// Label implements Edit.
func (DeleteNodes) Label() string { return "Delete" }

// Apply implements Edit.
func (e DeleteNodes) Apply(doc *Document) (*Document, error) {
	if err := doc.has(e.Nodes...); err != nil || len(e.Nodes) == 0 {
		return doc, err
	}
	doc = doc.WithoutLinksTo(e.Catalog, e.Nodes, e.Seconds)
	next := doc.clone()
	for _, id := range e.Nodes {
		delete(next.Nodes, id)
	}
	if slices.Contains(e.Nodes, ControlsID) {
		next.Controls = nil
	}
	r := reconnector{before: doc, after: next, upstream: map[NodeID]Wire{}}
	for id, n := range next.Nodes {
		next.Nodes[id] = n.rewired(func(port string, w Wire) Wire {
			w = r.reconnect(w)
			w.NewChain = w.NewChain && port == effects.MainPort
			return w
		})
	}
	next.Output = r.reconnect(Wire{From: doc.Output}).From
	next.dropEmptyGroups()
	return next, nil
}

// reconnector reconnects the wires whose sources have been deleted.
type reconnector struct {
	before, after *Document
	upstream      map[NodeID]Wire // the main input of each deleted node, already reconnected
}

// reconnect returns w with the nearest upstream node that remains as its source, or with no source if none remains.
func (r *reconnector) reconnect(w Wire) Wire {
	gone := r.before.Nodes[w.From]
	if gone == nil || r.after.Nodes[w.From] != nil {
		return w
	}
	up, ok := r.upstream[w.From]
	if !ok {
		r.upstream[w.From] = Wire{} // This stops the recursion if the deleted nodes form a cycle.
		up = r.reconnect(gone.Inputs[effects.MainPort])
		r.upstream[w.From] = up
	}
	return up.then(w)
}

// then returns the one wire that does the work of w followed by next, when the node between the two is taken out.
func (w Wire) then(next Wire) Wire {
	if w.From == "" {
		return Wire{}
	}
	w.Delay = w.Delay || next.Delay
	w.NewChain = w.NewChain || next.NewChain
	return w
}

// rewired returns a copy of n with each wire passed through edit. It drops a wire that is left with no source,
// and it returns n itself if no wire changes.
func (n *Node) rewired(edit func(port string, w Wire) Wire) *Node {
	for port, old := range n.Inputs {
		if w := edit(port, old); w != old {
			next := *n
			next.setWire(port, w)
			n = &next
		}
	}
	return n
}

// setWire sets the wire of a port, or removes it if w has no source, and reports whether that changed anything.
// It modifies n, which must not be shared yet.
func (n *Node) setWire(port string, w Wire) bool {
	if n.Inputs[port] == w {
		return false
	}
	if w.From == "" {
		n.Inputs = without(n.Inputs, port)
	} else {
		n.Inputs = with(n.Inputs, port, w)
	}
	return true
}

// MoveNodes puts nodes at new places.
type MoveNodes struct{ To map[NodeID]Point }

// Label implements Edit.
func (MoveNodes) Label() string { return "Move" }

// Apply implements Edit.
func (e MoveNodes) Apply(doc *Document) (*Document, error) {
	for _, p := range e.To {
		if !finite(float64(p.X), float64(p.Y)) {
			return nil, errNotFinite
		}
	}
	return doc.change(func(n *Node) bool { return assign(&n.Pos, e.To[n.ID]) }, slices.Collect(maps.Keys(e.To))...)
}

// SetValue sets a parameter. The zero Value resets it to its default. A driver stays in place.
type SetValue struct {
	Node  NodeID
	Param string
	Value effects.Value
}

// Label implements Edit.
func (e SetValue) Label() string {
	if !e.Value.IsSet() {
		return "Reset " + e.Param
	}
	return "Set " + e.Param
}

// Apply implements Edit.
func (e SetValue) Apply(doc *Document) (*Document, error) {
	if !finite(e.Value.Num) || !finite(e.Value.Vec...) {
		return nil, errNotFinite
	}
	return doc.change(func(n *Node) bool {
		switch {
		case n.Values[e.Param].Equal(e.Value):
			return false
		case e.Value.IsSet():
			n.Values = with(n.Values, e.Param, e.Value)
		default:
			n.Values = without(n.Values, e.Param)
		}
		return true
	}, e.Node)
}

// SetComponent sets one number of a vector, and keeps the others.
type SetComponent struct {
	Node   NodeID
	Param  *effects.Param
	Index  int
	Number float64
}

// Label implements Edit.
func (e SetComponent) Label() string { return "Set " + Component(e.Param.Name, e.Index).String() }

// Apply implements Edit.
func (e SetComponent) Apply(doc *Document) (*Document, error) {
	if err := doc.has(e.Node); err != nil {
		return nil, err
	}
	numbers := slices.Clone(doc.Nodes[e.Node].Value(e.Param).Vec)
	if e.Index >= len(numbers) {
		return doc, nil
	}
	numbers[e.Index] = e.Number
	return SetValue{Node: e.Node, Param: e.Param.Name, Value: effects.Vector(numbers...)}.Apply(doc)
}

// SetBypass turns the bypass of nodes on or off. A bypassed node passes on its main input unchanged.
type SetBypass struct {
	Nodes  []NodeID
	Bypass bool
}

// Label implements Edit.
func (SetBypass) Label() string { return "Bypass" }

// Apply implements Edit.
func (e SetBypass) Apply(doc *Document) (*Document, error) {
	return doc.change(func(n *Node) bool { return assign(&n.Bypass, e.Bypass) }, e.Nodes...)
}

// Rename sets the name that a node shows. With an empty Name it shows its effect's name. Its ID does not change.
type Rename struct {
	Node NodeID
	Name string
}

// Label implements Edit.
func (Rename) Label() string { return "Rename" }

// Apply implements Edit.
func (e Rename) Apply(doc *Document) (*Document, error) {
	return doc.change(func(n *Node) bool { return assign(&n.Name, e.Name) }, e.Node)
}

// errNotFinite is the error for an infinity or a NaN, which a project file cannot hold.
var errNotFinite = errors.New("a number must be finite")

func finite(numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
}
