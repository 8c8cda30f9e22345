package engine

import (
	"slices"

	"github.com/weft/weft/runtime/gpu"
)

// update brings the values to a frame and uploads the uniforms.
func (l *loadedPlan) update(f Frame) error {
	l.values.Apply(f.Changes)
	l.values.Advance(f.Clock)
	for _, script := range l.scripts {
		if err := script.update(l, f); err != nil {
			return err
		}
	}
	if err := l.memory.updateFeeds(l.values, f); err != nil {
		return err
	}
	return l.upload()
}

func (l *loadedPlan) upload() error {
	if l.memory.uniforms == nil {
		return nil
	}
	return l.memory.uniforms.Write(l.values.Bytes())
}

// startFrame brings all state to where a frame begins.
func (l *loadedPlan) startFrame(f Frame) error {
	e := l.engine
	if err := l.memory.startFrame(e, f); err != nil {
		return err
	}
	l.inits.syncSnapshots(f.Again && e.holding)
	e.holding = f.Hold || f.Again
	e.renderer.NextFrame()
	l.clock = f.Clock
	l.again = f.Again
	return nil
}

// encode records a frame. jobs are in the order of their watchpoints, and timer may be nil.
func (l *loadedPlan) encode(f Frame, jobs []viewJob, timer *gpu.Timer) error {
	if err := l.startFrame(f); err != nil {
		return err
	}
	optional := needsOptional(l.plan, f) || slices.ContainsFunc(jobs, func(job viewJob) bool { return job.Watchpoint.Optional })
	encoder := &l.engine.encoder
	for i := 0; ; i++ {
		if i == l.plan.MainOutput().Picture.At {
			if err := l.engine.post.run(l, f); err != nil {
				return err
			}
		}
		for ; len(jobs) > 0 && jobs[0].Watchpoint.At == i; jobs = jobs[1:] {
			if err := jobs[0].encode(l); err != nil {
				return err
			}
		}
		if i == len(l.passes) {
			l.drawn = true
			return encoder.FetchMarks(timer)
		}
		times := 0
		if l.wanted(i, jobs, optional) {
			times = l.runs(&l.plan.Passes[i])
		}
		err := encoder.Mark(timer)
		if err == nil {
			err = l.run(l.passes[i], times)
		}
		if err == nil {
			err = encoder.Mark(timer)
		}
		if err != nil {
			return err
		}
	}
}

// run records a pass, with those that complete it, a number of times.
func (l *loadedPlan) run(steps []step, times int) error {
	for range times {
		for i := range steps {
			st := &steps[i]
			record := (*loadedPlan).recordAlone
			if st.pipeline.hasRun {
				record = (*loadedPlan).record
			}
			if err := record(l, st); err != nil {
				return err
			}
			for _, t := range st.swaps {
				t.wrote(times > 1)
			}
			for _, b := range st.pools {
				b.used = true
			}
		}
	}
	return nil
}

// wanted reports whether a frame needs a pass. jobs are the views still to come.
func (l *loadedPlan) wanted(index int, jobs []viewJob, optional bool) bool {
	switch pass := &l.plan.Passes[index]; {
	case pass.Still:
		return !l.drawn
	case pass.Thumbnail:
		return slices.ContainsFunc(jobs, func(job viewJob) bool { return job.Watchpoint.At == index+1 })
	default:
		return optional || !pass.Optional
	}
}
