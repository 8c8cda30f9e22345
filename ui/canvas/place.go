package canvas

import (
	"image"
	"slices"

	"gioui.org/f32"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// After returns the place for a new node that follows the node id. If that node feeds exactly one wire and is not
// the output, the new node is inserted into that wire.
func (k *Canvas) After(st *ui.State, id graph.NodeID) ui.Place {
	k.layout.update(st)
	n := k.layout.doc.Nodes[id]
	place := ui.Place{From: id, Pos: graph.Point{X: n.Pos.X + columnPitch, Y: n.Pos.Y}}
	place.Screen = image.Pt(k.Locate(id).X, widget.Middle(k.view.area).Y)
	main := port{node: k.layout.byID[id], out: true}
	isOther := func(w wire) bool { return w.from != main || w.to.isValue() }
	fed := slices.DeleteFunc(slices.Clone(k.layout.wires), isOther)
	if len(fed) == 1 && id != k.layout.doc.Output {
		place.To = fed[0].to.input()
		return place
	}
	place.Pos = k.FreePlace(st, place.Pos)
	return place
}

// FreePlace returns the nearest place at or below pos where a new node covers no other.
func (k *Canvas) FreePlace(st *ui.State, pos graph.Point) graph.Point {
	k.layout.update(st)
	for len(k.layout.nodeIndex.find(widget.At(toPixel(pos), image.Pt(nodeWidth, nodeHeight)).Inset(portPitch/2))) > 0 {
		pos.Y += 2 * portPitch
	}
	return pos
}

// SidePlace returns a free place for a source in the rows under a node. If the source feeds that node, the place is
// one column further left.
func (k *Canvas) SidePlace(st *ui.State, id graph.NodeID, feeds bool) graph.Point {
	pos := st.Doc.Nodes[id].Pos
	if feeds {
		pos.X -= columnPitch
	}
	return k.FreePlace(st, pos)
}

// PortPlace returns the place for a new node of the effect graph.Input or graph.Output. That is under the others of
// its kind if there are any, and otherwise to the left or the right of all the nodes.
func (k *Canvas) PortPlace(st *ui.State, effect effects.ID) graph.Point {
	k.layout.update(st)
	for _, n := range k.layout.nodes {
		if n.Effect == effect {
			return k.FreePlace(st, n.Pos)
		}
	}
	box := k.layout.nodeIndex.boxes[1].Inset(portPitch)
	if effect == graph.Input {
		return toPoint(box.Min.Sub(image.Pt(columnPitch, 0)))
	}
	return toPoint(image.Pt(box.Max.X+columnPitch-nodeWidth, box.Min.Y))
}

// Place returns where a new node would go: under the pointer, and on the wire there if there is
// one, or else in the middle of the view.
func (k *Canvas) Place() ui.Place {
	if !k.hovered {
		return k.placeAt(widget.Middle(k.view.area))
	}
	place := k.placeAt(k.pointer)
	if h := k.hitTest(k.pointer); h.wire != nil && !h.wire.to.isValue() {
		place.From = h.wire.from.node.ID
		place.Output = h.wire.from.name()
		place.To = h.wire.to.input()
	}
	return place
}

func (k *Canvas) placeAt(screen image.Point) ui.Place {
	corner := k.view.toCanvas(screen).Sub(image.Pt(nodeWidth/2, nodeHeight/2))
	return ui.Place{Screen: screen, Pos: toPoint(corner)}
}

func toPoint(p image.Point) graph.Point { return graph.Point{X: float32(p.X), Y: float32(p.Y)} }

func toPixel(p graph.Point) image.Point { return f32.Pt(p.X, p.Y).Round() }

// MakeRoom returns the moves that place a node near pos, clear of both ends of the wire that it is inserted into.
// If the wire is too short, the node at its end and all nodes further right move to the right.
func MakeRoom(doc *graph.Document, id graph.NodeID, pos graph.Point, wire ui.Input) graph.MoveNodes {
	to := map[graph.NodeID]graph.Point{}
	end := doc.Nodes[wire.Node]
	if start := doc.Nodes[end.Inputs[wire.Port].From]; start != nil && start.Pos.X < end.Pos.X {
		pos.X = max(min(pos.X, end.Pos.X-columnPitch), start.Pos.X+columnPitch)
		shift := pos.X + columnPitch - end.Pos.X
		for _, n := range doc.Nodes {
			if shift > 0 && n.Pos.X >= end.Pos.X {
				to[n.ID] = graph.Point{X: n.Pos.X + shift, Y: n.Pos.Y}
			}
		}
	}
	to[id] = pos
	return graph.MoveNodes{To: to}
}

// RoomBelow returns how far down a copy of some nodes must go, so that it covers no node and no group.
func (k *Canvas) RoomBelow(st *ui.State, ids []graph.NodeID) float32 {
	k.layout.update(st)
	l := &k.layout
	box := l.bounds(ids).Inset(portPitch)
	if slices.ContainsFunc(ids, func(id graph.NodeID) bool { return l.byID[id].Group != "" }) {
		box = box.Inset(-groupMargin)
		box.Min.Y -= groupHeader
	}
	moved := box
	for {
		top := moved.Min.Y
		for _, i := range l.nodeIndex.find(moved) {
			top = max(top, l.nodes[i].rect.Max.Y+2*portPitch)
		}
		for _, i := range l.groupIndex.find(moved) {
			top = max(top, l.groups[i].rect(restingRect).Max.Y+portPitch)
		}
		if top == moved.Min.Y {
			return float32(top - box.Min.Y)
		}
		moved = moved.Add(image.Pt(0, top-moved.Min.Y))
	}
}

// WithRoom returns an edit that replaces one node with several, and then moves the other nodes out of their way.
// The new nodes begin where the old one was. Those to its right move right, and those below it move down.
func WithRoom(replace graph.Edit, old graph.NodeID) graph.Edit { return roomEdit{replace, old} }

type roomEdit struct {
	graph.Edit
	old graph.NodeID
}

// Apply implements graph.Edit.
func (e roomEdit) Apply(doc *graph.Document) (*graph.Document, error) {
	next, err := e.Edit.Apply(doc)
	if err != nil {
		return nil, err
	}
	isNew := func(id graph.NodeID) bool { return doc.Nodes[id] == nil || id == e.old }
	var box image.Rectangle
	for id, n := range next.Nodes {
		if isNew(id) {
			box = box.Union(widget.At(toPixel(n.Pos), image.Pt(nodeWidth, nodeHeight)))
		}
	}
	origin := toPixel(doc.Nodes[e.old].Pos)
	to := map[graph.NodeID]graph.Point{}
	for id, n := range next.Nodes {
		at := toPixel(n.Pos)
		switch {
		case isNew(id):
			at = at.Sub(box.Min).Add(origin)
		case at.X >= origin.X+nodeWidth:
			at.X += max(box.Dx()-nodeWidth, 0)
		case at.X > origin.X-nodeWidth && at.Y > origin.Y:
			at.Y += max(box.Dy()-nodeHeight, 0)
		}
		to[id] = toPoint(at)
	}
	return graph.MoveNodes{To: to}.Apply(next)
}

// WithRoomInWires returns an edit that may put new nodes between old ones, and then moves the nodes further right out
// of their way, so that the wires still run from left to right.
func WithRoomInWires(e graph.Edit) graph.Edit { return wireRoomEdit{e} }

type wireRoomEdit struct{ graph.Edit }

// Apply implements graph.Edit.
func (e wireRoomEdit) Apply(doc *graph.Document) (*graph.Document, error) {
	next, err := e.Edit.Apply(doc)
	if err != nil {
		return nil, err
	}
	order, err := next.OrderAll()
	if err != nil {
		return nil, err
	}
	isNew := func(id graph.NodeID) bool { return doc.Nodes[id] == nil }
	ends := map[graph.NodeID]graph.NodeID{} // for each new node, an old one that it leads to
	places := map[graph.NodeID]graph.Point{}
	for _, n := range slices.Backward(order) {
		places[n.ID] = n.Pos
		end := n.ID
		if isNew(n.ID) {
			end = ends[n.ID]
		}
		for _, w := range n.Inputs {
			if isNew(w.From) && !w.Delay && end != "" {
				ends[w.From] = end
			}
		}
	}
	for _, n := range order {
		start, follows := places[n.Inputs[effects.MainPort].From]
		end, leads := places[ends[n.ID]]
		shift := start.X + 2*columnPitch - end.X
		if !follows || !leads || end.X <= start.X || shift <= 0 {
			continue
		}
		for id, at := range places {
			if at.X >= end.X {
				places[id] = graph.Point{X: at.X + shift, Y: at.Y}
			}
		}
		places[n.ID] = graph.Point{X: start.X + columnPitch, Y: start.Y}
	}
	return graph.MoveNodes{To: places}.Apply(next)
}
