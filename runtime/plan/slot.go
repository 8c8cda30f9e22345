package plan

import (
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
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
	Drivers    []Driver
	Ranges     []expr.Range // those that drivers move in: one for a number, and one for each component of a vector
	Structural bool         // it is a define or sizes a texture
	Immovable  string       // why a driver has no effect on it, or ""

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

// Driver is a compiled expression, with the place in a slot's value that it gives.
type Driver struct {
	Component int // of a vector; 0 for a number
	Term      expr.Term
}

// Read returns what a node holds for the parameter of this slot, whose ID is id. It compiles the drivers.
func (s *Slot) Read(id SlotID, n *graph.Node) Change {
	c := Change{Slot: id, Value: s.Of(n.Values)}
	if len(n.Drivers) == 0 {
		return c
	}
	for i, r := range s.Ranges {
		target := graph.Whole(s.Name)
		if s.Default.Kind == effects.VectorKind {
			target = graph.Component(s.Name, i)
		}
		if driver := n.Drivers[target]; driver != nil {
			c.Drivers = append(c.Drivers, Driver{i, expr.Compile(driver, r)})
		}
	}
	return c
}

// driverRanges returns the Ranges of a parameter's slot.
func driverRanges(p *effects.Param) []expr.Range {
	if p.Default.Kind != effects.VectorKind {
		return []expr.Range{graph.Whole(p.Name).Range(p)}
	}
	ranges := make([]expr.Range, len(p.Default.Vec))
	for i := range ranges {
		ranges[i] = graph.Component(p.Name, i).Range(p)
	}
	return ranges
}

func (s *Slot) take(c Change) {
	s.Value = c.Value
	s.Drivers = c.Drivers
}

func (s *Slot) driven() bool { return len(s.Drivers) > 0 }

// drivenValue returns the slot's value in a frame, with its drivers applied.
func (s *Slot) drivenValue(f *expr.Frame) effects.Value {
	if s.Default.Kind != effects.VectorKind {
		if v, ok := s.Drivers[0].Term.Eval(f); ok {
			return effects.Number(v)
		}
		return s.Value
	}
	components := slices.Clone(s.Value.Vec)
	for _, d := range s.Drivers {
		if v, ok := d.Term.Eval(f); ok && d.Component < len(components) {
			components[d.Component] = v
		}
	}
	return effects.Vector(components...)
}

// Change gives a parameter's slot a new value and drivers.
type Change struct {
	Slot    SlotID
	Value   effects.Value
	Drivers []Driver
}

// Driven reports whether a driver moves the parameter, or any component of it.
func (c Change) Driven() bool { return len(c.Drivers) > 0 }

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
			if !now.Value.Equal(old.Value) || !slices.Equal(now.Drivers, old.Drivers) {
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
