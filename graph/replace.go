package graph

import (
	"fmt"
	"maps"
	"slices"

	"github.com/weft/weft/effects"
)

// Replace replaces the document with one that was read from DSL text. A node that is in both keeps its position and
// its ID, and therefore its simulation state. A new node is put beside a neighbour. The libraries and the Extra stay.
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
	ids[ControlsID] = ControlsID
	next := *doc
	next.Nodes = make(map[NodeID]*Node, len(order))
	taken := doc.clone()
	namer := Namer{}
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
	next.Output = ids[e.With.Output]
	next.Groups = e.With.Groups
	next.Notes = doc.replaceNotes(e.With)
	next.Scenes = e.With.Scenes
	next.Audio = e.With.Audio
	next.Fonts = e.With.Fonts
	next.Width, next.Height = e.With.Width, e.With.Height
	next.Loop = e.With.Loop
	next.Timeline = e.With.Timeline
	next.Tone = e.With.Tone
	next.Controls = e.With.Controls
	next.Components, err = doc.replaceComponents(e.With)
	if err != nil {
		return nil, err
	}
	return &next, nil
}

// matcher pairs the nodes of an edited document with the nodes that they were before the edit.
type matcher struct {
	before, after *Document
	was           map[NodeID]NodeID // the ID in before of each paired node, by its ID in after
	taken         map[NodeID]bool   // the IDs in before that have been paired
}

// match returns the ID in before of each node of after that is in both. It uses the most reliable evidence first:
//
//  1. The two documents have the same effects and the same wiring throughout.
//  2. Only one node in each document has that effect and those values.
//  3. The nodes are wired to a node that has been paired.
//  4. The nodes come in the same order.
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
	sameSource := func(v, w Wire) bool { return v.From == was[w.From] }
	same := slices.EqualFunc(old, order, func(a, b *Node) bool {
		return a.Effect == b.Effect && maps.EqualFunc(a.Inputs, b.Inputs, sameSource)
	})
	if same {
		m.was = was
	}
	return same
}

func (m *matcher) pair(was, n *Node) {
	m.was[n.ID] = was.ID
	m.taken[was.ID] = true
}

// pairAlike pairs, in order, the unpaired nodes that have the same key.
// If unique is set, it does so only where each document has just one node with that key.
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

// pairSources pairs the unpaired nodes that feed the same port of a paired node and have the same key.
func (m *matcher) pairSources(n *Node, key func(*Node) string) {
	was := m.before.Nodes[m.was[n.ID]]
	if was == nil {
		return
	}
	for _, port := range n.Ports() {
		a := m.before.Nodes[was.Inputs[port].From]
		b := m.after.Nodes[n.Inputs[port].From]
		if a != nil && b != nil && !m.taken[a.ID] && m.was[b.ID] == "" && key(a) == key(b) {
			m.pair(a, b)
		}
	}
}

// keepPlaces gives the nodes of next, listed in order, the positions that they have in before. A new node goes to the
// right of its source or to the left of the node that it feeds, and then moves down until it covers no other node.
func keepPlaces(before, next *Document, order []*Node) {
	placed := map[NodeID]bool{}
	occupied := occupancy{}
	put := func(n *Node, at Point) {
		n.Pos = at
		placed[n.ID] = true
		occupied.add(at)
	}
	place := func(n *Node, at Point) {
		if n != nil && !placed[n.ID] {
			put(n, occupied.free(at))
		}
	}
	for _, n := range order {
		if was := before.Nodes[n.ID]; was != nil {
			put(n, was.Pos)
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
