package graph

import (
	"fmt"
	"maps"
	"slices"

	"github.com/weft/weft/effects"
)

// Replace swaps in a document that was read from DSL text.
// A node that remains keeps its ID, and so its simulation state, and its place; a new one is put
// beside a neighbour. The libraries and the Extra stay.
type Replace struct{ With *Document }

// Label implements Edit.
func (Replace) Label() string { return "Apply code" }

// Apply implements Edit.
func (e Replace) Apply(doc *Document) (*Document, error) {
	order, err := e.With.OrderAll()
	if err != nil {
		return nil, err
	}
	ids := match(doc, e.With, order)
	next := *doc
	next.Nodes = make(map[NodeID]*Node, len(order))
	taken, namer := doc.fork(), Namer{}
	for _, n := range order {
		if ids[n.ID] == "" {
			ids[n.ID] = namer.Node(taken, n.Effect)
			taken.Nodes[ids[n.ID]] = n
		}
	}
	renamed := make([]*Node, len(order))
	for i, n := range order {
		renamed[i] = n.renamed(ids)
		next.Nodes[ids[n.ID]] = renamed[i]
	}
	keepPlaces(doc, &next, renamed)
	next.Output, next.Groups, next.Notes = ids[e.With.Output], e.With.Groups, doc.replaceNotes(e.With)
	next.Scenes = e.With.Scenes
	next.Audio = e.With.Audio
	next.Fonts = e.With.Fonts
	next.Width, next.Height, next.Loop, next.Tone = e.With.Width, e.With.Height, e.With.Loop, e.With.Tone
	return &next, nil
}

// matcher pairs the nodes of an edited document with those they were.
type matcher struct {
	before, after *Document
	was           map[NodeID]NodeID // after's IDs to before's
	taken         map[NodeID]bool   // before's IDs
}

// match returns, for each node of after that before also has, its ID there. The surest evidence goes
// first: the same wiring throughout; an effect and values that only one node has on each side; being
// wired to a node that is paired; and last, coming in the same order.
func match(before, after *Document, order []*Node) map[NodeID]NodeID {
	m := matcher{before, after, map[NodeID]NodeID{}, map[NodeID]bool{}}
	old, _ := before.OrderAll()
	if m.pairInOrder(old, order) {
		return m.was
	}
	byValues := func(n *Node) string { return fmt.Sprintf("%s %s %v %#v", n.Effect, n.Name, n.Values, n.Drivers) }
	byEffect := func(n *Node) string { return string(n.Effect) }
	m.pairAlike(old, order, byValues, true)
	m.pairAlike(old, order, byEffect, true)
	for _, key := range []func(*Node) string{byValues, byEffect} {
		for _, n := range slices.Backward(order) {
			m.pairSources(n, key)
		}
		m.pairAlike(old, order, key, false)
	}
	return m.was
}

// pairInOrder pairs all the nodes if the documents have the same effects, wired the same way.
func (m *matcher) pairInOrder(old, order []*Node) bool {
	if len(old) != len(order) {
		return false
	}
	was := make(map[NodeID]NodeID, len(order))
	for i, n := range order {
		was[n.ID] = old[i].ID
	}
	same := slices.EqualFunc(old, order, func(a, b *Node) bool {
		return a.Effect == b.Effect && maps.EqualFunc(a.Inputs, b.Inputs, func(v, w Wire) bool { return v.From == was[w.From] })
	})
	if same {
		m.was = was
	}
	return same
}

func (m *matcher) pair(was, n *Node) { m.was[n.ID], m.taken[was.ID] = was.ID, true }

// pairAlike pairs, in order, the free nodes that have the same key; if unique, only where there is
// no choice.
func (m *matcher) pairAlike(old, order []*Node, key func(*Node) string, unique bool) {
	olds, news := map[string][]*Node{}, map[string][]*Node{}
	for _, n := range old {
		if !m.taken[n.ID] {
			k := key(n)
			olds[k] = append(olds[k], n)
		}
	}
	for _, n := range order {
		if m.was[n.ID] == "" {
			k := key(n)
			news[k] = append(news[k], n)
		}
	}
	for k, alike := range news {
		if !unique || len(alike) == 1 && len(olds[k]) == 1 {
			for i := range min(len(alike), len(olds[k])) {
				m.pair(olds[k][i], alike[i])
			}
		}
	}
}

// pairSources pairs the free nodes that feed the same port of a paired node and have the same key.
func (m *matcher) pairSources(n *Node, key func(*Node) string) {
	was := m.before.Nodes[m.was[n.ID]]
	if was == nil {
		return
	}
	for _, port := range n.Ports() {
		a, b := m.before.Nodes[was.Inputs[port].From], m.after.Nodes[n.Inputs[port].From]
		if a != nil && b != nil && !m.taken[a.ID] && m.was[b.ID] == "" && key(a) == key(b) {
			m.pair(a, b)
		}
	}
}

// keepPlaces puts the nodes of next, listed in order, where before has them. Each new one goes to the
// right of its source or the left of what it feeds, and down until it covers nothing.
func keepPlaces(before, next *Document, order []*Node) {
	placed, floor := map[NodeID]bool{}, occupancy{}
	place := func(n *Node, at Point) {
		if n != nil && !placed[n.ID] {
			n.Pos, placed[n.ID] = floor.free(at), true
			floor.add(n.Pos)
		}
	}
	for _, n := range order {
		if was := before.Nodes[n.ID]; was != nil {
			n.Pos, placed[n.ID] = was.Pos, true
			floor.add(n.Pos)
		}
	}
	if len(placed) == 0 {
		return
	}
	for _, n := range order {
		if source := next.Nodes[n.Inputs[effects.MainPort].From]; source != nil && placed[source.ID] {
			place(n, Point{source.Pos.X + columnPitch, source.Pos.Y})
		}
	}
	for _, n := range slices.Backward(order) {
		place(n, n.Pos)
		for _, port := range n.Ports() {
			place(next.Nodes[n.Inputs[port].From], Point{n.Pos.X - columnPitch, n.Pos.Y})
		}
	}
}
