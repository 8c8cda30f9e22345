package media

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unsafe"
)

// answerAsV4L2 answers for a file that holds "capture,name,formats" or "metadata,name,".
// Its sizes and offsets are those of <linux/videodev2.h>.
func answerAsV4L2(device *os.File, request uintptr, argument unsafe.Pointer) error {
	const videoCapture, metadataCapture = 0x1, 0x800000
	text, err := os.ReadFile(device.Name())
	if err != nil {
		return err
	}
	fields := strings.Split(string(text), ",")
	formats := strings.Fields(fields[2])
	data := unsafe.Slice((*byte)(argument), request>>16&0x3fff)
	switch index := int(binary.NativeEndian.Uint32(data)); {
	case request&0xff == 0:
		copy(data[16:48], fields[1])
		binary.NativeEndian.PutUint32(data[84:], videoCapture|metadataCapture)
		own := map[string]uint32{"capture": videoCapture, "metadata": metadataCapture}[fields[0]]
		binary.NativeEndian.PutUint32(data[88:], own)
	case binary.NativeEndian.Uint32(data[4:]) == 1 && index < len(formats):
		copy(data[44:48], formats[index])
	default:
		return syscall.EINVAL
	}
	return nil
}

func TestLinuxCamerasLeaveOutMetadataNodes(t *testing.T) {
	dev := t.TempDir()
	for name, text := range map[string]string{
		"video0":  "capture,Integrated Camera: Integrated C,YUYV MJPG",
		"video1":  "metadata,Integrated Camera: Integrated C,",
		"video2":  "capture,Capture card: HDMI,YUYV NV12",
		"video3":  "metadata,Capture card: HDMI,",
		"video10": "capture,Virtual Camera,",
	} {
		if err := os.WriteFile(filepath.Join(dev, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	devices, err := v4l2Cameras(dev, answerAsV4L2)
	want := []string{
		"Integrated Camera | -f v4l2 -video_size 1280x720 -input_format mjpeg -i " + dev + "/video0",
		"Capture card: HDMI | -f v4l2 -video_size 1280x720 -i " + dev + "/video2",
		"Virtual Camera | -f v4l2 -video_size 1280x720 -i " + dev + "/video10",
	}
	if got := namesAndInputs(t, devices); err != nil || !slices.Equal(got, want) {
		t.Errorf("the cameras are %q, %v\nwant %q", got, err, want)
	}
	if devices, err := v4l2Cameras(dev, systemIoctl); devices != nil || err != nil {
		t.Errorf("ordinary files give %v, %v", devices, err)
	}
}
