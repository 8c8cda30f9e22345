package model

import (
	"slices"
	"strings"
	"testing"
)

const square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0 # last\n"

func TestQuadBecomesTwoClockwiseTriangles(t *testing.T) {
	want := []float32{0, 0, 0, 1, 1, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 1, 1, 0, 1}
	for _, text := range []string{
		square + "f 1 2 3 4\n",
		square + "vn nan -nan(ind) nan\nvn 0 0 0\nf 1//1 2//2 3//1 4//2",
		square + "f 1/1 2/2 3/3 4/4",
		square + "f 1/0/0 2/-1/-7 3//9 4/5/6",
		square + "g side\nf -4 -3 -2 -1",
		"\ufeff" + strings.ReplaceAll(square+"f\t1  2 3 4\n", "\n", "\r\n"),
	} {
		mesh, faults := ParseOBJ("a.obj", text)
		if faults != nil || !slices.Equal(mesh.Positions, want) {
			t.Fatalf("%q gave %v, %v", text, mesh, faults)
		}
		if normal := mesh.Normals[:4]; !slices.Equal(normal, []float32{0, 0, 1, 0}) {
			t.Errorf("the normal is %v, want one towards +z", normal)
		}
	}
}

func TestGivenNormalsAndUVsAreUsed(t *testing.T) {
	mesh, faults := ParseOBJ("a.obj", square+"vt 0.25 0.5\nvn 0 1 0\nf 1/1/1 2//1 3/1\n")
	if faults != nil {
		t.Fatal(faults)
	}
	if want := []float32{0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0}; !slices.Equal(mesh.Normals, want) {
		t.Errorf("normals = %v, want %v", mesh.Normals, want)
	}
	if want := []float32{0.25, 0.5, 0, 0, 0.25, 0.5, 0, 0, 0, 0, 0, 0}; !slices.Equal(mesh.UVs, want) {
		t.Errorf("UVs = %v, want %v", mesh.UVs, want)
	}
}

func TestUVsAndNormalsMayFollowTheirFace(t *testing.T) {
	mesh, faults := ParseOBJ("a.obj", square+"f 1/1/1 2 3\nvt 0.25 0.5\nvn 0 1 0\n")
	if faults != nil || mesh.UVs[0] != 0.25 || mesh.Normals[1] != 1 {
		t.Errorf("it gave %v, %v", mesh, faults)
	}
}

func TestOBJFaultsAreLocated(t *testing.T) {
	for line, want := range map[string]string{
		"v 1 two 3": `a.obj:5: error: "two" is not a number [obj]`,
		"f 1 2 5":   `a.obj:5: error: face corner "5" names a vertex that the file has not given [obj]`,
		"f 0/1 2 3": `a.obj:5: error: face corner "0/1" names a vertex that the file has not given [obj]`,
	} {
		if mesh, faults := ParseOBJ("a.obj", square+line); mesh != nil || faults.Error() != want {
			t.Errorf("%q gave %q, want %q", line, faults, want)
		}
	}
}

func TestLargeMeshGetsALargerTexture(t *testing.T) {
	for corners, want := range map[int]int{3: 256, 256 * 256: 256, 256*256 + 3: 512} {
		if side := (&Corners{Positions: make([]float32, 4*corners)}).TextureSide(); side != want {
			t.Errorf("%d corners get a side of %d, want %d", corners, side, want)
		}
	}
}
