package media

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/media/coded"
	"github.com/weft/weft/runtime/media/coded/convert"
)

// TestMain keeps the tests' indexes out of the user's cache.
func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "weft-media")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		os.Setenv(name, cache)
	}
	m.Run()
}

const (
	counterLength = 48
	counterSide   = 64
	counterBits   = 8
)

// counterFrames returns grey frames whose top half shows their number as bars. The bottom half is a moving texture,
// in which a frame that was decoded from the wrong references differs. The number is in Gray code, because a bar that
// changed with every field would look to a deinterlacer like stripes that stand still.
func counterFrames() (frames []byte) {
	for n := range counterLength {
		for y := range counterSide {
			for x := range counterSide {
				level := 255 * ((n ^ n>>1) >> (x * counterBits / counterSide) & 1)
				if y >= counterSide/2 {
					level = (x + n) * (y + 2*n) % 251
				}
				frames = append(frames, byte(level))
			}
		}
	}
	return frames
}

// counterInput returns the arguments that make ffmpeg read counterFrames from standard input.
func counterInput(rate float64) string {
	rate = cmp.Or(rate, 25)
	fraction := fmt.Sprint(rate)
	if rate != math.Round(rate) {
		fraction = fmt.Sprintf("%.0f/1001", rate*1001)
	}
	return fmt.Sprintf("-f rawvideo -pix_fmt gray -s %dx%[1]d -framerate %s -i -", counterSide, fraction)
}

// texelsOf returns a copy of a frame's texels, converted as the engine converts them for the CPU driver.
func texelsOf(s Source, frame ClipFrame) (texels []byte) {
	if frame.Layout.Kind == coded.Texels {
		return bytes.Clone(frame.Texels)
	}
	take := func(_ int, converted []byte) error {
		texels = converted
		return nil
	}
	// It fails only if take does.
	_ = new(convert.Converter).Convert(frame.Texels, frame.Layout, convert.Target{Half: s.Format == halfFormat}, take)
	return texels
}

// counterShown reads the number in a frame. It gives -1 for no picture, and -2 if two fields show different numbers.
func counterShown(s Source, frame ClipFrame) int {
	if frame.Texels == nil {
		return -1
	}
	texels := texelsOf(s, frame)
	var numbers [2]int
	for field := range numbers {
		rowBytes := len(texels) / s.Height
		row := levels(s, texels[(s.Height/4+field)*rowBytes:][:rowBytes])
		for bit := range counterBits {
			if row[4*((2*bit+1)*s.Width/(2*counterBits))+1] > 127 {
				numbers[field] ^= 2<<bit - 1
			}
		}
	}
	if numbers[0] != numbers[1] {
		return -2
	}
	return numbers[0]
}

// runFFmpeg skips the test if this build of ffmpeg lacks an encoder, or the options of one.
func runFFmpeg(t *testing.T, dir, arguments string, input []byte) {
	t.Helper()
	cmd := exec.Command("ffmpeg", strings.Fields("-v error -y "+arguments)...)
	cmd.Dir = dir
	cmd.Stdin = bytes.NewReader(input)
	said, err := cmd.CombinedOutput()
	if bytes.Contains(said, []byte("Unknown encoder")) || bytes.Contains(said, []byte("Unrecognized option")) {
		t.Skip(string(said))
	}
	if err != nil {
		t.Fatal(arguments, err, string(said))
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	contents, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func writeFile(t *testing.T, path string, contents []byte) {
	t.Helper()
	if err := os.WriteFile(path, contents, 0o666); err != nil {
		t.Fatal(err)
	}
}

// probeVideo probes a file as a video node does, but for straight alpha and the top row first.
func probeVideo(t *testing.T, path string) Source {
	t.Helper()
	s, err := Probe(Request{Path: path, Accept: effects.VideoMedia, Plain: true})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func play(t *testing.T, s Source) *Clip {
	t.Helper()
	if !s.Moves() {
		t.Fatal("it does not move")
	}
	clip := s.Play()
	t.Cleanup(clip.Close)
	return clip
}
