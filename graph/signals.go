package graph

import (
	"fmt"
	"slices"

	"github.com/weft/weft/effects"
)

// signals tells what the wires of a document carry.
type signals struct {
	doc *Document
	cat *effects.Catalog
}

// check returns why w may not go into the port of to, loops aside.
func (s signals) check(to *Node, port string, w Wire) error {
	def, ok := s.cat.Lookup(to.Effect)
	if !ok {
		return nil
	}
	ports := append(def.Ports(), effects.Port{Name: effects.InputGeo, Signal: effects.Geometry}, effects.Port{Name: effects.SelfTex})
	i := slices.IndexFunc(ports, func(p effects.Port) bool { return p.Name == port })
	if i < 0 {
		return fmt.Errorf("%s has no input %q", to.ID, port)
	}
	need := ports[i].Signal
	if !s.offers(w.From, need) {
		return fmt.Errorf("%s needs %s, and the chain of %s has none", to.ID, need, w.From)
	}
	if chainOnly(need) && !w.Continues() {
		return fmt.Errorf("%s needs %s, which cannot pass a delay or the start of a new chain", to.ID, need)
	}
	if port == effects.MainPort && w.Continues() {
		return s.checkStream(to, w.From)
	}
	return nil
}

// chainOnly reports whether a signal lives in shared textures, which end with their chain.
func chainOnly(signal effects.Signal) bool {
	return signal == effects.Particles || signal == effects.MeshSignal
}

// offers reports whether the chain that ends at id holds a signal. So that a chain can be built in
// any order, a node counts as offering what it takes, and a missing effect offers everything.
func (s signals) offers(id NodeID, signal effects.Signal) bool {
	for range len(s.doc.Nodes) { // bounds the walk round a loop
		n := s.doc.Nodes[id]
		if n == nil {
			return false
		}
		w, wired := n.Inputs[effects.MainPort]
		def, known := s.cat.Lookup(n.Effect)
		if known && holds(def, signal) || !known && (n.Effect != Relay || !wired) {
			return true
		}
		if chainOnly(signal) && !w.Continues() {
			return false
		}
		id = w.From
	}
	return false
}

func holds(def *effects.Definition, signal effects.Signal) bool {
	if def.Gives() == signal || !def.IsStarter() && def.Ports()[0].Signal == signal {
		return true
	}
	switch signal {
	case effects.Picture:
		return def.OutputTex != "" || def.Writes(effects.OutputTex)
	case effects.Volume:
		return def.OutputVolume != "" || def.Writes(effects.OutputVolume)
	case effects.Geometry:
		return def.OutputGeometry != "" || def.Writes(effects.OutputGeo)
	}
	return signal == effects.Particles && def.StartsStream()
}

// checkStream refuses a second branch that moves the particles of from's chain: effects change a
// stream in place, so the branches would disturb each other.
func (s signals) checkStream(to *Node, from NodeID) error {
	if !s.offers(from, effects.Particles) {
		return nil
	}
	next := map[NodeID][]*Node{}
	for _, id := range s.doc.IDs() {
		n := s.doc.Nodes[id]
		if w, ok := n.Inputs[effects.MainPort]; ok && w.Continues() && n != to {
			next[w.From] = append(next[w.From], n)
		}
	}
	if s.mover(to, next) == nil {
		return nil
	}
	var below *Node
	for n := s.doc.Nodes[from]; n != nil; {
		branches := next[n.ID]
		delete(next, n.ID)
		for _, branch := range branches {
			if branch == below {
				continue
			}
			if other := s.mover(branch, next); other != nil {
				return fmt.Errorf("%s already moves these particles on another branch; put the two in one chain, or add a second emitter", other.ID)
			}
		}
		w := n.Inputs[effects.MainPort]
		if def, ok := s.cat.Lookup(n.Effect); ok && def.StartsStream() || !w.Continues() || len(next[w.From]) == 0 {
			break
		}
		below, n = n, s.doc.Nodes[w.From]
	}
	return nil
}

// mover returns a node, n or one after it in its chain, that writes the stream which reaches n.
// It removes from next what it has seen.
func (s signals) mover(n *Node, next map[NodeID][]*Node) *Node {
	if def, ok := s.cat.Lookup(n.Effect); ok && !n.Bypass {
		if def.StartsStream() {
			return nil
		}
		if def.Writes(effects.StreamPositions) {
			return n
		}
	}
	branches := next[n.ID]
	delete(next, n.ID)
	for _, branch := range branches {
		if found := s.mover(branch, next); found != nil {
			return found
		}
	}
	return nil
}
