package canvas

import (
	"image"
	"slices"

	"gioui.org/f32"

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
	fed := slices.DeleteFunc(slices.Clone(k.layout.wires), func(w wire) bool { return w.from.ID != id })
	if len(fed) == 1 && id != k.layout.doc.Output {
		place.To = fed[0].input()
		return place
	}
	for len(k.layout.nodeIndex.find(widget.At(toPixel(place.Pos), image.Pt(nodeWidth, nodeHeight)))) > 0 {
		place.Pos.Y += 2 * portPitch
	}
	return place
}

// Place returns where a new node would go: under the pointer, and on the wire there if there is
// one, or else in the middle of the view.
func (k *Canvas) Place() ui.Place {
	if !k.hovered {
		return k.placeAt(widget.Middle(k.view.area))
	}
	place := k.placeAt(k.pointer)
	if h := k.hitTest(k.pointer); h.wire != nil {
		place.From, place.To = h.wire.from.ID, h.wire.input()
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
