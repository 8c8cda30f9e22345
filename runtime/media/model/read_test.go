package model

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// testFiles holds the contents of files, by their paths with slashes.
type testFiles map[string]string

func (f testFiles) Exists(path string) bool {
	_, ok := f[filepath.ToSlash(path)]
	return ok
}

func (f testFiles) Read(path string) ([]byte, error) {
	if !f.Exists(path) {
		return nil, fs.ErrNotExist
	}
	return []byte(f[filepath.ToSlash(path)]), nil
}

func mustRead(t testing.TB, path string, files testFiles) *Model {
	t.Helper()
	m, err := Read(path, files)
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return m
}

func checkNear[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if difference := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-3)); difference != "" {
		t.Errorf("%s (-want +got):\n%s", what, difference)
	}
}

// cornersOf returns an attribute for each index of a primitive.
func cornersOf[T any](p *Primitive, list []T) []T { return gather(list, p.Indices) }

func encoded[T any](order binary.ByteOrder, data ...T) string {
	out, err := binary.Append(nil, order, data)
	if err != nil {
		panic(err)
	}
	return string(out)
}

func little[T any](data ...T) string { return encoded(binary.LittleEndian, data...) }

// inEveryFormat returns files that all hold one list of triangles.
func inEveryFormat(points []Vec3, indices []uint32) testFiles {
	le, be := binary.LittleEndian, binary.BigEndian
	var obj, stl, stlBinary, ply, plyLittle, plyBig strings.Builder
	for _, p := range points {
		fmt.Fprintln(&obj, "v", p[0], p[1], p[2])
		fmt.Fprintln(&ply, p[0], p[1], p[2])
	}
	plyLittle.WriteString(encoded(le, points...))
	plyBig.WriteString(encoded(be, points...))
	for face := range slices.Chunk(indices, 3) {
		fmt.Fprintln(&obj, "f", face[0]+1, face[1]+1, face[2]+1)
		fmt.Fprintln(&ply, 3, face[0], face[1], face[2])
		plyLittle.WriteString("\x03" + encoded(le, face...))
		plyBig.WriteString("\x03" + encoded(be, face...))
		stlBinary.WriteString(little(Vec3{}) + little(gather(points, face)...) + "\x00\x00")
		stl.WriteString("facet normal 0 0 0\nouter loop\n")
		for _, p := range gather(points, face) {
			fmt.Fprintln(&stl, "vertex", p[0], p[1], p[2])
		}
		stl.WriteString("endloop\nendfacet\n")
	}
	header := func(format string) string {
		return fmt.Sprintf("ply\nformat %s 1.0\nelement vertex %d\nproperty float x\nproperty float y\n"+
			"property float z\nelement face %d\nproperty list uchar int vertex_indices\nend_header\n",
			format, len(points), len(indices)/3)
	}
	var g gltfWriter
	body := fmt.Sprintf(`"nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": %d},
		"indices": %d}]}]`, g.add("VEC3", 5126, len(points), little(points...)),
		g.add("SCALAR", 5125, len(indices), little(indices...)))
	files := testFiles{
		"a.obj": obj.String(), "a.stl": "solid a\n" + stl.String() + "endsolid\n",
		"a.ply": header("ascii") + ply.String(), "a.gltf": g.text(body),
	}
	for _, name := range []string{"a.obj", "a.stl", "a.ply", "a.gltf"} {
		files["windows/"+name] = "\ufeff" + strings.ReplaceAll(files[name], "\n", "\r\n")
	}
	files["utf16.obj"] = encoded(be, utf16.Encode([]rune("\ufeff"+obj.String()))...)
	files["binary.stl"] = fmt.Sprintf("%-80s", "solid, yet binary") + little(uint32(len(indices)/3)) +
		stlBinary.String()
	files["little.ply"] = header("binary_little_endian") + plyLittle.String()
	files["big.PLY"] = header("binary_big_endian") + plyBig.String()
	files["a.glb"] = g.binary(body)
	return files
}

func TestEveryFormatGivesTheSameTriangles(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(4, seed))
		points := make([]Vec3, 3+seed)
		for i := range points {
			points[i] = Vec3{random.Float32(), -100 * random.Float32(), 1e-3 * random.Float32()}
		}
		indices := make([]uint32, 3+6*seed)
		for i := range indices {
			indices[i] = random.Uint32N(uint32(len(points)))
		}
		files := inEveryFormat(points, indices)
		for name := range files {
			m := mustRead(t, name, files)
			p := &m.Meshes[0].Primitives[0]
			if !slices.Equal(cornersOf(p, p.Positions), gather(points, indices)) {
				t.Fatalf("with the seed %d, %s has other triangles", seed, name)
			}
			checkPacked(t, m)
		}
	}
}

const plyVertices = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n"

func TestFaultsAreLocated(t *testing.T) {
	const ply = "ply\nformat ascii 1.0\n" + plyVertices + "element face 1\nproperty list uchar int vertex_indices\n"
	for _, tt := range []struct{ name, contents, want string }{
		{"a.obj", "# nothing", "it has no faces, lines or points"},
		{"a.obj", square + "l 1 7", `a.obj:5: error: the point "7" names a vertex`},
		{"a.stl", "solid\nfacet\nvertex 0 0 x", `a.stl:3: error: "x" is not a number`},
		{"a.stl", "solid\nvertex 0 0 0\nendloop", "a.stl:3: error: a facet needs 3 vertices, and this one has 1"},
		{"a.stl", "solid\nvertex 0 0 0", "a.stl:2: error: the file ends inside a facet"},
		{"a.stl", strings.Repeat("\xff", 140), "it declares 4294967295 facets, and holds 1"},
		{"a.ply", "obj", "it is not a PLY model"},
		{"a.ply", "ply\nelement vertex 99999999999", "a.ply:2: error: an element may have at most"},
		{"a.ply", "ply\nelement a 1\nproperty real x", "a.ply:3: error: a property needs a type"},
		{"a.ply", ply + "end_header\n0 0 0\n1 0\n", "a.ply:11: error: vertex 2 of 3: the line has too few numbers"},
		{"a.ply", ply + "end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 3", "a.ply:13: error: face 1 of 1: it names vertex 3"},
		{"a.ply", "ply\nformat binary_big_endian 1.0\n" + plyVertices + "end_header\n12", "data lacks 34 bytes"},
		{"a.gltf", "{\n  \"asset\": {,", "a.gltf:2:13: error: it is not valid JSON"},
		{"a.gltf", `{"asset": {"version": "1.0"}}`, `a.gltf:1:12: error: its asset.version is "1.0"`},
		{"a.glb", "glTF" + little[uint32](2, 99, 50) + "JSON{}", "the chunk at byte 12 lacks 48 bytes"},
	} {
		if _, err := Read(tt.name, testFiles{tt.name: tt.contents}); !strings.Contains(fmt.Sprint(err), tt.want) {
			t.Errorf("%q gave %v, want %q", tt.contents, err, tt.want)
		}
	}
}

func TestOBJHasMaterialsLinesAndColours(t *testing.T) {
	m := mustRead(t, "in/a.obj", testFiles{
		"in/a.obj": "mtllib my look.mtl\n" + square + "v 2 2 2 255 128 0\nvt 0.25 0.75\n" +
			"usemtl red glass\nf 1/1 2/1 3/1\nusemtl unknown\nl 1 5 2\nusemtl red glass\nf 1 3 4\n",
		"in/my look.mtl": "newmtl red glass\nKd 1 0 0\nd 0.5\nPr 0.25\nPm 1\nKe 2\nmap_Ke lost.png\n" +
			`map_Kd -s 2 4 -clamp on C:\art\red paint.png` + "\nmap_Bump -bm 1 ../maps/a_normal.png",
		"in/red paint.png": "", "maps/a_normal.png": "",
	})
	checkNear(t, "the material", m.Materials[0], Material{
		Name: "red glass", BaseColour: Vec4{1, 0, 0, 0.5}, AlphaMode: Blend, Roughness: 0.25, Metallic: 1,
		Emissive: Vec3{2, 2, 2}, NormalScale: 1, AlphaCutoff: 0.5,
		BaseColourTexture: &Texture{Wrap: [2]Wrap{Clamp, Clamp}, Transform: [2]Vec3{{2, 0, 0}, {0, 4, -3}}},
		NormalTexture:     &Texture{Image: 1, Transform: untransformed},
	})
	checkNear(t, "the warnings", m.Warnings, []string{`the texture "lost.png" is missing`})
	faces, lines := &m.Meshes[0].Primitives[0], &m.Meshes[0].Primitives[1]
	if len(faces.Indices) != 6 || faces.UVs[0][0] != (Vec2{0.25, 0.25}) || lines.Topology != Lines {
		t.Errorf("the primitives are %v and %v", faces, lines)
	}
	orange := Vec4{1, 0.216, 0, 1}
	checkNear(t, "the lines", cornersOf(lines, lines.Colours), []Vec4{white, orange, orange, white})
}

func TestOnlyTheFilesOfModelsAreFoundOutsideItsFolder(t *testing.T) {
	files := testFiles{"secret": "", "far.bin": "", "in/near": "", "/etc/a.png": "", "in/textures/b.png": ""}
	r := reader{file: "in/a.gltf", files: files}
	for name, want := range map[string]string{
		"../secret": "", "../far.bin": "far.bin", "near": "in/near",
		"/etc/a.png": "", "/art/b.png": "in/textures/b.png",
	} {
		if got := filepath.ToSlash(r.find(r.file, name)); got != want {
			t.Errorf("%q is found at %q, want %q", name, got, want)
		}
	}
}

func TestPLYAndSTLHaveColours(t *testing.T) {
	const colours = "property uchar red\nproperty uchar green\nproperty uchar blue\n"
	facet := little(Vec3{}, Vec3{}, Vec3{1}, Vec3{0, 1})
	files := testFiles{
		"points.ply": "ply\nformat ascii 1.0\n" + plyVertices + colours + "end_header\n" +
			strings.Repeat("0 0 0 255 0 0\n", 3),
		"faces.ply": "ply\nformat ascii 1.0\n" + plyVertices +
			"element face 1\nproperty list uchar int vertex_index\n" + colours +
			"end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 255 0 0",
		"viscam.stl": fmt.Sprintf("%80s", "") + little[uint32](1) + facet + little[uint16](0xfc00),
		"magics.stl": fmt.Sprintf("%80s", "COLOR=abcd") + little[uint32](1) + facet + little[uint16](0x001f),
	}
	for name := range files {
		m := mustRead(t, name, files)
		checkNear(t, name, m.Meshes[0].Primitives[0].Colours, slices.Repeat([]Vec4{{1, 0, 0, 1}}, 3))
		checkNear(t, name, m.Materials[0].BaseColour, white)
	}
}

func TestOnlyGentleFoldsAreSmoothed(t *testing.T) {
	for degrees, want := range map[float64]int{30: 4, 50: 6} {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		text := fmt.Sprintf("v 0 0 0\nv 0 1 0\nv -1 0 0\nv %v 0 %v\nf 1 2 3\nf 2 1 4", cos, sin)
		p := mustRead(t, "a.obj", testFiles{"a.obj": text}).Meshes[0].Primitives[0]
		if len(p.Normals) != want || p.Normals[2] != (Vec3{0, 0, 1}) {
			t.Errorf("a fold of %v degrees has the normals %v", degrees, p.Normals)
		}
	}
}

// checkPacked checks that a shader would read nothing outside the lists of a model, if it can be packed.
func checkPacked(t *testing.T, m *Model) {
	t.Helper()
	packed, err := m.Pack(Placement{Fit: true})
	if err != nil {
		return
	}
	for _, b := range packed.Batches {
		vertices := len(b.Lists[PositionList]) / 4
		if len(b.Lists[IndexList])%3 != 0 || int(slices.Max(b.Lists[IndexList])) >= vertices {
			t.Fatalf("the indices of %d vertices are %v", vertices, b.Lists[IndexList])
		}
		for _, list := range []List{NormalList, ColourList, RestList, JointList, WeightList} {
			if length := len(b.Lists[list]); length != 4*vertices && (length > 0 || list == NormalList) {
				t.Fatalf("list %d has %d floats for %d vertices", list, length, vertices)
			}
		}
		if joints := b.Lists[JointList]; joints != nil && int(slices.Max(joints))+matrixTexels > packed.Rig.Texels() {
			t.Fatalf("the joints %v pass a table of %d texels", joints, packed.Rig.Texels())
		}
	}
	for i := 0; packed.Rig != nil && i < len(packed.Rig.Animations()); i++ {
		if table := packed.Rig.Table(i, 0.3); len(table) != 4*packed.Rig.Texels() {
			t.Fatalf("the table has %d floats for %d texels", len(table), packed.Rig.Texels())
		}
	}
}

func FuzzRead(f *testing.F) {
	files := inEveryFormat([]Vec3{{}, {1}, {0, 1}, {0, 0, 1}}, []uint32{0, 1, 2, 1, 2, 3})
	files["rigged.gltf"] = riggedModel()
	files["textured.gltf"] = texturedModel()
	files["full.obj"] = "mtllib full.obj\nnewmtl a\nKd 1\nmap_Kd -s 1 2 full.obj\n" + square +
		"usemtl a\np 1\nl 1 2\nvt 0 1\nvn 0 0 1\nf 1/1/1 2 3 4"
	for name, contents := range files {
		f.Add(filepath.Ext(name), contents)
	}
	f.Fuzz(func(t *testing.T, extension, contents string) {
		name := "full" + extension
		if m, err := Read(name, testFiles{name: contents}); err == nil {
			checkPacked(t, m)
		}
	})
}

// BenchmarkRead reads and packs a wavy sheet of 100,352 triangles.
func BenchmarkRead(b *testing.B) {
	const side = 225
	var points []Vec3
	var indices []uint32
	for i := range uint32(side * side) {
		x, y := float32(i%side), float32(i/side)
		points = append(points, Vec3{x, y, float32(math.Sin(float64(x+y) / 9))})
		if i%side > 0 && i/side > 0 {
			indices = append(indices, i-side-1, i-side, i, i-side-1, i, i-1)
		}
	}
	files := inEveryFormat(points, indices)
	for _, name := range []string{"a.glb", "a.obj", "binary.stl", "little.ply"} {
		b.Run(filepath.Ext(name)[1:], func(b *testing.B) {
			for b.Loop() {
				if _, err := mustRead(b, name, files).Pack(Placement{Fit: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
