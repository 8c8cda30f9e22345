package effects

import "slices"

// HandleKind says how a handle looks and what dragging it does.
type HandleKind string

// The kinds of handle.
const (
	PointHandle     HandleKind = "point"     // At
	RadiusHandle    HandleKind = "radius"    // Size, as a circle about At
	AngleHandle     HandleKind = "angle"     // Angle, as an arm from At
	LineHandle      HandleKind = "line"      // a gradient's line through At, with Angle and Size
	BoxHandle       HandleKind = "box"       // Move, Size, Angle and the shape, about the pivot At
	CornersHandle   HandleKind = "corners"   // Corners
	CropHandle      HandleKind = "crop"      // Sides
	OrbitHandle     HandleKind = "orbit"     // Angle and Tilt of a camera, and its distance as Size
	RectangleHandle HandleKind = "rectangle" // Width and Height, centred on At and turned by Angle
)

// Space is the unit and the origin in which parameters give a position in the frame.
type Space string

// The spaces. In all but TopLeftSpace, y runs upwards.
const (
	EdgesSpace    Space = "edges"    // The edges of the frame are at -1 and 1.
	FractionSpace Space = "fraction" // They are at 0 and 1.
	TopLeftSpace  Space = "topLeft"  // They are at 0 and 1, and y runs downwards.
	PercentSpace  Space = "percent"  // The middle is at 0, and the shorter side is 100 long.
	PixelSpace    Space = "pixels"   // The bottom left corner is at 0.
)

// Position names the parameters that hold a position: two numbers, or one vec2 in X alone.
// The zero Position is the middle of the frame, and cannot be moved.
type Position struct {
	X, Y  string
	Space Space
}

// IsSet reports whether parameters hold the position.
func (p Position) IsSet() bool { return p.X != "" }

// Measure is what a size of 1 stands for.
type Measure string

// The measures.
const (
	ShorterSide Measure = "shorterSide"
	Diagonal    Measure = "diagonal"
	Across      Measure = "across" // the extent of the frame in the direction of the handle's angle
)

// Handle declares that some parameters can be dragged on the picture. Its strings name parameters, and are empty for
// the parts that it does not have. Angles are in degrees.
type Handle struct {
	Kind HandleKind
	At   Position

	Size    string
	Scale   float64 // Size is multiplied by this and by Measure to give a radius or a length.
	Measure Measure

	Angle     string
	Clockwise bool
	Zero      float64 // the direction for an Angle of 0, anticlockwise from the right
	Spin      string  // turns in each loop, which are added to Angle
	Tilt      string
	Carries   bool // an orbit moves what stands on it, such as a light, with the pointer, and does not turn the scene

	Move                        Position // an offset, whose Space gives only its unit
	Stretch, Skew, FlipX, FlipY string

	Width, Height string // shares of the width and the height of the frame

	Corners [4]Position // anticlockwise from the bottom left
	Sides   [4]string   // the percentages that are cut from the left, the bottom, the right and the top
	// Fit, for a crop, is 0 to leave what is kept in place, 1 to enlarge it to fit the frame, and 2 to fill it.
	// A box that has a Fit holds the effect's file, which 0 fits, 1 fills, 2 stretches and 3 shows at 1:1.
	Fit string

	// Warps is set if the effect moves its main input as the handle shows. The handles of earlier nodes then follow.
	Warps bool
	// Only is set if the effect does nothing but warp its input, or place its file, as the handle shows. Weft may then
	// do that in its place, so that successive transforms resample once.
	Only bool
	// SamplesPlaced is set for a box whose file the effect reads only with samplePlaced, to which it gives the box's
	// Fit and Size. Weft then knows which mip levels of the file it reads.
	SamplesPlaced bool
	EnabledBy     Condition
}

// PlacesFile reports whether the handle is a box that holds the effect's picture or video.
func (h Handle) PlacesFile() bool { return h.Kind == BoxHandle && h.Fit != "" && !h.Warps }

// OnlyWarps reports whether the effect does nothing but move its main input, as its handles show.
func (d *Definition) OnlyWarps() bool {
	return slices.ContainsFunc(d.Handles, func(h Handle) bool { return h.Warps && h.Only })
}

// OnlyPlaces reports whether the effect does nothing but place a file in the frame, as its handles show.
func (d *Definition) OnlyPlaces() bool {
	return slices.ContainsFunc(d.Handles, func(h Handle) bool { return h.PlacesFile() && h.Only })
}
