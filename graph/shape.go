package graph

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// These are the sizes of a node and its parts on the canvas.
const (
	NodeWidth     = 168
	HeaderHeight  = 28
	PictureHeight = 90 // of a thumbnail
	PlotHeight    = 44 // of the plot that a value node has instead
	RowHeight     = 20 // of a row of ports
	rowsPadding   = 12 // above and below the rows, together
)

// ValueWire is a formula's reading of a value of another node.
type ValueWire struct {
	From   NodeID
	Name   string // a value output or a parameter of From
	Target Target // what the formula drives
}

// ValueWires lists what the node's formulas read from other nodes, in a stable order and with no repeats.
func (n *Node) ValueWires() (wires []ValueWire) {
	if len(n.Drivers) == 0 {
		return nil
	}
	for _, target := range n.Targets() {
		for _, r := range expr.References(n.Drivers[target]) {
			if w := (ValueWire{NodeID(r.Node), r.Name, target}); w.From != n.ID && !slices.Contains(wires, w) {
				wires = append(wires, w)
			}
		}
	}
	return wires
}

// Shape is the form of a node on the canvas: a header, a display, and rows that have ports at both ends.
type Shape struct {
	Display int // the height of the thumbnail or the plot; 0 for neither

	// The ports at the left. The first of Inputs has no name if the effect begins a chain.
	Inputs []effects.Port
	Linked []Target // the parameters that read other nodes
	// Mask is set if the node has the port effects.MaskPort. That takes no row, and stands beside the display.
	Mask bool

	// The ports at the right.
	Outputs []effects.Port
	Values  []string // the values that the effect gives, and then the parameters that other nodes read
}

// MaskRow is the row of the mask's port, which is just above the first row.
const MaskRow = -1

// Height returns the height of the node.
func (s *Shape) Height() int {
	rows := max(len(s.Inputs)+len(s.Linked), len(s.Outputs)+len(s.Values), 1)
	return HeaderHeight + s.Display + rowsPadding + rows*RowHeight
}

// RowY returns the distance from the top of the node to the middle of a row of ports.
func (s *Shape) RowY(row int) int {
	return HeaderHeight + s.Display + (rowsPadding+RowHeight)/2 + row*RowHeight
}

// Shapes returns the shape of each node. Every wire has a port at both its ends, even if the effect declares none.
// With a nil catalog, all the effects count as missing.
func (d *Document) Shapes(cat *effects.Catalog) map[NodeID]*Shape {
	templates := map[effects.ID]*Shape{}
	shapes := make(map[NodeID]*Shape, len(d.Nodes))
	all := make([]Shape, 0, len(d.Nodes))
	for id, n := range d.Nodes {
		if templates[n.Effect] == nil {
			templates[n.Effect] = shapeOf(cat, n.Effect)
		}
		all = append(all, *templates[n.Effect])
		shapes[id] = &all[len(all)-1]
	}
	for _, id := range d.IDs() {
		n := d.Nodes[id]
		s := shapes[id]
		if n.Effect == effects.LayersID {
			s.Inputs = append(slices.Clip(s.Inputs), n.layerPorts()...)
		}
		s.Inputs = append(slices.Clip(s.Inputs), n.switchPorts()...)
		for _, name := range n.Ports() {
			if !s.Mask || name != effects.MaskPort {
				s.Inputs = withPort(s.Inputs, name)
			}
			if source := shapes[n.Inputs[name].From]; source != nil {
				source.Outputs = withPort(source.Outputs, n.Inputs[name].Port)
			}
		}
		for _, w := range n.ValueWires() {
			if source := shapes[w.From]; source != nil {
				s.Linked = including(s.Linked, w.Target)
				source.Values = including(source.Values, w.Name)
			}
		}
	}
	return shapes
}

// shapeOf returns what the shapes of all the nodes of an effect have in common.
func shapeOf(cat *effects.Catalog, effect effects.ID) *Shape {
	var def *effects.Definition
	if cat != nil {
		def, _ = cat.Lookup(effect)
	}
	switch {
	case def == nil:
		input := effects.Port{Name: effects.MainPort, Label: "input"}
		return &Shape{Display: PictureHeight, Inputs: []effects.Port{input}, Outputs: []effects.Port{{}}}
	case effect == ControlsEffect:
		return &Shape{Values: def.ParamNames()}
	}
	s := &Shape{Display: PictureHeight, Inputs: def.Ports(), Outputs: def.Outputs(), Mask: def.TakesMask()}
	for _, v := range def.Values {
		s.Values = append(s.Values, v.Name)
	}
	switch {
	case len(def.Values) > 0 && len(def.Passes) == 0:
		s.Display = PlotHeight
		s.Outputs = nil
	case effect == Output:
		s.Outputs = nil
	case def.IsStarter():
		s.Inputs = slices.Insert(s.Inputs, 0, effects.Port{})
	}
	return s
}

// withPort returns a list that has a port of that name. It never modifies ports.
func withPort(ports []effects.Port, name string) []effects.Port {
	if slices.ContainsFunc(ports, func(p effects.Port) bool { return p.Name == name }) {
		return ports
	}
	port := effects.Port{Name: name, Label: name}
	if name == effects.InputGeo {
		port.Signal = effects.Geometry
	}
	return append(slices.Clip(ports), port)
}

// including returns a list that has the item. It never modifies items.
func including[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(slices.Clip(items), item)
}

// Feeds reports whether a node is the node shown, or feeds it through wires. If shown is "", it is the output.
func (d *Document) Feeds(node, shown NodeID) bool {
	if shown == "" {
		shown = d.Output
	}
	needed, _ := d.Order(shown) // A graph with a cycle shows nothing.
	return slices.Contains(needed, d.Nodes[node])
}
