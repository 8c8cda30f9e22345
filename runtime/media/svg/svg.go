// Package svg draws SVG files at any size. It covers what logos and icons use, and names what it leaves out.
// It reads nothing but the bytes that it is given. docs/guide/svg.md lists the features.
package svg

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/weft/weft/internal/canvas"
)

// These limits keep a small file from asking for endless work, as one can with nested references or tiny dashes.
const (
	MaxBytes         = 32 << 20
	maxDepth         = 100     // of nested elements and references
	maxElements      = 200_000 // counting each use of one
	maxVertices      = 40_000_000
	maxShapeVertices = 8_000_000 // One shape takes more memory for each vertex, while it is built or drawn.
	maxOverdraw      = 2000      // the sum of the areas of all shapes and layers, in whole pictures
)

// checkedSide is the side of the picture for which Check builds the shapes.
const checkedSide = 256

var errTooComplex = errors.New("it is too complex to draw")

// Document is a parsed file.
type Document struct {
	// Width and Height are the size that the file gives itself, in pixels.
	Width, Height float64

	root *element
	ids  map[string]*element
	// omitted names what the parser has left out.
	omitted map[string]bool
}

// Parse reads a file. Its error does not name the file.
func Parse(data []byte) (*Document, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("an SVG file may have at most %d MiB", MaxBytes>>20)
	}
	d := &Document{ids: map[string]*element{}, omitted: map[string]bool{}}
	if err := d.readElements(data); err != nil {
		return nil, err
	}
	// A percentage has no meaning here, and gives 0.
	width, height := length(d.root.props["width"], 0), length(d.root.props["height"], 0)
	box, hasBox := viewBox(d.root)
	switch {
	case width > 0 && height > 0:
	case !hasBox: // This is the size that a browser gives it.
		width, height = cmp.Or(width, 300), cmp.Or(height, 150)
	case width > 0:
		height = width * box.size.Y / box.size.X
	case height > 0:
		width = height * box.size.X / box.size.Y
	default:
		width, height = box.size.X, box.size.Y
	}
	if !(min(width, height) > 0 && max(width, height) < math.MaxFloat32) {
		return nil, fmt.Errorf("its size is %v by %v", width, height)
	}
	d.Width, d.Height = width, height
	return d, nil
}

// Check returns the names of the features that the file uses but that are not drawn, in order. It fails if the file
// is too complex.
func (d *Document) Check() (omitted []string, err error) {
	b, _, err := d.build(image.Pt(checkedSide, checkedSide))
	return slices.Sorted(maps.Keys(b.omitted)), err
}

// Draw returns the whole picture, stretched to a size.
func (d *Document) Draw(size image.Point) (*image.RGBA, error) {
	_, scene, err := d.build(size)
	if err != nil {
		return nil, err
	}
	return scene.draw(size), nil
}

func (d *Document) build(size image.Point) (*builder, *item, error) {
	frame := image.Rectangle{Max: size}
	b := &builder{ids: d.ids, omitted: maps.Clone(d.omitted), frame: frame, visible: frame}
	own := canvas.Pt(d.Width, d.Height)
	outer := &context{toPixels: canvas.Identity().Scale(float64(size.X)/own.X, float64(size.Y)/own.Y), viewport: own}
	scene := b.element(d.root, outer)
	if b.isOverBudget() {
		return b, nil, errTooComplex
	}
	return b, cmp.Or(scene, &item{}), nil
}
