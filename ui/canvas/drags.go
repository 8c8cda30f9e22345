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

// pan slides the view. With the secondary button, a click that slides nothing opens a menu.
type pan struct {
	from, last image.Point
	menu       bool
}

func (p *pan) move(f frame) {
	if p.menu = p.menu && !f.c.Moved(p.from, f.pointer); !p.menu {
		f.view.pan, p.last = f.view.pan.Add(f.pointer.Sub(p.last)), f.pointer
	}
}

func (p *pan) release(f frame) {
	if !p.menu {
		return
	}
	menu := ui.OpenMenu{Screen: f.pointer}
	switch h := f.hitTest(f.pointer); {
	case h.wire != nil:
		menu.Wire = h.wire.input()
	case h.note != "":
		f.do(ui.SelectNote{Note: h.note})
	case h.group != nil:
		f.selectGroup(h.group)
	case h.node == nil:
		f.do(ui.Select{})
	default:
		f.grab(h.node, false)
	}
	f.do(menu)
}

func (*pan) draw(frame) {}

// box selects the nodes that it touches.
type box struct {
	from image.Point // in canvas units
	kept []graph.NodeID
}

func (b *box) move(f frame) {
	r := image.Rectangle{Min: b.from, Max: f.view.toCanvas(f.pointer)}.Canon()
	ids := slices.Clone(b.kept)
	for _, i := range f.scene.nodeIndex.find(r) {
		if n := &f.scene.nodes[i]; n.rect.Overlaps(r) {
			ids = append(ids, n.ID)
		}
	}
	f.do(ui.Select{Nodes: ids})
}

func (*box) release(frame) {}

func (b *box) draw(f frame) {
	f.c.Marquee(image.Rectangle{Min: f.view.toScreen(b.from), Max: f.pointer}.Canon())
}

// move carries the selection. A lone node with a free input can be dropped on a wire.
type move struct {
	from, screen image.Point
	clicked      graph.NodeID // selected alone if the press turns out to be a click
	moving       bool
	offset       image.Point

	over *wire // the wire under the node
	fits bool  // whether the node can go on it
}

func (f frame) newMove(clicked graph.NodeID) drag {
	return &move{from: f.view.toCanvas(f.pointer), screen: f.pointer, clicked: clicked}
}

func (m *move) move(f frame) {
	if m.moving = m.moving || f.c.Moved(m.screen, f.pointer); !m.moving {
		return
	}
	at := f.view.toCanvas(f.pointer)
	m.offset = at.Sub(m.from)
	n := f.scene.byID[f.st.Selection.Active()]
	if n == nil || len(f.st.Selection.IDs()) > 1 || len(n.Inputs) > 0 {
		return
	}
	// The wire may pass under the pointer, the node's middle or its ports.
	var over *wire
	for _, p := range []image.Point{at, widget.Middle(n.rect).Add(m.offset), n.inputAt(0).Add(m.offset).Add(image.Pt(nodeWidth/2, 0))} {
		if over == nil {
			over = f.wireNear(p, headerHeight, n)
		}
	}
	if over != m.over {
		if m.over, m.fits = over, false; over != nil {
			_, err := m.insert(f).Apply(f.st.Doc)
			m.fits = err == nil
		}
	}
}

func (m *move) insert(f frame) graph.Insert {
	into := m.over.input()
	return graph.Insert{Catalog: f.st.Catalog, Node: f.st.Selection.Active(), To: into.Node, Port: into.Port}
}

func (m *move) release(f frame) {
	if !m.moving {
		if m.clicked != "" {
			f.do(ui.Select{Nodes: []graph.NodeID{m.clicked}})
		}
		return
	}
	to := map[graph.NodeID]graph.Point{}
	for _, id := range f.st.Selection.IDs() {
		to[id] = toPoint(f.scene.byID[id].rect.Min.Add(m.offset))
	}
	if !m.fits {
		f.do(ui.Edit{Edit: graph.MoveNodes{To: to}})
		return
	}
	insert := m.insert(f)
	room := MakeRoom(f.st.Doc, insert.Node, to[insert.Node], m.over.input())
	f.do(ui.Edit{Edit: graph.Batch{Name: insert.Label(), Edits: []graph.Edit{room, insert}}})
}

func (*move) draw(frame) {}

// cut removes the wires that it crosses.
type cut struct {
	trail []image.Point
	wires map[ui.Input]bool
}

func (t *cut) move(f frame) {
	p, q := f.view.toCanvas(t.trail[len(t.trail)-1]), f.view.toCanvas(f.pointer)
	t.trail = append(t.trail, f.pointer)
	for _, i := range f.scene.wireIndex.find(around(p, 1).Union(around(q, 1))) {
		if w := f.scene.wires[i]; w.curve().crosses(layout.FPt(p), layout.FPt(q)) {
			t.wires[w.input()] = true
		}
	}
}

func (t *cut) release(f frame) {
	batch := graph.Batch{Name: "Cut wires"}
	for in := range t.wires {
		batch.Edits = append(batch.Edits, graph.Disconnect{To: in.Node, Port: in.Port})
	}
	f.do(ui.Edit{Edit: batch})
}

func (t *cut) draw(f frame) {
	var path clip.Path
	path.Begin(f.c.Ops)
	path.MoveTo(layout.FPt(t.trail[0]))
	for _, p := range t.trail[1:] {
		path.LineTo(layout.FPt(p))
	}
	paint.FillShape(f.c.Ops, theme.Danger, clip.Stroke{Path: path.End(), Width: 1.5 * f.view.density}.Op())
}
