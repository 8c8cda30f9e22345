package shaders

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// Attribute is one input of a vertex stage.
type Attribute struct {
	Location int
	Format   string // one of VertexFormats
	Offset   int    // in bytes, within a VertexLayout
}

// VertexLayout says how a vertex stage reads one buffer.
type VertexLayout struct {
	Stride      int  // in bytes
	PerInstance bool // it steps once an instance, and not once a vertex
	Attributes  []Attribute
}

// VertexFormats lists WebGPU's vertex formats.
func VertexFormats() []string {
	var formats []string
	for _, kind := range []string{"float32", "sint32", "uint32"} {
		formats = append(formats, kind, kind+"x2", kind+"x3", kind+"x4")
	}
	for kind := range strings.FieldsSeq("float16 unorm8 snorm8 uint8 sint8 unorm16 snorm16 uint16 sint16") {
		formats = append(formats, kind+"x2", kind+"x4")
	}
	return formats
}

// size returns the bytes of an attribute, which its format spells out.
func (a Attribute) size() int {
	bits, count, _ := strings.Cut(strings.TrimLeft(a.Format, "afilmnorstu"), "x")
	b, _ := strconv.Atoi(bits)
	n, _ := strconv.Atoi(count)
	return b / 8 * max(n, 1)
}

// attributes records the inputs of the vertex stage, in the order of their locations.
func (b *builder) attributes() {
	for _, in := range inputs(b.shader.Vertex) {
		if !b.opts.VertexBuffers {
			const message = "the pass has no vertex buffers, so its vertex stage cannot take a @location"
			b.errorf(in.pos, ir.CodeInterface, message)
			b.hint("give it vertexBuffers, or use @builtin(vertex_index)")
		}
		format := map[ir.Kind]string{ir.F32: "float32", ir.I32: "sint32", ir.U32: "uint32"}[in.typ.Leaf()]
		if n := in.typ.Width(); n > 1 {
			format += "x" + strconv.Itoa(n)
		}
		b.program.Attributes = append(b.program.Attributes, Attribute{Location: in.io.Location, Format: format})
	}
	slices.SortFunc(b.program.Attributes, func(a, b Attribute) int { return a.Location - b.Location })
}

// VertexLayouts completes the layouts of a draw's vertex buffers. The inputs that no layout names are given to the
// layouts that name no input. If there is one such layout it takes them all, laid out as the members of a WGSL
// struct. Otherwise each takes one.
func (p *Program) VertexLayouts(stated []VertexLayout) ([]VertexLayout, error) {
	layouts := slices.Clone(stated)
	rest := slices.Clone(p.Attributes)
	var open []*VertexLayout // those that name no input
	for i := range layouts {
		l := &layouts[i]
		if len(l.Attributes) == 0 {
			open = append(open, l)
		}
		for _, a := range l.Attributes {
			rest = slices.DeleteFunc(rest, func(in Attribute) bool { return in.Location == a.Location })
		}
	}
	switch {
	case len(open) == 0 && len(rest) > 0:
		return nil, fmt.Errorf("no vertex buffer gives @location(%d)", rest[0].Location)
	case len(open) == 1 && len(rest) > 0:
		open[0].pack(rest)
	case len(open) == len(rest):
		for i, l := range open {
			l.pack(rest[i : i+1])
		}
	default:
		const message = "the vertex stage has %d inputs for the %d vertex buffers that state no attributes"
		return nil, fmt.Errorf(message, len(rest), len(open))
	}
	for i := range layouts {
		l := &layouts[i]
		end := 0
		for _, a := range l.Attributes {
			end = max(end, a.Offset+a.size())
		}
		if l.Stride == 0 {
			l.Stride = ir.RoundUp(end, 4)
		} else if l.Stride < end {
			const message = "the attributes of vertex buffer %d take %d bytes, and its stride is %d"
			return nil, fmt.Errorf(message, i, end, l.Stride)
		}
	}
	return layouts, nil
}

// pack lays inputs out as WGSL does the members of a struct, so that a compute pass can fill an array of it.
func (l *VertexLayout) pack(inputs []Attribute) {
	end := 0
	widest := 4
	for _, a := range inputs {
		align := a.size()
		if align == 12 {
			align = 16
		}
		a.Offset = ir.RoundUp(end, align)
		end = a.Offset + a.size()
		widest = max(widest, align)
		l.Attributes = append(l.Attributes, a)
	}
	if l.Stride == 0 {
		l.Stride = ir.RoundUp(end, widest)
	}
}
