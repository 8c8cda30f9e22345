package graph

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft/weft/effects"
)

// SwitchCount returns the number of inputs of a Switch, up to the last one that has a wire. It is 0 unless the effect
// is effects.SwitchID.
func (n *Node) SwitchCount() int {
	if n.Effect != effects.SwitchID {
		return 0
	}
	count := 1
	for port := range n.Inputs {
		if input, ok := effects.SwitchInputOf(port); ok {
			count = max(count, input+1)
		}
	}
	return count
}

// Sets reports whether the node has a value or a driver for a parameter, now or in one of its scenes.
func (n *Node) Sets(param string) bool {
	sets := n.Values[param].IsSet() || n.Drivers[Whole(param)] != nil
	for _, values := range n.Scenes {
		sets = sets || values[param].IsSet()
	}
	return sets
}

// LaunchesClips reports whether the node is a Switch that does more than the shader of its effect can.
func (n *Node) LaunchesClips() bool {
	launching := []string{effects.SwitchQuantise, effects.SwitchBeats, effects.SwitchRestart}
	return n.Effect == effects.SwitchID && (n.SwitchCount() > effects.ListedSwitchInputs ||
		n.Inputs[effects.SwitchTransition].From != "" || slices.ContainsFunc(launching, n.Sets))
}

// switchPorts lists the ports of a Switch that its definition does not list. A spare one comes last.
func (n *Node) switchPorts() (ports []effects.Port) {
	for input := effects.ListedSwitchInputs; input <= min(n.SwitchCount(), effects.MaxSwitchInputs-1); input++ {
		params := effects.SwitchParams(input)
		p := params[slices.IndexFunc(params, func(p effects.Param) bool { return p.IsPort() })]
		ports = append(ports, effects.Port{Name: p.Name, Label: p.UI.Label})
	}
	return ports
}

// switchParamCount returns the number of inputs of a Switch, up to the last with a wire, a value or a driver.
func (n *Node) switchParamCount() int {
	count := n.SwitchCount()
	include := func(name string) {
		if n.IsTrigger(name) {
			input, _ := effects.SwitchInputOf(name)
			count = max(count, input+1)
		}
	}
	for name := range n.Values {
		include(name)
	}
	for target := range n.Drivers {
		include(target.Param)
	}
	return count
}

// IsTrigger reports whether a value's name is that of a key or a note that launches an input of a Switch.
func (n *Node) IsTrigger(name string) bool {
	if n.Effect != effects.SwitchID {
		return false
	}
	input, ok := effects.SwitchInputOf(name)
	return ok && name != effects.SwitchPort(input)
}

// SwitchIDs lists the document's Switch nodes in order, apart from those inside components.
func (d *Document) SwitchIDs() (ids []NodeID) {
	for id, n := range d.Nodes {
		if n.Effect == effects.SwitchID && n.Scope == "" {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, byNumber)
	return ids
}

// switchGap is how far to the right of its sources a new Switch is placed, from left edge to left edge.
const switchGap = 240

// AddSwitch adds a Switch whose inputs are some nodes, in the order in which they lie from the top of the canvas down.
// It restarts its inputs, and becomes the output if one of them was that.
type AddSwitch struct {
	Catalog *effects.Catalog
	ID      NodeID
	Sources []NodeID
}

// Label implements Edit.
func (AddSwitch) Label() string { return "New Switch" }

// Apply implements Edit.
func (e AddSwitch) Apply(doc *Document) (*Document, error) {
	if len(e.Sources) == 0 || len(e.Sources) > effects.MaxSwitchInputs {
		return nil, fmt.Errorf("a Switch has from 1 to %d inputs, not %d", effects.MaxSwitchInputs, len(e.Sources))
	}
	if err := doc.has(e.Sources...); err != nil {
		return nil, err
	}
	sources := slices.SortedStableFunc(slices.Values(e.Sources), func(a, b NodeID) int {
		return cmp.Compare(doc.Nodes[a].Pos.Y, doc.Nodes[b].Pos.Y)
	})
	place := doc.Nodes[sources[len(sources)/2]].Pos
	var wires []Edit
	for input, id := range sources {
		place.X = max(place.X, doc.Nodes[id].Pos.X+switchGap)
		port := effects.SwitchPort(input)
		wires = append(wires, Connect{Catalog: e.Catalog, To: e.ID, Port: port, Wire: Wire{From: id}})
	}
	edits := append([]Edit{
		AddNode{ID: e.ID, Effect: effects.SwitchID, Pos: place},
		SetValue{Node: e.ID, Param: effects.SwitchRestart, Value: effects.Bool(true)},
	}, wires...)
	if slices.Contains(sources, doc.Output) {
		edits = append(edits, SetOutput{Node: e.ID})
	}
	return Batch{Edits: edits}.Apply(doc)
}

// LaunchClip returns the edit that has a Switch go to one of its inputs. The Switch itself waits for the beat.
func LaunchClip(node NodeID, input int) Edit {
	set := SetValue{Node: node, Param: effects.SwitchIndex, Value: effects.Number(float64(input))}
	return Batch{Name: "Launch clip", Edits: []Edit{set}}
}
