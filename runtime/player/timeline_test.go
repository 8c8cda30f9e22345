package player

import (
	"slices"
	"testing"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/plan"
)

func (s *sim) seek(frame int) { s.do(func() { s.player.Seek(frame) }) }

func playheads(frames []fakeFrame) (numbers []int) {
	for _, f := range frames {
		numbers = append(numbers, f.Clock.Frame)
	}
	return numbers
}

func TestSeekingAPlayedSimulationTakesUnderASecondOfFrames(t *testing.T) {
	// The budget holds a checkpoint for every half second of the first size, and only a few of the second.
	for _, side := range []int{4, 2048} {
		simulate(t, "counter().write(o0)", func(s *sim) {
			const fps, frames = 20, 60 * 20
			s.edit(graph.SetFrameRate{FPS: fps}, graph.SetDuration{Seconds: 60})
			s.edit(graph.SetSize{Width: side, Height: side})
			s.seek(0)
			s.play()
			s.pass(time.Minute)
			s.do(func() { s.player.Play(false) })
			held := map[int]bool{}
			for _, f := range s.frames() {
				for _, frame := range f.Checkpoints.Drop {
					delete(held, frame)
				}
				if f.Checkpoints.Save {
					held[f.Clock.Frame] = true
				}
				if bytes := int64(len(held)) * f.plan.StateBytes(); bytes > checkpointBudget {
					t.Fatalf("the checkpoints take %d bytes", bytes)
				}
			}
			s.seek(frames - 1)
			drawn := s.frames()
			first := drawn[0]
			if len(drawn) >= fps || !first.Checkpoints.Restore || !held[first.Clock.Frame] ||
				first.Clock.Frame+len(drawn) != frames {
				t.Errorf("at a side of %d, the seek draws the frames %v", side, playheads(drawn))
			}
		})
	}
}

func TestAnEditOutdatesCheckpoints(t *testing.T) {
	simulate(t, "counter().gain().write(o0)", func(s *sim) {
		s.seek(70)
		s.forget()
		s.edit(setAmount("gain1", 0.5))
		if f := s.frames()[0]; !f.Again || !slices.Equal(f.Checkpoints.Drop, []int{30, 60}) {
			t.Errorf("the edit draws %+v", f.Frame)
		}
		s.seek(65)
		if drawn := s.frames(); len(drawn) != 66 || !drawn[0].Checkpoints.Restore {
			t.Errorf("the seek draws the frames %v", playheads(drawn))
		}
	})
}

func TestLaps(t *testing.T) {
	for _, tt := range []struct {
		name     string
		edit     graph.Edit
		want     []int
		last     plan.Clock
		restores bool
	}{
		{
			"a simulation runs on through a loop", graph.SetLoop{Seconds: 0.3},
			[]int{2, 0, 1, 2, 0}, plan.Clock{FPS: 10, Played: 6, Carried: 6}, false,
		},
		{
			"it starts again with a duration", graph.SetDuration{Seconds: 0.3},
			[]int{2, 0, 1, 2, 0}, plan.Clock{FPS: 10, Played: 6}, true,
		},
		{
			"it goes back with a work range", graph.SetWorkRange{Range: graph.Interval{Start: 0.2, End: 0.4}},
			[]int{2, 3, 2, 3, 2}, plan.Clock{Frame: 2, FPS: 10, Played: 4}, true,
		},
	} {
		simulate(t, "counter().write(o0)", func(s *sim) {
			s.edit(graph.SetFrameRate{FPS: 10}, tt.edit)
			s.seek(0)
			s.play()
			s.pass(510 * time.Millisecond)
			drawn := s.frames()
			last := drawn[len(drawn)-1]
			if got := playheads(drawn); !slices.Equal(got, tt.want) || last.Clock != tt.last ||
				last.Checkpoints.Restore != tt.restores {
				t.Errorf("%s: the frames are %v, and the last is %+v", tt.name, got, last.Frame)
			}
		})
	}
}

func TestALoopOfNoWholeNumberOfFramesKeepsItsTempo(t *testing.T) {
	simulate(t, "fill().write(o0)", func(s *sim) {
		s.edit(graph.SetFrameRate{FPS: 10}, graph.SetLoop{Seconds: 0.54})
		s.play()
		s.pass(20 * 540 * time.Millisecond)
		if laps := s.lastFrame().Clock.Played / 5; laps != 20 {
			t.Errorf("it has played %d laps, want 20", laps)
		}
	})
}

func TestCachedFramesPlayWithoutTheEngine(t *testing.T) {
	simulate(t, "counter().gain().write(o0)", func(s *sim) {
		expectCached := func(want ...FrameRange) {
			t.Helper()
			if got := s.player.Status().Cached; !slices.Equal(got, want) {
				t.Fatalf("the cached frames are %v, want %v", got, want)
			}
		}
		s.edit(graph.SetFrameRate{FPS: 10}, graph.SetDuration{Seconds: 1})
		s.do(func() { s.player.Cache(true) })
		s.seek(0)
		s.seek(5)
		expectCached(FrameRange{0, 1}, FrameRange{5, 6})
		s.play()
		s.pass(time.Second)
		expectCached(FrameRange{0, 10})

		s.forget()
		before := s.player.Status()
		s.pass(300 * time.Millisecond)
		s.expect()
		if after := s.player.Status(); after.Frame != 9 || after.Picture == before.Picture {
			t.Errorf("the playhead has gone from %d to %d", before.Frame, after.Frame)
		}

		s.edit(setAmount("gain1", 0.5))
		s.pass(100 * time.Millisecond)
		expectCached(FrameRange{0, 1})
	})
}

func TestAFullCacheKeepsWhatTheLapNeeds(t *testing.T) {
	defer func(budget int) { cacheBudget = budget }(cacheBudget)
	simulate(t, "fill().write(o0)", func(s *sim) {
		cacheBudget = 3 * len(s.player.Status().Picture.Pix)
		s.edit(graph.SetFrameRate{FPS: 10}, graph.SetDuration{Seconds: 1})
		s.seek(20)
		s.do(func() { s.player.Cache(true) })
		s.play()
		s.pass(2 * time.Second)
		if got := s.player.Status().Cached; !slices.Equal(got, []FrameRange{{1, 4}}) {
			t.Errorf("the cached frames are %v", got)
		}
	})
}
