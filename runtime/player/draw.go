package player

import (
	"cmp"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/plan"
)

// profileInterval is how often a playing player times its passes and refreshes the passes pane.
const profileInterval = 250 * time.Millisecond

// manyPasses is the number of passes from which timing them delays a frame by some milliseconds.
const manyPasses = 250

// lastFrame is what the machine remembers of the frames that it has drawn.
type lastFrame struct {
	took       time.Duration
	warnings   diag.List
	incomplete bool      // the engine will have more to show, as when an asyncInit is still painting
	profiledAt time.Time // when the passes were last timed

	plan        *plan.Plan
	fps         float64
	sound       *live.Waveform // identifies the version of the audio file
	pointerDown bool
}

// draw draws one frame of the loaded plan, with the commands and values that wait for it, and fills in the status.
func (m *machine) draw() error {
	commands := m.commands
	// If the frame fails, the next try must not step or pulse a second time.
	m.commands = commands.repeatable()
	if commands.reset {
		if _, err := m.process.Reset(); err != nil {
			return err
		}
		m.simulation.next = inexact
	}
	l := m.loaded
	now := m.clock.Now()
	dragged := l.edited
	m.playhead.follow(l.doc, l.plan, m.playing)
	m.keepPhase(commands, now)
	held := m.morphWaits(now) || m.state == compiling
	changes := l.takeChanges(m.morph.changes(l, held, now), commands.pulses)
	m.hub.Follow(m.request.Doc)
	m.hub.FollowPlan(l.plan, changes)
	run, jumped := m.nextRun(commands, changes, now)
	if m.playing && m.showCached(run, now) {
		return nil
	}

	tuned, err := m.tune(changes, now)
	if err != nil {
		return err
	}
	views := frameViews{watchedPlan: l.watchedPlan, frame: &run.Frame, status: &m.status}
	if tuned != nil {
		views.watchedPlan = tuned.watchedPlan
		run.Tuned = true
	}
	run.Reuse = true
	if ready, err := m.simulateUpTo(&run, jumped); err != nil || !ready {
		return err
	}
	tooSlowToHear := m.simulation.behind || m.caching && m.status.FrameTime > m.playhead.period()
	run.Inputs = m.inputs(run.Clock, m.playing && !tooSlowToHear, now)
	m.addViews(&views, now)

	start := m.clock.Now()
	reply, err := m.drawRun(run)
	if err != nil {
		return err
	}
	l.drawn = true
	if dragged && !reply.Unchanged {
		m.tuneForDrag(now)
	}
	m.recovery.edited = nil
	views.deliver(reply.Result)
	m.recordFrame(views.plan, run, reply, m.clock.Now().Sub(start))
	return nil
}

// nextRun moves the playhead, and returns the frames to draw. It reports whether the simulations must be brought to
// the state that an export would have there.
func (m *machine) nextRun(c commands, changes []plan.Change, now time.Time) (run host.Run, jumped bool) {
	l := m.loaded
	m.cache.follow(m.request, m.caching)
	atStart := m.simulation.next == 1 && !l.plan.HiddenState
	outdated := m.sourcesChanged() || len(changes) > 0 || c.reset
	if outdated {
		m.simulation.outdate(l.plan)
		m.cache.empty()
	}
	lap := lapOf(l.doc)
	run, jumped = m.playhead.advance(move{
		commands: c,
		playing:  m.playing,
		pace:     m.pace(),
		lap:      lap,
		stay:     m.simulation.behind,
		carry:    lap.endless && l.plan.Simulates && !m.caching,
	}, now)
	run.Changes = changes
	if m.caching {
		run.Clock.Played = 0
		run.Await = true
		jumped = jumped || !run.Again
	}
	// An edit at the first frame costs nothing to take in exactly, and playing often starts from there.
	return run, jumped || run.Again && outdated && atStart
}

// sourcesChanged reports whether the plan, the frame rate or the sound that the plan reads is not the last frame's.
// A plan that differs only in its pins is no change, because an export would go through the same plans.
func (m *machine) sourcesChanged() bool {
	l := m.loaded
	last := &m.lastFrame
	sound := m.hub.Status().Waveform
	changed := m.playhead.fps != last.fps ||
		sound != last.sound && (l.plan.ReadsSound() || l.doc.Reads().Has(expr.OnSound))
	if l.plan != last.plan {
		changed = changed || !l.request.sameSources(m.pins.request)
		m.pins.request = Request{}
		m.simulation.dropCheckpoints(l.plan)
		m.status.Layouts = layoutsByNode(l.plan)
	}
	last.plan = l.plan
	last.fps = m.playhead.fps
	last.sound = sound
	return changed
}

// showCached shows the frame of a run without drawing it, and reports whether the cache had it. The cache cannot
// serve a sender, or a window that the engine draws to.
func (m *machine) showCached(run host.Run, now time.Time) bool {
	if m.request.needsEngine() || !m.cache.show(run.Clock.Frame, &m.status) {
		return false
	}
	m.simulation.behind = false
	m.status.Simulating = 0
	m.inputs(run.Clock, true, now)
	return true
}

// inputs returns the live inputs of a frame, and keeps the speakers in step with it.
func (m *machine) inputs(clock plan.Clock, audible bool, now time.Time) *expr.Inputs {
	clock.Offset = m.playhead.lateness(now)
	in := m.hub.Frame(clock, audible)
	in.Now = now
	in.Recall = m.morph.takeRecall()
	in.Pointer = m.request.Pointer
	in.Pointer.Clicked = in.Pointer.Down && !m.lastFrame.pointerDown
	m.lastFrame.pointerDown = in.Pointer.Down
	return in
}

// drawRun has the engine draw a run.
func (m *machine) drawRun(run host.Run) (host.Reply, error) {
	run.Checkpoints.Drop = m.simulation.dropped
	m.simulation.dropped = nil
	reply, err := m.process.Draw(run)
	switch {
	case err != nil && run.Tuned:
		m.tuner.giveUp()
		m.lastFrame.plan = nil // Nothing is known of the state that the failure has left.
		return reply, tuningError{err}
	case err != nil:
		m.unload() // This plan would only fail again.
		return reply, err
	}
	m.simulation.noteDrawn(run, reply)
	return reply, nil
}

// soundCutShort returns a note if the audio file is longer than a project that has not been given a duration.
func (m *machine) soundCutShort() diag.List {
	doc := m.request.Doc
	length := m.hub.Status().TrackSeconds
	if doc.Audio == "" || doc.Timeline.Duration != 0 || length < doc.Loop+1 {
		return nil
	}
	const message = "the sound lasts %.0f s, but it starts again with the loop after %.4g s"
	note := diag.Warningf(diag.Span{File: doc.Audio}, "sound-cut-short", message, length, doc.Loop)
	note.Severity = diag.Note
	return diag.List{note.WithHint("give the project a duration in the timeline")}
}

// addViews asks a frame for everything that the request shows.
func (m *machine) addViews(v *frameViews, now time.Time) {
	r := &m.request
	v.addViewer(r.Viewer)
	if !m.recovery.holdsOutputs {
		v.addOutputs(r, &m.window, m.soundOf(v.frame))
	}
	// A frame that is drawn again looks the same, unless a value has changed or the engine still had more to show.
	if !v.frame.Again || m.lastFrame.incomplete || len(v.frame.Changes) > 0 {
		m.thumbnails.outdate()
	}
	v.addThumbnails(r.Thumbnails, m.thumbnails.choose(r.Thumbnails, v.watchpoints, m.playing, now))
	if m.shouldProfile(now) {
		m.lastFrame.profiledAt = now
		v.frame.Profile = true
		v.addPasses(r.Passes)
	}
	v.addMovingValues(m.loaded, &m.morph)
	v.addSwitches()
}

// shouldProfile reports whether to time the passes of a frame.
func (m *machine) shouldProfile(now time.Time) bool {
	hasCosts := m.status.Costs != nil && m.request.Passes.Node == ""
	if hasCosts && !m.loaded.drawn && len(m.loaded.plan.Passes) > manyPasses {
		return false // The edit shows sooner, and the costs from before it serve until the next frame.
	}
	return !m.playing || now.Sub(m.lastFrame.profiledAt) > profileInterval
}

// addSwitches asks what each Switch shows.
func (f *frameViews) addSwitches() {
	f.status.Switches = nil // The old map has been published, so it must not change.
	for i := range f.plan.Nodes {
		if n := &f.plan.Nodes[i]; n.Switch != nil && n.Path == n.Path.Original() {
			f.addValue(n.Switch.Selection, func(v effects.Value) {
				nilmap.Put(&f.status.Switches, n.Path.Canvas(), plan.SelectionOf(v))
			})
		}
	}
}

// recordFrame notes all that a frame's reply holds, apart from its pictures and values.
func (m *machine) recordFrame(p *plan.Plan, run host.Run, reply host.Reply, took time.Duration) {
	st := &m.status
	st.Frame = m.playhead.frame
	st.Simulating = m.playhead.frame - run.Clock.Frame
	st.ClipLengths = reply.ClipLengths
	m.recovery.switches = reply.SwitchedOn
	st.ReadsPointer = m.loaded.plan.ReadsPointer() || m.loaded.doc.Reads().Has(expr.OnPointer)
	st.Adapter = reply.Adapter.String()
	st.WindowFaults = m.window.noteDrawn(reply.WindowFaults)
	st.Passes = p.PassCount()
	st.Memory = reply.Stats.TextureBytes
	st.Morphing = m.morph.active()
	st.MorphWaits = m.morph.waits()
	// Taking the quicker of two frames leaves out the single slow one in which a driver finishes compiling.
	quicker := min(took, cmp.Or(m.lastFrame.took, took))
	st.FrameTime += (quicker - st.FrameTime) / 4
	if reply.Times != nil {
		st.Costs = withCostsOfUses(costsByNode(p, reply.Times), m.loaded.doc)
	}
	isExact := !m.loaded.plan.Simulates || m.simulation.next == st.Frame+1
	if m.caching && isExact && !reply.Pending && !m.pins.wrong {
		m.cache.store(st, lapOf(m.loaded.doc))
	}
	st.Cached = m.cache.ranges
	m.lastFrame.took = took
	m.lastFrame.warnings = reply.Warnings
	m.lastFrame.incomplete = m.recovery.followHold(reply.Blank, m.clock.Now()) || reply.Pending
}

func layoutsByNode(p *plan.Plan) map[graph.NodeID]NodeLayout {
	layouts := make(map[graph.NodeID]NodeLayout, len(p.Nodes))
	for i := range p.Nodes {
		n := &p.Nodes[i]
		layouts[n.Path.Original().Canvas()] = NodeLayout{n.Layout, n.File}
	}
	return layouts
}

// costsByNode shares the time of each pass among the nodes that it works for.
func costsByNode(p *plan.Plan, times []time.Duration) map[graph.NodeID]time.Duration {
	costs := map[graph.NodeID]time.Duration{}
	for i, took := range times {
		for _, share := range p.Passes[i].CostShares() {
			costs[p.Nodes[share.Node].Path.Canvas()] += time.Duration(float64(took) * share.Fraction)
		}
	}
	return costs
}
