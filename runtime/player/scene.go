package player

import (
	"image"
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
)

// FPS is the rate at which a player counts frames.
const FPS = 60

// Scene is what a player should show.
type Scene struct {
	Doc     *graph.Document
	Catalog *effects.Catalog
	// FileChanges counts changes to the files that Doc names. With each new count they are looked at again.
	FileChanges int

	View     graph.NodeID // the node in the viewer; "" for the document's output
	ViewSize image.Point  // the pixels that its picture is read back at; zero for no picture

	Signal  effects.Signal // the node's volume or geometry, if it has one, instead of what it chiefly makes
	Look    engine.Look    // the part and the channel that are shown
	Compare graph.NodeID   // if set, a second node to show in the same way

	// Scope, if set, is scopes.Histogram or scopes.Waveform, to be drawn of the viewed node at ScopeSize.
	Scope     effects.ID
	ScopeSize image.Point

	// Probe, while Probing, is a place in the viewed picture, in fractions of it from the top left.
	Probing bool
	Probe   [2]float64

	// Inspect, if set, is a node whose passes are reported, with pictures that fit InspectSize.
	Inspect     graph.NodeID
	InspectSize image.Point
	// InspectProbe, while InspectProbing, is a place like Probe at which to read each texture of those passes.
	InspectProbing bool
	InspectProbe   [2]float64

	// Output is the audience's picture: always the document's output, fitted to its size over black.
	// With a Window the engine draws there; with none it comes back as Status.Output.
	Output engine.Output

	Thumbnails    []graph.NodeID // the nodes in view on the canvas
	ThumbnailSize image.Point
}

// revises reports whether an effect that an earlier scene runs has another version in s.
func (s Scene) revises(was Scene) bool {
	if s.Catalog == was.Catalog || s.Catalog == nil || was.Doc == nil {
		return false
	}
	for _, n := range was.Doc.Nodes {
		before, _ := was.Catalog.Lookup(n.Effect)
		if now, _ := s.Catalog.Lookup(n.Effect); now != before {
			return true
		}
	}
	return false
}

func (s Scene) equal(t Scene) bool {
	return s.Doc == t.Doc && s.Catalog == t.Catalog && s.FileChanges == t.FileChanges && s.View == t.View && s.ViewSize == t.ViewSize &&
		s.Signal == t.Signal && s.Look == t.Look && s.Compare == t.Compare && s.Probing == t.Probing && s.Probe == t.Probe &&
		s.Inspect == t.Inspect && s.InspectSize == t.InspectSize && s.Output == t.Output && s.Scope == t.Scope && s.ScopeSize == t.ScopeSize &&
		s.InspectProbing == t.InspectProbing && s.InspectProbe == t.InspectProbe &&
		s.ThumbnailSize == t.ThumbnailSize && slices.Equal(s.Thumbnails, t.Thumbnails)
}

// Status is what a player has to show. Its pictures are opaque, with a checkerboard under any
// transparency, and nothing in it is modified once published.
type Status struct {
	Picture    *image.RGBA // nil until the first frame
	Thumbnails map[graph.NodeID]*image.RGBA
	Compared   *image.RGBA                    // of Scene.Compare
	Scope      *image.RGBA                    // of Scene.Scope; nil without one
	Pixel      [4]float32                     // at Scene.Probe, premultiplied and unclipped
	Signals    []effects.Signal               // those that the viewed node has
	Inspected  []PassReport                   // of Scene.Inspect
	Costs      map[graph.NodeID]time.Duration // on the GPU; nil if the adapter cannot tell

	Output      *image.RGBA // when Scene.Output has a size and no window
	OutputFault string      // why the engine cannot draw to its window

	// Moving is the value in this frame of each parameter that is driven or is morphing, for its control to show.
	Moving   map[Param]effects.Value
	Morphing bool

	Problems diag.List // faults in the document, its effects and their shaders, each with its Node
	Printed  []Printed // the last lines that scripts have printed, which may come with no call of changed

	Playing   bool
	Frame     int           // counts from 0 at FPS, and does not wrap with the loop
	FrameTime time.Duration // smoothed time to draw and read back a frame
	Passes    int
	Memory    int64  // bytes of texture
	Adapter   string // "" until the engine has opened one
	EnginePID int    // of the process that draws

	Err error // set when nothing can be drawn at all, as on a machine with no adapter
}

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
	Texel   *[4]float32 // at Scene.InspectProbe; nil without that, or without a Picture
}

// UniformReport is a value that a pass reads. It is absent if nothing supplies it.
type UniformReport struct {
	Name  string
	Value effects.Value
}
