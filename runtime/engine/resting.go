package engine

import (
	"slices"

	"github.com/weft/weft/runtime/plan"
)

// findResting works out which passes a frame can skip. If a plan that is played live has new shaders, its first frame
// also runs the inputs that a Switch hides, because a graphics driver may finish compiling a shader only when it runs.
func (l *loadedPlan) findResting(f Frame) {
	var watched []plan.Watchpoint
	for _, v := range f.Views {
		watched = append(watched, v.Watchpoint)
	}
	all := f.Optional || len(f.Passes) > 0 && len(l.plan.Watchpoints) > 1
	warmsUp := !l.drawn && !f.Await && l.plan.HasSwitch() && l.hasNewShaders()
	l.resting.Update(l.values, watched, all || warmsUp)
}

// hasNewShaders reports whether a pass that rests behind a Switch has a pipeline that has never run.
func (l *loadedPlan) hasNewShaders() bool {
	isNew := func(st step) bool { return !st.pipeline.hasRun }
	for i, steps := range l.passes {
		pass := &l.plan.Passes[i]
		if l.values.IsOn(pass.InSpan) && l.plan.AwaitsLaunch(pass) && slices.ContainsFunc(steps, isNew) {
			return true
		}
	}
	return false
}
