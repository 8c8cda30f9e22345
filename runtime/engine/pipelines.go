package engine

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// sparePipelines is how many pipelines that the current plan does not use are kept, so that undoing
// an edit or going back to a choice compiles nothing.
const sparePipelines = 48

// pipelineCache holds compiled programs by their code and state. Prepare fills it from a second goroutine.
type pipelineCache struct {
	device *gpu.Device

	mu      sync.Mutex
	entries map[gpu.PipelineKey]*pipeline
	clock   int
}

type pipeline struct {
	*gpu.Pipeline
	used   int
	hasRun bool // it has run to its end on the GPU
}

// get returns the pipeline for desc, from compile if need be. It is valid until a trim that does not need it.
func (c *pipelineCache) get(desc gpu.PipelineDesc, compile func(gpu.PipelineDesc) (*gpu.Pipeline, error)) (*pipeline, error) {
	key := c.device.Key(desc)
	if p := c.keep(key, nil); p != nil {
		return p, nil
	}
	compiled, err := compile(desc)
	if err != nil {
		return nil, err
	}
	return c.keep(key, compiled), nil
}

// keep marks the pipeline for a key as just used, and returns it. If there is none, that is compiled, which may be nil.
func (c *pipelineCache) keep(key gpu.PipelineKey, compiled *gpu.Pipeline) *pipeline {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.entries[key]
	switch {
	case p == nil && compiled == nil:
		return nil
	case p == nil:
		p = &pipeline{Pipeline: compiled}
		c.entries[key] = p
	case compiled != nil:
		compiled.Release() // the other goroutine was quicker
	}
	c.clock++
	p.used = c.clock
	return p
}

// describe returns the pipeline that a pass needs.
func describe(p *plan.Plan, pass *plan.Pass) gpu.PipelineDesc {
	desc := gpu.PipelineDesc{Program: p.Programs[pass.Program]}
	for i, r := range desc.Program.Resources {
		input := gpu.Input{Linear: pass.Bindings[i].Linear}
		if r.Kind == shaders.Texture || r.Kind == shaders.StorageTexture {
			input.Format = p.Textures[pass.Bindings[i].Texture].Format
		}
		desc.Inputs = append(desc.Inputs, input)
	}
	if draw, ok := pass.Work.(*plan.Draw); ok {
		desc.Raster = draw.Raster
		for _, b := range draw.VertexBuffers {
			desc.VertexLayouts = append(desc.VertexLayouts, b.Layout)
		}
		for _, t := range draw.Targets {
			desc.Targets = append(desc.Targets, p.Textures[t.Texture].Format)
		}
	}
	return desc
}

// pipeline returns the one for a pass, and announces any compiling.
func (e *Engine) pipeline(p *plan.Plan, pass *plan.Pass, background bool) (*pipeline, error) {
	if !pass.HasShader() {
		return &pipeline{hasRun: !isGoCall(*pass)}, nil
	}
	return e.pipelines.get(describe(p, pass), func(desc gpu.PipelineDesc) (*gpu.Pipeline, error) {
		node := p.Nodes[pass.Node]
		defer e.doing(Activity{
			Node: node.Path.Canvas(), Span: pass.Span, What: "compiling a shader of " + p.Effects(pass), Allowance: shaderAllowance, Background: background,
		})()
		if background {
			return e.device.Precompile(desc)
		}
		return e.device.NewPipeline(desc)
	})
}

// Prepare compiles the shaders of a plan, so that Load will be quick. Unlike the other methods it may be
// called, by one goroutine, while another is drawing. It leaves faults for Load to report.
func (e *Engine) Prepare(p *plan.Plan) {
	readAhead(p)
	if p.Tuned && e.device.Adapter.Software {
		e.warmDriverCache(p)
	}
	for i := range p.Passes {
		for pass := range p.Passes[i].Steps() {
			_, _ = e.pipeline(p, pass, true)
		}
	}
}

// trim releases the longest unused of the pipelines that no loaded plan needs. A loaded plan may be nil.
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
	spare := slices.DeleteFunc(slices.Collect(maps.Keys(c.entries)), func(k gpu.PipelineKey) bool { return needed[c.entries[k]] })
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
