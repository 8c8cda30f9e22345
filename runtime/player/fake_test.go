package player

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// The calls that a fakeEngine logs. Those that carry a whole plan start with "send".
const (
	callStart        = "start"
	callLoad         = "send and load"
	callPrepare      = "send"
	callLoadPrepared = "load"
	callPrepareTuned = "send tuned"
	callLoadTuned    = "load tuned"
	callReset        = "reset"
	callDraw         = "draw"
	callDrawTuned    = "draw tuned"
	callRelease      = "release window"
	callClose        = "close"
)

// fakeEngine starts processes that follow plans and values as the engine does, but draw nothing.
// A test can make any of their calls block or fail.
type fakeEngine struct {
	mu      sync.Mutex
	started int
	calls   []string
	frames  []fakeFrame
	errs    map[string][]error       // what the next calls of each kind return
	gates   map[string]chan struct{} // calls of these kinds block until the channel is closed
	result  engine.Result            // what every frame returns beside its pictures and values
}

// fakeFrame is a frame that a fakeEngine has drawn.
type fakeFrame struct {
	host.Run
	plan   *plan.Plan
	values map[Param]effects.Value
}

// runs reports whether a node has a pass in the frame's plan.
func (f fakeFrame) runs(id graph.NodeID) bool {
	isOfNode := func(p plan.Pass) bool { return f.plan.Nodes[p.Node].Path.Canvas() == id }
	return slices.ContainsFunc(f.plan.Passes, isOfNode)
}

func newFakeEngine() *fakeEngine {
	return &fakeEngine{errs: map[string][]error{}, gates: map[string]chan struct{}{}}
}

// failNext makes the next calls of a kind return these errors. A *host.Crash also ends the process.
func (e *fakeEngine) failNext(call string, errs ...error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.errs[call] = append(e.errs[call], errs...)
}

// block makes calls of a kind wait until unblock is called or their process ends.
func (e *fakeEngine) block(call string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.gates[call] = make(chan struct{})
}

// stopBlocking lets later calls of a kind pass, and returns the channel on which earlier ones wait.
func (e *fakeEngine) stopBlocking(call string) chan struct{} {
	e.mu.Lock()
	defer e.mu.Unlock()
	gate := e.gates[call]
	delete(e.gates, call)
	return gate
}

func (e *fakeEngine) setResult(r engine.Result) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.result = r
}

// takeCalls returns the calls since the last takeCalls.
func (e *fakeEngine) takeCalls() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	calls := e.calls
	e.calls = nil
	return calls
}

// takeFrames returns the frames since the last takeFrames.
func (e *fakeEngine) takeFrames() []fakeFrame {
	e.mu.Lock()
	defer e.mu.Unlock()
	frames := e.frames
	e.frames = nil
	return frames
}

func (e *fakeEngine) start(host.Options) (engineProcess, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.started++
	return &fakeProcess{
		engine:   e,
		pid:      e.started,
		totals:   plan.RunningTotals{},
		ended:    make(chan struct{}),
		prepared: map[host.PlanID]*plan.Plan{},
	}, nil
}

// fakeProcess is one process of a fakeEngine, whose mutex guards it.
type fakeProcess struct {
	engine *fakeEngine
	pid    int
	ended  chan struct{}
	crash  *host.Crash // why it has ended

	prepared map[host.PlanID]*plan.Plan
	general  *plan.Plan
	tuned    *plan.Plan
	values   *plan.Values
	totals   plan.RunningTotals
}

// call logs a call, lets it block or fail as the test has asked, and otherwise does its work.
func (p *fakeProcess) call(name string, work func(*host.Reply) error) (reply host.Reply, err error) {
	e := p.engine
	e.mu.Lock()
	e.calls = append(e.calls, name)
	gate := e.gates[name]
	e.mu.Unlock()
	if gate != nil {
		select {
		case <-gate:
		case <-p.ended:
		}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if p.crash != nil {
		return reply, p.crash
	}
	if errs := e.errs[name]; len(errs) > 0 {
		e.errs[name] = errs[1:]
		if crash, ok := errors.AsType[*host.Crash](errs[0]); ok {
			p.end(crash)
		}
		return reply, errs[0]
	}
	err = work(&reply)
	return reply, err
}

func (p *fakeProcess) end(crash *host.Crash) {
	if p.crash == nil {
		p.crash = crash
		close(p.ended)
	}
}

func doNothing(*host.Reply) error { return nil }

func (p *fakeProcess) PID() int { return p.pid }

func (p *fakeProcess) Open() (host.Reply, error) { return p.call(callStart, doNothing) }

func (p *fakeProcess) Load(pl *plan.Plan) (host.Reply, error) {
	return p.call(callLoad, func(*host.Reply) error { return p.load(pl) })
}

// refusedMark makes a fakeEngine refuse any shader that has it in its code, as a driver might.
const refusedMark = "refused"

func (p *fakeProcess) load(pl *plan.Plan) error {
	if pl.Tuned {
		p.tuned = pl
		return nil
	}
	for _, pass := range pl.Passes {
		if strings.Contains(pl.Programs[pass.Program].Code, refusedMark) {
			return nodeFault(pl.Nodes[pass.Node].Path.Canvas())
		}
	}
	p.general = pl
	p.tuned = nil
	p.values = plan.NewValues(pl)
	p.values.ShareTotals(p.totals)
	return nil
}

func nodeFault(id graph.NodeID) diag.List {
	d := diag.Errorf(diag.Span{}, "gpu", "it cannot run")
	d.Node = string(id)
	return diag.List{d}
}

func (p *fakeProcess) Prepare(id host.PlanID, pl *plan.Plan) error {
	name := callPrepare
	if pl.Tuned {
		name = callPrepareTuned
	}
	_, err := p.call(name, func(*host.Reply) error {
		p.prepared[id] = pl
		return nil
	})
	return err
}

func (p *fakeProcess) LoadPrepared(id host.PlanID) (host.Reply, error) {
	p.engine.mu.Lock()
	pl := p.prepared[id]
	p.engine.mu.Unlock()
	if pl == nil {
		panic(fmt.Sprintf("plan %d is loaded before it has been prepared", id))
	}
	name := callLoadPrepared
	if pl.Tuned {
		name = callLoadTuned
	}
	return p.call(name, func(*host.Reply) error { return p.load(pl) })
}

func (p *fakeProcess) Reset() (host.Reply, error) {
	return p.call(callReset, func(*host.Reply) error {
		p.tuned = nil
		return nil
	})
}

func (p *fakeProcess) Draw(run host.Run) (host.Reply, error) {
	name := callDraw
	if run.Tuned {
		name = callDrawTuned
	}
	return p.call(name, func(reply *host.Reply) error {
		frame := fakeFrame{Run: run, plan: p.general, values: map[Param]effects.Value{}}
		if run.Tuned {
			frame.plan = p.tuned
		}
		if frame.plan == nil {
			panic("a frame is drawn with a plan that is not loaded")
		}
		if run.Inputs != nil {
			p.values.SetInputs(*run.Inputs)
		}
		p.values.Apply(run.Changes)
		p.values.Advance(run.Clock)
		for _, n := range p.general.Nodes {
			for _, slot := range n.Params {
				frame.values[Param{n.Path.Canvas(), p.general.Slots[slot].Name}] = p.values.Get(slot)
			}
		}
		p.engine.frames = append(p.engine.frames, frame)

		reply.Result = p.engine.result
		for _, v := range run.Views {
			blank := engine.Picture{Size: v.Size, Pix: make([]byte, 16*v.Size.X*v.Size.Y)}
			reply.Pictures = append(reply.Pictures, blank)
		}
		for _, slot := range run.Inspect {
			reply.Values = append(reply.Values, p.values.Get(slot))
		}
		return nil
	})
}

func (p *fakeProcess) ReleaseWindows([]gpu.Window) error {
	_, err := p.call(callRelease, doNothing)
	return err
}

func (p *fakeProcess) Close() error {
	defer p.Kill()
	_, err := p.call(callClose, doNothing)
	return err
}

func (p *fakeProcess) Kill() {
	p.engine.mu.Lock()
	defer p.engine.mu.Unlock()
	p.end(&host.Crash{Reason: "killed", Killed: true})
}
