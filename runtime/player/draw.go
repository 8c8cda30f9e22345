package player

import (
	"cmp"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// profileInterval is how often a playing player times its passes and refreshes the passes pane.
const profileInterval = 250 * time.Millisecond

// lastFrame is what the machine remembers of the frames that it has drawn.
type lastFrame struct {
	took       time.Duration
	warnings   diag.List
	incomplete bool      // the engine will have more to show, as when an asyncInit is still painting
	profiledAt time.Time // when the passes were last timed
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
	}
	l := m.loaded
	now := m.clock.Now()
	m.playhead.followLoop(l.doc, l.plan, m.playing)
	run := m.playhead.advance(m.playing, commands, now)
	dragged := l.edited
	run.Changes = l.takeChanges(m.morph.changes(l, m.state == compiling, now), commands.pulses)
	m.hub.Follow(m.request.Doc, l.plan.ReadsMIDI())
	run.Inputs = m.hub.Frame(run.Clock, m.playing)

	tuned, err := m.tune(run.Changes, dragged, now)
	if err != nil {
		return err
	}
	views := frameViews{watchedPlan: l.watchedPlan, frame: &run.Frame, status: &m.status}
	if tuned != nil {
		views.watchedPlan = tuned.watchedPlan
		run.Tuned = true
	}
	m.addViews(&views, now)

	start := m.clock.Now()
	reply, err := m.process.Draw(run)
	switch {
	case err != nil && run.Tuned:
		m.tuner.giveUp()
		return tuningError{err}
	case err != nil:
		m.unload() // This plan would only fail again.
		return err
	}
	l.drawn = true
	m.recovery.edited = nil
	views.deliver(reply.Result)
	m.recordFrame(views.plan, run, reply, m.clock.Now().Sub(start))
	return nil
}

// addViews asks a frame for everything that the request shows.
func (m *machine) addViews(v *frameViews, now time.Time) {
	r := &m.request
	v.addViewer(r.Viewer)
	v.addOutput(r.Output, m.window.fault(r.Output.Window) == "")
	m.window.held = v.frame.Output.Window
	// A frame that is drawn again looks the same, unless a value has changed or the engine still had more to show.
	if !v.frame.Again || m.lastFrame.incomplete || len(v.frame.Changes) > 0 {
		m.thumbnails.outdate()
	}
	v.addThumbnails(r.Thumbnails, m.thumbnails.choose(r.Thumbnails, v.watchpoints, m.playing, now))
	if !m.playing || now.Sub(m.lastFrame.profiledAt) > profileInterval {
		m.lastFrame.profiledAt = now
		v.frame.Profile = true
		v.addPasses(r.Passes)
	}
	v.addMovingValues(m.loaded, &m.morph)
}

// recordFrame notes all that a frame's reply holds, apart from its pictures and values.
func (m *machine) recordFrame(p *plan.Plan, run host.Run, reply host.Reply, took time.Duration) {
	st := &m.status
	st.Frame = run.Clock.Frame
	st.Adapter = reply.Adapter.String()
	st.OutputFault = cmp.Or(reply.OutputFault, m.window.fault(m.request.Output.Window))
	st.Passes = p.PassCount()
	st.Memory = reply.Stats.TextureBytes
	st.Morphing = m.morph.active()
	// Taking the quicker of two frames leaves out the single slow one in which a driver finishes compiling.
	quicker := min(took, cmp.Or(m.lastFrame.took, took))
	st.FrameTime += (quicker - st.FrameTime) / 4
	if reply.Times != nil {
		st.Costs = costsByNode(p, reply.Times)
	}
	m.window.drawn = run.Output.Window
	m.lastFrame.took = took
	m.lastFrame.warnings = reply.Warnings
	m.lastFrame.incomplete = reply.Pending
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
