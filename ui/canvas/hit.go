package canvas

import (
	"image"
	"slices"

	"gioui.org/layout"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui/widget"
)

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
	near := k.layout.nodeIndex.find(widget.Around(p, 1))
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
	for _, i := range k.layout.groupIndex.find(widget.Around(p, 1)) {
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
	for port := range n.ports {
		if at := port.at(); p.In(image.Rect(at.X-reach, at.Y-portPitch/2, at.X+reach, at.Y+portPitch/2)) {
			return port, true
		}
	}
	return port{}, false
}

// wireNear returns the nearest wire within reach of p. If except is set, it looks for a wire to insert
// that node into, and so ignores its own wires and those that carry values.
func (k *Canvas) wireNear(p image.Point, reach int, except *node) (nearest *wire) {
	best := float32(reach)
	for _, i := range k.layout.wireIndex.find(widget.Around(p, reach+1)) {
		w := &k.layout.wires[i]
		if except != nil && (w.from.node == except || w.to.node == except || w.to.isValue()) {
			continue
		}
		if d := w.route().distance(layout.FPt(p)); d <= best {
			best, nearest = d, w
		}
	}
	return nearest
}
