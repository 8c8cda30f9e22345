package expr

import (
	"slices"
)

// These settle how cells are replayed.
const (
	// tickRate is the number of steps a second. It is fixed, so that the motion is the same at any frame rate.
	tickRate = 120
	// maxTick ends the replay after a week, so that a wild time cannot hang it.
	maxTick = tickRate * 60 * 60 * 24 * 7
	// maxCheckpoints is how many states are kept. When there are more, every second one is dropped.
	maxCheckpoints = 512
)

// replay finds the state of the cells that are not live, at any time, by stepping them from time 0. So the state
// never depends on which times were asked for before. Checkpoints make a step backwards cheap.
type replay struct {
	machine
	cells   []Register
	reaches []bool // by register: a cell depends on it
	clock   Frame

	ticks       int // how many steps led to machine.states
	interval    int // the number of steps between checkpoints
	checkpoints [][]cellState
}

// newReplay returns nil if the program has nothing to replay.
func newReplay(p *Program) *replay {
	r := &replay{cells: cellRegisters(p, false)}
	if r.cells == nil {
		return nil
	}
	r.load(p)
	r.frame = &r.clock
	r.age = 1.0 / tickRate
	r.reaches = make([]bool, len(p.Code))
	for _, register := range r.cells {
		r.reaches[register] = true
	}
	p.markOperands(r.reaches)
	return r
}

func (r *replay) dependsOn(patch *Patch) bool {
	if r == nil {
		return false
	}
	for register, in := range r.program.Code {
		_, changed := patch.Code[Register(register)]
		if in.Op == opTerm || in.Op == opComponent || in.Op == opTermWhole {
			changed = changed || patch.Terms[int(in.Entry)] != nil
		}
		if changed && r.reaches[register] {
			return true
		}
	}
	return false
}

// seek returns the states after the last step that is not later than a frame, and the seconds since that step.
func (r *replay) seek(f *Frame) ([]cellState, float64) {
	if r.checkpoints == nil || f.Timing != r.clock.Timing {
		r.clock.Timing = f.Timing
		r.states = make([]cellState, len(r.program.Cells))
		r.ticks = 0
		r.interval = tickRate / 4
		r.checkpoints = [][]cellState{slices.Clone(r.states)}
	}
	// The first step is at time 0.
	wanted := int(clamp(snapToWhole(f.Seconds*tickRate)+1, 0, maxTick))
	nearest := min(wanted/r.interval, len(r.checkpoints)-1)
	if wanted < r.ticks || nearest*r.interval > r.ticks {
		copy(r.states, r.checkpoints[nearest])
		r.ticks = nearest * r.interval
	}
	for r.ticks < wanted {
		r.tick()
	}
	return r.states, max(f.Seconds-float64(wanted-1)/tickRate, 0)
}

func (r *replay) tick() {
	r.clock.Seek(float64(r.ticks) / tickRate)
	r.forget()
	for _, register := range r.cells {
		r.number(register)
	}
	r.states, r.stepped = r.stepped, r.states
	r.ticks++
	if r.ticks != len(r.checkpoints)*r.interval {
		return
	}
	r.checkpoints = append(r.checkpoints, slices.Clone(r.states))
	if len(r.checkpoints) > maxCheckpoints {
		for i := range maxCheckpoints/2 + 1 {
			r.checkpoints[i] = r.checkpoints[2*i]
		}
		r.checkpoints = slices.Delete(r.checkpoints, maxCheckpoints/2+1, len(r.checkpoints))
		r.interval *= 2
	}
}
