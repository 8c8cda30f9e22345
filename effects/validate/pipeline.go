package validate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
)

// This file reads the fields of a pass that describe a render pipeline and its attachments.

// drawKeys are the fields that make a pass draw its own vertices, if it names no drawMode.
var drawKeys = []string{
	"vertexEntryPoint", "topology", "cullMode", "frontFace", "depth", "stencil", "samples",
	"indexBuffer", "indirect", "firstVertex", "firstIndex", "baseVertex", "firstInstance", "draws",
}

// pipelineKeys are all the fields that this file and its neighbours add to a pass.
var pipelineKeys = append([]string{
	"constants", "targets", "views", "samplers", "scissor", "blendConstant", "sampleMask", "alphaToCoverage",
}, drawKeys...)

var (
	depthSchema = schema{"in a pass's depth", []string{
		"texture", "level", "layer", "clear", "compare", "write", "bias", "biasSlopeScale", "biasClamp",
	}}
	stencilFaceKeys   = []string{"compare", "failOp", "depthFailOp", "passOp"}
	stencilFaceSchema = schema{"in a face of a stencil", stencilFaceKeys}
	stencilSchema     = schema{"in a pass's stencil", append([]string{
		"clear", "reference", "readMask", "writeMask", "front", "back",
	}, stencilFaceKeys...)}
	targetSchema = schema{"in a target", []string{"level", "layer", "clear", "blend", "writeMask", "multisampled"}}
	blendSchema  = schema{"in a blend", []string{"color", "alpha"}}
	factorSchema = schema{"in a part of a blend", []string{"srcFactor", "dstFactor", "operation"}}
	indexSchema  = schema{"in an index buffer", append([]string{"format"}, bufferRefSchema.keys...)}
)

func (c *checker) pipeline(f field, p *effects.Pass) {
	if p.DrawMode == effects.DrawFullScreen && slices.ContainsFunc(drawKeys, f.has) {
		p.DrawMode = effects.DrawVertices
	}
	p.VertexEntryPoint = c.name(f.get("vertexEntryPoint"))
	p.Defines = append(p.Defines, c.passDefines(f.get("constants"))...)
	p.Scissor = c.viewport(f.get("scissor"), scissorSchema)
	p.BlendConstant = c.color(f.get("blendConstant"))
	p.Raster = effects.Raster{
		Topology:        c.oneOf(f.get("topology"), "a topology", effects.Topologies()...),
		CullMode:        c.oneOf(f.get("cullMode"), "a cull mode", effects.CullModes()...),
		FrontFace:       c.oneOf(f.get("frontFace"), "a winding", effects.FrontFaces()...),
		Samples:         c.samples(f.get("samples")),
		AlphaToCoverage: c.flag(f.get("alphaToCoverage")),
	}
	if f.has("sampleMask") {
		p.Raster.SkipSamples = ^uint32(c.integer(f.get("sampleMask"), 0, math.MaxUint32))
	}
	c.depth(f.get("depth"), p)
	c.stencil(f.get("stencil"), p)
	c.targets(f, p)
	c.geometry(f, p)
	c.views(f.get("views"), p)
	c.samplers(f.get("samplers"), p)
}

// samples reads a number of samples. It returns 0 for one.
func (c *checker) samples(f field) int {
	if f.is(tree.Number) && f.Num == effects.MultisampleCount {
		return effects.MultisampleCount
	}
	if f.given() && (!f.is(tree.Number) || f.Num != 1) {
		c.mismatch(f, fmt.Sprint("1 or ", effects.MultisampleCount))
	}
	return 0
}

// color reads four numbers.
func (c *checker) color(f field) (rgba [4]float64) {
	if !f.given() {
		return rgba
	}
	if !f.is(tree.Array) || len(f.Children) != len(rgba) {
		c.mismatch(f, "four numbers, such as [0, 0, 0, 1]")
		return rgba
	}
	for i, item := range slices.Collect(c.items(f)) {
		rgba[i] = c.finite(item)
	}
	return rgba
}

// finite reads a number that the GPU can hold. It returns 0 if the field is absent.
func (c *checker) finite(f field) float64 {
	n := c.number(f).Num
	if !(math.Abs(n) <= math.MaxFloat32) {
		c.mismatch(f, "a finite number")
	}
	return n
}

// fraction reads a number from 0 to 1.
func (c *checker) fraction(f field, byDefault float64) float64 {
	n := c.number(f).Or(byDefault)
	if !(n >= 0 && n <= 1) {
		c.mismatch(f, "a number from 0 to 1")
	}
	return n
}

// signed reads a whole number of 32 bits. It returns 0 if the field is absent.
func (c *checker) signed(f field) int {
	if !f.given() {
		return 0
	}
	return c.integer(f, math.MinInt32, math.MaxInt32)
}

// octet reads a whole number of 8 bits.
func (c *checker) octet(f field, byDefault uint8) uint8 {
	if !f.given() {
		return byDefault
	}
	return uint8(c.integer(f, 0, math.MaxUint8))
}

func (c *checker) compare(f field) string {
	return c.oneOf(f, "a comparison", effects.CompareFunctions()...)
}

// depth reads true, which is the usual test, false, which is no test, or an object.
func (c *checker) depth(f field, p *effects.Pass) {
	r := &p.Raster
	if f.is(tree.Bool) && f.Num == 0 {
		r.DepthCompare = "always"
		return
	}
	if !f.given() || !f.is(tree.Bool) && !c.object(f, depthSchema) {
		return
	}
	p.Depth = effects.DepthTarget{Texture: c.declaredTexture(f.get("texture")), View: c.attachmentView(f)}
	clears := f.get("clear")
	p.Depth.Clear = clears.given() && (!clears.is(tree.Bool) || clears.Num != 0)
	p.Depth.ClearValue = 1
	if !clears.is(tree.Bool) {
		p.Depth.ClearValue = c.fraction(clears, 1)
	}
	r.DepthCompare = c.compare(f.get("compare"))
	r.DepthWrite = c.flag(f.get("write"))
	if t, ok := c.def.Texture(p.Depth.Texture); !ok || effects.HasDepth(t.Format) {
		r.DepthCompare = cmp.Or(r.DepthCompare, "less")
		r.DepthWrite = r.DepthWrite || !f.has("write")
	}
	r.DepthBias = c.signed(f.get("bias"))
	r.DepthBiasSlopeScale = c.finite(f.get("biasSlopeScale"))
	r.DepthBiasClamp = c.finite(f.get("biasClamp"))
}

// declaredTexture reads the name of one of the effect's own textures.
func (c *checker) declaredTexture(f field) string {
	name := c.textureAmong(f, "draw to", nil)
	if effects.IsShared(name) {
		c.fault(f, "bad-value", "name one of the effect's own textures", "cannot be shared along the chain")
	}
	return name
}

func (c *checker) stencil(f field, p *effects.Pass) {
	if !f.given() || !c.object(f, stencilSchema) {
		return
	}
	both := c.stencilFace(f, effects.StencilFace{})
	face := func(own field) effects.StencilFace {
		if !own.given() || !c.object(own, stencilFaceSchema) {
			return both
		}
		return c.stencilFace(own, both)
	}
	p.Raster.Stencil = effects.Stencil{
		Front: face(f.get("front")), Back: face(f.get("back")),
		ReadMask: c.octet(f.get("readMask"), math.MaxUint8), WriteMask: c.octet(f.get("writeMask"), math.MaxUint8),
	}
	p.StencilReference = c.octet(f.get("reference"), 0)
	p.Depth.ClearStencil = f.has("clear")
	p.Depth.StencilValue = c.octet(f.get("clear"), 0)
}

// stencilFace reads a stencil test. What it leaves out is taken from base.
func (c *checker) stencilFace(f field, base effects.StencilFace) effects.StencilFace {
	operation := func(key string) string {
		return c.oneOf(f.get(key), "a stencil operation", effects.StencilOperations()...)
	}
	return effects.StencilFace{
		Compare:   cmp.Or(c.compare(f.get("compare")), base.Compare),
		Fail:      cmp.Or(operation("failOp"), base.Fail),
		DepthFail: cmp.Or(operation("depthFailOp"), base.DepthFail),
		Pass:      cmp.Or(operation("passOp"), base.Pass),
	}
}

// clear reads true, false or the colour to clear to.
func (c *checker) clear(f field) (clears bool, value [4]float64) {
	if f.is(tree.Array) {
		return true, c.color(f)
	}
	return c.flag(f), value
}

// targets reads the pass's clear and blend, and what it says of each of its outputs.
func (c *checker) targets(f field, p *effects.Pass) {
	var all effects.Target
	all.Clear, all.ClearValue = c.clear(f.get("clear"))
	all.Blend = c.blend(f.get("blend"))
	if !f.has("targets") && all.ClearValue == [4]float64{} {
		p.Clear = all.Clear
		p.Blend = all.Blend
		return
	}
	p.Targets = slices.Repeat([]effects.Target{all}, len(p.Outputs))
	keys := bindingKeys(p.Outputs)
	for entry := range c.fields(f.get("targets")) {
		if i := slices.Index(keys, entry.Key); i < 0 {
			c.fault(entry, effects.NotCrossRef, suggest(entry.Key, keys), "the pass has no output %q", entry.Key)
		} else if c.object(entry, targetSchema) {
			c.target(entry, &p.Targets[i])
		}
	}
}

func bindingKeys(bindings []effects.Binding) (keys []string) {
	for _, b := range bindings {
		keys = append(keys, b.Key)
	}
	return keys
}

func (c *checker) target(f field, t *effects.Target) {
	t.View = c.attachmentView(f)
	t.Multisampled = c.declaredTexture(f.get("multisampled"))
	if f.has("clear") {
		t.Clear, t.ClearValue = c.clear(f.get("clear"))
	}
	if f.has("blend") {
		t.Blend = c.blend(f.get("blend"))
	}
	mask := f.get("writeMask")
	t.WriteMask = c.text(mask)
	isChannels := t.WriteMask != "" && strings.Trim(t.WriteMask, "rgba") == ""
	if mask.is(tree.String) && !isChannels && t.WriteMask != effects.NoChannels {
		c.mismatch(mask, `the channels to write, such as "rgb", or "none"`)
	}
}

// blendState reads WebGPU's form of a blend. A part that it leaves out is replaced.
func (c *checker) blendState(f field) effects.Blend {
	c.object(f, blendSchema)
	part := func(f field) effects.Blend {
		if f.given() {
			c.object(f, factorSchema)
		}
		factor := func(key string) string { return c.oneOf(f.get(key), "a blend factor", effects.BlendFactors()...) }
		operation := c.oneOf(f.get("operation"), "a blend operation", effects.BlendOperations()...)
		dst := "zero"
		if operation == "min" || operation == "max" {
			dst = "one"
		}
		return effects.Blend{
			Src: cmp.Or(factor("srcFactor"), "one"), Dst: cmp.Or(factor("dstFactor"), dst), Op: operation,
		}
	}
	return part(f.get("color")).WithAlpha(part(f.get("alpha")))
}

// geometry reads where a draw starts, and its index and indirect buffers.
func (c *checker) geometry(f field, p *effects.Pass) {
	first, other := "firstVertex", []string{"firstIndex", "baseVertex"}
	hint := "add an indexBuffer"
	if indices := f.get("indexBuffer"); indices.given() {
		p.Indices.BufferRef = c.bufferRef(indices, indexSchema, "index")
		p.Indices.Short = c.oneOf(indices.get("format"), "an index format", "uint16", "uint32") == "uint16"
		first, other = "firstIndex", []string{"firstVertex"}
		hint = "use firstIndex or baseVertex"
	}
	for _, key := range other {
		if f.has(key) {
			c.fault(f.get(key), "misplaced-field", hint, "does not suit this kind of draw")
		}
	}
	p.First = c.integer(f.get(first), 0, maxCount)
	p.BaseVertex = c.signed(f.get("baseVertex"))
	p.FirstInstance = c.integer(f.get("firstInstance"), 0, maxCount)
	if f.has("indirect") {
		p.Indirect = c.bufferRef(f.get("indirect"), bufferRefSchema, "indirect")
	}
}
