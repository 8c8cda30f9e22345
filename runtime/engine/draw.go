package engine

import (
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// Frame asks for one frame.
type Frame struct {
	Clock   plan.Clock
	Changes []plan.Change
	Inputs  *expr.Inputs // sound, MIDI and OSC. If it is nil, they stay as they were.
	Views   []View
	Tuned   bool          // It selects the plan from LoadTuned. The views' watchpoints must then belong to that plan.
	Inspect []plan.SlotID // the slots whose values to return
	Buffers []BufferRead  // the parts of buffers to return
	Profile bool          // It times each pass on the GPU.

	// Passes run in order over the document's picture, before the tone curve. If the plan watches the output, their
	// depth buffer holds the depth of the output's geometry. Otherwise it holds the far plane.
	Passes []pass.Handle
	// Samples, if above 1, makes the document's picture the mean of that many drawings, each jittered by a part
	// of a pixel. It needs a plan compiled with Jitter, and takes a submit for each.
	Samples int
	// Shutter is the part of the frame's time, from 0 to 1, over which its samples are spread to blur motion.
	Shutter float64
	// Optional runs the passes of all watched nodes, even if no view needs them.
	Optional bool

	Checkpoints Checkpoints

	// Snapshot keeps a copy of the state from before this frame, so that it can be drawn Again.
	Snapshot bool
	// Again redraws a held frame from that copy, so that editing while paused does not advance simulations.
	Again bool
	// Await finishes any asyncInit first. Without it, a frame shows what has been painted so far.
	Await bool
	// Reuse keeps some results of the general plan's passes for later frames and plans, and leaves out the passes that
	// those make needless. The pictures are the same without it.
	Reuse bool
}

// Result holds what a Frame asked for.
type Result struct {
	Pictures []Picture       // one for each view
	Values   []effects.Value // one for each inspected slot
	Buffers  [][]byte        // one for each BufferRead
	Times    []time.Duration // the time of each pass, or 0 for one that could not be timed
	// WindowFaults says why the window of a view cannot be drawn to. The frame is drawn all the same.
	WindowFaults map[gpu.Window]string
	// Pending is set while an asyncInit or a feed has more to show in later frames.
	Pending bool
	// Warnings are what has been found wrong with the plan's clips while reading them. Each frame repeats them all.
	Warnings diag.List
	// ClipLengths has the length in seconds of each node's clip, once that is known.
	ClipLengths map[graph.NodeID]float64
	// Blank is set if a clip, a camera or a stream is waiting for its first picture.
	Blank bool
	// SwitchedOn has the name of the switch of each node whose camera or stream is on.
	SwitchedOn map[graph.NodeID]string
	// Unsaved is set if there was no memory for the checkpoint that the frame was to save.
	Unsaved bool
	// Unchanged is set by Reuse if most passes would have drawn the same as in the frame before.
	Unchanged bool
}

// maxInFlight bounds how far the engine runs ahead of the GPU when nothing is read back.
const maxInFlight = 32

// Draw runs the plan once, with one upload, and one submit for every passesPerSubmit. If nothing is to be read back, it
// does not wait for the GPU.
func (e *Engine) Draw(f Frame) (r Result, err error) {
	l, err := e.planFor(f)
	if err != nil {
		return r, err
	}
	if r.Unsaved, err = l.useCheckpoints(f); err != nil {
		return r, err
	}
	if err := l.setInputs(f); err != nil {
		return r, err
	}
	if err := l.update(f); err != nil {
		return r, err
	}
	if f, err = l.drawSamples(f); err != nil {
		return r, err
	}
	timer, err := e.startTimer(f.Profile)
	if err != nil {
		return r, err
	}
	buffers, err := newBufferReader(e.device, f.Buffers)
	if err != nil {
		return r, err
	}
	defer buffers.release()
	jobs, err := e.views.assignTargets(e.device, f.Views)
	if err == nil {
		err = e.recordAndSubmit(func() error { return l.recordFrame(f, jobs, buffers, timer) })
	}
	r.WindowFaults = e.views.presentWindows()
	if err != nil {
		e.results.empty() // Some may never have been stored.
		return r, err
	}
	e.inFlight++
	r.Pictures, err = readPictures(jobs, len(f.Views))
	if err == nil {
		r.Times, err = l.readTimes(f, timer)
	}
	if err == nil {
		r.Buffers, err = buffers.results()
	}
	if len(jobs) > 0 || e.inFlight == maxInFlight {
		e.Wait()
	}
	for _, slot := range f.Inspect {
		r.Values = append(r.Values, l.values.Get(slot))
	}
	r.Unchanged = f.reuses() && l.flow.mostlyUnchanged
	r.Pending = l.hasMoreToShow()
	r.Blank = l.memory.feedsBlank()
	r.Warnings = l.memory.feedWarnings()
	r.ClipLengths = l.memory.clipLengths()
	r.SwitchedOn = l.memory.switchedOn()
	return r, err
}

// startTimer returns the timer for a frame, or nil if the frame is not profiled.
func (e *Engine) startTimer(profile bool) (_ *gpu.Timer, err error) {
	if !profile {
		return nil, nil
	}
	if e.timer == nil {
		e.timer, err = e.device.NewTimer()
	}
	e.timer.Restart()
	e.timed = e.timed[:0]
	return e.timer, err
}

// readTimes returns the time of each pass of the frame that has been submitted, or nil if there is no timer.
func (l *loadedPlan) readTimes(f Frame, timer *gpu.Timer) ([]time.Duration, error) {
	spans, err := timer.Read()
	if timer == nil || err != nil {
		return nil, err
	}
	times := make([]time.Duration, len(l.passes))
	timed := l.engine.timed[:len(spans)]
	for i, index := range timed {
		times[index] = spans[i]
	}
	if f.reuses() {
		l.recallTimes(times, timed)
	}
	return times, nil
}

// flush submits what has been recorded, waits for it, and goes on recording.
func (e *Engine) flush() error { return e.submitPart(true) }

// submitPart submits what has been recorded, and goes on recording.
func (e *Engine) submitPart(wait bool) error {
	if err := e.encoder.Submit(); err != nil {
		return err
	}
	e.resolveInits(true)
	if wait {
		e.Wait()
	}
	return e.device.Begin(&e.encoder)
}

// recordAndSubmit submits the commands that record records. If record fails, nothing is submitted.
func (e *Engine) recordAndSubmit(record func() error) (err error) {
	defer func() { e.resolveInits(err == nil) }()
	if err := e.device.Begin(&e.encoder); err != nil {
		return err
	}
	if err := record(); err != nil {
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
