package text

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/weft/weft/internal/canvas"
)

// Limits on one glyph of a COLR table, whose paints may refer to each other in a cycle.
const (
	maxPaintDepth = 64
	maxPaints     = 16384
)

// foregroundIndex is the palette entry that stands for the text's own colour.
const foregroundIndex = 0xffff

// colrReader turns a glyph of a COLR table, of version 0 or 1, into paints.
// The numbers in a variable paint keep their default values.
type colrReader struct {
	face         *font.Face
	depth, count int
	damaged      bool
	corners      canvas.Path // The corners of the boxes of all the outlines so far.
}

func (g *glyph) loadCOLR(face *font.Face, id font.GID, root tables.PaintTable) {
	r := colrReader{face: face}
	picture := r.read(root, canvas.Identity())
	if r.damaged {
		g.unsupported = true
		return
	}
	g.colour = picture
	g.low, g.high = r.corners.Extent()
	clip, _ := face.COLR.ClipList.Search(tables.GlyphID(id))
	switch box := clip.(type) {
	case tables.ClipBoxFormat1:
		g.low, g.high = point(box.XMin, box.YMin), point(box.XMax, box.YMax)
	case tables.ClipBoxFormat2:
		g.low, g.high = point(box.XMin, box.YMin), point(box.XMax, box.YMax)
	}
}

func point(x, y int16) canvas.Point { return canvas.Pt(float64(x), float64(y)) }

// number returns the value of a fixed-point number that has 14 bits after its point.
func number(n tables.Fixed214) float64 { return float64(n) / (1 << 14) }

// read returns the paint for a table. m is the transform from the table's units to the glyph's.
func (r *colrReader) read(table tables.PaintTable, m canvas.Matrix) paint {
	r.count++
	r.depth++
	defer func() { r.depth-- }()
	if r.damaged || r.depth > maxPaintDepth || r.count > maxPaints {
		r.damaged = true
		return nil
	}
	if child, transform, ok := transformOf(table); ok {
		return r.read(child, m.Mul(transform))
	}
	if g, ok := r.gradientOf(table); ok {
		g.transform = m
		return g
	}
	var all layers
	switch t := table.(type) {
	case tables.PaintColrLayersResolved:
		for _, layer := range t {
			fill := tables.PaintSolid{PaletteIndex: layer.PaletteIndex, Alpha: 1 << 14}
			all = append(all, r.read(tables.PaintGlyph{GlyphID: layer.GlyphID, Paint: fill}, m))
		}
	case tables.PaintColrLayers:
		children, err := r.face.COLR.LayerList.Resolve(t)
		r.damaged = err != nil
		for _, child := range children {
			all = append(all, r.read(child, m))
		}
	case tables.PaintColrGlyph:
		child, _ := r.face.COLR.Search(t.GlyphID)
		return r.read(child, m)
	case tables.PaintGlyph:
		outline, _ := r.face.GlyphDataOutline(font.GID(t.GlyphID))
		if low, high := appendOutline(nil, outline.Segments, m).Extent(); low != high {
			r.corners.Rect(canvas.Identity(), low, high)
		}
		return clipped{outline: outline.Segments, transform: m, fill: r.read(t.Paint, m)}
	case tables.PaintSolid:
		return r.solid(t.PaletteIndex, t.Alpha)
	case tables.PaintVarSolid:
		return r.solid(t.PaletteIndex, t.Alpha)
	case tables.PaintComposite:
		return composite{source: r.read(t.SourcePaint, m), backdrop: r.read(t.BackdropPaint, m), mode: t.CompositeMode}
	default:
		r.damaged = true
	}
	return all
}

// transformOf returns the child of a table that only transforms it, and that transform.
func transformOf(table tables.PaintTable) (child tables.PaintTable, m canvas.Matrix, ok bool) {
	switch t := table.(type) {
	case tables.PaintTransform:
		a := t.Transform
		return t.Paint, affine(a.Xx, a.Yx, a.Xy, a.Yy, a.Dx, a.Dy), true
	case tables.PaintVarTransform:
		a := t.Transform
		return t.Paint, affine(a.Xx, a.Yx, a.Xy, a.Yy, a.Dx, a.Dy), true
	case tables.PaintTranslate:
		return t.Paint, translation(t.Dx, t.Dy), true
	case tables.PaintVarTranslate:
		return t.Paint, translation(t.Dx, t.Dy), true
	case tables.PaintScale:
		return t.Paint, scaling(t.ScaleX, t.ScaleY), true
	case tables.PaintVarScale:
		return t.Paint, scaling(t.ScaleX, t.ScaleY), true
	case tables.PaintScaleAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, scaling(t.ScaleX, t.ScaleY)), true
	case tables.PaintVarScaleAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, scaling(t.ScaleX, t.ScaleY)), true
	case tables.PaintScaleUniform:
		return t.Paint, scaling(t.Scale, t.Scale), true
	case tables.PaintVarScaleUniform:
		return t.Paint, scaling(t.Scale, t.Scale), true
	case tables.PaintScaleUniformAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, scaling(t.Scale, t.Scale)), true
	case tables.PaintVarScaleUniformAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, scaling(t.Scale, t.Scale)), true
	case tables.PaintRotate:
		return t.Paint, rotation(t.Angle), true
	case tables.PaintVarRotate:
		return t.Paint, rotation(t.Angle), true
	case tables.PaintRotateAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, rotation(t.Angle)), true
	case tables.PaintVarRotateAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, rotation(t.Angle)), true
	case tables.PaintSkew:
		return t.Paint, skew(t.XSkewAngle, t.YSkewAngle), true
	case tables.PaintVarSkew:
		return t.Paint, skew(t.XSkewAngle, t.YSkewAngle), true
	case tables.PaintSkewAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, skew(t.XSkewAngle, t.YSkewAngle)), true
	case tables.PaintVarSkewAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, skew(t.XSkewAngle, t.YSkewAngle)), true
	}
	return nil, canvas.Matrix{}, false
}

func affine(xx, yx, xy, yy, dx, dy float32) canvas.Matrix {
	return canvas.Matrix{
		XX: float64(xx), YX: float64(yx), XY: float64(xy), YY: float64(yy), DX: float64(dx), DY: float64(dy),
	}
}

func translation(x, y int16) canvas.Matrix {
	return canvas.Identity().Translate(float64(x), float64(y))
}

func scaling(x, y tables.Fixed214) canvas.Matrix { return canvas.Matrix{XX: number(x), YY: number(y)} }

// radians converts an angle of a COLR table, in which 1 is half a turn.
func radians(angle tables.Fixed214) float64 { return number(angle) * math.Pi }

func rotation(angle tables.Fixed214) canvas.Matrix { return canvas.Identity().Rotate(radians(angle)) }

func skew(x, y tables.Fixed214) canvas.Matrix {
	return canvas.Matrix{XX: 1, YX: math.Tan(radians(y)), XY: -math.Tan(radians(x)), YY: 1}
}

// about returns m with its fixed point moved from the origin to (x, y).
func about(x, y int16, m canvas.Matrix) canvas.Matrix {
	return translation(x, y).Mul(m).Translate(-float64(x), -float64(y))
}

// layers are paints that are drawn in order.
type layers []paint

func (l layers) draw(dst *image.RGBA, m canvas.Matrix, r *renderer) {
	for _, layer := range l {
		layer.draw(dst, m, r)
	}
}

// clipped is a paint that shows only inside an outline.
type clipped struct {
	outline   []font.Segment
	transform canvas.Matrix
	fill      paint
}

func (c clipped) draw(dst *image.RGBA, m canvas.Matrix, r *renderer) {
	path := appendOutline(nil, c.outline, m.Mul(c.transform))
	if s, ok := c.fill.(solid); ok {
		r.rasteriser.Fill(dst, path, canvas.NonZero, s.source(r))
		return
	}
	layer := image.NewRGBA(path.Bounds().Intersect(dst.Rect))
	c.fill.draw(layer, m, r)
	r.rasteriser.Fill(dst, path, canvas.NonZero, layer)
}

// solid is one colour of the font's first palette, or the text's colour.
type solid struct {
	color      color.NRGBA
	foreground bool
	opacity    float64
}

func (r *colrReader) solid(index uint16, opacity tables.Fixed214) solid {
	s := solid{foreground: index == foregroundIndex, opacity: min(max(number(opacity), 0), 1)}
	if palette := r.face.CPAL[0]; int(index) < len(palette) {
		c := palette[index]
		s.color = color.NRGBA{R: c.Red, G: c.Green, B: c.Blue, A: c.Alpha}
	} else if !s.foreground {
		r.damaged = true
	}
	return s
}

func (s solid) resolve(r *renderer) rgba {
	c := s.color
	if s.foreground {
		r.usedColor = true
		c = r.color
		c.A = 255 // The text's opacity applies to the finished glyph.
	}
	return premultiplied(c).scaled(s.opacity)
}

func (s solid) source(r *renderer) image.Image { return image.NewUniform(s.resolve(r).toRGBA()) }

func (s solid) draw(dst *image.RGBA, _ canvas.Matrix, r *renderer) {
	draw.Draw(dst, dst.Rect, s.source(r), image.Point{}, draw.Over)
}
