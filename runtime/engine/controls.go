package engine

import (
	"math"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

// controls reads the parameters with which a node controls its feed. If the node lacks one, a default is used.
type controls struct {
	*plan.Feed
	values *plan.Values
}

func (c controls) get(uniform string) effects.Value { return c.values.Get(c.Controls[uniform]) }

func (c controls) number(uniform string, fallback float64) float64 {
	if n := c.get(uniform).Or(fallback); math.Abs(n) < 1e9 {
		return n
	}
	return fallback
}

// playhead returns the position in a clip that is shown at the clock's time.
func (c controls) playhead(clock plan.Clock) media.Playhead {
	const sequenceRate = 24
	start := c.number(effects.ClipStart, 0)
	speed := c.number(effects.ClipSpeed, 1)
	return media.Playhead{
		Seconds:      start + speed*float64(clock.Frame)/clock.FPS,
		Repeat:       c.number(effects.ClipRepeat, 1) != 0,
		SequenceRate: c.number(effects.ClipFPS, sequenceRate),
	}
}
