package media

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// These are the requests, flags and structures of <linux/videodev2.h>.
const (
	vidiocQueryCap = 0x80685600
	vidiocEnumFmt  = 0xc0405602

	v4l2CapVideoCapture     = 1
	v4l2BufTypeVideoCapture = 1
)

type v4l2Capability struct {
	_          [16]byte
	card       [32]byte
	_          [40]byte
	deviceCaps uint32 // what this node can do; the field before it is for all the nodes of the device together
	_          [12]byte
}

type v4l2FormatDescription struct {
	index      uint32
	bufferType uint32
	_          [36]byte
	fourCC     [4]byte
	_          [16]byte
}

// ioctlFunc makes a request of a device.
type ioctlFunc func(device *os.File, request uintptr, argument unsafe.Pointer) error

func systemIoctl(device *os.File, request uintptr, argument unsafe.Pointer) error {
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, device.Fd(), request, uintptr(argument)); errno != 0 {
		return errno
	}
	return nil
}

func systemCameras(context.Context) ([]CameraDevice, error) { return v4l2Cameras("/dev", systemIoctl) }

// v4l2Cameras lists the nodes in a folder that capture video, in the order of their numbers. That leaves out
// the second node that a USB camera has for its metadata, and those of encoders and decoders.
func v4l2Cameras(folder string, ioctl ioctlFunc) ([]CameraDevice, error) {
	paths, err := filepath.Glob(filepath.Join(folder, "video[0-9]*"))
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) })
	var devices []CameraDevice
	for _, path := range paths {
		node, openErr := os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0)
		if errors.Is(openErr, fs.ErrPermission) {
			err = fmt.Errorf("you have no permission to open %s; add yourself to the video group", path)
		}
		if openErr != nil {
			continue
		}
		if device, ok := describeV4L2(node, ioctl); ok {
			devices = append(devices, device)
		}
		node.Close()
	}
	if devices != nil {
		return devices, nil
	}
	return nil, err
}

// describeV4L2 reports false for a node that is not a camera.
func describeV4L2(node *os.File, ioctl ioctlFunc) (CameraDevice, bool) {
	var capability v4l2Capability
	err := ioctl(node, vidiocQueryCap, unsafe.Pointer(&capability))
	if err != nil || capability.deviceCaps&v4l2CapVideoCapture == 0 {
		return CameraDevice{}, false
	}
	// The driver takes the nearest size that the camera has. Uncompressed frames of this size
	// fill USB 2 at about ten a second, so MJPEG is preferred.
	args := []string{"-f", "v4l2", "-video_size", fmt.Sprintf("%dx%d", CameraFeed.Width, CameraFeed.Height)}
	if offersMJPEG(node, ioctl) {
		args = append(args, "-input_format", "mjpeg")
	}
	name := unix.ByteSliceToString(capability.card[:])
	// The USB driver often repeats the name and cuts it short: "Integrated Camera: Integrated C".
	if first, second, ok := strings.Cut(name, ": "); ok && strings.HasPrefix(first, second) {
		name = first
	}
	return CameraDevice{Name: cmp.Or(name, node.Name()), Input: fixedInput(append(args, "-i", node.Name())...)}, true
}

func offersMJPEG(node *os.File, ioctl ioctlFunc) bool {
	format := v4l2FormatDescription{bufferType: v4l2BufTypeVideoCapture}
	for ; ioctl(node, vidiocEnumFmt, unsafe.Pointer(&format)) == nil; format.index++ {
		if code := string(format.fourCC[:]); code == "MJPG" || code == "JPEG" {
			return true
		}
	}
	return false
}
