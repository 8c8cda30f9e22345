package model

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/internal/canvas"
)

// randomRegion returns figures that cross themselves and each other. With few places for their corners, they also share
// corners and edges.
func randomRegion(random *rand.Rand, figures, corners, places int) (region Region) {
	for i := range figures {
		figure := Figure{Operation: bezier.Operation(random.IntN(4) * min(i, 1))}
		for range corners {
			figure.Outline.LineTo(canvas.Pt(float64(random.IntN(places)), float64(random.IntN(places))))
		}
		region = append(region, figure)
	}
	return region
}

// regionCovers is the definition of a region, which it works out from the angle that each outline turns through.
func regionCovers(region Region, p canvas.Point) (inside bool) {
	for _, figure := range region {
		angle := 0.0
		for i, v := range figure.Outline {
			a, b := v.Sub(p), figure.Outline[(i+1)%len(figure.Outline)].Sub(p)
			angle += math.Atan2(a.Cross(b), a.Dot(b))
		}
		own := math.Abs(angle) > 1
		inside = []bool{inside || own, inside && !own, inside && own, inside != own}[figure.Operation]
	}
	return inside
}

// frontTriangles returns the triangles of an extrusion's front face.
func frontTriangles(e *Extrusion) (triangles [][3]planar) {
	for indices := range slices.Chunk(e.Indices, 3) {
		if profile := e.Profiles[4*int(indices[0]):]; profile[2] == 1 && profile[3] == onFace {
			var corners [3]planar
			for i, index := range indices {
				corners[i] = planar{float64(e.Points[4*int(index)]), float64(e.Points[4*int(index)+1])}
			}
			triangles = append(triangles, corners)
		}
	}
	return triangles
}

// wallArea returns the area that an extrusion's walls enclose.
func wallArea(e *Extrusion) (area float64) {
	point := func(index float32) planar {
		return planar{float64(e.Points[4*int(index)]), float64(e.Points[4*int(index)+1])}
	}
	for indices := range slices.Chunk(e.Indices, 6) {
		if e.Profiles[4*int(indices[0])+3] == onWall {
			area += turn(planar{}, point(indices[0]), point(indices[2])) / 2
		}
	}
	return area
}

func TestFacesCoverTheRegionOnceAndMeetTheWalls(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(5, seed))
		places := []int{4, 9, 1000}[seed%3]
		region := randomRegion(random, 1+random.IntN(3), 3+random.IntN(6), places)
		e, err := Extrude([]Region{region}, 1/float64(places), float64(seed%5))
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		triangles := frontTriangles(e)
		for range 40 {
			p := planar{random.Float64(), random.Float64()}
			layers := 0
			for _, c := range triangles {
				if min(turn(c[0], c[1], p), turn(c[1], c[2], p), turn(c[2], c[0], p)) > 0 {
					layers++
				}
			}
			want := regionCovers(region, canvas.Pt(p[0], p[1]).Mul(float64(places)))
			if layers > 1 || want != (layers == 1) {
				t.Fatalf("seed %d: %d triangles cover %v", seed, layers, p)
			}
		}
		area := 0.0
		for _, c := range triangles {
			area += turn(c[0], c[1], c[2]) / 2
		}
		if math.Abs(area-wallArea(e)) > 1e-5 || !allFinite(slices.Concat(e.Points, e.Profiles)...) {
			t.Fatalf("seed %d: the face has an area of %v, and the walls enclose %v", seed, area, wallArea(e))
		}
	}
}

func TestBevelMovesEachWallByItsWidth(t *testing.T) {
	var outline canvas.Path
	for _, p := range []canvas.Point{{X: 0, Y: 0}, {X: 9, Y: 1}, {X: 2, Y: 2}, {X: 2, Y: 5}, {X: 0, Y: 5}} {
		outline.LineTo(p)
	}
	e, err := Extrude([]Region{{{Outline: outline}}}, 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(e.Points); i += 4 {
		moved := e.Points[i+2]*e.Profiles[i] + e.Points[i+3]*e.Profiles[i+1]
		far := math.Hypot(float64(e.Points[i+2]), float64(e.Points[i+3]))
		if e.Profiles[i+3] != onFace && (math.Abs(float64(moved)-1) > 1e-5 || far > 2) {
			t.Fatalf("the vertex %v with the profile %v moves by %v", e.Points[i:i+4], e.Profiles[i:i+4], moved)
		}
	}
}

func TestTangledRegionIsRefused(t *testing.T) {
	region := randomRegion(rand.New(rand.NewPCG(6, 1)), 1, 10_000, 1000)
	if _, err := Extrude([]Region{region}, 0.001, 0); !errors.Is(err, errTooIntricate) {
		t.Errorf("it gave %v", err)
	}
}
