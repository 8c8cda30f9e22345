package encode

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/gif"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const testSide = 16

func writeVideo(t *testing.T, v Video, frames []byte) (path string, err error) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "out")
	v.Size = image.Pt(testSide, testSide)
	v.Depth = 8
	v.FPS = 10
	v.Quality = 50
	w, err := NewVideoWriter(t.Context(), path, v)
	if err != nil {
		return "", err
	}
	_, _ = w.Write(frames) // Close gives the reason for a failure
	return path, w.Close()
}

func TestGIFKeepsTransparencyInEveryFrame(t *testing.T) {
	// Each frame is a band of rows, on a background that is nearly transparent. The second frame is wholly opaque.
	bands := [][2]int{{0, 4}, {0, testSide}, {8, 12}, {0, 0}, {2, 6}}
	var frames []byte
	for i, band := range bands {
		for y := range testSide {
			pixel := []byte{0, 255, 0, 100}
			if y >= band[0] && y < band[1] {
				pixel = []byte{byte(50 * i), 0, 200, 160}
			}
			frames = append(frames, bytes.Repeat(pixel, testSide)...)
		}
	}
	path, err := writeVideo(t, Video{Codec: GIF}, frames)
	if err != nil {
		t.Fatal(err)
	}
	file, _ := os.ReadFile(path) // an empty file fails to decode
	animation, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil || len(animation.Image) != len(bands) {
		t.Fatal(animation, err)
	}
	for i, frame := range animation.Image {
		if animation.Disposal[i] != gif.DisposalBackground {
			t.Errorf("frame %d stays behind the next", i)
		}
		for y := range testSide {
			r, _, _, a := frame.At(testSide-1, y).RGBA()
			shown := a > 0 && image.Pt(testSide-1, y).In(frame.Rect)
			if inBand := y >= bands[i][0] && y < bands[i][1]; shown != inBand || shown && r>>8 != uint32(50*i) {
				t.Fatalf("row %d of frame %d has red %d and alpha %d", y, i, r>>8, a>>8)
			}
		}
	}
}

// writeWAV writes a tone in one channel. mask has a bit for each speaker, and is 0 for a file that names none.
func writeWAV(t *testing.T, channels, sounding int, mask uint32) string {
	t.Helper()
	const (
		rate       = 48000
		extensible = 0xfffe
		pcmGUID    = "\x01\x00\x00\x00\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71"
	)
	samples := make([]int16, channels*rate/10)
	for i := sounding; i < len(samples); i += channels {
		samples[i] = int16(20000 * math.Sin(float64(i/channels)/10))
	}
	var file []byte
	for _, field := range []any{
		[]byte("RIFF"), uint32(60 + 2*len(samples)), []byte("WAVEfmt "), uint32(40),
		[]uint16{extensible, uint16(channels)}, []uint32{rate, uint32(2 * rate * channels)},
		[]uint16{uint16(2 * channels), 16, 22, 16}, mask, []byte(pcmGUID + "data"), uint32(2 * len(samples)), samples,
	} {
		file, _ = binary.Append(file, binary.LittleEndian, field) // every field has a fixed size
	}
	path := filepath.Join(t.TempDir(), "a.wav")
	if err := os.WriteFile(path, file, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnyChannelLayoutIsHeard(t *testing.T) {
	for _, tt := range []struct {
		name               string
		channels, sounding int
		mask               uint32
		mixed              int // the channels of an MP4 or a WebM. A MOV keeps all that it is given.
	}{
		{"5.1 with side speakers", 6, 5, 0x60f, 6},
		{"2.1", 3, 1, 0xb, 2},
		{"left and centre", 2, 1, 0x5, 2},
		{"three with no names", 3, 2, 0, 2},
		{"nine with no names", 9, 8, 0, 2},
		{"sixteen with no names", 16, 15, 0, 2},
	} {
		for _, codec := range []Codec{H264, VP9, ProRes} {
			t.Run(tt.name+" in "+codec.Encoder(), func(t *testing.T) {
				t.Parallel()
				v := Video{Codec: codec, Audio: writeWAV(t, tt.channels, tt.sounding, tt.mask), Duration: 0.1}
				path, err := writeVideo(t, v, make([]byte, 4*testSide*testSide))
				if err != nil {
					t.Fatal(err)
				}
				want := tt.mixed
				if codec == ProRes {
					want = tt.channels
				}
				if sound, err := probeAudio(t.Context(), path); err != nil || sound.Channels != want {
					t.Errorf("its sound is %v, %v; want %d channels", sound, err, want)
				}
				samples, err := exec.Command("ffmpeg", "-v", "error", "-i", path, "-f", "u8", "-").Output()
				if err != nil || slices.Max(append(samples, 0)) < 128+5 {
					t.Errorf("it is silent: %v", err)
				}
			})
		}
	}
}

func TestEncoderFailureGivesItsCause(t *testing.T) {
	v := Video{Codec: VP9, Size: image.Pt(testSide, testSide), Depth: 8, FPS: 10}
	w, err := NewVideoWriter(t.Context(), filepath.Join(t.TempDir(), "no folder", "a.webm"), v)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = w.Write(make([]byte, 4*testSide*testSide)) // Close gives the reason for a failure
	message := fmt.Sprint(w.Close())
	if !strings.Contains(message, "No such file or directory") || strings.Contains(message, "0x") {
		t.Errorf("it says %q", message)
	}
}
