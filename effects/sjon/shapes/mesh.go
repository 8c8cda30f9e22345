// Package shapes generates the meshes that a PNGine file can ask for by name. Triangles wind anticlockwise when they
// are seen from outside, and y is up.
package shapes

import "math"

// vector is a point or a direction.
type vector [3]float64

func (a vector) plus(b vector) vector   { return vector{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }
func (a vector) minus(b vector) vector  { return a.plus(b.times(-1)) }
func (a vector) times(k float64) vector { return vector{a[0] * k, a[1] * k, a[2] * k} }

func (a vector) cross(b vector) vector {
	return vector{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// unit returns the direction of a, or a itself if it has none.
func (a vector) unit() vector {
	length := math.Hypot(a[0], math.Hypot(a[1], a[2]))
	if length < 1e-12 {
		return a
	}
	return a.times(1 / length)
}

var white = vector{1, 1, 1}

type vertex struct {
	position, normal, colour vector
	u, v                     float64
}

// Mesh is a list of triangles.
type Mesh struct {
	vertices []vertex
	// Indices holds three vertices for each triangle. It is nil if the vertices are in that order already.
	Indices []uint16
}

// Attributes lists the names of what a vertex can hold. Each ends in its number of floats.
func Attributes() []string {
	return []string{"position3", "position4", "normal3", "color3", "color4", "uv2"}
}

// Interleave returns the named Attributes of each vertex in turn.
func (m Mesh) Interleave(attributes []string) (floats []float64) {
	for _, v := range m.vertices {
		for _, attribute := range attributes {
			switch attribute {
			case "position3", "position4":
				floats = append(floats, v.position[:]...)
			case "color3", "color4":
				floats = append(floats, v.colour[:]...)
			case "normal3":
				floats = append(floats, v.normal[:]...)
			case "uv2":
				floats = append(floats, v.u, v.v)
			}
			if attribute == "position4" || attribute == "color4" {
				floats = append(floats, 1)
			}
		}
	}
	return floats
}

// Facet gives each triangle of a mesh without indices the normal of its own plane.
func (m Mesh) Facet() {
	for i := 0; i < len(m.vertices); i += 3 {
		corners := m.vertices[i : i+3]
		normal := areaNormal(&corners[0], &corners[1], &corners[2]).unit()
		for j := range corners {
			corners[j].normal = normal
		}
	}
}

// areaNormal returns a normal of a triangle, whose length is twice the triangle's area.
func areaNormal(a, b, c *vertex) vector {
	return b.position.minus(a.position).cross(c.position.minus(a.position))
}

// quadCorners gives the column and the row of each corner of the two triangles of a grid's cell.
var quadCorners = [6][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}
