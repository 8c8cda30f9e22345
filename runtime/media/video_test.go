package media

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
)

func TestPlaylistIsNotFollowed(t *testing.T) {
	list := tempSource(t, "list.mp4", "ffconcat version 1.0\nfile clip.avi\nduration 1")
	runFFmpeg(t, filepath.Dir(list), "-f lavfi -i color=s=16x16:d=1 clip.avi", nil)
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
	return levels(s, texelsOf(s, frame))
}

func TestVideoColours(t *testing.T) {
	const (
		ffv1   = "-c:v ffv1 "
		prores = "-c:v prores_ks -profile:v 4444"
		hdr    = ffv1 + "-colorspace bt2020nc -color_primaries bt2020 -color_trc "
		matrix = ffv1 + "-colorspace "
		ten    = "yuv444p10le"
	)
	type planes = []uint16
	rgb := func(r, g, b float64) []float64 { return []float64{r, g, b, 255} }
	grey := func(level float64) []float64 { return rgb(level, level, level) }
	for _, tt := range []struct {
		name, layout, options string
		samples               planes
		want                  []float64
		tolerance             float64
	}{
		{"white.mkv", ten, ffv1, planes{940, 512, 512}, grey(255), 0},
		{"finer than 8 bits.mkv", ten, ffv1, planes{65, 512, 512}, grey(0.29), 0.01},
		{"full range.mkv", "yuv444p12le", ffv1 + "-color_range pc", planes{1024, 2048, 2048}, grey(63.77), 0.05},
		{"BT.709.mkv", ten, matrix + "bt709", planes{250, 409, 960}, rgb(255, 0, 0), 0.2},
		{"BT.601 when small.mkv", ten, ffv1, planes{326, 361, 960}, rgb(255, 0, 0), 0.2},
		{"BT.2020 in 8 bits.mkv", "yuv444p", matrix + "bt2020nc", planes{74, 97, 240}, rgb(255, 0, 0), 1},
		// These two are worked out from the equations of H.273.
		{"constant luminance.mkv", ten, matrix + "bt2020c", planes{505, 280, 960}, rgb(255, 0, 0), 1.5},
		{"YCgCo.mkv", "yuv444p", matrix + "ycgco", planes{116, 118, 188}, rgb(197.9, 104.8, 58.2), 0.2},
		{"log.mkv", "yuv444p", ffv1 + "-color_trc log100", planes{126, 128, 128}, grey(128), 0.5},
		{"deep log.mkv", "yuv420p10le", ffv1 + "-color_trc log316", planes{502, 512, 512}, grey(127.5), 0.1},
		{"clear 8 bits.mkv", "yuva444p", ffv1, planes{235, 128, 128, 77}, []float64{255, 255, 255, 77}, 0},
		{"clear VP9.webm", "yuva420p", "-lossless 1", planes{235, 128, 128, 77}, []float64{255, 255, 255, 77}, 0},
		{"RGB.mkv", "gbrp16le", ffv1, planes{25700, 100, 65535}, rgb(255, 100, 0.39), 0.05},
		{"Display P3.mkv", "bgr0", ffv1 + "-color_primaries smpte432", nil, rgb(215, 93, 31), 0},
		{"opaque ProRes.mov", "yuva444p10le", prores, planes{940, 512, 512, 1023}, grey(255), 0},
		{"clear ProRes.mov", "yuva444p10le", prores, planes{502, 512, 512, 256}, append(grey(127.5)[:3], 63.8), 0.1},
		// BT.2408 gives the signals for an 18% grey card, which has 26 cd/m², and for white.
		{"HLG grey.mkv", ten, hdr + "arib-std-b67", planes{396, 512, 512}, grey(100), 1},
		{"PQ grey.mkv", ten, hdr + "smpte2084", planes{397, 512, 512}, grey(100), 1},
		{"HLG white.mkv", ten, hdr + "arib-std-b67", planes{721, 512, 512}, grey(225), 1},
		{"HLG peak.mkv", ten, hdr + "arib-std-b67", planes{940, 512, 512}, grey(255), 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			// The tags are said of the input too, or newer versions of ffmpeg convert it.
			tags := tt.options[strings.Index(tt.options+" -color", " -color"):]
			arguments := fmt.Sprintf("-f rawvideo -s 16x16 -pix_fmt %s %s -i - %s", tt.layout, tags, tt.options)
			s := clipOf(t, tt.name, arguments, flatFrame(tt.layout, tt.samples))
			if got := firstFrame(t, s)[:4]; furthest(got, tt.want) > tt.tolerance {
				t.Errorf("got %.2f, want %v", got, tt.want)
			}
		})
	}
}

// flatFrame returns a 16x16 frame with one sample throughout each plane. With no samples it is packed, and orange.
func flatFrame(layout string, samples []uint16) (frame []byte) {
	if samples == nil {
		return bytes.Repeat([]byte{50, 100, 200, 0}, 16*16)
	}
	for plane, sample := range samples {
		count := 16 * 16
		if strings.Contains(layout, "420") && (plane == 1 || plane == 2) {
			count /= 4
		}
		stored := binary.LittleEndian.AppendUint16(nil, sample)[:1+strings.Count(layout, "le")]
		frame = append(frame, bytes.Repeat(stored, count)...)
	}
	return frame
}

func TestPhoneVideoStandsUpright(t *testing.T) {
	const source = "-f lavfi -i color=black:s=32x16:d=0.04,drawbox=0:0:8:8:white:fill"
	file := readFile(t, clipOf(t, "flat.mov", source+" -c:v prores_ks", nil).Path)
	copy(file[bytes.Index(file, []byte("tkhd"))+44:], fixedPoint(0, 1, 0, -1, 0)) // This is a quarter turn clockwise.
	s := probeVideo(t, tempSource(t, "turned.mov", string(file)))
	if got := firstFrame(t, s); s.Width != 16 || s.Height != 32 || got[0] > 2 || got[4*15] < 253 {
		t.Errorf("it is %dx%d, and its top row runs from %v to %v", s.Width, s.Height, got[0], got[4*15])
	}
}
