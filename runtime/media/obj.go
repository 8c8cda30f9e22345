package media

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/diag"
)

// MaxMeshVertices is the most triangle corners that a mesh may have.
const MaxMeshVertices = 4096 * 4096

var errTooManyTriangles = fmt.Errorf("the mesh has more than the limit of %d triangles", MaxMeshVertices/3)

// Mesh is a list of triangles with clockwise front faces, as texels: four floats a corner.
type Mesh struct {
	Positions []float32 // w is 1, which marks a live vertex
	Normals   []float32
	UVs       []float32
}

// TextureSide returns the side of the square textures that hold the mesh. Effects expect at least 256.
func (m *Mesh) TextureSide() int { return meshSide(len(m.Positions) / 4) }

func meshSide(corners int) int {
	side := 256
	for side*side < corners {
		side *= 2
	}
	return side
}

type vec3 = [3]float32

// corner holds indices into an objParser's lists. Those of its UV and its normal may lie outside them.
type corner struct{ position, uv, normal int }

type objParser struct {
	at                      diag.Span
	positions, uvs, normals []vec3
	corners                 []corner

	polygon []corner // scratch
	outline []vec2   // scratch
}

// ParseOBJ reads a Wavefront OBJ model. Polygons become triangles, and corners with no usable normal
// get a smooth one. The mesh is nil if the text has a fault.
func ParseOBJ(file, text string) (*Mesh, diag.List) {
	p := objParser{at: diag.Span{File: file}}
	for line, words := range statements(text) {
		p.at.Line = line
		if faults := p.statement(words[0], words[1:]); faults != nil {
			return nil, faults
		}
	}
	return p.mesh(), nil
}

// countCorners returns how many triangle corners ParseOBJ would find, in a fraction of the time.
func countCorners(text string) (corners int) {
	for _, words := range statements(text) {
		if words[0] == "f" {
			corners += 3 * max(len(words)-3, 0)
		}
	}
	return corners
}

func (p *objParser) fault(format string, args ...any) diag.List {
	return diag.List{diag.Errorf(p.at, "obj", format, args...)}
}

func (p *objParser) statement(keyword string, args []string) diag.List {
	switch keyword {
	case "v":
		return p.vector(&p.positions, args)
	case "vt":
		return p.vector(&p.uvs, args)
	case "vn":
		if p.vector(&p.normals, args) != nil { // modellers write nan for that of a face with no area
			p.normals = append(p.normals, vec3{})
		}
	case "f":
		return p.face(args)
	}
	return nil // groups, materials and the like do not change the shape
}

func (p *objParser) vector(list *[]vec3, args []string) diag.List {
	var v vec3
	if word := parseNumbers(v[:], args); word != "" {
		return p.fault("%q is not a number", word)
	}
	*list = append(*list, v)
	return nil
}

func (p *objParser) face(args []string) diag.List {
	p.polygon = p.polygon[:0]
	for _, word := range args {
		position, rest, _ := strings.Cut(word, "/")
		uv, rest, _ := strings.Cut(rest, "/")
		normal, _, _ := strings.Cut(rest, "/")
		c := corner{objIndex(position, len(p.positions)), objIndex(uv, len(p.uvs)), objIndex(normal, len(p.normals))}
		if c.position < 0 || c.position >= len(p.positions) {
			return p.fault("face corner %q names a vertex that the file has not given", word)
		}
		p.polygon = append(p.polygon, c)
	}
	p.triangulate(p.polygon)
	if len(p.corners) > MaxMeshVertices {
		return p.fault("%v", errTooManyTriangles)
	}
	return nil
}

// objIndex turns a face's number into an index. A negative number counts back from the end of the list so far.
// The result is negative if there is no number.
func objIndex(number string, count int) int {
	if number == "" {
		return -1
	}
	n, err := strconv.Atoi(number)
	switch {
	case err != nil:
		return -1
	case n < 0:
		return n + count
	}
	return n - 1
}

// vectorAt returns the zero vector for an index that is not in the list. Exporters name UVs and normals that they were
// told to leave out, and the shape does not depend on them.
func vectorAt(list []vec3, index int) vec3 {
	if index < 0 || index >= len(list) {
		return vec3{}
	}
	return list[index]
}

func (p *objParser) mesh() *Mesh {
	smooth := p.smoothNormals()
	room := 4 * (len(p.corners) + meshSide(len(p.corners))) // for a whole last row of texels
	m := &Mesh{make([]float32, 0, room), make([]float32, 0, room), make([]float32, 0, room)}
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
func (p *objParser) smoothNormals() []vec3 {
	normals := make([]vec3, len(p.positions))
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
			normals[i] = vec3{n[0] / length, n[1] / length, n[2] / length}
		}
	}
	return normals
}
