package engine

import (
	"slices"
	"time"

	"github.com/weft/weft/runtime/plan"
)

// reuses reports whether a frame may leave out passes whose results are kept. It may not if it looks at anything that a
// dataflow does not follow.
func (f *Frame) reuses() bool {
	return f.Reuse && !f.Tuned && f.Samples < 2 && len(f.Passes) == 0 && len(f.Buffers) == 0
}

// planReuse decides which passes run in the frame that has just been started, and which results it restores and stores.
// If the frame is timed, a pass that has never been timed runs in any case.
func (l *loadedPlan) planReuse(f Frame, jobs []viewJob, optional, timed bool) {
	e := l.engine
	if l.flow == nil {
		l.flow = newDataflow(l)
	}
	for i := range l.flow.passes {
		fp := &l.flow.passes[i]
		fp.scheduled = l.needsPass(i, jobs, optional) && l.isDue(&l.plan.Passes[i])
		_, hasTime := e.passTimes[fp.identity]
		isNew := slices.ContainsFunc(l.passes[i], func(st step) bool { return !st.pipeline.hasRun })
		fp.runs = fp.scheduled && (fp.hasEffects || isNew || timed && !hasTime)
	}
	var watched []plan.Watchpoint
	for _, out := range l.plan.Outputs {
		watched = append(watched, out.Picture)
	}
	for _, job := range jobs {
		watched = append(watched, job.Watchpoint)
	}
	l.flow.trace(l, watched)
	l.flow.prune(e.results.kept)
	l.flow.mostlyUnchanged = l.flow.isMostlyIn(e.results.previous)
	e.results.update(l, l.chooseResults(f.Snapshot || f.Again))
}

// isMostlyIn reports whether more than half of the frame's passes could be left out if those with some hashes were.
func (flow *dataflow) isMostlyIn(hashes map[contentHash]bool) bool {
	balance := 0
	for i := range flow.passes {
		if fp := &flow.passes[i]; hashes[fp.hash] && !fp.hasEffects {
			balance++
		} else if fp.scheduled {
			balance--
		}
	}
	return balance > 0
}

// isLeftOut reports whether the frame's reuse makes a pass needless.
func (flow *dataflow) isLeftOut(index int) bool {
	fp := &flow.passes[index]
	return !fp.runs && !fp.hasEffects
}

// recordCopies records the copies that restore or store the results of a pass.
func (l *loadedPlan) recordCopies(index int) (err error) {
	encoder := &l.engine.encoder
	for _, r := range l.flow.outputs(index) {
		texture := l.memory.textures[r.texture].read()
		switch {
		case r.restoreFrom != nil:
			err = encoder.CopyTexture(texture, r.restoreFrom.texture)
		case r.storeTo != nil:
			err = encoder.CopyTexture(r.storeTo.texture, texture)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// recallTimes gives each pass that was left out the time that it took when it last ran, and remembers those of the
// passes that were timed.
func (l *loadedPlan) recallTimes(times []time.Duration, timed []int) {
	e := l.engine
	for _, index := range timed {
		e.passTimes[l.flow.passes[index].identity] = times[index]
	}
	remembered := make(map[contentHash]time.Duration, len(times))
	for i := range l.flow.passes {
		fp := &l.flow.passes[i]
		if took, ok := e.passTimes[fp.identity]; ok {
			remembered[fp.identity] = took
			if fp.scheduled && !fp.runs {
				times[i] = took
			}
		}
	}
	e.passTimes = remembered
}
