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
	// baseCeiling is the memory that the engine's Go side may take, in bytes; the GPU's is apart from it.
	baseCeiling = 4 << 30
	// ceilingPerPixel makes room for a large picture and its copies on the way to the parent.
	ceilingPerPixel = 32
	// maxStack ends a recursion inside the interpreter soon, where Go's own limit is a gigabyte.
	maxStack = 128 << 20
	// lookEvery bounds how much of a huge allocation can be filled before it is noticed.
	lookEvery = 20 * time.Millisecond
)

// ledger is the child's record of its activities. It holds the process to a ceiling on memory, which a
// script can pass in one step, or over so many calls that none of them looks greedy.
//
// Go cannot tell which interpreter holds what. So the blame goes to the script that has allocated
// most since half of the ceiling was taken.
type ledger struct {
	mu       sync.Mutex
	ceiling  uint64
	running  map[lane]engine.Activity // the scripts
	charged  map[engine.Activity]uint64
	watching bool // a look is due
	samples  [2]metrics.Sample

	taken, allocated uint64 // in all, at the last look
}

// books is the ledger of this process, if it is a child.
var books = ledger{
	running: map[lane]engine.Activity{}, charged: map[engine.Activity]uint64{},
	// The total never falls, so it also shows an allocation that has been collected since the last look.
	samples: [2]metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/gc/heap/allocs:bytes"}},
}

// open starts to enforce the limits.
func (l *ledger) open() {
	debug.SetMaxStack(maxStack)
	l.allow(0)
}

// watch looks at the memory now and then for as long as any script runs, so an idle engine uses no CPU.
func (l *ledger) watch() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.look()
	if l.watching = len(l.running) > 0; l.watching {
		time.AfterFunc(lookEvery, l.watch)
	}
}

// allow makes room for pictures of that many pixels.
func (l *ledger) allow(pixels int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ceiling = max(l.ceiling, baseCeiling+ceilingPerPixel*uint64(pixels))
	debug.SetMemoryLimit(int64(l.ceiling / 4 * 3)) // so that garbage alone stays well under it
}

// announce tells the parent what a lane does from now on.
func (l *ledger) announce(on lane, a engine.Activity) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.look()
	if delete(l.running, on); on.paints() && a.What != "" || a.IsScript() {
		l.running[on] = a
	}
	if len(l.running) > 0 && !l.watching {
		l.watching = true
		time.AfterFunc(lookEvery, l.watch)
	}
	notice{Doing: &a, Lane: on}.send()
}

// look charges what has been allocated to a running script, and ends the process if it is past the ceiling.
func (l *ledger) look() {
	metrics.Read(l.samples[:])
	taken, allocated := l.samples[0].Value.Uint64(), l.samples[1].Value.Uint64()
	if taken < l.ceiling/2 {
		clear(l.charged)
	} else if len(l.running) > 0 {
		// Memory shows as taken a moment before it shows as allocated.
		l.charged[l.running[slices.Min(slices.Collect(maps.Keys(l.running)))]] += max(allocated-l.allocated, taken-min(l.taken, taken))
	}
	if l.taken, l.allocated = taken, allocated; taken <= l.ceiling {
		return
	}
	var greediest engine.Activity
	for a, bytes := range l.charged {
		if bytes > l.charged[greediest] {
			greediest = a
		}
	}
	notice{Doing: &greediest, Fatal: fmt.Sprintf("it took more memory than the limit of %d GiB", l.ceiling>>30)}.send()
	os.Exit(1)
}
