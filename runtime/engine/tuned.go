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
	next := newStage(e, p)
	next.values.Follow(e.current.values)
	err := next.prepare(e.current)
	if err == nil {
		next, e.tuned = e.tuned, next
	}
	if next != nil {
		_ = next.release(e.current, e.tuned) // every script stays with the current stage
	}
	e.forgetSources()
	e.pipelines.trim(e.current, e.tuned)
	return err
}

// stageFor returns the stage that draws a frame, and passes the frame's changes to the other.
func (e *Engine) stageFor(f Frame) (*stage, error) {
	s, other := e.current, e.tuned
	if f.Tuned {
		s, other = other, s
	}
	if s == nil {
		return nil, errors.New("no plan is loaded")
	}
	if other != nil {
		other.values.Apply(f.Changes)
	}
	return s, nil
}

// rehearseAside draws one frame of a plan on a device of its own. The CPU driver compiles a shader when it
// is first drawn, which would stop the picture; this leaves the result in the driver's cache instead.
func (e *Engine) rehearseAside(p *plan.Plan) {
	if slices.ContainsFunc(p.Passes, func(pass plan.Pass) bool { return pass.Kind == plan.GoPass }) {
		return // such a pass is started once
	}
	doing := func(a Activity) {
		a.Background = true
		e.opts.Doing(a)
	}
	understudy, err := New(Options{Doing: doing})
	if err != nil {
		return
	}
	defer understudy.Close()
	silent := *p
	silent.Nodes = slices.Clone(p.Nodes)
	for i := range silent.Nodes {
		silent.Nodes[i].Hooks = nil
	}
	if _, err := understudy.Load(&silent); err != nil {
		return
	}
	frame := Frame{Clock: plan.Clock{FPS: 1}}
	for _, tap := range p.Taps {
		view := View{Tap: tap}
		view.Size.X, view.Size.Y = 1, 1
		frame.Views = append(frame.Views, view)
	}
	_, _ = understudy.Draw(frame) // a fault comes again when the plan is loaded
}
