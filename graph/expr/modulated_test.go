package expr_test

import (
	"math"
	"strings"
	"testing"

	"github.com/weft/weft/graph/expr"
)

// level returns the value of a driver whose range is 0 to 1.
func level(driver expr.Expr, frame expr.Frame) float64 {
	value, _ := expr.Compile(driver, expr.Range{Hi: 1}).Eval(&frame)
	return value
}

func TestAMovedSpeedAddsUpOverTime(t *testing.T) {
	for shape := expr.Sine; shape <= expr.Noise; shape++ {
		// The speed stays between 0 and 2 cycles a loop.
		speed := expr.Mapping{Modulator: expr.Oscillator{Shape: shape, Speed: 1.5, Offset: 0.1}, Min: 0.5, Max: 0.55}
		saw := expr.Full(expr.Oscillator{Shape: expr.Saw})
		saw.By[expr.SpeedSetting] = speed
		const steps, end = 10_000, 0.45
		tolerance := 0.0002
		if shape == expr.Noise {
			tolerance = 0.005 // Noise has no closed form, and is sampled at 16 points.
		}
		want := 0.0
		for i := range steps {
			want += (level(speed, expr.Frame{Loop: (float64(i) + 0.5) * end / steps})*40 - 20) * end / steps
		}
		if got := level(saw, expr.Frame{Loop: end}); math.Abs(got-want) > tolerance {
			t.Errorf("with shape %d, the phase is %v, want %v", shape, got, want)
		}
	}
}

func TestADriverMovesTheEndOfAnother(t *testing.T) {
	driver := expr.Full(expr.Oscillator{Shape: expr.Saw, Speed: 1})
	driver.By[expr.MaxSetting] = expr.Full(expr.Bass)
	frame := expr.Frame{Loop: 0.5}
	frame.Sound.Bands[expr.Bass] = 0.5
	if got := level(driver, frame); got != 0.25 || driver.Reads() != expr.OnTime|expr.OnSound {
		t.Errorf("the level is %v, and it reads %v", got, driver.Reads())
	}
}

func TestNestingIsLimited(t *testing.T) {
	driver := expr.Full(expr.Oscillator{})
	for depth := 0; depth <= expr.MaxNesting; depth++ {
		if err := driver.Check(); err != nil {
			t.Fatalf("at depth %d: %v", depth, err)
		}
		outer := expr.Full(expr.Oscillator{})
		outer.By[expr.OffsetSetting] = driver
		driver = outer
	}
	if err := driver.Check(); err == nil || !strings.Contains(err.Error(), "8 levels") {
		t.Errorf("the error is %v", err)
	}
}

func TestPeriodicNoiseMovesAndClosesTheLoop(t *testing.T) {
	driver := expr.Full(expr.Oscillator{Shape: expr.Noise2D, Speed: 2.5, Seed: 7})
	start := level(driver, expr.Frame{})
	middle := level(driver, expr.Frame{Loop: 0.3})
	end := level(driver, expr.Frame{Loop: 1})
	if math.Abs(start-end) > 1e-9 || math.Abs(start-middle) < 0.01 {
		t.Errorf("the levels are %v, %v and %v", start, middle, end)
	}
}
