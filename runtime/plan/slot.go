package plan

import (
	"maps"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// SlotKind says where a slot's value comes from.
type SlotKind uint8

// The kinds of slot.
const (
	ConstantSlot SlotKind = iota
	ParamSlot             // a node's parameter
	BuiltinSlot
	PresetSlot // Table[By], or else Base; both come earlier in the plan
	ResultSlot // returned by a node's onUpdate, or the frame's jitter
)

// Slot is a value that passes read. It can change without a new plan, unless it is Structural.
type Slot struct {
	Kind  SlotKind
	Name  string
	Value effects.Value

	// Of a parameter:
	Default    effects.Value
	Driver     graph.Driver // its Source is "" when there is none
	Lo, Hi     float64      // the range that a driver moves in
	Structural bool         // it is a define or sizes a texture

	Builtin effects.Builtin

	By, Base SlotID
	Table    []effects.Value
}

// Of returns the slot's parameter among a node's values, or else its default.
func (s *Slot) Of(values map[string]effects.Value) effects.Value {
	if v, ok := values[s.Name]; ok {
		return v
	}
	return s.Default
}

// read returns what a node holds for the slot's parameter.
func (s *Slot) read(n *graph.Node) (effects.Value, graph.Driver) {
	return s.Of(n.Values), n.Drivers[s.Name]
}

// Change gives a parameter's slot a new value or driver.
type Change struct {
	Slot   SlotID
	Value  effects.Value
	Driver graph.Driver
}

// Changes returns what turns p, which draws before, into a plan that draws after.
// It reports false if that takes a new plan: for a wire, a define or a texture size.
func (p *Plan) Changes(before, after *graph.Document) ([]Change, bool) {
	if before.Output != after.Output || before.Width != after.Width || before.Height != after.Height ||
		before.Loop != after.Loop || len(before.Nodes) != len(after.Nodes) {
		return nil, false
	}
	var changes []Change
	if before.Tone != after.Tone {
		changes = append(changes, Change{Slot: p.Tone, Value: toneValue(after.Tone)})
	}
	for i := range p.Nodes {
		was, is := before.Nodes[p.Nodes[i].ID], after.Nodes[p.Nodes[i].ID]
		if was == is {
			continue
		}
		if is == nil || was.Effect != is.Effect || was.Bypass != is.Bypass || !maps.Equal(was.Inputs, is.Inputs) {
			return nil, false
		}
		for _, id := range p.Nodes[i].Params {
			slot := &p.Slots[id]
			oldValue, oldDriver := slot.read(was)
			value, driver := slot.read(is)
			if slot.Structural && !value.Equal(oldValue) {
				return nil, false
			}
			if !value.Equal(oldValue) || driver != oldDriver {
				changes = append(changes, Change{Slot: id, Value: value, Driver: driver})
			}
		}
	}
	return changes, true
}

// Set returns the change that gives one of a node's parameters the value that n holds for it.
// It reports false if the plan has no such parameter.
func (p *Plan) Set(n *graph.Node, param string) (Change, bool) {
	for i := range p.Nodes {
		for _, id := range p.Nodes[i].Params {
			if p.Nodes[i].ID == n.ID && p.Slots[id].Name == param {
				value, driver := p.Slots[id].read(n)
				return Change{Slot: id, Value: value, Driver: driver}, true
			}
		}
	}
	return Change{}, false
}
