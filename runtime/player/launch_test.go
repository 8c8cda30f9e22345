package player_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live"
)

const (
	ticksPerBeat = 24
	// At this tempo, neither a beat nor the loop is a whole number of frames.
	oddTempo = 173.3
)

// The bytes of MIDI clock.
const (
	songPosition  = 0xF2
	clockTick     = 0xF8
	clockStart    = 0xFA
	clockContinue = 0xFB
	clockStop     = 0xFC
)

// expectedCut is an input that must first show in the first frame on or after a time.
type expectedCut struct {
	at    time.Time
	input int
}

// checkCuts compares all the cuts of a show with those that are expected. tolerance is the uncertainty of the clock.
func (s *show) checkCuts(want []expectedCut, tolerance time.Duration) {
	s.t.Helper()
	got := s.cuts()
	if len(got) != len(want) {
		s.t.Errorf("there are %d cuts, want %d", len(got), len(want))
	}
	earliest, latest := period, -period
	for i, cut := range got[:min(len(got), len(want))] {
		late := cut.at.Sub(want[i].at)
		if cut.To != want[i].input || late < -tolerance || late >= period+tolerance {
			s.t.Fatalf("cut %d is to input %d, %v after its beat; want input %d", i, cut.To, late, want[i].input)
		}
		earliest = min(earliest, late)
		latest = max(latest, late)
	}
	s.t.Logf("%d cuts came from %v to %v after their beats", len(got), earliest, latest)
}

// storeScenes stores one scene for each input of the deck, and leaves the deck at input 0.
func (s *show) storeScenes(settings graph.Scene) (ids []graph.SceneID) {
	s.do(func() {
		for input := range deckSize {
			ids = append(ids, graph.Namer{}.Scene(s.request.Doc))
			s.apply(graph.LaunchClip(deck, input))
			s.control.Store(ids[input], &settings)
		}
		s.apply(graph.LaunchClip(deck, 0))
	})
	return ids
}

func TestQuantisedLaunchesLandOnTheirFramesFor1000Beats(t *testing.T) {
	perform(t, "quantise: beat", func(s *show) {
		random := rand.New(rand.NewPCG(1, 2))
		scenes := s.storeScenes(graph.Scene{Quantum: graph.OneBeat})
		s.do(func() {
			s.control.SetTempo(oddTempo, false)
			s.player.Seek(0)
		})
		start := time.Now()
		var want []expectedCut
		input := 0
		for beat := 1.0; beat <= 1000; beat++ {
			// A launch may come at any time from the frame of the last beat to the very moment of its own.
			at := start.Add(beatLength(beat, oddTempo))
			sleepUntil(at.Add(-time.Duration(random.Int64N(int64(beatLength(1, oddTempo) - period)))))
			input = (input + 1 + random.IntN(deckSize-1)) % deckSize
			if random.IntN(3) == 0 {
				s.do(func() { s.control.Launch(graph.Cue{Scene: scenes[input]}) })
			} else {
				s.press(input)
			}
			want = append(want, expectedCut{at, input})
		}
		time.Sleep(time.Second)
		s.checkCuts(want, 50*time.Microsecond) // The player counts a frame's period in whole nanoseconds.
	})
}

func TestLaunchesFollowAMIDIClockFor1000Beats(t *testing.T) {
	const jitter = time.Millisecond
	perform(t, "quantise: bar", func(s *show) {
		random := rand.New(rand.NewPCG(3, 4))
		s.player.Live().Set(live.Settings{FollowClock: true})
		time.Sleep(1234 * time.Millisecond)
		s.send(clockStart)
		at := time.Now()
		var want []expectedCut
		input := 0
		for bar := range 250 {
			// The tempo drifts, mostly by less than the document is told of. The first bars serve to measure it.
			bpm := oddTempo + float64(bar)/100
			launchTick := -1
			if bar >= 2 {
				launchTick = 3 + random.IntN(4*ticksPerBeat-4)
			}
			for tick := range 4 * ticksPerBeat {
				sleepUntil(at.Add(time.Duration(random.Int64N(int64(2*jitter))) - jitter))
				s.send(clockTick)
				if tick == launchTick {
					input = (input + 1 + random.IntN(deckSize-1)) % deckSize
					s.press(input)
				}
				at = at.Add(beatLength(1.0/ticksPerBeat, bpm))
			}
			if launchTick >= 0 {
				want = append(want, expectedCut{at, input})
			}
		}
		time.Sleep(time.Second)
		s.checkCuts(want, jitter)
	})
}

func TestTheSongPositionMovesThePlayhead(t *testing.T) {
	const bpm = graph.DefaultBPM
	perform(t, "index: 0", func(s *show) {
		s.player.Live().Set(live.Settings{FollowClock: true})
		play := func(beats int) {
			for range beats * ticksPerBeat {
				s.send(clockTick)
				time.Sleep(beatLength(1.0/ticksPerBeat, bpm))
			}
		}
		check := func(what string, want float64) {
			t.Helper()
			s.do(func() {
				timeline := s.request.Doc.Timeline
				if got := timeline.Tempo.Beat(timeline.Seconds(s.last().frame)); got < want-0.04 || got > want+0.01 {
					t.Errorf("%s, the playhead is at beat %v, want %v", what, got, want)
				}
			})
		}
		play(11)
		s.send(clockStart)
		play(2)
		check("after a start", 2)
		s.send(clockStop)
		play(1)
		s.send(songPosition, 2, 1, clockContinue) // This is sixteenth note 130, which is half a beat into a loop.
		play(3)
		check("after a song position", 3.5)
		s.player.Nudge(0.0625)
		play(4)
		check("after a nudge", 7.5625)
	})
}

func TestTapsAndTheDownbeatSetThePhase(t *testing.T) {
	const bpm = 150
	perform(t, "index: 0", func(s *show) {
		check := func(what string, downbeat time.Time, within time.Duration) {
			t.Helper()
			time.Sleep(20 * time.Second)
			late := s.phaseError(downbeat, bpm)
			if (late - late.Round(within)).Abs() > time.Millisecond {
				t.Errorf("%s, the picture is %v behind", what, late)
			}
		}
		time.Sleep(3217 * time.Millisecond)
		for range 4 {
			time.Sleep(beatLength(1, bpm))
			s.do(func() { s.control.Tap(time.Now()) })
		}
		check("after taps", time.Now(), beatLength(1, bpm))
		time.Sleep(510 * time.Millisecond)
		downbeat := time.Now()
		s.do(func() { s.control.Downbeat(downbeat) })
		check("after a downbeat", downbeat, time.Hour)
		s.player.Nudge(-0.1)
		check("after a nudge", downbeat.Add(beatLength(0.1, bpm)), time.Hour)
	})
}

func TestASceneFadesStraightToItsInput(t *testing.T) {
	for _, crossfade := range []string{"0", "1"} {
		perform(t, "crossfade: "+crossfade, func(s *show) {
			scenes := s.storeScenes(graph.Scene{Morph: 2, InBeats: true})
			time.Sleep(time.Second)
			s.do(func() {
				s.frames = nil
				s.control.Launch(graph.Cue{Scene: scenes[3]})
			})
			time.Sleep(2 * time.Second)
			s.do(func() {
				fading := 0
				for _, f := range s.frames {
					if f.To != 3 || f.From != 0 && f.From != 3 {
						t.Fatalf("with a crossfade of %s, frame %d shows %+v", crossfade, f.frame, f.Selection)
					}
					if f.From != f.To {
						fading++
					}
				}
				if fading != graph.DefaultFPS || s.request.Doc.Nodes[deck].Values[effects.SwitchIndex].Num != 3 {
					t.Errorf("with a crossfade of %s, two beats take %d frames", crossfade, fading)
				}
			})
		})
	}
}
