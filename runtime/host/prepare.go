package host

import (
	"errors"
	"fmt"
	"sync"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
)

// PlanID names a plan that has been sent to the engine. The caller chooses it, and gives each plan a higher one.
type PlanID int

// NumberedPlan is a plan with its ID. It is exported only because net/rpc requires that.
type NumberedPlan struct {
	ID   PlanID
	Plan *plan.Plan
}

// Prepare sends a plan to the engine, which compiles its shaders and keeps it for LoadPrepared. Frames can be drawn
// meanwhile. The engine keeps only the newest general plan and the newest tuned one, so a plan that is never
// loaded needs no clearing up. A general plan does not wait for an older tuned one, whose call then fails.
func (p *Process) Prepare(id PlanID, pl *plan.Plan) error {
	_, err := engineCall(p, "Prepare", NumberedPlan{id, pl})
	return err
}

// LoadPrepared loads a plan that Prepare has sent. A general plan becomes the current one, as with Load. A tuned
// plan is held beside the current one: see engine.Engine.LoadTuned.
func (p *Process) LoadPrepared(id PlanID) (Reply, error) { return engineCall(p, "LoadPrepared", id) }

// Prepare is the child's side of Process.Prepare.
func (s *Service) Prepare(p NumberedPlan, reply *Reply) error {
	s.prepared.put(p)
	s.compiling.Lock()
	defer s.compiling.Unlock()
	e := s.opened.Load()
	if e == nil {
		// Nothing is being drawn yet, so loading the plan may as well compile it.
		return s.Open(true, reply)
	}
	wanted := func() bool { return !s.prepared.supersedes(p) }
	e.PrepareWhile(p.Plan, wanted)
	if !wanted() {
		return errors.New("a newer plan has taken the place of the one that was tuned")
	}
	return nil
}

// LoadPrepared is the child's side of Process.LoadPrepared.
func (s *Service) LoadPrepared(id PlanID, reply *Reply) error {
	p := s.prepared.take(id)
	if p == nil {
		return fmt.Errorf("the engine holds no prepared plan with the ID %d", id)
	}
	if p.Tuned {
		return s.with(reply, func(e *engine.Engine) error { return e.LoadTuned(p) })
	}
	return s.Load(p, reply)
}

// preparedPlans holds the plans that the child has been sent and has not yet loaded.
type preparedPlans struct {
	mu      sync.Mutex
	general NumberedPlan
	tuned   NumberedPlan
}

// put keeps a plan, unless a newer one of its kind has arrived first.
func (pp *preparedPlans) put(p NumberedPlan) {
	pp.mu.Lock()
	defer pp.mu.Unlock()
	held := &pp.general
	if p.Plan.Tuned {
		held = &pp.tuned
	}
	if p.ID >= held.ID {
		*held = p
	}
}

// supersedes reports whether a plan is tuned from a general one that is no longer the newest.
func (pp *preparedPlans) supersedes(p NumberedPlan) bool {
	pp.mu.Lock()
	defer pp.mu.Unlock()
	return p.Plan.Tuned && pp.general.ID > p.ID
}

// take removes and returns the plan with an ID. It returns nil if there is none.
func (pp *preparedPlans) take(id PlanID) *plan.Plan {
	pp.mu.Lock()
	defer pp.mu.Unlock()
	for _, held := range []*NumberedPlan{&pp.general, &pp.tuned} {
		if held.ID == id && held.Plan != nil {
			p := held.Plan
			held.Plan = nil
			return p
		}
	}
	return nil
}
