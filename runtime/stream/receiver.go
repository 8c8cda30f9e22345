package stream

import (
	"context"
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/weft/weft/runtime/media"
)

// maxWaiting is how many frames may wait to be shown. A few make up for the jitter between the two programs' clocks,
// so that no frame is skipped. More would only add to the delay.
const maxWaiting = 4

// Receiver takes the pictures of another program.
type Receiver struct {
	cancel context.CancelFunc
	done   chan struct{}

	mu      sync.Mutex
	waiting []media.ClipFrame
	count   int
	fault   error
}

// Receive starts to receive from an address. size is that of the texture in which the frames will be shown.
func Receive(address string, size image.Point) *Receiver {
	ctx, cancel := context.WithCancel(context.Background())
	r := &Receiver{cancel: cancel, done: make(chan struct{})}
	a, err := Parse(address)
	if err == nil && a.Kind != PipeWire && a.Kind != SRT {
		err = errors.New("only pipewire: and srt:// addresses can be received")
	}
	if err != nil {
		r.fault = err
		close(r.done)
		return r
	}
	r.fault = fmt.Errorf("nothing has come from %s yet", a)
	go r.run(ctx, a, size)
	return r
}

func (r *Receiver) run(ctx context.Context, a Address, size image.Point) {
	defer close(r.done)
	runtime.LockOSThread() // See setLifetime.
	defer runtime.UnlockOSThread()
	for ctx.Err() == nil {
		var err error
		if a.Kind == PipeWire {
			err = receivePipeWire(ctx, a, r.add)
		} else {
			err = receiveSRT(ctx, a, size, r.add)
		}
		r.mu.Lock()
		r.fault = err
		r.mu.Unlock()
		select {
		case <-ctx.Done():
		case <-time.After(retryDelay):
		}
	}
}

func (r *Receiver) add(pixels []byte, packing media.Packing) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fault = nil
	r.waiting = append(r.waiting, media.ClipFrame{Number: r.count, Texels: pixels, Packing: packing})
	r.waiting = slices.Delete(r.waiting, 0, max(len(r.waiting)-maxWaiting, 0))
	r.count++
}

// Frame returns the next frame to show. Its Number is media.NoFrame if none has come since the last call.
func (r *Receiver) Frame() media.ClipFrame {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.waiting) == 0 {
		return media.ClipFrame{Number: media.NoFrame}
	}
	frame := r.waiting[0]
	r.waiting = slices.Delete(r.waiting, 0, 1)
	return frame
}

// Fault returns why no frames are coming, or nil.
func (r *Receiver) Fault() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.fault
}

// Close stops receiving.
func (r *Receiver) Close() {
	r.cancel()
	<-r.done
}
