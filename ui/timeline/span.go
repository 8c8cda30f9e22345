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

// leastFrames is the shortest part of the loop that can fill the pane.
const leastFrames = 8

// span is the part of the loop that shows. The zero span is all of it.
type span struct {
	track        image.Rectangle // the ruler and the lanes, on screen
	from, hidden float64         // fractions of the loop: where it starts, and how much is out of view
	pointer      int             // where a pan last was
}

func (s *span) length() float64 { return 1 - s.hidden }

func (s *span) perPixel() float64 { return s.length() / float64(max(s.track.Dx(), 1)) }

func (s *span) x(at float64) int { return s.track.Min.X + int(math.Round((at-s.from)/s.perPixel())) }

func (s *span) at(x float64) float64 { return s.from + (x-float64(s.track.Min.X))*s.perPixel() }

func (s *span) shows(at float64) bool { return s.x(at) >= s.track.Min.X && s.x(at) <= s.track.Max.X }

func (s *span) start(from float64) { s.from = min(max(from, 0), s.hidden) }

// reveal puts a place in the middle, unless it shows.
func (s *span) reveal(at float64) {
	if !s.shows(at) {
		s.start(at - s.length()/2)
	}
}

// zoomAbout magnifies, keeping what is at x in place.
func (s *span) zoomAbout(x, factor float64, frames int) {
	at := s.at(x)
	s.hidden = 1 - min(max(s.length()/factor, leastFrames/float64(frames)), 1)
	s.start(s.from + at - s.at(x))
}

// steer takes the wheel, which zooms, and the middle button and sideways scrolling, which pan.
// Call it after the lanes, to which it leaves the other buttons.
func (s *span) steer(c *widget.Context, st *ui.State) {
	pass, area := pointer.PassOp{}.Push(c.Ops), c.Clip(s.track)
	event.Op(c.Ops, s)
	area.Pop()
	pass.Pop()
	all := pointer.ScrollRange{Min: math.MinInt32, Max: math.MaxInt32}
	for e := range c.Events(pointer.Filter{Target: s, Kinds: widget.Click | pointer.Drag | pointer.Scroll, ScrollX: all, ScrollY: all}) {
		e := e.(pointer.Event)
		switch x := e.Position.Round().X; {
		case e.Kind == pointer.Scroll:
			s.start(s.from + float64(e.Scroll.X*3*c.Metric.PxPerDp)*s.perPixel())
			s.zoomAbout(float64(x), widget.WheelZoom(e), st.LoopFrames())
		case e.Kind == pointer.Drag && e.Buttons == pointer.ButtonTertiary:
			s.start(s.from - float64(x-s.pointer)*s.perPixel())
		}
		s.pointer = e.Position.Round().X
		c.Redraw()
	}
}

// drawRuler marks the seconds over r, and which part of the loop they are.
func (s *span) drawRuler(c *widget.Context, r image.Rectangle, loop float64) {
	// The step is the least of 1, 2 and 5 times a power of ten that leaves room for the labels.
	least := loop * float64(c.Dp(56)) * s.perPixel()
	step := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < least {
			step *= factor
		}
	}
	for i := math.Ceil(s.from * loop / step); i*step < (s.from+s.length())*loop; i++ {
		x := s.x(i * step / loop)
		c.Fill(image.Rect(x, r.Min.Y+c.Dp(theme.Gap), x+1, r.Max.Y), theme.Border)
		c.Text(image.Rect(x+c.Dp(theme.Gap+2), r.Min.Y, r.Max.X+c.Dp(theme.Icon), r.Max.Y), widget.FormatNumber(i*step)+" s", theme.Caption)
	}
	if bar := c.Top(&r, 2); s.hidden > 0 {
		c.Fill(bar, theme.Control)
		widget.CutLeft(&bar, int(s.from*float64(r.Dx())))
		c.Fill(widget.CutLeft(&bar, max(int(s.length()*float64(r.Dx())), c.Dp(theme.Gap))), theme.Muted)
	}
}
