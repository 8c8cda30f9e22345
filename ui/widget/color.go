package widget

import (
	"encoding/hex"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"gioui.org/io/pointer"

	"github.com/weft/weft/ui/theme"
)

// ColorPicker edits a colour of three or four components from 0 to 1: a hex field, and a swatch
// that opens a square of saturation and value, a strip of hue and, for four, an opacity.
type ColorPicker struct {
	swatch, square, strip Area
	hex                   Field
	alpha                 Slider
	popup                 Popup

	// hsv is kept while it gives the colour shown, since a grey would lose its hue.
	hsv         [3]float64
	shades, hue gradient
}

// Layout shows rgba over r and returns the colour asked for. It does not modify rgba.
func (p *ColorPicker) Layout(c *Context, r image.Rectangle, rgba []float64) ([]float64, Phase) {
	phase, anchor := Unchanged, r
	field := CutRight(&r, min(c.Dp(84), r.Dx()*2/3))
	c.Right(&r, theme.Gap)
	if text, ok := p.hex.Layout(c, field, formatHex(rgba), theme.Code); ok {
		if typed, valid := parseHex(text, rgba); valid {
			rgba, phase = typed, Began
		}
	}
	if p.swatch.Clicked(c, r) {
		p.popup.Open = true
	}
	c.Bordered(r, c.Dp(theme.Radius), Opaque(rgba), p.swatch.ground())

	size := c.Size(232, 186)
	if len(rgba) > 3 {
		size.Y += c.Dp(theme.Row + theme.Pad)
	}
	card := c.Beside(anchor, size)
	p.popup.Layout(c, card, func() {
		if picked, how := p.pick(c, c.Inset(card, theme.Pad, theme.Pad), rgba); how != Unchanged {
			rgba, phase = picked, how
		}
	})
	return rgba, phase
}

func (p *ColorPicker) pick(c *Context, r image.Rectangle, rgba []float64) ([]float64, Phase) {
	rgba = slices.Clone(rgba)
	if Opaque(FromHSV(p.hsv)) != Opaque(rgba) {
		p.hsv = toHSV(rgba)
	}
	square := c.Top(&r, 146)
	c.Top(&r, theme.Pad)
	strip := c.Top(&r, theme.Icon)
	c.Top(&r, theme.Pad)

	phase := Unchanged
	track := func(a *Area, r image.Rectangle, set func(x, y float64)) {
		for e := range a.Events(c, r, pointer.CursorCrosshair) {
			if a.Held {
				at := e.Position.Round().Sub(r.Min)
				set(clamp01(float64(at.X)/float64(r.Dx())), clamp01(float64(at.Y)/float64(r.Dy())))
				phase = phase.then(e.Kind == pointer.Press)
				copy(rgba, FromHSV(p.hsv))
			}
		}
	}
	track(&p.square, square, func(x, y float64) { p.hsv[1], p.hsv[2] = x, 1-y })
	track(&p.strip, strip, func(x, _ float64) { p.hsv[0] = x })
	c.Name(square, "Saturation and value")
	c.Name(strip, "Hue")

	p.shades.layout(c, square, p.hsv[0], func(x, y float64) [3]float64 { return [3]float64{p.hsv[0], x, 1 - y} })
	p.hue.layout(c, strip, 0, func(x, _ float64) [3]float64 { return [3]float64{x, 1, 1} })
	knob(c, square, p.hsv[1], 1-p.hsv[2], Opaque(rgba))
	knob(c, strip, p.hsv[0], 0.5, Opaque(FromHSV([3]float64{p.hsv[0], 1, 1})))
	if len(rgba) > 3 {
		c.Text(c.Left(&r, 60), "opacity", theme.Label)
		if alpha, how := p.alpha.Layout(c, r, rgba[3], Scale{Max: 1}); how != Unchanged {
			rgba[3], phase = alpha, how
		}
	}
	return rgba, phase
}

func knob(c *Context, r image.Rectangle, x, y float64, col color.NRGBA) {
	at := r.Min.Add(image.Pt(int(x*float64(r.Dx())), int(y*float64(r.Dy()))))
	c.Disc(at, c.Dp(7), theme.Ink)
	c.Disc(at, c.Dp(5), col)
}

// gradient is a field of colours. Gio's own gradients blend in linear light, and would not show the
// colour that a click picks.
type gradient struct {
	picture Picture
	img     *image.RGBA
	hue     float64
}

func (g *gradient) layout(c *Context, r image.Rectangle, hue float64, hsv func(x, y float64) [3]float64) {
	if r.Empty() {
		return
	}
	if g.img == nil || g.hue != hue || g.img.Rect.Size() != r.Size() {
		g.img, g.hue = image.NewRGBA(image.Rectangle{Max: r.Size()}), hue
		for y := range r.Dy() {
			for x := range r.Dx() {
				g.img.SetRGBA(x, y, color.RGBA(Opaque(FromHSV(hsv(float64(x)/float64(r.Dx()), float64(y)/float64(r.Dy()))))))
			}
		}
	}
	g.picture.Layout(c, r, g.img)
}

func clamp01(v float64) float64 { return min(max(v, 0), 1) }

func toByte(v float64) uint8 { return uint8(math.Round(clamp01(v) * 255)) }

// Opaque returns the colour of three components from 0 to 1.
func Opaque(rgb []float64) color.NRGBA {
	return color.NRGBA{R: toByte(rgb[0]), G: toByte(rgb[1]), B: toByte(rgb[2]), A: 0xff}
}

// FromHSV converts to RGB. It rounds to bytes, so that a picked colour is exactly what its hex form says.
func FromHSV(hsv [3]float64) []float64 {
	channel := func(n float64) float64 {
		k := math.Mod(n+hsv[0]*6, 6)
		return float64(toByte(hsv[2]*(1-hsv[1]*clamp01(min(k, 4-k))))) / 255
	}
	return []float64{channel(5), channel(3), channel(1)}
}

func toHSV(rgb []float64) [3]float64 {
	r, g, b := clamp01(rgb[0]), clamp01(rgb[1]), clamp01(rgb[2])
	value := max(r, g, b)
	chroma := value - min(r, g, b)
	var sixths float64
	switch {
	case chroma == 0:
		return [3]float64{0, 0, value}
	case value == r:
		sixths = math.Mod((g-b)/chroma+6, 6)
	case value == g:
		sixths = (b-r)/chroma + 2
	default:
		sixths = (r-g)/chroma + 4
	}
	return [3]float64{sixths / 6, chroma / value, value}
}

func formatHex(rgba []float64) string {
	bytes := make([]byte, len(rgba))
	for i, v := range rgba {
		bytes[i] = toByte(v)
	}
	return "#" + hex.EncodeToString(bytes)
}

// parseHex reads rgb, rrggbb or rrggbbaa into a colour with the components of old.
func parseHex(text string, old []float64) ([]float64, bool) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(text) == 3 {
		text = string([]byte{text[0], text[0], text[1], text[1], text[2], text[2]})
	}
	bytes, err := hex.DecodeString(text)
	if err != nil || len(bytes) < 3 || len(bytes) > 4 {
		return nil, false
	}
	rgba := slices.Clone(old)
	for i := range min(len(bytes), len(rgba)) {
		rgba[i] = float64(bytes[i]) / 255
	}
	return rgba, true
}
