package engine

import (
	"errors"
	"slices"

	"github.com/weft/weft/runtime/plan"
)

// LoadTuned holds a tuned form of the current plan beside it, for the frames that ask for that.
// The two share their state and their values. It lasts until the next Load, LoadTuned or Reset.
func (e *Engine) LoadTuned(p *plan.Plan) error {
	if e.current == nil || len(p.Slots) != len(e.current.plan.Slots) {
		return errors.New("the tuned plan is not a form of the current one")
	}
	next := newLoadedPlan(e, p)
	next.values.CopyParams(e.current.values)
	err := next.prepare(e.current)
	if err == nil {
		next, e.tuned = e.tuned, next
	}
	if next != nil {
		_ = next.release(e.current, e.tuned) // every script stays with the current loaded plan
	}
	e.forgetSources()
	e.pipelines.trim(e.current, e.tuned)
	return err
}

// planFor returns the loaded plan that draws a frame, and passes the frame's changes to the other.
func (e *Engine) planFor(f Frame) (*loadedPlan, error) {
	l, other := e.current, e.tuned
	if f.Tuned {
		l, other = other, l
	}
	if l == nil {
		return nil, errors.New("no plan is loaded")
	}
	if other != nil {
		other.values.Apply(f.Changes)
	}
	return l, nil
}

// warmDriverCache draws one frame of a plan on a device of its own. The CPU driver compiles a shader when it
// is first drawn, which would stop the picture; this leaves the result in the driver's cache instead.
func (e *Engine) warmDriverCache(p *plan.Plan) {
	if slices.ContainsFunc(p.Passes, isGoCall) {
		return // such a pass is started once
	}
	doing := func(a Activity) {
		a.Background = true
		e.opts.Doing(a)
	}
	scratch, err := New(Options{Doing: doing})
	if err != nil {
		return
	}
	defer scratch.Close()
	silent := *p
	silent.Nodes = slices.Clone(p.Nodes)
	for i := range silent.Nodes {
		silent.Nodes[i].Hooks = nil
	}
	if _, err := scratch.Load(&silent); err != nil {
		return
	}
	frame := Frame{Clock: plan.Clock{FPS: 1}}
	for _, point := range p.Watchpoints {
		view := View{Watchpoint: point}
		view.Size.X, view.Size.Y = 1, 1
		frame.Views = append(frame.Views, view)
	}
	_, _ = scratch.Draw(frame) // a fault comes again when the plan is loaded
}
