package host

import (
	"github.com/edsrzf/mmap-go"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
)

// SharedFrames carries the document's picture from the engine through memory that both processes share, in slots
// of one size. Unlike the pictures of a Reply, they are used where they lie, and are read back while the GPU draws on.
type SharedFrames struct {
	process   *Process
	memory    *sharedMemory
	slotBytes int
}

// SharedFramesOptions describes the slots of a SharedFrames, and the pixels in them.
type SharedFramesOptions struct {
	Encoding         engine.Encoding
	Opaque           bool
	Slots, SlotBytes int
	Path             string // of the shared memory; ShareFrames sets it
}

// Advance is one step of a SharedFrames. Its parts are done in this order, so that the GPU has work while rows are
// collected.
type Advance struct {
	Draw      *Run // if set, a frame to draw
	Top, Rows int  // if there are any, rows to take of the frame last drawn
	Collect   bool // put the oldest rows that were taken into Slot
	Slot      int
}

// ShareFrames starts to capture the plan that is loaded. A process has one SharedFrames at a time.
func (p *Process) ShareFrames(opts SharedFramesOptions) (*SharedFrames, error) {
	memory, err := newSharedMemory(opts.Slots * opts.SlotBytes)
	if err != nil {
		return nil, err
	}
	f := &SharedFrames{process: p, memory: memory, slotBytes: opts.SlotBytes}
	opts.Path = memory.path
	if _, err := engineCall(p, "OpenSharedFrames", opts); err != nil {
		f.Release()
		return nil, err
	}
	return f, nil
}

// Advance takes a step, and returns once any rows that it collects are in their slot. If it draws a frame, it also
// returns that frame's engine.Result.Warnings.
func (f *SharedFrames) Advance(a Advance) (warnings diag.List, err error) {
	reply, err := engineCall(f.process, "AdvanceSharedFrames", a)
	return reply.Warnings, err
}

// Slot returns a slot's memory, which is only for reading, and only until Release.
func (f *SharedFrames) Slot(i int) []byte { return f.memory.bytes[i*f.slotBytes:][:f.slotBytes] }

// Detach makes the engine let go of the memory. The slots can still be read. The engine may have ended.
func (f *SharedFrames) Detach() {
	_, _ = engineCall(f.process, "CloseSharedFrames", true) // If the engine has crashed, the next call reports that.
}

// Release frees the memory in both processes.
func (f *SharedFrames) Release() {
	f.Detach()
	f.memory.release()
}

// frameWriter is the child's side of a SharedFrames.
type frameWriter struct {
	capture   *engine.Capture // nil when no frames are shared
	memory    mmap.MMap
	slotBytes int
}

// OpenSharedFrames maps the parent's memory.
func (s *Service) OpenSharedFrames(opts SharedFramesOptions, reply *Reply) error {
	return s.with(reply, func(e *engine.Engine) error {
		memory, err := mapShared(opts.Path)
		if err == nil {
			s.frames = frameWriter{e.NewCapture(opts.Encoding, opts.Opaque), memory, opts.SlotBytes}
		}
		return err
	})
}

// AdvanceSharedFrames takes a step.
func (s *Service) AdvanceSharedFrames(a Advance, reply *Reply) error {
	w := &s.frames
	if a.Draw != nil {
		a.Draw.Frame = w.capture.Preserve(a.Draw.Frame)
		if err := s.Draw(*a.Draw, reply); err != nil || reply.Faults != nil {
			return err
		}
	}
	return s.with(reply, func(*engine.Engine) (err error) {
		if a.Rows > 0 {
			err = w.capture.Take(a.Top, a.Rows)
		}
		if a.Collect && err == nil {
			err = w.capture.Collect(w.memory[a.Slot*w.slotBytes:][:w.slotBytes])
		}
		return err
	})
}

// CloseSharedFrames undoes OpenSharedFrames.
func (s *Service) CloseSharedFrames(_ bool, reply *Reply) error {
	return s.with(reply, func(*engine.Engine) error {
		w := &s.frames
		if w.capture == nil {
			return nil
		}
		w.capture.Release()
		w.capture = nil
		return w.memory.Unmap()
	})
}
