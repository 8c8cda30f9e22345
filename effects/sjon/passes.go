package sjon

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// drawForms lists the forms that draw.
const drawForms = "draw draw-indexed draw-indirect draw-indexed-indirect"

// maxCount is the limit on the vertices of a draw, and on its instances.
const maxCount = 1 << 26

// task is what a frame can name: a render pass, a compute pass or a queue.
type task struct {
	name     string
	at       diag.Span
	render   *renderPass // set for a render pass
	commands []command   // of a pass
	actions  []action    // of a queue
}

// renderPass holds what the draws of one pass share.
type renderPass struct {
	colours []colourAttachment
	depth   *texture
	layout  passLayout
	state   effects.Pass // with only its Depth, Viewport, Scissor, BlendConstant and StencilReference
}

type colourAttachment struct {
	view, resolve *texture
	clear         bool
	clearValue    [4]float64
}

// boundState is a pipeline with all that is bound to it.
type boundState struct {
	pipeline      *pipeline
	bindings      []binding
	vertexBuffers []*buffer
	vertexOffsets []int // in their pools
	indices       *buffer
}

// command is a draw or a dispatch.
type command struct {
	*boundState
	at      diag.Span
	indexed bool

	count, instances                 int
	first, baseVertex, firstInstance int
	workgroups                       [3]int
	overCanvas                       bool // there is one invocation for each pixel

	indirect       *buffer // if set, it holds the counts
	indirectOffset int
}

// bundle is a draw that passes can replay.
type bundle struct {
	layout passLayout
	draw   command
}

func (r *reader) readComputePass(f *form) {
	t := &task{name: f.name(), at: f.Span}
	state := &boundState{pipeline: r.computePipelines.find(f.need("pipeline"), "compute-pipeline")}
	f.each(oneOrMore, "dispatch dispatch-indirect", func(f *form) {
		c := command{boundState: state, at: f.Span}
		switch {
		case f.Text == "dispatch-indirect":
			c.readIndirect(f, 3)
		case f.get(overCanvasKey).given():
			c.overCanvas = true
		default:
			const maxWorkgroups = 65535
			c.workgroups = f.need("workgroups").triple(bounds{0, maxWorkgroups, 1}, 1)
		}
		t.commands = append(t.commands, c)
	})
	state.bindings = r.readBindings(f, state.pipeline, f.get("bind-groups-pool-offsets"))
	r.tasks.add(f, t)
}

// readIndirect reads the place in a buffer where a command finds its counts, of which there are that many.
func (c *command) readIndirect(f *form, counts int) {
	c.indirectOffset = f.get("offset").whole(aligned, 0)
	c.indirect = f.need("buffer").buffer("indirect")
	f.rule(c.indirectOffset+4*counts <= c.indirect.size,
		"the %d counts pass the end of %s, which has %d bytes", counts, c.indirect.name, c.indirect.size)
}

// readBoundState reads the pipeline of a render pass or a bundle, and what is bound to it. The pipeline must suit
// the layout of the form.
func (r *reader) readBoundState(f *form, layout passLayout) *boundState {
	named := f.need("pipeline")
	p := r.renderPipelines.find(named, "render-pipeline")
	differences := p.layout.differences(layout)
	named.rule(differences == "", "names %s, which is for %s", p.name, differences)
	s := &boundState{pipeline: p, indices: f.get("index-buffer").buffer("index")}
	var pools []int
	for _, name := range f.get("vertex-buffers").list(0, maxVertexBuffers) {
		b := name.buffer("vertex")
		b.rotates = b.pool > 1
		s.vertexBuffers = append(s.vertexBuffers, b)
		pools = append(pools, b.pool)
	}
	f.get("vertex-buffers").rule(len(pools) >= len(p.vertexLayouts),
		"lists %d buffers, and %s reads %d", len(pools), p.name, len(p.vertexLayouts))
	s.vertexOffsets = f.get("vertex-buffers-pool-offsets").poolOffsets(pools)
	s.bindings = r.readBindings(f, p, f.get("bind-groups-pool-offsets"))
	return s
}

func (s *boundState) readDraw(f *form) command {
	c := command{boundState: s, at: f.Span, indexed: f.Text == "draw-indexed" || f.Text == "draw-indexed-indirect"}
	if c.indexed {
		p := s.pipeline
		f.rule(s.indices != nil, "(%s …) needs an :index-buffer", f.Text)
		f.rule(!p.drawsStrips() || p.stripFormat != "",
			"%s draws strips, so it needs a :strip-index-format for an indexed draw", p.name)
	}
	switch f.Text {
	case "draw-indirect":
		c.readIndirect(f, 4)
		return c
	case "draw-indexed-indirect":
		c.readIndirect(f, 5)
		return c
	case "draw":
		c.count = f.need("vertex-count").whole(unsigned, 0)
		c.first = f.get("first-vertex").whole(unsigned, 0)
	default:
		c.count = f.need("index-count").whole(unsigned, 0)
		c.first = f.get("first-index").whole(unsigned, 0)
		c.baseVertex = f.get("base-vertex").whole(signed, 0)
	}
	c.instances = f.get("instance-count").whole(unsigned, 1)
	c.firstInstance = f.get("first-instance").whole(unsigned, 0)
	if max(c.count, c.instances) > maxCount {
		f.r.fail(f.Span, codeLimit, "the draw has more vertices or instances than the limit of %d", maxCount)
	}
	return c
}

func (r *reader) readBundle(f *form) {
	b := &bundle{layout: passLayout{samples: f.get("sample-count").samples()}}
	for _, format := range f.need("color-formats").list(1, maxTargets) {
		format.rule(effects.IsColor(format.format()), "takes only colour formats")
		b.layout.colours = append(b.layout.colours, format.Text)
	}
	depth := f.get("depth-stencil-format")
	b.layout.depth = depth.format()
	depth.rule(!depth.given() || !effects.IsColor(b.layout.depth), "must be a depth or stencil format")
	f.each(exactlyOne, drawForms, func(draw *form) { b.draw = r.readBoundState(f, b.layout).readDraw(draw) })
	r.bundles.add(f, b)
}

func (r *reader) readRenderPass(f *form) {
	p := &renderPass{}
	t := &task{name: f.name(), at: f.Span, render: p}
	f.each(quantity{0, maxTargets}, "color-attachment", p.readColourAttachment)
	f.each(optional, "depth-stencil-attachment", p.readDepthAttachment)
	f.rule(p.colours != nil || p.depth != nil,
		"a render pass needs (color-attachment …) or (depth-stencil-attachment …)")
	p.readState(f)
	for _, name := range f.get("execute-bundles").list(0, maxSteps) {
		b := r.bundles.find(name, "render-bundle")
		differences := b.layout.differences(p.layout)
		name.rule(differences == "", "names %s, which is for %s", name.Text, differences)
		t.commands = append(t.commands, b.draw)
	}

	var state *boundState
	if f.get("pipeline").given() {
		state = r.readBoundState(f, p.layout)
	}
	readDraw := func(draw *form) {
		draw.rule(state != nil, "(%s …) needs a :pipeline in its pass", draw.Text)
		t.commands = append(t.commands, state.readDraw(draw))
	}
	occlusion := f.get("occlusion-query-set").querySet("occlusion")
	f.each(anyNumber, drawForms+" occlusion-query", func(child *form) {
		if child.Text != "occlusion-query" {
			readDraw(child)
			return
		}
		child.rule(occlusion != nil, "(occlusion-query …) needs an :occlusion-query-set in its pass")
		child.get("query-index").whole(occlusion.index(), 0)
		child.each(oneOrMore, drawForms, readDraw)
	})
	f.each(optional, "timestamp-writes", func(f *form) {
		set := f.need("query-set").querySet("timestamp")
		f.get("beginning-of-pass-write-index").whole(set.index(), 0)
		f.get("end-of-pass-write-index").whole(set.index(), 0)
	})
	r.tasks.add(f, t)
}

// attach returns the texture that an attachment names, which must be like the pass's others.
func (p *renderPass) attach(v field) *texture {
	t := v.texture("render-attachment")
	if t.dimension == "3d" {
		v.form.r.refuse(v.Span, "a draw into a 3d texture", "write it from a compute pass")
	}
	if t.pool > 1 {
		t.rotates = true
	}
	if p.layout.samples == 0 {
		p.layout.samples = t.samples
	}
	v.rule(t.samples == p.layout.samples,
		"has %d samples, and the pass's first attachment has %d", t.samples, p.layout.samples)
	return t
}

// readLoad reports whether an attachment clears one of its aspects, whose keys start with a prefix.
func readLoad(f *form, prefix string) (clears bool) {
	clears = f.need(prefix+"load-op").word("clear", "load") == "clear"
	f.need(prefix+"store-op").word("store", "discard")
	value := f.get(prefix + "clear-value")
	value.rule(clears || !value.given(), "has no effect, because :%sload-op is load", prefix)
	return clears
}

func (p *renderPass) readColourAttachment(f *form) {
	a := colourAttachment{view: p.attach(f.need("view")), clear: readLoad(f, "")}
	a.clearValue = f.get("clear-value").colour()
	f.get("view").rule(effects.IsColor(a.view.format), "must name a texture that has a colour format")
	if resolve := f.get("resolve-target"); resolve.given() {
		a.resolve = resolve.texture("render-attachment")
		resolve.rule(sameFormat(a.view.format, a.resolve.format),
			"has the format %s, and the :view has %s", a.resolve.format, a.view.format)
		resolve.rule(a.view.samples > 1 && a.resolve.samples == 1, "must have one sample, and the :view several")
	}
	p.colours = append(p.colours, a)
	p.layout.colours = append(p.layout.colours, a.view.format)
}

func (p *renderPass) readDepthAttachment(f *form) {
	p.depth = p.attach(f.need("view"))
	format := p.depth.format
	f.get("view").rule(!effects.IsColor(format), "must name a texture that has a depth or stencil format")
	p.layout.depth = format
	// readAspect reports whether an aspect is cleared. Its keys must be there exactly if the format has it.
	readAspect := func(aspect string, has bool) bool {
		if has {
			return readLoad(f, aspect+"-")
		}
		for _, key := range []string{"-load-op", "-store-op", "-clear-value"} {
			v := f.get(aspect + key)
			v.rule(!v.given(), "has no effect, because the format %s has no %s", format, aspect)
		}
		return false
	}
	target := &p.state.Depth
	target.Clear = readAspect("depth", effects.HasDepth(format))
	if target.Clear {
		target.ClearValue = f.need("depth-clear-value").real(bounds{0, 1, 0}, 0)
	}
	target.ClearStencil = readAspect("stencil", effects.HasStencil(format))
	target.StencilValue = uint8(f.get("stencil-clear-value").whole(unsigned, 0))
}

func (p *renderPass) readState(f *form) {
	p.state.BlendConstant = f.get("blend-constant").colour()
	p.state.StencilReference = uint8(f.get("stencil-reference").whole(unsigned, 0))
	p.state.Scissor = rectangle(f.get("scissor-rect").list(4, 4), unsigned)
	viewport := f.get("viewport").list(4, 6)
	if len(viewport) == 5 {
		f.get("viewport").fail("vector_length_mismatch", "takes 4 or 6 entries, and has 5")
	}
	p.state.Viewport = rectangle(viewport, nonNegative)
	if len(viewport) == 6 {
		near := viewport[4].real(bounds{0, 1, 0}, 0)
		p.state.Viewport.DepthRange = [2]float64{near, viewport[5].real(bounds{near, 1, 0}, 0)}
	}
}

// rectangle reads the x, the y, the width and the height with which a list begins.
func rectangle(list []field, b bounds) effects.Viewport {
	if list == nil {
		return effects.Viewport{}
	}
	return effects.Viewport{
		Set: true, X: list[0].real(b, 0), Y: list[1].real(b, 0),
		Width: effects.Pixels(list[2].real(b, 0)), Height: effects.Pixels(list[3].real(b, 0)),
	}
}
