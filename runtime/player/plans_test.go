package player

import (
	"fmt"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// playingAndPaused runs a test in both ways. Its next function lets a playing player draw one frame.
func playingAndPaused(t *testing.T, program string, test func(s *sim, next func())) {
	for _, playing := range []bool{true, false} {
		t.Run(fmt.Sprintf("playing=%v", playing), func(t *testing.T) {
			simulate(t, program, func(s *sim) {
				if playing {
					s.play()
					s.pass(quickCompile + 1) // Each period that passes now includes a frame's wait for a new plan.
				}
				test(s, func() { s.pass(period) })
			})
		})
	}
}

func TestAPlanIsSentOnce(t *testing.T) {
	playingAndPaused(t, twoGains, func(s *sim, next func()) {
		s.edit(bypass("gain2"))
		next()
		s.expect(callPrepare, callLoadPrepared, callDraw)
		if s.lastFrame().runs("gain2") {
			s.t.Error("the frame after a quick compile still has the old plan")
		}
	})
}

func TestValuesFlowWhileAPlanCompiles(t *testing.T) {
	for name, change := range map[string]func(*sim){
		"a wire": func(s *sim) { s.edit(bypass("gain2")) },
		"a save": func(s *sim) { s.save("user.green") },
		"a file": func(s *sim) {
			s.request.FileChanges++
			s.update()
		},
	} {
		t.Run(name, func(t *testing.T) {
			playingAndPaused(t, twoGains, func(s *sim, next func()) {
				s.do(s.player.Redraw)
				next()
				old := s.lastFrame().plan
				s.engine.block(callPrepare)
				change(s)
				next()
				for _, value := range []float64{0.25, 0.5, 0.75} {
					s.edit(setAmount("gain1", value))
					next()
					if f := s.lastFrame(); f.plan != old || f.values[amount].Num != value {
						s.t.Fatalf("got the value %v, want %v in the old plan", f.values[amount], value)
					}
				}
				s.unblock(callPrepare)
				next()
				if f := s.frames()[0]; f.plan == old || f.values[amount].Num != 0.75 {
					s.t.Errorf("the next frame has the value %v, want 0.75 in the new plan", f.values[amount])
				}
			})
		})
	}
}

func TestAPlanThatIsAlreadyOutdatedStillStartsWithTheLatestValues(t *testing.T) {
	playingAndPaused(t, "variant().gain().gain().write(o0)", func(s *sim, next func()) {
		level := Param{"variant1", "level"}
		s.engine.block(callPrepare)
		s.edit(bypass("gain2"))
		next()
		s.edit(graph.SetValue{Node: level.Node, Param: level.Name, Value: effects.Number(3)})
		s.edit(setAmount("gain1", 0.5), graph.SetExposure{Stops: 1})
		next()
		s.forget()

		first := s.engine.stopBlocking(callPrepare)
		s.engine.block(callPrepare)
		s.do(func() { close(first) })
		next()
		f := s.frames()[0]
		if f.runs("gain2") || f.values[amount].Num != 0.5 || f.values[level].Num != 1 || len(f.Changes) != 2 {
			s.t.Errorf("the first of two new plans has the values %v, from the changes %v", f.values, f.Changes)
		}
		s.unblock(callPrepare)
		next()
		if f := s.frames()[0]; f.values[amount].Num != 0.5 || f.values[level].Num != 3 {
			s.t.Errorf("the second has the values %v", f.values)
		}
	})
}

func TestValuesReachTheOldPlanOnlyWhereTheyFit(t *testing.T) {
	playingAndPaused(t, twoGains, func(s *sim, next func()) {
		s.engine.block(callPrepare)
		s.edit(bypass("gain2"))
		next()
		s.edit(graph.AddNode{ID: "gain3", Effect: "user.gain"}, setAmount("gain3", 0.1), setAmount("gain2", 0.2))
		next()
		s.edit(graph.DeleteNodes{Nodes: []graph.NodeID{"gain1"}}, setAmount("gain2", 0.3))
		next()
		f := s.lastFrame()
		if f.values[amount].Num != 1 || f.values[Param{"gain2", "amount"}].Num != 0.3 {
			s.t.Errorf("the old plan has the values %v", f.values)
		}
	})
}

func TestNoFrameShowsHalfOfAnEdit(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.play()
		s.engine.block(callPrepare)
		s.edit(bypass("gain2"), setAmount("gain1", 0.5))
		s.pass(5 * period)
		s.unblock(callPrepare)
		s.pass(5 * period)
		seen := map[bool]int{}
		for _, f := range s.frames() {
			isNew := !f.runs("gain2")
			seen[isNew]++
			if isNew != (f.values[amount].Num == 0.5) {
				s.t.Errorf("frame %d has the value %v, with the new plan = %v", f.Clock.Frame, f.values[amount], isNew)
			}
		}
		if len(seen) != 2 {
			s.t.Errorf("the frames of the new and the old plan number %v", seen)
		}
	})
}

func TestAFrameWaitsOnlyAMomentForANewPlan(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.play()
		s.engine.block(callPrepare)
		s.edit(bypass("gain2"))
		s.pass(period + quickCompile - 1)
		s.expect(callPrepare)
		s.pass(1)
		s.expect(callDraw)
		s.pass(period - quickCompile)
		s.expect(callDraw)
	})
}

func TestWhilePausedAStepWaitsForTheNewPlan(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.engine.block(callPrepare)
		s.edit(bypass("gain2"))
		s.step(2)
		s.step(3)
		s.expect(callPrepare)
		s.expectIdle()
		s.unblock(callPrepare)
		s.expect(callLoadPrepared, callDraw)
		if f := s.lastFrame(); f.runs("gain2") || f.Clock.Frame != 5 || f.WarmUpFrames != 4 {
			s.t.Errorf("it drew %d frames up to frame %d", f.WarmUpFrames+1, f.Clock.Frame)
		}
	})
}

func TestWhilePausedANewPlanDoesNotQueueBehindATunedOne(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.engine.block(callPrepareTuned)
		s.edit(setAmount("gain1", 0.5))
		s.expectApartFromFrames(callPrepareTuned)
		s.edit(bypass("gain2"))
		s.expect(callLoad, callDraw)
	})
}

func TestAMorphStartsWhenItsPlanRuns(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.play()
		s.engine.block(callPrepare)
		s.request.Doc = applyEdits(s.t, s.request.Doc, bypass("gain2"), setAmount("gain1", 2))
		s.do(func() { s.player.Morph(s.request.Doc, Morph{Seconds: 0.1}) })
		s.pass(time.Second)
		s.unblock(callPrepare)
		s.pass(period)
		for _, f := range s.frames() {
			if f.values[amount].Num != 1 {
				s.t.Fatalf("frame %d already has the value %v", f.Clock.Frame, f.values[amount])
			}
		}
		s.pass(200 * time.Millisecond)
		if v := s.lastFrame().values[amount]; v.Num != 2 {
			s.t.Errorf("the morph ends at %v", v)
		}
	})
}
