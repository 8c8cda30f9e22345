package viewer

import (
	"image"
	"math"

	"gioui.org/io/event"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/ui/widget"
)

const (
	maxScale = 64
	minFit   = 1.0 / 8 // the smallest scale, as a share of the one that fits
)

// viewport is the position and the scale of the picture in the pane. The wheel zooms, a drag pans, and a double click
// switches between fitting the whole picture and showing it at 100%.
type viewport struct {
	area    image.Rectangle
	picture image.Point // the picture's size in its own pixels

	scale float64     // screen pixels for each pixel of the picture; 0 fits the picture
	pan   image.Point // the offset of the picture's middle from the area's middle, in screen pixels

	pointer image.Point
	hovered bool
	cursor  pointer.Cursor
	clicks  widget.Clicks
}

// pictureRect returns the rectangle of the whole picture on screen. It limits the pan, so that the picture always
// reaches the middle of the pane. That leaves room for handles that lie outside the frame.
func (v *viewport) pictureRect() image.Rectangle {
	if v.scale == 0 {
		return widget.Fit(v.area, v.picture)
	}
	size := image.Pt(max(int(float64(v.picture.X)*v.scale+0.5), 1), max(int(float64(v.picture.Y)*v.scale+0.5), 1))
	slack := size.Div(2)
	v.pan = image.Pt(min(max(v.pan.X, -slack.X), slack.X), min(max(v.pan.Y, -slack.Y), slack.Y))
	return widget.Centered(v.area, size).Add(v.pan)
}

func (v *viewport) visibleRect() image.Rectangle { return v.pictureRect().Intersect(v.area) }

// effectiveScale returns the scale at which the picture is drawn, even while it is fitted.
func (v *viewport) effectiveScale() float64 {
	return float64(v.pictureRect().Dx()) / float64(v.picture.X)
}

// smooths reports whether a fitted picture is enlarged so little that single pixels would show only as uneven steps.
// It is then wanted at its own size, and is stretched smoothly.
func (v *viewport) smooths() bool {
	return v.scale == 0 && v.effectiveScale() > 1 && v.effectiveScale() < 2
}

// region returns the part of the picture that is shown.
func (v *viewport) region() view.Region {
	whole := v.pictureRect()
	shown := v.visibleRect()
	if whole == shown {
		return view.Region{}
	}
	at := shown.Min.Sub(whole.Min)
	width := float64(whole.Dx())
	height := float64(whole.Dy())
	return view.Region{
		X:      float64(at.X) / width,
		Y:      float64(at.Y) / height,
		Width:  float64(shown.Dx()) / width,
		Height: float64(shown.Dy()) / height,
	}
}

// hoveredPixel returns the picture's pixel that is under the pointer.
func (v *viewport) hoveredPixel() (image.Point, bool) {
	if !v.hovered || !v.pointer.In(v.visibleRect()) {
		return image.Point{}, false
	}
	whole := v.pictureRect()
	at := v.pointer.Sub(whole.Min)
	return image.Pt(at.X*v.picture.X/whole.Dx(), at.Y*v.picture.Y/whole.Dy()), true
}

func (v *viewport) setScale(scale float64) { v.zoomAbout(widget.Middle(v.area), scale) }

// zoomAbout changes the scale, keeping what is at the screen point p in place.
func (v *viewport) zoomAbout(p image.Point, scale float64) {
	if scale == 0 || v.area.Empty() {
		v.scale = scale
		v.pan = image.Point{}
		return
	}
	p = p.Sub(widget.Middle(v.area))
	factor := scale / v.effectiveScale()
	from := p.Sub(v.pan)
	v.scale = scale
	v.pan = p.Sub(image.Pt(int(float64(from.X)*factor), int(float64(from.Y)*factor)))
}

// wheel zooms by a factor. On its way out, it stops once at the scale that fits the picture.
func (v *viewport) wheel(factor float64) {
	fit := float64(widget.Fit(v.area, v.picture).Dx()) / float64(v.picture.X)
	scale := min(max(v.effectiveScale()*factor, fit*minFit), maxScale)
	if v.scale != 0 && (v.scale > fit) != (scale > fit) {
		scale = 0
	}
	v.zoomAbout(v.pointer, scale)
}

// toScreen returns the matrix from picture space to the screen.
func (v *viewport) toScreen() handles.Matrix {
	whole := v.pictureRect()
	half := handles.Point{X: float64(whole.Dx()) / 2, Y: float64(whole.Dy()) / 2}
	corner := handles.Corner(v.picture)
	middle := half.Add(handles.Point{X: float64(whole.Min.X), Y: float64(whole.Min.Y)})
	return handles.Affine(handles.Point{X: half.X / corner.X}, handles.Point{Y: -half.Y / corner.Y}, middle)
}

// input reads the pointer. It first offers each event to tool, and neither pans nor zooms for one that tool takes.
func (v *viewport) input(c *widget.Context, tool func(pointer.Event) bool) {
	area := c.Clip(v.area)
	event.Op(c.Ops, v)
	v.cursor.Add(c.Ops)
	area.Pop()
	const kinds = pointer.Enter | pointer.Leave | pointer.Move | widget.Click | pointer.Drag | pointer.Scroll |
		pointer.Cancel
	anyDistance := pointer.ScrollRange{Min: math.MinInt32, Max: math.MaxInt32}
	for e := range c.Events(pointer.Filter{Target: v, Kinds: kinds, ScrollY: anyDistance}) {
		e := e.(pointer.Event)
		last := v.pointer
		v.pointer = e.Position.Round()
		v.hovered = e.Kind != pointer.Leave && e.Kind != pointer.Cancel
		if e.Kind == pointer.Press {
			c.ClearFocus()
		}
		if tool(e) {
			continue
		}
		switch e.Kind {
		case pointer.Scroll:
			v.wheel(widget.WheelZoom(e))
		case pointer.Drag:
			if v.scale != 0 {
				v.pan = v.pan.Add(v.pointer.Sub(last))
			}
		case pointer.Press:
			if v.clicks.Double(c, e) {
				v.toggleFit()
			}
		}
	}
}

func (v *viewport) toggleFit() {
	if v.scale == 0 {
		v.zoomAbout(v.pointer, 1)
	} else {
		v.setScale(0)
	}
}
