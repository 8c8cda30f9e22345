package plan

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/shaders"
)

// Values is the changing part of a running plan: what its slots hold, and the uniform buffer that follows from them.
// A frame in which no parameter was changed touches only the slots that are moving.
type Values struct {
	plan    *Plan
	slots   []Slot
	current []effects.Value // by slot
	bytes   []byte
	frame   expr.Frame
	memory  *Memory
	timing  timing

	stale        bool   // a parameter has changed since the lists below were made
	moving       []bool // by slot
	linkedSlots  []linkedSlots
	movingSlots  []SlotID       // the others that move
	movingFields []uniformField // Bytes writes these at every call
	staleFields  []uniformField // Bytes writes these at its next call
}

// uniformField is the place in the uniform buffer where one pass reads one slot.
type uniformField struct {
	field   *shaders.Field
	base    int // the pass's UniformOffset
	slot    SlotID
	isFloat bool // The field is one f32, which is quick to write.
}

// NewValues returns the values with which p starts.
func NewValues(p *Plan) *Values {
	v := &Values{
		plan:    p,
		slots:   slices.Clone(p.Slots),
		current: make([]effects.Value, len(p.Slots)),
		bytes:   make([]byte, p.UniformSize),
		memory:  &Memory{},
		stale:   true,
	}
	v.frame.Links = expr.NewEvaluator(p.Links)
	v.frame.Links.UseMemory(v.memory)
	return v
}

// firstValues returns what some slots hold in frame 0, apart from the linked values that move. The result has no
// uniform buffer.
func firstValues(slots []Slot) *Values {
	v := NewValues(&Plan{Slots: slots})
	v.frame.Links = nil
	v.evaluateAll(Clock{FPS: 1})
	return v
}

// CopyParams takes over the parameters of other, whose plan must have the same slots.
func (v *Values) CopyParams(other *Values) {
	copy(v.slots, other.slots)
	v.frame.Links.Load(other.frame.Links.Program())
	v.timing = timing{totals: v.timing.totals}
	v.stale = true
}

// Apply changes parameters, as of the next Advance.
func (v *Values) Apply(changes []Change) {
	for _, c := range changes {
		if c.Patch != nil {
			v.applyPatch(c.Patch)
			continue
		}
		v.slots[c.Slot].apply(c)
		v.timing.forget(c.Slot)
		v.stale = true
	}
}

// Moves reports whether a slot can change without an edit, as of the last Advance.
func (v *Values) Moves(id SlotID) bool { return v.moving[id] }

// SetInputs replaces the live inputs, as of the next Advance.
func (v *Values) SetInputs(in expr.Inputs) { v.frame.Inputs = in }

// SetResult fills a slot with what a hook returned.
func (v *Values) SetResult(id SlotID, value effects.Value) { v.current[id] = value }

// SetJitter moves the pictures of a plan that was made with Options.Jitter, by a part of a pixel.
func (v *Values) SetJitter(offset [2]float64) {
	for _, id := range v.plan.Jitter {
		size := v.slots[id].Value.Vec
		v.current[id] = effects.Vector(offset[0], offset[1], offset[0]/size[0], offset[1]/size[1])
	}
}

// Advance brings every slot to a frame, apart from the result slots.
func (v *Values) Advance(clock Clock) {
	v.advanceLinks(clock)
	v.advanceSwitches(clock)
	if v.stale {
		v.evaluateAll(clock)
		return
	}
	for i := range v.linkedSlots {
		v.evaluateLinked(&v.linkedSlots[i], clock)
	}
	for _, id := range v.movingSlots {
		v.current[id] = v.evaluate(id, clock)
	}
}

// evaluateAll brings every slot to a frame, and lists anew the slots and the fields that are moving.
func (v *Values) evaluateAll(clock Clock) {
	v.stale = false
	v.linkedSlots = nil
	v.movingSlots = v.movingSlots[:0]
	v.movingFields = v.movingFields[:0]
	v.staleFields = v.staleFields[:0]
	moving := movingSlots(v.slots, nil)
	v.moving = moving
	for i := range v.slots {
		v.current[i] = v.evaluate(SlotID(i), clock)
		if s := &v.slots[i]; s.linked() && !s.Structural && v.frame.Links != nil {
			v.addLinked(SlotID(i))
		} else if moving[i] {
			v.movingSlots = append(v.movingSlots, SlotID(i))
		}
	}
	for i := range v.plan.Passes {
		for step := range v.plan.Passes[i].Steps() {
			for j, slot := range step.Uniforms {
				f := &v.plan.Programs[step.Program].Uniforms.Fields[j]
				field := uniformField{f, step.UniformOffset, slot, f.Type == shaders.F32 && f.Rows*f.Columns == 1}
				if moving[slot] {
					v.movingFields = append(v.movingFields, field)
				} else {
					v.staleFields = append(v.staleFields, field)
				}
			}
		}
	}
}

// movingSlots reports, for each slot, whether it may differ from one frame to the next.
func movingSlots(slots []Slot, live map[SlotID]bool) []bool {
	moving := make([]bool, len(slots))
	for i := range slots {
		s := &slots[i]
		movesByItself := s.Builtin.Moves() || s.driven() || s.Kind == ResultSlot
		moving[i] = movesByItself || live[SlotID(i)] || moving[s.By] || moving[s.Base] ||
			s.Placement.moves(slots, moving)
	}
	return moving
}

func (v *Values) evaluate(id SlotID, clock Clock) effects.Value {
	s := &v.slots[id]
	switch {
	case s.Kind == BuiltinSlot:
		return v.builtin(s, clock)
	case s.Kind == PlacementSlot:
		return v.placement(s.Placement)
	case s.Kind == TimeSlot:
		return v.timed(id, clock)
	case s.Kind == ResultSlot:
		return v.current[id]
	case s.Kind == PresetSlot:
		if i := v.current[s.By].Num; i >= 0 && i < float64(len(s.Table)) && s.Table[int(i)].IsSet() {
			return s.Table[int(i)]
		}
		return v.current[s.Base]
	case s.driven() && !s.Structural:
		return v.valueAt(id, v.moment(s.Timebase, clock))
	}
	return s.Value
}

func (v *Values) builtin(s *Slot, clock Clock) effects.Value {
	if !s.Builtin.Moves() {
		return s.Value
	}
	m := v.moment(s.Timebase, clock)
	switch s.Builtin {
	case effects.Time:
		return effects.Number(m.loop)
	case effects.DeltaTime:
		return effects.Number(m.delta)
	case effects.Frame:
		return effects.Number(float64(m.count))
	case effects.Seconds:
		return effects.Number(m.seconds)
	case effects.DeltaSeconds:
		if clock.Frame == 0 {
			return effects.Number(0)
		}
		return effects.Number((float64(1+clock.Dropped) + clock.Offset) / clock.FPS)
	case effects.FrameRate:
		return effects.Number(clock.FPS)
	case effects.Date:
		return dateValue(v.frame.Now, m.seconds)
	case effects.Pointer, effects.UnitPointer, effects.PointerClick:
		return pointerValue(s, v.frame.Pointer)
	case effects.AudioWaveform:
		return effects.Vector(v.frame.Sound.Waveform...)
	case effects.AudioSpectrum:
		return effects.Vector(v.frame.Sound.Spectrum...)
	case effects.MIDIClockCount:
		return effects.Number(float64(v.frame.ClockCount))
	}
	return s.Value
}

// constantBuiltin returns a built-in value that is the same in every frame, for a node of that size.
func constantBuiltin(b effects.Builtin, size image.Point) effects.Value {
	switch b {
	case effects.Resolution:
		return sizeValue(size)
	case effects.Aspect:
		return effects.Number(float64(size.X) / float64(size.Y))
	case effects.Width:
		return effects.Number(float64(size.X))
	case effects.Height:
		return effects.Number(float64(size.Y))
	case effects.RenderScale:
		return effects.Number(1)
	case effects.Channels:
		return effects.Number(4)
	}
	return effects.Number(0) // The tile offset is always zero.
}

func sizeValue(size image.Point) effects.Value {
	return effects.Vector(float64(size.X), float64(size.Y))
}

func toneValue(t effects.Tone) effects.Value { return effects.Vector(float64(t.Curve), t.Exposure) }

// Get returns what a slot holds in the current frame.
func (v *Values) Get(id SlotID) effects.Value { return v.current[id] }

// Undriven returns what a parameter's slot would hold without its drivers.
func (v *Values) Undriven(id SlotID) effects.Value { return v.slots[id].Value }

// Tone returns the tone curve and the exposure in the current frame.
func (v *Values) Tone() effects.Tone {
	tone := v.current[v.plan.Tone].Vec
	return effects.Tone{Curve: effects.Curve(tone[0]), Exposure: tone[1]}
}

// Runs returns how many times a pass runs in the current frame.
func (v *Values) Runs(p *Pass) int {
	holds := func(p Predicate) bool {
		have := v.current[p.Slot]
		return have.Equal(p.Equals) || have.IsScalar() && p.Equals.IsScalar() && have.Num == p.Equals.Num
	}
	fails := func(p Predicate) bool { return !holds(p) }
	if slices.ContainsFunc(p.SkipIf, holds) || slices.ContainsFunc(p.RunIf, fails) {
		return 0
	}
	if n := v.current[p.RepeatBy].Or(float64(p.Repeat)); n > 1 {
		return int(min(n, MaxRepeat))
	}
	return 1
}

// Vertices returns how many vertices a draw has in the current frame.
func (v *Values) Vertices(d *Draw) int {
	if n := v.current[d.Count].Num; n >= 1 {
		return int(min(n, MaxVertices)) * d.CountScale
	}
	return d.Vertices
}

// Instances returns how many instances a draw has in the current frame. It may have none.
func (v *Values) Instances(d *Draw) int {
	if n := v.current[d.InstancesBy].Or(float64(max(d.Instances, 1))); n >= 1 {
		return int(min(n, MaxVertices))
	}
	return 0
}

// WriteSize returns how many bytes a pass whose work is a BufferWrite has to write in the current frame.
func (v *Values) WriteSize(p *Pass) int {
	size := 0
	for _, slot := range p.Uniforms {
		if value := v.current[slot]; value.IsScalar() {
			size += 4
		} else {
			size += 4 * len(value.Vec)
		}
	}
	return size
}

// Bytes returns the uniform buffer for the current frame. It is valid until the next call.
func (v *Values) Bytes() []byte {
	for _, fields := range [][]uniformField{v.staleFields, v.movingFields} {
		for _, f := range fields {
			if value := &v.current[f.slot]; f.isFloat && value.Kind == effects.NumberKind {
				binary.LittleEndian.PutUint32(v.bytes[f.base+f.field.Offset:], math.Float32bits(float32(value.Num)))
			} else {
				Put(v.bytes[f.base:], f.field, *value)
			}
		}
	}
	v.staleFields = v.staleFields[:0]
	return v.bytes
}
