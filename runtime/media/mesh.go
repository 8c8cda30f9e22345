package media

import (
	"errors"
	"math"
	"slices"
)

func (s *Source) probeMesh() error {
	text, err := readText(s.Path, placeholderMesh)
	if err != nil {
		return err
	}
	corners := countCorners(text)
	if corners == 0 {
		return errors.New("it is not an OBJ model with faces")
	}
	if corners > MaxMeshVertices {
		return errTooManyTriangles
	}
	s.Width = meshSide(corners)
	s.Height = s.Width
	s.Format = floatFormat
	return nil
}

func (s Source) decodeMesh() ([][]byte, error) {
	text, err := readText(s.Path, placeholderMesh)
	if err != nil {
		return nil, err
	}
	mesh, faults := ParseOBJ(s.Path, text)
	if mesh == nil {
		return nil, faults
	}
	if mesh.TextureSide() != s.Width || len(mesh.Positions) == 0 {
		return nil, errChanged
	}
	if s.Fit {
		mesh.fit()
	}
	return [][]byte{
		floatTexels(mesh.Positions, s.Width),
		floatTexels(mesh.Normals, s.Width),
		floatTexels(mesh.UVs, s.Width),
	}, nil
}

// fit moves the middle of the mesh's box to the origin, and scales it to touch the unit sphere.
func (m *Mesh) fit() {
	low, high := vec3(m.Positions), vec3(m.Positions)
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
