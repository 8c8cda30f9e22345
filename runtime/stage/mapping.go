package stage

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/weft/weft/effects/handles"
)

// Point is a place in a picture or in an output. Here its coordinates are fractions of the width and the height, from
// the top left, so a mapping survives a change of resolution.
type Point = handles.Point

// maxCoordinate is how far from the origin a point may lie.
const maxCoordinate = 16

// The range of SoftEdges.Gamma, and its usual value.
const (
	MinGamma     = 1
	MaxGamma     = 4
	DefaultGamma = 2.2
)

// Mapping lays parts of a picture over an output.
type Mapping struct {
	// Slices are drawn in order, over black. If there are none, the whole picture is fitted to the output.
	Slices []Slice `json:"slices,omitempty"`
	Masks  []Mask  `json:"masks,omitempty"`
}

// Slice shows a rectangle of the picture on a quadrilateral of the output, in true perspective.
type Slice struct {
	Source Rect `json:"source"`
	// Corners are where the source's corners go, clockwise from its top left one. They form a convex shape.
	Corners [4]Point  `json:"corners"`
	Mesh    Mesh      `json:"mesh,omitzero"`
	Edges   SoftEdges `json:"softEdges,omitzero"`
}

// Rect is a part of a picture, in fractions of it from the top left.
type Rect struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Whole is all of a picture.
var Whole = Rect{Width: 1, Height: 1}

// Corners returns the rectangle's corners, clockwise from the top left one.
func (r Rect) Corners() [4]Point {
	return handles.Rectangle(Point{X: r.X, Y: r.Y}, Point{X: r.X + r.Width, Y: r.Y + r.Height})
}

// SoftEdges fade a slice towards its sides, so that the light of two projectors adds up evenly where they overlap.
// Each width is a fraction of the slice.
type SoftEdges struct {
	Left   float64 `json:"left,omitzero"`
	Right  float64 `json:"right,omitzero"`
	Top    float64 `json:"top,omitzero"`
	Bottom float64 `json:"bottom,omitzero"`
	// Gamma is the projector's. 0 stands for DefaultGamma.
	Gamma float64 `json:"gamma,omitzero"`
}

// Mask blacks out a polygon of the output. Where its outline crosses itself, the even-odd rule applies.
type Mask struct {
	Points []Point `json:"points"`
	// Invert shows the inside in place of hiding it. What lies outside all the inverted masks is black.
	Invert bool `json:"invert,omitzero"`
	// Feather is the width of the soft border, as a fraction of the output's height.
	Feather float64 `json:"feather,omitzero"`
}

// Pattern is a test pattern, which an output shows in place of its picture. It is not saved.
type Pattern uint8

// The test patterns.
const (
	NoPattern Pattern = iota
	Grid
	Checkerboard
	ColourBars
	GreySteps
	White
)

// PatternNames holds the name of each Pattern.
var PatternNames = []string{"None", "Grid", "Checkerboard", "Colour bars", "Grey steps", "White"}

// Fitted returns the slice that shows all of a picture, centred, in an output of another shape.
func Fitted(picture, output image.Point) Slice {
	wide := float64(output.X*picture.Y) / float64(output.Y*picture.X)
	width, height := min(1/wide, 1), min(wide, 1)
	return Slice{Source: Whole, Corners: Rect{(1 - width) / 2, (1 - height) / 2, width, height}.Corners()}
}

// Explicit returns a copy of a mapping, which may be nil, that has at least one slice and draws the same. The copy
// shares only its lists of points.
func (m *Mapping) Explicit(picture, output image.Point) *Mapping {
	var explicit Mapping
	if m != nil {
		explicit = Mapping{slices.Clone(m.Slices), slices.Clone(m.Masks)}
	}
	if len(explicit.Slices) == 0 {
		explicit.Slices = []Slice{Fitted(picture, output)}
	}
	return &explicit
}

// Perspective returns the matrix that takes the unit square to the slice's corners.
func (s Slice) Perspective() handles.Matrix { return handles.SquareTo(s.Corners) }

// Check returns the first reason why a mapping cannot be drawn, or nil.
func (m *Mapping) Check() error {
	if len(m.Slices) > MaxSlices || len(m.Masks) > MaxMasks {
		return fmt.Errorf("an output can have at most %d slices and %d masks", MaxSlices, MaxMasks)
	}
	for _, s := range m.Slices {
		if err := s.check(); err != nil {
			return err
		}
	}
	for _, mask := range m.Masks {
		if err := mask.check(); err != nil {
			return err
		}
	}
	return nil
}

func (s Slice) check() error {
	const slack = 1e-9
	r := s.Source
	e := s.Edges
	switch {
	case !(min(r.X, r.Y) >= 0 && min(r.Width, r.Height) > 0 && max(r.X+r.Width, r.Y+r.Height) <= 1+slack):
		return errors.New("a slice's source must lie within the picture, which runs from 0 to 1")
	case !isConvex(s.Corners):
		return errors.New("a slice's corners must form a convex shape")
	case !(min(e.Left, e.Right, e.Top, e.Bottom) >= 0 && max(e.Left, e.Right, e.Top, e.Bottom) <= 1):
		return errors.New("the width of a soft edge must be from 0 to 1")
	case e.Gamma != 0 && !(e.Gamma >= MinGamma && e.Gamma <= MaxGamma):
		return fmt.Errorf("the gamma must be from %d to %d", MinGamma, MaxGamma)
	}
	return errors.Join(checkPoints(s.Corners[:]), s.Mesh.check())
}

func (m Mask) check() error {
	switch {
	case len(m.Points) < 3 || len(m.Points) > MaxMaskPoints:
		return fmt.Errorf("a mask needs from 3 to %d points", MaxMaskPoints)
	case !(m.Feather >= 0 && m.Feather <= 1):
		return errors.New("a mask's feather must be from 0 to 1")
	}
	return checkPoints(m.Points)
}

func checkPoints(points []Point) error {
	isOutside := func(p Point) bool { return !(max(math.Abs(p.X), math.Abs(p.Y)) <= maxCoordinate) }
	if slices.ContainsFunc(points, isOutside) {
		return fmt.Errorf("a point's coordinates must be from -%d to %[1]d", maxCoordinate)
	}
	return nil
}

// isConvex reports whether the outline turns the same way at every corner. No perspective gives any other shape.
func isConvex(corners [4]Point) bool {
	const leastTurn = 1e-7
	var turns [4]float64
	for i, p := range corners {
		a := corners[(i+1)%4].Sub(p)
		b := corners[(i+2)%4].Sub(p)
		turns[i] = a.X*b.Y - a.Y*b.X
	}
	return slices.Min(turns[:]) > leastTurn || slices.Max(turns[:]) < -leastTurn
}
