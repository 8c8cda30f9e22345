package handles

import (
	"image"
	"math"

	"github.com/weft/weft/effects"
)

// Point is a position or an offset in picture space, as in shaders: the origin is the middle of the frame, y runs
// upwards, and the frame's shorter side is 1 long.
type Point struct{ X, Y float64 }

// Add returns the sum of two points.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the offset from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by a factor.
func (p Point) Mul(factor float64) Point { return Point{p.X * factor, p.Y * factor} }

// Length returns the distance from the origin.
func (p Point) Length() float64 { return math.Hypot(p.X, p.Y) }

func (p Point) times(q Point) Point { return Point{p.X * q.X, p.Y * q.Y} }
func (p Point) over(q Point) Point  { return Point{p.X / q.X, p.Y / q.Y} }
func (p Point) dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// degrees returns the direction of p, anticlockwise from the right.
func (p Point) degrees() float64 { return math.Atan2(p.Y, p.X) * 180 / math.Pi }

// heading returns the unit vector in a direction.
func heading(degrees float64) Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Point{cos, sin}
}

// Corner returns the top right corner of a frame of that size in pixels.
func Corner(size image.Point) Point {
	return Point{float64(size.X), float64(size.Y)}.Mul(0.5 / float64(min(size.X, size.Y)))
}

// Rectangle returns the corners of a rectangle, anticlockwise from the bottom left.
func Rectangle(low, high Point) [4]Point {
	return [4]Point{low, {high.X, low.Y}, high, {low.X, high.Y}}
}

// spaceOf returns the point for which a space's numbers are 0, and the offset that adding 1 to each of them makes.
func spaceOf(space effects.Space, size image.Point) (origin, unit Point) {
	corner := Corner(size)
	switch space {
	case effects.FractionSpace:
		return corner.Mul(-1), corner.Mul(2)
	case effects.TopLeftSpace:
		return Point{-corner.X, corner.Y}, Point{2 * corner.X, -2 * corner.Y}
	case effects.PercentSpace:
		return Point{}, Point{0.01, 0.01}
	case effects.PixelSpace:
		return corner.Mul(-1), Point{1, 1}.Mul(1 / float64(min(size.X, size.Y)))
	}
	return Point{}, corner
}

// Matrix is a projective transformation of the plane, by rows.
type Matrix [3][3]float64

// Identity returns the matrix that moves nothing.
func Identity() Matrix { return Affine(Point{1, 0}, Point{0, 1}, Point{}) }

// Affine returns the matrix that takes the unit vectors to x and y, and the origin to origin.
func Affine(x, y, origin Point) Matrix {
	return Matrix{{x.X, y.X, origin.X}, {x.Y, y.Y, origin.Y}, {0, 0, 1}}
}

// Scaling returns the matrix that multiplies each coordinate by its factor.
func Scaling(factors Point) Matrix { return Affine(Point{X: factors.X}, Point{Y: factors.Y}, Point{}) }

// Translation returns the matrix that adds an offset.
func Translation(offset Point) Matrix { return Affine(Point{1, 0}, Point{0, 1}, offset) }

func rotation(degrees float64) Matrix { return Affine(heading(degrees), heading(degrees+90), Point{}) }

// Then returns the matrix that applies m first, and then next.
func (m Matrix) Then(next Matrix) (product Matrix) {
	for row := range 3 {
		for column := range 3 {
			for k := range 3 {
				product[row][column] += next[row][k] * m[k][column]
			}
		}
	}
	return product
}

// Apply returns where the matrix takes p. It reports false if p lies on or beyond the horizon.
func (m Matrix) Apply(p Point) (Point, bool) {
	row := func(i int) float64 { return m[i][0]*p.X + m[i][1]*p.Y + m[i][2] }
	w := row(2)
	return Point{row(0) / w, row(1) / w}, w > 1e-9
}

// at is Apply for a matrix that has no horizon.
func (m Matrix) at(p Point) Point {
	q, _ := m.Apply(p)
	return q
}

// Inverse returns the matrix that undoes m. It reports false if m flattens the plane.
func (m Matrix) Inverse() (inverse Matrix, ok bool) {
	cofactor := func(row, column int) float64 {
		r1, r2 := (row+1)%3, (row+2)%3
		c1, c2 := (column+1)%3, (column+2)%3
		return m[r1][c1]*m[r2][c2] - m[r1][c2]*m[r2][c1]
	}
	determinant := m[0][0]*cofactor(0, 0) + m[0][1]*cofactor(0, 1) + m[0][2]*cofactor(0, 2)
	if !(math.Abs(determinant) > 1e-12) {
		return Matrix{}, false
	}
	for row := range 3 {
		for column := range 3 {
			inverse[row][column] = cofactor(column, row) / determinant
		}
	}
	return inverse, true
}

// SquareTo returns the matrix that takes the unit square to four corners, which run from the image of the origin by
// way of the image of the x axis.
func SquareTo(q [4]Point) Matrix {
	area := func(a, b, c Point) float64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }
	// With these weights, the corners form a parallelogram in homogeneous coordinates.
	origin := area(q[1], q[2], q[3])
	across := area(q[0], q[2], q[3])
	up := area(q[0], q[1], q[2])
	// The middle of the square gets the weight 1, so that it is in front of the horizon.
	middle := (across + up) / 2
	if middle == 0 {
		return Matrix{}
	}
	origin /= middle
	across /= middle
	up /= middle
	m := Affine(q[1].Mul(across).Sub(q[0].Mul(origin)), q[3].Mul(up).Sub(q[0].Mul(origin)), q[0].Mul(origin))
	m[2] = [3]float64{across - origin, up - origin, origin}
	return m
}
