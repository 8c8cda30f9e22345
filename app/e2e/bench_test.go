//go:build linux

package e2e

import (
	"fmt"
	"image"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/weft/weft/runtime/player"
)

// typicalFilter returns a shader that warps by noise and blurs with nine samples. No two versions have the same
// text, so no cache can hold one already. Each version marks its picture with its own level of green.
func typicalFilter(version int) string {
	return fmt.Sprintf(`#include <color>
#include <noise>
struct Uniforms { resolution: vec2f, time: f32 }
@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var inputSampler: sampler;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let warp = 0.02 * simplexNoise(pixelToPoint(at.xy, u.resolution) * 3.0, %d, heading(TAU * u.time));
    var sum = vec4f(0.0);
    for (var i = 0; i < 9; i++) {
        sum += textureSample(inputTex, inputSampler, (at.xy + vec2f(vec2i(i %% 3, i / 3) - 1)) / u.resolution + warp);
    }
    return vec4f(luma(sum.rgb / 9.0), %d.0 / 255.0, 0.0, 1.0);
}
`, time.Now().UnixMicro()%1e9, version%250+1)
}

// reload saves a version and returns how long its pixels took to arrive.
func (l *liveSession) reload(version int) time.Duration {
	start := time.Now()
	l.write(tintShader, typicalFilter(version))
	l.await("the saved version", func(s player.Status) bool { return int(s.Picture.Pix[1]) == version%250+1 })
	return time.Since(start)
}

func reportTimes(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
}

// BenchmarkSaveToPixels times from the start of a write to the player's new picture, at 640x360.
func BenchmarkSaveToPixels(b *testing.B) {
	for _, count := range []int{2, 2000} {
		var archive strings.Builder
		for i := range count - 2 {
			archive.WriteString(filter(fmt.Sprint("other", i), ""))
		}
		w := newWorkspace(b, filter("tint", "")+archive.String(), "red().tint()")
		l := w.play(image.Pt(640, 360), false)
		b.Log(l.awaitColor(255, 51, 0).Adapter)
		version := 60
		for _, state := range []string{"playing", "paused"} {
			b.Run(fmt.Sprintf("effects=%d/%s", count, state), func(b *testing.B) {
				l.Play(state == "playing")
				var times []time.Duration
				for b.Loop() {
					version++
					times = append(times, l.reload(version))
					time.Sleep(50 * time.Millisecond) // Each save must start after the last one has been handled.
				}
				reportTimes(b, times)
			})
		}
	}
}

// BenchmarkRecovery times from the engine's death to the next picture, at 640x360.
func BenchmarkRecovery(b *testing.B) {
	l := newWorkspace(b, filter("tint", ""), "red().tint()").play(image.Pt(640, 360), true)
	l.reload(1)
	var times []time.Duration
	for b.Loop() {
		engine := l.Status().EnginePID
		start := time.Now()
		must(b, syscall.Kill(engine, syscall.SIGABRT))
		l.await("a new engine", func(s player.Status) bool { return s.EnginePID != engine })
		times = append(times, time.Since(start))
	}
	reportTimes(b, times)
}

func residentMiB(b *testing.B, pid int) float64 {
	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	must(b, err)
	var size, pages int
	_, err = fmt.Sscan(string(statm), &size, &pages)
	must(b, err)
	return float64(pages*os.Getpagesize()) / (1 << 20)
}

// BenchmarkThousandReloads reports the resident memory of both processes while a shader is saved 1,000 times.
// Every fifth time the definition, which has a hook, is saved too. The engine's caches are full by the first reading.
func BenchmarkThousandReloads(b *testing.B) {
	const definitionFile = "fx/tint/definition.js"
	w := newWorkspace(b, filter("tint", "onUpdate() { return { version: 0 } },"), "red().tint()")
	l := w.play(image.Pt(64, 64), true)
	engine := l.awaitColor(255, 51, 0).EnginePID
	definition := l.read(definitionFile)
	for b.Loop() {
		for i := 1; i <= 1000; i++ {
			if i%5 == 0 {
				l.write(definitionFile, strings.Replace(definition, "version: 0", fmt.Sprint("version: ", i), 1))
			}
			l.reload(i)
			if i%250 == 0 {
				debug.FreeOSMemory()
				b.ReportMetric(residentMiB(b, os.Getpid()), fmt.Sprintf("editor-MiB@%04d", i))
				b.ReportMetric(residentMiB(b, engine), fmt.Sprintf("engine-MiB@%04d", i))
			}
		}
	}
}
