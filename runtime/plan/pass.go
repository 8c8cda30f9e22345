package plan

import (
	"encoding/gob"
	"image"
	"iter"
	"slices"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// Pass is one piece of work for the GPU. It holds what is common to all kinds of pass, and Work holds the rest.
//
// Only the program of a Draw or a Dispatch has code. Any other program just describes its pass: its Resources are the
// textures and buffers that the pass uses, and its Uniforms are the values that the pass takes. So the planner follows
// reads, writes and slots in the same way for every kind.
type Pass struct {
	Node NodeIndex
	Name string
	Span diag.Span
	Work Work
	Schedule

	Program       ProgramID
	Bindings      []Binding // one for each of the program's Resources
	Uniforms      []SlotID  // one for each field of the program's uniform block
	UniformOffset int

	// After lists the passes that complete this one, such as those of a mip chain. They run each time that it does.
	After []Pass

	// These two are set only in a tuned plan.
	Shares  []Share // of the passes that are fused into this one, with its own last
	Unfused string  // why it is not fused into the passes that read it
}

// Schedule says in which frames a pass runs, and how many times.
type Schedule struct {
	Repeat        int
	RepeatBy      SlotID // if set, it gives the number of repeats
	RunIf, SkipIf []Predicate
	// Once is set for a pass that initialises a node. Of all passes with the same key, in this plan and in later ones,
	// only one runs, and only in one frame.
	Once StateKey
	// ResetBy lists the slots whose change makes such a pass run again.
	ResetBy []SlotID
	// Optional is set if no output needs the pass, and only an optional Watchpoint does.
	Optional bool
	// InSpan, if set, is a switch that is on while the span of the node calls for the pass. Unlike a condition it
	// leaves no state.
	InSpan SlotID
	// NeededIn, if set, lists the InSpan of each pass that uses the result. The outputs need the pass only while one
	// of those is on.
	NeededIn []SlotID

	// These two are set only in a tuned plan.
	Still     bool // it draws the same in every frame, so it runs only in the first
	Thumbnail bool // it serves only the watchpoint just after it, and runs only when that is looked at
}

// Conditional reports whether there may be frames in which the pass does not run.
func (s *Schedule) Conditional() bool { return len(s.RunIf)+len(s.SkipIf) > 0 || !s.Once.IsZero() }

// Predicate is a test that holds while a slot has a value.
type Predicate struct {
	Slot   SlotID
	Equals effects.Value
}

// Work is the part of a pass that depends on its kind. It is a *Draw, a *Dispatch, a *BufferWrite, a *BufferCopy,
// a *TextureCopy or a *GoCall.
type Work interface{ isWork() }

// Draw runs a vertex shader and a fragment shader.
type Draw struct {
	Targets    []Target
	Raster     effects.Raster
	Depth      *DepthTarget
	Viewport   Viewport        // the zero Viewport is the whole target
	DepthRange [2]float64      // the zero value is from 0 to 1
	Scissor    image.Rectangle // the zero Rectangle is the whole target

	BlendConstant    [4]float64
	StencilReference uint8

	// Continues is set if the step before this one draws to the same attachments, and Continued if the next step does.
	// Such draws write the same side of a pair. Joins says that the next can also be in the same render pass.
	Continues, Continued, Joins bool

	Vertices   int
	Count      SlotID // while its value is positive, that times CountScale replaces Vertices
	CountScale int

	VertexBuffers []VertexBuffer
	Instances     int    // 0 draws one instance
	InstancesBy   SlotID // if set, it replaces Instances

	First, BaseVertex, FirstInstance int

	Indices  *IndexBuffer // if set, Vertices and First count indices
	Indirect *Binding     // if set, the buffer gives all the counts
}

// IsPlain reports whether the draw has no state that sets it apart from one which fills its targets with new pixels.
func (d *Draw) IsPlain() bool {
	hasState := func(t Target) bool {
		return t.Blend != effects.Blend{} || t.WriteMask != "" || t.Layer != 0 || t.ClearValue != [4]float64{}
	}
	return d.Raster == effects.Raster{} && d.Depth == nil && d.Viewport == Viewport{} && d.Scissor.Empty() &&
		!d.Continues && !d.Continued && d.Indices == nil && d.Indirect == nil && d.First == 0 &&
		!slices.ContainsFunc(d.Targets, hasState)
}

// coversTargets reports whether a pass is a plain draw of the one triangle that covers its targets.
func (p *Pass) coversTargets() bool {
	draw, ok := p.Work.(*Draw)
	return ok && len(draw.Targets) > 0 && draw.Vertices == fullScreenVertices && draw.Count == 0 && draw.IsPlain()
}

// fullScreenVertices is the number of vertices in the one triangle that covers a target.
const fullScreenVertices = 3

func (d *Draw) instanced() bool { return d.Instances > 0 || d.InstancesBy != 0 }

// Dispatch runs a compute shader.
type Dispatch struct {
	Workgroups [3]int
	Indirect   *Binding // if set, the buffer gives the workgroups
}

// BufferWrite copies the pass's uniforms into its one buffer. It is one write of an effect's queue.
type BufferWrite struct {
	Offset int // in bytes
	Size   int // in bytes; 0 for as many as the values have
}

// BufferCopy copies the pass's first buffer over its second.
type BufferCopy struct {
	Size int // in bytes; 0 for all of the first
}

// TextureCopy copies texels from the pass's first resource to its second. One of the two may be a buffer.
type TextureCopy struct {
	From, To    [3]int // the origins in the textures
	Size        [3]int
	BytesPerRow int // in the buffer
}

// GoCall runs the passes of an effect that is written in Go, over a copy of its input.
type GoCall struct {
	Targets  [1]Target
	Geometry int  // the same number for all calls that receive the same geometry, and 0 for none
	Stateful bool // the effect has state of its own
}

// These are the first two Bindings of a GoCall. The rest are the node's ports.
const (
	GoPicture = iota
	GoGeometry
)

func (*Draw) isWork()        {}
func (*Dispatch) isWork()    {}
func (*BufferWrite) isWork() {}
func (*BufferCopy) isWork()  {}
func (*TextureCopy) isWork() {}
func (*GoCall) isWork()      {}

// everyWork returns one Work of each kind.
func everyWork() []Work {
	return []Work{&Draw{}, &Dispatch{}, &BufferWrite{}, &BufferCopy{}, &TextureCopy{}, &GoCall{}}
}

func init() {
	// Plans are sent to the engine with gob, which writes the name with each value. So the names are short.
	for i, work := range everyWork() {
		gob.RegisterName("work"+strconv.Itoa(i), work)
	}
}

// HasShader reports whether the pass's program has code.
func (p *Pass) HasShader() bool {
	switch p.Work.(type) {
	case *Draw, *Dispatch:
		return true
	}
	return false
}

// Targets returns the colour attachments of the pass, if it is of a kind that has them.
func (p *Pass) Targets() []Target {
	switch work := p.Work.(type) {
	case *Draw:
		return work.Targets
	case *GoCall:
		return work.Targets[:]
	}
	return nil
}

// Steps yields the pass, and then the passes that complete it.
func (p *Pass) Steps() iter.Seq[*Pass] {
	return func(yield func(*Pass) bool) {
		if !yield(p) {
			return
		}
		for i := range p.After {
			if !yield(&p.After[i]) {
				return
			}
		}
	}
}

// Share is one node's part in the cost of a pass.
type Share struct {
	Node     NodeIndex
	Fraction float64 // an estimate
}

// CostShares returns the nodes that the pass's time counts towards. The time of a thumbnail counts towards none.
func (p *Pass) CostShares() []Share {
	switch {
	case p.Thumbnail:
		return nil
	case p.Shares == nil:
		return []Share{{p.Node, 1}}
	}
	return p.Shares
}

// AllLevels is the Binding.Level that offers a texture's whole mip chain.
const AllLevels = -1

// Binding is what a pass binds to one resource. The resource's kind says which fields apply.
type Binding struct {
	Texture    TextureID
	Level      int
	Overwrites bool // the pass stores to every texel of the storage texture
	Age        int  // for a texture with a History, how many frames ago it was written
	// View narrows what is bound. A Level other than AllLevels takes the place of its levels.
	View effects.View

	Linear  bool // the sampler's filter
	Wrap    effects.Wrap
	Sampler *effects.SamplerState // if set, it takes the place of Linear and Wrap

	Buffer        BufferID
	PoolOffset    int // selects the member of the buffer's pool
	Start, Length int // in bytes; a Length of 0 is all the rest
}

// Part returns the part of its texture that the binding refers to.
func (b *Binding) Part() effects.View {
	view := b.View
	if b.Level != AllLevels {
		view.Level = b.Level
		view.Levels = 1
	}
	return view
}

// IndexBuffer is the buffer that holds a draw's indices.
type IndexBuffer struct {
	Binding
	Short bool // each index has 16 bits, and not 32
}

// VertexBuffer is a buffer that a draw's vertex stage reads.
type VertexBuffer struct {
	Binding
	Layout shaders.VertexLayout
}

// Target is a colour attachment. If the texture is a pair, level 0 is written to its back and other levels to its
// front.
type Target struct {
	Name         string // the effect's name for the texture
	Texture      TextureID
	Level, Layer int
	Clear        bool
	ClearValue   [4]float64
	Overwrites   bool // no pixel of the result depends on the earlier contents
	Blend        effects.Blend
	WriteMask    string // as in effects.Target

	// If Resolves is set, the draw goes to the multisampled texture Samples, which is then resolved into Texture. Clear
	// applies to Samples.
	Resolves bool
	Samples  TextureID
}

// DepthTarget is the depth and stencil attachment of a draw.
type DepthTarget struct {
	Name                string // the effect's name for the texture; "" if only this render pass uses it
	Texture             TextureID
	Level, Layer        int
	Clear, ClearStencil bool
	ClearValue          float64
	StencilValue        uint8
	Overwrites          bool // all that the format holds is cleared
	ReadOnly            bool // the draw also samples the texture
}

// Viewport is a box in pixels.
type Viewport struct{ X, Y, Width, Height float32 }
