package text

import (
	"image"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"github.com/weft/weft/internal/canvas"
)

// glyph is the picture of one glyph, in its font's units, with y upward. It no longer depends on its face.
type glyph struct {
	unitsPerEm float64
	low, high  canvas.Point // Opposite corners of a box that holds all its ink.

	outline []font.Segment // The shape of a glyph that takes the text's colour.
	colour  paint          // The picture of a glyph that has colours of its own, or nil.
	// unsupported is set if the font has the glyph only in a form that is not drawn, such as SVG.
	unsupported bool
}

// paint is a colour glyph, or one part of it.
type paint interface {
	// draw lays the paint over all of dst. m is the transform from the font's units to the pixels of dst.
	draw(dst *image.RGBA, m canvas.Matrix, r *renderer)
}

func loadGlyph(face *font.Face, id font.GID) *glyph {
	g := &glyph{unitsPerEm: float64(face.Upem())}
	if id == font.EmptyGlyph {
		return g
	}
	if data, ok := face.GlyphDataColor(id); ok {
		g.loadCOLR(face, id, data.Paint)
		return g
	}
	if data, ok := colourBitmap(face, id); ok {
		g.loadBitmap(face, id, data)
		return g
	}
	outline, _ := face.GlyphDataOutline(id)
	g.outline = outline.Segments
	g.low, g.high = appendOutline(nil, g.outline, canvas.Identity()).Extent()
	if len(g.outline) == 0 {
		_, isSVG := face.GlyphDataSVG(id)
		bitmap, _ := face.GlyphDataBitmap(id)
		g.unsupported = isSVG || slices.ContainsFunc(bitmap.Data, func(bits byte) bool { return bits != 0 })
	}
	return g
}

func (g *glyph) hasInk() bool { return g.low != g.high }

// appendBox adds the box that holds the glyph's ink to a path.
func (g *glyph) appendBox(path canvas.Path, m canvas.Matrix) canvas.Path {
	path.Rect(m, g.low, g.high)
	return path
}

// appendOutline adds a transformed outline to a path.
func appendOutline(path canvas.Path, outline []font.Segment, m canvas.Matrix) canvas.Path {
	for _, segment := range outline {
		var points [3]canvas.Point
		for i, p := range segment.ArgsSlice() {
			points[i] = m.Apply(canvas.Pt(float64(p.X), float64(p.Y)))
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			path.MoveTo(points[0])
		case opentype.SegmentOpLineTo:
			path.LineTo(points[0])
		case opentype.SegmentOpQuadTo:
			path.QuadTo(points[0], points[1])
		case opentype.SegmentOpCubeTo:
			path.CubicTo(points[0], points[1], points[2])
		}
	}
	return path
}
