package player

import (
	"errors"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/host"
)

// maxCrashes is how often in a row the engine may die, with no effect to blame, before the player
// waits for an edit.
const maxCrashes = 3

var errTuned = errors.New("a tuned plan failed")

// recover deals with a failure, and reports whether drawing is worth another try.
func (s *session) recover(err error) bool {
	crash, crashed := errors.AsType[*host.Crash](err)
	tuning := errors.Is(err, errTuned)
	if tuning && !crashed {
		return true // the general plan will show whether an effect is at fault
	}
	if faults, ok := errors.AsType[diag.List](err); ok {
		return s.loader.reject(faults)
	}
	// Whatever else fails, such as a device that is lost, may work in a new process.
	meant := s.engine.discard()
	s.loader.unload()
	if s.crashes++; crashed {
		if faults := s.blame(crash, tuning); faults != nil {
			s.restart = nil
			return s.loader.reject(faults)
		}
	}
	if s.crashes >= maxCrashes {
		s.restart = nil
		return false
	}
	if !meant {
		s.restart = diag.List{diag.Warningf(diag.Span{}, "engine-restart", "%v; it was started again, and so were simulations", err)}
	}
	return true
}

// blame does without the output window or without tuning, if a crash may be their doing, and otherwise
// returns the faults of the effects at work. A new engine runs each pass alone at first, so a crash
// that comes again names its effect.
func (s *session) blame(crash *host.Crash, tuning bool) diag.List {
	switch {
	case s.window.refuse(s.scene.Output.Window, crash):
		s.crashes--
	case !crash.Killed && !crash.Activity.IsScript() && (tuning || s.booster.building != nil) && s.booster.barred != s.scene.Catalog:
		s.booster.barred = s.scene.Catalog // the effects as written may well be sound
	case !crash.Killed || s.crashes > 1:
		return s.loader.blame(crash)
	}
	return nil
}
