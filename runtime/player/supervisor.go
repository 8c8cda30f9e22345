package player

import (
	"errors"
	"sync"
	"time"

	"github.com/weft/weft/runtime/host"
)

// farewell is how long a closing engine has for its effects' onDestroy hooks and its last frame.
const farewell = time.Second

// supervisor holds the engine's current process.
type supervisor struct {
	mu      sync.Mutex
	process *host.Process
	killed  *host.Process // the last that kill ended
	closed  bool
	console console
}

// get returns the running process, starting one if need be.
func (s *supervisor) get() (_ *host.Process, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, errors.New("the player is closed")
	}
	if s.process == nil {
		s.process, err = host.Start(host.Options{Log: s.console.print})
	}
	return s.process, err
}

// kill fails whatever the process is doing.
func (s *supervisor) kill() {
	s.mu.Lock()
	p := s.process
	s.killed = p
	s.mu.Unlock()
	if p != nil {
		p.Kill()
	}
}

// discard ends and drops a process that has failed, and reports whether kill had ended it.
func (s *supervisor) discard() (killed bool) {
	s.mu.Lock()
	p := s.process
	s.process, killed = nil, p == s.killed
	s.mu.Unlock()
	if p != nil {
		p.Kill()
	}
	return killed
}

// shutDown ends the process, even in the middle of a slow frame, and starts no other.
func (s *supervisor) shutDown() {
	s.mu.Lock()
	p := s.process
	s.process, s.closed = nil, true
	s.mu.Unlock()
	if p != nil {
		defer time.AfterFunc(farewell, p.Kill).Stop()
		_ = p.Close() // nobody is left to tell
	}
}
