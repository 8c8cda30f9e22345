package export

import (
	"context"
	"iter"

	"golang.org/x/sync/errgroup"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/encode"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// maxBandBytes is the largest part of a picture that is read back at once. A picture of 3840x2160 with 8 bits
// in a channel fits in it.
var maxBandBytes = 32 << 20

// stillsAtOnce is how many files of a sequence are written in parallel. It is enough to keep every core busy
// while some of the files wait for the disk.
const stillsAtOnce = 4

// sink is the destination of the frames: a stream, a video file or a set of stills.
type sink interface {
	// write takes one frame as bands of rows, from the top down. A band is valid only until the next one is read,
	// and the bands end early if the export has failed. The frames of a video are written one at a time.
	write(frame int, bands iter.Seq[[]byte]) error
	// commit finishes the output.
	commit() error
	// discard removes whatever has not been committed.
	discard()
}

// band is a run of consecutive rows of a frame. slot is the slot of shared memory that holds its pixels.
type band struct{ frame, top, rows, slot int }

// pipeline moves frames through three stages that run at once. The GPU draws one frame, the engine copies the
// previous frame into a slot of shared memory, and the writers encode the slots that are full.
// Drawing waits while no slot is free.
type pipeline struct {
	*resolvedJob
	planning  *Planning
	pins      *plan.PinWatch
	shared    *host.SharedFrames
	rowBytes  int
	bandRows  int
	freeSlots chan int
	queue     chan queuedFrame
	current   queuedFrame // the frame whose bands are being read back
	meter     progressMeter
	warned    map[diag.Diagnostic]bool
}

// queuedFrame is a frame for a writer to encode. Its bands arrive as they are read back.
type queuedFrame struct {
	frame int
	bands chan band
}

// runPipeline draws the job's frames and writes them to out. The engine has loaded the plan compiled.
// It calls drawn once the engine is no longer needed, while the last frames are still being written.
func (r *resolvedJob) runPipeline(
	ctx context.Context, planning *Planning, compiled *plan.Plan, out sink, drawn func(),
) (err error) {
	slots := r.writers() + 2
	p := &pipeline{
		resolvedJob: r,
		planning:    planning,
		pins:        plan.NewPinWatch(compiled),
		rowBytes:    r.Size.X * r.encoding.PixelBytes(),
		bandRows:    r.Size.Y,
		freeSlots:   make(chan int, slots),
		queue:       make(chan queuedFrame),
	}
	if p.rowBytes*p.bandRows > maxBandBytes {
		p.bandRows = max(maxBandBytes/p.rowBytes/encode.StripRows, 1) * encode.StripRows
	}
	for slot := range slots {
		p.freeSlots <- slot
	}
	p.shared, err = r.Engine.ShareFrames(host.SharedFramesOptions{
		Encoding:  r.encoding,
		Opaque:    r.Opaque,
		Slots:     slots,
		SlotBytes: p.bandRows * p.rowBytes,
	})
	if err != nil {
		return err
	}
	defer p.shared.Release()
	p.meter.start(r.frames, r.Progress)
	group, ctx := errgroup.WithContext(ctx)
	out, removeFade, err := r.withFade(ctx, out)
	if err != nil {
		return err
	}
	defer removeFade()
	for range r.writers() {
		group.Go(func() error { return p.write(ctx, out) })
	}
	group.Go(func() error {
		err := p.draw(ctx, compiled.Stateful)
		if err == nil {
			p.shared.Detach()
			drawn()
		}
		return err
	})
	return group.Wait()
}

// writers returns how many frames can be written at once.
func (r *resolvedJob) writers() int {
	if r.format.Video {
		return 1
	}
	return min(stillsAtOnce, r.frames.count())
}

// request returns the run that draws a frame. If a define or a size has moved, it first loads a new plan.
func (p *pipeline) request(frame int) (*host.Run, error) {
	clock := plan.Clock{Frame: frame, FPS: p.FPS, Carried: -p.closure.start()}
	run := &host.Run{Frame: engine.Frame{Clock: clock, Inputs: p.track.Inputs(clock), Await: true}}
	if pins := p.pins.Check(clock, nil, run.Inputs); pins != nil {
		p.planning.Pin(pins)
		compiled, err := p.planning.LoadInto(p.Engine)
		if err != nil {
			return nil, err
		}
		watch := plan.NewPinWatch(compiled)
		watch.Continue(p.pins)
		p.pins = watch
	}
	return run, nil
}

// draw renders the job's frames, after playing the earlier ones if the graph has state.
// It collects each band while the next one is being drawn.
func (p *pipeline) draw(ctx context.Context, stateful bool) error {
	defer close(p.queue)
	partners := p.closure.partners(p.frames)
	first := p.frames.First
	if stateful {
		first = p.closure.start()
	} else if partners.count() > 0 {
		first = partners.First
	}
	var previous band
	for frame := first; frame <= p.frames.Last; frame++ {
		if !p.frames.has(frame) && !partners.has(frame) {
			if err := p.play(frame, stateful); err != nil {
				return err
			}
			continue
		}
		run, err := p.request(frame)
		if err != nil {
			return err
		}
		run.Samples = p.Samples
		run.Shutter = p.Shutter / MaxShutter
		for top := 0; top < p.Size.Y; top += p.bandRows {
			next := band{frame: frame, top: top, rows: min(p.bandRows, p.Size.Y-top)}
			if err := p.advance(ctx, host.Advance{Draw: run, Top: top, Rows: next.rows}, previous); err != nil {
				return err
			}
			previous = next
			run = nil // The frame is drawn once, with its first band.
		}
	}
	return p.advance(ctx, host.Advance{}, previous)
}

// play draws a frame that is not written, if later frames depend on it.
func (p *pipeline) play(frame int, stateful bool) error {
	if !stateful {
		return nil
	}
	run, err := p.request(frame)
	if err != nil {
		return err
	}
	reply, err := p.Engine.Draw(*run)
	p.warnOnce(reply.Warnings)
	return err
}

// advance sends a step to the engine. Unless the band b is empty, the same step collects b into a free slot,
// and b is then passed to a writer.
func (p *pipeline) advance(ctx context.Context, step host.Advance, b band) error {
	if b.rows == 0 {
		return p.step(step)
	}
	select {
	case b.slot = <-p.freeSlots:
	case <-ctx.Done():
		return ctx.Err()
	}
	step.Collect = true
	step.Slot = b.slot
	if err := p.step(step); err != nil {
		return err
	}
	if b.top == 0 {
		p.current = queuedFrame{b.frame, make(chan band, cap(p.freeSlots))}
		select {
		case p.queue <- p.current:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	p.current.bands <- b
	return nil
}

func (p *pipeline) step(step host.Advance) error {
	warnings, err := p.shared.Advance(step)
	p.warnOnce(warnings)
	return err
}

// warnOnce passes each warning on once, although the engine repeats it with every frame.
func (p *pipeline) warnOnce(warnings diag.List) {
	for _, d := range warnings {
		if !p.warned[d] {
			nilmap.Put(&p.warned, d, true)
			p.warn(d)
		}
	}
}

// write gives frames to the sink until there are no more.
func (p *pipeline) write(ctx context.Context, out sink) error {
	for queued := range p.queue {
		if err := out.write(queued.frame, p.bands(ctx, queued)); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if p.frames.has(queued.frame) {
			p.meter.frameDone()
		}
	}
	return nil
}

// bands yields the pixels of a frame's bands as they arrive, and frees the slot of each band after it has been used.
func (p *pipeline) bands(ctx context.Context, queued queuedFrame) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for more := true; more; {
			select {
			case b := <-queued.bands:
				pixels := p.shared.Slot(b.slot)[:b.rows*p.rowBytes]
				more = yield(pixels) && b.top+b.rows < p.Size.Y
				p.freeSlots <- b.slot
			case <-ctx.Done():
				return
			}
		}
	}
}
