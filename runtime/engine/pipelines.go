package engine

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/weft/weft/runtime/gpu"
)

// sparePipelines is how many pipelines that the current plan does not use are kept, so that undoing
// an edit or going back to a choice compiles nothing.
const sparePipelines = 48

// pipelineCache holds compiled programs by their code and state. Prepare fills it from a second goroutine.
type pipelineCache struct {
	device *gpu.Device

	mu      sync.Mutex
	entries map[gpu.PipelineKey]*pipeline
	clock   int // It counts the uses of all pipelines.
}

type pipeline struct {
	*gpu.Pipeline
	serial   uint64 // No other pipeline of the engine ever has it.
	lastUsed int    // the cache's clock at the last use
	hasRun   bool   // It has run to its end on the GPU.
}

type compileFunc func(gpu.PipelineDesc) (*gpu.Pipeline, error)

// get returns the pipeline for desc, and calls compile if the cache has none. The pipeline stays valid until
// trim is called with plans that do not need it.
func (c *pipelineCache) get(desc gpu.PipelineDesc, compile compileFunc) (*pipeline, error) {
	key := c.device.Key(desc)
	if p := c.touch(key, nil); p != nil {
		return p, nil
	}
	compiled, err := compile(desc)
	if err != nil {
		return nil, err
	}
	return c.touch(key, compiled), nil
}

// touch marks the pipeline for a key as just used, and returns it. If the cache has none, it stores compiled under
// that key. If compiled is nil too, it returns nil.
func (c *pipelineCache) touch(key gpu.PipelineKey, compiled *gpu.Pipeline) *pipeline {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.entries[key]
	switch {
	case p == nil && compiled == nil:
		return nil
	case p == nil:
		p = &pipeline{Pipeline: compiled, serial: uint64(c.clock) + 1}
		c.entries[key] = p
	case compiled != nil:
		compiled.Release() // The other goroutine compiled the same pipeline first.
	}
	c.clock++
	p.lastUsed = c.clock
	return p
}

// trim releases the least recently used of the pipelines that none of the plans needs, until sparePipelines of them
// remain. Any of the plans may be nil.
func (c *pipelineCache) trim(plans ...*loadedPlan) {
	c.mu.Lock()
	defer c.mu.Unlock()
	needed := map[*pipeline]bool{}
	for _, l := range plans {
		for i := 0; l != nil && i < len(l.passes); i++ {
			for _, st := range l.passes[i] {
				needed[st.pipeline] = true
			}
		}
	}
	isNeeded := func(key gpu.PipelineKey) bool { return needed[c.entries[key]] }
	spare := slices.DeleteFunc(slices.Collect(maps.Keys(c.entries)), isNeeded)
	slices.SortFunc(spare, func(a, b gpu.PipelineKey) int {
		return cmp.Compare(c.entries[b].lastUsed, c.entries[a].lastUsed)
	})
	for _, key := range spare[min(len(spare), sparePipelines):] {
		c.entries[key].Release()
		delete(c.entries, key)
	}
}

func (c *pipelineCache) release() {
	for _, entry := range c.entries {
		entry.Release()
	}
	c.entries = nil
}
