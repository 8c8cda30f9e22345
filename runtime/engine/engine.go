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

// Options connect an engine to its host. Any may be nil.
type Options struct {
	// Doing is told when an Activity starts, and one with no What when it ends.
	Doing func(Activity)
	// Log receives what scripts print. It may be called from any goroutine.
	Log func(node graph.NodeID, line string)
}

// Engine draws the plan that it last loaded.
type Engine struct {
	opts      Options
	device    *gpu.Device
	encoder   gpu.Encoder
	pipelines pipelineCache
	viewers   viewers
	output    output
	renderer  *pass.Renderer
	post      postProcessor
	inputs    expr.Inputs
	timer     *gpu.Timer // nil until a frame is profiled
	current   *loadedPlan
	tuned     *loadedPlan // nil, or a faster form of current
	unsent    []*initFlag // of the passes that have been recorded and not submitted
	announced bool        // an Activity of the drawing goroutine is under way
	holding   bool        // the last frame can be drawn Again
	inFlight  int         // submits since the GPU was last known to be idle
}

// New opens the best adapter.
func New(opts Options) (*Engine, error) {
	device, err := gpu.Open()
	if err != nil {
		return nil, err
	}
	if opts.Doing == nil {
		opts.Doing = func(Activity) {}
	}
	if opts.Log == nil {
		opts.Log = func(graph.NodeID, string) {}
	}
	e := &Engine{opts: opts, device: device, pipelines: pipelineCache{device: device, entries: map[gpu.PipelineKey]*pipeline{}}}
	e.renderer = pass.NewRenderer(device, &e.encoder, image.Pt(graph.DefaultWidth, graph.DefaultHeight))
	e.post = postProcessor{engine: e, viewers: map[effects.ID]*goNode{}}
	device.Slow = e.slowFrame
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
	next := newLoadedPlan(e, p)
	if err := next.prepare(e.current); err != nil {
		return next.release(e.current, e.tuned), err
	}
	found := e.retire(next)
	e.pipelines.trim(next)
	return found, nil
}

// retire replaces the current loaded plan with next, which may be nil.
func (e *Engine) retire(next *loadedPlan) diag.List {
	var found diag.List
	if e.tuned != nil {
		_ = e.tuned.release(e.current, next) // every script stays with the current loaded plan
		e.tuned = nil
	}
	if e.current != nil {
		found = e.current.release(next)
	}
	e.forgetSources()
	e.current = next
	return found
}

// Reset empties every texture and buffer that keeps state, as if the plan had just been loaded.
// Scripts go on: onInit runs once for a node. The passes of nodes written in Go are made anew.
func (e *Engine) Reset() error {
	old := e.current
	if old == nil {
		return nil
	}
	next := newLoadedPlan(e, old.plan)
	next.values = old.values
	if err := next.prepare(&loadedPlan{scripts: old.scripts}); err != nil {
		return errors.Join(err, next.release(old).Err())
	}
	return e.retire(next).Err()
}

// Frame asks for one frame.
type Frame struct {
	Clock   plan.Clock
	Changes []plan.Change
	Inputs  *expr.Inputs // sound, MIDI and OSC; nil leaves them as they were
	Views   []View
	Tuned   bool // draw with the plan from LoadTuned, to which the views' watchpoints belong
	Output  Output
	Inspect []plan.SlotID // slots whose values to return
	Profile bool          // time each pass on the GPU

	// Passes run in order over the document's picture, before the tone curve. Their depth is that of the
	// output's geometry if the plan watches the output, and otherwise far.
	Passes []pass.Handle
	// Samples, if above 1, makes the document's picture the mean of that many drawings, each jittered by a part
	// of a pixel. It needs a plan compiled with Jitter, and takes a submit for each.
	Samples int

	// Hold keeps a copy of the state from before this frame, so that it can be drawn Again.
	Hold bool
	// Again redraws a held frame from that copy, so that editing while paused does not advance simulations.
	Again bool
	// Await finishes any asyncInit first. Without it, a frame shows what has been painted so far.
	Await bool
}

// Result is what a frame was asked for.
type Result struct {
	Pictures []Picture       // one for each view
	Values   []effects.Value // one for each inspected slot
	Times    []time.Duration // of the passes, as far as they could be timed
	// OutputFault says why the output's window cannot be drawn to. The frame is drawn all the same.
	OutputFault string
	// Painting is set while an asyncInit has more to show in later frames.
	Painting bool
	// Warnings are what has been found wrong with the plan's clips while reading them. Each frame repeats them all.
	Warnings diag.List
}

// maxInFlight bounds how far the engine runs ahead of the GPU when nothing is read back.
const maxInFlight = 32

// Draw runs the plan once, with one upload and one submit. If nothing is to be read back, it does not
// wait for the GPU.
func (e *Engine) Draw(f Frame) (r Result, err error) {
	l, err := e.planFor(f)
	if err != nil {
		return r, err
	}
	if err := l.setInputs(f); err != nil {
		return r, err
	}
	if err := l.update(f); err != nil {
		return r, err
	}
	if f, err = l.sample(f); err != nil {
		return r, err
	}
	timer, err := e.startTimer(f.Profile)
	if err != nil {
		return r, err
	}
	jobs, err := e.viewers.arrange(e.device, f.Views, e.output.acquire(l, f.Output)...)
	if err == nil {
		err = e.record(func() error { return l.encode(f, jobs, timer) })
	}
	if e.output.present(); err != nil {
		return r, err
	}
	e.inFlight++
	if r.Pictures, err = collect(jobs, len(f.Views)); err == nil {
		r.Times, err = timer.Read()
	}
	if len(jobs) > 0 || e.inFlight == maxInFlight {
		e.Wait()
	}
	for _, slot := range f.Inspect {
		r.Values = append(r.Values, l.values.Get(slot))
	}
	r.Painting = l.painting()
	r.Warnings = l.memory.feedWarnings()
	if e.output.err != nil {
		r.OutputFault = e.output.err.Error()
	}
	return r, err
}

// startTimer returns the timer for a frame, or nil.
func (e *Engine) startTimer(profile bool) (_ *gpu.Timer, err error) {
	if !profile {
		return nil, nil
	}
	if e.timer == nil {
		e.timer, err = e.device.NewTimer()
	}
	e.timer.Restart()
	return e.timer, err
}

// flush submits what has been recorded, waits for it, and goes on recording.
func (e *Engine) flush() error {
	if err := e.encoder.Submit(); err != nil {
		return err
	}
	e.settleInits(true)
	e.Wait()
	return e.device.Begin(&e.encoder)
}

// record submits what encode records, unless it fails.
func (e *Engine) record(encode func() error) (err error) {
	defer func() { e.settleInits(err == nil) }()
	if err := e.device.Begin(&e.encoder); err != nil {
		return err
	}
	if err := encode(); err != nil {
		e.encoder.Discard()
		return err
	}
	return e.encoder.Submit()
}

// Wait returns when the GPU has finished every frame so far.
func (e *Engine) Wait() {
	e.device.Wait()
	e.inFlight = 0
}

// Close runs the effects' onDestroy hooks, whose faults it returns, and releases the GPU.
func (e *Engine) Close() error {
	found := e.retire(nil)
	e.viewers.dropIdle(0)
	e.output.release()
	e.timer.Release()
	e.pipelines.release()
	e.post.release()
	e.encoder.Release()
	err := e.renderer.Close()
	e.device.Close()
	return errors.Join(found.Err(), err)
}
