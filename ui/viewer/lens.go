package viewer

import (
	"image"
	"math"

	"gioui.org/io/event"
	"gioui.org/io/pointer"

	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/ui/widget"
)

const maxScale = 64

// lens is where the picture stands in the pane. The wheel zooms it, a drag pans, and a double click
// goes between the whole picture and its own pixels.
type lens struct {
	area    image.Rectangle
	picture image.Point // its size in its own pixels

	scale float64     // screen pixels to one of the picture's; 0 to fit
	pan   image.Point // of its middle from the area's, in screen pixels

	pointer image.Point
	hovered bool
	clicks  widget.Clicks
}

// whole returns where all of the picture lies on screen. It leaves no gap that it could cover.
func (l *lens) whole() image.Rectangle {
	if l.scale == 0 {
		return widget.Fit(l.area, l.picture)
	}
	size := image.Pt(max(int(float64(l.picture.X)*l.scale+0.5), 1), max(int(float64(l.picture.Y)*l.scale+0.5), 1))
	slack := size.Sub(l.area.Size()).Div(2)
	slack = image.Pt(max(slack.X, 0), max(slack.Y, 0))
	l.pan = image.Pt(min(max(l.pan.X, -slack.X), slack.X), min(max(l.pan.Y, -slack.Y), slack.Y))
	return widget.Centered(l.area, size).Add(l.pan)
}

func (l *lens) shown() image.Rectangle { return l.whole().Intersect(l.area) }

// actual returns the scale, even while fitting.
func (l *lens) actual() float64 { return float64(l.whole().Dx()) / float64(l.picture.X) }

// region returns the part of the picture that is shown.
func (l *lens) region() view.Region {
	whole, shown := l.whole(), l.shown()
	if whole == shown {
		return view.Region{}
	}
	at, width, height := shown.Min.Sub(whole.Min), float64(whole.Dx()), float64(whole.Dy())
	return view.Region{X: float64(at.X) / width, Y: float64(at.Y) / height, Width: float64(shown.Dx()) / width, Height: float64(shown.Dy()) / height}
}

// pointed returns the picture's pixel that is under the pointer.
func (l *lens) pointed() (image.Point, bool) {
	if !l.hovered || !l.pointer.In(l.shown()) {
		return image.Point{}, false
	}
	whole := l.whole()
	at := l.pointer.Sub(whole.Min)
	return image.Pt(at.X*l.picture.X/whole.Dx(), at.Y*l.picture.Y/whole.Dy()), true
}

func (l *lens) set(scale float64) { l.zoomAbout(widget.Middle(l.area), scale) }

// zoomAbout changes the scale, keeping what is at the screen point p in place.
func (l *lens) zoomAbout(p image.Point, scale float64) {
	if scale == 0 || l.area.Empty() {
		l.scale, l.pan = scale, image.Point{}
		return
	}
	p = p.Sub(widget.Middle(l.area))
	factor, from := scale/l.actual(), p.Sub(l.pan)
	l.scale, l.pan = scale, p.Sub(image.Pt(int(float64(from.X)*factor), int(float64(from.Y)*factor)))
}

// wheel zooms by a factor, and out no further than to fit.
func (l *lens) wheel(factor float64) {
	scale, fit := min(l.actual()*factor, maxScale), float64(widget.Fit(l.area, l.picture).Dx())/float64(l.picture.X)
	if factor < 1 && scale <= fit {
		scale = 0
	}
	l.zoomAbout(l.pointer, scale)
}

func (l *lens) input(c *widget.Context) {
	area := c.Clip(l.area)
	event.Op(c.Ops, l)
	area.Pop()
	const kinds = pointer.Enter | pointer.Leave | pointer.Move | widget.Click | pointer.Drag | pointer.Scroll
	for e := range c.Events(pointer.Filter{Target: l, Kinds: kinds, ScrollY: pointer.ScrollRange{Min: math.MinInt32, Max: math.MaxInt32}}) {
		e := e.(pointer.Event)
		last := l.pointer
		l.pointer, l.hovered = e.Position.Round(), e.Kind != pointer.Leave
		switch e.Kind {
		case pointer.Scroll:
			l.wheel(widget.WheelZoom(e))
		case pointer.Drag:
			if l.scale != 0 {
				l.pan = l.pan.Add(l.pointer.Sub(last))
			}
		case pointer.Press:
			c.Pointed()
			if l.clicks.Double(c, e) {
				l.toggle()
			}
		}
	}
}

func (l *lens) toggle() {
	if l.scale == 0 {
		l.zoomAbout(l.pointer, 1)
	} else {
		l.set(0)
	}
}
