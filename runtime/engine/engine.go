// Package engine runs plans on the GPU. Weft runs it in a child process (see package host), because
// a driver or an effect's script can kill the process that it is in; a Go program may use it directly.
//
// An Engine belongs to one goroutine at a time.
package engine

import (
	"errors"
	"image"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// Activity is work for one effect that could hang or kill the process. The zero Activity is none.
type Activity struct {
	Node   graph.NodeID
	Span   diag.Span
	What   string // such as "compiling filter.glow"
	Script bool   // it runs JavaScript, which should be brief
}

// Options connect an engine to its host. Any may be nil.
type Options struct {
	// Doing is told when an Activity starts, and the zero Activity when it ends.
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
	current   *stage
	inFlight  int // submits since the GPU was last known to be idle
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
	return &Engine{opts: opts, device: device, pipelines: pipelineCache{device: device}}, nil
}

// Adapter returns the adapter in use.
func (e *Engine) Adapter() gpu.Adapter { return e.device.Adapter }

// Stats returns what the device has done so far.
func (e *Engine) Stats() gpu.Stats { return e.device.Stats }

// Load makes p current. Textures and scripts of the nodes that remain keep their state. If an effect is
// at fault the error is a diag.List that names its node, and the previous plan keeps drawing.
//
// The findings are the faults of onDestroy hooks, which do not stop the change.
func (e *Engine) Load(p *plan.Plan) (diag.List, error) {
	next := newStage(e, p)
	if err := next.prepare(e.current); err != nil {
		next.release(e.current)
		return nil, err
	}
	found := e.retire(next)
	e.pipelines.trim(next)
	return found, nil
}

// retire replaces the current stage with next, which may be nil.
func (e *Engine) retire(next *stage) diag.List {
	var found diag.List
	if e.current != nil {
		found = e.current.release(next)
	}
	e.viewers.forgetSources()
	e.current = next
	return found
}

// Reset empties every texture and buffer that keeps state, as if the plan had just been loaded.
// Scripts go on: onInit runs once for a node.
func (e *Engine) Reset() error {
	old := e.current
	if old == nil {
		return nil
	}
	next := newStage(e, old.plan)
	next.values = old.values
	if err := next.prepare(&stage{scripts: old.scripts}); err != nil {
		next.release(old)
		return err
	}
	e.retire(next)
	return nil
}

// Frame asks for one frame.
type Frame struct {
	Clock   plan.Clock
	Changes []plan.Change
	Views   []View

	// Hold keeps a copy of the state from before this frame, so that it can be drawn Again.
	Hold bool
	// Again redraws a held frame from that copy, so that editing while paused does not advance simulations.
	Again bool
	// Await finishes any asyncInit first. Without it, a frame shows what has been painted so far.
	Await bool
}

// View asks for a node's picture.
type View struct {
	Node     graph.NodeID
	Size     image.Point
	Backdrop plan.Backdrop
}

// Picture is 8-bit RGBA, top row first. It is empty for a node that the plan has no tap on.
type Picture struct {
	Size image.Point
	Pix  []byte
}

// maxInFlight bounds how far the engine runs ahead of the GPU when nothing is read back.
const maxInFlight = 32

// Draw runs the plan once, with one upload and one submit, and returns a picture for each view.
// With no views it does not wait for the GPU.
func (e *Engine) Draw(f Frame) ([]Picture, error) {
	s := e.current
	if s == nil {
		return nil, errors.New("no plan is loaded")
	}
	if err := s.update(f); err != nil {
		return nil, err
	}
	looks, err := e.viewers.arrange(s, f.Views)
	if err != nil {
		return nil, err
	}
	if err := e.record(func() error { return s.encode(f, looks) }); err != nil {
		return nil, err
	}
	if len(looks) > 0 {
		e.inFlight = 0
	} else if e.inFlight++; e.inFlight == maxInFlight {
		e.Wait()
	}
	return collect(looks, len(f.Views))
}

// record submits what encode records, unless it fails.
func (e *Engine) record(encode func() error) error {
	if err := e.device.Begin(&e.encoder); err != nil {
		return err
	}
	if err := encode(); err != nil {
		e.encoder.Discard()
		return err
	}
	return e.encoder.Submit()
}

// Painting reports whether an asyncInit has more to show in later frames.
func (e *Engine) Painting() bool { return e.current != nil && e.current.painting() }

// Wait returns when the GPU has finished every frame so far.
func (e *Engine) Wait() {
	e.device.Wait()
	e.inFlight = 0
}

// Close runs the effects' onDestroy hooks, whose faults it returns, and releases the GPU.
func (e *Engine) Close() error {
	found := e.retire(nil)
	e.viewers.release()
	e.pipelines.release()
	e.device.Close()
	return found.Err()
}
