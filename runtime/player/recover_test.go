package player

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/host"
)

// crashIn returns a crash while a node's shader is at work. With "" it is a crash in drawing a whole frame.
func crashIn(node graph.NodeID) *host.Crash {
	return &host.Crash{Reason: "SIGSEGV", Activity: engine.Activity{Node: node, What: "drawing", TimeFactor: 12}}
}

func TestAnEngineThatDiesIsRestartedWithANotice(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		for range 2 * maxCrashes {
			s.engine.failNext(callDraw, &host.Crash{Reason: "killed", Killed: true})
			s.do(s.player.Redraw)
			s.expect(callDraw, callStart, callLoad, callDraw)
			s.expectProblems("engine-restart:")
		}
		s.do(s.player.Redraw)
		s.expectProblems("engine-restart:")
		s.edit(bypass("gain1"))
		s.expectProblems()
	})
}

func TestAnEngineThatKeepsDyingWaitsForAnEdit(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		noAdapter := errors.New("no adapter")
		s.engine.failNext(callStart, slices.Repeat([]error{noAdapter}, maxCrashes)...)
		s.play()
		s.do(s.player.Restart)
		s.pass(time.Hour)
		s.do(s.player.Redraw)
		s.expect(slices.Repeat([]string{callStart}, maxCrashes)...)
		s.expectIdle()
		if err := s.player.Status().Err; !errors.Is(err, noAdapter) {
			s.t.Errorf("the error is %v", err)
		}
		s.edit(setAmount("gain1", 0.5))
		s.expect(callStart, callLoad, callDraw)
		if err := s.player.Status().Err; err != nil {
			s.t.Errorf("after an edit the error is %v", err)
		}
	})
}

func TestADocumentThatCannotBePlannedKeepsItsEngine(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		good := s.request.Doc
		s.request.Doc = new(*good)
		s.request.Doc.Width = 0
		s.update()
		s.expectIdle()
		if s.player.Status().Err == nil {
			s.t.Error("there is no error")
		}
		s.request.Doc = good
		s.update()
		s.expect(callPrepare, callLoadPrepared, callDraw)
		s.expectProblems()
	})
}

func TestANodeThatFailsIsDisabledUntilItIsEdited(t *testing.T) {
	for name, tt := range map[string]struct {
		err   error
		calls []string
		code  string
	}{
		"a fault": {nodeFault("gain1"), []string{callDraw, callLoad, callDraw}, "gpu"},
		"a crash": {crashIn("gain1"), []string{callDraw, callStart, callLoad, callDraw}, "engine-crash"},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, twoGains, func(s *sim) {
				s.engine.failNext(callDraw, tt.err)
				s.do(s.player.Redraw)
				s.expect(tt.calls...)
				s.edit(bypass("gain2"))
				s.expectProblems(tt.code + ":gain1")
				if s.lastFrame().runs("gain1") {
					s.t.Error("the node still runs")
				}
				s.edit(setAmount("gain1", 0.5))
				s.expectProblems()
				if !s.lastFrame().runs("gain1") {
					s.t.Error("the node was not tried again")
				}
			})
		})
	}
}

func TestACrashWhileCompilingDisablesThatNode(t *testing.T) {
	playingAndPaused(t, twoGains, func(s *sim, next func()) {
		s.engine.failNext(callPrepare, crashIn("gain1"))
		s.edit(bypass("gain2"))
		next()
		s.expect(callPrepare, callStart, callLoad, callDraw)
		s.expectProblems("engine-crash:gain1")
	})
}

func TestACrashOfAWholeFrameIsBlamedOnItsOnlyNewValue(t *testing.T) {
	for want, edits := range map[string][]graph.Edit{
		"engine-crash:gain1": {setAmount("gain1", 0.5)},
		"engine-restart:":    {setAmount("gain1", 0.5), setAmount("gain2", 0.5)},
	} {
		simulate(t, twoGains, func(s *sim) {
			s.play()
			s.engine.failNext(callDraw, crashIn(""))
			s.edit(edits...)
			s.pass(2 * period)
			s.expectProblems(want)
		})
	}
}

func TestARefusedVersionGivesWayToTheLastGoodOne(t *testing.T) {
	playingAndPaused(t, twoGains, func(s *sim, next func()) {
		s.save("user.bad")
		next()
		s.expect(callPrepare, callLoadPrepared, callPrepare, callLoadPrepared, callDraw)
		s.expectProblems("gpu:fill1")
		if color := s.lastFrame().values[Param{"fill1", "color"}]; color.Kind != effects.VectorKind {
			s.t.Error("the frame lacks the parameter of the last good version")
		}
		s.save("user.green")
		next()
		s.expectProblems()
	})
}

func TestASeekOutlastsAFailureButAStepIsNotTakenTwice(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		// Opening a project may bring a broken effect and a seek in one turn.
		s.revise("user.bad")
		s.do(func() {
			s.player.send(func(in *input) {
				in.request = s.request
				in.add(commands{seek: true, frame: 90})
			})
		})
		s.expectProblems("gpu:fill1")
		if frame := s.player.Status().Frame; frame != 90 {
			s.t.Errorf("after the seek the player is at frame %d", frame)
		}
		s.engine.failNext(callDraw, nodeFault("gain1"))
		s.step(5)
		if frame := s.player.Status().Frame; frame != 95 {
			s.t.Errorf("after the step the player is at frame %d", frame)
		}
	})
}

func TestASaveInterruptsWorkThatDoesNotEnd(t *testing.T) {
	for _, call := range []string{callPrepare, callDraw} {
		simulate(t, twoGains, func(s *sim) {
			s.engine.block(call)
			s.save("user.green")
			s.engine.stopBlocking(call)
			s.forget()
			s.edit(bypass("gain2"))
			s.pass(time.Minute)
			s.expect()

			s.save("user.ramp")
			s.pass(staleWorkTimeout - 1)
			s.expect()
			s.pass(1)
			s.expect(callStart, callLoad, callDraw)
			s.expectProblems()
			s.expectIdle()
		})
	}
}

func TestASaveDoesNotInterruptAPictureThatIsMoving(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.play()
		s.engine.block(callPrepare)
		s.save("user.green")
		s.pass(period)
		s.save("user.ramp")
		s.pass(2 * staleWorkTimeout)
		s.expectApartFromFrames(callPrepare)
	})
}

func TestRestartKeepsThePlayheadAndTriesEverythingAgain(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.engine.failNext(callDraw, crashIn("gain1"))
		s.step(7)
		s.expectProblems("engine-crash:gain1")
		before := s.player.Status().EnginePID
		s.forget()
		s.do(s.player.Restart)
		s.expect(callStart, callLoad, callDraw)
		s.expectProblems()
		if f := s.lastFrame(); !f.runs("gain1") || f.Clock.Frame != 7 || s.player.Status().EnginePID == before {
			s.t.Errorf("it drew frame %d, with gain1 = %v", f.Clock.Frame, f.runs("gain1"))
		}
	})
}

func TestRestartInterruptsAFrameThatDoesNotEnd(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.engine.block(callDraw)
		s.step(1)
		s.engine.stopBlocking(callDraw)
		s.do(s.player.Restart)
		s.pass(staleWorkTimeout)
		s.expect(callDraw, callStart, callLoad, callDraw)
		s.expectProblems()
	})
}
