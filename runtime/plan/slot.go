package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/flat"
)

// SlotKind says where a slot's value comes from.
type SlotKind uint8

// The kinds of slot.
const (
	ConstantSlot  SlotKind = iota
	ParamSlot              // a node's parameter
	BuiltinSlot            // a value that the runtime supplies
	PresetSlot             // an entry of a table, which another slot selects
	ResultSlot             // set for each frame: by a node's onUpdate hook, or to the frame's jitter
	TimeSlot               // a time that is worked out from the clock and other slots
	PlacementSlot          // the matrix with which a picture is resampled, which is worked out from other slots
)

// Slot is a value that passes read. It can change without a new plan, unless it is Structural.
type Slot struct {
	Kind SlotKind
	Name string
	// Value is what the slot holds while nothing moves it. For the jitter, it is the size of the pictures.
	Value    effects.Value
	Timebase flat.Timebase // that of its drivers, or of its built-in value

	// These are for a ParamSlot.
	Default    effects.Value
	Drivers    []Driver
	Ranges     []expr.Range // those that drivers move in: one for a number, and one for each component of a vector
	Structural bool         // the plan's structure depends on it, as on a define or the size of a texture
	Immovable  string       // why a driver has no effect on it, or ""

	// This is for a BuiltinSlot.
	Builtin effects.Builtin

	// This is for a PlacementSlot.
	Placement *Placement

	// This is for a TimeSlot.
	Timing Timing

	// These are for a PresetSlot. It holds the entry of Table whose index is in By. If there is no such entry, it
	// holds what Base does. Both By and Base come earlier in the plan.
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
	Component int // of a vector; 0 for a number, and for an expr.Linked, which gives the whole value
	Term      expr.Term
	Reads     expr.Dependencies
}

// Read returns the change that gives this slot, whose ID is id, the value and the drivers in a node's parameters.
func (s *Slot) Read(id SlotID, params flat.Params) Change {
	c := Change{Slot: id, Value: s.Of(params.Values)}
	if len(params.Drivers) == 0 {
		return c
	}
	if linked, ok := params.Drivers[graph.Whole(s.Name)].(expr.Linked); ok {
		c.Drivers = []Driver{{Term: linked, Reads: linked.Reads()}}
		return c
	}
	for i, r := range s.Ranges {
		target := graph.Whole(s.Name)
		if s.Default.Kind == effects.VectorKind {
			target = graph.Component(s.Name, i)
		}
		if driver := params.Drivers[target]; driver != nil {
			c.Drivers = append(c.Drivers, Driver{i, expr.Compile(driver, r), driver.Reads()})
		}
	}
	return c
}

// change returns what an edit does to this slot, whose ID is id. It reports whether there is anything to do, and
// whether that can be done without a new plan.
func (s *Slot) change(id SlotID, edit flat.ParamsChange) (c Change, changed, ok bool) {
	was := s.Read(id, edit.Before)
	is := s.Read(id, edit.After)
	// A linked slot holds the value that it was planned with, and only a PinWatch can tell that it no longer serves.
	sameValue := is.Value.Equal(was.Value) || was.linked() && is.linked()
	sameDrivers := slices.Equal(is.Drivers, was.Drivers)
	if s.Structural {
		return Change{}, false, sameValue && (sameDrivers || !was.linked() && !is.linked())
	}
	return is, !sameValue || !sameDrivers, was.remembers() == is.remembers()
}

// rangesOf returns the range in which a driver moves each number of a parameter.
func rangesOf(p *effects.Param) []expr.Range {
	if p.Default.Kind != effects.VectorKind {
		return []expr.Range{graph.Whole(p.Name).Range(p)}
	}
	ranges := make([]expr.Range, len(p.Default.Vec))
	for i := range ranges {
		ranges[i] = graph.Component(p.Name, i).Range(p)
	}
	return ranges
}

func (s *Slot) apply(c Change) {
	s.Value = c.Value
	s.Drivers = c.Drivers
}

func (s *Slot) driven() bool { return len(s.Drivers) > 0 }

// linked reports whether the slot's value comes from the plan's Links.
func (s *Slot) linked() bool { return Change{Drivers: s.Drivers}.linked() }

// reads returns what the slot's drivers depend on.
func (s *Slot) reads() (all expr.Dependencies) {
	for _, d := range s.Drivers {
		all |= d.Reads
	}
	return all
}

// drivenValue returns the slot's value in a frame, with its drivers applied.
func (s *Slot) drivenValue(f *expr.Frame) effects.Value {
	if !s.driven() {
		return s.Value
	}
	if linked, ok := s.Drivers[0].Term.(expr.Linked); ok {
		if v := linked.Value(f, nil); v.IsSet() {
			return v
		}
		return s.Value
	}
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

// Change gives a parameter's slot a new value and drivers. If it has a Patch, it changes the plan's Links instead.
type Change struct {
	Slot    SlotID
	Value   effects.Value
	Drivers []Driver
	Patch   *expr.Patch
}

// Driven reports whether a driver moves the parameter, or any component of it.
func (c Change) Driven() bool { return len(c.Drivers) > 0 }

// linked reports whether the parameter's value comes from the plan's Links.
func (c Change) linked() bool {
	if !c.Driven() {
		return false
	}
	_, ok := c.Drivers[0].Term.(expr.Linked)
	return ok
}

func (c Change) remembers() bool { return c.Driven() && c.Drivers[0].Reads.Has(expr.OnMemory) }
