package plan

import (
	"maps"
	"slices"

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
	Whole      bool         // it is an integer
	Structural bool         // it is a define or sizes a texture
	Immovable  string       // why a driver has no effect on it, or ""

	// Of a vector, for each of its numbers:
	Components []graph.Driver // nil while none is driven
	Ranges     [][2]float64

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

// Read returns what a node holds for the parameter of this slot, whose ID is id.
func (s *Slot) Read(id SlotID, n *graph.Node) Change {
	return Change{Slot: id, Value: s.Of(n.Values), Driver: n.Drivers[s.Name], Components: n.ComponentDrivers(s.Name, len(s.Ranges))}
}

func (s *Slot) take(c Change) { s.Value, s.Driver, s.Components = c.Value, c.Driver, c.Components }

func (s *Slot) driven() bool { return s.Driver.Source != "" || s.Components != nil }

// Change gives a parameter's slot a new value or drivers.
type Change struct {
	Slot       SlotID
	Value      effects.Value
	Driver     graph.Driver
	Components []graph.Driver
}

// Driven reports whether a driver moves the parameter, or any number of it.
func (c Change) Driven() bool { return c.Driver.Source != "" || c.Components != nil }

// Changes returns what turns p, which draws before, into a plan that draws after.
// It reports false if that takes a new plan: for a wire, a define or a texture size, or for an edit that changes
// what the planner warns of.
func (p *Plan) Changes(before, after *graph.Document) ([]Change, bool) {
	if before.Output != after.Output || before.Width != after.Width || before.Height != after.Height ||
		before.Loop != after.Loop || len(before.Nodes) != len(after.Nodes) ||
		!slices.Equal(before.Fonts, after.Fonts) {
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
			old, now := slot.Read(id, was), slot.Read(id, is)
			if slot.Structural && !now.Value.Equal(old.Value) {
				return nil, false
			}
			if !now.Value.Equal(old.Value) || now.Driver != old.Driver || !slices.Equal(now.Components, old.Components) {
				changes = append(changes, now)
			}
		}
		if !slices.Equal(p.valueWarnings(&p.Nodes[i], was), p.valueWarnings(&p.Nodes[i], is)) {
			return nil, false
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
				return p.Slots[id].Read(id, n), true
			}
		}
	}
	return Change{}, false
}
