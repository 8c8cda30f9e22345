package host

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/script"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/loader"
	"github.com/weft/weft/runtime/plan"
)

const serviceName = "Engine"

// trimDelay is how long after loading a plan the child calls trimHeap. The delay keeps that call away from the plan's
// first frames, and lets one call serve many plans.
const trimDelay = time.Second

// Service is the child's side of a Process. It is exported only because net/rpc requires that.
type Service struct {
	mu       sync.Mutex // guards the next four fields
	engine   *engine.Engine
	traits   plan.Traits
	frames   frameWriter
	pictures pictureWriter

	// Prepare must not wait for a frame to end, so it finds the engine in opened and holds compiling in place of mu.
	// A call that needs both locks takes compiling first.
	opened    atomic.Pointer[engine.Engine]
	compiling sync.Mutex
	prepared  preparedPlans

	trimming atomic.Bool // a call of trimHeap is scheduled
}

// Reply is the outcome of a call on the engine.
type Reply struct {
	Adapter gpu.Adapter
	Traits  plan.Traits
	Stats   gpu.Stats
	engine.Result
	Elapsed  time.Duration // of the call's own work
	Findings diag.List     // faults that did not stop the call
	Faults   diag.List     // faults that stopped the call; a Process returns them as the error
	// SharedBytes holds the length of each picture that lies in Run.Memory, or else 0. Those follow each other there.
	SharedBytes []int
}

// keepFaults moves the diagnostics of an error into the reply, because net/rpc keeps only an error's text.
// It returns any other error as it is.
func (r *Reply) keepFaults(err error) error {
	if errors.As(err, &r.Faults) {
		return nil
	}
	return err
}

// Run asks for consecutive frames.
type Run struct {
	engine.Frame
	// WarmUpFrames is how many frames before Clock.Frame to draw first, without their views.
	WarmUpFrames int
	// Idle makes the call start and end with the GPU idle, so that Elapsed is the frames' true cost.
	Idle bool
	// Memory is set by Process.Draw.
	Memory PictureMemory
}

// Evaluate loads definitions, on every core.
func (*Service) Evaluate(jobs []effects.Job, results *[]effects.Loaded) error {
	*results = make([]effects.Loaded, len(jobs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	defer announce(engine.Activity{})
	for i, job := range jobs {
		group.Go(func() error {
			announce(evaluating(job))
			(*results)[i] = loader.Load(job)
			return nil
		})
	}
	return group.Wait()
}

// Tree returns the fields of a definition as its author wrote them.
func (*Service) Tree(job effects.Job, root *tree.Node) error {
	announce(evaluating(job))
	defer announce(engine.Activity{})
	fields, err := script.Tree(job)
	if err == nil {
		*root = *fields
	}
	return err
}

func evaluating(job effects.Job) engine.Activity {
	return engine.Activity{Span: diag.Span{File: job.File()}, What: "evaluating this definition", TimeFactor: 1}
}

// with runs work on the engine, which it opens the first time.
func (s *Service) with(reply *Reply, work func(*engine.Engine) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.engine == nil {
		if err := s.openEngine(); err != nil {
			return err
		}
	}
	err := work(s.engine)
	reply.Adapter = s.engine.Adapter()
	reply.Traits = s.traits
	reply.Stats = s.engine.Stats()
	return reply.keepFaults(err)
}

func (s *Service) openEngine() error {
	log := func(node graph.NodeID, line string) { notice{Node: node, Log: line}.send() }
	e, err := engine.New(engine.Options{OnActivity: announce, Log: log})
	if err != nil {
		return err
	}
	s.traits, err = e.Traits()
	if err != nil {
		return err
	}
	s.engine = e
	s.opened.Store(e)
	return nil
}

// Open opens the GPU.
func (s *Service) Open(_ bool, reply *Reply) error {
	return s.with(reply, func(*engine.Engine) error { return nil })
}

// Load makes a plan current.
func (s *Service) Load(p *plan.Plan, reply *Reply) error {
	size := p.MainOutput().Size
	guard.allow(size.X * size.Y)
	if s.trimming.CompareAndSwap(false, true) {
		time.AfterFunc(trimDelay, func() {
			s.trimming.Store(false)
			trimHeap()
		})
	}
	return s.with(reply, func(e *engine.Engine) (err error) {
		reply.Findings, err = e.Load(p)
		return err
	})
}

// Reset clears simulations.
func (s *Service) Reset(_ bool, reply *Reply) error { return s.with(reply, (*engine.Engine).Reset) }

// Draw draws frames.
func (s *Service) Draw(run Run, reply *Reply) error {
	return s.with(reply, func(e *engine.Engine) (err error) {
		if run.Idle {
			e.Wait()
		}
		start := time.Now()
		lead := engine.Frame{Clock: run.Clock, Changes: run.Changes, Tuned: run.Tuned, Await: run.Await}
		lead.Optional = run.Optional
		for lead.Clock.Frame -= run.WarmUpFrames; lead.Clock.Frame < run.Clock.Frame; lead.Clock.Frame++ {
			if _, err := e.Draw(lead); err != nil {
				return err
			}
			// Only the first frame takes the changes, because a second press of a switch would undo the first.
			lead.Changes = nil
			run.Changes = nil
		}
		memory, err := s.pictures.open(run.Memory)
		if err != nil {
			return err
		}
		reply.Result, err = e.DrawInto(run.Frame, memory)
		reply.leaveInMemory(memory)
		if run.Idle {
			e.Wait()
		}
		reply.Elapsed = time.Since(start)
		return err
	})
}

// ReleaseWindows lets go of every output window except those to keep.
func (s *Service) ReleaseWindows(keep []gpu.Window, reply *Reply) error {
	return s.with(reply, func(e *engine.Engine) error {
		e.ReleaseWindows(keep)
		return nil
	})
}

// Close runs the effects' onDestroy hooks and releases the GPU.
func (s *Service) Close(_ bool, reply *Reply) error {
	s.compiling.Lock()
	defer s.compiling.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.opened.Swap(nil) == nil {
		return nil
	}
	err := s.engine.Close()
	s.engine = nil
	return reply.keepFaults(err)
}
