package graph

import (
	"fmt"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
)

// signals works out which signals the wires of a document carry.
type signals struct {
	doc *Document
	cat *effects.Catalog
}

// check returns an error if w may not be connected to the port of the node to. It does not look for loops.
func (s signals) check(to *Node, port string, w Wire) error {
	def, ok := s.cat.Lookup(to.Effect)
	if err := s.checkOutput(w); err != nil {
		return err
	}
	if !ok || to.Effect == Output {
		return nil
	}
	ports := append(def.Ports(),
		effects.Port{Name: effects.InputGeo, Signal: effects.Geometry},
		effects.Port{Name: effects.SelfTex, Signal: effects.Picture})
	if p, ok := def.Param(port); ok && p.IsPort() { // The ports of masks and layers are not among def.Ports.
		ports = append(ports, effects.Port{Name: port, Signal: p.Signal()})
	}
	i := slices.IndexFunc(ports, func(p effects.Port) bool { return p.Name == port })
	if i < 0 {
		return fmt.Errorf("%s has no input %q", to.ID, port)
	}
	need := ports[i].Signal
	if !s.offers(w, need) {
		return fmt.Errorf("%s needs %s, and the chain of %s has none", to.ID, need, w.From)
	}
	if !w.carries(need) {
		obstacle := "a delay or the start of a new chain"
		if need == effects.Scene3D {
			obstacle = "a delay"
		}
		return fmt.Errorf("%s needs %s, which cannot pass %s", to.ID, need, obstacle)
	}
	switch {
	case !w.Continues() || port != effects.MainPort && def.Interface == nil || !s.offers(w, effects.Particles):
		return nil
	case s.doc.hasUses(s.cat):
		return s.checkExpandedStreams(to, port, w)
	}
	return s.checkStream(to, w.From)
}

// carries reports whether a signal can pass along the wire. No node changes a 3D scene in place, so any number of
// chains can share one, but it has no earlier frame.
func (w Wire) carries(signal effects.Signal) bool {
	if signal == effects.Scene3D {
		return !w.Delay
	}
	return !chain.EndsWithChain(signal) || w.Continues()
}

// checkOutput returns an error if a wire comes from an output that its source lacks.
func (s signals) checkOutput(w Wire) error {
	def, ok := s.cat.Lookup(s.doc.Nodes[w.From].Effect)
	isSource := func(p effects.Port) bool { return p.Name == w.Port }
	switch {
	case !ok || slices.ContainsFunc(def.Outputs(), isSource):
		return nil
	case w.Port == "":
		return fmt.Errorf("%s gives only values, which can drive a parameter but not feed an input", w.From)
	}
	return fmt.Errorf("%s has no output %q", w.From, w.Port)
}

// offers reports whether the chain that a wire comes from holds a signal. So that a chain can be built in any order,
// a node counts as offering what it takes. A missing effect offers everything, and so does the input of a body.
func (s signals) offers(w Wire, signal effects.Signal) bool {
	body := s.doc
	var callers []caller             // the uses that the walk has entered
	for range MaxExpandedNodes * 2 { // The limit ends the walk if the wires form a loop.
		n := body.Nodes[w.From]
		if n == nil {
			return false
		}
		next, wired := n.Inputs[effects.MainPort]
		c, isUse := s.doc.Component(s.cat, n.Effect)
		def, known := s.cat.Lookup(n.Effect)
		switch {
		case isUse:
			callers = append(callers, caller{body, n})
			body = c.Body
			next = Wire{From: c.Body.outputNode(w.Port)}
		case n.Effect == Input && len(callers) > 0:
			last := callers[len(callers)-1]
			callers = callers[:len(callers)-1]
			body = last.body
			next, wired = last.use.Inputs[n.PortName()]
			if !wired {
				return signal == effects.Picture || signal == n.PortSignal()
			}
		case n.Effect == Output:
		case n.Effect == Input, !known && (n.Effect != Relay || !wired):
			return true
		case known && chain.SignatureOf(def).Holds.Has(signal):
			return true
		}
		if !next.carries(signal) {
			return false
		}
		w = next
	}
	return false
}

// caller is a use of a component, with the graph that holds it.
type caller struct {
	body *Document
	use  *Node
}

// checkExpandedStreams does the work of checkStream for each inner wire that connecting w would make.
func (s signals) checkExpandedStreams(to *Node, port string, w Wire) error {
	connected, _ := s.doc.change(func(n *Node) bool { return n.setWire(port, w) }, to.ID) // The node exists.
	before, err := s.doc.Expand(s.cat)
	if err != nil {
		return err
	}
	after, err := connected.Expand(s.cat) // The wire of a new layer adds nodes, which may pass the limit.
	if err != nil {
		return err
	}
	for _, id := range after.IDs() {
		n := after.Nodes[id]
		main := n.Inputs[effects.MainPort]
		was := before.Nodes[id]
		if main.From == "" || !main.Continues() || was != nil && main == was.Inputs[effects.MainPort] {
			continue
		}
		if err := (signals{after, s.cat}).checkStream(n, main.From); err != nil {
			return err
		}
	}
	return nil
}

// unknownEmitter is put at the start of a chain, because the chain's particles may come from an effect that is missing.
var unknownEmitter = &effects.Definition{Textures: []effects.Texture{{Name: effects.StreamPositions}}}

// checkStream refuses to put a branch after from if it moves particles that another branch moves too.
// Effects change a stream in place, so the two branches would disturb each other.
func (s signals) checkStream(to *Node, from NodeID) error {
	followers := map[NodeID][]*Node{}
	for _, id := range s.doc.IDs() {
		n := s.doc.Nodes[id]
		if w, ok := n.Inputs[effects.MainPort]; ok && w.Continues() && n != to {
			followers[w.From] = append(followers[w.From], n)
		}
	}

	// The trunk is the chain that ends at from. Removing its nodes from followers leaves the branches that start on it.
	var trunk []*Node
	for n := s.doc.Nodes[from]; n != nil; {
		trunk = append(trunk, n)
		before := n.Inputs[effects.MainPort].From
		i := slices.Index(followers[before], n)
		if i < 0 {
			break
		}
		followers[before] = slices.Delete(followers[before], i, i+1)
		n = s.doc.Nodes[before]
	}
	var end *chain.Link[*Node]
	end = end.Append(nil, chain.SignatureOf(unknownEmitter))
	links := make([]*chain.Link[*Node], len(trunk))
	for i, n := range slices.Backward(trunk) {
		// A bypassed emitter counts, because its stream returns when its bypass is turned off.
		def, _ := s.cat.Lookup(n.Effect)
		end = end.Append(n, chain.SignatureOf(def))
		links[i] = end
	}
	for _, link := range links {
		s.appendAll(link, followers[link.Node.ID], followers)
	}

	rivals := end.RivalWriters(effects.StreamPositions)
	s.appendAll(end, []*Node{to}, followers)
	moves := len(end.RivalWriters(effects.StreamPositions)) > len(rivals)
	if moves && len(rivals) > 0 {
		const advice = "put the two in one chain, or add a second emitter"
		return fmt.Errorf("%s already moves these particles on another branch; %s", rivals[0].ID, advice)
	}
	return nil
}

// appendAll appends each of nodes to a link as a branch, with all that follows it. It removes from followers what
// it has appended, so that it ends even on a loop.
func (s signals) appendAll(link *chain.Link[*Node], nodes []*Node, followers map[NodeID][]*Node) {
	for _, n := range nodes {
		def, _ := s.cat.Lookup(n.Effect)
		if n.Bypass {
			def = nil
		}
		next := followers[n.ID]
		delete(followers, n.ID)
		s.appendAll(link.Append(n, chain.SignatureOf(def)), next, followers)
	}
}
