package host

import (
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync"
	"time"

	"github.com/weft/weft/runtime/engine"
)

const (
	// baseLimit is how many bytes the engine's Go code may take. The GPU's memory does not count.
	baseLimit = 4 << 30
	// limitPerPixel makes room for a large picture and for its copies on the way to the parent.
	limitPerPixel = 32
	// maxStack ends a recursion inside the interpreter soon. Go's own limit is a gigabyte.
	maxStack = 128 << 20
	// pollInterval bounds how much of a huge allocation can be filled before it is noticed.
	pollInterval = 20 * time.Millisecond
)

// memoryGuard ends the child when it passes its limit on memory. A script can do that in one step, or over so
// many calls that each of them looks harmless.
//
// Go cannot tell which interpreter holds what. So the guard blames the script that has allocated
// most since the process took half of its limit.
type memoryGuard struct {
	mu      sync.Mutex
	limit   uint64
	running map[worker]engine.Activity // the scripts that are running now
	charged map[engine.Activity]uint64 // the bytes that each script has allocated
	polling bool                       // a call of poll is scheduled
	samples [2]metrics.Sample

	// These are the totals at the last check.
	taken     uint64 // from the system
	allocated uint64 // on the heap
}

// guard is the memoryGuard of this process, if it is a child.
var guard = memoryGuard{
	running: map[worker]engine.Activity{},
	charged: map[engine.Activity]uint64{},
	// The total never falls, so it also shows an allocation that has been collected since the last check.
	samples: [2]metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/gc/heap/allocs:bytes"}},
}

// start sets the limits.
func (g *memoryGuard) start() {
	debug.SetMaxStack(maxStack)
	g.allow(0)
}

// allow raises the limit to make room for pictures of that many pixels.
func (g *memoryGuard) allow(pixels int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.limit = max(g.limit, baseLimit+limitPerPixel*uint64(pixels))
	// The collector gets a lower limit, so that garbage alone never ends the process.
	debug.SetMemoryLimit(int64(g.limit / 4 * 3))
}

// track records what a worker does from now on.
func (g *memoryGuard) track(w worker, a engine.Activity) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.check()
	delete(g.running, w)
	if w.isAsyncInit() && a.What != "" || a.IsScript() {
		g.running[w] = a
	}
	if len(g.running) > 0 && !g.polling {
		g.polling = true
		time.AfterFunc(pollInterval, g.poll)
	}
}

// poll checks the memory again and again, but only while a script runs, so that an idle engine uses no CPU.
func (g *memoryGuard) poll() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.check()
	g.polling = len(g.running) > 0
	if g.polling {
		time.AfterFunc(pollInterval, g.poll)
	}
}

// check charges new allocations to a running script, and ends the process if it is past the limit.
func (g *memoryGuard) check() {
	metrics.Read(g.samples[:])
	taken := g.samples[0].Value.Uint64()
	allocated := g.samples[1].Value.Uint64()
	if taken < g.limit/2 {
		clear(g.charged)
	} else if len(g.running) > 0 {
		script := g.running[slices.Min(slices.Collect(maps.Keys(g.running)))]
		// Memory shows as taken a moment before it shows as allocated.
		g.charged[script] += max(allocated-g.allocated, taken-min(g.taken, taken))
	}
	g.taken = taken
	g.allocated = allocated
	if taken <= g.limit {
		return
	}
	var largest engine.Activity
	for a, bytes := range g.charged {
		if bytes > g.charged[largest] {
			largest = a
		}
	}
	notice{Activity: &largest, Fatal: fmt.Sprintf("it took more memory than the limit of %d GiB", g.limit>>30)}.send()
	os.Exit(1)
}
