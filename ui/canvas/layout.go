package canvas

import (
	"image"
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// The parts of a node, in canvas units from its top left corner.
const (
	nodeWidth    = graph.NodeWidth
	nodeHeight   = 150 // with a thumbnail and one row of ports
	headerHeight = graph.HeaderHeight
	thumbMargin  = 4
	firstPortY   = 134 // with a thumbnail
	portPitch    = graph.RowHeight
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
	shape   *graph.Shape
	missing bool
	isUse   bool // of a component
}

type group struct {
	id      graph.GroupID
	name    string
	members []*node
}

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
	return a.Pos == b.Pos && a.Effect == b.Effect && a.Group == b.Group && maps.Equal(a.Inputs, b.Inputs) &&
		slices.Equal(a.ValueWires(), b.ValueWires())
}

func (l *graphLayout) addNodes() {
	l.nodes = make([]node, len(l.doc.Nodes))
	shapes := l.doc.Shapes(l.cat)
	for i, id := range l.doc.IDs() {
		n := node{Node: l.doc.Nodes[id], shape: shapes[id]}
		n.rect = widget.At(toPixel(n.Pos), image.Pt(nodeWidth, n.shape.Height()))
		def, known := l.cat.Lookup(n.Effect)
		n.missing = !known && n.Effect != graph.Relay
		if known && def.Interface != nil {
			_, n.isUse = l.doc.Component(l.cat, n.Effect)
		}
		l.nodes[i] = n
		l.byID[id] = &l.nodes[i]
	}
}

// addWiresInto adds the wires for the signals and the values that a node takes.
func (l *graphLayout) addWiresInto(n *node) {
	for row, input := range n.shape.Inputs {
		if w := n.Inputs[input.Name]; l.byID[w.From] != nil {
			l.wires = append(l.wires, wire{from: l.byID[w.From].output(w.Port), to: port{node: n, row: row}})
		}
	}
	if w := n.Inputs[effects.MaskPort]; n.shape.Mask && l.byID[w.From] != nil {
		l.wires = append(l.wires, wire{from: l.byID[w.From].output(w.Port), to: n.mask()})
	}
	for _, w := range n.ValueWires() {
		if from := l.byID[w.From]; from != nil {
			l.wires = append(l.wires, wire{from: from.valueOutput(w.Name), to: n.linkedInput(w.Target)})
		}
	}
}

func (l *graphLayout) addWiresAndGroups() {
	groupAt := map[graph.GroupID]int{}
	for i := range l.nodes {
		n := &l.nodes[i]
		l.addWiresInto(n)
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
