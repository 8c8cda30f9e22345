package media

import (
	"context"
	"fmt"
	"slices"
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

// OpenCamera switches on the camera with that number, which is its place in Cameras. A failure comes from Frame.
func OpenCamera(number int) *Camera {
	ctx, cancel := context.WithCancel(context.Background())
	c := &Camera{cancel: cancel, done: make(chan struct{})}
	c.latest.Store(&ClipFrame{Number: -1})
	go func() {
		defer close(c.done)
		input, err := cameraInput(ctx, number)
		if err == nil {
			err = capture(ctx, input, c.latest.Store)
		}
		c.latest.Store(&ClipFrame{Err: err})
	}()
	return c
}

// capture reads frames from an input of ffmpeg, until that fails or ends.
func capture(ctx context.Context, input []string, show func(*ClipFrame)) error {
	fill := fmt.Sprintf("scale=%d:%d:force_original_aspect_ratio=increase,crop=%[1]d:%d",
		CameraFeed.Width, CameraFeed.Height)
	// By default ffmpeg repeats frames to keep a constant rate. On macOS it takes the camera's clock, which ticks
	// a million times a second, for that rate.
	passThrough := []string{"-fps_mode", "passthrough"}
	// Two frames that come close together may get the same time, which ffmpeg reports as an error.
	// The times are not used, so the frames are given times a second apart.
	filters := []string{"-vf", "setpts=N/TB," + fill}
	pipe, err := startPipe(ctx, CameraFeed, slices.Concat(input, filters, passThrough))
	if err != nil {
		return err
	}
	frame := make([]byte, CameraFeed.pipeLayout().Bytes())
	for number := 0; ; number++ {
		if err := pipe.next(frame); err != nil {
			return err
		}
		show(&ClipFrame{Number: number, Texels: CameraFeed.frameTexels(frame, nil)})
	}
}

// Frame returns the latest frame.
func (c *Camera) Frame() ClipFrame { return *c.latest.Load() }

// Close switches the camera off.
func (c *Camera) Close() {
	c.cancel()
	<-c.done
}
