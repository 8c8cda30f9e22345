// Package bezier is the geometry of paths that are made of cubic Bézier curves. It reads and writes them as SVG path
// data, edits them, and mixes them. It has no units of its own, and draws nothing.
package bezier

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/canvas"
)

// Point is a position or an offset.
type Point = canvas.Point

// Anchor is a point through which a shape passes.
type Anchor struct {
	At Point
	// In and Out are the positions of the tangent handles before and after it. One that equals At is retracted.
	In, Out Point
}

// Corner returns an anchor whose handles are retracted.
func Corner(at Point) Anchor { return Anchor{at, at, at} }

// Map returns the anchor with a function applied to its three points.
func (a Anchor) Map(f func(Point) Point) Anchor { return Anchor{f(a.At), f(a.In), f(a.Out)} }

// IsSmooth reports whether both handles are out, and lie in one line to within about a degree.
func (a Anchor) IsSmooth() bool {
	in, out := a.At.Sub(a.In), a.Out.Sub(a.At)
	return math.Abs(in.Cross(out)) < 0.02*in.Dot(out)
}

// Operation says how a closed shape is combined with the closed shapes before it.
type Operation uint8

// The operations.
const (
	Add Operation = iota
	Subtract
	Intersect
	Exclude // What only one of the two covers is kept.
)

var operationNames = []string{"add", "subtract", "intersect", "exclude"}

func (o Operation) String() string { return operationNames[o] }

// Shape is one unbroken line. It has at least one anchor.
type Shape struct {
	Anchors   []Anchor
	Closed    bool
	Operation Operation
}

// Path is a list of shapes.
type Path []Shape

// Clone returns a copy that shares no memory with p.
func (p Path) Clone() Path {
	p = slices.Clone(p)
	for i := range p {
		p[i].Anchors = slices.Clone(p[i].Anchors)
	}
	return p
}

// AnchorCount returns the number of anchors in all the shapes.
func (p Path) AnchorCount() (count int) {
	for _, s := range p {
		count += len(s.Anchors)
	}
	return count
}

// Segments returns the number of curves between the anchors.
func (s Shape) Segments() int {
	if s.Closed {
		return len(s.Anchors)
	}
	return len(s.Anchors) - 1
}

// Segment returns the curve that leaves anchor i.
func (s Shape) Segment(i int) Cubic {
	from, to := s.Anchors[i], s.Anchors[(i+1)%len(s.Anchors)]
	return Cubic{from.At, from.Out, to.In, to.At}
}

// Flatten appends to line the corners of straight lines that stay within tolerance of the shape. A closed shape ends
// with its first point again.
func (s Shape) Flatten(line []Point, tolerance float64) []Point {
	line = append(line, s.Anchors[0].At)
	for i := range s.Segments() {
		line = s.Segment(i).Flatten(line, tolerance)
	}
	return line
}

// Cubic is a curve's start, its two control points, and its end.
type Cubic [4]Point

// maxSteps is the most straight lines that stand for one curve.
const maxSteps = 1024

// IsLine reports whether both handles are retracted.
func (c Cubic) IsLine() bool { return c[0] == c[1] && c[2] == c[3] }

// At returns the point for a t from 0 to 1.
func (c Cubic) At(t float64) Point {
	u := 1 - t
	return c[0].Mul(u * u * u).Add(c[1].Mul(3 * u * u * t)).Add(c[2].Mul(3 * u * t * t)).Add(c[3].Mul(t * t * t))
}

// Steps returns how many equal steps of t give straight lines that stay within tolerance of the curve.
func (c Cubic) Steps(tolerance float64) int {
	if c.IsLine() {
		return 1
	}
	bend := func(i int) float64 { return c[i].Add(c[i+2]).Sub(c[i+1].Mul(2)).Length() }
	return int(min(math.Sqrt(0.75*max(bend(0), bend(1))/tolerance)+1, maxSteps))
}

// Flatten is like Shape.Flatten, but leaves out the curve's start.
func (c Cubic) Flatten(line []Point, tolerance float64) []Point {
	steps := c.Steps(tolerance)
	for step := 1; step < steps; step++ {
		line = append(line, c.At(float64(step)/float64(steps)))
	}
	return append(line, c[3])
}

// Split returns the two curves that lie before and after t.
func (c Cubic) Split(t float64) (before, after Cubic) {
	ab, bc, cd := lerp(c[0], c[1], t), lerp(c[1], c[2], t), lerp(c[2], c[3], t)
	in, out := lerp(ab, bc, t), lerp(bc, cd, t)
	at := lerp(in, out, t)
	return Cubic{c[0], ab, in, at}, Cubic{at, out, cd, c[3]}
}

// Nearest returns the t at which the curve comes nearest to p.
func (c Cubic) Nearest(p Point) float64 {
	const samples = 32
	best, span := 0.5, 0.5
	for range 4 {
		middle := best
		least := math.Inf(1)
		for i := -samples; i <= samples; i++ {
			t := min(max(middle+span*float64(i)/samples, 0), 1)
			if distance := c.At(t).Sub(p).Length(); distance < least {
				best = t
				least = distance
			}
		}
		span /= samples
	}
	return best
}

func lerp(a, b Point, t float64) Point { return a.Add(b.Sub(a).Mul(t)) }
