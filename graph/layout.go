package graph

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft/weft/effects"
)

// These are the size of an ordinary node on the canvas, and the spacing that Tidy uses.
const (
	nodeWidth   = NodeWidth
	nodeHeight  = HeaderHeight + PictureHeight + rowsPadding + RowHeight
	columnPitch = nodeWidth + 56
	rowGap      = 40
)

// Tidy lays the document out from left to right. It puts each chain on a row, with the chains that feed its side
// inputs and the value nodes that drive it below it, and it puts the notes above all the nodes.
type Tidy struct{ Catalog *effects.Catalog }

// Label implements Edit.
func (Tidy) Label() string { return "Tidy" }

// Apply implements Edit.
func (e Tidy) Apply(doc *Document) (*Document, error) {
	order, err := doc.OrderAll()
	if err != nil {
		return nil, err
	}
	return MoveNodes{e.positions(doc, order)}.Apply(doc.tidyNotes())
}

// positions returns the place of each node. The order lists all the nodes, each after its sources.
func (e Tidy) positions(doc *Document, order []*Node) map[NodeID]Point {
	cat := e.Catalog
	if cat != nil {
		cat = doc.Catalog(cat)
	}
	shapes := doc.Shapes(cat)
	sources := valueSources(doc)
	column := columns(order)
	placeValueSources(column, order, sources)
	to := make(map[NodeID]Point, len(order))
	var bottom []float32 // the lowest point that is in use in each column
	for _, row := range rows(doc, order, sources) {
		first, last := math.MaxInt, 0
		for _, n := range row {
			first, last = min(first, column[n.ID]), max(last, column[n.ID])
		}
		bottom = append(bottom, make([]float32, max(0, last+1-len(bottom)))...)
		y := slices.Max(bottom[first : last+1])
		height := 0
		for _, n := range row {
			to[n.ID] = Point{float32(column[n.ID] * columnPitch), y}
			height = max(height, shapes[n.ID].Height())
		}
		for c := first; c <= last; c++ {
			bottom[c] = y + float32(height+rowGap)
		}
	}
	return to
}

// PlaceNodes returns the document with positions for some nodes that have none. If no node has one, they are laid
// out as by Tidy. Otherwise each goes beside a node that it is wired to, where it covers no other.
func (d *Document) PlaceNodes(ids []NodeID) *Document {
	if len(ids) == 0 {
		return d
	}
	next := d.clone()
	for id, n := range next.Nodes {
		next.Nodes[id] = new(*n)
	}
	order, err := next.OrderAll()
	if err != nil { // The nodes of a cycle have no order, and still need places.
		order = nil
		for _, id := range next.IDs() {
			order = append(order, next.Nodes[id])
		}
	}
	for id, at := range (Tidy{}).positions(next, order) {
		next.Nodes[id].Pos = at
	}
	placed := d.clone()
	for _, id := range ids {
		delete(placed.Nodes, id)
	}
	keepPlaces(placed, next, order)
	return next
}

// freePlaceBefore returns a place in the column before a node, where a new node covers no other.
func (d *Document) freePlaceBefore(n *Node) Point {
	occupied := occupancy{}
	for _, other := range d.Nodes {
		occupied.add(other.Pos)
	}
	return occupied.free(Point{n.Pos.X - columnPitch, n.Pos.Y})
}

// columns assigns each node a column to the right of its sources, as near as possible to the nodes that it feeds.
func columns(order []*Node) map[NodeID]int {
	column := make(map[NodeID]int, len(order))
	for _, n := range order {
		c := 0
		for _, w := range n.Inputs {
			if source, ok := column[w.From]; ok && !w.Delay {
				c = max(c, source+1)
			}
		}
		column[n.ID] = c
	}
	latest := make(map[NodeID]int, len(order))
	for _, n := range slices.Backward(order) {
		if c, ok := latest[n.ID]; ok {
			column[n.ID] = c
		}
		for _, w := range n.Inputs {
			if c, ok := latest[w.From]; !w.Delay && (!ok || c >= column[n.ID]) {
				latest[w.From] = max(column[n.ID]-1, 0)
			}
		}
	}
	return column
}

// valueSources lists, for each node, the nodes that it reads through formulas and that have no wires for signals.
func valueSources(doc *Document) map[NodeID][]NodeID {
	wired := map[NodeID]bool{doc.Output: true}
	for id, n := range doc.Nodes {
		for _, w := range n.Inputs {
			wired[id] = true
			wired[w.From] = true
		}
	}
	sources := map[NodeID][]NodeID{}
	for id, n := range doc.Nodes {
		for _, w := range n.ValueWires() {
			if doc.Nodes[w.From] != nil && !wired[w.From] {
				sources[id] = including(sources[id], w.From)
			}
		}
	}
	return sources
}

// placeValueSources moves each of the sources to the column before the first node that reads it. It then shifts all
// the columns so that the first is 0.
func placeValueSources(column map[NodeID]int, order []*Node, sources map[NodeID][]NodeID) {
	readers := map[NodeID][]NodeID{}
	for _, n := range order {
		for _, source := range sources[n.ID] {
			readers[source] = append(readers[source], n.ID)
		}
	}
	first := 0
	var place func(id NodeID) int
	place = func(id NodeID) int {
		waiting := readers[id]
		delete(readers, id) // So each node is placed once, even if two read each other.
		for i, reader := range waiting {
			if c := place(reader) - 1; i == 0 || c < column[id] {
				column[id] = c
			}
		}
		first = min(first, column[id])
		return column[id]
	}
	for _, n := range order {
		place(n.ID)
	}
	for id := range column {
		column[id] -= first
	}
}

// rows divides the document into runs of nodes that are joined by main wires, each listed from right to left.
// The row of the output comes first, and each row is followed by the rows that feed it.
func rows(doc *Document, order []*Node, valueSources map[NodeID][]NodeID) [][]*Node {
	var all [][]*Node
	done := make(map[NodeID]bool, len(order))
	var add func(id NodeID)
	add = func(id NodeID) {
		var row []*Node
		for n := doc.Nodes[id]; n != nil && !done[n.ID]; {
			done[n.ID] = true
			row = append(row, n)
			w := n.Inputs[effects.MainPort]
			if w.Delay {
				break
			}
			n = doc.Nodes[w.From]
		}
		if len(row) > 0 {
			all = append(all, row)
		}
		for _, n := range slices.Backward(row) {
			for _, port := range n.Ports() {
				add(n.Inputs[port].From)
			}
			for _, source := range valueSources[n.ID] {
				add(source)
			}
		}
	}
	add(doc.Output)
	for _, n := range slices.Backward(order) {
		add(n.ID)
	}
	return all
}

// occupancy holds the positions of nodes, grouped by the column in which their left edge lies.
type occupancy map[int][]Point

func columnOf(p Point) int { return int(math.Floor(float64(p.X) / nodeWidth)) }

func (o occupancy) add(p Point) { o[columnOf(p)] = append(o[columnOf(p)], p) }

// free returns the nearest place at or below p where a node covers no other.
func (o occupancy) free(p Point) Point {
	const height = nodeHeight + rowGap
	c := columnOf(p)
	near := slices.Concat(o[c-1], o[c], o[c+1])
	slices.SortFunc(near, func(a, b Point) int { return cmp.Compare(a.Y, b.Y) })
	for _, q := range near {
		if max(p.X-q.X, q.X-p.X) < nodeWidth && max(p.Y-q.Y, q.Y-p.Y) < height {
			p.Y = q.Y + height
		}
	}
	return p
}
