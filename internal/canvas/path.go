package canvas

import (
	"image"
	"iter"
	"math"
)

const (
	// maxCoordinate bounds the points of a path, and so the number of lines that one curve can become.
	maxCoordinate = 1 << 20
	// curveTolerance is how far, in pixels, the lines that stand for a Bézier curve may lie from it.
	curveTolerance = 0.1
)

// Path is a list of subpaths, each made of straight lines. Curves become lines as they are added.
// Its methods only append, so a copy of a path stays as it was while the original grows.
type Path []Vertex

// Vertex is one point of a path.
type Vertex struct {
	Point
	Starts bool // It is the first point of a subpath.
}

func bounded(p Point) Point {
	bound := func(v float64) float64 {
		if math.IsNaN(v) {
			return 0
		}
		return min(max(v, -maxCoordinate), maxCoordinate)
	}
	return Point{bound(p.X), bound(p.Y)}
}

// MoveTo starts a subpath.
func (p *Path) MoveTo(to Point) { *p = append(*p, Vertex{bounded(to), true}) }

// LineTo adds a line. On an empty path it only starts a subpath.
func (p *Path) LineTo(to Point) { *p = append(*p, Vertex{bounded(to), len(*p) == 0}) }

// Close adds a line back to the start of the last subpath.
func (p *Path) Close() {
	for i := len(*p) - 1; i >= 0; i-- {
		if (*p)[i].Starts {
			p.LineTo((*p)[i].Point)
			return
		}
	}
}

// curveStart returns the end of the path. An empty path first starts a subpath at the curve's control point.
func (p *Path) curveStart(control Point) Point {
	if len(*p) == 0 {
		p.MoveTo(control)
	}
	return (*p)[len(*p)-1].Point
}

// bend returns the length of the second difference of three control points.
func bend(a, b, c Point) float64 { return a.Add(c).Sub(b.Mul(2)).Length() }

// QuadTo adds a quadratic Bézier curve.
func (p *Path) QuadTo(control, to Point) {
	a, b, c := p.curveStart(control), bounded(control), bounded(to)
	steps := math.Ceil(math.Sqrt(bend(a, b, c) / (4 * curveTolerance)))
	for i := 1.0; i < steps; i++ {
		t := i / steps
		p.LineTo(a.lerp(b, t).lerp(b.lerp(c, t), t))
	}
	p.LineTo(to)
}

// CubicTo adds a cubic Bézier curve.
func (p *Path) CubicTo(first, second, to Point) {
	a, b, c, d := p.curveStart(first), bounded(first), bounded(second), bounded(to)
	steps := math.Ceil(math.Sqrt(3 * max(bend(a, b, c), bend(b, c, d)) / (4 * curveTolerance)))
	for i := 1.0; i < steps; i++ {
		t := i / steps
		ab, bc, cd := a.lerp(b, t), b.lerp(c, t), c.lerp(d, t)
		p.LineTo(ab.lerp(bc, t).lerp(bc.lerp(cd, t), t))
	}
	p.LineTo(to)
}

// Arc adds a line to the point start of the unit circle, and then an arc of that circle through sweep radians.
// The circle is transformed by m, which can make it any ellipse. Each line lies within 1/30 pixel of the arc.
func (p *Path) Arc(m Matrix, start Point, sweep float64) {
	radius := max(bounded(Point{m.XX, m.YX}).Length(), bounded(Point{m.XY, m.YY}).Length())
	steps := 2 + int(math.Abs(sweep)*2*math.Sqrt(radius+1))
	step := Identity().Rotate(sweep / float64(steps))
	for range steps + 1 {
		p.LineTo(m.Apply(start))
		start = step.Apply(start)
	}
}

// Rect adds a subpath round the rectangle that has two opposite corners at a and b, transformed by m.
func (p *Path) Rect(m Matrix, a, b Point) {
	p.MoveTo(m.Apply(a))
	for _, corner := range [...]Point{{b.X, a.Y}, b, {a.X, b.Y}, a} {
		p.LineTo(m.Apply(corner))
	}
}

// Extent returns the least and the greatest coordinates of the path's points. Both are zero for an empty path.
func (p Path) Extent() (low, high Point) {
	if len(p) > 0 {
		low, high = p[0].Point, p[0].Point
	}
	for _, v := range p {
		low = Point{min(low.X, v.X), min(low.Y, v.Y)}
		high = Point{max(high.X, v.X), max(high.Y, v.Y)}
	}
	return low, high
}

// Bounds returns a rectangle that holds every pixel that the filled path touches.
func (p Path) Bounds() image.Rectangle {
	low, high := p.Extent()
	return image.Rect(int(math.Floor(low.X)), int(math.Floor(low.Y)), int(math.Ceil(high.X)), int(math.Ceil(high.Y)))
}

func (p Path) subpaths() iter.Seq[Path] {
	return func(yield func(Path) bool) {
		start := 0
		for end := 1; end <= len(p); end++ {
			if end < len(p) && !p[end].Starts {
				continue
			}
			if !yield(p[start:end]) {
				return
			}
			start = end
		}
	}
}
