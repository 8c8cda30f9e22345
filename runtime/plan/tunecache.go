package plan

import (
	"fmt"
	"maps"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// tuneCache remembers optimised programs from one plan to the next.
type tuneCache struct {
	specialised memo[*optimise.Specialised]
	drawn       memo[*optimise.Specialised]
	narrowed    memo[*optimise.Specialised]
	hoisted     memo[*optimise.Split]
	tabulated   memo[*optimise.Split]
	unrolled    memo[*optimise.Specialised]
	fused       memo[*optimise.Fused]
}

// job is a piece of work whose key says all that its result depends on.
type job[T any] struct {
	key string
	// programs lists those whose addresses are in the key. Holding them keeps the addresses from being reused.
	programs []*shaders.Program
	run      func() (T, error)
}

// runGuarded runs the job, and returns a panic as an error. The planner runs in the editor's process, and a fault in
// the optimiser must cost only speed.
func (j job[T]) runGuarded() (result T, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the optimiser failed: %v", fault)
		}
	}()
	return j.run()
}

// memo holds the results of the jobs that recent plans have needed.
type memo[T any] struct {
	entries map[string]*memoEntry[T]
	now     int // counts plans
}

type memoEntry[T any] struct {
	programs []*shaders.Program
	result   func() (T, error)
	lastUsed int
}

// all returns the results of some jobs. It runs the new ones in parallel.
func (m *memo[T]) all(jobs []job[T]) ([]T, error) {
	m.now++
	if m.entries == nil {
		m.entries = map[string]*memoEntry[T]{}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, j := range jobs {
		if m.entries[j.key] == nil {
			entry := &memoEntry[T]{programs: j.programs, result: sync.OnceValues(j.runGuarded)}
			m.entries[j.key] = entry
			group.Go(func() error {
				_, err := entry.result()
				return err
			})
		}
		m.entries[j.key].lastUsed = m.now
	}
	err := group.Wait()
	results := make([]T, len(jobs))
	for i := 0; i < len(jobs) && err == nil; i++ {
		results[i], err = m.entries[jobs[i].key].result()
	}
	maps.DeleteFunc(m.entries, func(_ string, e *memoEntry[T]) bool { return m.now-e.lastUsed > keptPlans })
	return results, err
}
