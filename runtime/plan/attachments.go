package plan

import (
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// ownAttachment is the name of a depth or multisampled texture that only one render pass uses. It is no name that an
// effect can give.
const ownAttachment = "<attachment>"

// attach gives a draw its colour and depth attachments, and returns a description that has their size. It reports false
// if there are none.
func (b *passBuilder) attach(draw *Draw) (extent TextureDesc, ok bool) {
	if b.lead != nil {
		b.continueAttachments(draw)
	} else {
		b.addTargets(draw)
		b.addNamedDepth(draw)
	}
	if len(draw.Targets) == 0 && draw.Depth == nil {
		return extent, false
	}
	id, level := draw.firstAttachment()
	size := b.compiler.textures[id].Extent(level)
	extent = TextureDesc{Width: size[0], Height: size[1], Levels: 1, Samples: draw.Raster.Samples}
	if b.lead == nil {
		b.addOwnDepth(draw, extent)
		b.addSamples(draw, extent)
	}
	for i := range draw.Targets {
		detail := b.spec.Target(i)
		draw.Targets[i].Blend = detail.Blend
		draw.Targets[i].WriteMask = detail.WriteMask
		if i >= b.program.Targets {
			draw.Targets[i].WriteMask = effects.NoChannels
		}
	}
	if d := draw.Depth; d != nil {
		d.ReadOnly = b.readsPart(d.Texture, attachmentPart(d.Level, d.Layer))
	}
	return extent, true
}

// firstAttachment returns the texture and the mip level that give a draw its size.
func (d *Draw) firstAttachment() (id TextureID, level int) {
	if len(d.Targets) > 0 {
		return d.Targets[0].Texture, d.Targets[0].Level
	}
	return d.Depth.Texture, d.Depth.Level
}

// addTargets gives a draw its colour attachments. An output that the shader does not write is left out, unless the
// pass has other draws, or says how to clear it.
func (b *passBuilder) addTargets(draw *Draw) {
	outputs := b.spec.Outputs
	if !draw.Continued {
		outputs = outputs[:min(len(outputs), max(b.program.Targets, len(b.spec.Targets)))]
	}
	for i, out := range outputs {
		detail := b.spec.Target(i)
		id := b.node.target(out.Value)
		part := b.compiler.textures[id].Clamp(detail.View)
		draw.Targets = append(draw.Targets, Target{
			Name: out.Value, Texture: id, Level: part.Level, Layer: part.Layer,
			Clear: detail.Clear, ClearValue: detail.ClearValue,
		})
	}
	b.matchTargetSizes(draw.Targets)
}

func (b *passBuilder) addNamedDepth(draw *Draw) {
	spec := &b.spec.Depth
	if spec.Texture == "" {
		return
	}
	id := b.node.target(spec.Texture)
	t := &b.compiler.textures[id]
	part := t.Clamp(spec.View)
	draw.Depth = &DepthTarget{
		Name: spec.Texture, Texture: id, Level: part.Level, Layer: part.Layer,
		Clear: spec.Clear, ClearValue: spec.ClearValue,
		ClearStencil: spec.ClearStencil, StencilValue: spec.StencilValue,
		Overwrites: (spec.Clear || !effects.HasDepth(t.Format)) && (spec.ClearStencil || !effects.HasStencil(t.Format)),
	}
}

// addOwnDepth gives a depth buffer of its own to a render pass that names none, if any of its draws needs one.
func (b *passBuilder) addOwnDepth(draw *Draw, desc TextureDesc) {
	depth := draw.Raster.UsesDepth()
	stencil := draw.Raster.UsesStencil()
	for i := range b.rest {
		state := b.rest[i].State()
		depth = depth || state.UsesDepth()
		stencil = stencil || state.UsesStencil()
	}
	if draw.Depth != nil || !depth && !stencil {
		return
	}
	desc.Format = "depth24plus"
	if stencil {
		desc.Format = "depth24plus-stencil8"
	}
	draw.Depth = &DepthTarget{
		Texture: b.newAttachment(desc), Clear: true, ClearValue: 1, Overwrites: true,
		ClearStencil: true, StencilValue: b.spec.Depth.StencilValue,
	}
	if b.spec.Depth.Clear {
		draw.Depth.ClearValue = b.spec.Depth.ClearValue
	}
}

// addSamples gives a multisampled draw a texture of samples for each target that has only one sample.
func (b *passBuilder) addSamples(draw *Draw, desc TextureDesc) {
	for i := range draw.Targets {
		t := &draw.Targets[i]
		resolved := b.compiler.textures[t.Texture].TextureDesc
		if desc.Samples == resolved.Samples {
			continue
		}
		t.Resolves = true
		if name := b.spec.Target(i).Multisampled; name != "" {
			t.Samples = b.node.target(name)
			continue
		}
		desc.Format = resolved.Format
		t.Samples = b.newAttachment(desc)
		t.Clear = true
	}
}

func (b *passBuilder) newAttachment(desc TextureDesc) TextureID {
	return b.compiler.newTexture(Texture{TextureDesc: desc, Key: StateKey{Name: ownAttachment}})
}

// continueAttachments gives a draw the attachments of the first in its render pass, and loads them all.
func (b *passBuilder) continueAttachments(draw *Draw) {
	draw.Targets = slices.Clone(b.lead.Targets)
	for i := range draw.Targets {
		draw.Targets[i].Clear = false
	}
	if d := b.lead.Depth; d != nil {
		draw.Depth = &DepthTarget{Name: d.Name, Texture: d.Texture, Level: d.Level, Layer: d.Layer}
	}
}

// readsPart reports whether the pass samples or loads any of a part of a texture.
func (b *passBuilder) readsPart(id TextureID, part effects.View) bool {
	t := &b.compiler.textures[id]
	part = t.Clamp(part)
	for binding := range b.compiler.plan.bindings(&b.pass, shaders.Texture) {
		if binding.Texture == id && subresources(t.Clamp(binding.Part())).Overlaps(subresources(part)) {
			return true
		}
	}
	return false
}

// subresources returns the levels and the layers of a view as the two axes of a rectangle.
func subresources(v effects.View) image.Rectangle {
	return image.Rect(v.Level, v.Layer, v.Level+v.Levels, v.Layer+v.Layers)
}

// checkShapes reports the textures whose sizes do not suit the pass. Sizes are known only once there is a plan.
func (b *passBuilder) checkShapes() bool {
	textures := b.compiler.textures
	for binding, r := range b.compiler.plan.bindings(&b.pass, shaders.Texture) {
		if t := &textures[binding.Texture]; r.Cube && t.Width != t.Height {
			const message = "pass %s: %s is a cube, and its texture is %dx%d"
			const hint = "make the texture square"
			return b.node.refuse(b.spec.Span, hint, message, b.spec.Name, r.Name, t.Width, t.Height)
		}
	}
	draw, ok := b.pass.Work.(*Draw)
	if !ok || draw.Depth == nil && draw.Raster.Samples == 0 {
		return true
	}
	first, level := draw.firstAttachment()
	want := textures[first].Extent(level)
	fits := func(id TextureID, level int) bool {
		size := textures[id].Extent(level)
		const message = "pass %s draws to %dx%d texels, and its attachment %q has %dx%d"
		return [2]int(size[:]) == [2]int(want[:]) || b.node.refuse(b.spec.Span, "give its attachments one size",
			message, b.spec.Name, want[0], want[1], textures[id].Key.Name, size[0], size[1])
	}
	misfits := func(t Target) bool { return !fits(t.Texture, t.Level) || t.Resolves && !fits(t.Samples, 0) }
	depth := draw.Depth
	return !slices.ContainsFunc(draw.Targets, misfits) && (depth == nil || fits(depth.Texture, depth.Level))
}

// joinDraws marks the draws of a render pass that can really share one. WebGPU orders no writes within a render pass
// but those to its attachments, and the depth buffer is read-only for all of it or for none.
func (p *Plan) joinDraws(pass *Pass) {
	var draws []*Draw
	writes := func(r shaders.Resource) bool { return r.Writes }
	for step := range pass.Steps() {
		draw, ok := step.Work.(*Draw)
		stores := slices.ContainsFunc(p.Programs[step.Program].Resources, writes)
		if !ok || stores || draw.Depth != nil && draw.Depth.ReadOnly {
			return
		}
		draws = append(draws, draw)
	}
	for _, draw := range draws {
		draw.Joins = draw.Continued
	}
}
