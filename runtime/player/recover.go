package player

import (
	"errors"
	"slices"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/host"
)

// maxCrashes is how often in a row the engine may die, with no effect to blame, before the player
// waits for an edit.
const maxCrashes = 3

// maxOutputHold is how long the outputs wait for clips and streams after a crash.
const maxOutputHold = 2 * time.Second

// tuningError is an error in compiling, loading or drawing a tuned plan. The effects as written may still be sound.
type tuningError struct{ error }

func (e tuningError) Unwrap() error { return e.error }

// recovery is what the machine remembers in order to recover from errors.
type recovery struct {
	crashes int                   // since the last frame
	notice  diag.List             // tells of a restart that no effect is blamed for, until the next edit
	edited  map[graph.NodeID]bool // the nodes whose values have changed since the last frame
	resume  state                 // what an edit leads to from the state failed
	// switches are those of the cameras and the streams that were on in the last frame.
	switches map[graph.NodeID]string
	// After a crash, the outputs keep their last pictures while clips and streams are opened again. The time that they
	// wait for that starts with the new engine's first frame.
	holdsOutputs bool
	holdEnds     time.Time
}

// followHold ends the hold on the outputs once a frame is whole, or has been waited for long enough. It reports whether
// the outputs have missed that frame.
func (r *recovery) followHold(blank bool, now time.Time) (missed bool) {
	if !r.holdsOutputs {
		return false
	}
	if r.holdEnds.IsZero() {
		r.holdEnds = now.Add(maxOutputHold)
	}
	r.holdsOutputs = blank && now.Before(r.holdEnds)
	return true
}

// switchOnAgain has a new engine switch on the cameras and the streams that the old one had on.
func (m *machine) switchOnAgain() {
	for id, name := range m.recovery.switches {
		if !slices.Contains(m.commands.pulses, Param{id, name}) {
			m.commands.pulses = append(m.commands.pulses, Param{id, name})
		}
	}
}

// noteEdits records the nodes that differ between two versions of a document.
func (r *recovery) noteEdits(before, after *graph.Document) {
	if r.edited == nil {
		r.edited = map[graph.NodeID]bool{}
	}
	for id, n := range after.Nodes {
		if n != before.Nodes[id] {
			r.edited[id] = true
		}
	}
}

// onlyEdited returns the node whose values have changed since the last frame, or "" unless there is exactly one.
func (r *recovery) onlyEdited() graph.NodeID {
	if len(r.edited) == 1 {
		for id := range r.edited {
			return id
		}
	}
	return ""
}

// recover deals with an error of a turn, and reports whether another turn is worth trying.
func (m *machine) recover(err error) bool {
	m.thumbnails.outdate() // The frame may have been chosen to refresh some, and has not.
	crash, crashed := errors.AsType[*host.Crash](err)
	_, tuning := errors.AsType[tuningError](err)
	if tuning && !crashed {
		return true // Drawing the general plan will show whether an effect is at fault.
	}
	if faults, ok := errors.AsType[diag.List](err); ok {
		return m.disableNodes(faults)
	}

	// Anything else, such as a lost device, may work in a new process.
	interrupted := m.stopEngine()
	m.recovery.crashes++
	if crashed {
		if faults := m.blame(crash, tuning); faults != nil {
			m.recovery.notice = nil
			return m.disableNodes(faults)
		}
	}
	if m.recovery.crashes >= maxCrashes {
		m.recovery.notice = nil
		return false
	}
	if !interrupted {
		const format = "%v; it was started again, and so were simulations"
		m.recovery.notice = diag.List{diag.Warningf(diag.Span{}, "engine-restart", format, err)}
	}
	return true
}

// blame decides what caused a crash. If that may be an output window or tuning, the player does without it from
// now on. Otherwise blame returns the faults of the effects that were at work, if there were any. A new engine runs
// each pass alone at first, so a crash that comes again names its effect.
func (m *machine) blame(crash *host.Crash, tuning bool) diag.List {
	mayBeTuning := !crash.Killed && !crash.Activity.IsScript() && (tuning || m.tuner.building != nil)
	switch {
	case m.window.refuse(m.request.windows(), crash):
		m.recovery.crashes--
	case mayBeTuning && m.tuner.banned != m.request.Catalog:
		m.tuner.banned = m.request.Catalog
	case !crash.Killed || m.recovery.crashes > 1:
		edited := m.recovery.onlyEdited()
		m.recovery.edited = nil
		return m.failures.faultsOfCrash(crash, edited)
	}
	return nil
}

// disableNodes keeps the nodes that faults name out of the next plan. It reports false if that changes nothing.
func (m *machine) disableNodes(faults diag.List) bool {
	if !m.failures.add(faults) {
		return false
	}
	if m.loaded != nil {
		// A plan that is still compiling has those nodes too, so it is dropped.
		m.loaded.outdated = true
		m.next = nil
		m.state = running
	}
	return true
}

// stopEngine leads from any state to stopped. It reports whether the player itself had already killed the engine.
func (m *machine) stopEngine() (interrupted bool) {
	interrupted = m.engine.discard()
	m.switchOnAgain()
	m.recovery.holdsOutputs = len(m.recovery.switches)+len(m.status.ClipLengths) > 0
	m.recovery.holdEnds = time.Time{}
	m.unload()
	m.process = nil
	m.window.held = nil
	m.state = stopped
	return interrupted
}

// restart leads from any state to stopped, and forgets all that may have been the fault of the old adapter.
func (m *machine) restart() {
	m.stopEngine()
	m.failures.clear()
	m.tuner.banned = nil
	m.window = outputWindows{}
	m.recovery = recovery{}
}

// fail leads from any state to failed.
func (m *machine) fail() {
	m.recovery.resume = m.state
	m.state = failed
	// The next edit may bring another project, whose cameras and streams must stay off.
	m.recovery.switches = nil
	m.commands.pulses = nil
}

// resume follows an edit. It leads from failed back to the state in which the error came.
func (m *machine) resume() {
	if m.state == failed {
		m.state = m.recovery.resume
	}
	// The notice of a restart stays until one frame has shown it.
	if m.recovery.crashes == 0 {
		m.recovery.notice = nil
	}
}
