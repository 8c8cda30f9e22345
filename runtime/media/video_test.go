package media

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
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

func TestSeekingGivesTheFramesOfPlaying(t *testing.T) {
	for name, arguments := range map[string]string{
		"varying.mkv": "-vf setpts=PTS*(1+N/40) -fps_mode passthrough -g 9",
		"late.ts":     "-c:v libx264 -g 9",
		"ntsc.mp4":    "-g 9",
	} {
		path := filepath.Join(t.TempDir(), name)
		args := slices.Concat(strings.Fields("-f lavfi -i testsrc2=s=64x48:r=30000/1001:d=1,noise=alls=60:allf=t"), strings.Fields(arguments), []string{path})
		if said, err := exec.Command("ffmpeg", args...).CombinedOutput(); err != nil {
			t.Fatal(err, string(said))
		}
		s, err := Probe(Request{Path: path, Accept: effects.VideoMedia})
		if err != nil || s.Frames < 30 {
			t.Fatal(name, s, err)
		}
		clip := s.Play()
		var played [][]byte
		for i := range s.Frames {
			played = append(played, clip.Frame(i, true).Texels)
		}
		if distinct := len(slices.CompactFunc(slices.Clone(played), bytes.Equal)); distinct < 29 {
			t.Errorf("%s shows %d of its 30 frames", name, distinct)
		}
		for _, i := range []int{s.Frames - 2, 18, 17, 9, 1} {
			if frame := clip.Frame(i, true); frame.Err != nil || !bytes.Equal(frame.Texels, played[i]) {
				t.Errorf("%s: frame %d differs after a seek; %v", name, i, frame.Err)
			}
		}
		clip.Close()
	}
}

// clipOf makes a video with ffmpeg, which is given input, and probes it.
func clipOf(t *testing.T, name, arguments string, input []byte) Source {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	cmd := exec.Command("ffmpeg", append(strings.Fields(arguments), path)...)
	cmd.Stdin = bytes.NewReader(input)
	if said, err := cmd.CombinedOutput(); err != nil {
		t.Fatal(name, err, string(said))
	}
	s, err := Probe(Request{Path: path, Accept: effects.VideoMedia, Plain: true})
	if err != nil {
		t.Fatal(name, err)
	}
	return s
}

func firstFrame(t *testing.T, s Source) []float64 {
	t.Helper()
	clip := s.Play()
	defer clip.Close()
	frame := clip.Frame(0, true)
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

func TestRecordingThatPausesKeepsItsFrames(t *testing.T) {
	s := clipOf(t, "a.mp4", "-f lavfi -i testsrc2=s=32x32:r=30:d=2,noise=alls=60:allf=t -vf select=lt(n\\,6)+gt(n\\,53) -fps_mode passthrough", nil)
	clip := s.Play()
	defer clip.Close()
	var played [][]byte
	for i := range s.Frames {
		played = append(played, clip.Frame(i, true).Texels)
	}
	if distinct := len(slices.CompactFunc(played, bytes.Equal)); distinct != 12 {
		t.Errorf("it shows %d of its 12 frames, at %v a second", distinct, s.Video.Rate)
	}
}

func TestSequenceGivesTheFramesInAnyOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	dir := t.TempDir()
	for i := range 12 {
		file := pngWith(&image.Gray{Pix: []byte{byte(i)}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)})
		if i == 7 {
			file = "damaged"
		}
		if err := os.WriteFile(fmt.Sprintf("%s/%d.png", dir, i), []byte(file), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	s, err := Probe(Request{Path: dir + "/%d.png", Plain: true})
	if err != nil {
		t.Fatal(err)
	}
	clip := s.Play()
	defer clip.Close()
	for _, i := range []int{0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 0, 1, 9, 4, 3} {
		if frame := clip.Frame(i, true); i == 7 && !strings.HasPrefix(fmt.Sprint(frame.Err), "7.png: ") || i != 7 && (frame.Err != nil || int(frame.Texels[0]) != i) {
			t.Errorf("frame %d is %v", i, frame)
		}
	}
}
