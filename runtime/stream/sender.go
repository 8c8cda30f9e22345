package stream

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/stage"
)

const (
	// idleInterval is how often the last picture is sent again while no frames come, so that receivers keep it.
	idleInterval = 250 * time.Millisecond
	// queueBytes and queueFrames limit the pictures that wait for a sink.
	queueBytes  = 256 << 20
	queueFrames = 30
	// stalledAfter is how long a sink may take over one frame before it counts as having no receiver.
	stalledAfter = time.Second
	// finishTimeout is how long a stream may take to send its last frames.
	finishTimeout = 2 * time.Second
)

// format is what stays the same for as long as a sink is open.
type format struct {
	size image.Point
	fps  float64
}

// packet is one frame on its way to a sink.
type packet struct {
	picture *image.RGBA
	fps     float64
	end     float64 // when the frame ends, in seconds since the first began
	sound   []byte  // what was heard up to then
}

func (p packet) format() format { return format{p.picture.Rect.Size(), p.fps} }

// sink is an open connection or file.
type sink interface {
	// write may block. It reports whether anything has received the packet. After an error, only close may be called.
	write(packet) (received bool, err error)
	close() error
}

// sender is the stage.Sender of every kind of address. It gives each frame a time, and feeds a sink from a queue.
type sender struct {
	address Address
	open    func(context.Context, format) (sink, error) // The sink stops blocking when the context ends.
	abort   context.CancelFunc
	wake    chan struct{}
	done    chan error

	mu      sync.Mutex
	queue   []packet
	closing bool
	times   frameTimes
	last    packet
	lastAt  time.Time
	cursor  int64 // for stage.Frame.Sound

	receivedAt time.Time
	dropped    int
	fault      error
}

// Open starts to send an output to its address. It does not wait for a receiver.
func Open(d stage.Destination) (stage.Sender, error) {
	address, err := Parse(d.Send)
	if err != nil {
		return nil, err
	}
	s := &sender{address: address, wake: make(chan struct{}, 1), done: make(chan error, 1)}
	if address.Kind == PipeWire {
		s.open, err = pipeWireOpener(address)
	} else {
		s.open, err = ffmpegOpener(address, d.Bitrate)
	}
	if err != nil {
		return nil, err
	}
	s.start()
	return s, nil
}

func (s *sender) start() {
	var ctx context.Context
	ctx, s.abort = context.WithCancel(context.Background())
	go func() {
		runtime.LockOSThread() // See setLifetime.
		defer runtime.UnlockOSThread()
		s.done <- s.run(ctx)
	}()
}

// Send implements stage.Sender.
func (s *sender) Send(f stage.Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.enqueue(f, time.Now())
}

// enqueue gives a frame its time and its sound. The caller holds the lock.
func (s *sender) enqueue(f stage.Frame, now time.Time) {
	before := s.last.end
	end, isDue := s.times.next(f, now)
	s.last = packet{picture: f.Picture, fps: f.FPS, end: end}
	s.lastAt = now
	if !isDue || s.closing {
		return
	}
	p := s.last
	if s.address.Kind != PipeWire {
		p.sound = make([]byte, soundBytes(end)-soundBytes(max(before, end-1)))
	}
	if f.Sound != nil && p.sound != nil {
		f.Sound(p.sound, &s.cursor)
	}
	s.queue = append(s.queue, p)
	if len(s.queue) > max(min(queueFrames, queueBytes/len(f.Picture.Pix)), 2) {
		s.dropOldest(now)
	}
	s.signal()
}

// soundBytes returns the length of that many seconds of sound.
func soundBytes(seconds float64) int {
	return int(math.Round(seconds*stage.SampleRate)) * stage.SampleBytes
}

// dropOldest drops a picture, but keeps up to a second of the sound that came with it.
func (s *sender) dropOldest(now time.Time) {
	sound := slices.Concat(s.queue[0].sound, s.queue[1].sound)
	s.queue[1].sound = sound[max(len(sound)-soundBytes(1), 0):]
	s.queue = slices.Delete(s.queue, 0, 1)
	if now.Sub(s.receivedAt) < stalledAfter {
		s.dropped++
	}
}

func (s *sender) signal() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// take waits for the next packet. It reports false once the sender is closing and has none.
func (s *sender) take() (packet, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.queue) == 0 && !s.closing {
		s.mu.Unlock()
		select {
		case <-s.wake:
		case <-time.After(idleInterval):
		}
		s.mu.Lock()
		if now := time.Now(); s.last.picture != nil && now.Sub(s.lastAt) >= idleInterval {
			s.enqueue(stage.Frame{Picture: s.last.picture, FPS: s.last.fps, Again: true}, now)
		}
	}
	if len(s.queue) == 0 {
		return packet{}, false
	}
	p := s.queue[0]
	s.queue = slices.Delete(s.queue, 0, 1)
	return p, true
}

// run feeds sinks until the sender closes. It returns why a recording is not whole, if it is not.
func (s *sender) run(ctx context.Context) error {
	var retryAt time.Time
	for p, more := s.take(); more; {
		if time.Now().Before(retryAt) {
			p, more = s.take()
			continue
		}
		var err error
		p, more, err = s.feed(ctx, p)
		if err == nil {
			continue
		}
		s.note(false, err)
		if s.address.Kind == Recording {
			return err // Another try would only fill the folder with empty files.
		}
		retryAt = time.Now().Add(retryDelay)
	}
	return nil
}

// feed opens a sink for a packet, and writes to it until the format changes. It returns the packet that comes next.
func (s *sender) feed(ctx context.Context, p packet) (next packet, more bool, err error) {
	f := p.format()
	to, err := s.open(ctx, f)
	if err != nil {
		return p, true, err
	}
	for more = true; more && p.format() == f; p, more = s.take() {
		received, err := to.write(p)
		if err != nil {
			return p, true, cmp.Or(to.close(), err)
		}
		s.note(received, nil)
	}
	return p, more, to.close()
}

// note records what came of a write. A fault stays until a frame has been received.
func (s *sender) note(received bool, fault error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if received {
		s.receivedAt = time.Now()
	}
	if received || fault != nil || s.address.Kind == PipeWire {
		s.fault = fault
	}
}

// Status implements stage.Sender.
func (s *sender) Status() (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	text := "Sending to " + s.address.String()
	switch {
	case s.fault != nil:
		return "", s.fault
	case s.address.Kind == Recording:
		text = "Recording"
	case time.Since(s.receivedAt) > stalledAfter:
		return "Waiting for a receiver at " + s.address.String(), nil
	}
	if s.dropped > 0 {
		text += fmt.Sprintf("; %s dropped", diag.Count(s.dropped, "frame"))
	}
	return text, nil
}

// Close implements stage.Sender.
func (s *sender) Close() error {
	s.mu.Lock()
	s.closing = true
	s.signal()
	s.mu.Unlock()
	defer s.abort()
	if s.address.Kind != Recording {
		defer time.AfterFunc(finishTimeout, s.abort).Stop()
	}
	return <-s.done
}
