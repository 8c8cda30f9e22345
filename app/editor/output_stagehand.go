package editor

import (
	"sync/atomic"
	"time"

	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/player"
)

// stagehand is the player, and those who wait for its frames.
type stagehand struct {
	*player.Player
	fed   atomic.Pointer[window] // an output window that is fed, which must not depend on the editor's frames
	drawn chan struct{}
}

func newStagehand(devices live.Drivers, wake func()) *stagehand {
	s := &stagehand{drawn: make(chan struct{})}
	s.Player = player.NewWith(devices, func() {
		if output := s.fed.Load(); output != nil {
			output.wake()
		}
		select {
		case s.drawn <- struct{}{}:
		default:
		}
		wake()
	})
	return s
}

// awaitFrame waits until the player finishes a frame. nudge must make it draw one even if it is paused.
func (s *stagehand) awaitFrame(limit time.Duration, nudge func()) {
	for deadline := time.Now().Add(limit); time.Now().Before(deadline); {
		nudge()
		select {
		case <-s.drawn:
			return
		case <-time.After(100 * time.Millisecond):
		}
	}
}
