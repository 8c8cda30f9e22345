package media

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func openVideo(t *testing.T, s Source) *videoReader {
	t.Helper()
	reader := &videoReader{Source: s, warn: func(string) {}, preview: func(ClipFrame) {}}
	reader.buffer = func(length int) []byte { return make([]byte, length) }
	t.Cleanup(reader.close)
	if _, err := reader.open(t.Context()); err != nil {
		t.Fatal(err)
	}
	return reader
}

// gateScans puts an ffprobe on the PATH that starts to list packets only once the returned function is called.
func gateScans(t *testing.T) (release func()) {
	t.Helper()
	ffprobe, err := exec.LookPath("ffprobe")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	gate := filepath.Join(dir, "gate")
	if err := exec.Command("mkfifo", gate).Run(); err != nil {
		t.Fatal(err)
	}
	script := fmt.Sprintf(`#!/bin/sh
case "$*" in *packet=*) read line <'%s';; esac
exec '%s' "$@"
`, gate, ffprobe)
	if err := os.WriteFile(filepath.Join(dir, "ffprobe"), []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return func() { writeFile(t, gate, []byte("\n")) }
}

func TestIndexingHoldsUpNeitherProbeNorPicture(t *testing.T) {
	path := matrixClip{name: "a.mp4", steps: "COUNTER -vf trim=start_frame=3" + mpeg4 + "OUT"}.make(t)
	release := gateScans(t)
	s := probeVideo(t, path)
	s.Play().Close() // This would hang if a clip could not be closed while it is being indexed.

	clip, at := play(t, s), Playhead{Seconds: 1}
	frame, pending := clip.Poll(at)
	for ticks := time.Tick(10 * time.Millisecond); pending && frame.Texels == nil; <-ticks {
		frame, pending = clip.Poll(at)
	}
	if !pending || counterShown(s, frame) != 3 {
		t.Errorf("with no index it shows %d (%v), want the first picture", counterShown(s, frame), frame.Err)
	}
	release()
	if frame := clip.Await(at); counterShown(s, frame) != 28 {
		t.Errorf("with the index it shows %d (%v)", counterShown(s, frame), frame.Err)
	}
}

func TestIndexIsKeptOnDiskForOneVersion(t *testing.T) {
	path := matrixClip{name: "a.mp4", steps: "COUNTER" + mpeg4 + "OUT"}.make(t)
	s := probeVideo(t, path)
	built := openVideo(t, s).index
	// With this context no program can be started, so an index can come only from the disk.
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	loaded, err := s.loadOrBuildIndex(cancelled, s.indexKey())
	if err != nil || fmt.Sprint(loaded) != fmt.Sprint(built) {
		t.Fatalf("the stored index is %v (%v), want %v", loaded, err, built)
	}

	stored, _ := indexPath(s.indexKey())
	damaged := readFile(t, stored)
	damaged[len(damaged)/2] ^= 1
	writeFile(t, stored, damaged)
	if _, err := s.loadOrBuildIndex(cancelled, s.indexKey()); err == nil {
		t.Error("a damaged index is used")
	}

	writeFile(t, path, append(readFile(t, path), make([]byte, 8)...))
	if probeVideo(t, path).indexKey() == s.indexKey() {
		t.Error("a new version of the file has the old one's index")
	}
}

func TestSteadyFramesKeepToTheirRate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, tt := range []struct {
		name         string
		rate, stated float64
		clock        float64 // ticks a second
		jitter       float64 // seconds
	}{
		{"milliseconds", 60, 60, 1000, 0},
		{"a rate that Matroska has rounded", 60000.0 / 1001, 19001.0 / 317, 1000, 0},
		{"no stated rate", 30000.0 / 1001, 1000, 1000, 0},
		{"a wrong stated rate", 24000.0 / 1001, 24, 1000, 0},
		{"QuickTime's clock", 30000.0 / 1001, 30000.0 / 1001, 600, 0},
		{"a phone's jitter", 30, 30, 90000, 0.003},
	} {
		t.Run(tt.name, func(t *testing.T) {
			const count = 100_000
			stamps := make([]int64, count)
			for i := range stamps {
				stamps[i] = int64(math.Round((0.0213 + float64(i)/tt.rate + tt.jitter*random.Float64()) * tt.clock))
			}
			var line timeline
			stream := VideoStream{TimeBase: fmt.Sprint("1/", tt.clock), Rate: tt.stated}
			line.Starts, line.Length = stream.frameTimes(stamps, 0)
			for i := range 3 * count {
				at := Playhead{Seconds: float64(i) / tt.rate, Repeat: true}
				if frame := line.selectFrames(at).frame; frame != i%count {
					t.Fatalf("frame %d shows %d", i, frame)
				}
			}
		})
	}
}

func TestVaryingFramesKeepTheirTimes(t *testing.T) {
	var line timeline
	line.Starts, line.Length = VideoStream{TimeBase: "1/1000", Rate: 1000}.frameTimes([]int64{7, 48, 57, 264, 300}, 150)
	var shown []int
	for _, ms := range []float64{-20, 0, 39, 41, 50, 255, 257, 293, 442, 444} {
		frame := line.selectFrames(Playhead{Seconds: ms / 1000, Repeat: true}).frame
		shown = append(shown, frame)
	}
	if want := []int{4, 0, 0, 1, 2, 2, 3, 4, 4, 0}; !slices.Equal(shown, want) {
		t.Errorf("it shows %v, want %v", shown, want)
	}
}
