package effects

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// SceneParam is the parameter that picks among several frames. Its value counts them from 0.
const SceneParam = "scene"

// Buffer is a block of GPU memory that an effect declares. It starts as zeros and keeps its contents.
type Buffer struct {
	Name     string
	Span     diag.Span
	Size     int    // in bytes; with Per, for each unit of that
	Per      string // if set, the uniform that Size is multiplied by
	PerPixel bool   // Size is multiplied by the pixels of the render
	Usage    Usage
	// Transient is the author's word that each frame writes what it reads of the buffer, so that it is no state.
	Transient bool
	Pool      int // how many copies take turns; at least 1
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
)

// UsageNames returns the names of the usages, from the lowest bit.
func UsageNames() []string { return []string{"storage", "uniform", "vertex", "copy-dst", "copy-src"} }

// BufferRef names one member of a buffer's pool. The member at offset 1 in one frame is at offset 0 in the next.
type BufferRef struct {
	Buffer     string
	PoolOffset int
}

// BufferBinding gives a shader's variable a declared buffer.
type BufferBinding struct {
	Variable string
	BufferRef
}

// VertexBuffer feeds a draw's vertex stage. What its layout leaves out comes from the shader.
type VertexBuffer struct {
	BufferRef
	Layout shaders.VertexLayout
}

// Queue is a named list of writes to buffers.
type Queue struct {
	Name   string
	Writes []Write
}

// QueueInputs is the Write.From that gives four floats: time, width, height and aspect.
const QueueInputs = "inputs"

// Write puts numbers into a buffer, four bytes each.
type Write struct {
	Span diag.Span
	BufferRef
	Offset int // in bytes
	Type   shaders.Scalar
	Data   []float64
	From   string // if there is no Data: QueueInputs, a uniform, or a name that onUpdate returns
}

// Schedule is one entry of a definition's frames: a scene.
type Schedule struct {
	Name  string
	Init  []Step // run once for as long as the node lives
	Steps []Step // those of before and then those of perform
}

// Step is one entry of a schedule.
type Step struct {
	Span  diag.Span
	Queue bool // Index is into Definition.Queues, and not into Definition.Passes
	Index int
}

// IsFixed reports whether Size is the whole size.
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
		all.Steps = append(all.Steps, Step{Span: d.Passes[i].Span, Index: i})
	}
	return []Schedule{all}
}

// BufferFor returns the declared buffer that a shader's variable is bound to: the one that an init
// seeds, the one that the pass maps it to, or the one of its own name.
func (d *Definition) BufferFor(pass *Pass, r shaders.Resource) (BufferRef, bool) {
	if pass.Seeds != "" && r.Binding == 0 {
		return BufferRef{Buffer: pass.Seeds}, true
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
