package player

import (
	"fmt"
	"slices"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/plan"
)

// state says how far the engine is from drawing the request.
//
//	stopped ──start──> empty ──plan and load──> running <──load── compiling
//	                                               └──────plan──────^
//
// From any state, an effect's fault leads to a new plan without that effect, and a crash leads to stopped. What
// neither can cure leads to failed. See recover.go.
type state int

const (
	stopped   state = iota // There is no engine process.
	empty                  // The engine is open, and has no plan to draw.
	running                // The engine has a plan for the request.
	compiling              // The engine draws the old plan while it compiles the shaders of a new one.
	failed                 // Nothing can be drawn. The player waits for an edit.
)

func (s state) String() string {
	return [...]string{"stopped", "empty", "running", "compiling", "failed"}[s]
}

const (
	// quickCompile is the least that a frame waits for a new plan. Most edits compile nothing, so after this short wait
	// the frame can already show the edit.
	quickCompile = period / 2
	// asyncInitPoll is how often a paused player redraws while the engine has more to show.
	asyncInitPoll = 100 * time.Millisecond
)

// machine is the player's policy. It belongs to the loop's goroutine. It reads the time only from its clock, and
// reaches the GPU only through its supervisor's engineProcess.
type machine struct {
	clock  clock
	engine *supervisor
	hub    *live.Hub
	send   func(func(*input)) // changes the input of the next turn and asks for that turn, from any goroutine

	state   state
	process engineProcess // nil when stopped
	traits  plan.Traits   // of the process's adapter
	loaded  *loadedPlan   // nil when stopped or empty
	next    *nextPlan     // nil unless compiling

	request  Request
	playing  bool
	caching  bool
	commands commands // those that wait for a frame

	expander   graph.Expander
	planner    plan.Planner
	lastPlanID host.PlanID
	findings   diag.List // of the last plan that was made
	pins       pins
	tuner      tuner
	failures   failures
	recovery   recovery
	window     outputWindows

	playhead   playhead
	phase      phase
	simulation simulation
	cache      frameCache
	waitUntil  time.Time // when the next frame stops waiting for a new plan; zero if it has not waited
	morph      morph
	thumbnails thumbnails
	lastFrame  lastFrame
	status     Status
}

func newMachine(clock clock, engine *supervisor, hub *live.Hub, send func(func(*input))) *machine {
	return &machine{clock: clock, engine: engine, hub: hub, send: send, failures: newFailures()}
}

// outcome is the result of a turn.
type outcome struct {
	status *Status   // nil if there is nothing to publish
	wakeAt time.Time // when to take another turn; zero for only when something happens
}

// run is the loop. It takes a turn when the Player is told something, when background work ends, and at the time
// that the last turn asked for. A paused player asks for no time, so it uses no CPU.
func (p *Player) run(m *machine) {
	defer close(p.done)
	stopTimer := func() bool { return false }
	for {
		select {
		case <-p.closing:
			stopTimer()
			return
		case <-p.wakeUp:
		}
		stopTimer()
		in, ok := p.beginTurn()
		if !ok {
			continue
		}
		out := m.turn(in)
		p.endTurn(out, m.window.held)
		if !out.wakeAt.IsZero() {
			stopTimer = p.clock.AfterFunc(out.wakeAt.Sub(p.clock.Now()), p.wake)
		}
	}
}

// turn takes in what the Player was told, brings the engine up to date, and draws a frame if one is due.
func (m *machine) turn(in input) outcome {
	m.accept(in)
	if m.state == failed {
		m.commands = commands{}
		return outcome{status: &m.status}
	}
	if m.playing && !m.commands.seek && m.clock.Now().Before(m.playhead.nextAt()) {
		out := outcome{wakeAt: m.playhead.nextAt()} // An edit does not hurry the next frame.
		if m.hub.HasEvents() {
			out.status = &m.status // This wakes the host, so that a launch is in time for that frame.
		}
		return out
	}
	err := m.advance()
	if err == nil {
		if until, waits := m.frameWaits(); waits {
			return outcome{wakeAt: until}
		}
		err = m.draw()
	}
	if err != nil && m.recover(err) {
		m.send(func(*input) {}) // The next turn tries again, with any newer request.
		return outcome{}
	}
	return m.finishTurn(err)
}

// accept takes in the input of a turn.
func (m *machine) accept(in input) {
	in.request = expandRequest(&m.expander, in.request)
	edited := !in.request.sameSources(m.request) || in.request.Viewer.Draft != m.request.Viewer.Draft ||
		in.reset || in.restart
	opened := in.request.Project != m.request.Project
	m.request = in.request
	m.playing = in.playing
	m.caching = in.caching
	m.commands.add(in.commands)
	for _, j := range in.finished {
		j.done = true
	}
	if edited {
		m.thumbnails.outdate()
		m.resume()
	}
	if opened {
		m.leaveProject()
	}
	if in.restart {
		m.restart()
	}
	if in.morph != nil && m.loaded != nil {
		m.morph.begin(m.loaded.doc, m.request, *in.morph)
	}
	m.window.releaseUnwanted(m.process, m.request.windows())
}

// leaveProject makes sure that no more frames are drawn of the project before the request's.
func (m *machine) leaveProject() {
	m.status = m.status.forProject(m.request.Project)
	if m.state != stopped {
		m.unload()
	}
}

// advance goes from state to state until the engine has a plan to draw, in the state running or compiling.
func (m *machine) advance() error {
	for {
		var err error
		before := m.state
		switch m.state {
		case stopped:
			err = m.startEngine()
		case empty:
			m.failures.retryChanged(m.request)
			err = m.replan()
		case running:
			if !m.followEdits() || m.loaded.options.Draft != m.request.Viewer.Draft {
				err = m.replan()
			}
		case compiling:
			m.followValues()
			if m.next.job.done && !m.morphWaits(m.clock.Now()) {
				err = m.loadNext()
			} else {
				m.interruptStaleCompile()
			}
		default:
			panic(fmt.Sprintf("player: cannot advance from the state %v", m.state))
		}
		if err != nil || m.state == before {
			return err
		}
	}
}

// startEngine leads from stopped to empty.
func (m *machine) startEngine() error {
	process, err := m.engine.startProcess()
	if err != nil {
		return err
	}
	m.process = process
	m.status.EnginePID = process.PID()
	opened, err := process.Open()
	if err != nil {
		return err
	}
	m.traits = opened.Traits
	m.simulation = simulation{behind: m.simulation.behind}
	m.state = empty
	return nil
}

// replan plans the request. It leads to compiling if the old plan can be drawn meanwhile, and otherwise to running.
func (m *machine) replan() error {
	next, err := m.makePlan()
	if err != nil {
		return err
	}
	// The engine compiles in the background for one plan at a time. When no frames are due, it is better to
	// compile in the foreground than to queue behind a tuned plan.
	if m.state == empty || !m.playing && m.tuner.busy() {
		reply, err := m.process.Load(next.plan)
		return m.useLoaded(next, reply, err)
	}
	m.prepareInBackground(next)
	m.next = next
	m.state = compiling
	if m.waitUntil.IsZero() {
		// If frames are slow, one more of the old plan would delay the edit far longer than this wait does.
		m.waitUntil = m.clock.Now().Add(max(quickCompile, m.status.FrameTime/2))
	}
	return nil
}

// loadNext leads from compiling to running. If the engine refuses the new plan, the old one stays loaded.
func (m *machine) loadNext() error {
	next := m.next
	m.next = nil
	m.state = running
	if next.job.err != nil {
		return next.job.err
	}
	reply, err := m.process.LoadPrepared(next.id)
	return m.useLoaded(next, reply, err)
}

// frameWaits reports whether the frame should wait for the plan that is being compiled, and until when at most.
func (m *machine) frameWaits() (until time.Time, waits bool) {
	switch {
	case m.state != compiling || m.morph.waits():
		return time.Time{}, false
	case m.simulation.behind && m.pins.wrong:
		return m.next.interruptAt, true
	case m.playing:
		return m.waitUntil, m.clock.Now().Before(m.waitUntil)
	case m.commands.changeState():
		// While paused, a step or a reset is meant for the graph as it has been edited.
		return m.next.interruptAt, true
	default:
		// While paused, the old plan is drawn only if it has something new to show.
		return m.next.interruptAt, !m.commands.redraw && !m.loaded.unseen() && !m.morph.started()
	}
}

// finishTurn ends a turn that has drawn a frame, or has met an error that it cannot cure and so leads to failed.
func (m *machine) finishTurn(err error) outcome {
	m.commands = commands{}
	m.waitUntil = time.Time{}
	m.recovery.crashes = 0
	m.status.Err = err
	m.status.Problems = slices.Concat(m.findings, m.failures.faults(), m.lastFrame.warnings, m.recovery.notice)
	m.status.Problems.Add(m.soundCutShort()...)
	if err != nil {
		m.fail()
	}
	return outcome{status: &m.status, wakeAt: m.nextTurnAt()}
}

// nextTurnAt returns when a turn is due without being asked for, or zero.
func (m *machine) nextTurnAt() time.Time {
	switch {
	case m.state == failed:
		return time.Time{}
	case m.playing:
		return m.playhead.nextAt()
	case m.morph.active():
		return m.clock.Now().Add(period)
	case m.lastFrame.incomplete:
		return m.clock.Now().Add(asyncInitPoll)
	case m.state == compiling:
		return m.next.interruptAt
	}
	return time.Time{}
}
