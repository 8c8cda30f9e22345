package model

import (
	"math"
	"slices"
)

// A scene draws only triangles, so a small solid stands for each point and each line. All the vertices of such a solid
// lie on the point or the line. A shader moves them out along their normals, so the size can change freely.

// solid is the mesh that stands for one point or one line.
type solid struct {
	normals []Vec3
	indices []uint32
}

const third = 0.57735027 // Three of its squares add up to 1.

var (
	octahedron = solid{
		[]Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
		[]uint32{0, 1, 2, 1, 3, 2, 3, 4, 2, 4, 0, 2, 1, 0, 5, 3, 1, 5, 4, 3, 5, 0, 4, 5},
	}
	tetrahedron = solid{
		[]Vec3{{third, third, third}, {third, -third, -third}, {-third, third, -third}, {-third, -third, third}},
		[]uint32{0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2},
	}
	// The first four vertices of the tube are at the start of its line. Its normals lie across the line.
	tube = solid{
		slices.Repeat([]Vec3{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}}, 2),
		[]uint32{0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7},
	}
)

// manyPoints is the number from which points are too small for their shape to show.
const manyPoints = 20_000

// solidShape returns the solid for a primitive of points or lines, and how many it needs.
func (p *Primitive) solidShape() (shape solid, count int) {
	switch {
	case p.Topology == Lines:
		return tube, len(p.Indices) / 2
	case len(p.Indices) >= manyPoints:
		return tetrahedron, len(p.Indices)
	}
	return octahedron, len(p.Indices)
}

// solidCorners returns the number of indices that asSolids gives.
func (p *Primitive) solidCorners() int {
	if p.Topology == Triangles {
		return len(p.Indices)
	}
	shape, count := p.solidShape()
	return count * len(shape.indices)
}

// asSolids returns the primitive with triangles for its indices. It keeps its Topology, to tell what it stands for.
func (p *Primitive) asSolids() Primitive {
	if p.Topology == Triangles {
		return *p
	}
	shape, count := p.solidShape()
	var sources, indices []uint32
	var normals []Vec3
	for ends := range slices.Chunk(p.Indices, len(p.Indices)/count) {
		for _, index := range shape.indices {
			indices = append(indices, uint32(len(sources))+index)
		}
		x, y, z := axesAround(subtract(p.Positions[ends[len(ends)-1]], p.Positions[ends[0]]))
		for i, normal := range shape.normals {
			sources = append(sources, ends[i*len(ends)/len(shape.normals)])
			normals = append(normals, combine(x, y, z, normal))
		}
	}
	out := p.withVertices(sources)
	out.Indices = indices
	out.Normals = normals
	for i := range out.Targets {
		out.Targets[i].Normals = nil
	}
	return out
}

// axesAround returns three axes, of which the last has a direction. For the zero vector it returns x, y and z.
func axesAround(direction Vec3) (x, y, z Vec3) {
	z = unit(direction)
	if z == (Vec3{}) {
		z = Vec3{0, 0, 1}
	}
	up := Vec3{0, 1, 0}
	if math.Abs(float64(z[1])) > 0.9 {
		up = Vec3{1, 0, 0}
	}
	x = unit(cross(up, z))
	return x, cross(z, x), z
}

// solidRadius returns a radius for so many points or lines, as a share of the model's. Points that are spread over
// a surface then nearly touch.
func solidRadius(topology Topology, count int) float64 {
	if topology == Lines {
		return min(max(0.2/math.Sqrt(float64(count)), 0.002), 0.012)
	}
	return min(2/math.Sqrt(float64(count)), 0.03)
}
