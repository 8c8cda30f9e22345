package timeline

import (
	"image"
	"math"

	"gioui.org/io/event"
	"gioui.org/io/pointer"

	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// minVisibleFrames is the shortest part of the loop that can fill the pane.
const minVisibleFrames = 8

// viewport is the visible part of the loop. Its zero value shows the whole loop.
type viewport struct {
	track        image.Rectangle // the ruler and the lanes, on screen
	from, hidden float64         // fractions of the loop: where it starts, and how much is out of view
	pointer      int             // the pointer's last x, for panning
}

func (v *viewport) length() float64 { return 1 - v.hidden }

func (v *viewport) perPixel() float64 { return v.length() / float64(max(v.track.Dx(), 1)) }

func (v *viewport) x(at float64) int {
	return v.track.Min.X + int(math.Round((at-v.from)/v.perPixel()))
}

func (v *viewport) at(x float64) float64 { return v.from + (x-float64(v.track.Min.X))*v.perPixel() }

func (v *viewport) shows(at float64) bool {
	return v.x(at) >= v.track.Min.X && v.x(at) <= v.track.Max.X
}

func (v *viewport) panTo(from float64) { v.from = min(max(from, 0), v.hidden) }

// reveal pans a position in the loop to the middle, unless it is visible already.
func (v *viewport) reveal(at float64) {
	if !v.shows(at) {
		v.panTo(at - v.length()/2)
	}
}

// zoomAbout magnifies, keeping what is at x in place.
func (v *viewport) zoomAbout(x, factor float64, frames int) {
	at := v.at(x)
	v.hidden = 1 - min(max(v.length()/factor, minVisibleFrames/float64(frames)), 1)
	v.panTo(v.from + at - v.at(x))
}

// handlePanZoom zooms with the wheel, and pans with the middle button or with horizontal scrolling.
// Call it after laying out the lanes, which get the events of the other buttons.
func (v *viewport) handlePanZoom(c *widget.Context, st *ui.State) {
	pass := pointer.PassOp{}.Push(c.Ops)
	area := c.Clip(v.track)
	event.Op(c.Ops, v)
	area.Pop()
	pass.Pop()
	all := pointer.ScrollRange{Min: math.MinInt32, Max: math.MaxInt32}
	const kinds = widget.Click | pointer.Drag | pointer.Scroll
	for e := range c.Events(pointer.Filter{Target: v, Kinds: kinds, ScrollX: all, ScrollY: all}) {
		e := e.(pointer.Event)
		x := e.Position.Round().X
		switch {
		case e.Kind == pointer.Scroll:
			v.panTo(v.from + float64(e.Scroll.X*3*c.Metric.PxPerDp)*v.perPixel())
			v.zoomAbout(float64(x), widget.WheelZoom(e), st.LoopFrames())
		case e.Kind == pointer.Drag && e.Buttons == pointer.ButtonTertiary:
			v.panTo(v.from - float64(x-v.pointer)*v.perPixel())
		}
		v.pointer = e.Position.Round().X
		c.Redraw()
	}
}

// drawRuler draws the seconds over r, and a bar that shows which part of the loop is visible.
func (v *viewport) drawRuler(c *widget.Context, r image.Rectangle, loop float64) {
	// The step is the least of 1, 2 and 5 times a power of ten that leaves room for the labels.
	least := loop * float64(c.Dp(56)) * v.perPixel()
	step := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < least {
			step *= factor
		}
	}
	for i := math.Ceil(v.from * loop / step); i*step < (v.from+v.length())*loop; i++ {
		x := v.x(i * step / loop)
		c.Fill(image.Rect(x, r.Min.Y+c.Dp(theme.Gap), x+1, r.Max.Y), theme.Border)
		label := image.Rect(x+c.Dp(theme.Gap+2), r.Min.Y, r.Max.X+c.Dp(theme.Icon), r.Max.Y)
		c.Text(label, widget.FormatNumber(i*step)+" s", theme.Caption)
	}
	bar := c.Top(&r, 2)
	if v.hidden > 0 {
		c.Fill(bar, theme.Control)
		widget.CutLeft(&bar, int(v.from*float64(r.Dx())))
		c.Fill(widget.CutLeft(&bar, max(int(v.length()*float64(r.Dx())), c.Dp(theme.Gap))), theme.Muted)
	}
}
