package canvas

import (
	"image"

	"gioui.org/f32"
	"gioui.org/layout"

	"github.com/weft/weft/ui/widget"
)

const minZoom, maxZoom = 0.04, 2.5

// viewport maps canvas units to window pixels. It pans by whole pixels, so that panning changes no
// shape and every cached path and label stays valid.
type viewport struct {
	area    image.Rectangle
	pan     image.Point // the offset of the canvas's origin from area.Min
	zoom    float32
	density float32 // physical pixels for each device-independent pixel
}

func (v viewport) scale() float32 { return v.zoom * v.density }

// px converts a length from canvas units to pixels.
func (v viewport) px(units int) int { return int(float32(units)*v.scale() + 0.5) }

func (v viewport) toScreen(p image.Point) image.Point {
	return layout.FPt(p).Mul(v.scale()).Round().Add(v.pan).Add(v.area.Min)
}

// rectToScreen converts a rectangle to pixels. Rectangles of equal size stay equal, wherever they are.
func (v viewport) rectToScreen(r image.Rectangle) image.Rectangle {
	return widget.At(v.toScreen(r.Min), image.Pt(v.px(r.Dx()), v.px(r.Dy())))
}

func (v viewport) toCanvas(p image.Point) image.Point {
	return layout.FPt(p.Sub(v.area.Min).Sub(v.pan)).Div(v.scale()).Round()
}

func (v viewport) visible() image.Rectangle {
	return image.Rectangle{Min: v.toCanvas(v.area.Min), Max: v.toCanvas(v.area.Max)}
}

// units converts a distance on screen, in device-independent pixels, to canvas units.
func (v viewport) units(dp float32) int { return int(dp/v.zoom + 0.5) }

// zoomAbout scales the view, keeping what is at the screen point p in place.
func (v *viewport) zoomAbout(p image.Point, factor float32) {
	p = p.Sub(v.area.Min)
	zoom := min(max(v.zoom*factor, minZoom), maxZoom)
	v.pan = p.Sub(layout.FPt(p.Sub(v.pan)).Mul(zoom / v.zoom).Round())
	v.zoom = zoom
}

// reveal pans by the shortest distance that brings r into view. If r is too large, it zooms out to fit r.
func (v *viewport) reveal(r image.Rectangle) {
	now := v.rectToScreen(r)
	if inside := widget.Within(now, v.area); inside.Size() == now.Size() {
		v.pan = v.pan.Add(inside.Min.Sub(now.Min))
	} else {
		v.fit(r)
	}
}

// centre pans the view so that p is in its middle.
func (v *viewport) centre(p image.Point) {
	v.pan = v.area.Size().Div(2).Sub(layout.FPt(p).Mul(v.scale()).Round())
}

// fit zooms and pans so that all of r is in view, at a zoom of at most 1.
func (v *viewport) fit(r image.Rectangle) {
	v.zoom = 1
	if !r.Empty() {
		room := layout.FPt(v.area.Size()).Div(v.density).Sub(f32.Pt(16, 16))
		v.zoom = max(min(room.X/float32(r.Dx()), room.Y/float32(r.Dy()), 1), minZoom)
	}
	v.centre(widget.Middle(r))
}

// makeLegible zooms in on the top left corner of r, unless text is already large enough to read.
func (v *viewport) makeLegible(r image.Rectangle) {
	const leastZoom, legibleZoom, margin = 0.5, 0.62, 12
	if v.zoom < leastZoom {
		v.zoom = legibleZoom
		v.pan = layout.FPt(image.Pt(margin, margin).Sub(r.Min)).Mul(v.scale()).Round()
	}
}
