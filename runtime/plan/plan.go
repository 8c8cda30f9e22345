// Package plan turns a flat graph (see package flat) into the passes that draw it. A plan is plain data. It is
// deterministic, it can be printed and tested without a GPU, and it can be sent to the engine's process.
//
// Planning declares what each pass reads and writes. Those declarations decide which passes are culled, which
// textures keep their contents between frames, and which textures share memory. [Planner.CompileGraph] lists the steps.
package plan

import (
	"image"
	"iter"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// These limits are far above real use. A graph or a node that passes one is refused.
const (
	MaxTextureSize = 16384    // pixels a side
	MaxVolumeSize  = 2048     // texels a side of a 3D texture
	MaxMemory      = 16 << 30 // bytes of textures and buffers
	MaxBufferSize  = 1 << 30  // bytes of one buffer
	MaxWorkgroups  = 65535    // on each axis
	MaxPasses      = 50_000
)

// A uniform that asks for more repeats or vertices than these gets this many.
const (
	MaxRepeat   = 1024
	MaxVertices = 1 << 28
)

// Plan is everything that the engine needs to draw a graph.
type Plan struct {
	Nodes    []Node
	Programs []*shaders.Program
	Textures []Texture
	Buffers  []Buffer
	Slots    []Slot
	Passes   []Pass // in execution order

	Linking

	Outputs []Output
	// Watchpoints has the signals of the outputs' nodes and of the watched nodes.
	Watchpoints []Watchpoint

	// Idle holds the nodes that do no work in this plan, such as those that are bypassed or unwired.
	// The engine keeps their state for when they work again.
	Idle map[flat.Path]bool
	// Visited lists the nodes of the document that the plan depends on. See Changes.
	Visited []graph.NodeID

	UniformSize int  // the bytes of the one buffer that holds the uniforms of all passes
	Stateful    bool // an output depends on earlier frames, so those must be drawn first
	// Simulates is set if an output builds on earlier frames. A plan that merely keeps what a pass drew before it
	// was skipped is Stateful, but does not simulate.
	Simulates bool
	// HiddenState is set if some of that state is in scripts or in Go code, where no checkpoint can save it.
	HiddenState bool
	Tuned       bool // the programs have values built in; see Tuning

	Tone   SlotID   // see Values.Tone
	Jitter []SlotID // one for each size of node, and none without Options.Jitter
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

// Node is a node of the flat graph, as the engine needs it.
type Node struct {
	Path     flat.Path
	Effect   effects.ID
	Span     diag.Span // of the effect's definition
	Size     image.Point
	Timebase flat.Timebase
	Layout   Layout
	File     image.Point    // the size of the file that it places, if it places one
	Optional bool           // no output needs it
	Active   graph.Interval // its span
	InSpan   SlotID         // the switch that is on inside its span; 0 if it has none
	Branch   *Branch        // nil unless it sets the clock of the nodes before it
	Switch   *Switch        // nil unless it is a Switch
	Launch   *Launch        // nil unless it sets the clock of an input of a Switch
	// ShownBy lists the nearest inputs of Switches through which it is seen. It is nil if it is seen without them.
	ShownBy []Launch
	// Hooks is the definition, without its shaders, if the effect has JavaScript to run.
	Hooks   *effects.Definition
	Params  []SlotID // the slots of its parameters, in declared order
	Results []SlotID // the slots that its onUpdate hook fills
	Text    *Feed    // the feed that draws its text, if it has any
}

// Output is a picture that the plan renders.
type Output struct {
	Picture  Watchpoint
	Size     image.Point
	Timebase flat.Timebase
}

// MainOutput returns the output that is exported, and that the viewer shows unless it is given another node.
func (p *Plan) MainOutput() *Output { return &p.Outputs[0] }

// Watchpoint is a place in a plan where one of a node's signals can be looked at.
type Watchpoint struct {
	Node    flat.Path
	Signal  effects.Signal // a picture, a volume or geometry
	Primary bool           // it is the signal that the node chiefly makes, which its thumbnail shows
	Texture TextureID
	// At is the number of passes that have run when the signal is complete. The next pass may reuse its texture.
	At       int
	Optional bool // it needs passes that no output needs
}

// allWatchpoints yields the watchpoints of the outputs, and then the others.
func (p *Plan) allWatchpoints() iter.Seq[*Watchpoint] {
	return func(yield func(*Watchpoint) bool) {
		for i := range p.Outputs {
			if !yield(&p.Outputs[i].Picture) {
				return
			}
		}
		for i := range p.Watchpoints {
			if !yield(&p.Watchpoints[i]) {
				return
			}
		}
	}
}
