package engine

import (
	"cmp"
	"image"

	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/runtime/stage"
)

// The layers of a mapping, in the order in which they are drawn.
const (
	backgroundLayer = iota
	sliceLayer
	maskLayer
)

// floatsPerVertex is the length of a Vertex in mapping.wgsl.
const floatsPerVertex = 16

// mappingInputs is all that a mappingGeometry depends on.
type mappingInputs struct {
	mapping         *stage.Mapping
	pattern         stage.Pattern
	picture, output image.Point
}

// mappingGeometry holds the contents of the buffers that mapping.wgsl draws from.
type mappingGeometry struct {
	mappingInputs
	vertices, masks []float32
	indices         []uint32
}

func newMappingGeometry(in mappingInputs) *mappingGeometry {
	g := &mappingGeometry{mappingInputs: in}
	mapping := in.mapping.Explicit(in.picture, in.output)
	everywhere := stage.Slice{Corners: stage.Whole.Corners()}
	g.addSlice(everywhere, backgroundLayer)
	for _, s := range mapping.Slices {
		g.addSlice(s, sliceLayer)
	}
	if len(mapping.Masks) > 0 {
		g.addSlice(everywhere, maskLayer)
	}
	for _, mask := range mapping.Masks {
		g.addMask(mask)
	}
	g.masks = appendFloats(g.masks, 0, 0, 0, 0)
	return g
}

// addSlice adds a grid of triangles. Their vertices keep the w of the perspective, so that the GPU's own interpolation
// makes it exact.
func (g *mappingGeometry) addSlice(s stage.Slice, layer float64) {
	toClip := s.Perspective().Then(handles.Affine(stage.Point{X: 2}, stage.Point{Y: -2}, stage.Point{X: -1, Y: 1}))
	columns, rows := s.Mesh.Steps()
	for row := range rows + 1 {
		for column := range columns + 1 {
			if row < rows && column < columns {
				here := uint32(len(g.vertices) / floatsPerVertex)
				below := here + uint32(columns) + 1
				g.indices = append(g.indices, here, here+1, below, below, here+1, below+1)
			}
			uv := stage.Point{X: float64(column) / float64(columns), Y: float64(row) / float64(rows)}
			p := s.Mesh.At(uv)
			for _, r := range toClip {
				g.vertices = appendFloats(g.vertices, r[0]*p.X+r[1]*p.Y+r[2])
			}
			g.vertices = appendFloats(g.vertices, layer,
				uv.X, uv.Y, s.Source.X+uv.X*s.Source.Width, s.Source.Y+uv.Y*s.Source.Height,
				s.Edges.Left, s.Edges.Top, s.Edges.Right, s.Edges.Bottom,
				1/cmp.Or(s.Edges.Gamma, stage.DefaultGamma), float64(g.pattern),
				float64(g.picture.X), float64(g.picture.Y))
		}
	}
}

func (g *mappingGeometry) addMask(mask stage.Mask) {
	width, height := float64(g.output.X), float64(g.output.Y)
	feather := max(mask.Feather*height, 1) // A hard mask has one pixel of anti-aliasing.
	inverted := 0.0
	if mask.Invert {
		inverted = 1
	}
	low, high := mask.Points[0], mask.Points[0]
	for _, p := range mask.Points {
		low = stage.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
		high = stage.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	g.masks = appendFloats(g.masks, float64(len(mask.Points)), inverted, feather, 0,
		low.X*width-feather, low.Y*height-feather, high.X*width+feather, high.Y*height+feather)
	for _, p := range mask.Points {
		g.masks = appendFloats(g.masks, p.X*width, p.Y*height, 0, 0)
	}
}

func appendFloats(to []float32, numbers ...float64) []float32 {
	for _, n := range numbers {
		to = append(to, float32(n))
	}
	return to
}
