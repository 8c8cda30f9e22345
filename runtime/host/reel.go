package host

import (
	"errors"
	"fmt"
	"os"

	"github.com/edsrzf/mmap-go"

	"github.com/weft/weft/runtime/engine"
)

// Reel carries the document's picture from the engine through memory that both processes share, in
// slots of one size. A picture in a Reply is encoded, piped and decoded; these are copied once.
type Reel struct {
	process   *Process
	memory    mmap.MMap
	slotBytes int
	remove    func()
}

// ReelSetup describes a Reel.
type ReelSetup struct {
	Encoding         engine.Encoding
	Opaque           bool
	Slots, SlotBytes int
	Path             string // of the shared memory; NewReel sets it
}

// Advance is one step of a Reel. Its parts are done in this order, so the GPU has work while rows are collected.
type Advance struct {
	Draw      *Run // if set, a frame to draw
	Top, Rows int  // if there are any, rows to take of the frame last drawn
	Collect   bool // put the oldest rows that were taken into Slot
	Slot      int
}

// NewReel starts to capture the plan that is loaded. A process has one Reel at a time.
func (p *Process) NewReel(setup ReelSetup) (*Reel, error) {
	r := &Reel{process: p, slotBytes: setup.SlotBytes}
	file, path, remove, err := sharedFile()
	if err != nil {
		return nil, fmt.Errorf("cannot share memory with the engine: %w", err)
	}
	r.remove, setup.Path = remove, path
	if err = file.Truncate(int64(setup.Slots * setup.SlotBytes)); err == nil {
		r.memory, err = mmap.Map(file, mmap.RDONLY, 0)
	}
	if err != nil {
		remove()
		return nil, fmt.Errorf("cannot share memory with the engine: %w", err)
	}
	if _, err := engineCall(p, "OpenReel", setup); err != nil {
		r.Release()
		return nil, err
	}
	return r, nil
}

// Advance takes a step, and returns once any rows that it collects are in their slot.
func (r *Reel) Advance(a Advance) error {
	_, err := engineCall(r.process, "AdvanceReel", a)
	return err
}

// Slot returns a slot's memory, which is only for reading, and only until Release.
func (r *Reel) Slot(i int) []byte { return r.memory[i*r.slotBytes:][:r.slotBytes] }

// Release frees the reel in both processes. The engine may have ended.
func (r *Reel) Release() {
	_, _ = engineCall(r.process, "CloseReel", true) // a crash comes again from the next call
	_ = r.memory.Unmap()
	r.remove()
}

// reel is the child's side of its Reel. Service.mu guards it.
var reel struct {
	capture   *engine.Capture
	memory    mmap.MMap
	slotBytes int
}

// OpenReel maps the parent's memory.
func (s *Service) OpenReel(setup ReelSetup, reply *Reply) error {
	return s.with(reply, func(e *engine.Engine) error {
		file, err := os.OpenFile(setup.Path, os.O_RDWR, 0)
		if err != nil {
			return err
		}
		if reel.memory, err = mmap.Map(file, mmap.RDWR, 0); err == nil {
			reel.capture, reel.slotBytes = e.NewCapture(setup.Encoding, setup.Opaque), setup.SlotBytes
		}
		return errors.Join(err, file.Close())
	})
}

// AdvanceReel takes a step.
func (s *Service) AdvanceReel(a Advance, reply *Reply) error {
	if a.Draw != nil {
		a.Draw.Frame = reel.capture.Keeping(a.Draw.Frame)
		if err := s.Draw(*a.Draw, reply); err != nil || reply.Faults != nil {
			return err
		}
	}
	return s.with(reply, func(*engine.Engine) (err error) {
		if a.Rows > 0 {
			err = reel.capture.Take(a.Top, a.Rows)
		}
		if a.Collect && err == nil {
			err = reel.capture.Collect(reel.memory[a.Slot*reel.slotBytes:][:reel.slotBytes])
		}
		return err
	})
}

// CloseReel undoes OpenReel.
func (s *Service) CloseReel(_ bool, reply *Reply) error {
	return s.with(reply, func(*engine.Engine) error {
		if reel.capture == nil {
			return nil
		}
		reel.capture.Release()
		reel.capture = nil
		return reel.memory.Unmap()
	})
}
