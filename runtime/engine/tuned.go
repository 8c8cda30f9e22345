package engine

import (
	"errors"
	"image"
	"slices"

	"github.com/weft/weft/runtime/plan"
)

// LoadTuned loads a tuned form of the current plan beside it. Frames that set Tuned are drawn with it.
// The two plans share their state and their values. The tuned one lasts until the next Load, LoadTuned or Reset.
func (e *Engine) LoadTuned(p *plan.Plan) error {
	if e.current == nil || len(p.Slots) != len(e.current.plan.Slots) {
		return errors.New("the tuned plan is not a form of the current one")
	}
	next := newLoadedPlan(e, p)
	next.values.CopyParams(e.current.values)
	err := next.prepare(e.current)
	unused := next
	if err == nil {
		unused = e.tuned
		e.tuned = next
	}
	if unused != nil {
		_ = unused.release(e.current, e.tuned) // No hook runs, because the current plan has the same scripts.
	}
	e.dropBindings()
	e.pipelines.trim(e.current, e.tuned)
	return err
}

// planFor returns the loaded plan that draws a frame. It applies the frame's changes to the other loaded plan.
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

// warmDriverCache runs each pipeline of a plan once, on a device of its own. The CPU driver compiles a shader when it
// is first drawn, which would stop the picture; this leaves the result in the driver's cache instead.
func (e *Engine) warmDriverCache(p *plan.Plan, wanted func() bool) {
	if !wanted() || slices.ContainsFunc(p.Passes, isGoCall) {
		return // A pass that is written in Go must not be started a second time.
	}
	onActivity := func(a Activity) {
		a.Background = true
		e.opts.OnActivity(a)
	}
	scratch, err := New(Options{OnActivity: onActivity})
	if err != nil {
		return
	}
	defer scratch.Close()
	scratch.compileWhile(p, false, wanted)
	if !wanted() {
		return
	}
	withoutHooks := *p
	withoutHooks.Nodes = slices.Clone(p.Nodes)
	for i := range withoutHooks.Nodes {
		withoutHooks.Nodes[i].Hooks = nil
	}
	if _, err := scratch.Load(&withoutHooks); err != nil {
		return
	}
	scratch.current.skips = func(st *step) bool { return st.pipeline.hasRun || !wanted() }
	frame := Frame{Clock: plan.Clock{FPS: 1}}
	for _, point := range p.Watchpoints {
		view := View{Watchpoint: point}
		view.Size = image.Pt(1, 1)
		frame.Views = append(frame.Views, view)
	}
	_, _ = scratch.Draw(frame) // The same fault is reported when the plan is really loaded.
}
