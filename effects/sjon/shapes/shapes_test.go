package shapes

import (
	"math"
	"testing"
)

func dot(a, b vector) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

// A closed mesh has a positive volume only if its triangles wind anticlockwise from outside.
func TestSolidsHaveTheirVolumesAndFaceOutwards(t *testing.T) {
	cone := Cone{BottomRadius: 1, Height: 3, Segments: 64, Rings: 2, BottomCap: true, TopCap: true}
	for _, tt := range []struct {
		name     string
		mesh     Mesh
		vertices int
		volume   float64
	}{
		{"cube", Cube(), 36, 8},
		{"sphere", Sphere(2, 64, 32), 6 * 64 * 32, 32 * math.Pi / 3},
		{"torus", Torus(2, 0.5, 64, 48), 6 * 64 * 48, math.Pi * math.Pi},
		{"cone", cone.Mesh(), 6 * 64 * 4, math.Pi},
	} {
		volume := 0.0
		for i := 0; i < len(tt.mesh.vertices); i += 3 {
			corners := tt.mesh.vertices[i:]
			normal := areaNormal(&corners[0], &corners[1], &corners[2])
			volume += dot(normal, corners[0].position) / 6
			if dot(normal, corners[0].normal) < -1e-12 {
				t.Fatalf("%s: the normal of vertex %d points inwards", tt.name, i)
			}
		}
		if len(tt.mesh.vertices) != tt.vertices || math.Abs(volume/tt.volume-1) > 0.01 {
			t.Errorf("%s has %d vertices and a volume of %v, want %d and %v",
				tt.name, len(tt.mesh.vertices), volume, tt.vertices, tt.volume)
		}
	}
}

func TestModelsHaveTheCountsThatFilesDraw(t *testing.T) {
	for indices, m := range map[int]Mesh{2976: Teapot(), 33306: Dragon()} {
		volume := 0.0
		for i := 0; i < len(m.Indices); i += 3 {
			a, b, c := &m.vertices[m.Indices[i]], &m.vertices[m.Indices[i+1]], &m.vertices[m.Indices[i+2]]
			volume += dot(areaNormal(a, b, c), a.position)
		}
		if len(m.Indices) != indices || volume <= 0 {
			t.Errorf("a model has %d indices and a volume of %v, want %d and a positive one",
				len(m.Indices), volume, indices)
		}
	}
}
