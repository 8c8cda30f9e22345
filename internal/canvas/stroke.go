package canvas

import (
	"cmp"
	"math"
	"slices"
)

// Cap is the shape at each end of a stroke. The names are those of SVG and the browser's canvas.
type Cap string

// The caps.
const (
	ButtCap   Cap = "butt"
	RoundCap  Cap = "round"
	SquareCap Cap = "square"
)

// Join is the shape at each corner of a stroke. The names are those of SVG and the browser's canvas.
type Join string

// The joins.
const (
	MitreJoin Join = "miter"
	RoundJoin Join = "round"
	BevelJoin Join = "bevel"
)

const (
	// mitreLimit is how many half widths a mitre may reach from its corner before it is bevelled, as in a browser.
	mitreLimit = 10
	// shortestLine is the length in pixels below which a line is too short to have a direction.
	shortestLine = 1e-6
)

// Stroke says how to draw along a path.
type Stroke struct {
	Width float64
	Cap   Cap
	Join  Join
	// MitreLimit replaces mitreLimit, unless it is 0.
	MitreLimit float64
}

// AppendOutline adds to out the shape that the stroke covers along a path. Fill it by the NonZero rule.
// A subpath that ends where it starts is closed, and has a join there in place of two caps.
func (s Stroke) AppendOutline(out, path Path) Path {
	st := stroker{Stroke: s, radius: s.Width / 2, out: out}
	for subpath := range path.subpaths() {
		st.subpath(subpath)
	}
	return st.out
}

// stroker builds an outline. It goes along one side of a subpath, and then back along the other.
// An offset is the vector from the middle of a line to the side that is being drawn.
type stroker struct {
	Stroke
	radius float64
	out    Path
}

func (s *stroker) subpath(subpath Path) {
	points := append(make([]Point, 0, 8), subpath[0].Point)
	for _, v := range subpath[1:] {
		if v.Sub(points[len(points)-1]).Length() >= shortestLine {
			points = append(points, v.Point)
		}
	}
	last := len(points) - 1
	switch {
	case len(subpath) == 1:
	case last == 0: // A line of no length is only its two caps.
		offset := Point{0, s.radius}
		s.out.MoveTo(points[0].Add(offset))
		s.cap(points[0], offset)
		s.cap(points[0], offset.Mul(-1))
	case last > 2 && points[last].Sub(points[0]).Length() < shortestLine:
		for range 2 {
			arriving := s.offset(points[last-1], points[last])
			s.out.MoveTo(points[0].Add(arriving))
			s.side(points, arriving)
			slices.Reverse(points)
		}
	default:
		s.out.MoveTo(points[0].Add(s.offset(points[0], points[1])))
		for range 2 {
			s.cap(points[last], s.side(points, s.offset(points[0], points[1])))
			slices.Reverse(points)
		}
	}
}

func (s *stroker) offset(from, to Point) Point {
	along := to.Sub(from)
	return Point{along.Y, -along.X}.Mul(s.radius / along.Length())
}

// side draws one side of some lines. It takes the offset before the first line, and returns that of the last.
func (s *stroker) side(points []Point, offset Point) Point {
	for i, from := range points[:len(points)-1] {
		next := s.offset(from, points[i+1])
		if next != offset {
			s.join(from, offset, next)
		}
		offset = next
		s.out.LineTo(points[i+1].Add(offset))
	}
	return offset
}

// join goes round a corner, from one offset to the next.
func (s *stroker) join(corner, before, after Point) {
	turn := before.Cross(after)
	switch {
	case turn < 0:
		// On the inner side the outline goes through the corner, which keeps even a very short line filled.
		s.out.LineTo(corner)
	case s.Join == RoundJoin:
		s.arc(corner, before, math.Atan2(math.Abs(turn), before.Dot(after)))
	case s.Join == MitreJoin:
		middle := before.Add(after).Mul(0.5)
		if reach := s.radius / middle.Length(); reach <= cmp.Or(s.MitreLimit, mitreLimit) {
			s.out.LineTo(corner.Add(middle.Mul(reach * reach)))
		}
	}
	s.out.LineTo(corner.Add(after))
}

// cap goes round the end of a line, from an offset to its opposite.
func (s *stroker) cap(end, offset Point) {
	switch s.Cap {
	case RoundCap:
		s.arc(end, offset, math.Pi)
	case SquareCap:
		tip := end.Add(Point{-offset.Y, offset.X})
		s.out.LineTo(tip.Add(offset))
		s.out.LineTo(tip.Sub(offset))
	}
	s.out.LineTo(end.Sub(offset))
}

func (s *stroker) arc(centre, offset Point, sweep float64) {
	s.out.Arc(Matrix{XX: s.radius, YY: s.radius, DX: centre.X, DY: centre.Y}, offset.Mul(1/s.radius), sweep)
}
