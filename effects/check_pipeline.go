package effects

import (
	"cmp"
	"slices"

	"github.com/weft/weft/shaders"
)

// PipelineFault is the code of the diagnostic for state, attachments or textures that WebGPU would refuse.
const PipelineFault = "pipeline"

const (
	bindingAlignment = 256 // of the start of a range that a shader's variable is bound to

	// These are the sizes of the arguments in an indirect buffer.
	dispatchArgumentBytes    = 12
	drawArgumentBytes        = 16
	indexedDrawArgumentBytes = 20
)

func (c *passChecker) refuse(hint, format string, args ...any) {
	c.report(PipelineFault, hint, format, args...)
}

// checkPipeline checks the textures, the samplers and the state of the pass with that index.
func (c *passChecker) checkPipeline(index int, program *shaders.Program) {
	pass := c.pass
	for _, r := range program.Resources {
		switch r.Kind {
		case shaders.Texture, shaders.StorageTexture:
			c.checkTexture(r)
		case shaders.Sampler:
			c.checkSampler(r)
		}
	}
	arguments := drawArgumentBytes
	if pass.Indices.Buffer != "" {
		arguments = indexedDrawArgumentBytes
		c.recordUse(pass.Indices.BufferRef, false)
		c.checkRange(pass.Indices.BufferRef, "the indices", (pass.First+pass.Count.Fixed)*pass.Indices.IndexBytes())
	}
	if program.Compute != "" {
		arguments = dispatchArgumentBytes
		c.checkCompute(index)
	} else {
		c.checkDraw(index, program)
	}
	if pass.Indirect.Buffer != "" {
		c.recordUse(pass.Indirect, false)
		c.checkRange(pass.Indirect, "the indirect arguments", arguments)
	}
}

func (c *passChecker) checkCompute(index int) {
	pass := c.pass
	draws := pass.Raster != Raster{} || pass.Depth != DepthTarget{} || pass.Indices.Buffer != "" || pass.Scissor.Set ||
		pass.Targets != nil || pass.Continues || c.def.Draws(index) > 1
	if draws {
		c.refuse("remove them, or name a fragment entry point", "it computes, and has fields that only a draw takes")
	}
}

// checkRange checks that a range of a buffer lies within it, and has at least the bytes that something needs.
func (c *passChecker) checkRange(ref BufferRef, what string, need int) {
	b, ok := c.def.Buffer(ref.Buffer)
	if !ok {
		return
	}
	if ref.Length > 0 && ref.Length < need {
		c.fault("make the range larger", "%s: %d bytes are needed, and the range has %d", what, need, ref.Length)
	} else if end := ref.Start + max(need, ref.Length); b.IsFixed() && end > b.Size {
		c.fault("make the buffer larger", "%s: the buffer %q would be read up to byte %d, and has %d",
			what, b.Name, end, b.Size)
	}
}

// checkCounts checks that the vertex buffers hold the vertices that a draw counts.
func (c *passChecker) checkCounts(layouts []shaders.VertexLayout) {
	pass := c.pass
	if pass.DrawMode != DrawVertices || pass.Indirect.Buffer != "" {
		return
	}
	for i, layout := range layouts {
		count := pass.First + pass.Count.Fixed
		if layout.PerInstance {
			count = pass.FirstInstance + pass.Instances.Fixed
		} else if pass.Indices.Buffer != "" {
			continue
		}
		c.checkRange(pass.VertexBuffers[i].BufferRef, "a vertex buffer", count*layout.Stride)
	}
}

// texture returns the declaration of a texture. Any other name stands for a picture.
func (c *passChecker) texture(name string) (t *Texture, declared bool) {
	if t, ok := c.def.Texture(name); ok {
		return t, true
	}
	return &Texture{Name: name, Format: DefaultFormat}, false
}

// checkTexture checks that the texture which a shader's variable is bound to has the variable's type.
func (c *passChecker) checkTexture(r shaders.Resource) {
	name := c.pass.TextureFor(r)
	t, declared := c.texture(name)
	if name == "" || !declared && (r.Kind == shaders.StorageTexture && !r.Arrayed || IsShared(name)) {
		return
	}
	view := c.pass.View(r.Name)
	c.checkView(t, view)
	texel := texelType(t.Format)
	if view.Stencil {
		texel = shaders.U32
	}
	layers := cmp.Or(view.Layers, max(t.Layers, 1)-view.Layer)
	const change = "change the variable's type, or the texture"
	switch {
	case r.Kind == shaders.StorageTexture && declared && r.Format != t.Format:
		c.refuse(change, "%s stores %s, and %q is %s", r.Name, r.Format, name, t.Format)
	case r.Kind == shaders.StorageTexture && t.Mipmaps && view.Level > 0:
		c.refuseMipmaps(t)
	case r.Depth && (!HasDepth(t.Format) || view.Stencil):
		c.refuse(change, "%s is a depth texture, and %q is %s", r.Name, name, t.Format)
	case r.Texel != texel:
		c.refuse(change, "%s does not have the type of number that %q has, which is %s", r.Name, name, t.Format)
	case r.Multisampled != (t.Samples > 1):
		c.refuse(change, "one of %s and %q is multisampled, and the other is not", r.Name, name)
	case declared && r.Volume != t.Volume:
		c.refuse(change, "one of %s and %q has three dimensions, and the other has two", r.Name, name)
	case r.Cube && (layers < shaders.CubeFaces || r.Arrayed && layers%shaders.CubeFaces != 0):
		c.refuse("give the texture six layers for each cube", "%s is a cube, and sees %d layers of %q",
			r.Name, layers, name)
	}
}

func (c *passChecker) checkView(t *Texture, v View) {
	levels := max(t.Levels, 1)
	layers := max(t.Layers, 1)
	switch {
	case !t.Mipmaps && v.Level+max(v.Levels, 1) > levels:
		c.refuse("levels count from 0", "it uses mip level %d of %q, which has %d",
			v.Level+max(v.Levels, 1)-1, t.Name, levels)
	case v.Layer+max(v.Layers, 1) > layers:
		c.refuse("layers count from 0", "it uses layer %d of %q, which has %d",
			v.Layer+max(v.Layers, 1)-1, t.Name, layers)
	case v.Stencil && !HasStencil(t.Format):
		c.refuse(`give it the format "depth24plus-stencil8"`, "it reads the stencil of %q, which has none", t.Name)
	}
}

func (c *passChecker) refuseMipmaps(t *Texture) {
	c.refuse("give it levels in the place of mipmaps", "it writes a mip level of %q, which Weft fills", t.Name)
}

func (c *passChecker) checkSampler(r shaders.Resource) {
	s := cmp.Or(c.pass.SamplerState(r.Name), &SamplerState{})
	switch {
	case r.Compares && s.Compare == "":
		c.refuse(`add samplers: { `+r.Name+`: { compare: "less" } }`, "%s is a sampler_comparison with no test", r.Name)
	case !r.Compares && s.Compare != "":
		c.refuse("declare it as a sampler_comparison", "%s has a test, and is a plain sampler", r.Name)
	case s.Anisotropy > 1 && (!s.MagLinear || !s.MinLinear || !s.MipLinear):
		c.refuse("make all three filters linear", "%s is anisotropic, and has a nearest filter", r.Name)
	case s.HasMaxLevel && s.MaxLevel < s.MinLevel:
		c.refuse("swap them", "the lowest mip level of %s is above its highest", r.Name)
	}
}

// checkDraw checks a draw against the attachments of its render pass.
func (c *passChecker) checkDraw(index int, program *shaders.Program) {
	first := index
	for first > 0 && c.def.Passes[first].Continues {
		first--
	}
	lead := &c.def.Passes[first]
	state := c.pass.State()
	if state.Samples != lead.State().Samples {
		c.refuse("give all its draws the same number", "its draws differ in their samples")
	}
	if state.AlphaToCoverage && state.Samples == 0 {
		c.refuse("add samples: 4", "alpha to coverage needs multisampling")
	}
	for i, out := range lead.Outputs {
		t, _ := c.texture(out.Value)
		c.checkBlend(t, c.pass.Target(i).Blend)
		if first == index {
			c.checkTarget(t, lead.Target(i))
			c.checkSamples(index, t, lead.Target(i))
		}
	}
	if lead.Depth.Texture != "" {
		c.checkDepth(lead, program)
	}
}

func (c *passChecker) checkTarget(t *Texture, target Target) {
	c.checkView(t, target.View)
	switch {
	case !IsColor(t.Format):
		c.refuse("name it as the texture of the pass's depth", "its output %q is %s", t.Name, t.Format)
	case !CanDrawTo(t.Format):
		c.refuse("choose another format", "no adapter can draw to %q, which is %s", t.Name, t.Format)
	case t.Mipmaps && target.View.Level > 0:
		c.refuseMipmaps(t)
	}
}

func (c *passChecker) checkBlend(t *Texture, blend Blend) {
	if blend.Src != "" && texelType(t.Format) != shaders.F32 {
		c.refuse("remove the blend for that output", "it blends into %q, which holds whole numbers", t.Name)
	}
	for _, b := range []Blend{blend, blend.Alpha()} {
		if (b.Op == "min" || b.Op == "max") && (b.Src != "one" || b.Dst != "one") {
			c.refuse(`make both factors "one"`, "the blend operation %q takes no other factors", b.Op)
			return
		}
	}
}

// checkSamples checks that one output of the pass with that index can take the pass's samples.
func (c *passChecker) checkSamples(index int, t *Texture, target Target) {
	multisampled := c.pass.Raster.Samples > 1
	samples, _ := c.texture(target.Multisampled)
	drawsTo := func(p Pass) bool { return binds(p.Outputs, []string{t.Name}) }
	switch {
	case !multisampled && (t.Samples > 1 || target.Multisampled != ""):
		c.refuse("add samples: 4 to the pass", "it has one sample, and draws to a multisampled texture")
	case !multisampled || t.Samples > 1:
	case texelType(t.Format) != shaders.F32:
		c.refuse("", "samples cannot be resolved into %q, which holds whole numbers", t.Name)
	case target.Multisampled != "" && (samples.Samples <= 1 || samples.Format != t.Format):
		c.refuse("give it samples: 4 and the format "+t.Format, "%q cannot be resolved into %q", samples.Name, t.Name)
	case target.Multisampled == "" && !target.Clear && slices.ContainsFunc(c.def.Passes[:index], drawsTo):
		c.refuse("clear it, put the draws in one pass, or let the passes share a multisampled texture",
			"its samples would replace what an earlier pass drew to %q", t.Name)
	}
}

// checkDepth checks a draw against the depth texture that the first draw of its render pass names.
func (c *passChecker) checkDepth(lead *Pass, program *shaders.Program) {
	depth := lead.Depth
	t, _ := c.texture(depth.Texture)
	state := c.pass.State()
	c.checkView(t, depth.View)
	changes := state.DepthWrite || state.WritesStencil() || lead == c.pass && (depth.Clear || depth.ClearStencil)
	samples := func(r shaders.Resource) bool {
		return r.Kind == shaders.Texture && c.pass.TextureFor(r) == t.Name && c.pass.View(r.Name).shows(depth.View, r)
	}
	switch {
	case IsColor(t.Format):
		c.refuse(`give it a format such as "depth24plus"`, "its depth texture %q is %s", t.Name, t.Format)
	case state.UsesDepth() && !HasDepth(t.Format):
		c.refuse(`give it the format "depth24plus-stencil8"`, "it uses depth, and %q has none", t.Name)
	case state.UsesStencil() && !HasStencil(t.Format):
		c.refuse(`give it the format "depth24plus-stencil8"`, "it uses a stencil, and %q has none", t.Name)
	case (state.Samples > 1) != (t.Samples > 1):
		c.refuse("give both the same samples", "it differs in its samples from its depth texture %q", t.Name)
	case changes && slices.ContainsFunc(program.Resources, samples):
		c.refuse("neither clear nor write it in this pass, or read a copy", "it reads %q while it changes it", t.Name)
	}
}
