package script

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"sync"
	"time"
)

// checkInterval is how often a watchdog checks a running script.
const checkInterval = 10 * time.Millisecond

// watchdog interrupts a script that takes too long or too much memory. A call that ends before the
// first check costs only a timer.
type watchdog struct {
	interrupt func(reason string)

	mu      sync.Mutex
	timer   *time.Timer
	running bool
	began   time.Time
	limit   time.Duration
	heap    uint64 // The size of the heap at the first check, or 0 before it.
}

func (w *watchdog) start(limit time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.running = true
	w.began = time.Now()
	w.limit = limit
	w.heap = 0
	if w.timer == nil {
		w.timer = time.AfterFunc(checkInterval, w.check)
	}
	w.timer.Reset(checkInterval)
}

func (w *watchdog) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.running = false
	w.timer.Stop()
}

func (w *watchdog) check() {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case !w.running:
		return
	case time.Since(w.began) > w.limit:
		w.interrupt(fmt.Sprintf("ran longer than the limit of %v", w.limit))
	case w.heap == 0:
		w.heap = heapSize()
	case heapSize() > w.heap+maxGrowth:
		runtime.GC() // Garbage does not count.
		if heapSize() > w.heap+maxGrowth {
			w.interrupt(fmt.Sprintf("took more memory than the limit of %d MiB", maxGrowth>>20))
		}
	}
	w.timer.Reset(checkInterval)
}

func heapSize() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
