package player

import (
	"time"

	"github.com/weft/weft/runtime/plan"
)

// pins follows the defines and sizes that a formula or a curve moves. Each new value of one takes a new plan.
type pins struct {
	values  plan.Pins // for the next plan
	watch   *plan.PinWatch
	watched *plan.Plan

	// request is the request for which a plan with other pins is on its way. Its Doc is nil if there is none.
	request Request
	frame   int  // the frame for which that plan was last asked for
	wrong   bool // the plan does not serve for the frame that was last checked
}

// checkPins reports whether the loaded plan serves for a frame. If not, it asks for a plan that does.
func (m *machine) checkPins(clock plan.Clock, changes []plan.Change) bool {
	p := &m.pins
	if p.watched != m.loaded.plan {
		watch := plan.NewPinWatch(m.loaded.plan)
		watch.Continue(p.watch)
		p.watch = watch
		p.watched = m.loaded.plan
	}
	p.wrong = false
	if p.watch == nil {
		return true
	}
	values := p.watch.Check(clock, changes, m.hub.Inputs(clock))
	p.wrong = values != nil
	if p.wrong && m.state == running {
		p.values = values
		p.request = m.request
		m.loaded.outdated = true
		m.send(func(*input) {})
	}
	return !p.wrong
}

// awaitsPins is checkPins for a frame that must be exact. It reports whether the frame is to wait for another plan.
// A frame waits only once, because live input may have moved the pins again by then.
func (m *machine) awaitsPins(clock plan.Clock, changes []plan.Change, waited bool) bool {
	if m.checkPins(clock, changes) || waited && m.pins.frame == clock.Frame || m.state != running {
		return false
	}
	m.pins.frame = clock.Frame
	m.simulation.behind = true
	m.playhead.held = false
	m.playhead.due = time.Time{}
	return true
}
