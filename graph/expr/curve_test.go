package expr_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

func keyAt(seconds, value float64, easing expr.Easing) expr.Key {
	return expr.Key{Time: seconds, Value: effects.Number(value), Ease: expr.Ease{Easing: easing}}
}

func numberAt(c expr.Curve, seconds float64) float64 {
	frame := expr.Timing{FPS: 60, LoopSeconds: 10}.At(seconds)
	n, _ := expr.Compile(c, expr.Range{}).Eval(&frame)
	return n
}

func TestCurveOutsideItsKeys(t *testing.T) {
	times := []float64{-0.5, 0, 1, 2, 3, 3.5, 7, 12}
	for ends, want := range map[expr.Extrapolation][]float64{
		expr.HoldEnds:  {0, 0, 0, 4, 8, 8, 8, 8},
		expr.Cycle:     {2, 4, 0, 4, 8, 2, 0, 4},
		expr.PingPong:  {6, 4, 0, 4, 8, 6, 8, 4},
		expr.CloseLoop: {1.5, 1, 0, 4, 8, 7.5, 4, 4},
	} {
		c := expr.NewCurve(ends, keyAt(3, 8, expr.Linear), keyAt(1, 0, expr.Linear))
		for i, seconds := range times {
			if got := numberAt(c, seconds); math.Abs(got-want[i]) > 1e-9 {
				t.Errorf("with the ends %v, the value at %v s is %v, want %v", ends, seconds, got, want[i])
			}
		}
		if got := numberAt(expr.NewCurve(ends, keyAt(2, 5, expr.Auto)), 7); got != 5 {
			t.Errorf("with the ends %v, a single key gives %v", ends, got)
		}
	}
}

func TestAJumpFallsOnTheSameFrameInEveryCycle(t *testing.T) {
	c := expr.NewCurve(expr.Cycle, keyAt(0, 0, expr.Hold), keyAt(0.1, 1, expr.Hold), keyAt(0.3, 0, expr.Hold))
	for frame := range 3000 {
		if got, want := numberAt(c, float64(frame)/30), float64(min(frame%9/3, 1)); got != want {
			t.Fatalf("frame %d has the value %v, want %v", frame, got, want)
		}
	}
}

func TestEasings(t *testing.T) {
	for _, tt := range []struct {
		text           string
		at, want       float64
		under, over    bool // The value goes below its start, or above its goal.
		reversesToSame bool
	}{
		{"smooth", 0.25, 0.15625, false, false, true},
		{"in", 0.5, 0.25, false, false, true},
		{"overshoot", 0.5, 1.1, false, true, true},
		{"anticipate", 0.5, -0.1, true, false, true},
		{"bounce", 1.5 / 2.75, 0.75, false, false, false},
		{"elastic", 1.0 / 13, 1, false, true, false},
		{"steps(4)", 0.74, 0.5, false, false, false},
		{"bezier(0.5, 0.5, 0.9, 0.9)", 0.3, 0.3, false, false, true},
		{"bezier(1, 0, 0, 1)", 0.392, 0.104, false, false, true},
	} {
		ease, err := expr.ParseEase(tt.text)
		if err != nil || ease.String() != tt.text {
			t.Fatalf("%s is read as %v, with the error %v", tt.text, ease, err)
		}
		if got := ease.Progress(tt.at); math.Abs(got-tt.want) > 1e-9 {
			t.Errorf("%s gives %v at %v, want %v", tt.text, got, tt.at, tt.want)
		}
		if ease.Progress(0) != 0 || math.Abs(ease.Progress(1)-1) > 1e-12 {
			t.Errorf("%s goes from %v to %v", tt.text, ease.Progress(0), ease.Progress(1))
		}
		var under, over bool
		for i := range 100 {
			x := float64(i) / 100
			under = under || ease.Progress(x) < -1e-9
			over = over || ease.Progress(x) > 1+1e-9
			if back := 1 - ease.Reversed().Progress(1-x); tt.reversesToSame && math.Abs(back-ease.Progress(x)) > 1e-6 {
				t.Errorf("%s reversed gives %v at %v", tt.text, back, x)
			}
		}
		if under != tt.under || over != tt.over {
			t.Errorf("%s goes under: %t, and over: %t", tt.text, under, over)
		}
	}
	for _, text := range []string{
		"", "fast", "linear()", "steps", "steps(0)", "steps(2.5)", "steps(1e30)", "bezier(0, 0, 1)",
		"bezier(-1, 0, 1, 1)", "bezier(0, NaN, 1, 1)", "bezier(0, 0, 1, 1",
	} {
		if _, err := expr.ParseEase(text); err == nil {
			t.Errorf("%q is taken as an easing", text)
		}
	}
}

func TestAutoPassesThroughKeysWithoutACornerOrAnOvershoot(t *testing.T) {
	c := expr.NewCurve(expr.HoldEnds,
		keyAt(0, 0, expr.Auto), keyAt(1, 1, expr.Auto), keyAt(1.5, 10, expr.Auto), keyAt(4, 2, expr.Auto))
	const dt = 1e-6
	before, after := (1-numberAt(c, 1-dt))/dt, (numberAt(c, 1+dt)-1)/dt
	if before < 1 || math.Abs(before-after) > 1e-3 {
		t.Errorf("the slope changes from %v to %v at the second key", before, after)
	}
	for i := range 400 {
		if n := numberAt(c, float64(i)/100); n < 0 || n > 10 {
			t.Fatalf("the value at %v is %v", float64(i)/100, n)
		}
	}
}

func TestCurvesOfEveryType(t *testing.T) {
	number, vector := effects.Number, effects.Vector
	colour := effects.Param{Type: effects.TypeColor, Default: vector(0, 0, 0)}
	choice := effects.Param{Type: effects.TypeInt, Default: number(0), Choices: []effects.Choice{
		{Name: "add", Value: number(0)}, {Name: "screen", Value: number(7)},
	}}
	ramp := func(y float64) effects.Value {
		return effects.FromStops(effects.CurveKind, effects.LinearStops, effects.Point(0, 0), effects.Point(1, y))
	}
	for _, tt := range []struct {
		name           string
		p              effects.Param
		from, to, want effects.Value // want is unset if the keys do not fit
	}{
		{"a vector", effects.Param{Default: vector(0, 0)}, vector(0, 10), vector(4, 0), vector(2, 5)},
		{"grey is half as light as white", colour, vector(0, 0, 0), vector(1, 1, 1), vector(0.3886, 0.3886, 0.3886)},
		{"red to blue", colour, vector(1, 0, 0), vector(0, 0, 1), vector(0.5504, 0.3256, 0.6365)},
		{"a blend stays in the gamut", colour, vector(1, 1, 1), vector(1, 0, 0), vector(1, 0.6314, 0.5695)},
		{"a transparent colour adds no tint", colour, vector(1, 0, 0), vector(0, 0, 1, 0), vector(1, 0, 0, 0.5)},
		{"a switch", effects.Param{Type: effects.TypeBoolean, Default: effects.Bool(false)},
			number(1), effects.Bool(false), effects.Bool(true)},
		{"a choice by name", choice, effects.Text("screen"), number(0), number(7)},
		{"text", effects.Param{Default: effects.Text("")}, effects.Text("é"), effects.Text(""), effects.Text("é")},
		{"a whole number", effects.Param{Type: effects.TypeInt, Default: number(0)}, number(0), number(5), number(3)},
		{"a soft range", effects.Param{Default: number(0), Min: number(-180)}, number(0), number(-720), number(-360)},
		{"a hard limit", effects.Param{Default: number(0), LimitMax: number(2)}, number(0), number(10), number(2)},
		{"stops", effects.Param{Type: effects.TypeCurve, Default: ramp(1)}, ramp(0), ramp(1), ramp(0.5)},
		{"an unknown choice", choice, effects.Text("burn"), number(0), effects.Value{}},
		{"a number for a colour", colour, number(0), number(1), effects.Value{}},
	} {
		linear := expr.Ease{Easing: expr.Linear}
		c := expr.NewCurve(expr.HoldEnds, expr.Key{Value: tt.from, Ease: linear}, expr.Key{Time: 2, Value: tt.to})
		term, err := c.Bind(&tt.p)
		if c.Check() != nil || (err == nil) != tt.want.IsSet() {
			t.Errorf("%s: the errors are %v and %v", tt.name, c.Check(), err)
		}
		if err != nil {
			continue
		}
		got := term.At(1, 10, nil)
		for i, n := range got.Vec {
			got.Vec[i] = math.Round(n*1e4) / 1e4
		}
		if !got.Equal(tt.want) {
			t.Errorf("%s: halfway is %+v, want %+v", tt.name, got, tt.want)
		}
	}
}

func TestInvalidCurves(t *testing.T) {
	for name, keys := range map[string][]expr.Key{
		"no keys":        nil,
		"a far time":     {keyAt(1e9, 0, expr.Smooth)},
		"a NaN":          {keyAt(0, math.NaN(), expr.Smooth)},
		"a file":         {{Value: effects.File("a.png")}},
		"mixed kinds":    {keyAt(0, 0, expr.Smooth), {Time: 1, Value: effects.Vector(1, 2)}},
		"a long vector":  {{Value: effects.Vector(make([]float64, 10)...)}},
		"a wrong easing": {keyAt(0, 0, 200)},
	} {
		if expr.NewCurve(expr.HoldEnds, keys...).Check() == nil {
			t.Errorf("a curve with %s is valid", name)
		}
	}
}

func TestKeyframesSeenAsACurveKeepTheirMotion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		loop := 0.1 + 30*random.Float64()
		var keys []expr.Keyframe
		for range 1 + random.IntN(6) {
			at := float64(random.IntN(31)) / 30
			keys = append(keys, expr.Keyframe{At: at, Value: random.Float64(), Easing: expr.Easing(random.IntN(5))})
		}
		old := expr.NewKeyframes(keys...)
		c := expr.AsCurve(old, loop)
		if back := c.Replacing(old, loop); back != old {
			t.Fatalf("%v comes back as %v", old, back)
		}
		for range 20 {
			at := random.Float64()
			if got := (expr.CurveTerm{Curve: c}).At((at+2)*loop, loop, nil).Num; math.Abs(got-old.Value(at)) > 1e-6 {
				t.Fatalf("%v gives %v at %v, and its curve %v", old, old.Value(at), at, got)
			}
		}
		if bouncing := c.With(keyAt(0, 1, expr.Bounce)); bouncing.Replacing(old, loop) != bouncing {
			t.Fatal("an easing that keyframes lack is stored in keyframes")
		}
	}
}

// manyColours returns a curve of colours that has keys with every easing.
func manyColours(count int) expr.CurveTerm {
	keys := make([]expr.Key, count)
	for i := range keys {
		ease := expr.Ease{Easing: expr.Easing(i % int(expr.Bezier+1)), Steps: 3, Out: expr.Handle{X: 0.5, Y: 2}}
		keys[i] = expr.Key{Time: float64(i), Value: effects.Vector(float64(i%3)/2, 0.5, 1, 1), Ease: ease}
	}
	return expr.CurveTerm{Curve: expr.NewCurve(expr.Cycle, keys...), Blend: expr.BlendColours}
}

func TestEvaluatingACurveAllocatesNothing(t *testing.T) {
	colours := manyColours(100)
	text := expr.CurveTerm{Curve: expr.NewCurve(expr.HoldEnds, expr.Key{Value: effects.Text("a title")})}
	numbers := expr.Compile(expr.NewCurve(expr.Cycle, keyAt(0, 0, expr.Auto), keyAt(1, 1, expr.Auto)), expr.Range{})
	frame := new(expr.Frame)
	buf := make([]float64, 0, 4)
	if allocations := testing.AllocsPerRun(200, func() {
		frame.Seconds += 0.7
		colours.Value(frame, buf)
		text.Value(frame, buf)
		numbers.Eval(frame)
	}); allocations != 0 {
		t.Errorf("a frame makes %v allocations", allocations)
	}
}

func BenchmarkCurveOf10000Keys(b *testing.B) {
	colours := manyColours(10000)
	vectors := expr.CurveTerm{Curve: colours.Curve}
	for name, term := range map[string]expr.CurveTerm{"colours": colours, "vectors": vectors} {
		b.Run(name, func(b *testing.B) {
			frame := new(expr.Frame)
			buf := make([]float64, 0, 4)
			for b.Loop() {
				frame.Seconds += 1.0 / 60
				term.Value(frame, buf)
			}
		})
	}
}
