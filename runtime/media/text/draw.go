package text

import (
	"bytes"
	"image"
	"image/color"
	"math"

	"github.com/weft/weft/internal/canvas"
)

// minSize is the font size, in pixels, below which nothing can be seen.
const minSize = 0.01

// Draw returns the block on a transparent picture, as 8-bit RGBA with straight alpha and the bottom row first.
// Colour glyphs keep their own colours, and take only the opacity of the block's.
func (b Block) Draw(width, height int) []byte {
	return b.draw(typesetterFor(b.Files, true).layout(b), width, height).Pix
}

// renderer is the state of one Draw.
type renderer struct {
	picture    *image.NRGBA
	color      color.NRGBA
	usedColor  bool // A colour glyph has taken the text's colour for some part.
	rasteriser canvas.Rasteriser
	bitmaps    map[*bitmap]*image.RGBA // Each is decoded once, at a size that suits the block's.
}

func (b Block) draw(l *layout, width, height int) *image.NRGBA {
	// Transparent pixels have the text's colour too, so that a linear sampler finds no dark fringe.
	background := bytes.Repeat([]byte{b.Color.R, b.Color.G, b.Color.B, 0}, width*height)
	r := renderer{
		picture: &image.NRGBA{Pix: background, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)},
		color:   b.Color,
		bitmaps: map[*bitmap]*image.RGBA{},
	}
	if math.Abs(b.Size) < minSize {
		return r.picture
	}
	var path canvas.Path
	for g, m := range l.placed(b, canvas.Identity().Translate(0, float64(height)).Scale(1, -1)) {
		path = g.appendBox(path[:0], m)
		box := path.Bounds().Intersect(r.picture.Rect)
		switch {
		case box.Empty():
		case g.colour != nil:
			layer := image.NewRGBA(box)
			g.colour.draw(layer, m, &r)
			r.addLayer(layer)
		default:
			path = appendOutline(path[:0], g.outline, m)
			for mask := range r.rasteriser.Masks(path, canvas.NonZero, r.picture.Rect) {
				r.addCoverage(mask)
			}
		}
	}
	return r.picture
}

// addCoverage draws a mask in the text's colour. Where that colour is already there, coverage is added
// and not blended, so that joined letters show no seam.
func (r *renderer) addCoverage(mask *image.Alpha) {
	rgb := [3]uint8{r.color.R, r.color.G, r.color.B}
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		row := r.picture.Pix[r.picture.PixOffset(mask.Rect.Min.X, y):]
		for x, cover := range mask.Pix[mask.PixOffset(mask.Rect.Min.X, y):][:mask.Rect.Dx()] {
			if cover == 0 {
				continue
			}
			pixel := row[4*x:][:4]
			if [3]uint8(pixel) == rgb {
				pixel[3] = uint8(min(int(pixel[3])+int(cover)*int(r.color.A)/255, int(r.color.A)))
			} else {
				blendOver(pixel, premultiplied(r.color).scaled(float64(cover)/255))
			}
		}
	}
}

// addLayer draws a finished colour glyph, with the text's opacity.
func (r *renderer) addLayer(layer *image.RGBA) {
	for y := layer.Rect.Min.Y; y < layer.Rect.Max.Y; y++ {
		for x := layer.Rect.Min.X; x < layer.Rect.Max.X; x++ {
			if c := layer.RGBAAt(x, y); c.A != 0 {
				blendOver(r.picture.Pix[r.picture.PixOffset(x, y):], fromRGBA(c).scaled(float64(r.color.A)/255))
			}
		}
	}
}

// blendOver lays a colour over a pixel that has straight alpha.
func blendOver(pixel []uint8, top rgba) {
	below := premultiplied(color.NRGBA{R: pixel[0], G: pixel[1], B: pixel[2], A: pixel[3]})
	sum := top.plus(below.scaled(1 - top[3]))
	if sum[3] > 0 {
		for i, channel := range sum.straight() {
			pixel[i] = toByte(channel)
		}
		pixel[3] = toByte(sum[3])
	}
}

// rgba is a colour with premultiplied alpha, and channels from 0 to 1.
type rgba [4]float64

func fromRGBA(c color.RGBA) rgba {
	return rgba{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}.scaled(1.0 / 255)
}

func premultiplied(c color.NRGBA) rgba {
	return fromRGBA(color.RGBA{R: c.R, G: c.G, B: c.B, A: 255}).scaled(float64(c.A) / 255)
}

func (c rgba) scaled(k float64) rgba { return rgba{c[0] * k, c[1] * k, c[2] * k, c[3] * k} }

func (c rgba) plus(d rgba) rgba { return rgba{c[0] + d[0], c[1] + d[1], c[2] + d[2], c[3] + d[3]} }

// straight returns the colour without its alpha. That of a transparent colour is black.
func (c rgba) straight() rgb {
	if c[3] == 0 {
		return rgb{}
	}
	return rgb{c[0] / c[3], c[1] / c[3], c[2] / c[3]}
}

func (c rgba) toRGBA() color.RGBA {
	return color.RGBA{R: toByte(c[0]), G: toByte(c[1]), B: toByte(c[2]), A: toByte(c[3])}
}

func toByte(channel float64) uint8 { return uint8(min(max(channel, 0), 1)*255 + 0.5) }
