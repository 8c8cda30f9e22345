package media

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/media/coded"
)

// A matrixClip is a kind of video, made of counterFrames.
type matrixClip struct {
	name string
	// steps are runs of ffmpeg, separated by ";". COUNTER is the input that gives the frames, and OUT is the clip.
	steps string
	rate  float64 // at which it is played; 0 for 25
	// want lists the frames of one lap at that rate. It is nil for all of them, once each.
	want []int
	// slowSeeks is set if decoding cannot start at the last key frame.
	slowSeeks bool
	// edit, if set, returns the clip's contents, given a way to read the files that the steps made.
	edit func(read func(name string) []byte) []byte
}

func (m matrixClip) make(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	out := "clip" + filepath.Ext(m.name)
	for step := range strings.SplitSeq(m.steps, ";") {
		step = strings.NewReplacer("COUNTER", counterInput(m.rate), "OUT", out).Replace(step)
		runFFmpeg(t, dir, step, counterFrames())
	}
	path := filepath.Join(dir, out)
	if m.edit != nil {
		writeFile(t, path, m.edit(func(name string) []byte { return readFile(t, filepath.Join(dir, name)) }))
	}
	return path
}

func TestFrameIsTheSameFromAnyStart(t *testing.T) {
	clips := commonClips
	all := os.Getenv("WEFT_ALL_CLIPS") != ""
	if all {
		clips = slices.Concat(commonClips, rareClips)
	}
	for _, m := range clips {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			if m.rate == 0 {
				m.rate = 25
			}
			if m.want == nil {
				m.want = span(0, counterLength-1)
			}
			s := probeVideo(t, m.make(t))
			clip := play(t, s)
			played := m.checkPlaying(t, s, clip)
			m.checkSeek(t, s, played)
			// These lie on and about the key frames. They run backwards, so that each takes a seek.
			starts := []int{24, 23}
			if all {
				starts = []int{len(m.want) - 2, 25, 24, 23, 12, 11}
			}
			for _, i := range starts {
				frame := clip.Await(Playhead{Seconds: float64(i) / m.rate})
				if frame.Err != nil || !bytes.Equal(texelsOf(s, frame), played[i]) {
					t.Errorf("after a seek, frame %d shows %d (%v)", m.want[i], counterShown(s, frame), frame.Err)
				}
			}
			if warnings := clip.Warnings(); len(warnings) > 0 {
				t.Errorf("it warns that %q", warnings)
			}
		})
	}
}

// checkPlaying plays one lap in order, and returns its pictures.
func (m matrixClip) checkPlaying(t *testing.T, s Source, clip *Clip) (played [][]byte) {
	t.Helper()
	var shown []int
	for i := range m.want {
		frame := clip.Await(Playhead{Seconds: float64(i) / m.rate, Repeat: true})
		if frame.Err != nil {
			t.Fatalf("frame %d: %v", i, frame.Err)
		}
		played = append(played, texelsOf(s, frame))
		shown = append(shown, counterShown(s, frame))
	}
	if !slices.Equal(shown, m.want) {
		t.Fatalf("it plays %v, want %v", shown, m.want)
	}
	if lap := clip.timeline.Length * m.rate; math.Abs(lap-float64(len(m.want))) > 1e-6 {
		t.Errorf("a lap has %v frames, want %d", lap, len(m.want))
	}
	return played
}

// checkSeek starts a new reader in the middle of a GOP, and checks that it decodes no more than that GOP.
func (m matrixClip) checkSeek(t *testing.T, s Source, played [][]byte) {
	t.Helper()
	const start, longestGOP = 32, 20
	reader := openVideo(t, s)
	picture := reader.index.Timeline.selectFrames(Playhead{Seconds: start / m.rate}).frame
	frame, err := reader.read(t.Context(), picture)
	if err != nil || !bytes.Equal(texelsOf(s, frame), played[start]) {
		t.Fatalf("from a fresh start, frame %d differs (%v)", m.want[start], err)
	}
	if s.Video.Blocks != coded.Texels {
		if reader.cursor != nil {
			t.Error("it starts ffmpeg for blocks that it can read itself")
		}
		return
	}
	// ffmpeg may have decoded a little further than the picture that it hands over.
	if decoded := reader.cursor.decoded * s.Video.fields(); decoded > longestGOP && !m.slowSeeks {
		t.Errorf("it decodes %d pictures to reach frame %d", decoded, m.want[start])
	}
}
