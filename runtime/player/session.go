package player

import (
	"cmp"
	"errors"
	"image"
	"maps"
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

const (
	// maxCrashes is how often in a row the engine may die, with no effect to blame, before the player
	// waits for an edit.
	maxCrashes = 3
	// paintPoll is how often a paused player looks at an asyncInit's progress.
	paintPoll = 100 * time.Millisecond
)

// session is the state of a player's own goroutine.
type session struct {
	engine supervisor
	loader loader
	clock  clock
	thumbs thumbnails
	status Status

	scene    Scene         // as of the last turn
	changes  []plan.Change // not yet sent
	crashes  int
	lastDraw time.Duration
	painting bool
}

// next returns a channel that fires when another frame is due without being asked for.
func (s *session) next() <-chan time.Time {
	switch {
	case s.status.Err != nil:
		return nil
	case !s.clock.due.IsZero():
		return time.After(time.Until(s.clock.due))
	case s.painting:
		return time.After(paintPoll)
	}
	return nil
}

// turn brings the engine up to date with w and draws a frame.
func (s *session) turn(w wishes) {
	if w.scene.Doc != s.scene.Doc || w.scene.Catalog != s.scene.Catalog || w.reset {
		s.crashes = 0
		s.thumbs.outdate()
	} else if s.status.Err != nil {
		return
	}
	if w.playing && !w.seek {
		time.Sleep(time.Until(s.clock.due)) // an edit does not hurry the next frame
	}
	s.scene = w.scene
	for {
		err := s.draw(w)
		if err == nil || !s.recover(err) {
			s.status.Err, s.status.Problems = err, s.loader.problems()
			return
		}
		w = wishes{scene: w.scene, playing: w.playing}
	}
}

// recover deals with a failure, and reports whether drawing is worth another try.
func (s *session) recover(err error) bool {
	var faults diag.List
	if crash := (*host.Crash)(nil); errors.As(err, &crash) {
		s.engine.forget()
		s.loader.unload()
		if crash.Activity.Node == "" {
			s.crashes++
			return s.crashes < maxCrashes
		}
		faults.Add(crash.Diagnostic())
	} else if !errors.As(err, &faults) {
		return false
	}
	return s.loader.reject(faults)
}

func (s *session) draw(w wishes) error {
	process, err := s.engine.get()
	if err != nil {
		return err
	}
	changes, loaded, err := s.loader.sync(process, w.scene)
	if err != nil {
		return err
	}
	if loaded {
		s.changes = nil
	}
	s.changes = append(s.changes, changes...)
	if w.reset {
		if _, err := process.Reset(); err != nil {
			return err
		}
	}
	var run host.Run
	run.Frame, run.Lead = s.clock.tick(w, time.Now())
	run.Changes, s.changes = s.press(w.pulses)
	if !run.Again {
		s.thumbs.outdate()
	}
	viewed := cmp.Or(w.scene.View, s.loader.doc.Output)
	run.Views = append([]engine.View{{Node: viewed, Size: w.scene.ViewSize, Backdrop: plan.Checkerboard}}, s.thumbs.choose(w.scene, w.playing)...)
	start := time.Now()
	reply, err := process.Draw(run)
	if err != nil {
		return err
	}
	s.publish(run, reply, time.Since(start))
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

func (s *session) publish(run host.Run, reply host.Reply, took time.Duration) {
	s.crashes, s.painting = 0, reply.Painting
	st := &s.status
	st.Frame, st.Adapter = run.Clock.Frame, reply.Adapter.String()
	st.Passes, st.Memory = s.loader.plan.PassCount(), reply.Stats.TextureBytes
	// The lesser of two frames leaves out the single slow one in which a driver finishes compiling.
	took, s.lastDraw = min(took, cmp.Or(s.lastDraw, took)), took
	st.FrameTime += (took - st.FrameTime) / 4
	if picture := reply.Pictures[0]; picture.Pix != nil {
		st.Picture = picture.RGBA()
	}
	if len(run.Views) == 1 {
		return
	}
	thumbnails := make(map[graph.NodeID]*image.RGBA, len(s.scene.Thumbnails))
	maps.Copy(thumbnails, st.Thumbnails)
	maps.DeleteFunc(thumbnails, func(id graph.NodeID, _ *image.RGBA) bool { return !slices.Contains(s.scene.Thumbnails, id) })
	for i, view := range run.Views[1:] {
		if picture := reply.Pictures[i+1]; picture.Pix != nil {
			thumbnails[view.Node] = picture.RGBA()
		}
	}
	st.Thumbnails = thumbnails
}
