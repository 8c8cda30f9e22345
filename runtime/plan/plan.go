// Package plan turns a document into the passes that draw it. A plan is plain data: it is
// deterministic, can be printed and tested without a GPU, and crosses to the engine's process.
//
// Planning declares what each pass reads and writes. What is culled, what keeps its contents
// between frames and which textures share memory all follow from those declarations.
package plan

import (
	"iter"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// Limits, far above real use. A document past one is refused.
const (
	MaxTextureSize = 16384    // pixels a side
	MaxVolumeSize  = 2048     // texels a side of a 3D texture
	MaxMemory      = 16 << 30 // bytes of textures and buffers
	MaxPasses      = 50_000
	MaxRepeat      = 1024    // a larger value of a repeat's uniform counts as this
	MaxVertices    = 1 << 28 // likewise, for a count's uniform
)

// Plan is everything the engine needs to draw a document.
type Plan struct {
	Width, Height int
	Loop          float64 // seconds

	Nodes    []Node
	Programs []*shaders.Program
	Textures []Texture
	Buffers  []Buffer
	Slots    []Slot
	Passes   []Pass // in execution order
	Taps     []Tap  // the first is the document's picture
	// Idle holds the document's nodes that do no work in this plan, such as those that are bypassed or unwired.
	Idle map[graph.NodeID]bool

	UniformSize int // bytes in the one buffer that holds every pass's uniforms
	// Stateful is set when the output depends on earlier frames, so that they must be drawn first.
	Stateful bool

	Tone   SlotID // see Values.Tone
	Jitter SlotID // 0 without Options.Jitter

	// Tuned is set when resting values are built into the programs: see Tuning.
	Tuned bool
}

// Indices into a plan's lists.
type (
	// NodeIndex is an index into Plan.Nodes.
	NodeIndex int
	// ProgramID is an index into Plan.Programs.
	ProgramID int
	// TextureID is an index into Plan.Textures.
	TextureID int
	// BufferID is an index into Plan.Buffers.
	BufferID int
	// SlotID is an index into Plan.Slots. The zero SlotID holds no value.
	SlotID int
)

// Node is a node of the document that takes part in the plan.
type Node struct {
	ID     graph.NodeID
	Effect effects.ID
	Span   diag.Span // of the effect's definition
	// Hooks is the definition, without its shaders, if the effect has JavaScript to run.
	Hooks *effects.Definition
	// Params are the slots of its parameters, in declared order. Results are those that onUpdate fills.
	Params, Results []SlotID
	// Text is the feed that draws its text, if it has any.
	Text *Feed
}

// TextureDesc is what makes two textures interchangeable.
type TextureDesc struct {
	Width, Height int
	Depth         int // 0 for a 2D texture
	Format        string
	Levels        int  // mip levels, at least 1
	Storage       bool // a shader writes it as a storage texture
}

// Lifetime says how long a texture's contents last, and how its two buffers turn if it has two.
type Lifetime uint8

// The lifetimes.
const (
	// Transient contents are overwritten before they are read in each frame, so the memory is shared.
	Transient Lifetime = iota
	// Kept contents last from frame to frame.
	Kept
	// Carried is a pair: passes read the front and write the back, and each write swaps them.
	Carried
	// Alternating is like Carried within a frame, but starts the next frame swapped from how it
	// started this one, or from how a repeated pass left it.
	Alternating
	// Delayed is a pair that swaps only between frames.
	Delayed
)

// IsPair reports whether a texture of this lifetime has two buffers.
func (l Lifetime) IsPair() bool { return l >= Carried }

func (l Lifetime) String() string {
	return [...]string{"transient", "kept", "carried", "alternating", "delayed"}[l]
}

// Texture is one texture, or pair of them, that the engine holds.
type Texture struct {
	TextureDesc
	Lifetime Lifetime
	// Key identifies contents that outlast a frame, so that they also outlast the plan.
	Key      string
	Written  bool      // passes change contents that outlast the frame
	Resample bool      // on a change of size, stretch the old contents instead of starting empty
	Texels   []float32 // if set, fixed contents for an rgba32float texture
	Feed     *Feed     // if set, the host fills it
}

// TextureKey returns the Key of one of a node's own textures.
func TextureKey(node graph.NodeID, name string) string { return string(node) + "/" + name }

// Rests reports whether a Key, or a pass's Once, is that of an idle node. What it names is kept for when the node works again.
func (p *Plan) Rests(key string) bool {
	node, _, _ := strings.Cut(key, "/")
	return p.Idle[graph.NodeID(node)]
}

// Buffer is memory that passes use as storage, uniforms or vertices.
type Buffer struct {
	Size int
	Key  string // "" for scratch space that no later pass reads
	Pool int    // how many copies take turns, a frame each; 0 if the effect does not declare it
	// Transient is set if each frame writes what it reads of the buffer.
	Transient bool
}

// Pass is one draw or dispatch.
type Pass struct {
	Kind    PassKind
	Node    NodeIndex
	Name    string
	Span    diag.Span
	Program ProgramID

	Bindings      []Binding // one for each of the program's Resources
	UniformOffset int
	Uniforms      []SlotID // one for each Field of the program's uniform block

	Targets    []Target
	Raster     Raster
	Depth      TextureID // counts if Raster.DepthTest
	Viewport   Viewport  // the zero Viewport is the whole target
	Vertices   int
	Count      SlotID // while positive, gives Vertices in units of CountScale
	CountScale int
	Workgroups [3]int

	VertexBuffers []VertexBuffer
	Instances     int    // 0 draws one
	InstancesBy   SlotID // if set, gives Instances

	Repeat        int
	RepeatBy      SlotID
	RunIf, SkipIf []Predicate
	// Once is set for an init, and identifies it from plan to plan. Of the passes that share it, one runs, in one frame.
	Once string
	// After are passes that complete this one, such as a mip chain. They run each time that it does.
	After []Pass
	// Optional is set when the output does not need the pass, and only an optional Tap does.
	Optional bool

	// Of a GoPass:
	Geometry int  // the same for passes that receive the same geometry; 0 for none
	Stateful bool // it has state of its own

	// Of a tuned plan:
	Still   bool    // it draws the same in every frame, so it runs only in the first
	Glimpse bool    // it serves only the tap just after it, and runs only when that is looked at
	Shares  []Share // the passes whose work it does, itself last
	Unfused string  // why it is not part of the pass that reads it
}

// Share is one node's part in a fused pass.
type Share struct {
	Node     NodeIndex
	Fraction float64 // of the pass's cost, as estimated
}

// Sharers returns the nodes that a pass's time is to be put down to. A glimpse's is nobody's.
func (p *Pass) Sharers() []Share {
	switch {
	case p.Glimpse:
		return nil
	case p.Shares == nil:
		return []Share{{p.Node, 1}}
	}
	return p.Shares
}

// Steps yields the pass and then those that complete it.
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

// AllLevels is the Binding.Level that offers a texture's whole mip chain.
const AllLevels = -1

// Binding is what a pass binds to one resource. The resource's kind says which fields count.
type Binding struct {
	Texture TextureID
	Level   int
	Buffer  BufferID
	Linear  bool // a sampler's filter

	Overwrites bool // every texel of a storage texture is stored to
	PoolOffset int  // which member of the buffer's pool
	Offset     int  // where in the buffer a QueuePass writes
}

// Target is a colour attachment. A pass writes level 0 of a pair's back, and other levels of its front.
type Target struct {
	Name       string // as the effect calls the texture
	Texture    TextureID
	Level      int
	Clear      bool
	Overwrites bool // no pixel of the result depends on what was there
}

// Raster is the fixed-function state of a draw.
type Raster struct {
	Points    bool
	DepthTest bool // also culls back faces; front faces are clockwise
	Blend     effects.Blend
}

// Viewport is a box in pixels.
type Viewport struct{ X, Y, Width, Height float32 }

// Predicate holds while a slot has a value.
type Predicate struct {
	Slot   SlotID
	Equals effects.Value
}

// Tap is a place where one of a node's signals can be looked at.
type Tap struct {
	Node    graph.NodeID
	Signal  effects.Signal // a picture, a volume or geometry
	Chief   bool           // it is what the node is for, and what its thumbnail shows
	Texture TextureID
	// At is the number of passes that have run when the picture is complete. The next may reuse its texture.
	At       int
	Optional bool // the optional passes must run for it
}
