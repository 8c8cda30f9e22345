package model

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media/statements"
)

// plyReader reads the data of a PLY file, one row at a time.
type plyReader struct {
	plyHeader
	polygons
	at    diag.Span
	data  []byte                       // what is left of binary data
	next  func() (int, []string, bool) // gives the next line of text
	words []string                     // what is left of the line

	row      [][]float64 // the numbers of each property
	vertices int         // how many the header declares
	faces    [][]corner
	lines    []corner
}

var errPLYEnds = errors.New("the file ends too soon")

func readPLY(r *reader, data []byte) (err error) {
	p := plyReader{at: diag.Span{File: r.file}}
	p.plyHeader, p.data, err = readPLYHeader(r.file, data)
	if err != nil {
		return err
	}
	if p.order == nil {
		var stop func()
		p.next, stop = iter.Pull2(statements.Of(string(p.data)))
		defer stop()
	}
	for _, e := range p.elements {
		if e.name == "vertex" {
			p.vertices += e.count
		}
	}
	for i := range p.elements {
		if err := p.readElement(&p.elements[i]); err != nil {
			return err
		}
	}
	p.show(r)
	return nil
}

// show puts what has been read in the model. Faces wait until now, because they may come before their vertices.
func (p *plyReader) show(r *reader) {
	for _, face := range p.faces {
		p.triangulate(face)
	}
	p.scaleByteColours()
	material := p.plainMaterial()
	if p.texture != "" && p.uvs != nil {
		if image := r.imageFile(r.file, p.texture); image != None {
			material.BaseColour = white
			material.BaseColourTexture = &Texture{Image: image, Transform: untransformed}
			p.colours = nil // They are a coarse copy of the texture.
		}
	}
	r.Materials = []Material{material}
	if p.corners == nil && p.lines == nil {
		r.showAlone(p.primitive(Points, p.allPoints(), 0))
		return
	}
	r.showAlone(p.primitive(Triangles, p.corners, 0), p.primitive(Lines, p.lines, 0))
}

func (p *plyReader) readElement(e *plyElement) error {
	use := func() error { return nil }
	switch e.name {
	case "vertex":
		use = p.vertexReader(e)
	case "face":
		use = p.faceReader(e)
	case "edge":
		use = p.edgeReader(e)
	}
	if e.properties == nil && e.name != "vertex" {
		return nil
	}
	if least := e.count * e.leastBytes(); p.next == nil && len(p.data) < least {
		return fmt.Errorf("it is cut short or damaged: its %s data lacks %d bytes", e.name, least-len(p.data))
	}
	p.row = make([][]float64, len(e.properties))
	for i := range e.count {
		err := p.readRow(e)
		if err == nil {
			err = use()
		}
		if err != nil {
			return diag.List{diag.Errorf(p.at, "ply", "%s %d of %d: %v", e.name, i+1, e.count, err)}
		}
	}
	return nil
}

func (p *plyReader) readRow(e *plyElement) error {
	if p.next != nil {
		line, words, ok := p.next()
		if !ok {
			return errPLYEnds
		}
		p.at.Line = p.lastLine + line
		p.words = words
	}
	for i, property := range e.properties {
		p.row[i] = p.row[i][:0]
		count := 1.0
		if property.list.size > 0 {
			if p.next != nil && len(p.words) == 0 {
				continue // A line of text may leave out an empty list at its end.
			}
			var err error
			count, err = p.number(property.list)
			if err != nil {
				return err
			}
		}
		for ; count > 0; count-- {
			x, err := p.number(property.number)
			if err != nil {
				return err
			}
			p.row[i] = append(p.row[i], x)
		}
	}
	return nil
}

func (p *plyReader) number(t numberType) (float64, error) {
	if p.next == nil {
		if len(p.data) < t.size {
			return 0, errPLYEnds
		}
		x := t.decode(p.data, p.order)
		p.data = p.data[t.size:]
		return x, nil
	}
	if len(p.words) == 0 {
		return 0, errors.New("the line has too few numbers")
	}
	x, err := strconv.ParseFloat(p.words[0], 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a number", p.words[0])
	}
	p.words = p.words[1:]
	return x, nil
}

// columns returns the properties with the first of some sets of names that the element has, or nil.
func (e *plyElement) columns(list bool, sets ...[]string) []int {
	for _, names := range sets {
		var found []int
		for _, name := range names {
			matches := func(p plyProperty) bool { return p.name == name && (p.list.size > 0) == list }
			found = append(found, slices.IndexFunc(e.properties, matches))
		}
		if !slices.Contains(found, -1) {
			return found
		}
	}
	return nil
}

func (e *plyElement) colourColumns() []int {
	return e.columns(false, []string{"red", "green", "blue"}, []string{"r", "g", "b"},
		[]string{"diffuse_red", "diffuse_green", "diffuse_blue"})
}

// vector returns the numbers in some columns of the row, or zero if one of them is not finite.
func (p *plyReader) vector(columns []int) (v Vec3, finite bool) {
	for i, column := range columns {
		v[i] = float32(p.row[column][0])
	}
	if !allFinite(v[:]...) {
		return Vec3{}, false
	}
	return v, true
}

func (p *plyReader) colour(e *plyElement, columns []int) Vec4 {
	rgb, _ := p.vector(columns)
	if t := e.properties[columns[0]].number; !t.float {
		if t != plyTypes["ushort"] {
			t = plyTypes["uchar"] // Programs that write a colour as an int still count to 255.
		}
		rgb = scale(rgb, float32(1/t.full()))
	}
	return Vec4{rgb[0], rgb[1], rgb[2], 1}
}

func (p *plyReader) vertexReader(e *plyElement) func() error {
	position := e.columns(false, []string{"x", "y", "z"})
	normal := e.columns(false, []string{"nx", "ny", "nz"})
	uv := e.columns(false, []string{"s", "t"}, []string{"u", "v"}, []string{"texture_u", "texture_v"})
	colour := e.colourColumns()
	appendVector := func(list *[]Vec3, columns []int) {
		if columns != nil {
			v, _ := p.vector(columns)
			*list = append(*list, v)
		}
	}
	return func() error {
		point, finite := p.vector(position)
		if position == nil || !finite {
			return errors.New("it needs finite numbers named x, y and z")
		}
		p.positions = append(p.positions, point)
		appendVector(&p.normals, normal)
		appendVector(&p.uvs, uv)
		if colour != nil {
			p.colours = append(p.colours, p.colour(e, colour))
		}
		return nil
	}
}

// corner returns the corner that has all the attributes of one vertex.
func (p *plyReader) corner(number float64) (corner, error) {
	if !(number >= 0 && number < float64(min(p.vertices, MaxCorners))) {
		return corner{}, fmt.Errorf("it names vertex %v, and the file has %d", number, p.vertices)
	}
	i := int32(number)
	return corner{i, i, i, i}, nil
}

func (p *plyReader) faceReader(e *plyElement) func() error {
	indices := e.columns(true, []string{"vertex_indices"}, []string{"vertex_index"})
	uvs := e.columns(true, []string{"texcoord"})
	colour := e.colourColumns()
	if p.colours != nil {
		colour = nil // Those of the vertices are finer.
	}
	corners := 0
	return func() error {
		if indices == nil {
			return errors.New("it needs a list named vertex_indices")
		}
		face := make([]corner, len(p.row[indices[0]]))
		corners += 3 * max(len(face)-2, 0)
		if corners > MaxCorners {
			return ErrTooManyTriangles
		}
		for i, number := range p.row[indices[0]] {
			c, err := p.corner(number)
			if err != nil {
				return err
			}
			if uvs != nil && len(p.row[uvs[0]]) == 2*len(face) {
				c.uv = p.addUV(p.row[uvs[0]][2*i:])
			}
			if colour != nil {
				c.colour = int32(len(p.colours))
			}
			face[i] = c
		}
		if colour != nil {
			p.colours = append(p.colours, p.colour(e, colour))
		}
		p.faces = append(p.faces, face)
		return nil
	}
}

// addUV adds the first two numbers as texture coordinates, and returns their index.
func (p *plyReader) addUV(numbers []float64) int32 {
	uv := Vec3{float32(numbers[0]), float32(numbers[1])}
	if !allFinite(uv[:]...) {
		return None
	}
	p.uvs = append(p.uvs, uv)
	return int32(len(p.uvs) - 1)
}

func (p *plyReader) edgeReader(e *plyElement) func() error {
	ends := e.columns(false, []string{"vertex1", "vertex2"})
	return func() error {
		for _, column := range ends {
			c, err := p.corner(p.row[column][0])
			if err != nil {
				return err
			}
			p.lines = append(p.lines, c)
		}
		return nil
	}
}
