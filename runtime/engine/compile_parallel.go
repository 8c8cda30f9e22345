package engine

import (
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// compileInParallel compiles, on every core, the pipelines that a plan needs and that the cache lacks. If the device
// refuses any, it keeps none, and leaves it to pipelineFor to find the pass at fault.
//
// If the graphics driver crashes, it is not known which of the shaders did that. So this is not for a general plan, in
// which the editor disables the node that is blamed.
func (e *Engine) compileInParallel(p *plan.Plan) {
	var passes []*plan.Pass
	var descs []gpu.PipelineDesc
	var keys []gpu.PipelineKey
	seen := map[gpu.PipelineKey]bool{}
	for i := range p.Passes {
		for pass := range p.Passes[i].Steps() {
			if !pass.HasShader() {
				continue
			}
			desc := pipelineDesc(p, pass)
			key := e.device.Key(desc)
			if !seen[key] && e.pipelines.touch(key, nil) == nil {
				passes = append(passes, pass)
				descs = append(descs, desc)
				keys = append(keys, key)
			}
			seen[key] = true
		}
	}
	busy := compilingPasses{engine: e, plan: p}
	compiled := e.device.NewPipelines(descs, func(i int) func() { return busy.add(passes[i]) })
	for i, pipeline := range compiled {
		e.pipelines.touch(keys[i], pipeline)
	}
}

// compilingPasses announces the shaders that are being compiled at the same time, as one activity. A shader that never
// finishes is left alone in the end, so it is still named exactly.
type compilingPasses struct {
	engine *Engine
	plan   *plan.Plan

	mu     sync.Mutex
	passes []*plan.Pass
	ended  func() // ends the activity
}

// add announces that the shader of a pass is being compiled, and returns the function that says that it is done.
func (c *compilingPasses) add(pass *plan.Pass) (done func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.passes = append(c.passes, pass)
	c.announce()
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.passes = slices.DeleteFunc(c.passes, func(other *plan.Pass) bool { return other == pass })
		c.announce()
	}
}

func (c *compilingPasses) announce() {
	if len(c.passes) == 0 {
		c.ended()
		return
	}
	activity := compiling(c.plan, c.passes[0])
	var others strings.Builder
	for _, pass := range c.passes[1:] {
		others.WriteString(", or one of " + c.plan.Effects(pass))
	}
	activity.What += others.String()
	c.ended = c.engine.announce(activity)
}
