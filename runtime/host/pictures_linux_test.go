package host

import (
	"image"
	"os"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/view"
)

// withViews returns a run that asks for its picture at some sizes.
func withViews(run Run, sizes ...image.Point) Run {
	first := run.Views[0]
	run.Views = nil
	for _, first.Size = range sizes {
		run.Views = append(run.Views, first)
	}
	return run
}

func sharedMappings(t *testing.T) int {
	t.Helper()
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Count(string(maps), "memfd:weft")
}

func TestSharedPicturesEqualPipedOnesAndLast(t *testing.T) {
	p, run := running(t, Options{}, "ramp().write(o0)")
	before := sharedMappings(t)
	var kept, want [][]engine.Picture
	// The third frame needs more memory than the first was given.
	for _, sizes := range [][]image.Point{{{200, 100}, {}, {3, 5}}, {{9, 9}, {100, 200}}, {{1100, 1000}, {7, 7}}} {
		run := withViews(run, sizes...)
		if sizes[0].X > 1000 {
			run.Views[0].Backdrop = view.Raw
		}
		shared, err := p.Draw(run)
		if err != nil || len(shared.SharedBytes) == 0 || shared.SharedBytes[0] == 0 {
			t.Fatalf("of %v it shares %v (%v)", sizes, shared.SharedBytes, err)
		}
		piped, err := engineCall(p, "Draw", run)
		if err != nil {
			t.Fatal(err)
		}
		kept, want = append(kept, shared.Pictures), append(want, piped.Pictures)
	}
	p.Kill()
	if !reflect.DeepEqual(kept, want) {
		t.Error("the pictures differ")
	}
	if left := sharedMappings(t) - before; left != 0 {
		t.Errorf("%d mappings are left", left)
	}
}

// BenchmarkPicture fetches a picture of 1920x1080. It gives the CPU time of both processes, which includes drawing it
// on the CPU driver.
func BenchmarkPicture(b *testing.B) {
	for name, draw := range map[string]func(*Process, Run) (Reply, error){
		"shared": (*Process).Draw,
		"piped":  func(p *Process, run Run) (Reply, error) { return engineCall(p, "Draw", run) },
	} {
		b.Run(name, func(b *testing.B) {
			p, run := running(b, Options{}, "ramp().write(o0)")
			run = withViews(run, image.Pt(1920, 1080))
			before := ownCPUTime()
			for b.Loop() {
				if _, err := draw(p, run); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(ownCPUTime()-before)/1e6/float64(b.N), "parent-cpu-ms")
			p.Kill()
			child := p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
			b.ReportMetric(child.Seconds()*1000/float64(b.N), "engine-cpu-ms")
		})
	}
}

func ownCPUTime() (nanoseconds int64) {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for wrong arguments.
	return usage.Utime.Nano() + usage.Stime.Nano()
}
