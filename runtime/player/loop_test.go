package player

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/view"
)

const twoGains = "fill().gain().gain().write(o0)"

func TestAPausedPlayerDrawsOnlyWhenAsked(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.update()
		s.expectIdle()
		s.do(s.player.Redraw)
		s.expect(callDraw)
		if f := s.lastFrame(); !f.Again || f.Clock.Frame != 0 {
			s.t.Errorf("it drew frame %d with Again = %v, want frame 0 again", f.Clock.Frame, f.Again)
		}
		s.play()
		s.do(func() { s.player.Play(false) })
		s.expect(callDraw)
		s.expectIdle()
	})
}

func TestPlayingDrawsAFrameEachPeriodHoweverManyEditsCome(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.play()
		for _, value := range []float64{0.1, 0.2, 0.3} {
			s.edit(setAmount("gain1", value))
			s.pass(period / 4)
		}
		s.expect()
		s.pass(2*period + period/2)
		s.expect(callDraw, callDraw, callDraw)
		for i, f := range s.frames() {
			if f.Clock.Frame != 2+i || f.values[amount].Num != 0.3 || len(f.Changes) != []int{1, 0, 0}[i] {
				s.t.Errorf("frame %d has the value %v and the changes %v", f.Clock.Frame, f.values[amount], f.Changes)
			}
		}
	})
}

func TestASeekIsDrawnAtOnceAndPlayingGoesOnFromThere(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.play()
		s.do(func() { s.player.Seek(120) })
		if frame := s.lastFrame().Clock.Frame; frame != 120 {
			s.t.Errorf("the seek drew frame %d", frame)
		}
		s.pass(5 * period)
		if st := s.player.Status(); st.Frame != 125 || !st.Playing {
			s.t.Errorf("five periods later it is at frame %d, with Playing = %v", st.Frame, st.Playing)
		}
	})
}

func TestThePlayheadDropsFramesToKeepTime(t *testing.T) {
	p := playhead{fps: FPS}
	playing := move{playing: true, lap: lap{end: 10 * FPS}}
	start := time.Unix(1e9, 0)
	for _, tt := range []struct {
		after          time.Duration
		frame, dropped int
	}{{0, 0, 0}, {period, 1, 0}, {4*period + period/2, 4, 2}, {5 * period, 5, 0}, {100 * period, 100, maxDropped}} {
		run, _ := p.advance(playing, start.Add(tt.after))
		got := run.Clock
		if got.Frame != tt.frame || got.Dropped != tt.dropped {
			t.Errorf("after %v: got %+v, want frame %d with %d dropped", tt.after, got, tt.frame, tt.dropped)
		}
	}
	p.advance(move{lap: playing.lap}, start)
	if !p.due.IsZero() {
		t.Error("a paused playhead still has a frame due")
	}
}

func TestANewTempoKeepsThePlaceInTheLoop(t *testing.T) {
	const start = 6 * FPS
	for audio, want := range map[string]int{"": 2 * (start + 1), "song.wav": start + 1} {
		simulate(t, "fill().write(o0)", func(s *sim) {
			s.edit(graph.SetAudio{Path: audio})
			s.play()
			s.do(func() { s.player.Seek(start) })
			s.edit(graph.SetLoop{Seconds: 2 * graph.DefaultLoop})
			s.pass(period)
			if frame := s.player.Status().Frame; frame != want {
				s.t.Errorf("with the audio file %q, twice the loop took frame %d to %d", audio, start, frame)
			}
		})
	}
}

func TestAPulseLastsOneFrame(t *testing.T) {
	simulate(t, "counter().write(o0)", func(s *sim) {
		button := Param{"counter1", "resetState"}
		s.do(func() { s.player.Pulse(button.Node, button.Name) })
		s.do(s.player.Redraw)
		frames := s.frames()
		if len(frames) != 2 || frames[0].values[button].Num != 1 || frames[1].values[button].Num != 0 {
			s.t.Fatalf("%d frames; the first has the values %v", len(frames), frames[0].values)
		}
		if frames[0].Again || frames[1].Again {
			s.t.Error("a frame was drawn again, which undoes the pulse")
		}
	})
}

func TestAPausedPlayerPollsWhileTheEngineHasMoreToShow(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.engine.setResult(engine.Result{Pending: true})
		s.do(s.player.Redraw)
		s.pass(2 * asyncInitPoll)
		s.expect(callDraw, callDraw, callDraw)
		s.engine.setResult(engine.Result{})
		s.pass(time.Hour)
		s.expect(callDraw)
		s.expectIdle()
	})
}

func TestAFramesWarningsAreProblemsWhileTheyLast(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.engine.setResult(engine.Result{Warnings: nodeFault("fill1")})
		s.step(1)
		s.step(1)
		s.expectProblems("gpu:fill1")
		s.engine.setResult(engine.Result{})
		s.step(1)
		s.expectProblems()
	})
}

func TestTheViewersViewReachesTheEngineAsItIs(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		look := view.Look{Region: view.Region{X: 0.25, Width: 0.5, Height: 0.5}, Channel: view.Alpha, MarkInvalid: true}
		s.request.Viewer.View = view.View{Node: "gain1", Size: image.Pt(3, 2), Look: look, Ungraded: true}
		s.update()
		got := s.lastFrame().Views[0]
		want := s.request.Viewer.View
		want.Watchpoint = got.Watchpoint
		want.Backdrop = view.Checkerboard
		if got != want || got.Watchpoint.Node != "gain1" {
			s.t.Errorf("the engine got %+v, want %+v with a watchpoint on gain1", got, want)
		}
	})
}

// thumbnailsOf lists the nodes of which a frame draws a thumbnail.
func thumbnailsOf(f fakeFrame) (nodes []graph.NodeID) {
	for _, v := range f.Views {
		if v.Size == image.Pt(2, 2) {
			nodes = append(nodes, v.Node)
		}
	}
	return nodes
}

func TestThumbnailsTakeTurnsWhilePlayingAndAreAllFreshWhilePaused(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		all := s.request.Doc.IDs()
		expect := func(when string, want ...graph.NodeID) {
			s.t.Helper()
			if got := thumbnailsOf(s.frames()[0]); !slices.Equal(got, want) {
				s.t.Errorf("%s the thumbnails drawn are %q, want %q", when, got, want)
			}
		}
		s.request.Thumbnails.Nodes = all
		s.update()
		expect("on coming into view", all...)
		s.do(s.player.Redraw)
		expect("with nothing changed")
		s.edit(graph.SetExposure{Stops: 1})
		expect("after an edit", all...)
		s.do(func() { s.player.Play(true) })
		for _, id := range slices.Concat(all, all) {
			expect("while playing", id)
			s.pass(period)
		}
		s.request.Thumbnails.Nodes = all[:1]
		s.update()
		s.pass(period)
		if kept := s.player.Status().Thumbnails; len(kept) != 1 || kept[all[0]] == nil {
			s.t.Errorf("with one node in view the thumbnails are %v", kept)
		}
	})
}

func TestLookingAtAnotherNodeReplansOnlyALargeGraph(t *testing.T) {
	for nodes, want := range map[int][]string{
		watchAllLimit:     {callDraw},
		watchAllLimit + 1: {callPrepare, callLoadPrepared, callDraw},
	} {
		simulate(t, "fill()"+strings.Repeat(".gain()", nodes-1)+".write(o0)", func(s *sim) {
			s.request.Thumbnails.Nodes = []graph.NodeID{"gain1"}
			s.update()
			s.expect(want...)
		})
	}
}

func TestAMorphRunsWhilePausedAndThenStops(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.request.Doc = applyEdits(s.t, s.request.Doc, setAmount("gain1", 2))
		s.do(func() { s.player.Morph(s.request.Doc, Morph{Seconds: (10 * period).Seconds()}) })
		s.pass(5 * period)
		st := s.player.Status()
		if v := st.Moving[amount]; v.Kind != effects.NumberKind || v.Num < 1.49 || v.Num > 1.51 || !st.Morphing {
			s.t.Errorf("half way the value is %v, with Morphing = %v", v, st.Morphing)
		}
		s.pass(time.Hour)
		if f := s.lastFrame(); f.values[amount].Num != 2 || f.Clock.Frame != 0 || s.player.Status().Morphing {
			s.t.Errorf("it ends with the value %v at frame %d", f.values[amount], f.Clock.Frame)
		}
		s.forget()
		s.expectIdle()
	})
}

func TestCloseKillsAnEngineThatDoesNotEnd(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.engine.block(callClose)
		closed := make(chan struct{}, 1)
		s.do(func() {
			go func() {
				s.player.Close()
				signal(closed)
			}()
		})
		s.pass(closeTimeout - 1)
		if len(closed) > 0 {
			s.t.Error("the engine was given no time to end")
		}
		s.pass(1)
		<-closed
	})
}

func TestThumbnailsOfAnIncompleteFrameAreTakenAgain(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.engine.setResult(engine.Result{Pending: true})
		s.request.Thumbnails.Nodes = []graph.NodeID{"fill1"}
		s.update()
		s.forget()
		s.engine.setResult(engine.Result{})
		s.pass(asyncInitPoll)
		if got := thumbnailsOf(s.lastFrame()); len(got) != 1 {
			s.t.Errorf("the first complete frame draws the thumbnails %q", got)
		}
	})
}
