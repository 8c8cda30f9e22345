package outputs

import (
	"math"
	"slices"

	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/runtime/stage"
)

// mode says which points of a mapping the canvas shows and moves.
type mode int

const (
	cornerMode mode = iota
	meshMode
	sourceMode
	maskMode
)

// modes holds the words for each mode.
var modes = [...]struct{ label, tip, edit string }{
	cornerMode: {"Corners", "Drag the corners of the slices", "Move a slice"},
	meshMode:   {"Mesh", "Bend a slice for a curved surface", "Bend a slice"},
	sourceMode: {"Source", "Choose the part of the picture that each slice shows", "Change a slice's source"},
	maskMode:   {"Masks", "Black out parts of the output", "Change a mask"},
}

// selection names a shape, which is a slice or a mask, and one of its points.
type selection struct {
	shape int
	point int // It counts from 1. With 0 the whole shape is selected.
}

// leastSource is the least width and height of a slice's source.
const leastSource = 0.001

// count returns how many shapes a mapping has in this mode.
func (m mode) count(mapping *stage.Mapping) int {
	if m == maskMode {
		return len(mapping.Masks)
	}
	return len(mapping.Slices)
}

// points returns the points of a shape that can be dragged.
func (m mode) points(mapping *stage.Mapping, shape int) (points []stage.Point) {
	switch m {
	case maskMode:
		return mapping.Masks[shape].Points
	case sourceMode:
		corners := mapping.Slices[shape].Source.Corners()
		return corners[:]
	case meshMode:
		s := mapping.Slices[shape]
		perspective := s.Perspective()
		for _, p := range meshOf(s).Points {
			at, _ := perspective.Apply(p)
			points = append(points, at)
		}
		return points
	}
	return mapping.Slices[shape].Corners[:]
}

// meshOf returns a slice's mesh, or a flat one if it has none yet.
func meshOf(s stage.Slice) stage.Mesh {
	if s.Mesh.IsZero() {
		return s.Mesh.Resampled(4, 2)
	}
	return s.Mesh
}

// outline returns the border of a shape, as a polygon.
func (m mode) outline(mapping *stage.Mapping, shape int) (points []stage.Point) {
	if m != meshMode {
		return m.points(mapping, shape)
	}
	corners := stage.Whole.Corners()
	for i, from := range corners {
		points = append(points, lineOn(mapping.Slices[shape], from, corners[(i+1)%4])...)
	}
	return points
}

// lineOn returns where a slice takes a straight line of the unit square.
func lineOn(s stage.Slice, from, to stage.Point) (points []stage.Point) {
	columns, rows := s.Mesh.Steps()
	steps := columns
	if from.X == to.X {
		steps = rows
	}
	perspective := s.Perspective()
	for i := range steps + 1 {
		if at, ok := perspective.Apply(s.Mesh.At(from.Add(to.Sub(from).Mul(float64(i) / float64(steps))))); ok {
			points = append(points, at)
		}
	}
	return points
}

// moved returns a copy of a mapping in which what is selected has moved by an offset.
func (m mode) moved(mapping *stage.Mapping, s selection, by stage.Point) *stage.Mapping {
	next := &stage.Mapping{Slices: slices.Clone(mapping.Slices), Masks: slices.Clone(mapping.Masks)}
	if m == meshMode && s.point == 0 {
		m = cornerMode
	}
	points := slices.Clone(m.points(mapping, s.shape))
	for i := range points {
		if s.point == 0 || s.point == i+1 {
			points[i] = points[i].Add(by)
		}
	}
	switch m {
	case maskMode:
		next.Masks[s.shape].Points = points
	case cornerMode:
		next.Slices[s.shape].Corners = [4]stage.Point(points)
	case sourceMode:
		next.Slices[s.shape].Source = movedSource(mapping.Slices[s.shape].Source, points, s.point)
	case meshMode:
		slice := &next.Slices[s.shape]
		inverse, _ := slice.Perspective().Inverse() // The corners are convex.
		if at, ok := inverse.Apply(points[s.point-1]); ok {
			slice.Mesh = meshOf(*slice)
			slice.Mesh.Points = slices.Clone(slice.Mesh.Points)
			slice.Mesh.Points[s.point-1] = at
		}
	}
	return next
}

// movedSource returns the source that has one of its corners, or all of them, at new places within the picture.
func movedSource(r stage.Rect, corners []stage.Point, point int) stage.Rect {
	if point == 0 {
		r.X = min(max(corners[0].X, 0), 1-r.Width)
		r.Y = min(max(corners[0].Y, 0), 1-r.Height)
		return r
	}
	at := corners[point-1]
	low, high := corners[(point+1)%4], corners[(point+1)%4]
	if point == 1 || point == 4 {
		low.X = max(min(at.X, high.X-leastSource), 0)
	} else {
		high.X = min(max(at.X, low.X+leastSource), 1)
	}
	if point <= 2 {
		low.Y = max(min(at.Y, high.Y-leastSource), 0)
	} else {
		high.Y = min(max(at.Y, low.Y+leastSource), 1)
	}
	return stage.Rect{X: low.X, Y: low.Y, Width: high.X - low.X, Height: high.Y - low.Y}
}

// contains reports whether a point lies inside a polygon, by the even-odd rule.
func contains(polygon []stage.Point, p stage.Point) (inside bool) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y) {
			inside = !inside
		}
	}
	return inside
}

// nearestSide returns the number of the point at which the side of a polygon that is nearest to p starts.
// Distances are measured after a transformation.
func nearestSide(polygon []stage.Point, p stage.Point, toScreen handles.Matrix) (side int) {
	p, _ = toScreen.Apply(p)
	least := math.Inf(1)
	for i := range polygon {
		a, _ := toScreen.Apply(polygon[i])
		b, _ := toScreen.Apply(polygon[(i+1)%len(polygon)])
		along, to := b.Sub(a), p.Sub(a)
		t := min(max((along.X*to.X+along.Y*to.Y)/max(along.X*along.X+along.Y*along.Y, 1e-9), 0), 1)
		if distance := to.Sub(along.Mul(t)).Length(); distance < least {
			side, least = i, distance
		}
	}
	return side
}

// roundTo rounds v to a multiple of 1 / parts.
func roundTo(v, parts float64) float64 { return math.Round(v*parts)/parts + 0 }
