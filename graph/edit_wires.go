package graph

import (
	"fmt"
	"slices"

	"github.com/weft/weft/effects"
)

// Connect wires an input, replacing the wire it had.
type Connect struct {
	Catalog *effects.Catalog
	To      NodeID
	Port    string
	Wire    Wire
}

// Label implements Edit.
func (Connect) Label() string { return "Connect" }

// Check returns an error if the wire cannot be made. The error is a *CycleError only if the wire would be
// legal with a delay. The cost of the check grows with the number of nodes upstream of the source.
func (e Connect) Check(doc *Document) error {
	if err := doc.has(e.To, e.Wire.From); err != nil {
		return err
	}
	w := e.Wire
	closesLoop := !w.Delay && doc.dependsOn(w.From, e.To)
	w.Delay = w.Delay || closesLoop
	if err := (signals{doc, e.Catalog}).check(doc.Nodes[e.To], e.Port, w); err != nil {
		return err
	}
	if closesLoop {
		return &CycleError{Node: e.To, Port: e.Port}
	}
	return nil
}

// Apply implements Edit.
func (e Connect) Apply(doc *Document) (*Document, error) {
	if err := e.Check(doc); err != nil {
		return nil, err
	}
	e.Wire.NewChain = e.Wire.NewChain && e.Port == effects.MainPort
	return doc.change(func(n *Node) bool { return n.setWire(e.Port, e.Wire) }, e.To)
}

// dependsOn reports whether node is source, or needs its picture of the same frame.
func (d *Document) dependsOn(node, source NodeID) bool {
	seen := map[NodeID]bool{}
	for todo := []NodeID{node}; len(todo) > 0; {
		id := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if id == source {
			return true
		}
		if n := d.Nodes[id]; n != nil && !seen[id] {
			seen[id] = true
			for _, w := range n.Inputs {
				if !w.Delay {
					todo = append(todo, w.From)
				}
			}
		}
	}
	return false
}

// Disconnect removes the wire from an input.
type Disconnect struct {
	To   NodeID
	Port string
}

// Label implements Edit.
func (Disconnect) Label() string { return "Disconnect" }

// Apply implements Edit.
func (e Disconnect) Apply(doc *Document) (*Document, error) {
	return doc.change(func(n *Node) bool { return n.setWire(e.Port, Wire{}) }, e.To)
}

// SetWire changes the Delay and NewChain of an existing wire. The new wire is checked as in Connect.
type SetWire struct {
	Catalog         *effects.Catalog
	To              NodeID
	Port            string
	Delay, NewChain bool
}

// Label implements Edit.
func (SetWire) Label() string { return "Change wire" }

// Apply implements Edit.
func (e SetWire) Apply(doc *Document) (*Document, error) {
	w, err := doc.wire(e.To, e.Port)
	if err != nil {
		return nil, err
	}
	w.Delay, w.NewChain = e.Delay, e.NewChain
	return Connect{e.Catalog, e.To, e.Port, w}.Apply(doc)
}

// Insert puts an existing node on the wire into To's Port. The wire, with its delay, goes to the
// node's main input, or to its first port if it has no main input.
type Insert struct {
	Catalog *effects.Catalog
	Node    NodeID
	To      NodeID
	Port    string
}

// Label implements Edit.
func (Insert) Label() string { return "Insert" }

// Apply implements Edit.
func (e Insert) Apply(doc *Document) (*Document, error) {
	w, err := doc.wire(e.To, e.Port)
	if err != nil {
		return nil, err
	}
	if err := doc.has(e.Node); err != nil {
		return nil, err
	}
	if slices.Contains([]NodeID{w.From, e.To}, e.Node) {
		return nil, fmt.Errorf("%s is already on that wire", e.Node)
	}
	port := effects.MainPort
	if def, ok := e.Catalog.Lookup(doc.Nodes[e.Node].Effect); ok && len(def.Ports()) > 0 {
		port = def.Ports()[0].Name
	}
	return Batch{Edits: []Edit{
		Disconnect{e.To, e.Port},
		Connect{e.Catalog, e.Node, port, w},
		Connect{e.Catalog, e.To, e.Port, Wire{From: e.Node}},
	}}.Apply(doc)
}

func (d *Document) wire(to NodeID, port string) (Wire, error) {
	if err := d.has(to); err != nil {
		return Wire{}, err
	}
	w, ok := d.Nodes[to].Inputs[port]
	if !ok {
		return Wire{}, fmt.Errorf("input %q of %s has no wire", port, to)
	}
	return w, nil
}
