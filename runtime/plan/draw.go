package plan

import (
	"cmp"
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

const (
	defaultPoints     = 1000 // the number that a pass draws if it gives no count
	billboardVertices = 6
)

// draw returns the work of a render pass.
func (b *passBuilder) draw() *Draw {
	spec := b.spec
	draw := &Draw{
		Raster:           spec.State(),
		DepthRange:       spec.Viewport.DepthRange,
		BlendConstant:    spec.BlendConstant,
		StencilReference: spec.StencilReference,
		First:            spec.First,
		BaseVertex:       spec.BaseVertex,
		FirstInstance:    spec.FirstInstance,
		Continues:        b.lead != nil,
		Continued:        len(b.rest) > 0,
	}
	extent, ok := b.attach(draw)
	if !ok {
		return &Draw{}
	}
	draw.Viewport = b.box(&spec.Viewport, extent)
	if s := b.box(&spec.Scissor, extent); s != (Viewport{}) {
		draw.Scissor = image.Rect(int(s.X), int(s.Y), int(s.X+s.Width), int(s.Y+s.Height))
	}
	b.addGeometry(draw, extent)
	b.settleLoads(draw)
	return draw
}

// addGeometry gives a draw its counts and the buffers that it takes them from.
func (b *passBuilder) addGeometry(draw *Draw, extent TextureDesc) {
	spec := b.spec
	if indices := b.node.optionalBuffer(spec.Indices.BufferRef); indices != nil {
		draw.Indices = &IndexBuffer{*indices, spec.Indices.Short}
	}
	draw.Indirect = b.node.optionalBuffer(spec.Indirect)
	b.countVertices(draw, extent)
	if spec.VertexBuffers != nil || spec.Instances != (effects.Count{}) {
		b.addInstancing(draw)
	}
	if spec.DrawMode == effects.DrawVertices && spec.Count.Fixed == 0 && spec.Count.Of == "" {
		draw.Vertices = b.availableVertices(draw)
	}
}

// availableVertices returns the count of a draw that states none: all its indices, or all the vertices in its buffers.
// A draw that is counted by a uniform has none while that is 0.
func (b *passBuilder) availableVertices(draw *Draw) int {
	p := b.compiler.plan
	if b.spec.Count.Uniform != "" {
		return 0
	}
	if draw.Indices != nil {
		return max(p.boundBytes(draw.Indices.Binding)/b.spec.Indices.IndexBytes()-draw.First, 0)
	}
	for _, buffer := range draw.VertexBuffers {
		if !buffer.Layout.PerInstance {
			return max(p.boundBytes(buffer.Binding)/buffer.Layout.Stride-draw.First, 0)
		}
	}
	return fullScreenVertices
}

// settleLoads works out which of a draw's targets need none of their earlier contents.
func (b *passBuilder) settleLoads(draw *Draw) {
	spec := b.spec
	covers := !b.program.Discards && spec.VertexBuffers == nil && spec.Instances == effects.Count{} && draw.IsPlain()
	if b.program.FullScreen {
		covers = covers && spec.DrawMode == effects.DrawFullScreen
	} else {
		covers = covers && draw.Count == 0 && optimise.CoversTarget(b.program, draw.Vertices)
	}
	for i := range draw.Targets {
		t := &draw.Targets[i]
		t.Overwrites = covers || t.Clear || t.Resolves
		t.Clear = t.Clear && !covers
	}
}

// matchTargetSizes gives each shared target that nothing has declared the size of a declared one in the same draw.
// A particle effect then runs even if no emitter comes before it.
func (b *passBuilder) matchTargetSizes(targets []Target) {
	textures := b.compiler.textures
	declared := slices.IndexFunc(targets, func(t Target) bool { return textures[t.Texture].spec.Name != "" })
	if declared < 0 {
		return
	}
	model := &textures[targets[declared].Texture]
	for _, target := range targets {
		if t := &textures[target.Texture]; t.owner != nil && t.spec.Name == "" {
			t.Width = model.Width
			t.Height = model.Height
		}
	}
}

// box returns a viewport or a scissor within the pass's target. For the whole target it returns the zero Viewport.
func (b *passBuilder) box(v *effects.Viewport, target TextureDesc) Viewport {
	n := b.node
	if !v.Set {
		return Viewport{}
	}
	width := v.Width.Resolve(n.Size.X, n.scope.sizeValue(v.Width.Uniform))
	height := v.Height.Resolve(n.Size.Y, n.scope.sizeValue(v.Height.Uniform))
	if id := n.textures[v.Width.InputOverride]; id != noTexture {
		width = b.compiler.textures[id].Width
	}
	if id := n.textures[v.Height.InputOverride]; id != noTexture {
		height = b.compiler.textures[id].Height
	}
	whole := Viewport{Width: float32(target.Width), Height: float32(target.Height)}
	var box Viewport
	box.X = min(max(float32(v.X), 0), whole.Width-1)
	box.Y = min(max(float32(v.Y), 0), whole.Height-1)
	box.Width = min(float32(width), whole.Width-box.X)
	box.Height = min(float32(height), whole.Height-box.Y)
	if box == whole {
		return Viewport{}
	}
	return box
}

// countVertices sets how many vertices a draw has.
func (b *passBuilder) countVertices(draw *Draw, target TextureDesc) {
	spec := b.spec
	draw.Vertices = fullScreenVertices
	draw.CountScale = 1
	if spec.DrawMode == effects.DrawFullScreen {
		return
	}
	if spec.DrawMode == effects.DrawQuad {
		draw.Vertices = billboardVertices
		return
	}
	if spec.DrawMode == effects.DrawBillboards {
		draw.CountScale = billboardVertices
	}
	count := spec.Count.Fixed
	if spec.Count.Of != "" {
		counted := b.countedTexture(target)
		count = counted.Width * counted.Height
	}
	if count == 0 && spec.DrawMode != effects.DrawTriangles {
		count = defaultPoints
	}
	if count > 0 {
		draw.Vertices = min(count, MaxVertices) * draw.CountScale
	}
	draw.Count = cmp.Or(b.node.scope.control(spec, spec.Count.Uniform), b.glyphCount())
}

// countedTexture returns the texture that has one texel for each thing that the pass draws.
func (b *passBuilder) countedTexture(target TextureDesc) TextureDesc {
	if b.spec.Count.Of != "input" && b.spec.DrawMode != effects.DrawTriangles {
		return target
	}
	for _, key := range []string{"xyzTex", "meshPositions", effects.InputTex} {
		name, _ := effects.Lookup(b.spec.Inputs, key)
		if id := b.node.textures[name]; id != noTexture {
			return b.compiler.textures[id].TextureDesc
		}
	}
	return target
}

// addInstancing gives a draw its vertex buffers and its instances.
func (b *passBuilder) addInstancing(draw *Draw) {
	n := b.node
	spec := b.spec
	for i, buffer := range spec.VertexBuffers {
		draw.VertexBuffers = append(draw.VertexBuffers, VertexBuffer{n.declaredBuffer(buffer.BufferRef), b.layouts[i]})
	}
	draw.Instances = spec.Instances.Fixed
	draw.InstancesBy = n.scope.control(spec, spec.Instances.Uniform)
	switch {
	case spec.DrawMode == effects.DrawFullScreen:
		draw.Vertices = max(spec.Count.Fixed, fullScreenVertices)
		draw.Count = n.scope.control(spec, spec.Count.Uniform)
	case spec.Count == effects.Count{} && spec.Instances != effects.Count{} && spec.DrawMode != effects.DrawTriangles:
		draw.Vertices = draw.CountScale // Each instance is one point or one billboard.
	}
}

// bindJitter gives the frame's jitter to a pass that draws a picture at its node's size. Any other pass gets none:
// a smaller texture follows the pictures that it is made from, and the state of a simulation must not be moved.
func (b *passBuilder) bindJitter() {
	isJitter := func(f shaders.Field) bool { return f.Name == shaders.JitterUniform }
	i := slices.IndexFunc(b.program.Uniforms.Fields, isJitter)
	if i < 0 {
		return
	}
	b.pass.Uniforms[i] = 0
	draw, ok := b.pass.Work.(*Draw)
	if !ok || !b.compiler.opts.Jitter || len(draw.Targets) == 0 && draw.Depth == nil || draw.Viewport != (Viewport{}) {
		return
	}
	id, _ := draw.firstAttachment()
	target := &b.compiler.textures[id]
	drawsShapes := draw.Vertices != fullScreenVertices || draw.instanced() || b.spec.DrawMode == effects.DrawVertices
	if target.Size() == b.node.Size && (target.Lifetime == Transient || drawsShapes) {
		b.pass.Uniforms[i] = b.compiler.jitterSlot(b.node.Size)
	}
}
