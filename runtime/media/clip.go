package media

import (
	"context"
	"sync"
)

// Clip reads the frames of a source that moves, on a goroutine of its own and one frame ahead.
type Clip struct {
	frames int
	cancel context.CancelFunc
	done   chan struct{}

	mu           sync.Mutex
	changed      sync.Cond
	want         int // -1 until a frame is asked for
	shown, ahead ClipFrame
	closed       bool
}

// ClipFrame is one frame of a clip. Number is -1 until there is one.
type ClipFrame struct {
	Number int
	Texels []byte
	Err    error // why there are none; it is worded as Probe's
}

// frameReader gives the texels of any frame.
type frameReader interface {
	read(ctx context.Context, frame int) ([]byte, error)
	close()
}

// Play opens a source that Moves. Nothing is read until a frame is asked for.
func (s Source) Play() *Clip {
	ctx, cancel := context.WithCancel(context.Background())
	c := &Clip{frames: s.Frames, cancel: cancel, done: make(chan struct{}), want: -1, shown: ClipFrame{Number: -1}, ahead: ClipFrame{Number: -1}}
	c.changed.L = &c.mu
	if s.Kind == VideoSource {
		go c.run(ctx, &videoReader{Source: s})
	} else {
		go c.run(ctx, &sequenceReader{Source: s})
	}
	return c
}

// Frame asks for the frame with that number. Unless wait is set it returns at once, with an earlier frame
// if that one is not ready.
func (c *Clip) Frame(number int, wait bool) ClipFrame {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.want = number; ; c.changed.Wait() {
		if c.ahead.Number == number {
			c.shown = c.ahead
		}
		if c.changed.Broadcast(); !wait || c.shown.Number == number {
			return c.shown
		}
	}
}

// Close stops reading, and returns once any ffmpeg has ended.
func (c *Clip) Close() {
	c.mu.Lock()
	c.closed = true
	c.changed.Broadcast()
	c.mu.Unlock()
	c.cancel()
	<-c.done
}

func (c *Clip) run(ctx context.Context, reader frameReader) {
	defer close(c.done)
	defer reader.close()
	c.mu.Lock()
	defer c.mu.Unlock()
	for !c.closed {
		number, into := c.want, &c.shown
		if number == c.shown.Number {
			number, into = (number+1)%c.frames, &c.ahead
		}
		if c.want < 0 || number == c.ahead.Number || number == c.shown.Number {
			c.changed.Wait()
			continue
		}
		c.mu.Unlock()
		texels, err := reader.read(ctx, number)
		if err != nil {
			reader.close()
		}
		c.mu.Lock()
		*into = ClipFrame{number, texels, err}
		c.changed.Broadcast()
	}
}
