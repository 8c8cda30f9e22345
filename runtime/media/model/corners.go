package model

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media/statements"
)

// Corners is a model as an effect's externalMesh has it: a list of triangles with clockwise front faces, as texels of
// four floats for each corner. It has no materials.
type Corners struct {
	Positions []float32 // w is 1, which marks a live vertex
	Normals   []float32
	UVs       []float32
}

// TextureSide returns the side of the square textures that hold the corners.
func (m *Corners) TextureSide() int { return TextureSide(len(m.Positions) / 4) }

// TextureSide returns the side of a square texture that holds so many corners. Effects expect at least 256.
func TextureSide(corners int) int {
	side := 256
	for side*side < corners {
		side *= 2
	}
	return side
}

// ParseOBJ reads only the faces of a Wavefront OBJ model. Polygons become triangles, and corners with no usable normal
// get a smooth one. The result is nil if the text has a fault.
func ParseOBJ(file, text string) (*Corners, diag.List) {
	p := objParser{at: diag.Span{File: file}}
	if faults := p.parse(text, p.shapeStatement); faults != nil {
		return nil, faults
	}
	return p.texels(), nil
}

// CountCorners returns how many triangle corners ParseOBJ would find, in a fraction of the time.
func CountCorners(text string) (corners int) {
	for _, words := range statements.Of(text) {
		if words[0] == "f" {
			corners += 3 * max(len(words)-3, 0)
		}
	}
	return corners
}

func (p *polygons) texels() *Corners {
	smooth := p.smoothNormals()
	room := 4 * (len(p.corners) + TextureSide(len(p.corners))) // for a whole last row of texels
	m := &Corners{make([]float32, 0, room), make([]float32, 0, room), make([]float32, 0, room)}
	for _, c := range p.corners {
		position, uv := p.positions[c.position], vectorAt(p.uvs, c.uv)
		normal := cmp.Or(vectorAt(p.normals, c.normal), smooth[c.position])
		m.Positions = append(m.Positions, position[0], position[1], position[2], 1)
		m.Normals = append(m.Normals, normal[0], normal[1], normal[2], 0)
		m.UVs = append(m.UVs, uv[0], uv[1], 0, 0)
	}
	return m
}

// smoothNormals returns, for each vertex, the outward direction of its faces weighted by their areas.
func (p *polygons) smoothNormals() []Vec3 {
	normals := make([]Vec3, len(p.positions))
	for i := 0; i < len(p.corners); i += 3 {
		corners := p.corners[i : i+3]
		a, c, b := p.positions[corners[0].position], p.positions[corners[1].position], p.positions[corners[2].position]
		for axis := range 3 {
			u, v := (axis+1)%3, (axis+2)%3
			for _, corner := range corners {
				normals[corner.position][axis] += (b[u]-a[u])*(c[v]-a[v]) - (b[v]-a[v])*(c[u]-a[u])
			}
		}
	}
	for i, n := range normals {
		if length := float32(math.Sqrt(float64(n[0]*n[0] + n[1]*n[1] + n[2]*n[2]))); length > 0 {
			normals[i] = Vec3{n[0] / length, n[1] / length, n[2] / length}
		}
	}
	return normals
}

// Fit moves the middle of the mesh's box to the origin, and scales it to touch the unit sphere.
func (m *Corners) Fit() {
	low, high := Vec3(m.Positions), Vec3(m.Positions)
	for p := range slices.Chunk(m.Positions, 4) {
		for axis := range low {
			low[axis], high[axis] = min(low[axis], p[axis]), max(high[axis], p[axis])
		}
	}
	furthest := math.SmallestNonzeroFloat64
	for p := range slices.Chunk(m.Positions, 4) {
		square := 0.0
		for axis := range low {
			p[axis] -= low[axis]/2 + high[axis]/2
			square += float64(p[axis]) * float64(p[axis])
		}
		furthest = max(furthest, square)
	}
	radius := math.Sqrt(furthest)
	for p := range slices.Chunk(m.Positions, 4) {
		for axis := range low {
			p[axis] = float32(float64(p[axis]) / radius)
		}
	}
}
