package widget

import (
	"image"
	"image/color"
	"slices"

	"gioui.org/io/pointer"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
)

// ColorPicker edits a colour of three or four components, each from 0 to 1. It shows a swatch, an eyedropper
// and, where there is room, a hex field.
// The swatch opens a popup with a square for saturation and value, a strip for hue and, if there is a fourth
// component, a slider for opacity.
type ColorPicker struct {
	// Dropper is the look of the eyedropper's button, which is Active while it waits for a colour.
	Dropper Look
	// Keep is a part of the window that the popup does not cover, as well as the picker itself.
	Keep      image.Rectangle
	NoDropper bool // leaves that button out

	dropper               Button
	dropperAsked          bool
	swatch, square, strip Area
	hex                   Field
	alpha                 Slider
	popup                 Popup

	// hsv is kept for as long as it gives the colour shown, since converting a grey would lose its hue.
	hsv         [3]float64
	shades, hue gradient
}

// Layout shows rgba over r and returns the colour that the user chose. It does not modify rgba.
func (p *ColorPicker) Layout(c *Context, r image.Rectangle, rgba []float64) ([]float64, Phase) {
	phase := Unchanged
	anchor := r.Union(p.Keep)
	hexWidth := c.TextWidth(formatHex(rgba), theme.Code) + c.Dp(2*theme.Pad)
	hexInRow := r.Dx() >= hexWidth+c.Dp(2*theme.Row)
	if hexInRow {
		rgba, phase = p.typeHex(c, CutRight(&r, hexWidth), rgba)
	}
	dropperFace := Face{Icon: assets.EyedropperIcon, Tip: "Pick a colour from the picture", Look: p.Dropper}
	if !p.NoDropper {
		p.dropperAsked = p.dropper.Layout(c, c.Right(&r, theme.Row), dropperFace)
	}
	if p.swatch.Clicked(c, r) {
		p.popup.Open = true
	}
	c.Bordered(r, c.Dp(theme.Radius), Opaque(rgba), p.swatch.background())

	size := c.Size(232, 186)
	if len(rgba) > 3 {
		size.Y += c.Dp(theme.Row + theme.Pad)
	}
	if !hexInRow {
		size.Y += c.Dp(theme.Row + theme.Pad)
	}
	card := c.Beside(anchor, size)
	p.popup.Layout(c, card, func() {
		inner := c.Inset(card, theme.Pad, theme.Pad)
		if !hexInRow {
			if typed, how := p.typeHex(c, c.Bottom(&inner, theme.Row), rgba); how != Unchanged {
				rgba, phase = typed, how
			}
			c.Bottom(&inner, theme.Pad)
		}
		if picked, how := p.pick(c, inner, rgba); how != Unchanged {
			rgba, phase = picked, how
		}
	})
	return rgba, phase
}

// Open shows the popup.
func (p *ColorPicker) Open() { p.popup.Open = true }

// DropperAsked reports whether the eyedropper's button was clicked in the last Layout.
func (p *ColorPicker) DropperAsked() bool { return p.dropperAsked }

func (p *ColorPicker) typeHex(c *Context, r image.Rectangle, rgba []float64) ([]float64, Phase) {
	if text, ok := p.hex.Layout(c, r, formatHex(rgba), theme.Code); ok {
		if typed, valid := parseHex(text, rgba); valid {
			return typed, Began
		}
	}
	return rgba, Unchanged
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
	track(&p.square, square, func(x, y float64) {
		p.hsv[1] = x
		p.hsv[2] = 1 - y
	})
	track(&p.strip, strip, func(x, _ float64) { p.hsv[0] = x })
	c.Name(square, "Saturation and value")
	c.Name(strip, "Hue")

	p.shades.layout(c, square, p.hsv[0], func(x, y float64) [3]float64 { return [3]float64{p.hsv[0], x, 1 - y} })
	p.hue.layout(c, strip, 0, func(x, _ float64) [3]float64 { return [3]float64{x, 1, 1} })
	knob(c, square, p.hsv[1], 1-p.hsv[2], Opaque(rgba))
	knob(c, strip, p.hsv[0], 0.5, Opaque(FromHSV([3]float64{p.hsv[0], 1, 1})))
	if len(rgba) > 3 {
		c.Text(c.Left(&r, 60), "Opacity", theme.Label)
		if alpha, how := p.alpha.Layout(c, r, rgba[3], Scale{Max: 1}); how != Unchanged {
			rgba[3] = alpha
			phase = how
		}
	}
	return rgba, phase
}

func knob(c *Context, r image.Rectangle, x, y float64, col color.NRGBA) {
	at := r.Min.Add(image.Pt(int(x*float64(r.Dx())), int(y*float64(r.Dy()))))
	c.Disc(at, c.Dp(7), theme.Ink)
	c.Disc(at, c.Dp(5), col)
}

// gradient is a cached image of colours. Gio's own gradients blend in linear light, and would not show the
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
		g.img = image.NewRGBA(image.Rectangle{Max: r.Size()})
		g.hue = hue
		for y := range r.Dy() {
			for x := range r.Dx() {
				rgb := FromHSV(hsv(float64(x)/float64(r.Dx()), float64(y)/float64(r.Dy())))
				g.img.SetRGBA(x, y, color.RGBA(Opaque(rgb)))
			}
		}
	}
	g.picture.Layout(c, r, g.img)
}
