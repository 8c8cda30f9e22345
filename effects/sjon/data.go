package sjon

import (
	"encoding/binary"
	"image"
	_ "image/gif"  // for the size of a picture
	_ "image/jpeg" // likewise
	_ "image/png"  // likewise
	"math"
	"slices"
	"strings"

	_ "golang.org/x/image/webp" // likewise

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/sjon/shapes"
	"github.com/weft/weft/effects/sjon/syntax"
	"github.com/weft/weft/internal/diag"
)

// maxShapeVertices is the limit on one generated shape.
const maxShapeVertices = 1 << 18

// data is a block of bytes.
type data struct {
	name    string
	bytes   string
	indices string       // of a shape that has them, with 16 bits each
	file    *syntax.Node // the path that the bytes came from, or nil
}

// picture is an (image-bitmap …).
type picture struct {
	name string
	at   diag.Span
	file effects.ImportedPicture
	size image.Point
}

func (r *reader) readData(f *form) {
	d := &data{name: f.name()}
	sources := 0
	if floats := f.get("float32"); floats.given() {
		var numbers []float64
		for _, element := range floats.list(0, maxBytes) {
			numbers = append(numbers, element.real(anyReal, 0))
		}
		d.bytes = r.packFloats(f.Span, numbers)
		sources++
	}
	if file := f.get("file"); file.given() {
		d.file = file.of(syntax.String)
		d.bytes = string(r.readFile(d.file))
		sources++
	}
	f.get("mime") // A picture's own bytes say what it is.
	f.each(optional, "cube plane sphere torus truncated-cone cylinder teapot dragon wasm-data", func(shape *form) {
		r.readShape(shape, d)
		sources++
	})
	if sources != 1 {
		r.fail(f.Span, "data", "(data …) needs exactly one of :float32, :file and a shape")
	}
	r.data.add(f, d)
}

func (r *reader) packFloats(at diag.Span, numbers []float64) string {
	r.spend(at, 4*len(numbers))
	packed := make([]byte, 0, 4*len(numbers))
	for _, n := range numbers {
		packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(float32(n)))
	}
	return string(packed)
}

func (r *reader) readShape(f *form, d *data) {
	const maxAttributes = 8
	var attributes []string
	for _, element := range f.get("format").list(0, maxAttributes) {
		attributes = append(attributes, element.word(shapes.Attributes()...))
	}
	r.spend(f.Span, 0) // This stops before the shape is generated, if earlier data has passed the limit.
	mesh := r.generate(f)
	switch {
	case attributes != nil:
	case mesh.Indices != nil:
		attributes = []string{"position3", "normal3"}
	default:
		attributes = []string{"position4", "color4", "uv2"}
	}
	if f.get("faceted").flag(false) && mesh.Indices == nil {
		mesh.Facet()
	}
	d.bytes = r.packFloats(f.Span, mesh.Interleave(attributes))
	indices, _ := binary.Append(nil, binary.LittleEndian, mesh.Indices) // Numbers can always be encoded.
	d.indices = string(indices)

	// PNGine lets a shape have any key.
	for _, pair := range f.Pairs {
		if !slices.Contains(f.keys, pair.Key) {
			r.report(diag.Warningf(pair.Span, codeUnknownKey, ":%s has no effect on (%s …)", pair.Key, f.Text).
				WithHint(diag.Closest(pair.Key, f.keys)))
			f.get(pair.Key)
		}
	}
}

// generate returns the mesh that a shape's form describes.
func (r *reader) generate(f *form) shapes.Mesh {
	length := func(key string, byDefault float64) float64 { return f.get(key).real(anyReal, byDefault) }
	// grid reads the divisions around a shape and along it.
	grid := func(aroundKey, alongKey string, leastAlong float64, defaultAlong int) (around, along int) {
		const maxDivisions = 4096
		around = f.get(aroundKey).whole(bounds{3, maxDivisions, 1}, 24)
		along = f.get(alongKey).whole(bounds{leastAlong, maxDivisions, 1}, defaultAlong)
		if n := 6 * around * along; n > maxShapeVertices {
			r.fail(f.Span, codeLimit, "the shape would have %d vertices, and the limit is %d", n, maxShapeVertices)
		}
		return around, along
	}
	switch f.Text {
	case "wasm-data":
		r.refuseWasm(f)
	case "cube":
		return shapes.Cube()
	case "plane":
		return shapes.Plane()
	case "teapot":
		r.noteOwnModel(f)
		return shapes.Teapot()
	case "dragon":
		r.noteOwnModel(f)
		return shapes.Dragon()
	case "sphere":
		segments, rings := grid("segments", "rings", 2, 12)
		return shapes.Sphere(length("radius", 1), segments, rings)
	case "torus":
		segments, sides := grid("radial-subdivisions", "body-subdivisions", 3, 12)
		return shapes.Torus(length("radius", 1), length("thickness", 0.24), segments, sides)
	}
	cone := shapes.Cone{
		Height: length("height", 1), TopCap: f.get("top-cap").flag(true), BottomCap: f.get("bottom-cap").flag(true),
	}
	cone.Segments, cone.Rings = grid("radial-subdivisions", "vertical-subdivisions", 1, 1)
	if f.Text == "cylinder" {
		cone.BottomRadius = length("radius", 1)
		cone.TopRadius = cone.BottomRadius
	} else {
		cone.BottomRadius = length("bottom-radius", 1)
		cone.TopRadius = length("top-radius", 0)
	}
	return cone.Mesh()
}

func (r *reader) noteOwnModel(f *form) {
	r.report(diag.Warningf(f.Span, "own-model",
		"Weft draws a %s of its own, which has the size of PNGine's but not its shape", f.Text))
}

func (r *reader) refuseWasm(f *form) {
	r.refuse(f.Span, "WebAssembly, which this ("+f.Text+" …) needs", "compute the numbers in a compute pass")
}

func (r *reader) readImage(f *form) {
	source := f.need("data")
	d := r.data.find(source, "data")
	if d.file == nil {
		source.fail("data", "must name a (data …) that has a :file")
	}
	config, _, err := image.DecodeConfig(strings.NewReader(d.bytes))
	if err != nil {
		r.fail(d.file.Span, "unreadable-file", "%s is not a PNG, JPEG, WebP or GIF picture", d.file.Text)
	}
	file, err := r.files.Picture(d.file.Text)
	if err != nil {
		r.fail(d.file.Span, "unreadable-file", "%v", err)
	}
	r.images.add(f, &picture{name: f.name(), at: f.Span, file: file, size: image.Pt(config.Width, config.Height)})
}
