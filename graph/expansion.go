package graph

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/weft/weft/effects"
)

// expansion holds the state of one expansion. A boundary node is a use, or a port in the body of a use.
type expansion struct {
	doc   *Document
	cat   *effects.Catalog
	only  NodeID // if set, no other use is expanded
	nodes map[NodeID]*Node
	uses  map[effects.ID]*componentUses
	err   error

	outputs    map[Wire]NodeID          // the node for each named output, by a plain wire from that output
	boundaries []NodeID                 // in a stable order
	upstream   map[NodeID]*upstreamWire // by boundary node
}

func newExpansion(doc *Document, cat *effects.Catalog, size int) *expansion {
	return &expansion{
		doc:      doc,
		cat:      cat,
		nodes:    make(map[NodeID]*Node, size),
		uses:     map[effects.ID]*componentUses{},
		outputs:  map[Wire]NodeID{},
		upstream: map[NodeID]*upstreamWire{},
	}
}

// upstreamWire is the wire that leads into a boundary node.
type upstreamWire struct {
	Wire
	// masked has the inputs of a use that has a mask, and is nil for any other node. Wires from the main output of
	// such a use are not led past it.
	masked        map[string]Wire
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
		n.Resolution = cmp.Or(n.Resolution, use.Resolution)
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
	c, isUse := x.doc.bodyOf(x.cat, n)
	var masked map[string]Wire
	main := n.Inputs[effects.MainPort]
	switch {
	case isUse && (n.Bypass || x.only != "" && n.ID != x.only):
		return
	case isUse:
		x.recordUse(n, c)
		if n.IsMasked(x.cat) {
			masked = map[string]Wire{UnmaskedPort: main, effects.MaskPort: n.Inputs[effects.MaskPort]}
		}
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
	x.upstream[n.ID] = &upstreamWire{Wire: main, masked: masked}
}

func (x *expansion) recordUse(n *Node, c *Subgraph) {
	if _, isComponent := x.doc.Component(x.cat, n.Effect); !isComponent {
		return // The body of a node of layers changes only with the node's wires.
	}
	if x.uses[n.Effect] == nil {
		x.uses[n.Effect] = &componentUses{component: c}
	}
	x.uses[n.Effect].ids = append(x.uses[n.Effect].ids, n.ID)
}

// connect leads every wire past the boundary nodes, and returns the output of the expanded document.
func (x *expansion) connect() NodeID {
	for _, id := range x.boundaries {
		x.nodes[id].Inputs = nil
		x.nodes[id].setWire(effects.MainPort, x.wireInto(id))
		for port, w := range x.upstream[id].masked {
			w = x.resolve(w)
			w.NewChain = false
			x.nodes[id].setWire(port, w)
		}
	}
	for id, n := range x.nodes {
		if x.upstream[id] != nil {
			continue
		}
		for port, w := range n.Inputs {
			resolved := x.resolve(w)
			if resolved.NewChain && port != effects.MainPort && x.isUse(n) {
				w = x.fromOutputNode(w) // Any input of a use continues a chain, so only a relay can start a new one.
			} else {
				w = resolved
				w.NewChain = w.NewChain && port == effects.MainPort
			}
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
	w = x.fromOutputNode(w)
	boundary := x.upstream[w.From]
	if boundary == nil || boundary.masked != nil || boundary.started && !boundary.done {
		return w
	}
	up := x.wireInto(w.From)
	if up.Delay && w.Delay {
		return w
	}
	return up.then(w)
}

// fromOutputNode returns w with the node of an output as its source, if it names an expanded use's output.
func (x *expansion) fromOutputNode(w Wire) Wire {
	if w.Port != "" && x.upstream[w.From] != nil {
		w.From = x.outputs[Wire{From: w.From, Port: w.Port}]
		w.Port = ""
	}
	return w
}

func (x *expansion) isUse(n *Node) bool {
	_, ok := x.doc.Component(x.cat, n.Effect)
	return ok
}
