package player

import (
	"math"
	"slices"
	"time"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

const (
	// checkpointBudget is how many bytes of GPU memory the checkpoints may take.
	checkpointBudget = 1 << 30
	maxCheckpoints   = 512
	// checkpointSeconds is the time between two checkpoints while they fit in the budget.
	checkpointSeconds = 0.5
	// simulationSlice is how long a turn runs a simulation before it shows how far that has come, and takes new input.
	simulationSlice = 100 * time.Millisecond
	// settlingFrames is how many frames a simulation may take as long as it needs, while the driver compiles shaders.
	settlingFrames = 3
)

// inexact is the simulation's next frame while its state is not what an export would have.
const inexact = -1

// simulation tracks whether the engine's state is what an export would have, and which checkpoints the engine holds.
// Its zero value suits a new engine.
type simulation struct {
	next     int   // the frame that would follow the state in an export, or inexact
	saved    []int // the frames that have checkpoints, in order
	dropped  []int // the checkpoints that the engine has yet to be told to drop
	capacity int   // how many checkpoints fit in the budget
	behind   bool  // the state is still on its way to the playhead
}

// outdate notes that something has changed which an export would have had from its start.
func (s *simulation) outdate(p *plan.Plan) {
	if s.next != 0 {
		s.next = inexact
	}
	s.dropCheckpoints(p)
}

// dropCheckpoints gives up all checkpoints, and works out how many of a plan's will fit.
func (s *simulation) dropCheckpoints(p *plan.Plan) {
	s.dropped = append(s.dropped, s.saved...)
	s.saved = nil
	s.capacity = 0
	if !p.HiddenState {
		s.capacity = int(min(checkpointBudget/max(p.StateBytes(), 1), maxCheckpoints))
	}
}

// route returns the frame from which the target is reached soonest, and whether the state must be restored for it.
func (s *simulation) route(target int) (start int, restore bool) {
	if later, _ := slices.BinarySearch(s.saved, target+1); later > 0 {
		start = s.saved[later-1]
	}
	if s.next >= start && s.next <= target {
		return s.next, false
	}
	return start, true
}

// step notes that a frame is to be drawn from exact state, and returns what is to be done with checkpoints before it.
// The frame lapStart always gets a checkpoint, because every lap goes back there.
func (s *simulation) step(clock plan.Clock, restore bool, lapStart int) engine.Checkpoints {
	frame := clock.Frame
	s.next = frame + 1
	spacing := max(int(math.Round(checkpointSeconds*clock.FPS)), 1)
	at, found := slices.BinarySearch(s.saved, frame)
	save := frame > 0 && s.capacity > 0 && !found && (frame%spacing == 0 || frame == lapStart)
	if save {
		s.saved = slices.Insert(s.saved, at, frame)
	}
	if len(s.saved) > s.capacity {
		s.evict(frame, lapStart)
	}
	return engine.Checkpoints{Restore: restore, Save: save}
}

// evict drops the checkpoint that leaves the smallest gap, so that the rest stay evenly spread. It never drops the
// newest, and drops the last one or that of the lap's start only if there is no other.
func (s *simulation) evict(newest, lapStart int) {
	chosen := -1
	smallest := math.MaxInt
	before := 0
	for i, frame := range s.saved {
		gap := math.MaxInt - 1
		if i+1 < len(s.saved) && frame != lapStart {
			gap = s.saved[i+1] - before
		}
		if gap < smallest && frame != newest {
			chosen = i
			smallest = gap
		}
		before = frame
	}
	s.forget(s.saved[chosen])
}

func (s *simulation) forget(frame int) {
	s.saved = slices.DeleteFunc(s.saved, func(saved int) bool { return saved == frame })
	s.dropped = append(s.dropped, frame)
}

// pace returns what the player is to do if it is late for the next frame.
func (m *machine) pace() pace {
	switch {
	case m.caching:
		return everyFrame
	case !m.loaded.plan.Simulates || m.simulation.next != m.playhead.frame+1:
		return keepTime
	case m.playhead.frame < settlingFrames, !lapOf(m.loaded.doc).endless && !m.hub.Audible():
		return everyFrame
	}
	return catchUp
}

// simulateUpTo brings the simulations to the state in which an export would start the frame of a run, if the playhead
// has jumped or their state is still exact. If that takes too long, it changes the run to the frame that has been
// reached. It reports false if the run is not to be drawn, because it waits for a new plan.
func (m *machine) simulateUpTo(run *host.Run, jumped bool) (ready bool, err error) {
	s := &m.simulation
	waited := s.behind
	s.behind = false
	target := run.Clock.Frame
	follows := s.next != inexact && run.Clock.Carried == 0 && s.next == target-run.WarmUpFrames
	if !m.loaded.plan.Simulates || !jumped && (run.Again || !follows) {
		if !run.Again {
			s.next = inexact
		}
		if m.caching {
			return !m.awaitsPins(run.Clock, run.Changes, waited), nil
		}
		m.checkPins(run.Clock, run.Changes)
		return true, nil
	}
	run.Again = false
	run.WarmUpFrames = 0
	run.Clock.Dropped = 0
	deadline := m.clock.Now().Add(simulationSlice)
	lapStart := lapOf(m.loaded.doc).first
	frame, restore := s.route(target)
	for ; ; frame++ {
		clock := run.Clock
		clock.Frame = frame
		if m.awaitsPins(clock, run.Changes, waited) {
			return false, nil
		}
		if frame == target || !m.clock.Now().Before(deadline) {
			break
		}
		// Waiting for each frame is what lets the deadline be kept.
		earlier := host.Run{Idle: true}
		earlier.Clock = plan.Clock{Frame: frame, FPS: clock.FPS}
		earlier.Changes = run.Changes
		earlier.Inputs = m.hub.Inputs(earlier.Clock)
		earlier.Tuned = run.Tuned
		earlier.Await = true
		earlier.Optional = m.request.Viewer.Node != "" && m.request.Viewer.Node != m.loaded.doc.Output
		earlier.Checkpoints = s.step(earlier.Clock, restore, lapStart)
		if _, err := m.drawRun(earlier); err != nil {
			return false, err
		}
		run.Changes = nil
		restore = false
	}
	run.Clock.Frame = frame
	run.Checkpoints = s.step(run.Clock, restore, lapStart)
	// A live show never waits for a clip. Its state is then inexact if the clip is late.
	run.Await = run.Await || jumped || !lapOf(m.loaded.doc).endless
	if frame < target {
		s.behind = true
		run.Snapshot = false
		m.playhead.held = false
		m.playhead.due = time.Time{}
		m.send(func(*input) {})
	}
	return true, nil
}

// noteDrawn takes in what the engine says of a run.
func (s *simulation) noteDrawn(run host.Run, reply host.Reply) {
	if reply.Unsaved {
		s.forget(run.Clock.Frame)
		s.capacity = len(s.saved)
	}
	if reply.Pending && !run.Await && !run.Again {
		s.next = inexact
	}
}
