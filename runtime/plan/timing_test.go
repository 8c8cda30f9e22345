package plan

import (
	"math"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/flat"
)

// drivenSpeed returns values whose slot 1 is a speed that a driver moves from 0 to 2, in a loop of 10 seconds.
func drivenSpeed(driver expr.Expr) *Values {
	speed := Slot{Kind: ParamSlot, Value: effects.Number(1), Timebase: flat.Timebase{Loop: 10}}
	speed.Drivers = []Driver{{Term: expr.Compile(driver, expr.Range{Hi: 2}), Reads: driver.Reads()}}
	return NewValues(&Plan{Slots: []Slot{{}, speed}})
}

func TestAnIntegralDependsOnlyOnItsTimes(t *testing.T) {
	ramp := expr.NewCurve(0,
		expr.Key{Time: 1, Value: effects.Number(2), Ease: expr.Ease{Easing: expr.Linear}},
		expr.Key{Time: 3, Value: effects.Number(0.5)})
	played := drivenSpeed(ramp)
	for frame := range 100 {
		played.integrate(1, 0, float64(frame)/24, 24)
	}
	for seconds, want := range map[float64]float64{-2: -4, 0.3: 0.6, 2: 3.625, 3: 4.5, 1003: 504.5} {
		got := drivenSpeed(ramp).integrate(1, 0, seconds, 60)
		if math.Abs(got-want) > 1e-6 || got != played.integrate(1, 0, seconds, 24) {
			t.Errorf("the integral up to %v s is %v, want %v at any rate and from any start", seconds, got, want)
		}
	}
}

func TestTurningAKnobMakesNoJump(t *testing.T) {
	knob := expr.Knob{Channel: 1}
	v := drivenSpeed(expr.Full(knob))
	for _, tt := range []struct{ seconds, knob, want float64 }{{5, 0.5, 5}, {6, 1, 7}, {7, 0, 7}, {1, 1, 2}} {
		v.SetInputs(expr.Inputs{Knobs: map[expr.Knob]float64{knob: tt.knob}})
		if got := v.integrate(1, 0, tt.seconds, 60); got != tt.want {
			t.Errorf("%+v gives %v", tt, got)
		}
	}
}
