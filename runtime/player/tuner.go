package player

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

const (
	// liveTime is how long after its last change a value still counts as being moved by hand.
	liveTime = 3 * time.Second
	// tuneDelay is how long a general plan must play before it is worth tuning.
	tuneDelay = 300 * time.Millisecond
)

// tuner keeps a tuned plan beside the general one, and builds another in the background whenever that would be
// faster. A tuned plan has most values compiled in. Those that are being moved stay live in it, and a change to
// any other goes back to the general plan at once.
type tuner struct {
	planner plan.Planner // belongs to the job of building

	general   *plan.Plan                // the plan that the next three fields are about
	since     time.Time                 // when that plan was first drawn
	changedAt map[plan.SlotID]time.Time // when each of its slots last changed
	gaveUp    bool                      // tuning it has failed, and is not tried again

	loaded   *tunedPlan       // nil if the engine has none that is valid
	building *tunedPlan       // nil if none is being built
	banned   *effects.Catalog // a catalog whose tuned shaders have crashed the engine
}

// tunedPlan is a tuned form of a general plan.
type tunedPlan struct {
	watchedPlan // set by the job; its plan is nil if the planner could not tune

	general  *plan.Plan
	tuning   plan.Tuning
	id       host.PlanID
	job      *job // plans and compiles it
	outdated bool // a value that is compiled in has changed
}

// valid reports whether the plan still draws the right pictures for the general plan that is loaded.
func (t *tunedPlan) valid(general *plan.Plan, shown []flat.Path) bool {
	return !t.outdated && t.general == general && slices.Equal(t.tuning.Shown, shown)
}

// tune brings the tuned plan up to date with a frame's changes. It returns the plan to draw that frame with, or nil
// for the general one.
func (m *machine) tune(changes []plan.Change, now time.Time) (*tunedPlan, error) {
	t := &m.tuner
	t.observe(m.loaded.plan, changes, now)
	want := m.wantedTuning(now)
	// The engine drops its tuned plan in a reset.
	if m.commands.reset || t.loaded != nil && !t.loaded.valid(t.general, want.Shown) {
		t.loaded = nil
	}
	if err := t.loadBuilt(m.process, want.Shown); err != nil {
		return nil, err
	}
	isBetter := t.loaded == nil || !maps.Equal(t.loaded.tuning.Live, want.Live)
	if m.playing && isBetter && now.Sub(t.since) > tuneDelay && m.canTune() {
		m.buildTuned(want)
	}
	if m.request.Passes.Node != "" {
		return nil, nil // The passes pane shows the passes as their author wrote them.
	}
	return t.loaded, nil
}

// tuneForDrag is called after a step of a drag that has changed most passes. While paused, only such a drag is worth
// compiling for. If few passes change, the general plan is faster, because it reuses the results of the others.
func (m *machine) tuneForDrag(now time.Time) {
	if !m.playing && m.tuner.loaded == nil && m.canTune() {
		m.buildTuned(m.wantedTuning(now))
	}
}

// wantedTuning describes the best tuned plan for the request.
func (m *machine) wantedTuning(now time.Time) plan.Tuning {
	want := plan.Tuning{
		Live:   m.tuner.liveSlots(m.loaded, now),
		Shown:  []flat.Path{flat.PathOf(m.request.Viewer.Node), flat.PathOf(m.request.Viewer.Compare)},
		Budget: plan.BackgroundBudget,
	}
	for _, id := range m.request.outputNodes() {
		want.Shown = append(want.Shown, flat.PathOf(id))
	}
	return want
}

// canTune reports whether a tuned plan may be started now.
func (m *machine) canTune() bool {
	t := &m.tuner
	return m.state == running && t.building == nil && !t.gaveUp && t.banned != m.request.Catalog
}

// buildTuned plans and compiles a tuned plan in the background.
func (m *machine) buildTuned(tuning plan.Tuning) {
	built := &tunedPlan{general: m.loaded.plan, tuning: tuning, id: m.newPlanID()}
	planner := &m.tuner.planner
	process := m.process
	doc := m.loaded.doc
	catalog := m.loaded.catalog
	options := m.loaded.options
	options.Tune = &built.tuning
	built.job = m.startJob(func() error {
		p, _ := planner.Compile(doc, catalog, options)
		if p == nil || !p.Tuned {
			return nil
		}
		built.watchedPlan = newWatchedPlan(p)
		return process.Prepare(built.id, p)
	})
	m.tuner.building = built
}

// observe notes which general plan draws a frame, and which of its values change in that frame.
func (t *tuner) observe(general *plan.Plan, changes []plan.Change, now time.Time) {
	if general != t.general {
		t.general = general
		t.since = now
		t.changedAt = map[plan.SlotID]time.Time{}
		t.gaveUp = false
	}
	for _, c := range changes {
		if c.Patch != nil {
			continue // It changes only values that move, and those are never compiled in.
		}
		t.changedAt[c.Slot] = now
		for _, tuned := range []*tunedPlan{t.loaded, t.building} {
			if tuned != nil && !tuned.tuning.Live[c.Slot] {
				tuned.outdated = true
			}
		}
	}
}

// liveSlots returns the slots that a tuned plan should leave free to change: those that changed lately, and those
// that a scene or a launch would change, so that neither needs a new plan.
func (t *tuner) liveSlots(l *loadedPlan, now time.Time) map[plan.SlotID]bool {
	live := map[plan.SlotID]bool{}
	for slot, at := range t.changedAt {
		if now.Sub(at) < liveTime {
			live[slot] = true
		}
	}
	for slot := range l.sceneSlots {
		live[slot] = true
	}
	for _, slot := range l.plan.SwitchSlots() {
		live[slot] = true
	}
	return live
}

// loadBuilt loads the plan that was being built, if it is ready and still valid. Its only error is a crash.
func (t *tuner) loadBuilt(process engineProcess, shown []flat.Path) error {
	built := t.building
	if built == nil || !built.job.done {
		return nil
	}
	t.building = nil
	if built.general != t.general {
		return nil
	}
	err := built.job.err
	if err == nil && built.plan != nil {
		if !built.valid(t.general, shown) {
			return nil
		}
		_, err = process.LoadPrepared(built.id)
		if err == nil {
			t.loaded = built
			return nil
		}
	}
	t.giveUp()
	if _, crashed := errors.AsType[*host.Crash](err); crashed {
		return tuningError{err}
	}
	return nil
}

// busy reports whether a tuned plan is still being planned or compiled.
func (t *tuner) busy() bool { return t.building != nil && !t.building.job.done }

// giveUp stays with the general plan until there is a new one.
func (t *tuner) giveUp() {
	t.loaded = nil
	t.gaveUp = true
}
