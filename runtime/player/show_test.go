package player_test

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/control"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/player"
)

const (
	device    = "drums"
	deck      = graph.NodeID("switcher1")
	deckSize  = 6
	firstNote = 36 // of the deck's clips
	period    = time.Second / graph.DefaultFPS
)

// show is a host with no editor: a player, a controller and a MIDI device, on a simulated clock.
type show struct {
	t       *testing.T
	devices *livetest.Devices
	player  *player.Player
	control *control.Controller

	mu      sync.Mutex // guards the controller and what follows
	request player.Request
	frames  []shownFrame
}

// shownFrame is a frame, with the time at which it was drawn.
type shownFrame struct {
	at    time.Time
	frame int
	plan.Selection
}

// perform runs a test on a show that has just drawn its first frame. Its Switch has the given arguments.
func perform(t *testing.T, arguments string, test func(*show)) {
	request := player.SimRequest(t,
		"fill().switcher(tex: fill(), tex2: fill(), tex3: fill(), tex4: fill(), tex5: fill(), "+arguments+").write(o0)")
	synctest.Test(t, func(t *testing.T) {
		s := &show{t: t, devices: livetest.New(), request: request}
		s.devices.Plug(device)
		s.mu.Lock()
		s.player = player.NewWithFakeEngine(s.devices.Drivers(), s.changed)
		defer s.player.Close()
		s.control = control.New(control.Config{
			Player:  s.player,
			Doc:     func() *graph.Document { return s.request.Doc },
			Catalog: func() *effects.Catalog { return s.request.Catalog },
			Edit:    func(e graph.Edit, _ bool) bool { return s.apply(e) },
		})
		for input := range deckSize {
			trigger := graph.Trigger{Channel: 1, Note: firstNote + input}
			s.apply(graph.SetTrigger{Cue: graph.Cue{Switch: deck, Input: input}, Trigger: trigger})
		}
		s.mu.Unlock()
		s.do(func() {})
		test(s)
	})
}

func (s *show) apply(e graph.Edit) bool {
	doc, err := e.Apply(s.request.Doc)
	if err != nil {
		s.t.Error(err)
		return false
	}
	s.request.Doc = doc
	return true
}

func (s *show) changed() {
	s.mu.Lock()
	defer s.mu.Unlock()
	status := s.player.Status()
	shown, ok := status.Switches[deck]
	if ok && (s.frames == nil || s.last().frame != status.Frame || s.last().Selection != shown) {
		s.frames = append(s.frames, shownFrame{time.Now(), status.Frame, shown})
	}
	s.control.Update()
	s.player.Update(s.request)
}

func (s *show) last() shownFrame { return s.frames[len(s.frames)-1] }

// do runs something as the host would, and waits until the player has nothing more to do.
func (s *show) do(action func()) {
	s.mu.Lock()
	action()
	s.player.Update(s.request)
	s.mu.Unlock()
	synctest.Wait()
}

func (s *show) send(data ...byte) {
	s.devices.Send(s.t, device, data...)
	synctest.Wait()
}

// press plays the note that launches a clip.
func (s *show) press(input int) { s.send(0x90, byte(firstNote+input), 100, byte(firstNote+input), 0) }

func sleepUntil(t time.Time) {
	time.Sleep(time.Until(t))
	synctest.Wait()
}

// beatLength returns the time that some beats take at a tempo.
func beatLength(beats, bpm float64) time.Duration {
	return time.Duration(beats / bpm * float64(time.Minute))
}

// cuts returns each frame whose input differs from that of the frame before.
func (s *show) cuts() (cuts []shownFrame) {
	s.do(func() {
		for i, f := range s.frames[1:] {
			if f.To != s.frames[i].To {
				cuts = append(cuts, f)
			}
		}
	})
	return cuts
}

// phaseError returns how long after its proper time the last frame was drawn, if beat 0 of a bar fell on start.
func (s *show) phaseError(start time.Time, bpm float64) (late time.Duration) {
	s.do(func() {
		timeline := s.request.Doc.Timeline
		bar := beatLength(4, bpm)
		late = s.last().at.Sub(start) - beatLength(timeline.Tempo.Beat(timeline.Seconds(s.last().frame)), bpm)
		late -= late.Round(bar)
	})
	return late
}
