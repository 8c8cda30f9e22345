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
	{"resident MiB", 5, func(c processes) float64 { return resident(c.editor) }},
	{"engine MiB", 5, func(c processes) float64 { return resident(c.engine) }},
	{"evaluator MiB", 5, func(c processes) float64 { return resident(c.evaluator) }},
	{"children", 1, func(c processes) float64 { return float64(len(children(c.editor))) }}, // the maker of previews comes and goes
	{"goroutines", 3, func(processes) float64 { return float64(runtime.NumGoroutine()) }},  // with these
	{"open files", 4, func(c processes) float64 { return openFiles(c.editor) }},            // and these
	{"engine's open files", 2, func(c processes) float64 { return openFiles(c.engine) }},
}

// processes is the processes that are measured.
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
	_, _ = fmt.Sscan(read(fmt.Sprintf("/proc/%d/statm", pid)), &size, &pages) // a process that has ended has none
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
// In the first, caches fill; so it finds nothing in a soak of under four minutes, which leaves too little time for that.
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
		peak, late := sorted(readings[quarter : 2*quarter])[quarter-1], sorted(readings[len(readings)-quarter:])[quarter/2]
		if late > peak+g.slack {
			found = append(found, fmt.Sprintf("%s grew from at most %.4g to %.4g", g.name, peak, late))
		}
	}
	return found
}

func TestSoaksNoticeALeak(t *testing.T) {
	before := measure(0)
	kept := slices.Repeat([]byte{1}, 32<<20)
	for range 8 {
		file, err := os.Open(os.DevNull)
		if err != nil {
			t.Fatal(err)
		}
		go func() { <-t.Context().Done(); file.Close() }()
	}
	after := measure(0)
	runtime.KeepAlive(kept)
	if found := leaks(slices.Concat(slices.Repeat([]footprint{before}, 6), slices.Repeat([]footprint{after}, 18))); len(found) > 0 {
		t.Errorf("a cache that fills at the start counts as %q", found)
	}
	found := strings.Join(leaks(slices.Concat(slices.Repeat([]footprint{before}, 18), slices.Repeat([]footprint{after}, 6))), "\n")
	for _, want := range []string{"heap", "resident", "goroutines", "open files"} {
		if !strings.Contains(found, want) {
			t.Errorf("no leak of %s is among %q", want, found)
		}
	}
}
