package player

import (
	"image"
	"slices"
	"testing"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/host"
)

func TestOnlyAnAbortAtAWindowsFirstFrameRefusesIt(t *testing.T) {
	const old, fresh = 1, 2
	abort := host.Crash{Reason: "no surface"}
	for _, tt := range []struct {
		name   string
		window gpu.Window
		crash  host.Crash
		fault  string
	}{
		{"a new window", fresh, abort, "no surface"},
		{"a window that has worked", old, abort, ""},
		{"a kill", fresh, host.Crash{Reason: "killed", Killed: true}, ""},
		{"an effect at work", fresh, host.Crash{Reason: "SIGSEGV", Activity: engine.Activity{What: "compiling"}}, ""},
	} {
		w := outputWindows{drawn: []gpu.Window{old}}
		windows := []gpu.Window{old, tt.window}
		refused := w.refuse(windows, &tt.crash)
		fault := w.refused[tt.window]
		if fault != tt.fault || refused != (fault != "") || w.refuse(windows, &tt.crash) {
			t.Errorf("%s: refused = %v, with the fault %q", tt.name, refused, fault)
		}
	}
}

const testWindow = 7

func (s *sim) openWindow() {
	s.request.Outputs = []Output{{ID: "wall", Window: testWindow, Size: image.Pt(8, 4)}}
	s.update()
}

func (s *sim) drawsToWindow() bool {
	return slices.ContainsFunc(s.lastFrame().Views, func(v engine.View) bool { return v.Window == testWindow })
}

func TestARefusedWindowIsFedPicturesInstead(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.engine.failNext(callDraw, &host.Crash{Reason: "no surface"})
		s.openWindow()
		st := s.player.Status()
		if st.WindowFaults[testWindow] != "no surface" || st.Outputs["wall"] == nil || s.drawsToWindow() {
			s.t.Errorf("the fault is %q and the picture %v", st.WindowFaults[testWindow], st.Outputs)
		}
		s.do(s.player.Restart)
		if s.player.Status().WindowFaults != nil || !s.drawsToWindow() {
			s.t.Error("a restart did not try the window again")
		}
	})
}

func TestTheEngineLetsGoOfAWindowInEveryState(t *testing.T) {
	for name, enter := range map[string]func(*sim){
		"paused":  func(*sim) {},
		"playing": (*sim).play,
		"compiling": func(s *sim) {
			s.engine.block(callPrepare)
			s.edit(bypass("gain1"))
		},
		"failed": func(s *sim) {
			s.request.Doc = new(*s.request.Doc)
			s.request.Doc.Width = 0
			s.update()
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, twoGains, func(s *sim) {
				s.openWindow()
				enter(s)
				s.forget()
				s.engine.block(callRelease)
				s.request.Outputs = nil
				s.update()
				if !s.player.UsesWindow(testWindow) {
					s.t.Error("the window counts as free before the engine has let go")
				}
				before := s.changes.Load()
				s.unblock(callRelease)
				s.expectApartFromFrames(callRelease)
				if s.player.UsesWindow(testWindow) || s.changes.Load() == before {
					s.t.Error("the player did not say that the window is free")
				}
			})
		})
	}
}

func TestAWindowIsInUseDuringItsFirstFrame(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.engine.block(callDraw)
		s.openWindow()
		s.request.Outputs = nil
		s.update()
		if !s.player.UsesWindow(testWindow) {
			s.t.Error("the window counts as free while it is drawn to")
		}
		s.unblock(callDraw)
		if s.player.UsesWindow(testWindow) {
			s.t.Error("the window is still in use")
		}
	})
}
