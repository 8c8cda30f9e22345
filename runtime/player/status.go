package player

import (
	"image"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/stage"
	"github.com/weft/weft/runtime/view"
)

// Status is what a player has to show. Its pictures are opaque, with a checkerboard under any
// transparency, and nothing in it is modified once published.
type Status struct {
	Picture    *image.RGBA // nil until the project's first frame
	Thumbnails map[graph.NodeID]*image.RGBA
	Compared   *image.RGBA                    // of Request.Viewer.Compare
	Scope      *image.RGBA                    // of Request.Viewer.Scope; nil without one
	Pixel      [4]float32                     // at Request.Viewer.Probe, premultiplied and unclipped
	Probed     view.Probe                     // the Request.Viewer.Probe that Pixel answers
	ProbedNode graph.NodeID                   // and its Request.Viewer.Node
	Signals    []effects.Signal               // those that the viewed node has
	Inspected  []PassReport                   // of Request.Passes.Node
	Costs      map[graph.NodeID]time.Duration // on the GPU; nil if the adapter cannot tell

	Outputs      map[stage.OutputID]*image.RGBA // of the outputs that have no window and no sender
	WindowFaults map[gpu.Window]string          // why the engine cannot draw to an output's window

	// Moving is the value in this frame of each parameter that is driven or is morphing, for its control to show.
	Moving     map[Param]effects.Value
	Morphing   bool
	MorphWaits bool                            // The morph has not reached the beat on which it starts.
	Switches   map[graph.NodeID]plan.Selection // what each Switch shows

	ReadsPointer bool // an effect follows Request.Pointer

	Problems diag.List // faults in the document, its effects and their shaders, each with its Node
	Printed  []Printed // the last lines that scripts have printed; new ones may come with no call of changed

	// Layouts has the size and the place of each node that runs, by its path in the project.
	Layouts map[graph.NodeID]NodeLayout
	// ClipLengths has the length in seconds of each node's video, once that is known.
	ClipLengths map[graph.NodeID]float64
	Caching     bool         // see Player.Cache
	Cached      []FrameRange // the frames whose pictures are cached, in order
	// Simulating is how many frames a simulation has yet to run before the picture is that of Frame.
	Simulating int

	Playing   bool
	Frame     int           // the playhead, at the project's frame rate
	FrameTime time.Duration // smoothed time to draw and read back a frame
	Passes    int
	Memory    int64  // bytes of texture
	Adapter   string // "" until the engine has opened one
	EnginePID int    // of the process that draws

	Err error // set when nothing can be drawn at all, as on a machine with no adapter

	project int // the Request.Project that the rest describes
}

// forProject returns the status without what describes any other project. The outputs keep their pictures, so that an
// audience never sees a blank screen.
func (s Status) forProject(project int) Status {
	if s.project == project {
		return s
	}
	return Status{
		project:      project,
		Outputs:      s.Outputs,
		WindowFaults: s.WindowFaults,
		Adapter:      s.Adapter,
		EnginePID:    s.EnginePID,
	}
}

// NodeLayout says how large a node's picture is, and where it lies.
type NodeLayout struct {
	plan.Layout
	File image.Point // the size of the file that the node places, if it places one
}

// FrameRange is a run of frames, which includes First and not End.
type FrameRange struct{ First, End int }

// Param names a parameter of a node.
type Param struct {
	Node graph.NodeID
	Name string
}

// PassReport is one pass of an inspected node.
type PassReport struct {
	Name     string
	Time     time.Duration // on the GPU, with its repeats
	Inputs   []TextureReport
	Outputs  []TextureReport
	Buffers  []BufferReport
	Uniforms []UniformReport
}

// TextureReport is a texture as a pass finds or leaves it.
type TextureReport struct {
	Name          string
	Width, Height int
	Format        string
	// Picture has NaN in magenta and infinity in cyan, however few texels hold them.
	// It is nil for a 3D or integer texture.
	Picture *image.RGBA
	Texel   *[4]float32 // at Request.Passes.Probe; nil without that, or without a Picture
}

// UniformReport is a value that a pass reads. Its Value is unset if nothing supplies it.
type UniformReport struct {
	Name  string
	Value effects.Value
}
