package canvas

import (
	"image"
	"image/color"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// port is one end of a row of a node. On each side, the ports for signals come first, and then those for values.
type port struct {
	node *node
	row  int
	out  bool // It is on the right side.
}

// ports yields the node's ports, first those on the left.
func (n *node) ports(yield func(port) bool) {
	s := n.shape
	for row := range len(s.Inputs) + len(s.Linked) {
		isBlank := row < len(s.Inputs) && s.Inputs[row].Name == ""
		if !isBlank && !yield(port{n, row, false}) {
			return
		}
	}
	if s.Mask && !yield(n.mask()) {
		return
	}
	for row := range len(s.Outputs) + len(s.Values) {
		if !yield(port{n, row, true}) {
			return
		}
	}
}

// mask returns the port of the node's mask.
func (n *node) mask() port { return port{n, graph.MaskRow, false} }

func (p port) isMask() bool { return p.row == graph.MaskRow && !p.out }

// declared describes a port for a signal.
func (p port) declared() effects.Port {
	if p.isMask() {
		return effects.Port{Name: effects.MaskPort, Label: "mask"}
	}
	return p.signals()[p.row]
}

// output returns the port of the signal that has a name. The shape has one for every wire.
func (n *node) output(name string) port {
	return port{n, slices.IndexFunc(n.shape.Outputs, func(p effects.Port) bool { return p.Name == name }), true}
}

// valueOutput returns the port at which a value is read. The shape has one for every wire.
func (n *node) valueOutput(name string) port {
	return port{n, len(n.shape.Outputs) + slices.Index(n.shape.Values, name), true}
}

// linkedInput returns the port of a parameter that reads another node.
func (n *node) linkedInput(t graph.Target) port {
	return port{n, len(n.shape.Inputs) + slices.Index(n.shape.Linked, t), false}
}

func (p port) at() image.Point {
	at := p.node.rect.Min.Add(image.Pt(0, p.node.shape.RowY(p.row)))
	if p.out {
		at.X += nodeWidth
	}
	return at
}

// signals lists the ports for signals on the port's side.
func (p port) signals() []effects.Port {
	if p.out {
		return p.node.shape.Outputs
	}
	return p.node.shape.Inputs
}

func (p port) isValue() bool { return p.row >= len(p.signals()) }

// name returns the name of the port's signal, value or parameter. That of a main output is "".
func (p port) name() string {
	if p.isValue() {
		return p.value().Target.String()
	}
	return p.declared().Name
}

// input names an input for a signal.
func (p port) input() ui.Input { return ui.Input{Node: p.node.ID, Port: p.name()} }

// value names what a port for a value gives or takes.
func (p port) value() graph.NodeTarget {
	i := p.row - len(p.signals())
	if p.out {
		return graph.NodeTarget{Node: p.node.ID, Target: graph.Whole(p.node.shape.Values[i])}
	}
	return graph.NodeTarget{Node: p.node.ID, Target: p.node.shape.Linked[i]}
}

// signal returns what a port for a signal carries.
func (p port) signal() effects.Signal {
	if p.node.IsPort() {
		return p.node.PortSignal()
	}
	return p.declared().Signal
}

func (p port) color() color.NRGBA {
	if p.isValue() {
		return theme.Driven
	}
	return theme.Signal(p.signal())
}

// wire joins an output to an input. Either both are ports for signals, or both are ports for values.
type wire struct {
	from, to port
	detour   detour
}

func (w *wire) route() route { return w.detour.route(w.from.at(), w.to.at(), 1) }

// removal returns the edit that takes the wire away.
func (w *wire) removal(st *ui.State) graph.Edit {
	if w.to.isValue() {
		return graph.Unlink{Catalog: st.Catalog, From: w.from.value(), To: w.to.value(), Seconds: st.Seconds()}
	}
	return graph.Disconnect{To: w.to.node.ID, Port: w.to.name()}
}

// wireInto returns the last of the wires into an input, or nil if it has none.
func (l *graphLayout) wireInto(p port) *wire {
	for _, i := range slices.Backward(l.wireIndex.find(widget.Around(p.at(), 1))) {
		if l.wires[i].to == p {
			return &l.wires[i]
		}
	}
	return nil
}
