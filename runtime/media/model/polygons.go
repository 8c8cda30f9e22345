package model

import (
	"cmp"

	"github.com/weft/weft/internal/srgb"
)

// creaseAngle is the most, in degrees, by which two faces that have no normals may differ and still look like one
// smooth surface.
const creaseAngle = 40

// polygons collects the geometry of an OBJ, STL or PLY file.
type polygons struct {
	positions, normals []Vec3
	uvs                []Vec3   // with v running up the picture
	colours            []Vec4   // in sRGB; the zero vector for a vertex that has none
	corners            []corner // three for each triangle, clockwise

	outline []planar // scratch
	// firstVertex holds the first vertex that a primitive has made of each position. It may be of an earlier primitive.
	firstVertex []uint32
}

// corner holds indices into the lists of a polygons. All but its position may lie outside them.
type corner struct{ position, uv, normal, colour int32 }

// vectorAt returns the zero vector for an index that is not in the list. Exporters name UVs and normals that they were
// told to leave out, and the shape does not depend on them.
func vectorAt(list []Vec3, index int32) Vec3 {
	if index < 0 || int(index) >= len(list) {
		return Vec3{}
	}
	return list[index]
}

// primitive returns the triangles, the lines or the points that some corners form.
func (p *polygons) primitive(topology Topology, corners []corner, material int) Primitive {
	out := Primitive{Topology: topology, Material: material, Indices: make([]uint32, len(corners))}
	vertices := p.numberVertices(corners, out.Indices)
	out.Positions, out.Normals = make([]Vec3, 0, len(vertices)), make([]Vec3, 0, len(vertices))
	for _, c := range vertices {
		p.addVertex(&out, c)
	}
	for i := 0; topology == Triangles && i < len(corners); i += 3 {
		out.Indices[i+1], out.Indices[i+2] = out.Indices[i+2], out.Indices[i+1]
	}
	out.complete(creaseAngle)
	return out
}

// numberVertices returns the different corners, and gives each corner its index among those. Most positions have only
// one, which is found without a map.
func (p *polygons) numberVertices(corners []corner, indices []uint32) []corner {
	if p.firstVertex == nil {
		p.firstVertex = make([]uint32, len(p.positions))
	}
	vertices := make([]corner, 0, min(len(corners), len(p.positions)))
	later := map[corner]uint32{}
	for i, c := range corners {
		index := p.firstVertex[c.position]
		switch {
		case int(index) >= len(vertices) || vertices[index].position != c.position:
			index = uint32(len(vertices))
			p.firstVertex[c.position] = index
		case vertices[index] != c:
			index = cmp.Or(later[c], uint32(len(vertices))) // A later vertex is never the first of all.
			later[c] = index
		}
		if int(index) == len(vertices) {
			vertices = append(vertices, c)
		}
		indices[i] = index
	}
	return vertices
}

func (p *polygons) addVertex(to *Primitive, c corner) {
	to.Positions = append(to.Positions, p.positions[c.position])
	to.Normals = append(to.Normals, vectorAt(p.normals, c.normal))
	if p.uvs != nil {
		uv := vectorAt(p.uvs, c.uv)
		to.UVs[0] = append(to.UVs[0], Vec2{uv[0], 1 - uv[1]})
	}
	if p.colours != nil {
		rgba := white
		if c.colour >= 0 && int(c.colour) < len(p.colours) && p.colours[c.colour] != (Vec4{}) {
			rgba = linearColour(p.colours[c.colour])
		}
		to.Colours = append(to.Colours, rgba)
	}
}

// allPoints returns a corner for each vertex, for a file that lists nothing else.
func (p *polygons) allPoints() []corner {
	points := make([]corner, len(p.positions))
	for i := range int32(len(points)) {
		points[i] = corner{position: i, uv: None, normal: None, colour: i}
	}
	return points
}

// plainMaterial returns the material of geometry that names none. It leaves the colours of vertices as they are.
func (p *polygons) plainMaterial() Material {
	m := DefaultMaterial()
	if p.colours != nil {
		m.BaseColour = white
	}
	return m
}

var white = Vec4{1, 1, 1, 1}

func saturate(x float32) float32 { return min(max(x, 0), 1) }

func linearColour(encoded Vec4) Vec4 {
	decode := func(x float32) float32 { return float32(srgb.Decode(float64(saturate(x)))) }
	return Vec4{decode(encoded[0]), decode(encoded[1]), decode(encoded[2]), saturate(encoded[3])}
}

// scaleByteColours brings colours that run to 255 into the range from 0 to 1. A file does not say which range it uses.
func (p *polygons) scaleByteColours() {
	brightest := float32(0)
	for _, c := range p.colours {
		brightest = max(brightest, c[0], c[1], c[2])
	}
	if brightest < 2 {
		return
	}
	for i, c := range p.colours {
		p.colours[i] = Vec4{c[0] / 255, c[1] / 255, c[2] / 255, c[3]}
	}
}
