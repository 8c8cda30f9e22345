package dsl

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// item is a node with what the exporter has learned of it.
type item struct {
	*graph.Node
	def       *effects.Definition // nil for a relay or a missing effect
	signature *chain.Signature    // of what runs, which is nothing while it is bypassed
	link      *chain.Link[*item]  // its place on its chain
	readsSelf bool                // even while it is bypassed
	live      bool                // the output needs it
	batch     int                 // a statement holds nodes of one batch; the live ones are batch 0

	main            *input // nil if unwired, and for an effect that can only begin a chain
	sides           []*input
	wants           chain.Signals // what it, or a node after it, takes from its main input
	end             graph.NodeID  // of its chain, as graph.ChainEnds has it
	strand          *strand
	place           int // in its strand
	step            *step
	fork            int // the label that repeats of its chain refer to; 0 for none
	picture, volume *surface
}

// input is a wire from a node that exists.
type input struct {
	graph.Wire
	port   string
	from   *item
	signal effects.Signal // of a side input
}

// isSolid reports whether a set of signals has one that only read3d can carry.
func isSolid(s chain.Signals) bool { return s.Has(effects.Volume) || s.Has(effects.Geometry) }

// before returns the node before n in its chain, or nil.
func (n *item) before() *item {
	if n.main != nil && n.main.Continues() {
		return n.main.from
	}
	return nil
}

// upstream returns the link of the node before n in its chain, or nil.
func (n *item) upstream() *chain.Link[*item] {
	if before := n.before(); before != nil {
		return before.link
	}
	return nil
}

// begins reports whether n's call stands first in a statement, with no read before it.
func (n *item) begins() bool {
	if n.def == nil {
		return n.Effect != graph.Relay && n.main == nil
	}
	return n.def.IsStarter()
}

func (n *item) side(port string) *input {
	if i := slices.IndexFunc(n.sides, func(in *input) bool { return in.port == port }); i >= 0 {
		return n.sides[i]
	}
	return nil
}

// survey makes the items.
func (ex *exporter) survey() error {
	order, err := ex.doc.OrderAll()
	if err != nil {
		return err
	}
	live, _ := ex.doc.Order(ex.doc.Output)
	sinks := map[graph.NodeID]bool{}
	for _, id := range ex.doc.Sinks() {
		sinks[id] = true
	}
	ends, batch := graph.ChainEnds(live), 1
	ex.byID = make(map[graph.NodeID]*item, len(order))
	for i, node := range order {
		n := &item{Node: node, live: i < len(live), end: ends[node.ID]}
		n.def, _ = ex.cat.Lookup(node.Effect)
		n.signature = chain.SignatureOf(n.def)
		n.readsSelf = n.signature.ReadsSelf
		if n.Bypass {
			n.signature = chain.SignatureOf(nil)
		}
		if !n.live {
			if n.batch = batch; sinks[n.ID] {
				batch++
			}
		}
		ex.items, ex.byID[n.ID] = append(ex.items, n), n
	}
	for _, n := range ex.items {
		ex.surveyInputs(n)
		n.link = n.upstream().Append(n, n.signature)
	}
	ex.surveyWants()
	return nil
}

func (ex *exporter) surveyInputs(n *item) {
	for _, port := range n.Ports() {
		in := &input{Wire: n.Inputs[port], port: port}
		if in.from = ex.byID[in.From]; in.from == nil {
			ex.report(n, diag.Warning, codeIgnored, "input %q of %s is wired to %s, which does not exist, so that wire is left out", port, n.ID, in.From)
			continue
		}
		if port == effects.MainPort && (n.def == nil || !n.def.IsStarter()) {
			n.main = in
			continue
		}
		if p := n.port(port); p != nil {
			in.signal = p.Signal()
		} else if port == effects.InputGeo {
			in.signal = effects.Geometry
		}
		n.sides = append(n.sides, in)
	}
}

// port returns the parameter of that name if it is a port, and otherwise nil.
func (n *item) port(name string) *effects.Param {
	if n.def != nil {
		if p, ok := n.def.Param(name); ok && p.IsPort() {
			return p
		}
	}
	return nil
}

// surveyWants follows each signal upstream from where it is used to where it is made.
func (ex *exporter) surveyWants() {
	if out := ex.byID[ex.doc.Output]; out != nil {
		out.give(effects.Picture)
	}
	for _, n := range ex.items {
		for signal := range chain.TextureSignals {
			if n.signature.Takes.Has(signal) {
				n.take(signal)
			}
		}
		for _, in := range n.sides {
			in.from.give(in.signal)
		}
	}
}

func (n *item) give(signal effects.Signal) {
	if !n.signature.Makes.Has(signal) {
		n.take(signal)
	}
}

func (n *item) take(signal effects.Signal) {
	if n.wants.Has(signal) {
		return
	}
	n.wants.Add(signal)
	if n.main != nil && (signal != effects.Geometry || n.side(effects.InputGeo) == nil) {
		n.main.from.give(signal)
	}
}
