package model

import "math"

// Vec2 is a pair of texture coordinates.
type Vec2 = [2]float32

// Vec3 is a point, a direction or a colour.
type Vec3 = [3]float32

// Vec4 is a colour with alpha, four weights, or a quaternion with its real part last.
type Vec4 = [4]float32

// Matrix is an affine transform. It holds one column after another, as WGSL's mat4x4f does.
type Matrix [16]float32

// Identity is the matrix that changes nothing.
var Identity = Matrix{0: 1, 5: 1, 10: 1, 15: 1}

// Transform scales, then turns, and then moves.
type Transform struct {
	Translation Vec3
	Rotation    Vec4
	Scale       Vec3
}

// Matrix returns the transform as a matrix.
func (t Transform) Matrix() Matrix {
	x, y, z, w := t.Rotation[0], t.Rotation[1], t.Rotation[2], t.Rotation[3]
	a := scale(Vec3{1 - 2*(y*y+z*z), 2 * (x*y + z*w), 2 * (x*z - y*w)}, t.Scale[0])
	b := scale(Vec3{2 * (x*y - z*w), 1 - 2*(x*x+z*z), 2 * (y*z + x*w)}, t.Scale[1])
	c := scale(Vec3{2 * (x*z + y*w), 2 * (y*z - x*w), 1 - 2*(x*x+y*y)}, t.Scale[2])
	d := t.Translation
	return Matrix{a[0], a[1], a[2], 0, b[0], b[1], b[2], 0, c[0], c[1], c[2], 0, d[0], d[1], d[2], 1}
}

// Times returns the matrix that applies n and then m.
func (m Matrix) Times(n Matrix) (product Matrix) {
	for i := range product {
		row, column := i%4, i-i%4
		for k := range 4 {
			product[i] += m[4*k+row] * n[column+k]
		}
	}
	return product
}

func (m *Matrix) column(i int) Vec3 { return Vec3(m[4*i:]) }

// Point returns where the matrix takes a point.
func (m *Matrix) Point(p Vec3) Vec3 {
	return add(combine(m.column(0), m.column(1), m.column(2), p), m.column(3))
}

// Mirrors reports whether the matrix turns front faces into back faces.
func (m *Matrix) Mirrors() bool { return dot(cross(m.column(0), m.column(1)), m.column(2)) < 0 }

// normalMatrix turns the direction that a surface faces, as a Matrix moves that surface.
type normalMatrix struct {
	// The cofactors are divided by the three lengths, so that a very small or large scale keeps its precision.
	cofactors [3]Vec3
	lengths   [3]float64
	sign      float32
}

func (m *Matrix) forNormals() normalMatrix {
	x, y, z := unit(m.column(0)), unit(m.column(1)), unit(m.column(2))
	n := normalMatrix{cofactors: [3]Vec3{cross(y, z), cross(z, x), cross(x, y)}, sign: 1}
	for axis := range n.lengths {
		n.lengths[axis] = max(length(m.column(axis)), 1e-30)
	}
	if dot(n.cofactors[2], z) < 0 {
		n.sign = -1
	}
	return n
}

func (m *normalMatrix) apply(n Vec3) Vec3 {
	for axis := range n {
		n[axis] = float32(float64(n[axis]) / m.lengths[axis])
	}
	return scale(unit(combine(m.cofactors[0], m.cofactors[1], m.cofactors[2], n)), m.sign)
}

func add(a, b Vec3) Vec3           { return Vec3{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }
func subtract(a, b Vec3) Vec3      { return Vec3{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func scale(a Vec3, k float32) Vec3 { return Vec3{a[0] * k, a[1] * k, a[2] * k} }
func dot(a, b Vec3) float32        { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func cross(a, b Vec3) Vec3 {
	return Vec3{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// combine returns the sum of three vectors, each times its weight.
func combine(a, b, c, weights Vec3) Vec3 {
	return add(add(scale(a, weights[0]), scale(b, weights[1])), scale(c, weights[2]))
}

func length(a Vec3) float64 {
	x, y, z := float64(a[0]), float64(a[1]), float64(a[2])
	return math.Sqrt(x*x + y*y + z*z)
}

// unit returns a direction with a length of 1. It returns the zero vector for one that is zero or not finite.
func unit(a Vec3) Vec3 {
	size := length(a)
	if !(size > 0 && size <= math.MaxFloat64) {
		return Vec3{}
	}
	return Vec3{float32(float64(a[0]) / size), float32(float64(a[1]) / size), float32(float64(a[2]) / size)}
}

// unitQuaternion returns q with a length of 1, or no rotation if q is zero.
func unitQuaternion(q Vec4) Vec4 {
	size := math.Hypot(length(Vec3(q[:])), float64(q[3]))
	if size == 0 {
		return Vec4{3: 1}
	}
	for i, x := range q {
		q[i] = float32(float64(x) / size)
	}
	return q
}

func allFinite(numbers ...float32) bool {
	for _, x := range numbers {
		if !(x >= -math.MaxFloat32 && x <= math.MaxFloat32) {
			return false
		}
	}
	return true
}
