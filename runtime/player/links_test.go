package player

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

const linkedGains = `//weft: @control(name: "level", default: 1)
	//weft: @control(name: "flash", type: "boolean", control: "button")
	//weft: from(value, clock())
	fill().gain() //weft: @set(amount: expr("controls.flash ? 9 : controls.level * 2"))
	.gain() //weft: @set(amount: expr("controls.level + clock1.value"))
	.write(o0)`

func TestLinksFollowAMorphAndAPressOfTheControls(t *testing.T) {
	simulate(t, linkedGains, func(s *sim) {
		want := func(when string, first, second float64) {
			s.t.Helper()
			values := s.lastFrame().values
			off := max(math.Abs(values[amount].Num-first), math.Abs(values[Param{"gain2", "amount"}].Num-second))
			if off > 0.02 {
				s.t.Errorf("%s the values are %v, want %v and %v", when, values, first, second)
			}
		}
		level := graph.SetValue{Node: graph.ControlsID, Param: "level", Value: effects.Number(3)}
		s.request.Doc = applyEdits(s.t, s.request.Doc, level)
		s.do(func() { s.player.Morph(s.request.Doc, Morph{Seconds: (10 * period).Seconds()}) })
		s.pass(5 * period)
		want("half way", 4, 2)
		s.pass(time.Hour)
		want("after the morph", 6, 3)

		s.do(func() { s.player.Pulse(graph.ControlsID, "flash") })
		want("at the press", 9, 3)
		s.step(30)
		want("after the press", 6, 3.5)
		if got := s.player.Status().Moving[Param{"clock1", "value"}].Num; math.Abs(got-0.5) > 0.02 {
			s.t.Errorf("the status gives the clock as %v", got)
		}
		if calls := s.engine.takeCalls(); slices.Contains(calls, callPrepare) || slices.Contains(calls, callLoad) {
			s.t.Errorf("a new general plan was made: %v", calls)
		}
	})
}
