package sjon

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders/ir"
)

// isEmpty reports whether a command does nothing. It must be left out, since a Pass takes 0 for the default count.
func (c command) isEmpty() bool {
	switch {
	case c.indirect != nil || c.overCanvas:
		return false
	case c.pipeline.vertexEntry == "":
		return slices.Contains(c.workgroups[:], 0)
	}
	return c.count == 0 || c.instances == 0
}

func (l *lowering) lowerComputePass(t *task) (steps []effects.Step) {
	for _, c := range t.commands {
		if c.isEmpty() {
			continue
		}
		p := effects.Pass{Name: t.name, Span: t.at, Workgroups: c.workgroups}
		if steps != nil {
			p.Name += fmt.Sprint(" ", len(steps)+1) // A pass that runs once is known by its name.
		}
		if c.overCanvas {
			p.Threads = make([]effects.Dimension, 2)
		}
		l.bind(&p, c)
		steps = append(steps, l.addPass(p)...)
	}
	return steps
}

func (l *lowering) lowerRenderPass(t *task) []effects.Step {
	shared := t.render.state
	shared.Name = t.name
	shared.Span = t.at
	shared.DrawMode = effects.DrawVertices
	for i, a := range t.render.colours {
		target := effects.Target{Clear: a.clear, ClearValue: a.clearValue}
		if a.resolve != nil {
			target.Multisampled = l.texture(a.view, 0)
		}
		shared.Targets = append(shared.Targets, target)
		output := effects.Binding{Key: fmt.Sprint("color", i), Value: l.texture(cmp.Or(a.resolve, a.view), 0)}
		shared.Outputs = append(shared.Outputs, output)
	}
	if t.render.depth != nil {
		shared.Depth.Texture = l.texture(t.render.depth, 0)
	}

	var steps []effects.Step
	for _, c := range t.commands {
		if c.isEmpty() {
			continue
		}
		p := l.draw(shared, c)
		p.Continues = steps != nil
		added := l.addPass(p)
		if steps == nil {
			steps = added // A schedule names only the first draw of a render pass.
		}
	}
	if steps == nil {
		return l.addPass(l.emptyDraw(shared, t.render.layout))
	}
	return steps
}

// draw returns one draw of a render pass, given what all of them share.
func (l *lowering) draw(p effects.Pass, c command) effects.Pass {
	l.bind(&p, c)
	p.Raster = c.pipeline.raster
	p.Raster.Samples = sampleCount(c.pipeline.layout.samples)
	p.Targets = slices.Clone(p.Targets)
	for i, target := range c.pipeline.targets {
		p.Targets[i].Blend = target.Blend
		p.Targets[i].WriteMask = target.WriteMask
	}
	for i, layout := range c.pipeline.vertexLayouts {
		if layout.Attributes != nil { // An empty layout would be filled in from the shader.
			ref := l.buffer(c.vertexBuffers[i], c.vertexOffsets[i])
			p.VertexBuffers = append(p.VertexBuffers, effects.VertexBuffer{BufferRef: ref, Layout: layout})
		}
	}
	if c.indexed {
		p.Indices = effects.IndexBuffer{BufferRef: l.buffer(c.indices, 0), Short: c.indices.shortIndices}
	}
	p.Count.Fixed = c.count
	if c.instances > 1 {
		p.Instances.Fixed = c.instances
	}
	p.First = c.first
	p.BaseVertex = c.baseVertex
	p.FirstInstance = c.firstInstance
	return p
}

// emptyDraw returns a draw that covers no pixel, for a pass that only clears or resolves.
func (l *lowering) emptyDraw(p effects.Pass, layout passLayout) effects.Pass {
	code := "@vertex fn nowhere() -> @builtin(position) vec4f { return vec4f(2.0, 2.0, 0.0, 1.0); }\n"
	var members []string
	for i, format := range layout.colours {
		members = append(members, fmt.Sprintf("@location(%d) color%[1]d: %s", i, ir.VectorOf(scalarOf(format), 4)))
	}
	if members != nil {
		code += "struct Colours { " + strings.Join(members, ", ") + " }\n"
		code += "@fragment fn nothing() -> Colours { return Colours(); }\n"
	}
	p.Program = l.addOwnProgram("clear "+strings.Join(layout.colours, " "), code)
	p.Raster.Samples = sampleCount(layout.samples)
	p.Count.Fixed = 3
	return p
}

// bind gives a pass the program of a command, and all that the program reads and writes.
func (l *lowering) bind(p *effects.Pass, c command) {
	m := c.pipeline.module
	l.def.Programs[m.name] = effects.Program{Source: m.source}
	p.Program = m.name
	p.Defines = m.defines
	p.EntryPoint = c.pipeline.entry
	p.VertexEntryPoint = c.pipeline.vertexEntry
	if c.indirect != nil {
		p.Indirect = l.buffer(c.indirect, 0)
		p.Indirect.Start = c.indirectOffset
	}
	for _, b := range c.bindings {
		name := b.variable.Name
		switch {
		case b.sampler != nil:
			p.SamplerStates = append(p.SamplerStates, effects.SamplerBinding{Variable: name, SamplerState: *b.sampler})
		case b.buffer != nil:
			ref := l.buffer(b.buffer, b.poolOffset)
			ref.Start = b.start
			ref.Length = b.length
			p.Buffers = append(p.Buffers, effects.BufferBinding{Variable: name, BufferRef: ref})
		default:
			l.bindTexture(p, b)
		}
	}
}

func (l *lowering) bindTexture(p *effects.Pass, b binding) {
	v := b.variable
	bound := effects.Binding{Key: v.Name, Value: l.texture(b.view.texture, b.poolOffset)}
	if v.Type.Format != "" {
		p.StorageTextures = append(p.StorageTextures, bound)
	} else {
		p.Inputs = append(p.Inputs, bound)
	}
	if b.view.View != (effects.View{}) {
		p.Views = append(p.Views, effects.ViewBinding{Variable: v.Name, View: b.view.View})
	}
	t := &l.def.Textures[l.textureIndex[bound.Value]]
	if strings.HasSuffix(dimensionOf(v.Type), "array") {
		t.Layers = max(t.Layers, 1)
	}
	t.Format = cmp.Or(v.Type.Format, t.Format)
}

// sampleCount returns a count of samples as package effects has it, where 0 stands for one.
func sampleCount(samples int) int {
	if samples == 1 {
		return 0
	}
	return samples
}
