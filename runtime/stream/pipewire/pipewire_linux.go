package pipewire

// Only the headers are used, so that the program does not depend on the library.

// #cgo pkg-config: libspa-0.2
// #cgo CFLAGS: -I/usr/include/pipewire-0.3
// #cgo LDFLAGS: -ldl
// #include <stdlib.h>
// #include "stream_linux.h"
import "C"

import (
	"context"
	"errors"
	"image"
	"math"
	"runtime/cgo"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

const (
	// cycleTimeout is how long a source waits for its receivers to take a frame.
	cycleTimeout = 100 * time.Millisecond
	// linkTimeout is how long a receiver waits to be linked. The session manager does not always report a failure.
	linkTimeout = 2 * time.Second
)

var errNotRunning = errors.New("PipeWire is not running")

// Load loads the library, or returns why it cannot.
var Load = sync.OnceValue(func() error {
	if !C.weft_load() {
		return errors.New("PipeWire 0.3.40 or later is not installed")
	}
	return nil
})

// listener takes the callbacks of one stream, or of one listing. They come on PipeWire's thread.
type listener struct {
	handle    cgo.Handle
	ended     chan error
	cycleDone chan struct{}
	linked    atomic.Bool
	received  func(Picture)
	names     []string
}

func newListener() *listener {
	l := &listener{ended: make(chan error, 1), cycleDone: make(chan struct{}, 1)}
	l.handle = cgo.NewHandle(l)
	return l
}

func listenerOf(handle C.uintptr_t) *listener { return cgo.Handle(handle).Value().(*listener) }

//export weftEnded
func weftEnded(handle C.uintptr_t, reason *C.char) {
	select {
	case listenerOf(handle).ended <- errors.New(C.GoString(reason)):
	default:
	}
}

//export weftLinked
func weftLinked(handle C.uintptr_t) { listenerOf(handle).linked.Store(true) }

//export weftCycleDone
func weftCycleDone(handle C.uintptr_t) {
	select {
	case listenerOf(handle).cycleDone <- struct{}{}:
	default:
	}
}

//export weftReceived
func weftReceived(handle C.uintptr_t, pixels *C.uint8_t, length, stride, width, height C.uint64_t, bgr, alpha C.bool) {
	listenerOf(handle).received(Picture{
		Pix: unsafe.Slice((*byte)(pixels), length), Stride: int(stride), Size: image.Pt(int(width), int(height)),
		BGR: bool(bgr), Alpha: bool(alpha),
	})
}

//export weftListed
func weftListed(handle C.uintptr_t, name *C.char) {
	l := listenerOf(handle)
	l.names = append(l.names, C.GoString(name))
}

// Sources returns the names of the video sources, in order.
func Sources() ([]string, error) {
	if err := Load(); err != nil {
		return nil, err
	}
	l := newListener()
	defer l.handle.Delete()
	if !C.weft_list(C.uintptr_t(l.handle)) {
		return nil, errNotRunning
	}
	slices.Sort(l.names)
	return l.names, nil
}

// Receive passes each frame of the source with that name to received, until the source or ctx ends.
func Receive(ctx context.Context, name string, received func(Picture)) error {
	if err := Load(); err != nil {
		return err
	}
	l := newListener()
	defer l.handle.Delete()
	l.received = received
	target := C.CString(name)
	defer C.free(unsafe.Pointer(target))
	stream := C.weft_receiver(C.uintptr_t(l.handle), target)
	if stream == nil {
		return errNotRunning
	}
	defer C.weft_close(stream)
	for timeout := time.After(linkTimeout); ; {
		select {
		case err := <-l.ended:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-timeout:
			if !l.linked.Load() {
				return errors.New("PipeWire cannot link the source, which must send RGBA, RGBx, BGRA or BGRx")
			}
		}
	}
}

// Source is a video source that other programs can read. It is for one goroutine at a time.
type Source struct {
	listener *listener
	stream   *C.weft_stream
}

// NewSource offers a source whose frames have that size.
func NewSource(name string, size image.Point, fps float64) (*Source, error) {
	if err := Load(); err != nil {
		return nil, err
	}
	l := newListener()
	title := C.CString(name)
	defer C.free(unsafe.Pointer(title))
	stream := C.weft_source(C.uintptr_t(l.handle), title, C.int(size.X), C.int(size.Y), C.int(math.Round(fps*1000)))
	if stream == nil {
		l.handle.Delete()
		return nil, errNotRunning
	}
	return &Source{l, stream}, nil
}

// Send sends an opaque picture of the source's size, and waits briefly for the receivers to take it. It reports whether
// there are any. After an error, the source must be closed.
func (s *Source) Send(picture *image.RGBA) (received bool, err error) {
	select {
	case err := <-s.listener.ended:
		return false, err
	case <-s.listener.cycleDone: // The last cycle was late.
	default:
	}
	if !C.weft_send(s.stream, (*C.uint8_t)(&picture.Pix[0])) {
		return false, nil
	}
	select {
	case <-s.listener.cycleDone:
	case <-time.After(cycleTimeout):
	}
	return true, nil
}

// Close withdraws the source.
func (s *Source) Close() {
	C.weft_close(s.stream)
	s.listener.handle.Delete()
}
