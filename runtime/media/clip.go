package media

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/weft/weft/runtime/media/coded"
)

// Clip reads the frames of a source that moves, on a goroutine of its own and ahead of the playhead. It reuses their
// memory, so a frame that Await or Poll has returned is valid only until one of them returns another.
type Clip struct {
	cancel  context.CancelFunc
	opened  chan struct{} // closed once timeline or openErr is set
	done    chan struct{}
	started time.Time

	mu        sync.Mutex
	changed   sync.Cond
	timeline  *timeline
	openErr   error
	want      []int             // the frames of the last playhead
	ahead     []int             // those and the ones that are likely to follow, in the order in which to read them
	frames    map[int]ClipFrame // those that have been read
	shown     ClipFrame         // what Poll returns while it waits
	returned  ClipFrame         // the last with a picture that Await or Poll has returned
	buffers   [][]byte          // the memory that the reader has been given
	capacity  int               // how many frames may be kept
	batches   []int             // the first frame of each batch that is read in one go while the clip plays backwards
	hasTurned bool              // It has played backwards, so frames that have been shown may be wanted again.
	warnings  []string
	closed    bool
}

// ClipFrame is one frame of a clip.
type ClipFrame struct {
	Number  int // NoFrame until there is one
	Texels  []byte
	Layout  coded.Layout // Unless it is zero, Texels holds a frame of video that has yet to be converted.
	Packing Packing
	Err     error // why there are none; it is worded as Probe's

	// Next is the frame that is mixed in, with the share Weight. It is nil unless frames are blended.
	Next   *ClipFrame
	Weight float64
}

const (
	// NoFrame is the Number of a ClipFrame that has no picture yet.
	NoFrame = -1
	// previewFrame is the Number of the picture that stands in while a video is being indexed.
	previewFrame = -2
	// slowOpening is how long a clip may take to open before it says what it is waiting for.
	slowOpening = 3 * time.Second
)

// frameReader gives the Texels and the Layout of any frame of a clip.
type frameReader interface {
	// open finds the clip's frames, which may take long. It comes before any read.
	open(ctx context.Context) (*timeline, error)
	// entries returns, in order, the frames at which reading can start without reading earlier ones. It returns false
	// if every frame takes as long to read, in whatever order.
	entries() (frames []int, matter bool)
	read(ctx context.Context, frame int) (ClipFrame, error)
	close()
}

// Play opens a source that Moves, in the background.
func (s Source) Play() *Clip {
	ctx, cancel := context.WithCancel(context.Background())
	c := &Clip{
		cancel: cancel, opened: make(chan struct{}), done: make(chan struct{}), started: time.Now(),
		frames: map[int]ClipFrame{}, shown: ClipFrame{Number: NoFrame}, returned: ClipFrame{Number: NoFrame},
		capacity: s.frameCapacity(),
	}
	c.changed.L = &c.mu
	var reader frameReader
	switch s.Kind {
	case VideoSource:
		reader = &videoReader{Source: s, warn: c.warn, preview: c.preview, buffer: c.spareBuffer}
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
	selected := c.timeline.selectFrames(at)
	if selected.missing {
		return ClipFrame{Number: NoFrame, Err: truncationError(c.timeline)}
	}
	for !c.request(selected) {
		c.changed.Wait()
	}
	return c.handOut()
}

// handOut returns the frame that is shown, and keeps its memory from being reused. The caller holds mu.
func (c *Clip) handOut() ClipFrame {
	if c.shown.Err == nil {
		c.returned = c.shown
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
		return c.handOut(), true
	default:
		pending = !c.request(c.timeline.selectFrames(at))
		frame = c.handOut()
	}
	if errors.Is(frame.Err, errChanged) {
		c.addWarning(errChanged.Error())
		return c.returned, false
	}
	return frame, pending
}

// request sets the reader to work on some frames, and reports whether they are the ones shown. The caller holds mu.
func (c *Clip) request(s selection) bool {
	want := []int{s.frame}
	if s.weight > 0 {
		want = append(want, s.next)
	}
	if !slices.Equal(want, c.want) {
		c.readAhead(want, s.backwards)
	}
	frame, ready := c.frames[s.frame]
	if ready && s.weight > 0 {
		var next ClipFrame
		next, ready = c.frames[s.next]
		frame.Next = &next
		frame.Weight = s.weight
		frame.Err = cmp.Or(frame.Err, next.Err)
	}
	if ready {
		c.shown = frame
	}
	return ready
}

// Length returns the length of the clip in seconds, or 0 until that is known.
func (c *Clip) Length(at Playhead) float64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timeline == nil {
		return 0
	}
	return c.timeline.Length / c.timeline.unit(at)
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

func (c *Clip) preview(frame ClipFrame) {
	c.mu.Lock()
	defer c.mu.Unlock()
	frame.Number = previewFrame
	c.shown = frame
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
	c.timeline = frames
	if err == nil {
		c.divide(reader)
	}
	c.openErr = unnamed(err)
	close(c.opened)
	for err == nil && !c.closed {
		i := slices.IndexFunc(c.ahead, func(frame int) bool {
			_, read := c.frames[frame]
			return !read
		})
		if i < 0 {
			c.changed.Wait()
			continue
		}
		number := c.ahead[i]
		wanted := slices.Contains(c.want, number)
		c.mu.Unlock()
		frame, err := reader.read(ctx, number)
		frame.Number = number
		frame.Err = err
		c.mu.Lock()
		c.frames[number] = frame
		if wanted && !slices.Contains(c.want, c.shown.Number) {
			c.shown = c.frames[number] // The playhead may have moved on, but this is nearer to it than the last.
		}
		c.changed.Broadcast()
	}
}
