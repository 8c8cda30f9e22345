package plan

import (
	"iter"
	"math"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// Limits on what a parameter can ask for. A node past one is refused.
const (
	MaxBufferSize = 1 << 30
	MaxWorkgroups = 65535 // on each axis
)

// VertexBuffer is a buffer that a draw's vertex stage reads.
type VertexBuffer struct {
	Binding
	Layout shaders.VertexLayout
}

// Members returns how many copies of the buffer there are.
func (b Buffer) Members() int { return max(b.Pool, 1) }

// IsState reports whether a frame may see what an earlier one left in the buffer.
func (b Buffer) IsState() bool { return b.Key != "" && !b.Transient }

// BufferUses yields every buffer that one step uses in any way, and whether it writes it.
func (p *Plan) BufferUses(step *Pass) iter.Seq2[*BufferID, bool] {
	return func(yield func(*BufferID, bool) bool) {
		for i, r := range p.Programs[step.Program].Resources {
			if r.Kind == shaders.StorageBuffer && !yield(&step.Bindings[i].Buffer, r.Writes) {
				return
			}
		}
		for i := range step.VertexBuffers {
			if !yield(&step.VertexBuffers[i].Buffer, false) {
				return
			}
		}
	}
}

// bufferSize returns the bytes of one member of a declared buffer.
func (c *compiler) bufferSize(n *node, b *effects.Buffer) float64 {
	if b.PerPixel {
		return float64(b.Size) * float64(c.doc.Width) * float64(c.doc.Height)
	}
	if b.Per == "" {
		return float64(b.Size)
	}
	return float64(b.Size) * max(math.Ceil(c.sizer(n)(b.Per).Or(1)), 1)
}

// member returns the binding of one member of a declared buffer.
func (c *compiler) member(n *node, ref effects.BufferRef) Binding {
	spec, _ := n.def.Buffer(ref.Buffer)
	b := Buffer{Size: int(c.bufferSize(n, spec)), Key: TextureKey(n.ID, spec.Name), Pool: spec.Pool, Transient: spec.Transient}
	return Binding{Buffer: c.bufferID(b), PoolOffset: ref.PoolOffset}
}

// fit checks a node's passes against their programs and its parameters against the limits,
// and reports whether it can run.
func (c *compiler) fit(n *node) bool {
	var faults diag.List
	for i := range n.def.Buffers {
		if b := &n.def.Buffers[i]; !(c.bufferSize(n, b) <= MaxBufferSize) {
			faults.Add(diag.Errorf(b.Span, "limit", "buffer %q of %s would take %.0f bytes, and the limit is %d", b.Name, n.ID, c.bufferSize(n, b), MaxBufferSize))
		}
	}
	for i, program := range n.programs {
		layouts, found := n.def.Fit(i, program)
		n.layouts = append(n.layouts, layouts)
		faults.Add(found...)
		spec := &n.def.Passes[i]
		if g := c.groups(n, spec, program); max(g[0], g[1], g[2]) > MaxWorkgroups {
			faults.Add(diag.Errorf(spec.Span, "limit", "pass %q of %s would take %d workgroups on one axis, and the limit is %d",
				spec.Name, n.ID, max(g[0], g[1], g[2]), MaxWorkgroups))
		}
	}
	c.report(n, faults...)
	return faults == nil
}

// groups returns the workgroups that cover a pass's threads.
func (c *compiler) groups(n *node, spec *effects.Pass, program *shaders.Program) [3]int {
	groups, screen := [3]int{1, 1, 1}, [3]int{c.doc.Width, c.doc.Height, 1}
	for axis, d := range spec.Threads {
		size := max(program.Workgroup[axis], 1)
		groups[axis] = (d.Resolve(screen[axis], c.sizer(n)(d.Uniform)) + size - 1) / size
	}
	return groups
}

// feed gives a compute pass its threads, and a draw its vertex buffers and instances.
func (c *compiler) feed(n *node, spec *effects.Pass, layouts []shaders.VertexLayout, p *Pass) {
	if program := c.plan.Programs[p.Program]; program.Compute != "" {
		if spec.Threads != nil {
			p.Workgroups = c.groups(n, spec, program)
		}
		return
	}
	if spec.VertexBuffers == nil && spec.Instances == (effects.Count{}) {
		return
	}
	for i, b := range spec.VertexBuffers {
		p.VertexBuffers = append(p.VertexBuffers, VertexBuffer{c.member(n, b.BufferRef), layouts[i]})
	}
	p.Instances, p.InstancesBy = spec.Instances.Fixed, c.control(n, spec, spec.Instances.Uniform)
	switch {
	case spec.DrawMode == effects.DrawFullScreen:
		p.Vertices, p.Count = max(spec.Count.Fixed, 3), c.control(n, spec, spec.Count.Uniform)
	case spec.Count == effects.Count{} && spec.Instances != effects.Count{} && spec.DrawMode != effects.DrawTriangles:
		p.Vertices = p.CountScale // one point or billboard an instance
	}
	for i := range p.Targets {
		p.Targets[i].Overwrites = spec.Clear
	}
}

// Instances returns how many instances a pass draws in the current frame. It may be none.
func (v *Values) Instances(p *Pass) int {
	if n := v.current[p.InstancesBy].Or(float64(max(p.Instances, 1))); n >= 1 {
		return int(min(n, MaxVertices))
	}
	return 0
}
