package media

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
)

// Clip reads the frames of a source that moves, on a goroutine of its own and one frame ahead.
type Clip struct {
	cancel  context.CancelFunc
	opened  chan struct{} // closed once timeline or openErr is set
	done    chan struct{}
	started time.Time

	mu           sync.Mutex
	changed      sync.Cond
	timeline     *timeline
	openErr      error
	want         int
	shown, ahead ClipFrame
	warnings     []string
	closed       bool
}

// ClipFrame is one frame of a clip.
type ClipFrame struct {
	Number int // NoFrame until there is one
	Texels []byte
	Err    error // why there are none; it is worded as Probe's
}

const (
	// NoFrame is the Number of a ClipFrame that has no picture yet.
	NoFrame = -1
	// previewFrame is the Number of the picture that stands in while a video is being indexed.
	previewFrame = -2
	// slowOpening is how long a clip may take to open before it says what it is waiting for.
	slowOpening = 3 * time.Second
)

// frameReader gives the texels of any frame of a clip.
type frameReader interface {
	// open finds the clip's frames, which may take long. It comes before any read.
	open(ctx context.Context) (*timeline, error)
	read(ctx context.Context, frame int) ([]byte, error)
	close()
}

// Play opens a source that Moves, in the background.
func (s Source) Play() *Clip {
	ctx, cancel := context.WithCancel(context.Background())
	c := &Clip{
		cancel: cancel, opened: make(chan struct{}), done: make(chan struct{}), started: time.Now(),
		want: NoFrame, shown: ClipFrame{Number: NoFrame}, ahead: ClipFrame{Number: NoFrame},
	}
	c.changed.L = &c.mu
	var reader frameReader
	switch s.Kind {
	case VideoSource:
		reader = &videoReader{Source: s, warn: c.warn, preview: c.preview}
	case AnimationSource:
		reader = &animationReader{Source: s, warn: c.warn}
	default:
		reader = &sequenceReader{Source: s}
	}
	go c.run(ctx, reader)
	return c
}

// Opened returns a channel that is closed once the clip's frames have been found, or that has failed.
// For a video this takes as long as reading its file, unless its index is cached.
func (c *Clip) Opened() <-chan struct{} { return c.opened }

// Await returns the frame at a playhead, however long that takes. It never gives another picture in its place.
func (c *Clip) Await(at Playhead) ClipFrame {
	<-c.opened
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.openErr != nil {
		return ClipFrame{Number: NoFrame, Err: c.openErr}
	}
	number, missing := c.timeline.frameAt(at)
	if missing {
		return ClipFrame{Number: NoFrame, Err: truncationError(c.timeline)}
	}
	for !c.request(number) {
		c.changed.Wait()
	}
	return c.shown
}

func truncationError(t *timeline) error {
	return fmt.Errorf("it is cut short, and its frames from %.2f s to %.2f s are missing; "+
		"`ffmpeg -i IN -c copy OUT` makes a whole file of what is left", t.CutAt, t.Length)
}

// Poll asks for the frame at a playhead, and returns at once. If that frame is not ready, it returns an earlier one,
// and pending is set. A truncated clip holds its last frame, and so does one whose file has been replaced.
func (c *Clip) Poll(at Playhead) (frame ClipFrame, pending bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.openErr != nil:
		frame = ClipFrame{Number: NoFrame, Err: c.openErr}
	case c.timeline == nil:
		return c.shown, true
	default:
		number, _ := c.timeline.frameAt(at)
		pending = !c.request(number)
		frame = c.shown
	}
	if errors.Is(frame.Err, errChanged) {
		c.addWarning(errChanged.Error())
		return ClipFrame{Number: NoFrame}, false
	}
	return frame, pending
}

// request sets the reader to work on a frame, and reports whether that is the one shown. The caller holds mu.
func (c *Clip) request(number int) bool {
	c.want = number
	if c.ahead.Number == number {
		c.shown = c.ahead
	}
	c.changed.Broadcast()
	return c.shown.Number == number
}

// Warnings returns the faults found so far that do not stop the clip. They are worded as Probe's errors are.
func (c *Clip) Warnings() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timeline == nil && c.openErr == nil && time.Since(c.started) > slowOpening {
		return []string{"it is being indexed, and shows its first frame until that is done"}
	}
	return slices.Clone(c.warnings)
}

func (c *Clip) warn(warning string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.addWarning(warning)
}

func (c *Clip) addWarning(warning string) {
	if !slices.Contains(c.warnings, warning) {
		c.warnings = append(c.warnings, warning)
	}
}

func (c *Clip) preview(texels []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.shown = ClipFrame{Number: previewFrame, Texels: texels}
}

// Close stops reading, and returns once any program that only this clip needed has ended.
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
	frames, err := reader.open(ctx)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timeline, c.openErr = frames, unnamed(err)
	close(c.opened)
	for err == nil && !c.closed {
		number, into := c.want, &c.shown
		if number == c.shown.Number {
			number, into = (number+1)%len(frames.Starts), &c.ahead
		}
		if c.want == NoFrame || number == c.ahead.Number || number == c.shown.Number {
			c.changed.Wait()
			continue
		}
		c.mu.Unlock()
		texels, err := reader.read(ctx, number)
		c.mu.Lock()
		*into = ClipFrame{number, texels, err}
		c.changed.Broadcast()
	}
}
