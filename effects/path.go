package effects

import (
	"fmt"
	"math"
	"slices"

	"github.com/weft/weft/effects/bezier"
)

// These are the limits of a path.
const (
	MaxPathShapes     = 256
	MaxPathPoints     = 10000
	MaxPathCoordinate = 1e6
)

// PathUnits is the length of the frame's shorter side in a path. The origin is the frame's middle, and y runs upwards.
const PathUnits = 100

// In Value.Vec, each shape has a header with its number of anchors, whether it is closed, and its operation. Each
// anchor follows with its position and those of its two handles.
const (
	shapeHeaderSize = 3
	anchorSize      = 6
)

// FromPath returns a path as a Value. It leaves out shapes that have no anchors. It retracts the outer handles at the
// ends of an open shape, which have no effect and which no file holds.
func FromPath(path bezier.Path) Value {
	v := Value{Kind: PathKind}
	v.Vec = slices.Grow(v.Vec, shapeHeaderSize*len(path)+anchorSize*path.AnchorCount())
	for _, s := range path {
		if len(s.Anchors) > 0 {
			v.Vec = append(v.Vec, float64(len(s.Anchors)), Bool(s.Closed).Num, float64(s.Operation))
		}
		for i, a := range s.Anchors {
			if !s.Closed && i == 0 {
				a.In = a.At
			}
			if !s.Closed && i == len(s.Anchors)-1 {
				a.Out = a.At
			}
			v.Vec = append(v.Vec, a.At.X, a.At.Y, a.In.X, a.In.Y, a.Out.X, a.Out.Y)
		}
	}
	return v
}

// ParsePath reads and checks a path, which is written as bezier.Parse takes it.
func ParsePath(text string) (Value, error) {
	path, err := bezier.Parse(text)
	if err == nil {
		err = checkPath(path)
	}
	if err != nil {
		return Value{}, err
	}
	return FromPath(path), nil
}

// Path returns a copy of the shapes, in PathUnits. There are none unless v is a path.
func (v Value) Path() (path bezier.Path) {
	for rest := v.Vec; v.Kind == PathKind && len(rest) > 0; {
		s := bezier.Shape{
			Anchors:   make([]bezier.Anchor, int(rest[0])),
			Closed:    rest[1] != 0,
			Operation: bezier.Operation(rest[2]),
		}
		rest = rest[shapeHeaderSize:]
		point := func(i int) bezier.Point { return bezier.Point{X: rest[i], Y: rest[i+1]} }
		for i := range s.Anchors {
			s.Anchors[i] = bezier.Anchor{At: point(0), In: point(2), Out: point(4)}
			rest = rest[anchorSize:]
		}
		path = append(path, s)
	}
	return path
}

func checkPath(path bezier.Path) error {
	if len(path) > MaxPathShapes {
		return fmt.Errorf("a path may have %d shapes, not %d", MaxPathShapes, len(path))
	}
	if count := path.AnchorCount(); count > MaxPathPoints {
		return fmt.Errorf("a path may have %d points, not %d", MaxPathPoints, count)
	}
	for _, s := range path {
		for _, a := range s.Anchors {
			for _, n := range [...]float64{a.At.X, a.At.Y, a.In.X, a.In.Y, a.Out.X, a.Out.Y} {
				if !(math.Abs(n) <= MaxPathCoordinate) {
					return fmt.Errorf("a path's coordinates are from -%.0f to %.0[1]f, not %v", MaxPathCoordinate, n)
				}
			}
		}
	}
	return nil
}

// IsCompound reports whether the kind is that of a curve, a gradient or a path. Such a value may have any length, is
// keyed and mixed as a whole, and reaches a shader as a texture.
func (k Kind) IsCompound() bool { return k.HasStops() || k == PathKind }

// IsCompound reports whether the type is a curve, a gradient or a path.
func (t Type) IsCompound() bool { return t.HasStops() || t == TypePath }

// CheckCompound returns what is wrong with a curve, a gradient or a path, or nil.
func (v Value) CheckCompound() error {
	if v.Kind == PathKind {
		return checkPath(v.Path())
	}
	return v.CheckStops()
}

// MixCompound returns what lies the fraction t of the way between two curves, two gradients or two paths.
func MixCompound(a, b Value, t float64) Value {
	if a.Kind == PathKind {
		return FromPath(bezier.Mix(a.Path(), b.Path(), t))
	}
	return MixStops(a, b, t)
}
