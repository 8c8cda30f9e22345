package player

import (
	"errors"
	"testing"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/host"
)

// playTuned plays until the frames are drawn with a tuned plan.
func (s *sim) playTuned() {
	s.t.Helper()
	s.play()
	s.pass(tuneDelay + 3*period)
	s.expectApartFromFrames(callPrepareTuned, callLoadTuned)
	s.expectTuned(true)
}

func (s *sim) expectTuned(want bool) {
	s.t.Helper()
	if got := s.lastFrame().Tuned; got != want {
		s.t.Fatalf("the last frame has Tuned = %v", got)
	}
}

func TestAPlanIsTunedOnceItHasPlayedAWhile(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.play()
		s.pass(tuneDelay)
		s.expectApartFromFrames()
		s.pass(time.Minute)
		s.expectApartFromFrames(callPrepareTuned, callLoadTuned)
		s.expectTuned(true)
	})
}

func TestAValueIsLiveInTheTunedPlanWhileItIsMoved(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.playTuned()
		s.edit(setAmount("gain1", 0.5))
		s.pass(period)
		s.expectTuned(false)
		s.pass(period)
		s.expectApartFromFrames(callPrepareTuned, callLoadTuned)

		s.edit(setAmount("gain1", 0.25))
		s.pass(period)
		s.expectTuned(true)
		s.pass(liveTime - period)
		s.expectApartFromFrames()

		// The value has come to rest, so it is compiled in again.
		s.pass(4 * period)
		s.expectApartFromFrames(callPrepareTuned, callLoadTuned)
		s.edit(setAmount("gain1", 1))
		s.pass(period)
		s.expectTuned(false)
	})
}

func TestATunedPlanWhoseValuesHaveChangedIsNeverLoaded(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		// No time passes in this test, so the player cannot tell the order of events by its clock.
		s.engine.block(callPrepareTuned)
		s.edit(setAmount("gain1", 0.5))
		s.edit(setAmount("gain2", 0.5))
		s.unblock(callPrepareTuned)
		s.expectApartFromFrames(callPrepareTuned)
		s.expectTuned(false)
	})
}

func TestWhilePausedOnlyADragIsTuned(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.pass(time.Minute)
		s.step(1)
		s.expect(callDraw)
		s.edit(setAmount("gain1", 0.5))
		s.edit(setAmount("gain1", 0.25))
		s.expectApartFromFrames(callPrepareTuned, callLoadTuned)
		s.expectTuned(true)
		s.expectIdle()
	})
}

func TestADragThatChangesFewPassesIsNotTuned(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.engine.result.Unchanged = true
		s.edit(setAmount("gain2", 0.5))
		s.edit(setAmount("gain2", 0.25))
		s.expect(callDraw, callDraw)
	})
}

func TestWhatEndsATunedPlan(t *testing.T) {
	for name, change := range map[string]func(*sim){
		"a reset":         func(s *sim) { s.player.Reset() },
		"another node":    func(s *sim) { s.request.Viewer.Node = "gain1" },
		"a comparison":    func(s *sim) { s.request.Viewer.Compare = "gain1" },
		"the passes pane": func(s *sim) { s.request.Passes.Node = "gain1" },
		"a new plan":      func(s *sim) { s.edit(bypass("gain1")) },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, twoGains, func(s *sim) {
				s.playTuned()
				change(s)
				s.update()
				s.pass(period)
				s.expectTuned(false)
			})
		})
	}
}

func TestRecallingASceneKeepsTheTunedPlan(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.edit(graph.SetScene{ID: "full"}, graph.StoreScene{ID: "full"}, setAmount("gain1", 0.2), bypass("gain2"))
		s.forget()
		s.playTuned()
		s.request.Doc = applyEdits(s.t, s.request.Doc, graph.RecallScene{ID: "full"})
		s.do(func() { s.player.Morph(s.request.Doc, Morph{Seconds: 10}) })
		s.pass(time.Second)
		for _, f := range s.frames() {
			if !f.Tuned || f.values[amount].Num < 0.2 || f.values[amount].Num >= 1 {
				s.t.Fatalf("frame %d has the value %v, with Tuned = %v", f.Clock.Frame, f.values[amount], f.Tuned)
			}
		}
		// The document is the same, but this cuts the morph short.
		s.do(func() { s.player.Morph(s.request.Doc, Morph{Seconds: 0}) })
		s.pass(period)
		if f := s.lastFrame(); f.values[amount].Num != 1 || !f.Tuned {
			s.t.Errorf("the morph ends at %v, with Tuned = %v", f.values[amount], f.Tuned)
		}
	})
}

func TestATunedPlanThatFailsBlamesNoEffect(t *testing.T) {
	crash := &host.Crash{Reason: "SIGSEGV", Activity: engine.Activity{Node: "gain1", What: "compiling", TimeFactor: 12}}
	for _, call := range []string{callPrepareTuned, callLoadTuned, callDrawTuned} {
		for _, err := range []error{nodeFault("gain1"), crash} {
			simulate(t, twoGains, func(s *sim) {
				s.engine.failNext(call, err)
				s.play()
				s.pass(time.Second)
				if errors.Is(err, crash) {
					s.expectProblems("engine-restart:")
				} else {
					s.expectProblems()
				}
				s.forget()
				s.pass(time.Second)
				s.expectApartFromFrames()
				if f := s.lastFrame(); f.Tuned || !f.runs("gain1") {
					s.t.Errorf("after %q failed with %q, Tuned = %v", call, err, f.Tuned)
				}
				s.save("user.green")
				s.pass(time.Second)
				s.expectTuned(true)
			})
		}
	}
}
