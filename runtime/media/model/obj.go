package model

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media/statements"
)

// objParser reads the faces of a Wavefront OBJ file.
type objParser struct {
	polygons
	at      diag.Span
	polygon []corner // the corners of the latest statement
}

// parse hands each statement to read, until one has a fault.
func (p *objParser) parse(text string, read func(keyword string, args []string) diag.List) diag.List {
	for line, words := range statements.Of(text) {
		p.at.Line = line
		if faults := read(words[0], words[1:]); faults != nil {
			return faults
		}
	}
	return nil
}

func (p *objParser) fault(format string, args ...any) diag.List {
	return diag.List{diag.Errorf(p.at, "obj", format, args...)}
}

// shapeStatement reads a statement if it changes the shape of the faces.
func (p *objParser) shapeStatement(keyword string, args []string) diag.List {
	switch keyword {
	case "v":
		return p.vector(&p.positions, args)
	case "vt":
		return p.vector(&p.uvs, args)
	case "vn":
		if p.vector(&p.normals, args) != nil { // modellers write nan for that of a face with no area
			p.normals = append(p.normals, Vec3{})
		}
	case "f":
		if faults := p.readCorners("face corner", args); faults != nil {
			return faults
		}
		p.triangulate(p.polygon)
		if len(p.corners) > MaxCorners {
			return p.fault("%v", ErrTooManyTriangles)
		}
	}
	return nil
}

func (p *objParser) vector(list *[]Vec3, args []string) diag.List {
	var v Vec3
	if word := statements.ParseNumbers(v[:], args); word != "" {
		return p.fault("%q is not a number", word)
	}
	*list = append(*list, v)
	return nil
}

// readCorners sets p.polygon. what is the name of one of the words, for a message.
func (p *objParser) readCorners(what string, args []string) diag.List {
	p.polygon = p.polygon[:0]
	for _, word := range args {
		position, rest, _ := strings.Cut(word, "/")
		uv, rest, _ := strings.Cut(rest, "/")
		normal, _, _ := strings.Cut(rest, "/")
		vertex := objIndex(position, len(p.positions))
		if vertex < 0 || int(vertex) >= len(p.positions) {
			return p.fault("%s %q names a vertex that the file has not given", what, word)
		}
		c := corner{vertex, objIndex(uv, len(p.uvs)), objIndex(normal, len(p.normals)), vertex}
		p.polygon = append(p.polygon, c)
	}
	return nil
}

// objIndex turns a face's number into an index. A negative number counts back from the end of the list so far.
// The result is negative if there is no number.
func objIndex(number string, count int) int32 {
	if number == "" {
		return None
	}
	n, err := strconv.ParseInt(number, 10, 32)
	switch {
	case err != nil:
		return None
	case n < 0:
		return int32(n) + int32(count)
	}
	return int32(n) - 1
}

// objReader reads all of an OBJ file: its faces, and also its lines, points, colours and materials.
type objReader struct {
	objParser
	libraries [][]string // the words of each mtllib statement
	material  string
	// groups holds the corners that have each material, for each Topology. Faces join it when the material changes.
	groups  map[string]*[3][]corner
	grouped int // how many corners there are in all the groups
}

func readOBJ(r *reader, data []byte) error {
	o := objReader{objParser: objParser{at: diag.Span{File: r.file}}, groups: map[string]*[3][]corner{}}
	if faults := o.parse(decodeText(data), o.statement); faults != nil {
		return faults
	}
	o.groupFaces()
	if o.grouped == 0 {
		o.add(Points, o.allPoints()...)
	}
	if o.grouped > MaxCorners {
		return ErrTooManyTriangles
	}
	o.scaleByteColours()
	materials, err := readLibraries(r, o.libraries)
	if err != nil {
		return err
	}
	var primitives []Primitive
	for _, name := range slices.Sorted(maps.Keys(o.groups)) {
		material, defined := materials[name]
		if !defined {
			material = o.plainMaterial()
		}
		for topology, corners := range o.groups[name] {
			primitives = append(primitives, o.primitive(Topology(topology), corners, len(r.Materials)))
		}
		r.Materials = append(r.Materials, material)
	}
	r.showAlone(primitives...)
	return nil
}

func (o *objReader) statement(keyword string, args []string) diag.List {
	switch keyword {
	case "v":
		o.readColour(args)
	case "mtllib":
		o.libraries = append(o.libraries, slices.Clone(args))
	case "usemtl":
		o.groupFaces()
		o.material = strings.Join(args, " ")
	case "l", "p":
		if faults := o.readCorners("the point", args); faults != nil {
			return faults
		}
		if keyword == "p" {
			o.add(Points, o.polygon...)
		}
		for i := 1; keyword == "l" && i < len(o.polygon); i++ {
			o.add(Lines, o.polygon[i-1:i+1]...)
		}
	}
	if o.grouped > MaxCorners {
		return o.fault("%v", ErrTooManyTriangles)
	}
	return o.shapeStatement(keyword, args)
}

// readColour reads the three numbers that may follow the position of the next vertex.
func (o *objReader) readColour(args []string) {
	rgba := white
	if len(args) < 6 || statements.ParseNumbers(rgba[:3], args[3:]) != "" {
		return
	}
	for len(o.colours) < len(o.positions) {
		o.colours = append(o.colours, Vec4{})
	}
	o.colours = append(o.colours, rgba)
}

func (o *objReader) groupFaces() {
	o.add(Triangles, o.corners...)
	o.corners = nil
}

// add adds corners to the present material's group. It keeps the slice of the first triangles, which may be very long.
func (o *objReader) add(topology Topology, corners ...corner) {
	if len(corners) == 0 {
		return
	}
	if o.groups[o.material] == nil {
		o.groups[o.material] = new([3][]corner)
	}
	list := &o.groups[o.material][topology]
	if *list == nil && topology == Triangles {
		*list = corners
	} else {
		*list = append(*list, corners...)
	}
	o.grouped += len(corners)
}
