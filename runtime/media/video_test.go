package media

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
)

func TestPlaylistIsNotFollowed(t *testing.T) {
	list := tempSource(t, "list.mp4", "ffconcat version 1.0\nfile clip.avi\nduration 1")
	clip := filepath.Join(filepath.Dir(list), "clip.avi")
	if said, err := exec.Command("ffmpeg", "-f", "lavfi", "-i", "color=s=16x16:d=1", clip).CombinedOutput(); err != nil {
		t.Fatal(err, string(said))
	}
	if err := exec.Command("ffprobe", list).Run(); err != nil {
		t.Fatal("ffprobe alone does not follow it either:", err)
	}
	if _, err := Probe(Request{Path: list, Accept: effects.VideoMedia}); err == nil {
		t.Error("it is read")
	}
}

// clipOf makes a video with ffmpeg, which is given input, and probes it.
func clipOf(t *testing.T, name, arguments string, input []byte) Source {
	t.Helper()
	dir := t.TempDir()
	name = "clip" + filepath.Ext(name)
	runFFmpeg(t, dir, arguments+" "+name, input)
	return probeVideo(t, filepath.Join(dir, name))
}

func firstFrame(t *testing.T, s Source) []float64 {
	t.Helper()
	frame := play(t, s).Await(Playhead{})
	if frame.Err != nil {
		t.Fatal(frame.Err)
	}
	return levels(s, frame.Texels)
}

func TestVideoColours(t *testing.T) {
	const (
		lossless = "-c:v ffv1 "
		hdr      = lossless + "-colorspace bt2020nc -color_primaries bt2020 -color_trc "
	)
	for _, tt := range []struct {
		name, layout, options string
		samples               []uint16 // of each plane
		want                  []float64
		tolerance             float64
	}{
		{"white.mkv", "yuv444p10le", lossless, []uint16{940, 512, 512}, []float64{255, 255, 255, 255}, 0},
		{"finer than 8 bits.mkv", "yuv444p10le", lossless, []uint16{65, 512, 512}, []float64{0.29, 0.29, 0.29, 255}, 0.01},
		{"full range.mkv", "yuv444p12le", lossless + "-color_range pc", []uint16{1024, 2048, 2048}, []float64{63.77, 63.77, 63.77, 255}, 0.05},
		{"BT.709.mkv", "yuv444p10le", lossless + "-colorspace bt709", []uint16{250, 409, 960}, []float64{255, 0, 0, 255}, 0.2},
		{"BT.601 when small.mkv", "yuv444p10le", lossless, []uint16{326, 361, 960}, []float64{255, 0, 0, 255}, 0.2},
		{"BT.2020 in 8 bits.mkv", "yuv444p", lossless + "-colorspace bt2020nc", []uint16{74, 97, 240}, []float64{255, 0, 0, 255}, 1},
		{"clear 8 bits.mkv", "yuva444p", lossless, []uint16{235, 128, 128, 77}, []float64{255, 255, 255, 77}, 0},
		{"RGB.mkv", "gbrp16le", lossless, []uint16{25700, 100, 65535}, []float64{255, 100, 0.39, 255}, 0.05},
		{"Display P3.mkv", "bgr0", lossless + "-color_primaries smpte432", nil, []float64{215, 93, 31, 255}, 0},
		{"opaque ProRes.mov", "yuva444p10le", "-c:v prores_ks -profile:v 4444", []uint16{940, 512, 512, 1023}, []float64{255, 255, 255, 255}, 0},
		{"clear ProRes.mov", "yuva444p10le", "-c:v prores_ks -profile:v 4444", []uint16{502, 512, 512, 256}, []float64{127.5, 127.5, 127.5, 63.8}, 0.1},
		// BT.2408 gives the signals for an 18% grey card, which has 26 cd/m², and for white.
		{"HLG grey.mkv", "yuv444p10le", hdr + "arib-std-b67", []uint16{396, 512, 512}, []float64{100, 100, 100, 255}, 1},
		{"PQ grey.mkv", "yuv444p10le", hdr + "smpte2084", []uint16{397, 512, 512}, []float64{100, 100, 100, 255}, 1},
		{"HLG white.mkv", "yuv444p10le", hdr + "arib-std-b67", []uint16{721, 512, 512}, []float64{225, 225, 225, 255}, 1},
		{"HLG peak.mkv", "yuv444p10le", hdr + "arib-std-b67", []uint16{940, 512, 512}, []float64{255, 255, 255, 255}, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			var frame []byte
			for _, sample := range tt.samples {
				frame = append(frame, bytes.Repeat(binary.LittleEndian.AppendUint16(nil, sample)[:1+strings.Count(tt.layout, "le")], 16*16)...)
			}
			if frame == nil {
				frame = bytes.Repeat([]byte{50, 100, 200, 0}, 16*16)
			}
			tags := tt.options[strings.Index(tt.options+" -color", " -color"):] // said of the input too, or newer versions convert it
			s := clipOf(t, tt.name, fmt.Sprintf("-f rawvideo -s 16x16 -pix_fmt %s %s -i - %s", tt.layout, tags, tt.options), frame)
			if got := firstFrame(t, s)[:4]; furthest(got, tt.want) > tt.tolerance {
				t.Errorf("got %.2f, want %v", got, tt.want)
			}
		})
	}
}

func TestPhoneVideoStandsUpright(t *testing.T) {
	flat := clipOf(t, "flat.mov", "-f lavfi -i color=black:s=32x16:d=0.04,drawbox=0:0:8:8:white:fill -c:v prores_ks", nil)
	file, err := os.ReadFile(flat.Path)
	if err != nil {
		t.Fatal(err)
	}
	copy(file[bytes.Index(file, []byte("tkhd"))+44:], fixedPoint(0, 1, 0, -1, 0)) // a quarter turn clockwise
	s, err := Probe(Request{Path: tempSource(t, "turned.mov", string(file)), Accept: effects.VideoMedia, Plain: true})
	if err != nil {
		t.Fatal(err)
	}
	if got := firstFrame(t, s); s.Width != 16 || s.Height != 32 || got[0] > 2 || got[4*15] < 253 {
		t.Errorf("it is %dx%d, and its top row runs from %v to %v", s.Width, s.Height, got[0], got[4*15])
	}
}
