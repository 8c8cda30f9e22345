package widget

import (
	"image"
	"math"
	"slices"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/ui/theme"
)

var (
	positionScale      = Scale{Max: 1, Step: 0.005}
	interpolationNames = []string{"Smooth", "Linear", "Step"}
)

// stopsEditor is what the editors of curves and of gradients share.
//
// A press selects a stop or adds one, and a drag moves it. With the keyboard, Enter takes hold of the editor. The
// arrows then move the selected stop, Tab selects the next, A adds one, and Delete removes it.
type stopsEditor struct {
	area          Area
	drag          pointDrag
	selected      int
	position      Slider
	interpolation Dropdown
	remove        Button

	// These hold the value during one call of Layout.
	value effects.Value
	stops []effects.Stop
	phase Phase
}

// Selected returns the index of the selected stop.
func (s *stopsEditor) Selected() int { return s.selected }

// begin starts a call of Layout.
func (s *stopsEditor) begin(v effects.Value) {
	s.value = v
	s.stops = v.Stops()
	s.selected = min(s.selected, len(s.stops)-1)
	s.phase = Unchanged
}

// store makes the value follow the stops.
func (s *stopsEditor) store(phase Phase) {
	s.value = effects.FromStops(s.value.Kind, s.value.Interpolation(), s.stops...)
	s.phase = phase
}

// put replaces the selected stop, and keeps it selected where it passes others.
func (s *stopsEditor) put(stop effects.Stop, phase Phase) {
	stop.At = clamp01(stop.At)
	s.stops = slices.Delete(s.stops, s.selected, s.selected+1)
	for s.selected > 0 && s.stops[s.selected-1].At > stop.At {
		s.selected--
	}
	for s.selected < len(s.stops) && s.stops[s.selected].At < stop.At {
		s.selected++
	}
	s.stops = slices.Insert(s.stops, s.selected, stop)
	s.store(phase)
}

// add selects a new stop that has the present value at its position. It reports false if there is no room for one.
func (s *stopsEditor) add(at float64, phase Phase) bool {
	if len(s.stops) >= effects.MaxStops {
		return false
	}
	stop := effects.Stop{At: at, Value: s.value.Sampler()(at)}
	for i, n := range stop.Value {
		if s.value.Kind == effects.GradientKind && n <= 1 {
			stop.Value[i] = float64(toByte(n)) / 255
		} else {
			stop.Value[i] = roundToThousandths(n)
		}
	}
	s.selected = len(s.stops)
	s.stops = append(s.stops, stop)
	s.put(stop, phase)
	return true
}

func roundToThousandths(v float64) float64 { return math.Round(v*1000)/1000 + 0 }

// removeSelected deletes the selected stop, unless only two are left.
func (s *stopsEditor) removeSelected() {
	if len(s.stops) > 2 {
		s.stops = slices.Delete(s.stops, s.selected, s.selected+1)
		s.selected = max(s.selected-1, 0)
		s.store(Began)
	}
}

// keys handles the keyboard. raise returns a stop's value after some presses of the up arrow.
func (s *stopsEditor) keys(c *Context, r image.Rectangle, raise func(value [4]float64, steps float64) [4]float64) {
	for _, press := range c.Ring.grab(c, s, r, key.NameTab, "A") {
		stop := s.stops[s.selected]
		switch x, y := arrow(press); {
		case isDelete(press):
			s.removeSelected()
		case press.Name == key.NameTab && press.Modifiers == 0:
			s.selected = (s.selected + 1) % len(s.stops)
		case press.Name == key.NameTab:
			s.selected = (s.selected + len(s.stops) - 1) % len(s.stops)
		case press.Name == "A":
			neighbour := s.selected + 1
			if neighbour == len(s.stops) {
				neighbour = max(s.selected-1, 0)
			}
			s.add(roundToThousandths((stop.At+s.stops[neighbour].At)/2), Began)
		default:
			s.put(effects.Stop{At: roundToThousandths(stop.At + x/100), Value: raise(stop.Value, y)}, Began)
		}
	}
}

// nearest returns the stop whose handle is under a press. The selected stop wins a tie.
func (s *stopsEditor) nearest(c *Context, press pointer.Event, handle func(effects.Stop) f32.Point) (int, bool) {
	best := s.selected
	reach := func(i int) float64 { return distance(handle(s.stops[i]), press.Position) }
	for i := range s.stops {
		if reach(i) < reach(best) {
			best = i
		}
	}
	return best, reach(best) <= float64(c.Dp(theme.Pad+1))
}

// bar lays out the interpolation, the delete button and the selected stop's position. It returns the room that is
// left for that stop's value.
func (s *stopsEditor) bar(c *Context, r image.Rectangle, noun string, positionShare int) image.Rectangle {
	face := Face{Icon: assets.DeleteIcon, Tip: "Delete the " + noun + " (Delete)"}
	if len(s.stops) <= 2 {
		face.Look = Off
	}
	menu := c.Left(&r, 80)
	c.Name(menu, "Interpolation")
	all := effects.Interpolations()
	if i, ok := s.interpolation.Pick(c, menu, interpolationNames, slices.Index(all, s.value.Interpolation())); ok {
		s.value = effects.FromStops(s.value.Kind, all[i], s.stops...)
		s.phase = Began
	}
	if s.remove.Left(c, &r, face) {
		s.removeSelected()
	}
	field := CutLeft(&r, (r.Dx()-c.Dp(theme.Gap))/positionShare)
	c.Left(&r, theme.Gap)
	c.Name(field, "Position of the "+noun)
	stop := s.stops[s.selected]
	if at, phase := s.position.Layout(c, field, stop.At, positionScale); phase != Unchanged {
		s.put(effects.Stop{At: at, Value: stop.Value}, phase)
	}
	return r
}
