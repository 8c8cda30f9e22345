package player

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/plan"
)

// paintPoll is how often a paused player looks at an asyncInit's progress.
const paintPoll = 100 * time.Millisecond

// session is the state of a player's own goroutine.
type session struct {
	engine  supervisor
	loader  loader
	booster booster
	clock   clock
	thumbs  thumbnails
	status  Status
	hub     *live.Hub
	morph   morph
	window  windowTrial

	scene    Scene         // as of the last turn
	changes  []plan.Change // not yet sent
	crashes  int
	warnings diag.List // of the last frame
	restart  diag.List // tells of a crash that no effect is blamed for, until the next edit
	lastDraw time.Duration
	surveyed time.Time // when passes were last timed
	painting bool
}

// next returns a channel that fires when another frame is due without being asked for.
func (s *session) next() <-chan time.Time {
	switch {
	case s.status.Err != nil:
		return nil
	case !s.clock.due.IsZero():
		return time.After(time.Until(s.clock.due))
	case s.morph.glides != nil:
		return time.After(period)
	case s.painting:
		return time.After(paintPoll)
	}
	return nil
}

// turn brings the engine up to date with w and draws a frame. It reports false if it has dealt with a
// failure and needs another turn.
func (s *session) turn(w wishes) (settled bool) {
	if w.restart {
		s.engine.discard()
		s.loader = loader{good: s.loader.good}
		s.booster.barred = nil
		s.window = windowTrial{}
		s.crashes = 0
		s.scene = Scene{}
	}
	if w.scene.Doc != s.scene.Doc || w.scene.Catalog != s.scene.Catalog || w.scene.FileChanges != s.scene.FileChanges || w.reset {
		if s.status.Err = nil; s.crashes == 0 {
			s.restart = nil
		}
		s.thumbs.outdate()
	} else if s.status.Err != nil {
		return true
	}
	if w.playing && !w.seek {
		time.Sleep(time.Until(s.clock.due)) // an edit does not hurry the next frame
	}
	s.scene = w.scene
	err := s.draw(w)
	if err != nil && s.recover(err) {
		return false
	}
	s.status.Err, s.status.Problems, s.crashes = err, slices.Concat(s.loader.problems(), s.warnings, s.restart), 0
	return true
}

func (s *session) draw(w wishes) error {
	process, err := s.engine.get()
	if err != nil {
		return err
	}
	s.status.EnginePID = process.PID()
	if w.morph && s.loader.doc != nil {
		s.morph.begin(s.loader.doc, w.scene, w.morphTime)
	}
	changes, loaded, err := s.loader.sync(process, w.scene, w.playing)
	if loaded {
		s.changes = nil
		s.thumbs.outdate()
	}
	if err != nil {
		return err
	}
	s.changes = slices.Concat(s.changes, changes, s.morph.changes(&s.loader, time.Now()))
	if w.reset {
		if _, err := process.Reset(); err != nil {
			return err
		}
	}
	s.clock.keepPlace(s.loader.doc, s.loader.plan, w.playing)
	var run host.Run
	run.Frame, run.Lead = s.clock.tick(w, time.Now())
	run.Changes, s.changes = s.press(w.pulses)
	if !run.Again {
		s.thumbs.outdate()
	}
	shoot := s.arrange(w, &run.Frame, s.booster.choose(process, &s.loader, w, run.Changes))
	shoot.scope(w.scene)
	shoot.listen(w)
	publishMoving := shoot.watchMoving()
	start := time.Now()
	reply, err := process.Draw(run)
	if err != nil && run.Tuned {
		s.booster.giveUp()
		return errors.Join(errTuned, err)
	}
	if err != nil {
		s.loader.unload() // this plan would only fail again
		return err
	}
	s.publish(shoot.plan, run, reply, time.Since(start))
	shoot.deliver(reply.Result)
	publishMoving()
	return nil
}

// press returns the changes for this frame, with the pulsed parameters true, and those that undo that in the next.
func (s *session) press(pulses []pulse) (now, next []plan.Change) {
	now = s.changes
	for _, p := range pulses {
		if n := s.loader.doc.Nodes[p.node]; n != nil {
			if release, ok := s.loader.plan.Set(n, p.param); ok {
				now, next = append(now, plan.Change{Slot: release.Slot, Value: effects.Bool(true)}), append(next, release)
			}
		}
	}
	if len(pulses) > 0 {
		s.clock.held = false // drawing this frame again would undo the press
	}
	return now, next
}

func (s *session) publish(p *plan.Plan, run host.Run, reply host.Reply, took time.Duration) {
	s.painting = reply.Painting
	s.warnings = reply.Warnings
	st := &s.status
	st.Frame, st.Adapter, st.OutputFault = run.Clock.Frame, reply.Adapter.String(), cmp.Or(reply.OutputFault, s.window.fault(s.scene.Output.Window))
	s.window.drawn = run.Output.Window
	st.Passes, st.Memory = p.PassCount(), reply.Stats.TextureBytes
	// The lesser of two frames leaves out the single slow one in which a driver finishes compiling.
	took, s.lastDraw = min(took, cmp.Or(s.lastDraw, took)), took
	st.FrameTime += (took - st.FrameTime) / 4
	if reply.Times != nil {
		st.Costs = map[graph.NodeID]time.Duration{}
		for i, took := range reply.Times {
			for _, share := range p.Passes[i].Sharers() {
				st.Costs[p.Nodes[share.Node].ID] += time.Duration(float64(took) * share.Fraction)
			}
		}
	}
}
