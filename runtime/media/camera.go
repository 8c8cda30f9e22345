package media

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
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
	args, err := cameraInput(ctx, runtime.GOOS, number)
	if err != nil {
		return err
	}
	fill := fmt.Sprintf("scale=%d:%d:force_original_aspect_ratio=increase,crop=%[1]d:%d", CameraFeed.Width, CameraFeed.Height)
	pipe, err := startPipe(ctx, CameraFeed, append(args, "-vf", fill))
	for frame := 0; err == nil; frame++ {
		if err = pipe.next(); err == nil {
			c.latest.Store(&ClipFrame{Number: frame, Texels: CameraFeed.frameTexels(pipe.frame, nil)})
		}
	}
	return err
}

// cameraInput returns the arguments that make ffmpeg read a camera on that system.
func cameraInput(ctx context.Context, system string, number int) ([]string, error) {
	switch system {
	case "darwin":
		return []string{"-f", "avfoundation", "-framerate", "30", "-i", strconv.Itoa(number) + ":none"}, nil
	case "windows":
		device, err := directShowCamera(ctx, number)
		return []string{"-f", "dshow", "-i", "video=" + device}, err
	}
	return []string{"-f", "v4l2", "-video_size", "1280x720", "-i", "/dev/video" + strconv.Itoa(number)}, nil
}

// listedCamera matches a camera in ffmpeg's list of devices. Its group is the second name, which is unique and has no colon.
var listedCamera = regexp.MustCompile(`" \([^)]*video[^)]*\)\r?\n.*Alternative name "(.*)"`)

// directShowCamera returns the name of a camera, since Windows does not open them by number.
func directShowCamera(ctx context.Context, number int) (string, error) {
	program, err := FindFFmpeg()
	if err != nil {
		return "", err
	}
	list, _ := exec.CommandContext(ctx, program, "-hide_banner", "-list_devices", "true", "-f", "dshow", "-i", "none").CombinedOutput() // it fails once it has listed them
	cameras := listedCamera.FindAllSubmatch(list, -1)
	if number < 0 || number >= len(cameras) {
		return "", fmt.Errorf("there is no camera %d: this computer has %d, numbered from 0", number, len(cameras))
	}
	return string(cameras[number][1]), nil
}

// Frame returns the latest frame.
func (c *Camera) Frame() ClipFrame { return *c.latest.Load() }

// Close switches the camera off.
func (c *Camera) Close() {
	c.cancel()
	<-c.done
}
