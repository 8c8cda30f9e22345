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

// graphLayout holds the positions and sizes of a document's nodes, wires, groups and notes, in canvas units.
type graphLayout struct {
	doc *graph.Document
	cat *effects.Catalog

	nodes  []node
	byID   map[graph.NodeID]*node
	wires  []wire
	groups []group

	notes    []note
	measured *graph.Document // the document for which the notes were measured
	overview *image.RGBA     // the minimap's picture; nil until it is needed

	nodeIndex, wireIndex, groupIndex spatialIndex
}

type node struct {
	*graph.Node
	rect    image.Rectangle
	ports   []effects.Port // one for each row; the first has no name if the effect starts a chain
	gives   effects.Signal
	missing bool
}

type wire struct {
	from, to *node
	row      int
	detour   detour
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

func (w wire) route() route { return w.detour.route(w.from.outputAt(), w.to.inputAt(w.row), 1) }

// rect returns the box around the group. The function at gives the rectangle of each member.
func (g group) rect(at func(*node) image.Rectangle) (r image.Rectangle) {
	for _, n := range g.members {
		r = r.Union(at(n))
	}
	r = r.Inset(-groupMargin)
	r.Min.Y -= groupHeader
	return r
}

// restingRect returns the rectangle of a node, ignoring any drag.
func restingRect(n *node) image.Rectangle { return n.rect }

// update brings the layout up to date with the document. The indexes are kept if nothing was moved or rewired.
func (l *graphLayout) update(st *ui.State) {
	if l.doc == st.Doc && l.cat == st.Catalog {
		return
	}
	if l.cat == st.Catalog && l.refresh(st.Doc) {
		return
	}
	*l = graphLayout{doc: st.Doc, cat: st.Catalog, byID: make(map[graph.NodeID]*node, len(st.Doc.Nodes))}
	l.addNodes()
	l.addWiresAndGroups()
	l.nodeIndex = newSpatialIndex(len(l.nodes), func(i int) image.Rectangle {
		return l.nodes[i].rect.Inset(-portPitch)
	})
	l.addDetours()
	l.wireIndex = newSpatialIndex(len(l.wires), func(i int) image.Rectangle { return l.wires[i].route().bounds() })
	l.groupIndex = newSpatialIndex(len(l.groups), func(i int) image.Rectangle { return l.groups[i].rect(restingRect) })
}

// refresh takes the nodes of doc in place of the old ones, and reports whether the layout is still valid.
func (l *graphLayout) refresh(doc *graph.Document) bool {
	if len(doc.Nodes) != len(l.nodes) || !maps.Equal(doc.Groups, l.doc.Groups) || !maps.Equal(doc.Notes, l.doc.Notes) {
		return false
	}
	for i := range l.nodes {
		old := l.nodes[i].Node
		n := doc.Nodes[old.ID]
		if n != old && (n == nil || !sameLayout(n, old)) {
			return false
		}
		l.nodes[i].Node = n
	}
	l.doc = doc
	return true
}

// sameLayout reports whether two versions of a node have the same rectangle, ports, group and wires.
func sameLayout(a, b *graph.Node) bool {
	return a.Pos == b.Pos && a.Effect == b.Effect && a.Group == b.Group && maps.Equal(a.Inputs, b.Inputs)
}

func (l *graphLayout) addNodes() {
	l.nodes = make([]node, len(l.doc.Nodes))
	templates := map[effects.ID]node{}
	for i, id := range l.doc.IDs() {
		source := l.doc.Nodes[id]
		n, ok := templates[source.Effect]
		if !ok {
			n = l.nodeTemplate(source.Effect)
			templates[source.Effect] = n
		}
		n.Node = source
		n.addUndeclaredPorts()
		corner := toPixel(source.Pos)
		size := image.Pt(nodeWidth, nodeHeight+portPitch*(len(n.ports)-1))
		n.rect = image.Rectangle{Min: corner, Max: corner.Add(size)}
		l.nodes[i] = n
		l.byID[id] = &l.nodes[i]
	}
}

// nodeTemplate returns what all nodes of an effect have in common.
func (l *graphLayout) nodeTemplate(effect effects.ID) node {
	def, ok := l.cat.Lookup(effect)
	if !ok {
		return node{ports: []effects.Port{{Name: effects.MainPort, Label: "input"}}, missing: effect != graph.Relay}
	}
	ports := def.Ports()
	if def.IsStarter() {
		ports = slices.Insert(ports, 0, effects.Port{})
	}
	return node{ports: ports, gives: def.Gives()}
}

// addUndeclaredPorts adds a row for each wire whose port is not in the definition, so that no wire is hidden.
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

func (l *graphLayout) addWiresAndGroups() {
	groupAt := map[graph.GroupID]int{}
	for i := range l.nodes {
		n := &l.nodes[i]
		for row, port := range n.ports {
			if from := l.byID[n.Inputs[port.Name].From]; from != nil {
				l.wires = append(l.wires, wire{from: from, to: n, row: row})
			}
		}
		if n.Group == "" {
			continue
		}
		at, ok := groupAt[n.Group]
		if !ok {
			at = len(l.groups)
			groupAt[n.Group] = at
			l.groups = append(l.groups, group{id: n.Group, name: l.doc.Groups[n.Group].Name})
		}
		l.groups[at].members = append(l.groups[at].members, n)
	}
}

// bounds returns the box around the given nodes. With no IDs it returns the box around all nodes, groups and notes.
func (l *graphLayout) bounds(ids []graph.NodeID) (r image.Rectangle) {
	if len(ids) == 0 {
		for _, n := range l.notes {
			r = r.Union(n.rect.Inset(-portPitch))
		}
		return r.Union(l.nodeIndex.boxes[1]).Union(l.groupIndex.boxes[1])
	}
	for _, id := range ids {
		if n := l.byID[id]; n != nil {
			r = r.Union(n.rect.Inset(-portPitch))
		}
	}
	return r
}
