package dsl

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// nodeInfo is a node together with what the exporter has worked out about it.
type nodeInfo struct {
	*graph.Node
	def       *effects.Definition      // nil for a relay or a missing effect
	signature *chain.Signature         // empty while the node is bypassed, because no effect runs then
	link      *chain.Link[*nodeInfo]   // the node's place on its chain
	readsSelf bool                     // the effect reads selfTex; this stays set while the node is bypassed
	keepsID   bool                     // formulas depend on the node's ID
	rest      map[string]effects.Value // the value at time 0 of each parameter that a formula or a curve drives
	moves     map[string]bool          // those of them that move
	reachable bool                     // the output needs the node
	chainEnd  graph.NodeID             // the last node of the node's chain, according to graph.ChainEnds

	// partition numbers the sets of nodes that may share a statement. The reachable nodes are partition 0. The others
	// have one partition for each sink of the document.
	partition int

	main   *input        // nil if the main input is unwired, or if the effect can only begin a chain
	sides  []*input      // all the other inputs
	demand chain.Signals // the signals that this node or a later one takes through this node's main input

	// The later stages of the export set these fields.
	trace           *trace
	traceIndex      int      // the node's index in trace.nodes
	step            *step    // the step that stands for the node itself, and is not a repeat
	fork            int      // the label of the node's @fork annotation, or 0 if no repeat ends at the node
	picture, volume *surface // the surfaces that the node is written to, or nil
}

// input is a wire from a node that exists.
type input struct {
	graph.Wire
	port   string
	from   *nodeInfo
	signal effects.Signal // what the wire carries; it is set only for a side input
}

// needsRead3D reports whether a set of signals has one that only read3d can carry.
func needsRead3D(s chain.Signals) bool { return s.Has(effects.Volume) || s.Has(effects.Geometry) }

// predecessor returns the node before n in its chain, or nil.
func (n *nodeInfo) predecessor() *nodeInfo {
	if n.main != nil && n.main.Continues() {
		return n.main.from
	}
	return nil
}

// upstream returns the link of the node before n in its chain, or nil.
func (n *nodeInfo) upstream() *chain.Link[*nodeInfo] {
	if before := n.predecessor(); before != nil {
		return before.link
	}
	return nil
}

// startsChain reports whether n's call comes first in its statement, with no read before it.
func (n *nodeInfo) startsChain() bool {
	if n.def == nil {
		return n.Effect != graph.Relay && n.main == nil
	}
	return n.def.IsStarter()
}

// side returns the side input at a port, or nil if the port is unwired.
func (n *nodeInfo) side(port string) *input {
	if i := slices.IndexFunc(n.sides, func(in *input) bool { return in.port == port }); i >= 0 {
		return n.sides[i]
	}
	return nil
}

// analyse makes a nodeInfo for each node of the document. It fails if the wires form a loop with no delay.
func (ex *exporter) analyse() error {
	order, err := ex.doc.OrderAll()
	if err != nil {
		return err
	}
	reachable, _ := ex.doc.Order(ex.doc.Output)
	sinks := map[graph.NodeID]bool{}
	for _, id := range ex.doc.Sinks() {
		sinks[id] = true
	}
	ends := graph.ChainEnds(reachable)
	partition := 1
	ex.byID = make(map[graph.NodeID]*nodeInfo, len(order))
	for i, node := range order {
		n := &nodeInfo{Node: node, reachable: i < len(reachable), chainEnd: ends[node.ID]}
		n.def, _ = ex.cat.Lookup(node.Effect)
		n.signature = chain.SignatureOf(n.def)
		n.readsSelf = n.signature.ReadsSelf
		if n.Bypass {
			n.signature = chain.SignatureOf(nil)
		}
		if !n.reachable {
			n.partition = partition
			if sinks[n.ID] {
				partition++
			}
		}
		ex.nodes = append(ex.nodes, n)
		ex.byID[n.ID] = n
	}
	for _, n := range ex.nodes {
		ex.collectInputs(n)
		n.link = n.upstream().Append(n, n.signature)
	}
	ex.propagateDemand()
	ex.analyseFormulas()
	return nil
}

// collectInputs sorts the wires into n into its main input and its side inputs.
func (ex *exporter) collectInputs(n *nodeInfo) {
	for _, port := range n.Ports() {
		in := &input{Wire: n.Inputs[port], port: port}
		in.from = ex.byID[in.From]
		if in.from == nil {
			const message = "input %q of %s is wired to %s, which does not exist, so that wire is left out"
			ex.report(n, diag.Warning, codeIgnored, message, port, n.ID, in.From)
			continue
		}
		if port == effects.MainPort && (n.def == nil || !n.def.IsStarter()) {
			n.main = in
			continue
		}
		// In a program, a 3D scene reaches a side input with its preview, through a picture surface.
		if p := n.port(port); p != nil && p.Type != effects.TypeScene3D {
			in.signal = p.Signal()
		} else if port == effects.InputGeo {
			in.signal = effects.Geometry
		}
		n.sides = append(n.sides, in)
	}
}

// port returns the parameter of that name if it is a port, and otherwise nil.
func (n *nodeInfo) port(name string) *effects.Param {
	if n.def != nil {
		if p, ok := n.def.Param(name); ok && p.IsPort() {
			return p
		}
	}
	return nil
}

// propagateDemand follows each signal upstream from where it is used to where it is made.
func (ex *exporter) propagateDemand() {
	if out := ex.byID[ex.doc.Output]; out != nil {
		out.demandOutput(effects.Picture)
	}
	for _, n := range ex.nodes {
		for signal := range chain.TextureSignals {
			if n.signature.Takes.Has(signal) {
				n.demandInput(signal)
			}
		}
		for _, in := range n.sides {
			in.from.demandOutput(in.signal)
		}
	}
}

// demandOutput records that a signal is needed from n. If n does not make the signal, it must get it from its input.
func (n *nodeInfo) demandOutput(signal effects.Signal) {
	if !n.signature.Makes.Has(signal) {
		n.demandInput(signal)
	}
}

// demandInput records that n needs a signal as input, and passes the demand on to the source of its main input.
func (n *nodeInfo) demandInput(signal effects.Signal) {
	if n.demand.Has(signal) {
		return
	}
	n.demand.Add(signal)
	if n.main != nil && (signal != effects.Geometry || n.side(effects.InputGeo) == nil) {
		n.main.from.demandOutput(signal)
	}
}
