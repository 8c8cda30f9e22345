package engine

import "github.com/weft/weft/runtime/plan"

// findResting works out which passes a frame can skip. The first frame of a plan that is played live also runs those of
// the inputs that a Switch hides, because a graphics driver may finish compiling a shader only when it first runs.
func (l *loadedPlan) findResting(f Frame) {
	var watched []plan.Watchpoint
	for _, v := range f.Views {
		watched = append(watched, v.Watchpoint)
	}
	all := f.Optional || len(f.Passes) > 0 && len(l.plan.Watchpoints) > 1
	l.resting.Update(l.values, watched, all || !l.drawn && !f.Await && l.plan.HasSwitch())
}
