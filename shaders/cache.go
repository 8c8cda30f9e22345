package shaders

import (
	"runtime"
	"slices"
	"sync"
	"weak"
)

// The validator, the DSL and the planner all ask for the same shaders. The caches in this file let them share
// the work, so that a process parses a source once, checks it once for each set of defines, and builds it once
// for each set of options.

// The numbers of entries that the caches keep.
const (
	keptModules  = 16 // beyond those that a caller holds on to
	keptChecks   = 4  // for each module
	keptPrograms = 64 // for each module
)

// recent is a small cache that forgets the entry which was used longest ago. The zero recent is empty.
type recent[T any] struct {
	entries []T // the one used last is at the end
}

// get returns the entry that matches. If there is none, it adds a new one, and keeps at most limit entries.
func (r *recent[T]) get(limit int, matches func(T) bool, create func() T) T {
	var entry T
	if i := slices.IndexFunc(r.entries, matches); i >= 0 {
		entry = r.entries[i]
		r.entries = slices.Delete(r.entries, i, i+1)
	} else {
		entry = create()
		r.entries = slices.Delete(r.entries, 0, max(len(r.entries)+1-limit, 0))
	}
	r.entries = append(r.entries, entry)
	return entry
}

// moduleCache finds the Module of a source for as long as anything holds that Module, or it was asked for recently.
type moduleCache struct {
	mu     sync.Mutex
	byMain map[sourceKey]weak.Pointer[Module]
	recent recent[*Module]
}

var modules = moduleCache{byMain: map[sourceKey]weak.Pointer[Module]{}}

// get returns the module for a source. It may not be parsed yet.
func (c *moduleCache) get(source Source) *Module {
	c.mu.Lock()
	defer c.mu.Unlock()
	main := source.key()
	m := c.byMain[main].Value()
	if m == nil || !m.source.Equal(source) {
		m = &Module{source: source}
		c.byMain[main] = weak.Make(m)
		runtime.AddCleanup(m, c.forget, main)
	}
	return c.recent.get(keptModules, func(other *Module) bool { return other == m }, func() *Module { return m })
}

// forget removes the entry of a module that has been collected, unless a newer module has taken its place.
func (c *moduleCache) forget(main sourceKey) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byMain[main].Value() == nil {
		delete(c.byMain, main)
	}
}
