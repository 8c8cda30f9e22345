package engine

import (
	"slices"

	"github.com/weft/weft/runtime/gpu"
)

// update computes the values of a frame, runs the scripts, updates the feeds and uploads the uniforms.
func (l *loadedPlan) update(f Frame) error {
	l.values.Apply(f.Changes)
	l.values.Advance(f.Clock)
	l.findResting(f)
	for _, script := range l.scripts {
		if err := script.update(l, f); err != nil {
			return err
		}
	}
	if err := l.updateFeeds(f); err != nil {
		return err
	}
	return l.uploadUniforms()
}

func (l *loadedPlan) uploadUniforms() error {
	if l.memory.uniforms == nil {
		return nil
	}
	return l.memory.uniforms.Write(l.values.Bytes())
}

// startFrame prepares all state for the start of a frame.
func (l *loadedPlan) startFrame(f Frame) error {
	e := l.engine
	if err := l.memory.startFrame(e, f); err != nil {
		return err
	}
	l.inits.syncSnapshots(f.Again && e.frameHeld)
	e.frameHeld = f.Snapshot || f.Again
	e.renderer.NextFrame()
	l.clock = f.Clock
	l.again = f.Again
	return l.restartLaunched()
}

// passesPerSubmit divides a large frame, so that the GPU starts on it while the rest is being recorded.
const passesPerSubmit = 256

// recordFrame records the passes and the views of a frame. The jobs must be in the order of their watchpoints.
// The timer may be nil.
func (l *loadedPlan) recordFrame(f Frame, jobs []viewJob, buffers bufferReader, timer *gpu.Timer) error {
	if err := l.startFrame(f); err != nil {
		return err
	}
	isOptional := func(job viewJob) bool { return job.Watchpoint.Optional }
	optional := f.Optional || needsOptional(l.plan, f) || slices.ContainsFunc(jobs, isOptional)
	reuses := f.reuses()
	if reuses {
		l.planReuse(f, jobs, optional, timer != nil)
	}
	unsubmitted := 0
	for i := 0; ; i++ {
		if err := l.runProbes(f, i); err != nil {
			return err
		}
		if i == l.plan.MainOutput().Picture.At {
			if err := l.engine.post.record(l, f); err != nil {
				return err
			}
		}
		for ; len(jobs) > 0 && jobs[0].Watchpoint.At == i; jobs = jobs[1:] {
			if err := jobs[0].record(l); err != nil {
				return err
			}
		}
		if err := buffers.record(l, i); err != nil {
			return err
		}
		if i == len(l.passes) {
			l.drawn = true
			return l.engine.encoder.FetchMarks(timer)
		}
		times := 0
		if l.needsPass(i, jobs, optional) && (!reuses || !l.flow.isLeftOut(i)) {
			times = l.runCount(&l.plan.Passes[i])
		}
		err := l.recordTimed(i, times, timer)
		if err == nil && reuses {
			err = l.recordCopies(i)
		}
		unsubmitted += min(times, 1)
		if err == nil && unsubmitted == passesPerSubmit {
			unsubmitted = 0
			// The CPU driver holds much memory for each pass that waits, and it runs on these same cores.
			err = l.engine.submitPart(l.engine.device.Adapter.Software)
		}
		if err != nil {
			return err
		}
	}
}

// recordTimed records a pass a number of times, between two marks of the timer, which may be nil.
func (l *loadedPlan) recordTimed(index, times int, timer *gpu.Timer) error {
	if times == 0 || timer == nil {
		return l.recordPass(l.passes[index], times)
	}
	e := l.engine
	e.timed = append(e.timed, index)
	if err := e.encoder.Mark(timer); err != nil {
		return err
	}
	if err := l.recordPass(l.passes[index], times); err != nil {
		return err
	}
	return e.encoder.Mark(timer)
}

// recordPass records all the steps of a pass, a number of times.
func (l *loadedPlan) recordPass(steps []step, times int) error {
	for range times {
		for i := range steps {
			st := &steps[i]
			if l.skips != nil && l.skips(st) {
				continue
			}
			record := (*loadedPlan).recordAlone
			if st.pipeline.hasRun {
				record = (*loadedPlan).recordStep
			}
			if err := record(l, st); err != nil {
				return err
			}
			for _, t := range st.swaps {
				t.afterWrite(times > 1)
			}
			for _, b := range st.pools {
				b.used = true
			}
		}
	}
	return nil
}

// needsPass reports whether a frame needs a pass. The jobs are the views that have not been recorded yet.
func (l *loadedPlan) needsPass(index int, jobs []viewJob, optional bool) bool {
	pass := &l.plan.Passes[index]
	switch {
	case l.resting.Rests(index):
		return false
	case pass.Still:
		return !l.drawn
	case pass.Thumbnail:
		return slices.ContainsFunc(jobs, func(job viewJob) bool { return job.Watchpoint.At == index+1 })
	default:
		return optional || !pass.Optional
	}
}
