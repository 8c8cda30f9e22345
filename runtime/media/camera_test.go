package media

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func namesAndInputs(t *testing.T, devices []CameraDevice) []string {
	var lines []string
	for _, device := range devices {
		lines = append(lines, device.Name+" | "+strings.Join(device.Input(t.Context()), " "))
	}
	return lines
}

// fakeListings installs an ffmpeg that prints the listing which is named by its input, and then fails.
func fakeListings(t *testing.T, listings map[string]string) {
	script := "#!/bin/sh\nfor input; do :; done\ncase $input in\n"
	for input, listing := range listings {
		script += "'" + input + "') printf %s '" + listing + "' >&2;;\n"
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "ffmpeg"), []byte(script+"esac\nexit 1\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
}

func TestMacCamerasAreListedByName(t *testing.T) {
	fakeListings(t, map[string]string{"": `[AVFoundation indev @ 0x7f1] AVFoundation video devices:
[AVFoundation indev @ 0x7f1] [0] FaceTime HD Camera (Built-in)
[AVFoundation indev @ 0x7f1] [1] Zoë’s [2] phone
[AVFoundation indev @ 0x7f1] AVFoundation audio devices:
[AVFoundation indev @ 0x7f1] [0] Microphone
`})
	devices, err := avFoundationCameras(t.Context())
	want := []string{
		"FaceTime HD Camera (Built-in) | -f avfoundation -framerate 30 -i 0:none",
		"Zoë’s [2] phone | -f avfoundation -framerate 30 -i 1:none",
	}
	if got := namesAndInputs(t, devices); err != nil || !slices.Equal(got, want) {
		t.Errorf("the cameras are %q, %v\nwant %q", got, err, want)
	}
}

func TestWindowsCamerasAreListedByNameAndPreferMJPEG(t *testing.T) {
	lines := func(lines ...string) string { return "[dshow @ 01] " + strings.Join(lines, "\r\n[dshow @ 01] ") }
	mode := func(format, size string) string {
		return "  " + format + "  min s=" + size + " fps=5 max s=" + size + " fps=30"
	}
	const mjpeg, raw = "vcodec=mjpeg", "pixel_format=yuyv422"
	fakeListings(t, map[string]string{
		"none": lines(
			`"Cam: front" (video)`, `  Alternative name "@a"`,
			`"Microphone (video call)" (audio)`, `  Alternative name "@b"`,
			`"Capture" (audio, video)`, `  Alternative name "@c"`,
			`"Old" (video)`, `  Alternative name "@d"`),
		"video=@a": lines(
			mode(mjpeg, "640x480"), mode(mjpeg, "1920x1080"), mode(mjpeg, "1280x720"), mode(mjpeg, "1280x960")),
		"video=@c": lines(mode(raw, "1280x720")),
		"video=@d": lines(mode(mjpeg, "320x240"), mode(mjpeg, "800x600"), mode(mjpeg, "640x480")),
	})
	devices, err := directShowCameras(t.Context())
	want := []string{
		"Cam: front | -f dshow -vcodec mjpeg -video_size 1280x720 -i video=@a",
		"Capture | -f dshow -i video=@c",
		"Old | -f dshow -vcodec mjpeg -video_size 800x600 -i video=@d",
	}
	if got := namesAndInputs(t, devices); err != nil || !slices.Equal(got, want) {
		t.Errorf("the cameras are %q, %v\nwant %q", got, err, want)
	}
}

func TestACameraIsChosenByItsPlaceInTheList(t *testing.T) {
	t.Cleanup(func() { FindCameras = systemCameras })
	FindCameras = func(context.Context) ([]CameraDevice, error) {
		return []CameraDevice{{"Webcam", fixedInput("first")}, {"Webcam", fixedInput("second")}}, nil
	}
	if input, err := cameraInput(t.Context(), 1); err != nil || !slices.Equal(input, []string{"second"}) {
		t.Errorf("camera 1 gives %q, %v", input, err)
	}
	const want = "there is no camera 2 (0 is Webcam, 1 is Webcam #2)"
	if _, err := cameraInput(t.Context(), 2); err == nil || err.Error() != want {
		t.Errorf("camera 2 gives %v, want %q", err, want)
	}
}

func TestEachFrameOfACameraIsShownOnce(t *testing.T) {
	// As on macOS, the stream claims a million frames a second, and its frames come about 33 ms apart.
	const frames = 4
	input := []string{"-f", "lavfi", "-i", "color=red:s=32x18:r=1000000,trim=end_frame=4,setpts=N*33333"}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	shown := 0
	err := capture(ctx, input, func(*ClipFrame) {
		shown++
		if shown > frames {
			stop()
		}
	})
	if shown != frames {
		t.Errorf("%d frames were shown before %v, want %d", shown, err, frames)
	}
}
