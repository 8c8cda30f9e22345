package text

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"math"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/weft/weft/internal/canvas"
)

// maxBitmapSide is the longest side, in pixels, of a glyph's picture that is drawn. Real ones have a few hundred.
const maxBitmapSide = 4096

// bitmap is a glyph that a font stores as a picture, in its CBDT or sbix table.
type bitmap struct {
	file   []byte
	decode func(io.Reader) (image.Image, error)
	place  canvas.Matrix // The transform from the unit square, with y downward, to the font's units.
}

// colourBitmap returns the largest colour picture that a font has of a glyph.
func colourBitmap(face *font.Face, id font.GID) (font.GlyphBitmap, bool) {
	data, ok := face.GlyphDataBitmap(id)
	return data, ok && (data.Format == font.PNG || data.Format == font.JPG)
}

func (g *glyph) loadBitmap(face *font.Face, id font.GID, data font.GlyphBitmap) {
	b := &bitmap{file: data.Data, decode: png.Decode}
	decodeConfig := png.DecodeConfig
	if data.Format == font.JPG {
		b.decode, decodeConfig = jpeg.Decode, jpeg.DecodeConfig
	}
	config, err := decodeConfig(bytes.NewReader(b.file))
	extents, ok := face.GlyphExtents(id)
	if err != nil || !ok || max(config.Width, config.Height) > maxBitmapSide {
		g.unsupported = true
		return
	}
	width, height := float64(extents.Width), float64(extents.Height) // The height is negative.
	b.place = canvas.Identity().Translate(float64(extents.XBearing), float64(extents.YBearing)).Scale(width, height)
	g.colour = b
	g.low, g.high = b.place.Apply(canvas.Pt(0, 1)), b.place.Apply(canvas.Pt(1, 0))
}

func (b *bitmap) draw(dst *image.RGBA, m canvas.Matrix, r *renderer) {
	m = m.Mul(b.place)
	source, ok := r.bitmaps[b]
	if !ok {
		source = b.decoded(canvas.Pt(m.XX, m.YX).Length(), canvas.Pt(m.XY, m.YY).Length())
		r.bitmaps[b] = source
	}
	if source == nil || m.Determinant() == 0 {
		return
	}
	m = m.Scale(1/float64(source.Rect.Dx()), 1/float64(source.Rect.Dy()))
	draw.BiLinear.Transform(dst, f64.Aff3{m.XX, m.XY, m.DX, m.YX, m.YY, m.DY}, source, source.Rect, draw.Src, nil)
}

// decoded returns the picture, or nil if it is damaged. It is reduced to no more than twice the size at which it is
// shown, so that drawing a small glyph many times is cheap.
func (b *bitmap) decoded(shownWidth, shownHeight float64) *image.RGBA {
	full, err := b.decode(bytes.NewReader(b.file))
	if err != nil {
		return nil
	}
	side := func(full int, shown float64) int { return max(int(min(float64(full), math.Ceil(2*shown))), 1) }
	width, height := side(full.Bounds().Dx(), shownWidth), side(full.Bounds().Dy(), shownHeight)
	reduced := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.BiLinear.Scale(reduced, reduced.Rect, full, full.Bounds(), draw.Src, nil)
	return reduced
}
