package canvas

import (
	"errors"
	"image"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// connector is a drag of the loose end of a wire.
type connector interface {
	// passes reports whether the end is being moved past a port, which then shows whether it fits.
	passes(port) bool
	fits(frame, port) bool
	// hides reports whether the drag has picked up a wire.
	hides(*wire) bool
}

// looseEnd is what the drags of all wires have in common.
type looseEnd struct {
	fixed  port
	lifted *wire // the wire that was pulled from its input, if any
	from   image.Point
	moving bool
}

func (e *looseEnd) passes(p port) bool { return e.moving && p != e.fixed }

func (e *looseEnd) hides(w *wire) bool { return e.moving && w == e.lifted }

// wireDrag drags the loose end of a wire that carries a signal.
type wireDrag struct {
	looseEnd
	doc    *graph.Document // the document without the lifted wire
	target port            // the port that a release would connect; its node is nil if there is none
	checks map[port]error  // the cached results of check, since each check may walk the graph
}

// startWireDrag begins a new wire at a port. On an input that has a wire, it picks up the end of that wire instead.
func (f frame) startWireDrag(p port) drag {
	w := &wireDrag{looseEnd: looseEnd{fixed: p, from: f.pointer}, doc: f.st.Doc, checks: map[port]error{}}
	if lifted := f.layout.wireInto(p); lifted != nil {
		if doc, err := lifted.removal(f.st).Apply(w.doc); err == nil {
			w.fixed = lifted.from
			w.lifted = lifted
			w.doc = doc
		}
	}
	return w
}

func (w *wireDrag) connect(f frame, p port) graph.Connect {
	from, to := w.fixed, p
	if !from.out {
		from, to = to, from
	}
	wire := graph.Wire{From: from.node.ID, Port: from.name()}
	return graph.Connect{Catalog: f.st.Catalog, To: to.node.ID, Port: to.name(), Wire: wire}
}

// check returns the reason why the loose end cannot be connected to p without a delay, or nil if it can.
func (w *wireDrag) check(f frame, p port) error {
	err, ok := w.checks[p]
	switch {
	case ok:
	case p.isValue():
		err = errors.New("this port is for a value, and the wire carries " + w.fixed.signal().String())
	case p.out != w.fixed.out:
		err = w.connect(f, p).Check(w.doc)
	default:
		err = errors.New("a wire goes from an output, on the right of a node, to an input, on the left")
	}
	w.checks[p] = err
	return err
}

// NeedsDelay reports whether a wire was refused only because it closes a loop.
func NeedsDelay(err error) bool {
	_, closesLoop := errors.AsType[*graph.CycleError](err)
	return closesLoop
}

func (w *wireDrag) fits(f frame, p port) bool {
	err := w.check(f, p)
	return err == nil || NeedsDelay(err)
}

func (w *wireDrag) move(f frame) {
	w.moving = w.moving || f.c.Moved(w.from, f.pointer)
	h := f.hitTest(f.pointer)
	w.target = h.port
	if h.node != nil && h.node != w.fixed.node {
		w.target = w.bestPort(f, h.node)
	}
	if w.target == w.fixed {
		w.target = port{}
	}
}

// bestPort picks the port for a wire dropped on a node's body: the first free one that fits, or
// else the first that fits, or else the first.
func (w *wireDrag) bestPort(f frame, n *node) (best port) {
	bestRank := -1
	for p := range n.ports {
		if p.out == w.fixed.out || p.isValue() || p.isMask() {
			continue
		}
		rank := 0
		if w.fits(f, p) {
			rank = 1
			if _, taken := w.doc.Nodes[n.ID].Inputs[p.name()]; p.out || !taken {
				rank = 2
			}
		}
		if rank > bestRank {
			best, bestRank = p, rank
		}
	}
	return best
}

func (w *wireDrag) release(f frame) {
	h := f.hitTest(f.pointer)
	switch {
	case !w.moving || !f.hovered:
	case w.target.node != nil:
		w.drop(f)
	case h.node != nil && h.node != w.fixed.node && w.fixed.out:
		f.do(ui.Refuse{Reason: errors.New(f.st.Title(h.node.Node) + " has no inputs")})
	case h.node != nil && h.node != w.fixed.node:
		f.do(ui.Refuse{Reason: errors.New(f.st.Title(h.node.Node) + " gives no " + w.fixed.signal().String())})
	case w.lifted != nil:
		f.do(ui.Edit{Edit: w.lifted.removal(f.st)})
	case h.node == nil && h.port.node == nil:
		f.do(ui.Search{Place: w.place(f)})
	}
}

// place returns the place for a new node whose port lies under the pointer.
func (w *wireDrag) place(f frame) ui.Place {
	place := ui.Place{Screen: f.pointer}
	corner := f.view.toCanvas(f.pointer).Sub(image.Pt(0, firstPortY))
	if w.fixed.out {
		place.From = w.fixed.node.ID
		place.Output = w.fixed.name()
	} else {
		place.To = w.fixed.input()
		corner.X -= nodeWidth
	}
	place.Pos = toPoint(corner)
	return place
}

func (w *wireDrag) drop(f frame) {
	if !w.fits(f, w.target) {
		f.do(ui.Refuse{Reason: w.check(f, w.target)})
		return
	}
	connect := w.connect(f, w.target)
	if w.lifted != nil && w.target == w.lifted.to {
		return
	}
	connect.Wire.Delay = NeedsDelay(w.check(f, w.target))
	edit := graph.Batch{Name: connect.Label(), Edits: []graph.Edit{connect}}
	if w.lifted != nil {
		edit.Edits = []graph.Edit{w.lifted.removal(f.st), connect}
	}
	if connect.Wire.Delay {
		f.do(ui.OfferDelay{Edit: edit, Screen: f.pointer})
	} else {
		f.do(ui.Edit{Edit: edit})
	}
}

func (w *wireDrag) draw(f frame) {
	if !w.moving {
		return
	}
	from := f.view.toScreen(w.fixed.at())
	to := f.pointer
	col := w.fixed.color()
	if w.target.node != nil {
		anchor := widget.Around(f.pointer, f.c.Dp(theme.Margin))
		err := w.check(f, w.target)
		switch {
		case err == nil:
			to = f.view.toScreen(w.target.at())
		case NeedsDelay(err):
			to = f.view.toScreen(w.target.at())
			f.c.Tooltip(anchor, "This closes a loop, so it needs a one-frame delay", theme.Body)
		default:
			col = theme.Danger
			f.c.Tooltip(anchor, err.Error(), theme.Body.In(theme.Danger))
		}
	}
	if !w.fixed.out {
		from, to = to, from
	}
	f.drawLooseWire(from, to, f.pen(col, wireWidth, true))
}
