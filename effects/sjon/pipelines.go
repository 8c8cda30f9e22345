package sjon

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/sjon/syntax"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// Limits that every WebGPU device has.
const (
	maxTargets       = 8
	maxVertexBuffers = 8
)

// pipeline is a render pipeline or a compute pipeline.
type pipeline struct {
	name               string
	module             *module
	entry, vertexEntry string
	variables          []*ir.Var // the resources that its entry points reach

	layout        passLayout
	raster        effects.Raster
	targets       []effects.Target // with only their Blend and WriteMask
	vertexLayouts []shaders.VertexLayout
	stripFormat   string
}

// passLayout describes attachments. A pass, and each pipeline and bundle in it, must agree on them.
type passLayout struct {
	colours []string
	depth   string
	samples int
}

// differences describes how a layout differs from another, or returns "".
func (a passLayout) differences(b passLayout) string {
	switch {
	case !slices.EqualFunc(a.colours, b.colours, sameFormat):
		return fmt.Sprintf("the colour formats %v, and not %v", a.colours, b.colours)
	case a.depth != b.depth:
		return fmt.Sprintf("the depth format %s, and not %s", cmp.Or(a.depth, "none"), cmp.Or(b.depth, "none"))
	case a.samples != b.samples:
		return fmt.Sprintf("a sample count of %d, and not %d", a.samples, b.samples)
	}
	return ""
}

// newPipeline reads what both kinds of pipeline have. Weft derives every layout from the shader.
func newPipeline(f *form) *pipeline {
	if layout := f.need("layout"); !layout.is("auto") {
		layout.target("pipeline-layout")
	}
	return &pipeline{name: f.name(), layout: passLayout{samples: 1}}
}

func (p *pipeline) findVariables(entries ...string) {
	var functions []*ir.Func
	for _, name := range entries {
		if name != "" {
			functions = append(functions, p.module.declared.Func(name))
		}
	}
	p.variables = slices.DeleteFunc(ir.Reachable(functions...).Globals, func(v *ir.Var) bool { return !v.IsResource() })
}

func (r *reader) readComputePipeline(f *form) {
	p := newPipeline(f)
	f.each(exactlyOne, "compute", func(stage *form) {
		var entry *ir.Func
		p.module, entry = r.readStage(stage)
		p.entry = entry.Name
		r.checkWorkgroup(entry)
	})
	p.findVariables(p.entry)
	r.computePipelines.add(f, p)
}

// checkWorkgroup holds a workgroup to WebGPU's default limits, or to those that the file asks for.
func (r *reader) checkWorkgroup(entry *ir.Func) {
	size := entry.Workgroup
	for _, limit := range []struct {
		key             string
		used, byDefault int
	}{
		{"max-compute-workgroup-size-x", size[0], 256},
		{"max-compute-workgroup-size-y", size[1], 256},
		{"max-compute-workgroup-size-z", size[2], 64},
		{"max-compute-invocations-per-workgroup", size[0] * size[1] * size[2], 256},
	} {
		if most := max(r.limits[limit.key], limit.byDefault); limit.used > most {
			const message = "the workgroup of %s is past the limit of %d; ask for more with (limits :%s %d)"
			r.fail(entry.Pos.Span(), codeWebGPU, message, entry.Name, most, limit.key, limit.used)
		}
	}
}

func (r *reader) readRenderPipeline(f *form) {
	p := newPipeline(f)
	f.each(exactlyOne, "vertex", func(stage *form) { r.readVertexStage(stage, p) })
	f.each(optional, "fragment", func(stage *form) { r.readFragmentStage(stage, p) })
	f.each(optional, "primitive", p.readPrimitive)
	f.each(optional, "depth-stencil", p.readDepthStencil)
	f.each(optional, "multisample", p.readMultisample)
	f.rule(p.entry != "" || p.layout.depth != "", "a render pipeline needs (fragment …) or (depth-stencil …)")
	p.findVariables(p.vertexEntry, p.entry)
	r.renderPipelines.add(f, p)
}

func (r *reader) readVertexStage(f *form, p *pipeline) {
	var entry *ir.Func
	p.module, entry = r.readStage(f)
	p.vertexEntry = entry.Name
	inputs, _ := shaders.Locations(entry)
	given := map[int]bool{}
	f.each(quantity{0, maxVertexBuffers}, "vertex-buffer", func(f *form) {
		layout := shaders.VertexLayout{
			Stride:      f.need("array-stride").whole(bounds{0, 2048, 4}, 0),
			PerInstance: f.get("step-mode").word("vertex", "instance") == "instance",
		}
		if layout.Stride == 0 {
			r.refuse(f.Span, "a vertex buffer whose :array-stride is 0", "put the value in a uniform")
		}
		f.each(anyNumber, "attribute", func(f *form) {
			a := readAttribute(f, inputs)
			f.rule(!given[a.Location], "another attribute has the location %d", a.Location)
			given[a.Location] = true
			layout.Attributes = append(layout.Attributes, a)
		})
		p.vertexLayouts = append(p.vertexLayouts, layout)
	})
	for _, location := range slices.Sorted(maps.Keys(inputs)) {
		if !given[location] {
			r.fail(f.Span, codeBinding, "%s reads @location(%d), which no (attribute …) gives", entry.Name, location)
		}
	}
}

func readAttribute(f *form, inputs map[int]*ir.Type) shaders.Attribute {
	const newer = "uint8 sint8 unorm8 snorm8 uint16 sint16 unorm16 snorm16 float16 unorm10-10-10-2 unorm8x4-bgra"
	a := shaders.Attribute{
		Location: f.need("shader-location").whole(oneByte, 0),
		Offset:   f.need("offset").whole(unsigned, 0),
		Format:   f.need("format").supportedWord(shaders.VertexFormats(), newer),
	}
	if t := inputs[a.Location]; t != nil && t.Leaf() != scalarOf(a.Format) {
		f.get("format").fail(codeBinding, "is %s, but the shader reads @location(%d) as %s", a.Format, a.Location, t)
	}
	return a
}

// scalarOf returns the kind of number as which a shader sees a vertex format or a texture format.
func scalarOf(format string) ir.Kind {
	switch {
	case strings.Contains(format, "uint") || format == "stencil8":
		return ir.U32
	case strings.Contains(format, "sint"):
		return ir.I32
	}
	return ir.F32
}

func (r *reader) readFragmentStage(f *form, p *pipeline) {
	m, entry := r.readStage(f)
	p.entry = entry.Name
	_, outputs := shaders.Locations(entry)
	f.each(quantity{1, maxTargets}, "target", func(f *form) {
		format := f.need("format")
		format.rule(effects.IsColor(format.format()), "must be a colour format")
		location := len(p.targets)
		if t := outputs[location]; t != nil && t.Leaf() != scalarOf(format.Text) {
			format.fail(codeBinding, "is %s, but the shader writes @location(%d) as %s", format.Text, location, t)
		}
		p.layout.colours = append(p.layout.colours, format.Text)
		p.targets = append(p.targets, readTarget(f, format.Text))
	})
	for _, location := range slices.Sorted(maps.Keys(outputs)) {
		if location >= len(p.targets) {
			r.fail(f.Span, codeBinding, "%s writes @location(%d), which has no (target …)", entry.Name, location)
		}
	}
	if m != p.module {
		p.module = r.join(f.Span, p.module, m)
		p.entry = cmp.Or(p.module.renamed[p.entry], p.entry)
	}
}

func readTarget(f *form, format string) (t effects.Target) {
	if mask := f.get("write-mask"); mask.given() && !mask.is("all") {
		if mask.Kind == syntax.Symbol && f.r.declared[mask.Text] == nil {
			mask.word("all")
		}
		channels := mask.whole(bounds{0, 15, 1}, 0)
		for i, channel := range "rgba" {
			if channels>>i&1 != 0 {
				t.WriteMask += string(channel)
			}
		}
		t.WriteMask = cmp.Or(t.WriteMask, effects.NoChannels)
	}
	f.each(optional, "blend", func(f *form) {
		f.rule(effects.IsFloatColor(format), "a target of the format %s cannot blend", format)
		f.each(exactlyOne, "color", func(f *form) { t.Blend = readBlend(f) })
		f.each(exactlyOne, "alpha", func(f *form) { t.Blend = t.Blend.WithAlpha(readBlend(f)) })
	})
	return t
}

func readBlend(f *form) effects.Blend {
	const secondSource = "src1 one-minus-src1 src1-alpha one-minus-src1-alpha"
	b := effects.Blend{
		Src: cmp.Or(f.get("src-factor").supportedWord(effects.BlendFactors(), secondSource), "one"),
		Dst: cmp.Or(f.get("dst-factor").supportedWord(effects.BlendFactors(), secondSource), "zero"),
		Op:  f.get("operation").word(effects.BlendOperations()...),
	}
	f.rule(b.Op != "min" && b.Op != "max" || b.Src == "one" && b.Dst == "one",
		"the operation %s needs both factors to be one", b.Op)
	return b
}

func (p *pipeline) readPrimitive(f *form) {
	p.raster.Topology = f.get("topology").word(effects.Topologies()...)
	p.raster.CullMode = f.get("cull-mode").word(effects.CullModes()...)
	p.raster.FrontFace = f.get("front-face").word(effects.FrontFaces()...)
	if p.drawsStrips() {
		p.stripFormat = f.get("strip-index-format").word("uint16", "uint32")
	}
	if unclipped := f.get("unclipped-depth"); unclipped.flag(false) {
		f.r.refuse(unclipped.Span, ":unclipped-depth", "clamp the depth in the vertex stage")
	}
}

func (p *pipeline) drawsStrips() bool { return strings.HasSuffix(p.raster.Topology, "-strip") }

func (p *pipeline) readDepthStencil(f *form) {
	format, write := f.need("format"), f.get("depth-write-enabled")
	p.layout.depth = format.format()
	format.rule(!effects.IsColor(p.layout.depth), "must be a depth or stencil format")
	s := &p.raster
	s.DepthWrite = write.flag(false)
	s.DepthCompare = f.get("depth-compare").word(effects.CompareFunctions()...)
	s.DepthBias = f.get("depth-bias").whole(signed, 0)
	s.DepthBiasSlopeScale = f.get("depth-bias-slope-scale").real(anyReal, 0)
	s.DepthBiasClamp = f.get("depth-bias-clamp").real(anyReal, 0)
	s.Stencil.ReadMask = uint8(f.get("stencil-read-mask").whole(unsigned, math.MaxUint8))
	s.Stencil.WriteMask = uint8(f.get("stencil-write-mask").whole(unsigned, math.MaxUint8))
	f.each(optional, "stencil-front", func(f *form) { p.readStencilFace(f, &s.Stencil.Front) })
	f.each(optional, "stencil-back", func(f *form) { p.readStencilFace(f, &s.Stencil.Back) })
	if effects.HasDepth(p.layout.depth) {
		write.rule(write.given(), "is needed for a format that has depth")
		f.rule(!s.DepthWrite || s.DepthCompare != "", "a pipeline that writes depth needs :depth-compare")
	} else {
		f.rule(!s.UsesDepth(), "the format %s has no depth to test or write", p.layout.depth)
	}
	isBiased := s.DepthBias != 0 || s.DepthBiasSlopeScale != 0 || s.DepthBiasClamp != 0
	f.rule(!isBiased || strings.HasPrefix(cmp.Or(s.Topology, effects.TriangleList), "triangle"),
		"only triangles can have a depth bias, and the topology is %s", s.Topology)
}

func (p *pipeline) readStencilFace(f *form, face *effects.StencilFace) {
	operations := effects.StencilOperations()
	*face = effects.StencilFace{
		Compare:   f.get("compare").word(effects.CompareFunctions()...),
		Fail:      f.get("fail-op").word(operations...),
		DepthFail: f.get("depth-fail-op").word(operations...),
		Pass:      f.get("pass-op").word(operations...),
	}
	f.rule(effects.HasStencil(p.layout.depth) || !p.raster.UsesStencil(),
		"the format %s has no stencil", p.layout.depth)
}

func (p *pipeline) readMultisample(f *form) {
	p.layout.samples = f.get("count").samples()
	p.raster.SkipSamples = ^uint32(f.get("mask").whole(unsigned, math.MaxUint32))
	coverage := f.get("alpha-to-coverage-enabled")
	p.raster.AlphaToCoverage = coverage.flag(false)
	if p.raster.AlphaToCoverage {
		coverage.rule(p.layout.samples > 1, "needs a :count of %d", effects.MultisampleCount)
		coverage.rule(len(p.targets) > 0 && hasAlpha(p.layout.colours[0]), "needs a first target that has alpha")
	}
}

func hasAlpha(format string) bool {
	has := func(channels string) bool { return strings.HasPrefix(format, channels) }
	return format == canvasFormat || has("rgba") || has("bgra") || has("rgb10a2")
}
