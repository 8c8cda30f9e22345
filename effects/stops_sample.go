package effects

import (
	"slices"
	"sort"

	"github.com/weft/weft/internal/oklab"
)

// CurveAt returns a curve's height at x. The curve is level before its first point and after its last.
// It returns x if v is not a curve.
func (v Value) CurveAt(x float64) float64 {
	if v.Kind != CurveKind || len(v.Vec) == 0 {
		return x
	}
	return v.component(1, x)
}

// Sampler returns a function that gives the value of a curve or a gradient at a position, as a Stop would hold it.
// Colours are mixed in Oklab. It gives zeros if v has no stops.
func (v Value) Sampler() func(at float64) [4]float64 {
	switch {
	case v.StopCount() == 0:
		return func(float64) [4]float64 { return [4]float64{} }
	case v.Kind == CurveKind:
		return func(at float64) [4]float64 { return [4]float64{v.component(1, at)} }
	}
	v.Vec = slices.Clone(v.Vec)
	brightest := 1.0
	for stop := range slices.Chunk(v.Vec, v.Kind.stopSize()) {
		brightest = max(brightest, stop[1], stop[2], stop[3])
		cones := oklab.FromSRGB([3]float64(stop[1:]))
		copy(stop[1:], cones[:])
	}
	return func(at float64) (rgba [4]float64) {
		for i, n := range (oklab.Cones{v.component(1, at), v.component(2, at), v.component(3, at)}).SRGB() {
			rgba[i] = min(max(n, 0), brightest)
		}
		rgba[3] = min(max(v.component(4, at), 0), 1)
		return rgba
	}
}

// component interpolates one of the numbers that each stop has. The position is number 0.
func (v Value) component(number int, at float64) float64 {
	size, count := v.Kind.stopSize(), v.StopCount()
	x := func(i int) float64 { return v.Vec[i*size] }
	y := func(i int) float64 { return v.Vec[i*size+number] }
	i := sort.Search(count, func(i int) bool { return x(i) > at }) - 1
	if i < 0 || i == count-1 || v.Interpolation() == StepStops {
		return y(max(i, 0))
	}
	width := x(i+1) - x(i)
	t := (at - x(i)) / width
	straight := y(i) + t*(y(i+1)-y(i))
	if v.Interpolation() == LinearStops {
		return straight
	}
	chord := (y(i+1) - y(i)) / width
	// The slope at a stop is a weighted harmonic mean of the chords beside it, and level where they turn back.
	slopeTowards := func(neighbour int) float64 {
		if neighbour < 0 || neighbour >= count-1 || x(neighbour+1) == x(neighbour) {
			return chord
		}
		otherWidth := x(neighbour+1) - x(neighbour)
		other := (y(neighbour+1) - y(neighbour)) / otherWidth
		if other*chord <= 0 {
			return 0
		}
		return 3 * (width + otherWidth) / ((width+2*otherWidth)/chord + (2*width+otherWidth)/other)
	}
	leaving, arriving := slopeTowards(i-1), slopeTowards(i+1)
	return straight + width*t*(1-t)*((1-t)*(leaving-chord)+t*(chord-arriving))
}

// MixStops returns the curve or the gradient that lies the fraction t of the way from a to b. If the two have as many
// stops and the same interpolation, each stop slides to its partner. Otherwise one fades into the other.
func MixStops(a, b Value, t float64) Value {
	switch {
	case t >= 1 || a.Kind != b.Kind || a.StopCount() == 0 || b.StopCount() == 0:
		return b
	case t <= 0:
		return a
	}
	from, to, how := a.Stops(), b.Stops(), b.Interpolation()
	if len(from) != len(to) || a.Interpolation() != how {
		from, to, how = a.resampled(), b.resampled(), LinearStops
	}
	for i := range from {
		mixed := &to[i]
		end := mixed.Value
		mixed.At = from[i].At + t*(mixed.At-from[i].At)
		for j, start := range from[i].Value {
			mixed.Value[j] = start + t*(end[j]-start)
		}
		if a.Kind == GradientKind {
			rgb := oklab.Mix([3]float64(from[i].Value[:]), [3]float64(end[:]), t)
			copy(mixed.Value[:], rgb[:])
		}
	}
	return FromStops(a.Kind, how, to...)
}

// resampled returns evenly spaced stops that follow v closely.
func (v Value) resampled() []Stop {
	const count = 257
	sample := v.Sampler()
	stops := make([]Stop, count)
	for i := range stops {
		at := float64(i) / (count - 1)
		stops[i] = Stop{at, sample(at)}
	}
	return stops
}
