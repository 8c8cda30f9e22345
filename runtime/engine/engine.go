// Package engine runs plans on the GPU. Weft runs it in a child process (see package host), because
// a driver or an effect's script can kill the process that it is in; a Go program may use it directly.
//
// An Engine belongs to one goroutine at a time.
package engine

import (
	"errors"
	"image"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// Options connect an engine to its host. Any of them may be left out.
type Options struct {
	// OnActivity is called with each Activity as it starts. When that ends, it is called with an Activity that has no
	// What.
	OnActivity func(Activity)
	// Log receives what scripts print. It may be called from any goroutine.
	Log func(node graph.NodeID, line string)
	// ResultBudget, if it is not 0, replaces the usual limit on the bytes that are kept for Frame.Reuse.
	ResultBudget int64
}

// Engine draws the plan that it last loaded.
type Engine struct {
	opts      Options
	device    *gpu.Device
	encoder   gpu.Encoder
	pipelines pipelineCache
	views     viewRenderer
	renderer  *pass.Renderer
	post      postProcessor
	inputs    expr.Inputs
	timer     *gpu.Timer // It is nil until a frame is profiled.
	current   *loadedPlan
	tuned     *loadedPlan // a faster form of current, or nil

	convertsOnCPU bool // Frames of video are converted before they are uploaded, and not by shaders.

	checkpoints map[int]*checkpoint // of the current plan, by frame
	totals      plan.RunningTotals

	results   resultCache
	passTimes map[contentHash]time.Duration // by flowPass.identity
	timed     []int                         // the passes that the timer has marked in this frame

	pendingInits []*initFlag // the flags of the passes that have been recorded but not yet submitted
	inActivity   bool        // The drawing goroutine has announced an Activity that has not ended.
	frameHeld    bool        // There are snapshots from which the last frame can be drawn again.
	inFlight     int         // the number of submits since the GPU was last known to be idle
}

// New opens the best adapter.
func New(opts Options) (*Engine, error) {
	device, err := gpu.Open()
	if err != nil {
		return nil, err
	}
	if opts.OnActivity == nil {
		opts.OnActivity = func(Activity) {}
	}
	if opts.Log == nil {
		opts.Log = func(graph.NodeID, string) {}
	}
	e := &Engine{
		opts:        opts,
		device:      device,
		checkpoints: map[int]*checkpoint{},
		totals:      plan.RunningTotals{},
		results:     newResultCache(opts.ResultBudget),
		passTimes:   map[contentHash]time.Duration{},
		pipelines:   pipelineCache{device: device, entries: map[gpu.PipelineKey]*pipeline{}},
	}
	e.renderer = pass.NewRenderer(device, &e.encoder, image.Pt(graph.DefaultWidth, graph.DefaultHeight))
	e.post = postProcessor{engine: e, viewers: map[effects.ID]*goNode{}}
	e.convertsOnCPU = device.Adapter.Software
	device.Slow = e.announceWait
	return e, nil
}

// Adapter returns the adapter in use.
func (e *Engine) Adapter() gpu.Adapter { return e.device.Adapter }

// Stats returns what the device has done so far.
func (e *Engine) Stats() gpu.Stats { return e.device.Stats() }

// Load makes p current. Textures and scripts of the nodes that remain keep their state. If an effect is
// at fault the error is a diag.List that names its node, and the previous plan keeps drawing.
//
// The findings are the faults of onDestroy hooks, which do not stop the change.
func (e *Engine) Load(p *plan.Plan) (diag.List, error) {
	if p.Tuned {
		e.compileInParallel(p)
	}
	next := newLoadedPlan(e, p)
	if e.current != nil {
		e.current.moveState(movedNodes(e.current.plan, p))
	}
	if err := next.prepare(e.current); err != nil {
		if e.current != nil {
			e.current.moveState(movedNodes(p, e.current.plan))
		}
		return next.release(e.current, e.tuned), err
	}
	found := e.replacePlan(next)
	e.pipelines.trim(next)
	return found, nil
}

// replacePlan makes next the current plan, and releases whatever only the old plans used. next may be nil.
// It returns the faults of onDestroy hooks.
func (e *Engine) replacePlan(next *loadedPlan) diag.List {
	var found diag.List
	if e.tuned != nil {
		_ = e.tuned.release(e.current, next) // No hook runs, because the current plan has the same scripts.
		e.tuned = nil
	}
	if e.current != nil {
		found = e.current.release(next)
	}
	for frame := range e.checkpoints {
		e.dropCheckpoint(frame)
	}
	e.dropBindings()
	e.current = next
	return found
}

// Reset empties every texture and buffer that keeps state, as if the plan had just been loaded.
// Scripts keep running, because onInit runs only once for a node. The passes of nodes written in Go are made again.
func (e *Engine) Reset() error {
	old := e.current
	if old == nil {
		return nil
	}
	next := newLoadedPlan(e, old.plan)
	next.values = old.values
	next.values.SetMemory(plan.Memory{})
	clear(e.totals)
	if err := next.prepare(&loadedPlan{scripts: old.scripts}); err != nil {
		return errors.Join(err, next.release(old).Err())
	}
	return e.replacePlan(next).Err()
}

// Close runs the effects' onDestroy hooks, whose faults it returns, and releases the GPU.
func (e *Engine) Close() error {
	found := e.replacePlan(nil)
	e.views.dropIdle(0)
	e.ReleaseWindows(nil)
	e.timer.Release()
	e.results.empty()
	e.pipelines.release()
	e.post.release()
	e.encoder.Release()
	err := e.renderer.Close()
	e.device.Close()
	return errors.Join(found.Err(), err)
}
