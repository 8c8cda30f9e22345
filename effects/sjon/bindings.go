package sjon

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

// Limits that every WebGPU device has.
const (
	maxGroups        = 8
	bindingAlignment = 256
)

type bindGroup struct {
	name    string
	at      diag.Span
	pool    int
	entries map[int]*entry // by binding
}

// entry is one resource of a bind group. It has one of a buffer, a view and a sampler.
type entry struct {
	named         field // the value that names the resource
	buffer        *buffer
	start, length int // of the buffer
	view          *view
	sampler       *effects.SamplerState
	pingPong      int
	rotates       bool // it steps through its resource's pool
}

// binding gives a shader's variable an entry of a bind group.
type binding struct {
	*entry
	variable   *ir.Var
	poolOffset int
}

// readGroupLayout only checks its form, since Weft derives every layout from the shader.
func (r *reader) readGroupLayout(f *form) {
	f.name()
	f.each(anyNumber, "entry", func(f *form) {
		f.need("binding").whole(oneByte, 0)
		for _, stage := range f.need("visibility").list(0, maxSteps) {
			stage.word(string(ir.Vertex), string(ir.Fragment), string(ir.Compute))
		}
		f.each(exactlyOne, "buffer sampler texture storage-texture", func(f *form) {
			switch f.Text {
			case "buffer":
				f.get("type").word("uniform", "storage", "read-only-storage")
			case "sampler":
				f.get("type").word("filtering", "non-filtering", "comparison")
			case "texture":
				f.get("sample-type").word("float", "unfilterable-float", "depth", "sint", "uint")
				f.get("multisampled").flag(false)
				f.get("view-dimension").viewDimension()
			default:
				f.need("format").format()
				f.get("access").word("write-only", "read-only", "read-write")
				f.get("view-dimension").viewDimension()
			}
		})
	})
}

func (r *reader) readPipelineLayout(f *form) {
	f.name()
	for _, layout := range f.need("bind-group-layouts").list(1, maxGroups) {
		layout.target("bind-group-layout")
	}
}

func (r *reader) readBindGroup(f *form) {
	g := &bindGroup{name: f.name(), at: f.Span, pool: f.get("pool").pool(), entries: map[int]*entry{}}
	layout := f.need("layout")
	layout.target("render-pipeline", "compute-pipeline", "bind-group-layout")
	index := f.get("group").whole(oneByte, 0)
	f.each(anyNumber, "entry", func(f *form) {
		number := f.need("binding").whole(oneByte, 0)
		f.rule(g.entries[number] == nil, "another entry has the binding %d", number)
		e := r.readEntry(f)
		e.rotates = g.pool > 1 && f.get("ping-pong").given()
		g.entries[number] = e
	})
	if p := cmp.Or(r.renderPipelines[layout.Text], r.computePipelines[layout.Text]); p != nil {
		for _, v := range p.variables {
			if v.Group == index {
				r.match(g, v)
			}
		}
	}
	r.groups.add(f, g)
}

func (r *reader) readEntry(f *form) *entry {
	e := &entry{pingPong: f.get("ping-pong").whole(oneByte, 0)}
	for _, key := range []string{"buffer", "sampler", "texture", "texture-view"} {
		if v := f.get(key); v.given() && e.named.given() {
			const message = "cannot stand beside :%s, since an entry has one resource"
			v.fail("mutually_exclusive_keys_present", message, e.named.key)
		} else if v.given() {
			e.named = v
		}
	}
	switch e.named.key {
	case "buffer":
		e.readSlice(f)
		return e
	case "sampler":
		e.sampler = new(r.samplers.find(e.named, "sampler"))
	case "texture":
		e.view = &view{texture: r.textures.find(e.named, "texture")}
	case "texture-view":
		e.view = r.views.find(e.named, "texture-view")
	default:
		r.fail(f.Span, codeMissingKey, "(entry …) needs one of :buffer, :sampler, :texture and :texture-view")
	}
	for _, key := range []string{"offset", "size"} {
		if v := f.get(key); v.given() {
			v.fail("dependent_key_missing", "selects a part of a buffer, and this entry has no :buffer")
		}
	}
	return e
}

// readSlice reads the buffer of an entry, and the part of it that is bound.
func (e *entry) readSlice(f *form) {
	e.buffer = f.r.buffers.find(e.named, "buffer")
	e.start = f.get("offset").whole(unsigned, 0)
	e.length = f.get("size").whole(positive, 0)
	f.rule(e.start+max(e.length, 1) <= e.buffer.size,
		"the entry passes the end of %s, which has %d bytes", e.buffer.name, e.buffer.size)
	f.get("offset").rule(e.start%bindingAlignment == 0, "must be a multiple of %d", bindingAlignment)
}

// readBindings gives each variable of a pipeline its entry, from the bind groups that a pass or a bundle lists.
func (r *reader) readBindings(f *form, p *pipeline, offsets field) (bindings []binding) {
	var groups []*bindGroup
	var pools []int
	for _, name := range f.get("bind-groups").list(0, maxGroups) {
		g := r.groups.find(name, "bind-group")
		groups = append(groups, g)
		pools = append(pools, g.pool)
	}
	poolOffsets := offsets.poolOffsets(pools)
	for _, v := range p.variables {
		if v.Group >= len(groups) {
			const message = "has no entry for @group(%d), where %s uses %s"
			f.get("bind-groups").fail(codeBinding, message, v.Group, p.name, v.Name)
		}
		b := binding{entry: r.match(groups[v.Group], v), variable: v}
		b.poolOffset = b.pingPong
		if b.rotates {
			b.poolOffset += poolOffsets[v.Group]
			b.rotatePool()
		}
		bindings = append(bindings, b)
	}
	return bindings
}

// rotatePool records that the members of the entry's buffer or texture take turns.
func (e *entry) rotatePool() {
	if e.buffer != nil {
		e.buffer.rotates = e.buffer.pool > 1
	} else if e.view != nil {
		e.view.texture.rotates = e.view.texture.pool > 1
	}
}

// poolOffsets returns an offset for each of some pools, whose sizes are given. Any that the list leaves out is 0.
func (v field) poolOffsets(pools []int) []int {
	offsets := make([]int, len(pools))
	for i, element := range v.list(0, maxSteps) {
		offset := element.whole(oneByte, 0)
		if i < len(pools) && pools[i] > 1 {
			if offset >= pools[i] {
				element.fail("number_above_max", "has the offset %d, for a pool of only %d", offset, pools[i])
			}
			offsets[i] = offset
		}
	}
	return offsets
}

// match returns the entry of a bind group for a shader's variable, and checks that it suits the variable.
func (r *reader) match(g *bindGroup, v *ir.Var) *entry {
	e := g.entries[v.Binding]
	if e == nil {
		const message = "%s has no entry for :binding %d, which the shader uses as %s on line %d"
		r.fail(g.at, codeBinding, message, g.name, v.Binding, v.Name, v.Pos.Line)
	}
	expect := func(holds bool) {
		if !holds {
			const message = "names %s, which does not suit %s: %s on line %d"
			e.named.fail(codeBinding, message, e.named.Text, v.Name, v.Type, v.Pos.Line)
		}
	}
	switch {
	case v.Space != ir.Handle:
		expect(e.buffer != nil)
		e.named.needUsage(&e.buffer.resource, string(v.Space))
		if size := cmp.Or(e.length, e.buffer.size-e.start); size < v.Type.Size {
			const message = "gives %d bytes of %s, and %s on line %d needs %d"
			e.named.fail(codeBinding, message, size, e.buffer.name, v.Name, v.Pos.Line, v.Type.Size)
		}
	case v.Type.Kind == ir.Sampler:
		expect(e.sampler != nil && (e.sampler.Compare != "") == (v.Type.Name == "sampler_comparison"))
	case v.Type.Format != "":
		expect(e.view != nil && sameFormat(e.view.texture.format, v.Type.Format) && e.view.hasShapeOf(v.Type))
		e.named.needUsage(&e.view.texture.resource, "storage-binding")
	default:
		expect(e.view != nil && e.view.hasTexelsOf(v.Type) && e.view.hasShapeOf(v.Type))
		e.named.needUsage(&e.view.texture.resource, "texture-binding")
	}
	return e
}

// hasTexelsOf reports whether a view has the kind of number that a type of sampled texture reads.
func (v *view) hasTexelsOf(t *ir.Type) bool {
	format := v.texture.format
	switch {
	case v.Stencil:
		format = "stencil8"
	case strings.HasPrefix(t.Name, "texture_depth"):
		return effects.HasDepth(format)
	}
	return strings.HasSuffix(t.Name, "<"+ir.ScalarOf(scalarOf(format)).Name+">")
}

// hasShapeOf reports whether a view has the dimension and the samples of a type of texture.
func (v *view) hasShapeOf(t *ir.Type) bool {
	wanted := dimensionOf(t)
	isMultisampled := strings.Contains(t.Name, "multisampled")
	return cmp.Or(v.dimension, wanted) == wanted && (wanted == "3d") == (v.texture.dimension == "3d") &&
		isMultisampled == (v.texture.samples > 1)
}

// dimensionOf returns the view dimension that the name of a type of texture ends in.
func dimensionOf(t *ir.Type) string {
	name, _, _ := strings.Cut(t.Name, "<")
	isPrefix := func(word string) bool {
		return slices.Contains([]string{"texture", "storage", "depth", "multisampled"}, word)
	}
	return strings.Join(slices.DeleteFunc(strings.Split(name, "_"), isPrefix), "-")
}
