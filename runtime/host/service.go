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
	"github.com/weft/weft/runtime/plan"
)

const serviceName = "Engine"

// trimDelay keeps trim clear of a new plan's first frames, and lets one serve many plans.
const trimDelay = time.Second

// Service is the child's side of a Process. It is exported only because net/rpc requires that.
type Service struct {
	mu        sync.Mutex // guards engine
	preparing sync.Mutex // held, before mu, while the engine is used without it
	engine    *engine.Engine
	traits    plan.Traits
	opened    atomic.Pointer[engine.Engine] // engine, for use without waiting for a frame to end
	trimming  atomic.Bool                   // a trim is due
}

// Reply is the outcome of a call on the engine.
type Reply struct {
	Adapter gpu.Adapter
	Traits  plan.Traits
	Stats   gpu.Stats
	engine.Result
	Elapsed  time.Duration // of the call's own work
	Findings diag.List     // faults that did not stop the call
	Faults   diag.List     // those that did; a Process returns them as the error
}

// Run asks for consecutive frames.
type Run struct {
	engine.Frame
	// Lead is how many frames before Clock.Frame to draw first, without their views.
	Lead int
	// Idle makes the call start and end with the GPU idle, so that Elapsed is the frames' true cost.
	Idle bool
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
			(*results)[i] = script.Load(job)
			return nil
		})
	}
	return group.Wait()
}

// Tree returns what a definition says.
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
	return engine.Activity{Span: diag.Span{File: job.File()}, What: "evaluating this definition", Allowance: 1}
}

// with runs work on the engine, which it opens the first time.
func (s *Service) with(reply *Reply, work func(*engine.Engine) error) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.engine == nil {
		log := func(node graph.NodeID, line string) { notice{Node: node, Log: line}.send() }
		if s.engine, err = engine.New(engine.Options{Doing: announce, Log: log}); err != nil {
			return err
		}
		if s.traits, err = s.engine.Traits(); err != nil {
			s.engine = nil
			return err
		}
	}
	e := s.engine
	s.opened.Store(e)
	err = work(e)
	reply.Adapter, reply.Traits, reply.Stats = e.Adapter(), s.traits, e.Stats()
	if errors.As(err, &reply.Faults) {
		return nil // net/rpc would keep only the text
	}
	return err
}

// Open opens the GPU.
func (s *Service) Open(_ bool, reply *Reply) error {
	return s.with(reply, func(*engine.Engine) error { return nil })
}

// Prepare compiles a plan's shaders, while other calls go on.
func (s *Service) Prepare(p *plan.Plan, reply *Reply) error {
	s.preparing.Lock()
	defer s.preparing.Unlock()
	e := s.opened.Load()
	if e == nil {
		return s.Open(true, reply) // nothing is drawing, so Load may as well compile
	}
	e.Prepare(p)
	return nil
}

// Load makes a plan current.
func (s *Service) Load(p *plan.Plan, reply *Reply) error {
	books.allow(p.Width * p.Height)
	if s.trimming.CompareAndSwap(false, true) {
		time.AfterFunc(trimDelay, func() {
			s.trimming.Store(false)
			trim()
		})
	}
	return s.with(reply, func(e *engine.Engine) (err error) {
		reply.Findings, err = e.Load(p)
		return err
	})
}

// LoadTuned holds a tuned plan beside the current one.
func (s *Service) LoadTuned(p *plan.Plan, reply *Reply) error {
	return s.with(reply, func(e *engine.Engine) error { return e.LoadTuned(p) })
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
		for lead.Clock.Frame -= run.Lead; lead.Clock.Frame < run.Clock.Frame; lead.Clock.Frame++ {
			if _, err := e.Draw(lead); err != nil {
				return err
			}
			lead.Changes = nil
		}
		reply.Result, err = e.Draw(run.Frame)
		if run.Idle {
			e.Wait()
		}
		reply.Elapsed = time.Since(start)
		return err
	})
}

// Close runs the effects' onDestroy hooks and releases the GPU.
func (s *Service) Close(_ bool, reply *Reply) error {
	s.preparing.Lock()
	defer s.preparing.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.opened.Swap(nil) == nil {
		return nil
	}
	err := s.engine.Close()
	if s.engine = nil; errors.As(err, &reply.Faults) {
		return nil
	}
	return err
}
