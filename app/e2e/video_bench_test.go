//go:build linux

package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// clipsVariable names more clips for BenchmarkVideo, separated as in PATH. Each must play at 60 frames a second.
const clipsVariable = "WEFT_BENCH_CLIPS"

// These are options of ffmpeg that several clips share.
const (
	grain = "-vf noise=alls=8:allf=t -b:v 20M "
	hevc  = "-pix_fmt yuv420p10le -c:v libx265 -preset ultrafast "
	hlg   = "-colorspace bt2020nc -color_primaries bt2020 -color_trc arib-std-b67"
)

// benchClips holds ffmpeg's options for each kind of clip. Most of the test pattern stands still, and the CPU driver
// converts only what changes. Most of the panning clip changes. The grainy ones change everywhere, and have a camera's
// bit rate.
var benchClips = []struct{ name, options string }{
	{"h264.mp4", "-pix_fmt yuv420p -c:v libx264 -preset veryfast"},
	{"panning-h264.mp4", "-vf scroll=h=0.003:v=0.002 -pix_fmt yuv420p -c:v libx264 -preset veryfast"},
	{"grainy-h264.mp4", grain + "-pix_fmt yuv420p -c:v libx264 -preset veryfast"},
	{"4k-h264.mp4", "-s 3840x2160 -pix_fmt yuv420p -c:v libx264 -preset veryfast"},
	{"10-bit-hevc.mp4", hevc},
	{"grainy-10-bit-hevc.mp4", grain + hevc},
	{"hlg-hevc.mp4", hevc + hlg},
	{"grainy-hlg-hevc.mp4", grain + hevc + hlg},
	{"prores-4444.mov", "-pix_fmt yuva444p10le -c:v prores_aw -profile:v 4"},
	{"hap.mov", "-c:v hap"},
	{"hap-q.mov", "-c:v hap -format hap_q"},
}

// BenchmarkVideo compares the CPU time of drawing a clip with that of decoding it in ffmpeg and doing nothing more.
// It counts every process that each of the two starts. It draws at 320x180 and at 1920x1080, and reads nothing back.
//
// The figures are for one more frame: the time of a short run is taken from that of a long one. "whole-ratio" compares
// the long runs themselves, which include starting.
func BenchmarkVideo(b *testing.B) {
	// The command ends its engine without waiting for the engine's ffmpeg, which then becomes a child of this process.
	must(b, unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
	b.Cleanup(func() { must(b, unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)) })
	for _, clip := range benchClips {
		b.Run(clip.name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), clip.name)
			source := fmt.Sprintf("-f lavfi -i testsrc2=s=1920x1080:r=60 -frames:v %d ", longRun)
			runFFmpeg(b, append(strings.Fields(source+clip.options), path)...)
			benchmarkClip(b, path)
		})
	}
	for _, path := range filepath.SplitList(os.Getenv(clipsVariable)) {
		b.Run(filepath.Base(path), func(b *testing.B) { benchmarkClip(b, path) })
	}
}

// These are counts of frames. `weft bench` draws untimedFrames before those that it is asked for.
const shortRun, longRun, untimedFrames = 10, 180, 4

func benchmarkClip(b *testing.B, path string) {
	path, err := filepath.Abs(path)
	must(b, err)
	w := &workspace{TB: b, dir: b.TempDir()}
	w.write("a.dsl", fmt.Sprintf("search synth\nvideo(file: %q).write(o0)\n", path))
	decode := func(frames int) time.Duration {
		args := []string{"-i", path, "-an", "-frames:v", strconv.Itoa(frames), "-f", "null", "-"}
		return cpuTime(b, func() { runFFmpeg(b, args...) })
	}
	for _, size := range []string{"320x180", "1920x1080"} {
		draw := func(frames int) time.Duration {
			line := fmt.Sprintf("bench a.dsl --size %s --frames %d", size, frames-untimedFrames)
			return cpuTime(b, func() { w.start(line).succeeds() })
		}
		b.Run(size, func(b *testing.B) {
			draw(shortRun) // This fills the caches.
			var bare, drawn, bareStart, drawnStart time.Duration
			for b.Loop() {
				bareStart += decode(shortRun)
				drawnStart += draw(shortRun)
				bare += decode(longRun)
				drawn += draw(longRun)
			}
			frames := float64(b.N * (longRun - shortRun))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric((bare-bareStart).Seconds()*1000/frames, "ffmpeg-ms")
			b.ReportMetric((drawn-drawnStart).Seconds()*1000/frames, "weft-ms")
			b.ReportMetric((drawn-drawnStart).Seconds()/(bare-bareStart).Seconds(), "ratio")
			b.ReportMetric(drawn.Seconds()/bare.Seconds(), "whole-ratio")
		})
	}
}

func runFFmpeg(b *testing.B, args ...string) {
	b.Helper()
	cmd := exec.Command("ffmpeg", append([]string{"-v", "error", "-nostdin"}, args...)...)
	if said, err := cmd.CombinedOutput(); err != nil {
		b.Fatal(cmd, err, string(said))
	}
}

// cpuTime returns the CPU time of all the processes that run starts, once they have ended.
func cpuTime(b *testing.B, run func()) time.Duration {
	var before, after unix.Rusage
	must(b, unix.Getrusage(unix.RUSAGE_CHILDREN, &before))
	run()
	for err := error(nil); !errors.Is(err, unix.ECHILD); {
		_, err = unix.Wait4(-1, nil, 0, nil)
	}
	must(b, unix.Getrusage(unix.RUSAGE_CHILDREN, &after))
	return time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano())
}
