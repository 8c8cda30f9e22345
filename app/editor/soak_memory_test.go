//go:build linux

package editor

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"
)

const readEvery = 10 * time.Second

// gauges are what a soak measures, each with the growth that is put down to chance.
var gauges = [...]struct {
	name  string
	slack float64
	read  func(processes) float64
}{
	{"heap MiB", 1, func(processes) float64 {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}},
	{"resident MiB", 5, func(p processes) float64 { return resident(p.editor) }},
	{"engine MiB", 5, func(p processes) float64 { return resident(p.engine) }},
	{"evaluator MiB", 5, func(p processes) float64 { return resident(p.evaluator) }},
	// The process that makes previews comes and goes, together with its goroutines and its files.
	{"children", 1, func(p processes) float64 { return float64(len(children(p.editor))) }},
	{"goroutines", 3, func(processes) float64 { return float64(runtime.NumGoroutine()) }},
	{"open files", 4, func(p processes) float64 { return openFiles(p.editor) }},
	{"engine's open files", 2, func(p processes) float64 { return openFiles(p.engine) }},
}

// processes holds the IDs of the processes that are measured.
type processes struct{ editor, engine, evaluator int }

// footprint is a reading of each gauge.
type footprint [len(gauges)]float64

func measure(engine int) (f footprint) {
	debug.FreeOSMemory()
	for i, g := range gauges {
		f[i] = g.read(processes{os.Getpid(), engine, evaluator()})
	}
	return f
}

func (f footprint) String() string {
	var parts []string
	for i, g := range gauges {
		parts = append(parts, fmt.Sprintf("%s %.4g", g.name, f[i]))
	}
	return strings.Join(parts, ", ")
}

func resident(pid int) float64 {
	var size, pages int
	_, _ = fmt.Sscan(read(fmt.Sprintf("/proc/%d/statm", pid)), &size, &pages) // A process that has ended gives 0.
	return float64(pages*os.Getpagesize()) / (1 << 20)
}

func openFiles(pid int) float64 {
	files, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
	return float64(len(files))
}

// evaluator returns the child that loads definitions, which is the one that never opens the GPU; or 0.
func evaluator() int {
	for _, pid := range children(os.Getpid()) {
		if !strings.Contains(read(fmt.Sprintf("/proc/%d/maps", pid)), "libvulkan") {
			return pid
		}
	}
	return 0
}

// leaks lists the gauges whose median in the last quarter of the readings is above their peak in the second.
// The first quarter is left for caches to fill. A soak of under four minutes is too short for that, and finds nothing.
func leaks(readings []footprint) (found []string) {
	quarter := len(readings) / 4
	if time.Duration(quarter)*readEvery < time.Minute {
		return nil
	}
	for i, g := range gauges {
		sorted := func(part []footprint) (values []float64) {
			for _, f := range part {
				values = append(values, f[i])
			}
			slices.Sort(values)
			return values
		}
		peak := sorted(readings[quarter : 2*quarter])[quarter-1]
		late := sorted(readings[len(readings)-quarter:])[quarter/2]
		if late > peak+g.slack {
			found = append(found, fmt.Sprintf("%s grew from at most %.4g to %.4g", g.name, peak, late))
		}
	}
	return found
}

// TestSoaksNoticeALeak has a process of its own, so that what earlier tests let go of cannot hide its leak.
func TestSoaksNoticeALeak(t *testing.T) {
	inOwnProcess(t, func() {
		before := measure(0)
		kept := slices.Repeat([]byte{1}, 32<<20)
		for range 8 {
			file, err := os.Open(os.DevNull)
			check(t, err)
			go func() {
				<-t.Context().Done()
				file.Close()
			}()
		}
		after := measure(0)
		runtime.KeepAlive(kept)

		// growingAt returns a soak's readings, with the growth after that many of its 24.
		growingAt := func(count int) []footprint {
			return append(slices.Repeat([]footprint{before}, count), slices.Repeat([]footprint{after}, 24-count)...)
		}
		if found := leaks(growingAt(6)); len(found) > 0 {
			t.Errorf("a cache that fills at the start counts as %q", found)
		}
		found := strings.Join(leaks(growingAt(18)), "\n")
		for _, want := range []string{"heap", "resident", "goroutines", "open files"} {
			if !strings.Contains(found, want) {
				t.Errorf("no leak of %s is among %q", want, found)
			}
		}
	})
}
