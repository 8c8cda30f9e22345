//go:build linux

package editor

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

var (
	soakTime = flag.Duration("soak", 0, "how long each soak goes on, once it has done everything once")
	soakSeed = flag.Uint64("seed", 1, "of a soak's random choices")
)

// soak is a test that repeats random steps in the real windows, and watches for leaks.
type soak struct {
	*windowed
	random *rand.Rand
}

// startSoak opens a file of a workspace, and the output window on the projector.
func startSoak(t *testing.T, dir, name string) *soak {
	s := &soak{windowed: openWindowed(t, dir, name), random: rand.New(rand.NewPCG(*soakSeed, 0))}
	s.xdo(emptyCanvas, "key ctrl+shift+o")
	s.until("the output window", func(e *editor) bool {
		requests := e.output.requests()
		return len(requests) > 0 && requests[0].Size == projector.Size()
	})
	return s
}

// repeat does each step once, and then steps at random for as long as the soak lasts. It fails if anything leaks.
func (s *soak) repeat(steps ...func()) {
	for _, step := range steps {
		step()
	}
	var readings []footprint
	count := len(steps)
	for start := time.Now(); time.Since(start) < *soakTime; count++ {
		steps[s.random.IntN(len(steps))]()
		if time.Since(start) > time.Duration(len(readings)+1)*readEvery {
			readings = append(readings, measure(s.enginePID()))
			s.t.Logf("%4.0f s, %d steps: %v", time.Since(start).Seconds(), count, readings[len(readings)-1])
		}
	}
	for _, leak := range leaks(readings) {
		s.t.Error(leak)
	}
}

func anyOf[T any](s *soak, items ...T) T { return items[s.random.IntN(len(items))] }

// awaitNoFault waits until fault returns "". If that never happens, the test fails with the last fault.
func (s *soak) awaitNoFault(fault func() string) {
	s.t.Helper()
	deadline := time.Now().Add(patience)
	for found := fault(); found != ""; found = fault() {
		if time.Now().After(deadline) {
			s.with(func(e *editor) {
				found += fmt.Sprintf("\nin %s\nwith %v %v", outline(e.state.Doc), e.state.Problems, e.state.Status.Err)
			})
			s.t.Fatal(found)
		}
		time.Sleep(sampleInterval)
	}
}
