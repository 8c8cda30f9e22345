package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/weft/weft/runtime/gpu"
)

// sparePipelines is how many pipelines that the current plan does not use are kept, so that undoing
// an edit or going back to a choice compiles nothing.
const sparePipelines = 128

// pipelineCache holds compiled programs by their code and state.
type pipelineCache struct {
	device  *gpu.Device
	entries map[gpu.PipelineKey]*cachedPipeline
	clock   int
}

type cachedPipeline struct {
	*gpu.Pipeline
	used int
}

// get returns the pipeline for desc, which is valid until a trim that does not need it.
// compiling, if not nil, brackets a compile.
func (c *pipelineCache) get(desc gpu.PipelineDesc, compiling func() (done func())) (*gpu.Pipeline, error) {
	key := c.device.Key(desc)
	entry := c.entries[key]
	if entry == nil {
		if compiling != nil {
			defer compiling()()
		}
		pipeline, err := c.device.NewPipeline(desc)
		if err != nil {
			return nil, err
		}
		if c.entries == nil {
			c.entries = map[gpu.PipelineKey]*cachedPipeline{}
		}
		entry = &cachedPipeline{Pipeline: pipeline}
		c.entries[key] = entry
	}
	c.clock++
	entry.used = c.clock
	return entry.Pipeline, nil
}

// trim releases the longest unused of the pipelines that current does not need.
func (c *pipelineCache) trim(current *stage) {
	needed := map[*gpu.Pipeline]bool{}
	for _, steps := range current.passes {
		for _, st := range steps {
			needed[st.pipeline] = true
		}
	}
	spare := slices.DeleteFunc(slices.Collect(maps.Keys(c.entries)), func(k gpu.PipelineKey) bool { return needed[c.entries[k].Pipeline] })
	slices.SortFunc(spare, func(a, b gpu.PipelineKey) int { return cmp.Compare(c.entries[b].used, c.entries[a].used) })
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
