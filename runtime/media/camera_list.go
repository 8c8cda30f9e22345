package media

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// CameraDevice is a camera that is connected.
type CameraDevice struct {
	Name string
	// Input returns the arguments that make ffmpeg read the camera, in the best mode that it offers.
	Input func(context.Context) []string
}

// FindCameras lists the computer's cameras without switching any on. A test may replace it.
var FindCameras = systemCameras

// Cameras returns the name of each camera, in the order of their numbers. The second of two identical cameras
// has " #2" after its name. On macOS and Windows it runs ffmpeg, which may take a second.
func Cameras(ctx context.Context) ([]string, error) {
	devices, err := FindCameras(ctx)
	return cameraNames(devices), err
}

func cameraNames(devices []CameraDevice) []string {
	var names []string
	seen := map[string]int{}
	for _, device := range devices {
		name := device.Name
		seen[name]++
		if n := seen[name]; n > 1 {
			name += fmt.Sprintf(" #%d", n)
		}
		names = append(names, name)
	}
	return names
}

// cameraInput returns the arguments that make ffmpeg read the camera with that number.
func cameraInput(ctx context.Context, number int) ([]string, error) {
	devices, err := FindCameras(ctx)
	switch {
	case err != nil:
		return nil, err
	case len(devices) == 0:
		return nil, errors.New("no camera is connected")
	case number < 0 || number >= len(devices):
		names := cameraNames(devices)
		for i, name := range names {
			names[i] = fmt.Sprintf("%d is %s", i, name)
		}
		return nil, fmt.Errorf("there is no camera %d (%s)", number, strings.Join(names, ", "))
	}
	return devices[number].Input(ctx), nil
}

// fixedInput is the Input of a camera whose mode is already known.
func fixedInput(args ...string) func(context.Context) []string {
	return func(context.Context) []string { return args }
}
