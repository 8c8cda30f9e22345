package vary

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/weft/weft/effects"
)

func TestStopsAreVaried(t *testing.T) {
	r := roller{rand.New(rand.NewPCG(1, 2)), &effects.Param{}, 0.5}
	for _, kind := range []effects.Kind{effects.CurveKind, effects.GradientKind} {
		before := effects.DefaultStops(kind)
		if after := r.roll(before); after.Kind != kind || after.Equal(before) || after.CheckStops() != nil {
			t.Errorf("%v becomes %v", before, after)
		}
	}
}

func TestAMutationStaysNearAValueBeyondItsSlider(t *testing.T) {
	r := roller{rand.New(rand.NewPCG(1, 2)), &effects.Param{Min: num(-180), Max: num(180)}, 0.05}
	if got := r.roll(num(-720)).Num; math.Abs(got+720) > 50 {
		t.Errorf("-720 becomes %v", got)
	}
}
