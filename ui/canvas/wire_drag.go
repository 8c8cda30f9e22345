package canvas

import (
	"errors"
	"image"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
)

// wireDrag drags the loose end of a wire.
type wireDrag struct {
	fixed  port
	lifted ui.Input        // the input that the wire was pulled from, if any
	doc    *graph.Document // the document without the lifted wire
	from   image.Point
	moving bool
	target port           // the port that a release would connect; its node is nil if there is none
	checks map[port]error // the cached results of check, since each check may walk the graph
}

// startWireDrag begins a new wire at a port. On an input that has a wire, it picks up the end of that wire instead.
func (f frame) startWireDrag(p port) drag {
	w := &wireDrag{fixed: p, doc: f.st.Doc, from: f.pointer, checks: map[port]error{}}
	if p.row == outputRow {
		return w
	}
	in := p.node.input(p.row)
	if source := f.layout.byID[p.node.Inputs[in.Port].From]; source != nil {
		if doc, err := (graph.Disconnect{To: in.Node, Port: in.Port}).Apply(w.doc); err == nil {
			w.fixed = port{source, outputRow}
			w.lifted = in
			w.doc = doc
		}
	}
	return w
}

// opposite reports whether p is an input when the fixed end is an output, or the other way round.
func (w *wireDrag) opposite(p port) bool { return (p.row == outputRow) != (w.fixed.row == outputRow) }

func (w *wireDrag) connect(f frame, p port) graph.Connect {
	from, to := w.fixed, p
	if from.row != outputRow {
		from, to = to, from
	}
	in := to.node.input(to.row)
	return graph.Connect{Catalog: f.st.Catalog, To: in.Node, Port: in.Port, Wire: graph.Wire{From: from.node.ID}}
}

// check returns the reason why the loose end cannot be connected to p without a delay, or nil if it can.
func (w *wireDrag) check(f frame, p port) error {
	err, ok := w.checks[p]
	switch {
	case ok:
	case w.opposite(p):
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
	if w.fixed.row != outputRow {
		return port{n, outputRow}
	}
	bestRank := -1
	for row, p := range n.ports {
		if p.Name == "" {
			continue
		}
		rank := 0
		if w.fits(f, port{n, row}) {
			rank = 1
			if _, taken := w.doc.Nodes[n.ID].Inputs[p.Name]; !taken {
				rank = 2
			}
		}
		if rank > bestRank {
			best, bestRank = port{n, row}, rank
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
	case h.node != nil && h.node != w.fixed.node:
		f.do(ui.Refuse{Reason: errors.New(f.st.Title(h.node.Node) + " has no inputs")})
	case w.lifted.Node != "":
		f.do(ui.Edit{Edit: graph.Disconnect{To: w.lifted.Node, Port: w.lifted.Port}})
	case h.node == nil && h.port.node == nil:
		f.do(ui.Search{Place: w.place(f)})
	}
}

// place returns the place for a new node whose port lies under the pointer.
func (w *wireDrag) place(f frame) ui.Place {
	place := ui.Place{Screen: f.pointer}
	corner := f.view.toCanvas(f.pointer).Sub(image.Pt(0, firstPortY))
	if w.fixed.row == outputRow {
		place.From = w.fixed.node.ID
	} else {
		place.To = w.fixed.node.input(w.fixed.row)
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
	if (ui.Input{Node: connect.To, Port: connect.Port}) == w.lifted {
		return
	}
	connect.Wire.Delay = NeedsDelay(w.check(f, w.target))
	edit := graph.Batch{Name: connect.Label(), Edits: []graph.Edit{connect}}
	if w.lifted.Node != "" {
		edit.Edits = []graph.Edit{graph.Disconnect{To: w.lifted.Node, Port: w.lifted.Port}, connect}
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
	col := theme.Signal(w.fixed.signal())
	if w.target.node != nil {
		anchor := around(f.pointer, f.c.Dp(theme.Margin))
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
	if w.fixed.row != outputRow {
		from, to = to, from
	}
	var loose wireBatcher
	f.addRoute(&loose, detour{}.route(from, to, f.view.scale()), f.pen(col, wireWidth, true))
	loose.flush(f.c, f.view.area)
}
