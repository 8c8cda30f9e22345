package effects

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// SceneParam is the parameter that selects one of a definition's frames. Its value is the index, from 0.
const SceneParam = "scene"

// Buffer is a block of GPU memory that an effect declares. It keeps its contents from frame to frame.
type Buffer struct {
	Name     string
	Span     diag.Span
	Size     int    // in bytes, before it is multiplied as Per and PerPixel say
	Per      string // if set, the uniform that Size is multiplied by
	PerPixel bool   // Size is multiplied by the pixels of the render
	Usage    Usage
	// Transient is the author's promise that each frame writes the buffer before it reads it. The buffer then holds
	// no state from earlier frames.
	Transient bool
	Pool      int    // the number of copies, which are used in turn; at least 1
	Contents  string // the bytes with which each copy starts; the rest are zeros
}

// Usage is a set of the ways in which a buffer may be used.
type Usage uint8

// The usages.
const (
	StorageUsage Usage = 1 << iota
	UniformUsage
	VertexUsage
	CopyDstUsage
	CopySrcUsage
	IndexUsage
	IndirectUsage
)

// UsageNames returns the names of the usages, from the lowest bit.
func UsageNames() []string {
	return []string{"storage", "uniform", "vertex", "copy-dst", "copy-src", "index", "indirect"}
}

// BufferRef names one member of a buffer's pool. The member at offset 1 in one frame is at offset 0 in the next.
type BufferRef struct {
	Buffer     string
	PoolOffset int
	// Start and Length select a range of bytes, where a Length of 0 is all the rest. A Write has its own Offset.
	Start, Length int
}

// BufferBinding gives a shader's variable a declared buffer.
type BufferBinding struct {
	Variable string
	BufferRef
}

// VertexBuffer is an input of a draw's vertex stage. Whatever its layout leaves out is derived from the shader.
type VertexBuffer struct {
	BufferRef
	Layout shaders.VertexLayout
}

// Queue is a named list of writes to buffers, and of copies that follow them.
type Queue struct {
	Name   string
	Writes []Write
	Copies []Copy
}

// QueueInputs is the Write.From that gives four floats: time, width, height and aspect.
const QueueInputs = "inputs"

// Write puts numbers into a buffer, four bytes each. If it has a Length, the value that From names is cut to that
// or padded with zeros.
type Write struct {
	Span diag.Span
	BufferRef
	Offset int // in bytes
	Type   shaders.Scalar
	Data   []float64
	From   string // if there is no Data: QueueInputs, a uniform, or a name that onUpdate returns
}

// Schedule is one entry of a definition's frames. It lists what runs while SceneParam selects it.
type Schedule struct {
	Name  string
	Setup []Step // these run at the start of every frame, and so before Init
	Init  []Step // these run only once in the life of the node
	Steps []Step // the steps of the list "before", followed by those of "perform"
}

// Step is one entry of a schedule.
type Step struct {
	Span  diag.Span
	Queue bool // if set, Index refers to Definition.Queues; otherwise it refers to Definition.Passes
	Index int
}

// IsFixed reports whether the buffer's size is just Size, and depends on no uniform or resolution.
func (b *Buffer) IsFixed() bool { return b.Per == "" && !b.PerPixel }

// Buffer returns the declared buffer with that name.
func (d *Definition) Buffer(name string) (*Buffer, bool) {
	return find(d.Buffers, func(b *Buffer) bool { return b.Name == name })
}

// Schedules returns the effect's frames, or else one that runs its passes in order.
func (d *Definition) Schedules() []Schedule {
	if len(d.Frames) > 0 {
		return d.Frames
	}
	var all Schedule
	for i := range d.Passes {
		if !d.Passes[i].Continues {
			all.Steps = append(all.Steps, Step{Span: d.Passes[i].Span, Index: i})
		}
	}
	return []Schedule{all}
}

// BufferFor returns the declared buffer that a shader's variable is bound to. That is the buffer that the pass
// initialises (see Pass.InitBuffer), the buffer that the pass maps the variable to, or the buffer of the same name.
func (d *Definition) BufferFor(pass *Pass, r shaders.Resource) (BufferRef, bool) {
	if pass.InitBuffer != "" && r.Binding == 0 {
		return BufferRef{Buffer: pass.InitBuffer}, true
	}
	if b, ok := find(pass.Buffers, func(b *BufferBinding) bool { return b.Variable == r.Name }); ok {
		return b.BufferRef, true
	}
	_, ok := d.Buffer(r.Name)
	return BufferRef{Buffer: r.Name}, ok
}

// bufferNames lists the shader variables that would be bound to a declared buffer.
func (d *Definition) bufferNames(pass *Pass) []string {
	var names []string
	for _, b := range pass.Buffers {
		names = append(names, b.Variable)
	}
	for _, b := range d.Buffers {
		names = append(names, b.Name)
	}
	return names
}
