package canvas

import (
	"cmp"
	"errors"
	"image"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// valueDrag drags the loose end of a wire that carries a value. The end may be dropped on a linked parameter's port,
// on a node, which then offers its parameters, or on a control in another pane.
type valueDrag struct {
	looseEnd
	target hit // the port or the node that a release would connect
}

// startValueDrag begins a new wire at an output. On an input, it picks up the end of the wire there.
func (f frame) startValueDrag(p port) drag {
	d := &valueDrag{looseEnd: looseEnd{fixed: p, from: f.pointer}}
	if !p.out {
		d.lifted = f.layout.wireInto(p)
		d.fixed = d.lifted.from
	}
	return d
}

func (d *valueDrag) fits(_ frame, p port) bool { return p.isValue() && !p.out }

func (d *valueDrag) move(f frame) {
	d.moving = d.moving || f.c.Moved(d.from, f.pointer)
	d.target = hit{}
	switch h := f.hitTest(f.pointer); {
	case !f.hovered || h.port == d.fixed:
	case h.port.node != nil && d.fits(f, h.port):
		d.target.port = h.port
	case h.port.node != nil:
		d.target.node = h.port.node
	default:
		d.target.node = h.node
	}
}

// formula returns the text with which a formula reads the wire's source.
func (d *valueDrag) formula() string { return expr.Spell(string(d.fixed.node.ID), d.fixed.name()) }

func (d *valueDrag) release(f frame) {
	var removal graph.Edit
	if d.lifted != nil {
		removal = d.lifted.removal(f.st)
	}
	switch to := d.target; {
	case !d.moving || d.lifted != nil && to.port == d.lifted.to:
	case !f.hovered:
		f.c.Dragged.Drop(f.c, d.formula(), f.pointer)
	case to.port.node != nil:
		link := graph.Link{Catalog: f.st.Catalog, From: d.fixed.value(), To: to.port.value(), Add: f.shifted}
		f.do(ui.Edit{Edit: Relink(removal, link)})
	case to.node != nil:
		f.do(ui.OfferLink{From: d.fixed.value(), To: to.node.ID, Screen: f.pointer, Removal: removal})
	case removal != nil:
		f.do(ui.Edit{Edit: removal})
	default:
		place := f.placeAt(f.pointer)
		place.Pos.X += nodeWidth / 2
		place.Value = d.fixed.value()
		f.do(ui.Search{Place: place})
	}
}

// Relink returns the edit that makes a link in place of a wire that has been picked up. removal may be nil.
func Relink(removal graph.Edit, link graph.Link) graph.Edit {
	if removal == nil {
		return link
	}
	return graph.Batch{Name: link.Label(), Edits: []graph.Edit{removal, link}}
}

func (d *valueDrag) draw(f frame) {
	if !d.moving {
		return
	}
	to := f.pointer
	anchor := widget.Around(f.pointer, f.c.Dp(theme.Margin))
	switch {
	case !f.hovered:
		f.c.Dragged.Carry(f.c, d.formula(), f.pointer)
	case d.target.port.node != nil:
		to = f.view.toScreen(d.target.port.at())
		f.c.Tooltip(anchor, "Hold Shift to add to what drives it now", theme.Body)
	case d.target.node != nil:
		f.markLinkTarget(d.target.node)
	}
	f.drawLooseWire(f.view.toScreen(d.fixed.at()), to, f.pen(theme.Driven, valueWireWidth, true))
}

func (f frame) markLinkTarget(n *node) {
	f.c.Outline(f.view.rectToScreen(n.rect).Inset(-f.c.Dp(3)), f.c.Dp(2), theme.Driven)
}

// takeDroppedValue lets a parameter that is dragged from another pane be dropped on a node.
func (f frame) takeDroppedValue() {
	nodeAt := func(at image.Point) *node {
		h := f.hitTest(at)
		return cmp.Or(h.node, h.port.node)
	}
	if _, at, ok := f.c.Dragged.Over(f.view.area); ok && nodeAt(at) != nil {
		f.markLinkTarget(nodeAt(at))
	}
	text, at, ok := f.c.Dragged.Take(f.view.area)
	if !ok {
		return
	}
	sources := ui.FormulaSources(text)
	if len(sources) != 1 || nodeAt(at) == nil {
		f.do(ui.Refuse{Reason: errors.New("drop a parameter on a node, to drive one of that node's parameters")})
		return
	}
	f.do(ui.OfferLink{From: sources[0], To: nodeAt(at).ID, Screen: at})
}
