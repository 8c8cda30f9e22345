package media

// On macOS and Windows the cameras are read from ffmpeg's own lists. This file is compiled on every system,
// so that its tests run on every system.

import (
	"context"
	"fmt"
	"image"
	"os/exec"
	"regexp"
	"strings"
)

// ffmpegListing returns what ffmpeg prints when it is asked for a list.
func ffmpegListing(ctx context.Context, args ...string) (string, error) {
	program, err := FindFFmpeg()
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, program, append([]string{"-hide_banner", "-nostdin"}, args...)...)
	listing, _ := cmd.CombinedOutput() // ffmpeg reports a failure even when it has printed the list
	return strings.ReplaceAll(string(listing), "\r", ""), ctx.Err()
}

// avFoundationDevice matches a device's number and name.
var avFoundationDevice = regexp.MustCompile(`(?m)^\[[^\]]+\] \[(\d+)\] (.*)$`)

// avFoundationCameras lists the cameras of macOS, and after them its screens.
func avFoundationCameras(ctx context.Context) ([]CameraDevice, error) {
	listing, err := ffmpegListing(ctx, "-f", "avfoundation", "-list_devices", "true", "-i", "")
	video, _, _ := strings.Cut(listing, "AVFoundation audio devices:")
	var devices []CameraDevice
	for _, match := range avFoundationDevice.FindAllStringSubmatch(video, -1) {
		// The default rate is 29.97, which most cameras refuse.
		input := fixedInput("-f", "avfoundation", "-framerate", "30", "-i", match[1]+":none")
		devices = append(devices, CameraDevice{Name: match[2], Input: input})
	}
	return devices, err
}

var (
	// directShowDevice matches a camera's name and its alternative name, which is unique and has no colon.
	directShowDevice = regexp.MustCompile(`\] "(.*)" \([^)]*video[^)]*\)\n.*Alternative name "(.*)"`)
	// directShowMJPEG matches the size of a mode that is compressed as MJPEG.
	directShowMJPEG = regexp.MustCompile(`vcodec=mjpeg .* max s=(\d+x\d+)`)
)

// directShowCameras lists the cameras of Windows.
func directShowCameras(ctx context.Context) ([]CameraDevice, error) {
	listing, err := ffmpegListing(ctx, "-f", "dshow", "-list_devices", "true", "-i", "none")
	var devices []CameraDevice
	for _, match := range directShowDevice.FindAllStringSubmatch(listing, -1) {
		input := func(ctx context.Context) []string { return directShowInput(ctx, "video="+match[2]) }
		devices = append(devices, CameraDevice{Name: match[1], Input: input})
	}
	return devices, err
}

// directShowInput chooses the smallest MJPEG mode that covers the feed, or else the largest. DirectShow takes only
// a size that the camera lists. A camera without MJPEG keeps its default mode.
func directShowInput(ctx context.Context, device string) []string {
	// If the modes cannot be listed, opening the camera says why.
	listing, _ := ffmpegListing(ctx, "-f", "dshow", "-list_options", "true", "-i", device)
	covers := func(size image.Point) bool { return size.X >= CameraFeed.Width && size.Y >= CameraFeed.Height }
	var best image.Point
	for _, match := range directShowMJPEG.FindAllStringSubmatch(listing, -1) {
		var size image.Point
		_, _ = fmt.Sscanf(match[1], "%dx%d", &size.X, &size.Y) // the expression has checked its form
		larger := size.X*size.Y > best.X*best.Y
		if covers(best) && covers(size) && !larger || !covers(best) && (covers(size) || larger) {
			best = size
		}
	}
	if best == (image.Point{}) {
		return []string{"-f", "dshow", "-i", device}
	}
	size := fmt.Sprintf("%dx%d", best.X, best.Y)
	return []string{"-f", "dshow", "-vcodec", "mjpeg", "-video_size", size, "-i", device}
}
