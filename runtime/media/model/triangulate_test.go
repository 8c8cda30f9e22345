package model

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// faceOf returns an OBJ of one face. layout is the format of a vertex.
func faceOf(outline []planar, layout string) string {
	var text strings.Builder
	for _, p := range outline {
		fmt.Fprintf(&text, layout+"\n", p[0], p[1])
	}
	text.WriteString("f")
	for i := range outline {
		fmt.Fprint(&text, " ", i+1)
	}
	return text.String()
}

const flatLayout = "v %v %v 0"

// checkCover checks that an outline's triangles all face its way, and have its area and its centre of area.
func checkCover(t *testing.T, name string, outline []planar) {
	t.Helper()
	text := faceOf(outline, flatLayout)
	mesh, faults := ParseOBJ("a.obj", text)
	if faults != nil || len(mesh.Positions) != 4*CountCorners(text) {
		t.Fatalf("%s: the faults are %v, or the count of corners is wrong", name, faults)
	}
	at := func(x, y float32) planar { return planar{float64(x), float64(y)} }
	moments := func(sum *[3]float64, a, b, c planar, area float64) {
		*sum = [3]float64{sum[0] + area, sum[1] + area*(a[0]+b[0]+c[0]), sum[2] + area*(a[1]+b[1]+c[1])}
	}
	var want, got [3]float64
	rounded := func(i int) planar { return at(float32(outline[i][0]), float32(outline[i][1])) }
	for i := 2; i < len(outline); i++ {
		moments(&want, rounded(0), rounded(i-1), rounded(i), turn(rounded(0), rounded(i-1), rounded(i)))
	}
	for p := range slices.Chunk(mesh.Positions, 12) {
		a, c, b := at(p[0], p[1]), at(p[4], p[5]), at(p[8], p[9])
		if turn(a, b, c)*want[0] < 0 {
			t.Fatalf("%s: the triangle %v %v %v faces the other way", name, a, b, c)
		}
		moments(&got, a, b, c, turn(a, b, c))
	}
	for i := range want {
		if math.Abs(got[i]-want[i]) > 1e-7*(math.Abs(want[0])+math.Abs(want[i])) {
			t.Fatalf("%s: the area and its moments are %v, want %v", name, got, want)
		}
	}
}

func starOutline(corners int) (outline []planar) {
	random := rand.New(rand.NewPCG(1, uint64(corners)))
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		radius := 1 + 9*random.Float64()
		outline = append(outline, planar{radius * cos, radius * sin})
	}
	return outline
}

func combOutline(teeth int) []planar {
	outline := []planar{{0, -1}, {float64(2 * teeth), -1}}
	for x := float64(2 * teeth); x > 0; x -= 2 {
		outline = append(outline, planar{x, 9}, planar{x - 1, 9}, planar{x - 1, 0}, planar{x - 2, 0})
	}
	return outline
}

func spiralOutline(corners int) []planar {
	outline := make([]planar, corners)
	for i := range corners / 2 {
		angle := float64(i) / 5
		sin, cos := math.Sincos(angle)
		outline[i] = planar{(angle + 4) * cos, (angle + 4) * sin}
		outline[corners-1-i] = planar{(angle + 1) * cos, (angle + 1) * sin}
	}
	return outline
}

// checkEveryWay checks an outline mirrored, turned and reversed.
func checkEveryWay(t *testing.T, name string, outline []planar) {
	t.Helper()
	for way := range 8 {
		checkCover(t, fmt.Sprint(name, ", way ", way), outline)
		for i, p := range outline {
			outline[i] = [2]planar{{p[1], p[0]}, {-p[0], p[1]}}[way%2]
		}
		if way%4 == 3 {
			slices.Reverse(outline)
		}
	}
}

func TestConcaveFacesAreCovered(t *testing.T) {
	for name, outline := range map[string][]planar{
		"dart":               {{0, 0}, {2, 1}, {4, 0}, {2, 4}},
		"repeated corner":    {{0, 0}, {2, 1}, {2, 1}, {4, 0}, {2, 4}, {0, 0}},
		"straight corners":   {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}},
		"hole":               {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}},
		"spike":              {{0, 0}, {4, 0}, {4, 2}, {7, 3}, {4, 2}, {4, 4}, {0, 4}},
		"touch from within":  {{0, 0}, {6, 0}, {6, 4}, {3, 0}, {0, 4}},
		"touch from without": {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 4}, {2, 1}, {3, 4}, {5, 4}, {5, 1}, {0, 1}},
		"star":               starOutline(2000),
		"comb":               combOutline(300),
		"spiral":             spiralOutline(1000),
	} {
		checkEveryWay(t, name, outline)
	}
}

// The outline of a tree of cells is full of straight corners and of corners that touch.
func TestOutlinesOfCellsAreCovered(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(2, seed))
		outline := []planar{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
		filled := map[planar]bool{{0.5, 0.5}: true}
		for range 5 * seed {
			i := random.IntN(len(outline))
			a, b := outline[i], outline[(i+1)%len(outline)]
			out := planar{b[1] - a[1], a[0] - b[0]}
			if cell := (planar{(a[0] + b[0] + out[0]) / 2, (a[1] + b[1] + out[1]) / 2}); !filled[cell] {
				filled[cell] = true
				outline = slices.Insert(outline, i+1,
					planar{a[0] + out[0], a[1] + out[1]}, planar{b[0] + out[0], b[1] + out[1]})
			}
		}
		checkCover(t, fmt.Sprint("seed ", seed), outline)
	}
}

// A quadratic method would take minutes over these.
func TestHugeFacesAreCovered(t *testing.T) {
	checkCover(t, "star", starOutline(100_000))
	checkCover(t, "comb", combOutline(25_000))
}

func TestTangledFacesKeepTheirCountOfTriangles(t *testing.T) {
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(3, seed))
		outline := make([]planar, 4+seed%60)
		for i := range outline {
			outline[i] = planar{float64(random.Uint64N(2 + seed)), float64(random.Uint64N(2 + seed))}
		}
		if mesh, _ := ParseOBJ("a.obj", faceOf(outline, flatLayout)); len(mesh.Positions) != 12*(len(outline)-2) {
			t.Fatalf("%v gives %d corners", outline, len(mesh.Positions)/4)
		}
	}
}

func TestConcaveFaceInAnyPlaneKeepsItsFront(t *testing.T) {
	for layout, want := range map[string]Vec3{"v 7 %v %v": {1, 0, 0}, "v %v 7 %v": {0, -1, 0}} {
		mesh, _ := ParseOBJ("a.obj", faceOf(starOutline(40), layout))
		for normal := range slices.Chunk(mesh.Normals, 4) {
			if Vec3(normal) != want {
				t.Fatalf("%q has the normal %v, want %v", layout, normal, want)
			}
		}
	}
}

func BenchmarkConcaveFace(b *testing.B) {
	for _, corners := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(corners), func(b *testing.B) {
			outline := starOutline(corners)
			for b.Loop() {
				sweepTriangles(outline, len(outline))
			}
		})
	}
}
