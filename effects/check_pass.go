package effects

import (
	"math/bits"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// NotCrossRef is the code of the diagnostic for a name that refers to nothing of the kind needed.
const NotCrossRef = "not_cross_ref"

// CheckPass checks the pass with that index against its built program. It checks what the definition alone cannot show:
// whether the pass is a compute pass, and whether its buffers, textures and state suit the program. It returns the
// layouts of the vertex buffers.
func (d *Definition) CheckPass(index int, program *shaders.Program) ([]shaders.VertexLayout, diag.List) {
	c := passChecker{def: d, pass: &d.Passes[index], writes: map[BufferRef]bool{}}
	for _, frame := range d.Frames {
		for _, step := range frame.Init {
			if step.Index == index && program.Compute == "" {
				fault := diag.Errorf(step.Span, NotCrossRef,
					"frames.%s.init: %q draws, and init takes only passes that compute", frame.Name, c.pass.Name)
				c.faults.Add(fault.WithHint("move it to perform"))
			}
		}
	}
	c.checkPipeline(index, program)
	seeded := false
	for _, r := range program.Resources {
		if ref, ok := d.BufferFor(c.pass, r); ok && r.Kind == shaders.StorageBuffer {
			c.checkVariable(r, ref)
			seeded = seeded || r.Binding == 0 && r.Writes
		}
	}
	if c.pass.InitBuffer != "" && !seeded {
		const hint = "declare it as @group(0) @binding(0) var<storage, read_write>"
		c.fault(hint, "its shader does not write the buffer %q", c.pass.InitBuffer)
	}
	return c.vertexLayouts(program), c.faults
}

// passChecker collects the faults that CheckPass finds in one pass.
type passChecker struct {
	def    *Definition
	pass   *Pass
	writes map[BufferRef]bool // for each buffer that the pass uses, whether the pass writes it
	faults diag.List
}

func (c *passChecker) fault(hint, format string, args ...any) {
	c.report("buffer", hint, format, args...)
}

func (c *passChecker) report(code, hint, format string, args ...any) {
	d := diag.Errorf(c.pass.Span, code, format, args...).WithHint(hint)
	d.Message = "pass " + c.pass.Name + ": " + d.Message
	c.faults.Add(d)
}

// checkVariable checks that a buffer has the usage and the size that a shader's variable needs.
func (c *passChecker) checkVariable(r shaders.Resource, ref BufferRef) {
	b, _ := c.def.Buffer(ref.Buffer)
	need := StorageUsage
	if r.Uniform {
		need = UniformUsage
	}
	if b.Usage&need == 0 {
		usage := UsageNames()[bits.TrailingZeros8(uint8(need))]
		hint := `add "` + usage + `" to its usage`
		c.fault(hint, "%s is a var<%s>, and the buffer %q is not for that", r.Name, usage, b.Name)
	}
	if ref.Start%bindingAlignment != 0 {
		const message = "%s starts at byte %d of %q, which is no multiple of %d"
		c.fault("", message, r.Name, ref.Start, b.Name, bindingAlignment)
	}
	if ref.Start > 0 || ref.Length > 0 {
		c.checkRange(ref, r.Name, r.Size)
	} else if b.IsFixed() && b.Size < r.Size {
		c.fault("make the buffer larger", "%s takes %d bytes, and the buffer %q has %d", r.Name, r.Size, b.Name, b.Size)
	}
	c.recordUse(ref, r.Writes)
}

// recordUse records one use of a buffer. A pass may use a buffer twice only if both uses read it, or if
// both write ranges of it.
func (c *passChecker) recordUse(ref BufferRef, writes bool) {
	ranged := ref.Length > 0
	ref = BufferRef{Buffer: ref.Buffer, PoolOffset: ref.PoolOffset}
	if wrote, used := c.writes[ref]; used && (wrote != writes || writes && !ranged) {
		const hint = "give it pool: 2 and the two uses different pool offsets"
		c.fault(hint, "it uses the buffer %q twice, and writes it", ref.Buffer)
	}
	c.writes[ref] = writes
}

func (c *passChecker) vertexLayouts(program *shaders.Program) []shaders.VertexLayout {
	var declared []shaders.VertexLayout
	for _, b := range c.pass.VertexBuffers {
		c.recordUse(b.BufferRef, false)
		c.checkRange(b.BufferRef, "a vertex buffer", 0)
		declared = append(declared, b.Layout)
	}
	if declared != nil && program.Compute != "" {
		c.fault("use buffers instead", "it computes, so it takes no vertex buffers")
		return nil
	}
	layouts, err := program.VertexLayouts(declared)
	if err != nil {
		c.fault("", "%v", err)
	}
	c.checkCounts(layouts)
	return layouts
}
