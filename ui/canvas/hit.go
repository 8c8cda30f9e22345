package canvas

import (
	"image"
	"slices"

	"gioui.org/layout"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// outputRow is the row number of a node's output. The inputs have the rows from 0 up.
const outputRow = -1

// port is an input or the output of a node.
type port struct {
	node *node
	row  int
}

func (p port) at() image.Point {
	if p.row == outputRow {
		return p.node.outputAt()
	}
	return p.node.inputAt(p.row)
}

func (p port) signal() effects.Signal {
	if p.row == outputRow {
		return p.node.gives
	}
	return p.node.ports[p.row].Signal
}

// hit is what lies under a point. At most one field is set.
type hit struct {
	port  port
	node  *node
	wire  *wire
	group *group // set only on the group's title
	note  graph.NoteID
}

func (k *Canvas) hitTest(screen image.Point) hit {
	p := k.view.toCanvas(screen)
	for _, n := range slices.Backward(k.layout.notes) {
		if p.In(n.rect) {
			return hit{note: n.id}
		}
	}
	near := k.layout.nodeIndex.find(around(p, 1))
	for i := range near {
		n := &k.layout.nodes[near[len(near)-1-i]]
		if port, ok := k.portOf(n, p); ok {
			return hit{port: port}
		}
		if p.In(n.rect) {
			return hit{node: n}
		}
	}
	if w := k.wireNear(p, k.view.units(6), nil); w != nil {
		return hit{wire: w}
	}
	for _, i := range k.layout.groupIndex.find(around(p, 1)) {
		if g := &k.layout.groups[i]; p.Y < g.rect(restingRect).Min.Y+groupHeader+groupMargin/2 {
			return hit{group: g}
		}
	}
	return hit{}
}

func (k *Canvas) portOf(n *node, p image.Point) (port, bool) {
	if k.view.zoom < detailZoom {
		return port{}, false
	}
	reach := min(max(k.view.units(10), 12), portPitch)
	if p.In(around(n.outputAt(), reach)) {
		return port{n, outputRow}, true
	}
	for row := range n.ports {
		at := n.inputAt(row)
		if n.ports[row].Name != "" && p.In(image.Rect(at.X-reach, at.Y-portPitch/2, at.X+reach, at.Y+portPitch/2)) {
			return port{n, row}, true
		}
	}
	return port{}, false
}

// wireNear returns the nearest wire within reach of p. It ignores the wires of the node except.
func (k *Canvas) wireNear(p image.Point, reach int, except *node) (nearest *wire) {
	best := float32(reach)
	for _, i := range k.layout.wireIndex.find(around(p, reach+1)) {
		w := &k.layout.wires[i]
		if d := w.route().distance(layout.FPt(p)); d <= best && w.from != except && w.to != except {
			best, nearest = d, w
		}
	}
	return nearest
}
