package media

import (
	"context"
	"fmt"
	"runtime"
	"strconv"
	"sync/atomic"
)

// CameraFeed describes the texture that a camera fills, whatever the camera's own size. Decode gives the
// placeholder that stands in while it is off.
var CameraFeed = Source{Kind: CameraSource, Width: 1280, Height: 720, Format: byteFormat}

// Camera is a camera that is switched on.
type Camera struct {
	cancel context.CancelFunc
	done   chan struct{}
	latest atomic.Pointer[ClipFrame]
}

// OpenCamera switches on the camera with that number, from 0. A failure comes from Frame.
func OpenCamera(number int) *Camera {
	ctx, cancel := context.WithCancel(context.Background())
	c := &Camera{cancel: cancel, done: make(chan struct{})}
	c.latest.Store(&ClipFrame{Number: -1})
	go func() {
		defer close(c.done)
		c.latest.Store(&ClipFrame{Err: c.run(ctx, number)})
	}()
	return c
}

func (c *Camera) run(ctx context.Context, number int) error {
	args, ok := map[string][]string{
		"linux":  {"-f", "v4l2", "-video_size", "1280x720", "-i", "/dev/video" + strconv.Itoa(number)},
		"darwin": {"-f", "avfoundation", "-framerate", "30", "-i", strconv.Itoa(number) + ":none"},
	}[runtime.GOOS]
	if !ok {
		return fmt.Errorf("cameras do not work on %s yet", runtime.GOOS)
	}
	fill := fmt.Sprintf("scale=%d:%d:force_original_aspect_ratio=increase,crop=%[1]d:%d", CameraFeed.Width, CameraFeed.Height)
	pipe, err := startPipe(ctx, CameraFeed, append(args, "-vf", fill))
	for frame := 0; err == nil; frame++ {
		if err = pipe.next(); err == nil {
			c.latest.Store(&ClipFrame{Number: frame, Texels: CameraFeed.texels(pipe.frame, 0)})
		}
	}
	return err
}

// Frame returns the latest frame.
func (c *Camera) Frame() ClipFrame { return *c.latest.Load() }

// Close switches the camera off.
func (c *Camera) Close() {
	c.cancel()
	<-c.done
}
