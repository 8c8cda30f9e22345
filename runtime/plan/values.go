package plan

import (
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// Clock says which frame is drawn.
type Clock struct {
	Frame   int
	FPS     float64
	Dropped int // frames since the last one drawn that were skipped to keep time
}

// Time returns the frame's position in a loop of that many seconds, from 0 to 1.
func (c Clock) Time(loop float64) float64 { return math.Mod(float64(c.Frame)/c.FPS/loop, 1) }

// Delta returns the time since the last frame in the same unit. It is 0 on the first two frames,
// as effects expect.
func (c Clock) Delta(loop float64) float64 {
	if c.Frame < 2 {
		return 0
	}
	return float64(1+c.Dropped) / c.FPS / loop
}

// Values is the changing part of a running plan: what its slots hold, and the uniform buffer that
// follows from them. A frame in which no parameter was changed touches only what moves in time.
type Values struct {
	plan    *Plan
	slots   []Slot
	current []effects.Value
	bytes   []byte
	frame   expr.Frame

	changed bool // a parameter, since the lists below were made
	moving  []SlotID
	pending []placedField // those to write at the next Bytes
	fields  []placedField // those that read a moving slot
}

// NewValues returns the values with which p starts.
func NewValues(p *Plan) *Values {
	return &Values{
		plan: p, slots: slices.Clone(p.Slots), current: make([]effects.Value, len(p.Slots)),
		bytes: make([]byte, p.UniformSize), changed: true,
	}
}

// Follow takes the parameters of the values of another form of the same plan.
func (v *Values) Follow(other *Values) {
	copy(v.slots, other.slots)
	v.changed = true
}

// Apply changes parameters, as of the next Advance.
func (v *Values) Apply(changes []Change) {
	for _, c := range changes {
		v.slots[c.Slot].take(c)
		v.changed = true
	}
}

// Hear replaces the inputs, as of the next Advance.
func (v *Values) Hear(in expr.Inputs) { v.frame.Inputs = in }

// Advance brings every slot but the hooks' results to a frame.
func (v *Values) Advance(clock Clock) {
	v.frame.Loop = clock.Time(v.plan.Loop)
	if v.changed {
		v.restart(clock)
		return
	}
	for _, id := range v.moving {
		v.current[id] = v.evaluate(id, clock)
	}
}

func (v *Values) restart(clock Clock) {
	v.changed, v.moving, v.fields, v.pending = false, v.moving[:0], v.fields[:0], v.pending[:0]
	moves := movingSlots(v.slots, nil)
	for i := range v.slots {
		v.current[i] = v.evaluate(SlotID(i), clock)
		if moves[i] {
			v.moving = append(v.moving, SlotID(i))
		}
	}
	for i := range v.plan.Passes {
		for step := range v.plan.Passes[i].Steps() {
			for j, slot := range step.Uniforms {
				field := placedField{&v.plan.Programs[step.Program].Uniforms.Fields[j], step.UniformOffset, slot}
				if moves[slot] {
					v.fields = append(v.fields, field)
				} else {
					v.pending = append(v.pending, field)
				}
			}
		}
	}
}

// movingSlots returns, for each slot, whether it may differ from one frame to the next.
func movingSlots(slots []Slot, live map[SlotID]bool) []bool {
	moves := make([]bool, len(slots))
	for i := range slots {
		switch s := &slots[i]; s.Builtin {
		case effects.Time, effects.DeltaTime, effects.Frame, effects.AudioWaveform, effects.AudioSpectrum, effects.MIDIClockCount:
			moves[i] = true
		default:
			moves[i] = live[SlotID(i)] || s.driven() || s.Kind == ResultSlot || moves[s.By] || moves[s.Base]
		}
	}
	return moves
}

func (v *Values) evaluate(id SlotID, clock Clock) effects.Value {
	s := &v.slots[id]
	switch {
	case s.Kind == BuiltinSlot:
		return v.builtin(s.Builtin, clock)
	case s.Kind == ResultSlot:
		return v.current[id]
	case s.Kind == PresetSlot:
		if i := v.current[s.By].Num; i >= 0 && i < float64(len(s.Table)) && s.Table[int(i)].IsSet() {
			return s.Table[int(i)]
		}
		return v.current[s.Base]
	case s.driven() && !s.Structural:
		return s.drivenValue(&v.frame)
	}
	return s.Value
}

func (v *Values) builtin(b effects.Builtin, clock Clock) effects.Value {
	width, height := float64(v.plan.Width), float64(v.plan.Height)
	switch b {
	case effects.Time:
		return effects.Number(clock.Time(v.plan.Loop))
	case effects.DeltaTime:
		return effects.Number(clock.Delta(v.plan.Loop))
	case effects.Frame:
		return effects.Number(float64(clock.Frame))
	case effects.Resolution:
		return effects.Vector(width, height)
	case effects.Aspect:
		return effects.Number(width / height)
	case effects.RenderScale:
		return effects.Number(1)
	case effects.Width:
		return effects.Number(width)
	case effects.Height:
		return effects.Number(height)
	case effects.Channels:
		return effects.Number(4)
	case effects.AudioWaveform:
		return effects.Vector(v.frame.Sound.Waveform...)
	case effects.AudioSpectrum:
		return effects.Vector(v.frame.Sound.Spectrum...)
	case effects.MIDIClockCount:
		return effects.Number(float64(v.frame.ClockCount))
	}
	return effects.Number(0) // the tile offset
}

// Get returns what a slot holds in the current frame.
func (v *Values) Get(id SlotID) effects.Value { return v.current[id] }

// Resting returns what a parameter's slot holds apart from any driver.
func (v *Values) Resting(id SlotID) effects.Value { return v.slots[id].Value }

// SetResult fills a slot with what a hook returned.
func (v *Values) SetResult(id SlotID, value effects.Value) { v.current[id] = value }

// Runs returns how many times a pass runs in the current frame.
func (v *Values) Runs(p *Pass) int {
	holds := func(p Predicate) bool {
		have := v.current[p.Slot]
		return have.Equal(p.Equals) || have.IsScalar() && p.Equals.IsScalar() && have.Num == p.Equals.Num
	}
	if slices.ContainsFunc(p.SkipIf, holds) || slices.ContainsFunc(p.RunIf, func(p Predicate) bool { return !holds(p) }) {
		return 0
	}
	if n := v.current[p.RepeatBy].Or(float64(p.Repeat)); n > 1 {
		return int(min(n, MaxRepeat))
	}
	return 1
}

// Vertices returns how many vertices a pass draws in the current frame.
func (v *Values) Vertices(p *Pass) int {
	if n := v.current[p.Count].Num; n >= 1 {
		return int(min(n, MaxVertices)) * p.CountScale
	}
	return p.Vertices
}

// Bytes returns the uniform buffer for the current frame. It is valid until the next call.
func (v *Values) Bytes() []byte {
	for _, fields := range [][]placedField{v.pending, v.fields} {
		for _, f := range fields {
			f.write(v.bytes[f.base:], v.current[f.slot])
		}
	}
	v.pending = v.pending[:0]
	return v.bytes
}

func toneValue(t effects.Tone) effects.Value { return effects.Vector(float64(t.Curve), t.Exposure) }

// Tone returns the document's tone curve and exposure in the current frame.
func (v *Values) Tone() effects.Tone {
	tone := v.current[v.plan.Tone].Vec
	return effects.Tone{Curve: effects.Curve(tone[0]), Exposure: tone[1]}
}
