package widget

import (
	"image"
	"image/color"
	"math"
	"math/cmplx"

	"gioui.org/f32"
	"gioui.org/io/pointer"
	"gioui.org/op/clip"

	"github.com/weft/weft/ui/theme"
)

// primaries holds the directions of red, green and blue on a wheel. They are those of a vectorscope, nearly.
var primaries = [3]complex128{
	cmplx.Rect(1, 105*math.Pi/180), cmplx.Rect(1, 225*math.Pi/180), cmplx.Rect(1, 345*math.Pi/180),
}

// Wheel edits the hue and the strength of a tint, and keeps its brightness where the range allows.
// A double click or Delete takes the tint away.
type Wheel struct {
	area    Area
	drag    pointDrag
	clicks  Clicks
	grey    float64 // the mean of the components when the drag began
	disc    *image.RGBA
	picture Picture
}

// Layout shows rgb in the square r and returns the colour that the user chose. scale is the range of each component.
func (w *Wheel) Layout(c *Context, r image.Rectangle, rgb [3]float64, scale Scale) ([3]float64, Phase) {
	scale = scale.withEnds(0)
	square := plane(r)
	pixel := func() f32.Point {
		tint := withinUnitCircle(tintOf(rgb, scale))
		return square.pixel((real(tint)+1)/2, (imag(tint)+1)/2)
	}
	phase := Unchanged
	for _, press := range c.Ring.grab(c, w, r) {
		x, y := arrow(press)
		if isDelete(press) {
			rgb, phase = tinted(mean(rgb), 0, scale), Began
		} else if x != 0 || y != 0 {
			rgb, phase = tinted(mean(rgb), tintOf(rgb, scale)+complex(x, y)/50, scale), Began
		}
	}
	for e := range w.area.Events(c, r, pointer.CursorCrosshair) {
		if !w.area.Held {
			continue
		}
		if e.Kind == pointer.Press {
			c.Ring.hold(c, w)
			if w.clicks.Double(c, e) {
				w.area.Held = false
				rgb, phase = tinted(w.grey, 0, scale), w.drag.changed(phase)
				continue
			}
			w.grey = mean(rgb)
			w.drag.start(e, grip(c, e, pixel()))
		}
		x, y := square.place(w.drag.move(e))
		if next := tinted(w.grey, complex(2*x-1, 2*y-1), scale); next != rgb && w.drag.at != pixel() {
			rgb, phase = next, w.drag.changed(phase)
		}
	}
	w.drawDisc(c, r)
	shown := tinted(0.5, tintOf(rgb, scale), Scale{Max: 1})
	drawHandle(c, pixel().Round(), Opaque(shown[:]), theme.Ink)
	return rgb, phase
}

func mean(rgb [3]float64) float64 { return (rgb[0] + rgb[1] + rgb[2]) / 3 }

func withinUnitCircle(z complex128) complex128 { return z / complex(max(cmplx.Abs(z), 1), 0) }

// tintOf returns where a colour lies on the wheel, whose radius is 1.
func tintOf(rgb [3]float64, scale Scale) (tint complex128) {
	for i, direction := range primaries {
		tint += direction * complex(rgb[i]*4/3/(scale.Max-scale.Min), 0)
	}
	return tint
}

// tinted returns the colour at a place on the wheel. Its mean is as near to grey as the scale allows.
func tinted(grey float64, tint complex128, scale Scale) (rgb [3]float64) {
	tint = withinUnitCircle(tint)
	for i, direction := range primaries {
		rgb[i] = real(tint*cmplx.Conj(direction)) * (scale.Max - scale.Min) / 2
	}
	grey = min(max(grey, scale.Min-min(rgb[0], rgb[1], rgb[2])), scale.Max-max(rgb[0], rgb[1], rgb[2]))
	for i := range rgb {
		rgb[i] = math.Round((rgb[i]+grey)*1e4) / 1e4
	}
	return rgb
}

// drawDisc paints a dim disc of tints inside a bright ring of hues.
func (w *Wheel) drawDisc(c *Context, r image.Rectangle) {
	if r.Empty() {
		return
	}
	if w.disc == nil || w.disc.Rect.Size() != r.Size() {
		w.disc = image.NewRGBA(image.Rectangle{Max: r.Size()})
		radius := float64(r.Dx()) / 2
		for y := range r.Dy() {
			for x := range r.Dx() {
				tint := complex((float64(x)+0.5)/radius-1, 1-(float64(y)+0.5)/radius)
				dim := tinted(0.2, tint*0.3, Scale{Max: 1})
				bright := tinted(0.58, tint*0.8, Scale{Max: 1})
				inRing := clamp01((cmplx.Abs(tint)-1)*radius + float64(c.Dp(4)))
				w.disc.SetRGBA(x, y, color.RGBA(theme.Mix(Opaque(dim[:]), Opaque(bright[:]), float32(inRing))))
			}
		}
	}
	round := clip.Ellipse(r).Push(c.Ops)
	w.picture.Layout(c, r, w.disc)
	round.Pop()
	c.Fill(Centered(r, c.Size(9, 1)), theme.Faint)
	c.Fill(Centered(r, c.Size(1, 9)), theme.Faint)
}
