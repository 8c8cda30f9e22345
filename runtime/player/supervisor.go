package player

import (
	"errors"
	"sync"
	"time"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// engineProcess is what the player needs of a host.Process, so that tests can replace it.
type engineProcess interface {
	PID() int
	Open() (host.Reply, error)
	Load(*plan.Plan) (host.Reply, error)
	Prepare(host.PlanID, *plan.Plan) error
	LoadPrepared(host.PlanID) (host.Reply, error)
	Reset() (host.Reply, error)
	Draw(host.Run) (host.Reply, error)
	ReleaseWindows(keep []gpu.Window) error
	Close() error
	Kill()
}

// engineStarter starts an engine process.
type engineStarter func(host.Options) (engineProcess, error)

func startProcess(opts host.Options) (engineProcess, error) {
	process, err := host.Start(opts)
	if err != nil {
		return nil, err
	}
	return process, nil
}

// closeTimeout is how long a closing engine has for its last frame and its effects' onDestroy hooks.
const closeTimeout = time.Second

// supervisor holds the engine's current process, so that other goroutines can end it while the loop waits for it.
type supervisor struct {
	start   engineStarter
	options host.Options
	clock   clock

	mu          sync.Mutex
	process     engineProcess // nil if none is running
	interrupted bool          // interrupt has killed process
	closed      bool
}

// startProcess starts a process. Any earlier one must have been discarded.
func (s *supervisor) startProcess() (_ engineProcess, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, errors.New("the player is closed")
	}
	s.process, err = s.start(s.options)
	return s.process, err
}

// interrupt kills the process, which fails whatever call it is in.
func (s *supervisor) interrupt() {
	s.mu.Lock()
	process := s.process
	s.interrupted = process != nil
	s.mu.Unlock()
	if process != nil {
		process.Kill()
	}
}

// discard kills and forgets the process, and reports whether interrupt had already killed it.
func (s *supervisor) discard() (interrupted bool) {
	s.mu.Lock()
	process := s.process
	interrupted = s.interrupted
	s.process = nil
	s.interrupted = false
	s.mu.Unlock()
	if process != nil {
		process.Kill()
	}
	return interrupted
}

// shutDown ends the process, even in the middle of a slow frame, and lets no other start.
func (s *supervisor) shutDown() {
	s.mu.Lock()
	process := s.process
	s.process = nil
	s.closed = true
	s.mu.Unlock()
	if process != nil {
		stopTimer := s.clock.AfterFunc(closeTimeout, process.Kill)
		defer stopTimer()
		_ = process.Close() // The player is closing, so there is nowhere to report a fault.
	}
}
