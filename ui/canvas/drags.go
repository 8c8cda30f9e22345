package canvas

import (
	"image"
	"slices"

	"gioui.org/layout"
	"gioui.org/op/clip"
	"gioui.org/op/paint"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// panDrag pans the view. A click of the secondary button, with no movement, opens the context menu instead.
type panDrag struct {
	from, last image.Point
	menu       bool
}

func (p *panDrag) move(f frame) {
	p.menu = p.menu && !f.c.Moved(p.from, f.pointer)
	if !p.menu {
		f.view.pan = f.view.pan.Add(f.pointer.Sub(p.last))
		p.last = f.pointer
	}
}

func (p *panDrag) release(f frame) {
	if !p.menu {
		return
	}
	menu := ui.OpenMenu{Screen: f.pointer}
	h := f.hitTest(f.pointer)
	switch {
	case h.wire != nil && h.wire.to.isValue():
		menu.Link = h.wire.removal(f.st).(graph.Unlink)
	case h.wire != nil:
		menu.Wire = h.wire.to.input()
	case h.note != "":
		f.do(ui.SelectNote{Note: h.note})
	case h.group != nil:
		f.selectGroup(h.group)
	case h.node == nil:
		f.do(ui.Select{})
	default:
		f.pressNode(h.node, false)
	}
	f.do(menu)
}

func (*panDrag) draw(frame) {}

// boxSelect selects the nodes that the dragged rectangle touches.
type boxSelect struct {
	from image.Point    // in canvas units
	kept []graph.NodeID // the nodes that were selected before, and stay selected
}

func (b *boxSelect) move(f frame) {
	r := image.Rectangle{Min: b.from, Max: f.view.toCanvas(f.pointer)}.Canon()
	ids := slices.Clone(b.kept)
	for _, i := range f.layout.nodeIndex.find(r) {
		if n := &f.layout.nodes[i]; n.rect.Overlaps(r) {
			ids = append(ids, n.ID)
		}
	}
	f.do(ui.Select{Nodes: ids})
}

func (*boxSelect) release(frame) {}

func (b *boxSelect) draw(f frame) {
	f.c.Marquee(image.Rectangle{Min: f.view.toScreen(b.from), Max: f.pointer}.Canon())
}

// nodeDrag moves the selected nodes. A single node with no input wires can be dropped on a wire, to insert it there.
type nodeDrag struct {
	from, screen image.Point
	clicked      graph.NodeID // becomes the only selected node if the press turns out to be a click
	moving       bool
	offset       image.Point

	over *wire // the wire under the node
	fits bool  // whether the node can be inserted into that wire
}

func (f frame) startNodeDrag(clicked graph.NodeID) drag {
	return &nodeDrag{from: f.view.toCanvas(f.pointer), screen: f.pointer, clicked: clicked}
}

func (m *nodeDrag) move(f frame) {
	m.moving = m.moving || f.c.Moved(m.screen, f.pointer)
	if !m.moving {
		return
	}
	at := f.view.toCanvas(f.pointer)
	m.offset = at.Sub(m.from)
	n := f.layout.byID[f.st.Selection.Active()]
	if n == nil || len(f.st.Selection.IDs()) > 1 || len(n.Inputs) > 0 || len(n.shape.Outputs) == 0 {
		return
	}
	// The wire may pass under the pointer, the node's middle or its ports.
	var over *wire
	probes := []image.Point{
		at,
		widget.Middle(n.rect).Add(m.offset),
		n.rect.Min.Add(m.offset).Add(image.Pt(nodeWidth/2, n.shape.RowY(0))),
	}
	for _, p := range probes {
		if over == nil {
			over = f.wireNear(p, headerHeight, n)
		}
	}
	if over != m.over {
		m.over = over
		m.fits = false
		if over != nil {
			_, err := m.insert(f).Apply(f.st.Doc)
			m.fits = err == nil
		}
	}
}

func (m *nodeDrag) insert(f frame) graph.Insert {
	into := m.over.to.input()
	return graph.Insert{Catalog: f.st.Catalog, Node: f.st.Selection.Active(), To: into.Node, Port: into.Port}
}

func (m *nodeDrag) release(f frame) {
	if !m.moving {
		if m.clicked != "" {
			f.do(ui.Select{Nodes: []graph.NodeID{m.clicked}})
		}
		return
	}
	to := map[graph.NodeID]graph.Point{}
	for _, id := range f.st.Selection.IDs() {
		to[id] = toPoint(f.layout.byID[id].rect.Min.Add(m.offset))
	}
	if !m.fits {
		f.do(ui.Edit{Edit: graph.MoveNodes{To: to}})
		return
	}
	insert := m.insert(f)
	room := MakeRoom(f.st.Doc, insert.Node, to[insert.Node], m.over.to.input())
	f.do(ui.Edit{Edit: graph.Batch{Name: insert.Label(), Edits: []graph.Edit{room, insert}}})
}

func (*nodeDrag) draw(frame) {}

// wireCut removes the wires that it crosses.
type wireCut struct {
	trail []image.Point
	wires map[*wire]bool
}

func (t *wireCut) move(f frame) {
	p, q := f.view.toCanvas(t.trail[len(t.trail)-1]), f.view.toCanvas(f.pointer)
	t.trail = append(t.trail, f.pointer)
	for _, i := range f.layout.wireIndex.find(widget.Around(p, 1).Union(widget.Around(q, 1))) {
		if w := &f.layout.wires[i]; w.route().crosses(layout.FPt(p), layout.FPt(q)) {
			t.wires[w] = true
		}
	}
}

func (t *wireCut) release(f frame) {
	batch := graph.Batch{Name: "Cut wires"}
	for i := range f.layout.wires {
		if w := &f.layout.wires[i]; t.wires[w] {
			batch.Edits = append(batch.Edits, w.removal(f.st))
		}
	}
	f.do(ui.Edit{Edit: batch})
}

func (t *wireCut) draw(f frame) {
	var path clip.Path
	path.Begin(f.c.Ops)
	path.MoveTo(layout.FPt(t.trail[0]))
	for _, p := range t.trail[1:] {
		path.LineTo(layout.FPt(p))
	}
	paint.FillShape(f.c.Ops, theme.Danger, clip.Stroke{Path: path.End(), Width: 1.5 * f.view.density}.Op())
}
