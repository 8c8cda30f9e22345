// Package view describes what is looked at. A pane fills a description in, the player finds the node in the plan that
// is running, and the engine draws the picture. All three use these types, which are plain data.
package view

import (
	"image"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/stage"
)

// View asks for one picture of a node.
type View struct {
	Node graph.NodeID // "" for the document's output
	// Signal asks for the node's volume or geometry. A node that lacks the signal shows its main one.
	Signal effects.Signal
	// Watchpoint is where the running plan has that signal of that node. A pane leaves it zero, and the player sets it
	// for each frame. The engine goes by the watchpoint alone.
	Watchpoint plan.Watchpoint

	Size     image.Point // in pixels; an empty size asks for no picture
	Backdrop Backdrop
	Look
	// Ungraded leaves out the document's tone curve and exposure. So does a Raw view.
	Ungraded bool
	// Through, if set, names a viewer (see pass.AddViewer) that is given the picture. The view is of what that draws.
	Through effects.ID

	// With a Mapping or a Pattern, the view is opaque and its Look is ignored.
	Mapping *stage.Mapping
	Pattern stage.Pattern
	// Window, if set, is drawn to directly, and no picture is read back. Another process may own it. The engine holds
	// it until it is told to release it.
	Window gpu.Window
}

// Mapped reports whether the view has a mapping or a test pattern.
func (v View) Mapped() bool { return v.Mapping != nil || v.Pattern != stage.NoPattern }

// PictureSize returns the size of the picture at a watchpoint. A volume has the size of the plan's output.
func PictureSize(p *plan.Plan, at plan.Watchpoint) image.Point {
	if at == p.MainOutput().Picture || at.Signal == effects.Volume {
		return p.MainOutput().Size
	}
	return image.Pt(p.Textures[at.Texture].Width, p.Textures[at.Texture].Height)
}

// Empty reports whether the view has no pixels.
func (v View) Empty() bool { return v.Size.X < 1 || v.Size.Y < 1 }

// Texel returns the Raw view, one pixel in size, of the texel under a probe.
func (v View) Texel(at Probe) View {
	// The region is so small that the centre of its one pixel is the probe's own position.
	const side = 1e-9
	return View{
		Node:       v.Node,
		Signal:     v.Signal,
		Watchpoint: v.Watchpoint,
		Size:       image.Pt(1, 1),
		Backdrop:   Raw,
		Look:       Look{Region: Region{X: at.X, Y: at.Y, Width: side, Height: side}},
	}
}

// Probe is a position at which to read a texel. The zero Probe reads nothing.
type Probe struct {
	On   bool
	X, Y float64 // in fractions of the picture, from the top left
}

// Look is how a texture is shown. The zero Look is the whole picture as it is.
type Look struct {
	Region      Region
	Channel     Channel
	MarkInvalid bool // paint NaN magenta and infinity cyan
}

// Region is a part of a picture, in fractions of it from the top left. It may reach outside, where
// there is black. The zero Region is the whole picture.
type Region struct{ X, Y, Width, Height float64 }

// Fit returns the region that shows all of a picture, centred, in a frame of another shape.
func Fit(picture, frame image.Point) Region {
	wide := float64(frame.X*picture.Y) / float64(frame.Y*picture.X)
	width, height := max(wide, 1), max(1/wide, 1)
	return Region{(1 - width) / 2, (1 - height) / 2, width, height}
}

// Channel picks one channel to show as grey.
type Channel uint8

// The channels.
const (
	AllChannels Channel = iota
	Red
	Green
	Blue
	Alpha
)

// Backdrop is what a picture's transparent parts become.
type Backdrop uint8

// The backdrops.
const (
	NoBackdrop   Backdrop = iota // they stay transparent, and alpha is straight
	Black                        // opaque
	Checkerboard                 // opaque
	Raw                          // the picture is the texels themselves: see engine.Picture.Floats
)

// Format returns the format of the texture that a picture with this backdrop is drawn to.
func (b Backdrop) Format() string {
	if b == Raw {
		return "rgba32float"
	}
	return "rgba8unorm"
}
