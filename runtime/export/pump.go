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

// maxBandBytes is the most of a picture that is read back at once. It holds 3840x2160 in 8 bits.
var maxBandBytes = 32 << 20

// stillsAtOnce keeps every core busy while some files of a sequence wait for the disk.
const stillsAtOnce = 4

// sink is where frames go.
type sink interface {
	// write takes a frame in bands from the top, each valid until the next. Those of a video come one
	// at a time. The bands stop short if the export has failed.
	write(frame int, bands iter.Seq[[]byte]) error
	// commit finishes the output, and discard removes what has not been committed.
	commit() error
	discard()
}

// band is some rows of a frame.
type band struct{ frame, top, rows, slot int }

// pump moves frames through three stages at once: the GPU draws one, the engine copies the one before
// into a slot, and writers encode the slots that are full. When none is free, drawing waits.
type pump struct {
	*task
	shared   *host.SharedFrames
	rowBytes int
	bandRows int
	free     chan int
	handed   chan delivery
	current  delivery
	meter    meter
	warned   map[diag.Diagnostic]bool
}

// delivery is a frame on its way to a writer.
type delivery struct {
	frame int
	bands chan band
}

func (t *task) pump(ctx context.Context, stateful bool, out sink) (err error) {
	p := &pump{task: t, rowBytes: t.Size.X * t.encoding.PixelBytes(), bandRows: t.Size.Y, handed: make(chan delivery)}
	if p.rowBytes*p.bandRows > maxBandBytes {
		p.bandRows = max(maxBandBytes/p.rowBytes/encode.StripRows, 1) * encode.StripRows
	}
	p.free = make(chan int, t.writers()+2)
	for slot := range cap(p.free) {
		p.free <- slot
	}
	p.shared, err = t.Engine.ShareFrames(host.SharedFramesOptions{Encoding: t.encoding, Opaque: t.Opaque, Slots: cap(p.free), SlotBytes: p.bandRows * p.rowBytes})
	if err != nil {
		return err
	}
	defer p.shared.Release()
	p.meter.start(t.frames, t.Progress)
	group, ctx := errgroup.WithContext(ctx)
	for range t.writers() {
		group.Go(func() error { return p.write(ctx, out) })
	}
	group.Go(func() error { return p.draw(ctx, stateful) })
	return group.Wait()
}

// writers returns how many frames can be written at once.
func (t *task) writers() int {
	if t.format.Video {
		return 1
	}
	return min(stillsAtOnce, t.frames.count())
}

func (t *task) request(frame int) *host.Run {
	clock := plan.Clock{Frame: frame, FPS: t.FPS}
	return &host.Run{Frame: engine.Frame{Clock: clock, Inputs: t.track.Inputs(clock), Await: true}}
}

// draw plays up to the first frame if it must. It then takes every band, and collects each while the next is being drawn.
func (p *pump) draw(ctx context.Context, stateful bool) error {
	defer close(p.handed)
	for frame := 0; stateful && frame < p.frames.First; frame++ {
		reply, err := p.Engine.Draw(*p.request(frame))
		if err != nil {
			return err
		}
		p.warn(reply.Warnings)
	}
	var taken band
	for frame := p.frames.First; frame <= p.frames.Last; frame++ {
		run := p.request(frame)
		run.Samples = p.Samples
		for top := 0; top < p.Size.Y; top, run = top+p.bandRows, nil {
			next := band{frame: frame, top: top, rows: min(p.bandRows, p.Size.Y-top)}
			if err := p.advance(ctx, host.Advance{Draw: run, Top: top, Rows: next.rows}, taken); err != nil {
				return err
			}
			taken = next
		}
	}
	return p.advance(ctx, host.Advance{}, taken)
}

// advance takes a step, in which it also collects a band, if that has any rows, and hands it to a writer.
func (p *pump) advance(ctx context.Context, step host.Advance, b band) error {
	if b.rows == 0 {
		return p.step(step)
	}
	select {
	case b.slot = <-p.free:
	case <-ctx.Done():
		return ctx.Err()
	}
	step.Collect, step.Slot = true, b.slot
	if err := p.step(step); err != nil {
		return err
	}
	if b.top == 0 {
		p.current = delivery{b.frame, make(chan band, cap(p.free))}
		select {
		case p.handed <- p.current:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	p.current.bands <- b
	return nil
}

func (p *pump) step(step host.Advance) error {
	warnings, err := p.shared.Advance(step)
	p.warn(warnings)
	return err
}

// warn passes each warning on once, although the engine repeats it with every frame.
func (p *pump) warn(warnings diag.List) {
	for _, d := range warnings {
		if !p.warned[d] && p.Warn != nil {
			nilmap.Put(&p.warned, d, true)
			placed := diag.List{d}
			placed.Place(p.Source)
			p.Warn(placed)
		}
	}
}

// write gives frames to the sink until there are no more.
func (p *pump) write(ctx context.Context, out sink) error {
	for d := range p.handed {
		if err := out.write(d.frame, p.bands(ctx, d)); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		p.meter.count()
	}
	return nil
}

func (p *pump) bands(ctx context.Context, d delivery) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for more := true; more; {
			select {
			case b := <-d.bands:
				more = yield(p.shared.Slot(b.slot)[:b.rows*p.rowBytes]) && b.top+b.rows < p.Size.Y
				p.free <- b.slot
			case <-ctx.Done():
				return
			}
		}
	}
}
