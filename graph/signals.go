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
	if !ok {
		return nil
	}
	ports := append(def.Ports(),
		effects.Port{Name: effects.InputGeo, Signal: effects.Geometry},
		effects.Port{Name: effects.SelfTex, Signal: effects.Picture})
	i := slices.IndexFunc(ports, func(p effects.Port) bool { return p.Name == port })
	if i < 0 {
		return fmt.Errorf("%s has no input %q", to.ID, port)
	}
	need := ports[i].Signal
	if !s.offers(w.From, need) {
		return fmt.Errorf("%s needs %s, and the chain of %s has none", to.ID, need, w.From)
	}
	if chain.EndsWithChain(need) && !w.Continues() {
		return fmt.Errorf("%s needs %s, which cannot pass a delay or the start of a new chain", to.ID, need)
	}
	if port == effects.MainPort && w.Continues() {
		return s.checkStream(to, w.From)
	}
	return nil
}

// offers reports whether the chain that ends at id holds a signal. So that a chain can be built in
// any order, a node counts as offering what it takes, and a missing effect offers everything.
func (s signals) offers(id NodeID, signal effects.Signal) bool {
	for range len(s.doc.Nodes) { // The limit ends the walk if the wires form a loop.
		n := s.doc.Nodes[id]
		if n == nil {
			return false
		}
		w, wired := n.Inputs[effects.MainPort]
		def, known := s.cat.Lookup(n.Effect)
		if known && chain.SignatureOf(def).Holds.Has(signal) || !known && (n.Effect != Relay || !wired) {
			return true
		}
		if chain.EndsWithChain(signal) && !w.Continues() {
			return false
		}
		id = w.From
	}
	return false
}

// unknownEmitter is put at the start of a chain, because the chain's particles may come from an effect that is missing.
var unknownEmitter = &effects.Definition{Textures: []effects.Texture{{Name: effects.StreamPositions}}}

// checkStream refuses to put a branch after from if it moves particles that another branch moves too.
// Effects change a stream in place, so the two branches would disturb each other.
func (s signals) checkStream(to *Node, from NodeID) error {
	if !s.offers(from, effects.Particles) {
		return nil
	}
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
