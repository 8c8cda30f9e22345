package text

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/weft/weft/internal/canvas"
)

// composite combines two paints of a COLR table. The W3C's Compositing and Blending Level 1 defines the modes.
type composite struct {
	source, backdrop paint
	mode             tables.CompositeMode
}

func (c composite) draw(dst *image.RGBA, m canvas.Matrix, r *renderer) {
	source, backdrop := image.NewRGBA(dst.Rect), image.NewRGBA(dst.Rect)
	c.source.draw(source, m, r)
	c.backdrop.draw(backdrop, m, r)
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		for x := dst.Rect.Min.X; x < dst.Rect.Max.X; x++ {
			combined := combine(c.mode, fromRGBA(source.RGBAAt(x, y)), fromRGBA(backdrop.RGBAAt(x, y)))
			drawOver(dst, x, y, fromRGBA(combined.toRGBA()))
		}
	}
}

func combine(mode tables.CompositeMode, source, backdrop rgba) rgba {
	s, b := source[3], backdrop[3]
	if mode <= tables.CompositePlus {
		// These are the shares of the source and of the backdrop that each Porter-Duff operator keeps.
		kept := [...][2]float64{
			tables.CompositeClear:    {0, 0},
			tables.CompositeSrc:      {1, 0},
			tables.CompositeDest:     {0, 1},
			tables.CompositeSrcOver:  {1, 1 - s},
			tables.CompositeDestOver: {1 - b, 1},
			tables.CompositeSrcIn:    {b, 0},
			tables.CompositeDestIn:   {0, s},
			tables.CompositeSrcOut:   {1 - b, 0},
			tables.CompositeDestOut:  {0, 1 - s},
			tables.CompositeSrcAtop:  {b, 1 - s},
			tables.CompositeDestAtop: {1 - b, s},
			tables.CompositeXor:      {1 - b, 1 - s},
			tables.CompositePlus:     {1, 1},
		}[mode]
		return source.scaled(kept[0]).plus(backdrop.scaled(kept[1]))
	}
	if mode > tables.CompositeHslLuminosity {
		return rgba{} // OpenType says that an unknown mode clears.
	}
	mixed := blend(mode, source.straight(), backdrop.straight())
	overlap := rgba{mixed[0], mixed[1], mixed[2], 1}.scaled(s * b)
	return overlap.plus(source.scaled(1 - b)).plus(backdrop.scaled(1 - s))
}

// rgb is an opaque colour, with channels from 0 to 1.
type rgb [3]float64

func blend(mode tables.CompositeMode, source, backdrop rgb) (mixed rgb) {
	switch mode {
	case tables.CompositeHslHue:
		return source.withSaturation(backdrop.saturation()).withLuminosity(backdrop.luminosity())
	case tables.CompositeHslSaturation:
		return backdrop.withSaturation(source.saturation()).withLuminosity(backdrop.luminosity())
	case tables.CompositeHslColor:
		return source.withLuminosity(backdrop.luminosity())
	case tables.CompositeHslLuminosity:
		return backdrop.withLuminosity(source.luminosity())
	}
	for i := range mixed {
		mixed[i] = blendChannel(mode, source[i], backdrop[i])
	}
	return mixed
}

func blendChannel(mode tables.CompositeMode, s, b float64) float64 {
	const tiny = 1e-9 // It keeps a division from giving NaN.
	switch mode {
	case tables.CompositeScreen:
		return s + b - s*b
	case tables.CompositeOverlay:
		return blendChannel(tables.CompositeHardLight, b, s)
	case tables.CompositeDarken:
		return min(s, b)
	case tables.CompositeLighten:
		return max(s, b)
	case tables.CompositeColorDodge:
		return min(b/max(1-s, tiny), 1)
	case tables.CompositeColorBurn:
		return 1 - min((1-b)/max(s, tiny), 1)
	case tables.CompositeHardLight:
		if s <= 0.5 {
			return 2 * s * b
		}
		return 1 - 2*(1-s)*(1-b)
	case tables.CompositeSoftLight:
		return softLight(s, b)
	case tables.CompositeDifference:
		return math.Abs(s - b)
	case tables.CompositeExclusion:
		return s + b - 2*s*b
	}
	return s * b
}

func softLight(s, b float64) float64 {
	strength := 2*s - 1
	switch {
	case strength <= 0:
		return b + strength*b*(1-b)
	case b <= 0.25:
		return b + strength*b*((16*b-12)*b+3)
	}
	return b + strength*(math.Sqrt(b)-b)
}

func (c rgb) luminosity() float64 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }

func (c rgb) saturation() float64 { return max(c[0], c[1], c[2]) - min(c[0], c[1], c[2]) }

// withSaturation returns a colour of the same hue whose lowest channel is 0 and whose highest is saturation.
func (c rgb) withSaturation(saturation float64) rgb {
	low, span := min(c[0], c[1], c[2]), c.saturation()
	if span == 0 {
		return rgb{}
	}
	for i := range c {
		c[i] = (c[i] - low) * saturation / span
	}
	return c
}

// withLuminosity returns a colour of the same hue. It is made greyer if that is needed to keep it in range.
func (c rgb) withLuminosity(luminosity float64) rgb {
	grey, scale := c.luminosity(), 1.0
	if below := grey - min(c[0], c[1], c[2]); below > luminosity {
		scale = luminosity / below
	}
	if above := max(c[0], c[1], c[2]) - grey; above > max(1-luminosity, 0) {
		scale = min(scale, (1-luminosity)/above)
	}
	for i := range c {
		c[i] = luminosity + (c[i]-grey)*scale
	}
	return c
}
