package engine

import "github.com/weft/weft/runtime/plan"

// initFlag records whether a pass that initialises a node has run. It passes from one loaded plan to the next.
type initFlag struct {
	done     bool
	snapshot bool // what done was before the last frame that was not drawn again
}

// initFlags holds the flags of a loaded plan, by the Once of their passes.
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

// syncSnapshots notes which passes have run. If again is set, it goes back to the last such note.
func (flags initFlags) syncSnapshots(again bool) {
	for _, flag := range flags {
		if again {
			flag.done = flag.snapshot
		}
		flag.snapshot = flag.done
	}
}

// runs returns how many times a pass is to run now. A pass that initialises a node then counts as done.
func (l *loadedPlan) runs(pass *plan.Pass) int {
	times := l.values.Runs(pass)
	if pass.Once.IsZero() {
		return times
	}
	flag := l.inits[pass.Once]
	if flag.done {
		return 0
	}
	flag.done = times > 0
	l.engine.unsent = append(l.engine.unsent, flag)
	return times
}

// settleInits ends a recording. If that was not submitted, its passes have not initialised anything after all.
func (e *Engine) settleInits(submitted bool) {
	for _, flag := range e.unsent {
		flag.done = flag.done && submitted
	}
	e.unsent = e.unsent[:0]
}
