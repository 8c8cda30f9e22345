package plan

import (
	"reflect"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/flat"
)

// Linking is the part of a plan that is about formulas and curves.
type Linking struct {
	// Links works out the values of the slots whose drivers are expr.Linked. It is nil if there are none.
	Links  *expr.Program
	Probes []Probe
	// Readout is the slot that holds all the outputs of Links, for LinkedValues. It is 0 unless nodes are watched.
	Readout SlotID

	relinker *relinker // nil if the document has no components and nothing to link; it is not sent to the engine
}

// Equal reports whether two plans have the same links. It compares only what is sent to the engine.
func (l Linking) Equal(other Linking) bool {
	return reflect.DeepEqual(l.Links, other.Links) && slices.Equal(l.Probes, other.Probes) && l.Readout == other.Readout
}

// HasLinks reports whether an edit of one value may change others, through formulas or components.
func (l Linking) HasLinks() bool { return l.relinker != nil }

// Reads returns all that the plan's drivers depend on.
func (p *Plan) Reads() (all expr.Dependencies) {
	if p.Links != nil {
		all = p.Links.Reads
	}
	for i := range p.Slots {
		all |= p.Slots[i].reads()
	}
	return all
}

// Memory is what a document's values remember of sound, live input and pictures, from one frame to the next.
type Memory = expr.Memory

// Memory returns a copy of what the values remember.
func (v *Values) Memory() Memory { return v.memory.Clone() }

// SetMemory replaces what the values remember with a copy of m. The zero Memory starts afresh.
func (v *Values) SetMemory(m Memory) { *v.memory = m.Clone() }

// ShareMemory makes v use the memory of other, which may belong to another plan.
func (v *Values) ShareMemory(other *Values) {
	v.memory = other.memory
	v.frame.Links.UseMemory(v.memory)
}

// applyPatch changes the program of the linked values.
func (v *Values) applyPatch(patch *expr.Patch) {
	v.frame.Links.Apply(patch)
	for i := range v.slots {
		if v.slots[i].linked() {
			v.timing.forget(SlotID(i))
		}
	}
}

// advanceLinks brings the linked values to a frame. Those that remember their inputs follow the project's own clock,
// because their inputs do.
func (v *Values) advanceLinks(clock Clock) {
	if len(v.frame.Links.Program().Code) == 0 {
		return
	}
	v.frame.FPS = clock.FPS
	v.frame.LoopSeconds = v.frame.Links.Program().Timing.LoopSeconds
	v.frame.Tempo = v.frame.Links.Program().Timing.Tempo
	v.frame.Seek(float64(clock.Frame) / clock.FPS)
	v.frame.Links.Advance(&v.frame, clock.Frame, float64(1+clock.Dropped)/clock.FPS)
}

// linkedSlots is a run of slots on one clock whose values come from the plan's Links. They are evaluated together,
// because finding the time on that clock takes longer than most values do.
type linkedSlots struct {
	timebase   flat.Timebase
	slots      []linkedSlot
	components int // of all the vectors among them
}

type linkedSlot struct {
	id   SlotID
	term expr.Linked
}

func (v *Values) addLinked(id SlotID) {
	s := &v.slots[id]
	if last := len(v.linkedSlots) - 1; last < 0 || v.linkedSlots[last].timebase != s.Timebase {
		v.linkedSlots = append(v.linkedSlots, linkedSlots{timebase: s.Timebase})
	}
	run := &v.linkedSlots[len(v.linkedSlots)-1]
	term := s.Drivers[0].Term.(expr.Linked)
	run.slots = append(run.slots, linkedSlot{id, term})
	if term.Kind == effects.VectorKind {
		run.components += int(term.Count)
	}
}

func (v *Values) evaluateLinked(run *linkedSlots, clock Clock) {
	f := v.frameAt(v.moment(run.timebase, clock))
	results := f.Links.At(f)
	components := make([]float64, run.components) // The vectors of earlier frames may still be in use.
	for _, s := range run.slots {
		switch s.term.Kind {
		case effects.NumberKind, effects.BoolKind:
			v.current[s.id].Num = results.Number(s.term)
		case effects.VectorKind:
			v.current[s.id] = results.Value(s.term, components[:0:s.term.Count])
			components = components[s.term.Count:]
		default:
			v.current[s.id] = results.Value(s.term, nil)
		}
	}
}

// valueAt returns what a parameter's slot holds at a moment, with its drivers applied.
func (v *Values) valueAt(id SlotID, m moment) effects.Value {
	return v.slots[id].drivenValue(v.frameAt(m))
}

// frameAt returns the frame that drivers see at a moment. It is valid until the next call.
func (v *Values) frameAt(m moment) *expr.Frame {
	f := &v.frame
	if f.Seconds != m.seconds || f.FPS != m.fps || f.LoopSeconds != m.loopSeconds {
		f.FPS = m.fps
		f.LoopSeconds = m.loopSeconds
		f.Seek(m.seconds)
	}
	f.Loop = m.loop
	return f
}
