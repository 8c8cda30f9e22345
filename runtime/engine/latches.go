package engine

import "github.com/weft/weft/runtime/plan"

// latch records that an init has run. It passes from one stage to the next.
type latch struct {
	done bool
	held bool // what done was before the last frame that was not drawn again
}

// adoptLatches gives each init its latch: old's, or a new one.
func (s *stage) adoptLatches(old *stage) {
	s.latches = map[string]*latch{}
	for i := range s.plan.Passes {
		if key := s.plan.Passes[i].Once; old.latches[key] != nil {
			s.latches[key] = old.latches[key]
		} else if key != "" {
			s.latches[key] = &latch{}
		}
	}
}

// holdLatches notes which inits have run, or goes back to the last such note.
func (s *stage) holdLatches(f Frame) {
	for _, l := range s.latches {
		if f.Again && s.engine.holding {
			l.done = l.held
		}
		l.held = l.done
	}
	s.engine.holding = f.Hold || f.Again
}

// runs returns how many times a pass is to run now, and counts an init as done.
func (s *stage) runs(pass *plan.Pass) int {
	times := s.values.Runs(pass)
	if l := s.latches[pass.Once]; l != nil && l.done {
		return 0
	} else if l != nil {
		l.done = times > 0
		s.engine.unsent = append(s.engine.unsent, l)
	}
	return times
}

// settleLatches ends a recording. If that was not submitted, its inits have not run after all.
func (e *Engine) settleLatches(submitted bool) {
	for _, l := range e.unsent {
		l.done = l.done && submitted
	}
	e.unsent = e.unsent[:0]
}
