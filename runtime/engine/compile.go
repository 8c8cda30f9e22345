package engine

import (
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// pipelineDesc describes the pipeline that a pass needs.
func pipelineDesc(p *plan.Plan, pass *plan.Pass) gpu.PipelineDesc {
	desc := gpu.PipelineDesc{Program: p.Programs[pass.Program]}
	for i, r := range desc.Program.Resources {
		input := gpu.Input{Linear: pass.Bindings[i].Linear}
		if state := pass.Bindings[i].Sampler; state != nil {
			input.Linear = state.Filters()
		}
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
			desc.Colors = append(desc.Colors, gpu.ColorState{Blend: t.Blend, WriteMask: t.WriteMask})
		}
		if draw.Depth != nil {
			desc.Depth = p.Textures[draw.Depth.Texture].Format
		}
		if draw.Indices != nil {
			desc.Indexed = true
			desc.ShortIndices = draw.Indices.Short
		}
	}
	return desc
}

// compiling returns the activity of compiling the shader of a pass.
func compiling(p *plan.Plan, pass *plan.Pass) Activity {
	return Activity{
		Node:       p.Nodes[pass.Node].Path.Canvas(),
		Span:       pass.Span,
		What:       "compiling a shader of " + p.Effects(pass),
		TimeFactor: shaderAllowance,
	}
}

// pipelineFor returns the pipeline of a pass. If that has to be compiled, it announces the work.
func (e *Engine) pipelineFor(p *plan.Plan, pass *plan.Pass, background bool) (*pipeline, error) {
	if !pass.HasShader() {
		return &pipeline{hasRun: !isGoCall(*pass)}, nil
	}
	return e.pipelines.get(pipelineDesc(p, pass), func(desc gpu.PipelineDesc) (*gpu.Pipeline, error) {
		activity := compiling(p, pass)
		activity.Background = background
		defer e.announce(activity)()
		if background {
			return e.device.Precompile(desc)
		}
		return e.device.NewPipeline(desc)
	})
}

// Prepare compiles the shaders of a plan, so that Load will be quick. Unlike the other methods it may be
// called, by one goroutine, while another is drawing. It leaves faults for Load to report.
func (e *Engine) Prepare(p *plan.Plan) { e.PrepareWhile(p, func() bool { return true }) }

// PrepareWhile is like Prepare, but it stops between two shaders once wanted returns false.
func (e *Engine) PrepareWhile(p *plan.Plan, wanted func() bool) {
	preloadFeeds(p)
	if p.Tuned && e.device.Adapter.Software {
		e.warmDriverCache(p, wanted)
	}
	e.compileWhile(p, true, wanted)
}

// compileWhile compiles the pipelines of a plan, one at a time, for as long as they are wanted.
func (e *Engine) compileWhile(p *plan.Plan, background bool, wanted func() bool) {
	for i := 0; i < len(p.Passes) && wanted(); i++ {
		for pass := range p.Passes[i].Steps() {
			_, _ = e.pipelineFor(p, pass, background)
		}
	}
}
