package expr

import "math"

// Shape is the form of an oscillator's wave.
type Shape int

// The shapes, numbered as the DSL's oscKind.
const (
	Sine Shape = iota
	Triangle
	Saw
	SawInverted
	Square
	Noise
	Noise2D // a sine wave whose phase swings to and fro once in each loop, as far as the speed says
)

// Oscillator is a modulator that repeats a whole or a fractional number of times in each loop.
type Oscillator struct {
	Shape  Shape
	Speed  float64 // in cycles a loop
	Offset float64 // the phase at the start of the loop, in cycles
	Seed   float64 // of the two shapes of noise
}

// Check implements Modulator.
func (o Oscillator) Check() error { return checkFinite(o.Speed, o.Offset, o.Seed) }

// Reads implements Modulator.
func (Oscillator) Reads() Dependencies { return OnTime }

// Eval implements Term.
func (o Oscillator) Eval(f *Frame) (float64, bool) {
	if o.Shape == Noise2D {
		return o.swing(f.Loop + o.Offset), true
	}
	return o.wave(f.Loop*o.Speed + o.Offset), true
}

// swing is the Noise2D shape. The seed picks a cell of a grid, and the noise there shifts each of the two sine waves.
func (o Oscillator) swing(phase float64) float64 {
	const grid, outerSalt = 16, 12345
	centre := func(n float64) float64 { return (math.Abs(math.Mod(n, grid)) + 0.5) / grid }
	x := centre(o.Seed)
	y := centre(math.Floor(o.Seed / grid))
	sine := func(phase, seed float64) float64 {
		return (1 + math.Sin(2*math.Pi*(phase-Oscillator{Seed: seed}.noise(x, y)))) / 2
	}
	return sine(o.Speed*sine(phase, o.Seed+outerSalt), o.Seed)
}

func (o Oscillator) wave(phase float64) float64 {
	cycle := fract(phase)
	switch o.Shape {
	case Sine:
		return (1 - math.Cos(2*math.Pi*phase)) / 2
	case Triangle:
		return 1 - math.Abs(2*cycle-1)
	case Saw:
		return cycle
	case SawInverted:
		return 1 - cycle
	case Square:
		return math.Floor(2 * cycle)
	case Noise:
		// The noise is sampled along two circles of radius 2, so that the loop closes.
		y, x := math.Sincos(2 * math.Pi * cycle)
		return (o.noise(2*x+o.Seed, 2*y+o.Seed) + o.noise(2*x+2*o.Seed, 2*y+2*o.Seed)) / 2
	}
	return 0
}

// noise is smooth value noise. Its constants are part of the DSL, because a seed must give the same motion
// in every host.
func (o Oscillator) noise(x, y float64) float64 {
	sum := 0.0
	for _, cx := range [2]float64{math.Floor(x), math.Floor(x) + 1} {
		for _, cy := range [2]float64{math.Floor(y), math.Floor(y) + 1} {
			u, v := fract(cx*234.34+o.Seed), fract(cy*435.345+o.Seed)
			sum += fract(u*v*(u+v)*35.23) * smoothstep(1-math.Abs(x-cx)) * smoothstep(1-math.Abs(y-cy))
		}
	}
	return sum
}

func fract(v float64) float64 { return v - math.Floor(v) }

func smoothstep(t float64) float64 { return t * t * (3 - 2*t) }
