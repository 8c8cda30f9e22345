package export

import (
	"bytes"
	"encoding/binary"
	"math"
	"os/exec"
	"slices"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
)

func TestASeamlessLoopHasNoLargerStepAtItsEnd(t *testing.T) {
	job := newJob(t, "counter(times: 2)", 1, 1)
	job.Doc.Loop = 3
	job.FPS = 8
	job.Seamless = true
	reds := func(frames *Range) (levels []int) {
		var raw bytes.Buffer
		job.Stream = &raw
		job.Frames = frames
		mustRun(t, job, "")
		for pixel := range slices.Chunk(raw.Bytes(), 4) {
			levels = append(levels, int(pixel[0]))
		}
		return levels
	}
	// The count starts 4 seconds before the loop, and its last frame is the one before its first.
	loop := reds(nil)
	if len(loop) != 24 || loop[0] != 66 || loop[1] != 68 || loop[23] != 64 {
		t.Fatalf("the loop is %v", loop)
	}
	if shard := reds(&Range{18, 21}); !slices.Equal(shard, loop[18:22]) {
		t.Errorf("a shard is %v, but the loop is %v", shard, loop)
	}
}

func TestCrossFadeWeighsStraightColoursByAlpha(t *testing.T) {
	mixed := []byte{0, 0, 0, 0}
	crossFade(mixed, []byte{200, 100, 0, 200}, 0.25, engine.Straight8)
	if want := []byte{200, 100, 0, 150}; !bytes.Equal(mixed, want) {
		t.Errorf("the mix is %v, want %v", mixed, want)
	}
}

func TestAClipsSoundIsMixedWithTheProjects(t *testing.T) {
	job := newJob(t, "fill()", 2, 2)
	ffmpeg := func(arguments ...string) []byte {
		output, err := exec.Command("ffmpeg", append([]string{"-v", "error"}, arguments...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return output
	}
	// The level of the clip's sound tells the time in it.
	ffmpeg("-f", "lavfi", "-i", "color=s=2x2:r=4:d=1", "-f", "lavfi", "-i", "aevalsrc=t/2:d=1",
		"-f", "lavfi", "-i", "aevalsrc=0.1:d=2",
		"-map", "0", "-map", "1", "-c:v", "rawvideo", "-c:a", "pcm_s16le", "clip.avi", "-map", "2", "music.wav")
	const program = `search synth
video(file: "clip.avi", sound: true, volume: 0.5, begin: 0.5, rate: 2, reverse: true) //weft: @span(0.5, 1.5)
  .write(o0)`
	job.Doc = enginetest.Import(t, job.Catalog, program, 2, 2)
	job.Audio = graph.Folder{}.Absolute("music.wav")
	job.FPS = 4
	job.Frames = &Range{1, 7}
	mustRun(t, job, "out.mov")
	pcm := ffmpeg("-i", "out.mov", "-f", "f32le", "-ar", "44100", "-")
	for seconds, inClip := range map[float64]float64{0.4: 0, 0.6: 0.8, 0.9: 0.2, 1.1: 0.8, 1.6: 0} {
		got := math.Float32frombits(binary.LittleEndian.Uint32(pcm[int((seconds-0.25)*44100)*8:]))
		if want := 0.1 + inClip/4; math.Abs(float64(got)-want) > 0.002 {
			t.Errorf("the level at %v s is %v, want %v", seconds, got, want)
		}
	}
}
