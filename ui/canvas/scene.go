package canvas

import (
	"image"
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
)

// The parts of a node, in canvas units from its top left corner.
const (
	nodeWidth    = 168
	nodeHeight   = 150 // with one row of ports
	headerHeight = 28
	thumbHeight  = 90
	thumbMargin  = 4
	firstPortY   = 134
	portPitch    = 20
	columnPitch  = nodeWidth + 56
	groupMargin  = 14
	groupHeader  = 22
)

// scene is the geometry of a document, in canvas units.
type scene struct {
	doc *graph.Document
	cat *effects.Catalog

	nodes  []node
	byID   map[graph.NodeID]*node
	wires  []wire
	groups []group

	notes    []note
	measured *graph.Document // the one that notes is of
	chart    *image.RGBA     // the minimap's picture; nil until it is needed

	nodeIndex, wireIndex, groupIndex index
}

type node struct {
	*graph.Node
	rect    image.Rectangle
	ports   []effects.Port // one a row; the first has no name in an effect that starts a chain
	gives   effects.Signal
	missing bool
}

type wire struct {
	from, to *node
	row      int
}

type group struct {
	id      graph.GroupID
	name    string
	members []*node
}

func (n *node) inputAt(row int) image.Point {
	return n.rect.Min.Add(image.Pt(0, firstPortY+row*portPitch))
}

func (n *node) outputAt() image.Point { return n.rect.Min.Add(image.Pt(nodeWidth, firstPortY)) }

func (n *node) input(row int) ui.Input { return ui.Input{Node: n.ID, Port: n.ports[row].Name} }

func (w wire) input() ui.Input { return w.to.input(w.row) }

func (w wire) curve() curve { return newCurve(w.from.outputAt(), w.to.inputAt(w.row), 1) }

// rect returns the group's box, with each member where at puts it.
func (g group) rect(at func(*node) image.Rectangle) (r image.Rectangle) {
	for _, n := range g.members {
		r = r.Union(at(n))
	}
	r = r.Inset(-groupMargin)
	r.Min.Y -= groupHeader
	return r
}

func resting(n *node) image.Rectangle { return n.rect }

// update follows the state. An edit that moves and rewires nothing costs no new indexes.
func (s *scene) update(st *ui.State) {
	if s.doc == st.Doc && s.cat == st.Catalog {
		return
	}
	if s.cat == st.Catalog && s.refresh(st.Doc) {
		return
	}
	*s = scene{doc: st.Doc, cat: st.Catalog, byID: make(map[graph.NodeID]*node, len(st.Doc.Nodes))}
	s.addNodes()
	s.addWiresAndGroups()
	s.nodeIndex = newIndex(len(s.nodes), func(i int) image.Rectangle { return s.nodes[i].rect.Inset(-portPitch) })
	s.wireIndex = newIndex(len(s.wires), func(i int) image.Rectangle { return s.wires[i].curve().bounds() })
	s.groupIndex = newIndex(len(s.groups), func(i int) image.Rectangle { return s.groups[i].rect(resting) })
}

// refresh swaps in the nodes of doc, and reports whether the geometry still holds.
func (s *scene) refresh(doc *graph.Document) bool {
	if len(doc.Nodes) != len(s.nodes) || !maps.Equal(doc.Groups, s.doc.Groups) || !maps.Equal(doc.Notes, s.doc.Notes) {
		return false
	}
	for i := range s.nodes {
		old := s.nodes[i].Node
		n := doc.Nodes[old.ID]
		if n != old && (n == nil || n.Pos != old.Pos || n.Effect != old.Effect || n.Group != old.Group || !maps.Equal(n.Inputs, old.Inputs)) {
			return false
		}
		s.nodes[i].Node = n
	}
	s.doc = doc
	return true
}

func (s *scene) addNodes() {
	s.nodes = make([]node, len(s.doc.Nodes))
	kinds := map[effects.ID]node{}
	for i, id := range s.doc.IDs() {
		source := s.doc.Nodes[id]
		n, ok := kinds[source.Effect]
		if !ok {
			n = s.kind(source.Effect)
			kinds[source.Effect] = n
		}
		n.Node = source
		n.addUndeclaredPorts()
		corner := toPixel(source.Pos)
		n.rect = image.Rectangle{Min: corner, Max: corner.Add(image.Pt(nodeWidth, nodeHeight+portPitch*(len(n.ports)-1)))}
		s.nodes[i], s.byID[id] = n, &s.nodes[i]
	}
}

// kind returns what all nodes of an effect have in common.
func (s *scene) kind(effect effects.ID) node {
	def, ok := s.cat.Lookup(effect)
	if !ok {
		return node{ports: []effects.Port{{Name: effects.MainPort, Label: "input"}}, missing: effect != graph.Relay}
	}
	ports := def.Ports()
	if def.IsStarter() {
		ports = slices.Insert(ports, 0, effects.Port{})
	}
	return node{ports: ports, gives: def.Gives()}
}

// addUndeclaredPorts gives a row to each wire that the definition has no port for, so that none is hidden.
func (n *node) addUndeclaredPorts() {
	for _, name := range n.Ports() {
		if slices.ContainsFunc(n.ports, func(p effects.Port) bool { return p.Name == name }) {
			continue
		}
		port := effects.Port{Name: name, Label: name}
		if name == effects.InputGeo {
			port.Signal = effects.Geometry
		}
		n.ports = append(slices.Clip(n.ports), port)
	}
}

func (s *scene) addWiresAndGroups() {
	groupAt := map[graph.GroupID]int{}
	for i := range s.nodes {
		n := &s.nodes[i]
		for row, port := range n.ports {
			if from := s.byID[n.Inputs[port.Name].From]; from != nil {
				s.wires = append(s.wires, wire{from, n, row})
			}
		}
		if n.Group == "" {
			continue
		}
		at, ok := groupAt[n.Group]
		if !ok {
			at, groupAt[n.Group] = len(s.groups), len(s.groups)
			s.groups = append(s.groups, group{id: n.Group, name: s.doc.Groups[n.Group].Name})
		}
		s.groups[at].members = append(s.groups[at].members, n)
	}
}

// bounds returns the box round those nodes and their groups, or round all if there are none.
func (s *scene) bounds(ids []graph.NodeID) (r image.Rectangle) {
	if len(ids) == 0 {
		for _, n := range s.notes {
			r = r.Union(n.rect.Inset(-portPitch))
		}
		return r.Union(s.nodeIndex.boxes[1]).Union(s.groupIndex.boxes[1])
	}
	for _, id := range ids {
		if n := s.byID[id]; n != nil {
			r = r.Union(n.rect.Inset(-portPitch))
		}
	}
	return r
}
