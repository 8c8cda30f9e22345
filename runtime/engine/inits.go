package engine

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/plan"
)

// initFlag records whether a pass that initialises a node has run. Each loaded plan hands it on to the next.
type initFlag struct {
	initState
	snapshot initState // from the start of the last frame, from which that frame can be drawn again
}

type initState struct {
	done   bool
	values []effects.Value // those of the pass's ResetBy when it ran; the slice is never modified
}

// initFlags holds the flags of a loaded plan. The key is the Once field of a pass.
type initFlags map[plan.StateKey]*initFlag

// newInitFlags returns the flags for a plan's passes and for its idle nodes. It takes them from old where it can.
func newInitFlags(p *plan.Plan, old initFlags) initFlags {
	flags := initFlags{}
	for i := range p.Passes {
		if key := p.Passes[i].Once; old[key] != nil {
			flags[key] = old[key]
		} else if !key.IsZero() {
			flags[key] = &initFlag{}
		}
	}
	for key, flag := range old {
		if p.Idle[key.Node] {
			flags[key] = flag
		}
	}
	return flags
}

// syncSnapshots saves which passes have run. If again is set, it restores what was last saved instead.
func (flags initFlags) syncSnapshots(again bool) {
	for _, flag := range flags {
		if again {
			flag.initState = flag.snapshot
		}
		flag.snapshot = flag.initState
	}
}

// isDue reports whether runCount would be above 0. It changes nothing.
func (l *loadedPlan) isDue(pass *plan.Pass) bool {
	return l.values.Runs(pass) > 0 && (pass.Once.IsZero() || !l.isInitialised(pass))
}

// isInitialised reports whether a pass that initialises a node has run, with the values that would make it run again.
func (l *loadedPlan) isInitialised(pass *plan.Pass) bool {
	flag := l.inits[pass.Once]
	// A driven value does not count, since it could start the simulation again in every frame.
	isUnchanged := func(slot plan.SlotID, was effects.Value) bool {
		return l.values.Moves(slot) || l.values.Get(slot).Equal(was)
	}
	return flag.done && slices.EqualFunc(pass.ResetBy, flag.values, isUnchanged)
}

// runCount returns how many times a pass is to run now. A pass that initialises a node then counts as done.
func (l *loadedPlan) runCount(pass *plan.Pass) int {
	times := l.values.Runs(pass)
	if pass.Once.IsZero() {
		return times
	}
	if l.isInitialised(pass) {
		return 0
	}
	flag := l.inits[pass.Once]
	flag.initState = initState{done: times > 0}
	for _, slot := range pass.ResetBy {
		value := l.values.Get(slot)
		value.Vec = slices.Clone(value.Vec)
		flag.values = append(flag.values, value)
	}
	l.engine.pendingInits = append(l.engine.pendingInits, flag)
	return times
}

// resolveInits is called when a recording ends. If the recording was not submitted, its passes never ran, so their
// flags are cleared again.
func (e *Engine) resolveInits(submitted bool) {
	for _, flag := range e.pendingInits {
		flag.done = flag.done && submitted
	}
	e.pendingInits = e.pendingInits[:0]
}
