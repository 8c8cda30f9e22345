package expr

import (
	"maps"
	"math"
)

// Cell is an operation that remembers: its result depends on what its operands were at earlier times.
//
// If the operands are functions of time alone, so is the result, because an Evaluator replays them from time 0.
// Otherwise the cell is Live, and takes one step in each frame that is played.
type Cell struct {
	Kind     cellKind
	Operands [5]Register
	Live     bool
	Key      string // identifies its state from one program to the next
}

type cellKind uint8

const (
	smoothCell   cellKind = iota // value, rise time, fall time
	springCell                   // value, frequency, damping
	counterCell                  // trigger, reset
	holdCell                     // value, trigger
	envelopeCell                 // gate, attack, decay, sustain, release
	integralCell                 // rate, clock
)

// cellState is what a cell remembers. The zero cellState has not taken its first step.
type cellState struct {
	started   bool
	high      bool // The trigger or the gate was on.
	attacking bool // An envelope is on its way to its peak.
	value     float64
	rate      float64 // a spring's velocity, or an integral's last rate
	clock     float64 // an integral's last clock
}

// isOn reports whether a number counts as on when it is a trigger or a gate.
func isOn(trigger float64) bool { return trigger >= 0.5 }

// step returns the state after some more seconds, at the end of which the operands are in.
func (k cellKind) step(s cellState, in *[5]float64, seconds float64) cellState {
	if !s.started {
		return k.start(in)
	}
	switch k {
	case smoothCell:
		s.smooth(in[0], in[1], in[2], seconds)
	case springCell:
		s.spring(in[0], in[1], in[2], seconds)
	case counterCell:
		if s.rises(in[0]) {
			s.value++
		}
		if isOn(in[1]) {
			s.value = 0
		}
	case holdCell:
		if s.rises(in[1]) {
			s.value = in[0]
		}
	case envelopeCell:
		s.envelope(in, seconds)
	case integralCell:
		s.value += (s.rate + in[0]) / 2 * (in[1] - s.clock)
		s.rate = in[0]
		s.clock = in[1]
	}
	s.value = finite(s.value)
	s.rate = finite(s.rate)
	return s
}

func (k cellKind) start(in *[5]float64) cellState {
	s := cellState{started: true}
	switch k {
	case smoothCell, springCell:
		s.value = in[0]
	case counterCell:
		s.high = isOn(in[0])
	case holdCell:
		s.value = in[0]
		s.high = isOn(in[1])
	case envelopeCell:
		s.envelope(in, 0)
	case integralCell:
		s.value = finite(in[0] * in[1])
		s.rate = in[0]
		s.clock = in[1]
	}
	return s
}

// rises reports whether a trigger has just come on.
func (s *cellState) rises(trigger float64) bool {
	was := s.high
	s.high = isOn(trigger)
	return s.high && !was
}

// smooth moves towards the target. In the rise or the fall time it covers all but 1/e of the way.
func (s *cellState) smooth(target, rise, fall, seconds float64) {
	lag := fall
	if target > s.value {
		lag = rise
	}
	if lag <= 0 {
		s.value = target
		return
	}
	s.value = target + (s.value-target)*math.Exp(-seconds/lag)
}

// spring follows the exact motion of a damped spring, so it is stable for any stiffness and any length of step.
// A damping of 1 is the least that does not overshoot.
func (s *cellState) spring(target, frequency, damping, seconds float64) {
	natural := 2 * math.Pi * max(frequency, 0)
	decay := natural * max(damping, 0)
	// The motion is a sum of two solutions, which are like a cosine and a sine that die away.
	var even, odd float64
	switch root := math.Sqrt(math.Abs(natural*natural - decay*decay)); {
	case root < 1e-6:
		even = math.Exp(-decay * seconds)
		odd = even * seconds
	case decay < natural:
		sin, cos := math.Sincos(root * seconds)
		fade := math.Exp(-decay * seconds)
		even = fade * cos
		odd = fade * sin / root
	default:
		slow := math.Exp(-natural * natural / (root + decay) * seconds)
		fast := math.Exp(-(root + decay) * seconds)
		even = (slow + fast) / 2
		odd = (slow - fast) / (2 * root)
	}
	offset := s.value - target
	s.value = target + offset*even + (s.rate+decay*offset)*odd
	s.rate = s.rate*even - (natural*natural*offset+decay*s.rate)*odd
}

// envelope follows straight lines. An attack always reaches the peak, so that a short trigger gives a full pulse.
func (s *cellState) envelope(in *[5]float64, seconds float64) {
	attack := in[1]
	decay := in[2]
	sustain := clamp(in[3], 0, 1)
	release := in[4]
	if s.rises(in[0]) {
		s.attacking = true
		seconds = 0 // The gate has opened at the end of the step.
	}
	switch {
	case s.attacking:
		s.value = approach(s.value, 1, seconds, attack)
		s.attacking = s.value < 1
	case s.high:
		s.value = approach(s.value, sustain, seconds*(1-sustain), decay)
	default:
		s.value = approach(s.value, 0, seconds, release)
	}
}

// approach moves a number towards a target, at the speed that would cover a distance of 1 in the duration.
func approach(from, target, seconds, duration float64) float64 {
	if duration <= 0 || math.Abs(target-from) <= seconds/duration+1e-12 {
		return target
	}
	return from + math.Copysign(seconds/duration, target-from)
}

// Memory holds the state of the live cells. Like a simulation's textures, it outlasts a plan and belongs in
// a checkpoint. The zero Memory is that of a document which has not been played.
type Memory struct {
	frame       int
	before, now map[string]cellState // at the end of the previous frame, and in this one
}

// Clone returns a copy that later frames do not change.
func (m *Memory) Clone() Memory {
	return Memory{frame: m.frame, before: maps.Clone(m.before), now: maps.Clone(m.now)}
}

// begin starts a frame. If that is the same frame again, the cells take the same step again.
func (m *Memory) begin(frame int) {
	if m.now == nil {
		m.before = map[string]cellState{}
		m.now = map[string]cellState{}
	}
	if frame != m.frame {
		m.before, m.now = m.now, m.before
	}
	m.frame = frame
	clear(m.now)
}
