package canvas

import "math"

// Point is a position or a direction.
type Point struct{ X, Y float64 }

// Pt is shorthand for a Point.
func Pt(x, y float64) Point { return Point{X: x, Y: y} }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Dot returns the dot product of p and q.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Cross returns the signed area of the parallelogram whose sides are p and q.
func (p Point) Cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

// Length returns the distance from the origin to p.
func (p Point) Length() float64 { return math.Sqrt(p.Dot(p)) }

// lerp returns the point that lies the fraction t of the way from p to q.
func (p Point) lerp(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// Matrix is an affine transform. It takes (x, y) to (XX*x + XY*y + DX, YX*x + YY*y + DY).
type Matrix struct{ XX, YX, XY, YY, DX, DY float64 }

// Identity returns the transform that changes nothing.
func Identity() Matrix { return Matrix{XX: 1, YY: 1} }

// Apply returns the point that m takes p to.
func (m Matrix) Apply(p Point) Point {
	return Point{m.XX*p.X + m.XY*p.Y + m.DX, m.YX*p.X + m.YY*p.Y + m.DY}
}

// Mul returns the transform that applies n first and then m.
func (m Matrix) Mul(n Matrix) Matrix {
	origin := m.Apply(Point{n.DX, n.DY})
	return Matrix{
		XX: m.XX*n.XX + m.XY*n.YX, YX: m.YX*n.XX + m.YY*n.YX,
		XY: m.XX*n.XY + m.XY*n.YY, YY: m.YX*n.XY + m.YY*n.YY,
		DX: origin.X, DY: origin.Y,
	}
}

// Translate returns the transform that moves a point and then applies m.
func (m Matrix) Translate(x, y float64) Matrix { return m.Mul(Matrix{XX: 1, YY: 1, DX: x, DY: y}) }

// Scale returns the transform that scales a point and then applies m.
func (m Matrix) Scale(x, y float64) Matrix { return m.Mul(Matrix{XX: x, YY: y}) }

// Rotate returns the transform that turns a point from the x axis towards the y axis, and then applies m.
func (m Matrix) Rotate(radians float64) Matrix {
	sin, cos := math.Sincos(radians)
	return m.Mul(Matrix{XX: cos, YX: sin, XY: -sin, YY: cos})
}

// Determinant returns the factor by which m changes areas. It is negative if m mirrors them.
func (m Matrix) Determinant() float64 { return m.XX*m.YY - m.XY*m.YX }

// Inverse returns the transform that undoes m. If there is none, the numbers of the result are not finite.
func (m Matrix) Inverse() Matrix {
	d := m.Determinant()
	return Matrix{XX: m.YY / d, YX: -m.YX / d, XY: -m.XY / d, YY: m.XX / d}.Translate(-m.DX, -m.DY)
}
