package graph

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft/weft/effects"
)

// These are the effects of the nodes that stand for a component's ports in its body. The main output needs no such
// node, because it is the body's own Output.
const (
	Input  effects.ID = "io.input"
	Output effects.ID = "io.output"
)

// These are the parameters of Input and Output.
const (
	// PortNameParam is the name by which uses know the port. The main input has the name effects.MainPort.
	PortNameParam = "name"
	// PortSignalParam is the name of the port's signal, if that is not a picture. Edits infer it from the body's wires.
	PortSignalParam = "signal"
)

var (
	inputDefinition = &effects.Definition{
		ID:          Input,
		Name:        "Input",
		Description: `An input of the component. The one named "in" is the main input.`,
		Builtin:     true,
		Params:      portParams,
		Interface:   &effects.Interface{Outputs: []effects.Port{{Label: "output"}}},
	}
	outputDefinition = &effects.Definition{
		ID:          Output,
		Name:        "Output",
		Description: "Another output of the component, beside the main one.",
		Builtin:     true,
		Params:      portParams,
		Interface: &effects.Interface{
			Inputs:  []effects.Port{{Name: effects.MainPort, Label: "input"}},
			Outputs: []effects.Port{{Label: "output"}},
		},
	}
	portParams = []effects.Param{
		{
			Name:    PortNameParam,
			Type:    effects.TypeString,
			Default: effects.Text(""),
			UI:      effects.UI{Label: "name", Control: effects.TextControl, Category: effects.GeneralCategory},
		},
		{
			Name:    PortSignalParam,
			Type:    effects.TypeString,
			Default: effects.Text(effects.Picture.String()),
			UI:      effects.UI{Label: "signal", Category: effects.GeneralCategory},
		},
	}
)

// IsPort reports whether the node stands for an input or an output of a component.
func (n *Node) IsPort() bool { return n.Effect == Input || n.Effect == Output }

// PortName returns the name of the port that the node stands for.
func (n *Node) PortName() string { return n.Values[PortNameParam].Text }

// PortSignal returns the signal of the port that the node stands for.
func (n *Node) PortSignal() effects.Signal {
	signal, _ := ParseSignal(n.Values[PortSignalParam].Text)
	return signal
}

// SignalsHint lists the names that ParseSignal knows, for a diagnostic.
const SignalsHint = "the signals are picture, volume, geometry, particles, mesh and 3D scene"

// ParseSignal undoes effects.Signal.String. For an unknown name it returns effects.Picture and false.
func ParseSignal(name string) (effects.Signal, bool) {
	for signal := range effects.Scene3D + 1 {
		if signal.String() == name {
			return signal, true
		}
	}
	return effects.Picture, false
}

func (n *Node) port() effects.Port {
	label := n.PortName()
	if label == effects.MainPort {
		label = "input"
	}
	return effects.Port{Name: n.PortName(), Label: cmp.Or(n.Name, label), Signal: n.PortSignal()}
}

// portParam returns the parameter that stands for a side input of a component.
func portParam(port effects.Port) effects.Param {
	p := effects.Param{
		Name:    port.Name,
		Type:    effects.TypeSurface,
		Default: effects.Text("none"),
		Uniform: port.Name,
		UI:      effects.UI{Label: port.Label, Category: effects.GeneralCategory},
	}
	switch port.Signal {
	case effects.Volume:
		p.Type = effects.TypeVolume
	case effects.Geometry:
		p.Type = effects.TypeGeometry
	case effects.Scene3D:
		p.Type = effects.TypeScene3D
	}
	return p
}

// portNodes lists the nodes of the effect Input or Output, in the order of their numbers.
func (d *Document) portNodes(effect effects.ID) []*Node {
	var nodes []*Node
	for _, n := range d.Nodes {
		if n.Effect == effect {
			nodes = append(nodes, n)
		}
	}
	slices.SortFunc(nodes, func(a, b *Node) int { return byNumber(a.ID, b.ID) })
	return nodes
}

// outputNode returns the node of a body that gives one of its outputs, or "" if there is no such output.
func (d *Document) outputNode(port string) NodeID {
	if port == "" {
		return d.Output
	}
	for _, n := range d.portNodes(Output) {
		if n.PortName() == port {
			return n.ID
		}
	}
	return ""
}

// CheckPorts returns an error unless each port of a body has a name of its own, which the DSL can spell.
func (d *Document) CheckPorts() error {
	inputs := map[string]bool{effects.InputGeo: true, effects.SelfTex: true, UnmaskedPort: true}
	for _, p := range d.Controls {
		inputs[p.Name] = true
	}
	taken := map[effects.ID]map[string]bool{Input: inputs, Output: {}}
	for _, n := range slices.Concat(d.portNodes(Input), d.portNodes(Output)) {
		switch name := n.PortName(); {
		case !effects.IsName(name):
			const advice = "use letters, digits and _, and begin with a letter"
			return fmt.Errorf("%.40q cannot name the port %s: %s", name, n.ID, advice)
		case taken[n.Effect][name]:
			return fmt.Errorf("the name %q of the port %s is already in use", name, n.ID)
		default:
			taken[n.Effect][name] = true
		}
	}
	return nil
}

// nameNewPorts gives a free name to each port node that is not in the body before, if it has no name or one that is
// in use. The first input to be named so becomes the main one.
func (d *Document) nameNewPorts(before *Document) *Document {
	for _, effect := range []effects.ID{Input, Output} {
		taken := map[string]bool{"": true}
		for _, p := range d.Controls {
			taken[p.Name] = true
		}
		var added []*Node
		for _, n := range d.portNodes(effect) {
			if before.Nodes[n.ID] == nil {
				added = append(added, n)
			} else {
				taken[n.PortName()] = true
			}
		}
		for _, n := range added {
			name := n.PortName()
			if taken[name] && effect == Input {
				name = effects.MainPort
			}
			if taken[name] {
				name = fresh(Namer{effect.Func(): 1}, effect.Func(), taken)
			}
			taken[name] = true
			d, _ = SetValue{Node: n.ID, Param: PortNameParam, Value: effects.Text(name)}.Apply(d) // The node exists.
		}
	}
	return d
}

// inferSignals returns an open body in which each port has the signal that its wires call for.
func (d *Document) inferSignals(cat *effects.Catalog) *Document {
	ports := slices.Concat(d.portNodes(Input), d.portNodes(Output))
	if len(ports) == 0 {
		return d
	}
	needs := d.neededSignals(cat)
	for _, n := range ports {
		signal := needs[n.ID]
		if n.Effect == Output {
			signal = d.GivenSignal(cat, Wire{From: n.ID})
		}
		if signal == n.PortSignal() {
			continue
		}
		set := SetValue{Node: n.ID, Param: PortSignalParam}
		if signal != effects.Picture {
			set.Value = effects.Text(signal.String())
		}
		d, _ = set.Apply(d) // The node exists.
	}
	return d
}

// neededSignals returns, for each node, a signal other than a picture that the nodes after it need from it.
func (d *Document) neededSignals(cat *effects.Catalog) map[NodeID]effects.Signal {
	needs := map[NodeID]effects.Signal{}
	order, _ := d.OrderAll()
	for _, n := range slices.Backward(order) {
		ports := []effects.Port{{Name: effects.MainPort, Signal: needs[n.ID]}}
		if def, ok := cat.Lookup(n.Effect); ok {
			ports = def.Ports()
		}
		for _, port := range append(ports, effects.Port{Name: effects.InputGeo, Signal: effects.Geometry}) {
			if from := n.Inputs[port.Name].From; needs[from] == effects.Picture {
				needs[from] = port.Signal
			}
		}
	}
	return needs
}

// GivenSignal returns the signal that the source of a wire chiefly makes. It looks through relays and outputs.
func (d *Document) GivenSignal(cat *effects.Catalog, w Wire) effects.Signal {
	for range len(d.Nodes) { // The limit ends the walk if the wires form a loop.
		n := d.Nodes[w.From]
		if n == nil {
			break
		}
		if n.Effect == Input {
			return n.PortSignal()
		}
		if def, ok := cat.Lookup(n.Effect); ok && n.Effect != Output {
			for _, port := range def.Outputs() {
				if port.Name == w.Port {
					return port.Signal
				}
			}
		}
		w = n.Inputs[effects.MainPort]
	}
	return effects.Picture
}
