package expr

import (
	"encoding/gob"
	"fmt"
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/oklab"
)

// Blend is the way in which the values of two keys are mixed.
type Blend uint8

// The blends.
const (
	BlendNumbers Blend = iota // Each number is interpolated by itself.
	BlendWhole                // The number is interpolated, and then rounded.
	BlendColours              // The colours are interpolated in Oklab, weighted by their opacity.
	BlendNone                 // The value jumps at each key, whatever the easing.
)

// BlendOf returns the blend that suits a parameter. Switches, choices and text jump.
func BlendOf(p *effects.Param) Blend {
	switch {
	case len(p.Choices) > 0 || p.Type == effects.TypeBoolean || p.Default.Kind == effects.TextKind:
		return BlendNone
	case p.Type == effects.TypeInt:
		return BlendWhole
	case (p.Type == effects.TypeColor || p.UI.Control == effects.ColorControl) &&
		effects.TypeColor.Fits(len(p.Default.Vec)):
		return BlendColours
	}
	return BlendNumbers
}

// CurveTerm is a curve that is bound to a parameter. It must have at least one key.
type CurveTerm struct {
	Curve Curve
	Blend Blend
	// If Limited is set, each component stays between these hard limits of the parameter.
	Limited     bool
	Least, Most point
}

func init() { gob.Register(CurveTerm{}) }

// Bind returns the term that moves a parameter along the curve, with the names of choices replaced by their values.
// It fails if a key does not fit the parameter.
func (c Curve) Bind(p *effects.Param) (CurveTerm, error) {
	var converted []Key
	buf := make([]float64, 0, maxComponents)
	for i := range c.Len() {
		given := c.Value(i, buf)
		v, ok := fitValue(p, given)
		if !ok {
			return CurveTerm{}, fmt.Errorf("the key at %v seconds is not a value that %s can have", c.Time(i), p.Name)
		}
		if v.Equal(given) {
			continue
		}
		if converted == nil {
			converted = c.Keys()
		}
		converted[i].Value = v
	}
	if converted != nil {
		c = NewCurve(c.Ends(), converted...)
	}
	t := CurveTerm{Curve: c, Blend: BlendOf(p)}
	for i := range t.Least {
		t.Least[i], t.Most[i] = p.Limits(i)
		t.Limited = t.Limited || !math.IsInf(t.Least[i], 0) || !math.IsInf(t.Most[i], 0)
	}
	t.Limited = t.Limited && t.Blend != BlendNone && !p.Type.IsCompound()
	return t, nil
}

// fitValue returns v in the form that p takes, and reports whether it has one.
func fitValue(p *effects.Param, v effects.Value) (effects.Value, bool) {
	if v.Kind == effects.TextKind {
		i := slices.IndexFunc(p.Choices, func(c effects.Choice) bool { return c.Name == v.Text && c.Value.IsSet() })
		if i >= 0 {
			return p.Choices[i].Value, true
		}
	}
	switch {
	case p.IsPort() || p.Type == effects.TypeFile:
		return v, false
	case p.Default.Kind == effects.BoolKind:
		return effects.Bool(v.Num != 0), v.IsScalar()
	case p.Default.IsScalar():
		return effects.Number(v.Num), v.IsScalar()
	case p.Type.IsCompound() || v.Kind.IsCompound():
		return v, v.Kind == p.Default.Kind
	case p.Type == effects.TypeColor:
		return v, p.Type.Fits(len(v.Vec))
	case len(p.Default.Vec) == 3 && len(v.Vec) == 4 && v.Vec[3] == 1: // A colour in hex has an alpha.
		return effects.Vector(slices.Clone(v.Vec[:3])...), true
	}
	return v, v.Kind == p.Default.Kind && len(v.Vec) == len(p.Default.Vec)
}

// Eval implements Term, for a curve of numbers or booleans.
func (t CurveTerm) Eval(f *Frame) (float64, bool) {
	var buf [maxComponents]float64
	v := t.Value(f, buf[:0])
	return v.Num, v.IsScalar()
}

// Value returns the value in a frame. The numbers of a vector are appended to buf[:0].
func (t CurveTerm) Value(f *Frame, buf []float64) effects.Value {
	return t.At(f.Seconds, f.LoopSeconds, buf)
}

// At is like Value, for a time in a project whose loop has that length. Both are in seconds.
func (t CurveTerm) At(seconds, loop float64, buf []float64) effects.Value {
	v := t.interpolate(seconds, loop, buf)
	switch {
	case !t.Limited:
	case v.IsScalar():
		v.Num = min(max(v.Num, t.Least[0]), t.Most[0])
	default:
		for i, n := range v.Vec {
			v.Vec[i] = min(max(n, t.Least[i]), t.Most[i])
		}
	}
	return v
}

func (t *CurveTerm) interpolate(seconds, loop float64, buf []float64) effects.Value {
	c := t.Curve
	seconds = c.Wrap(seconds, loop)
	i := max(c.Search(seconds+tolerance)-1, 0)
	v := c.Value(i, buf)
	start := c.Time(i)
	next, end, ok := c.Neighbour(i, 1, loop)
	ease := c.Ease(i)
	if !ok || seconds <= start+tolerance || ease.Easing == Hold || t.Blend == BlendNone || v.Kind == effects.TextKind {
		return v
	}
	elapsed := (seconds - start) / (end - start)
	if v.Kind.IsCompound() {
		return effects.MixCompound(c.Value(i, nil), c.Value(next, nil), min(max(ease.Progress(elapsed), 0), 1))
	}
	from, to := t.point(i), t.point(next)
	count := max(len(v.Vec), 1)
	if t.Blend == BlendColours {
		count = 4
	}
	if ease.Easing == Auto {
		leaving, arriving := t.Slope(i, loop), t.Slope(next, loop)
		for j := range count {
			from[j] = hermite(from[j], to[j], leaving[j]*(end-start), arriving[j]*(end-start), elapsed)
		}
	} else {
		progress := ease.Progress(elapsed)
		for j := range count {
			from[j] += (to[j] - from[j]) * progress
		}
	}
	v = t.valueOf(&from, v)
	if t.Blend == BlendColours { // A blend can leave the gamut. It may be as bright as its keys, but no brighter.
		ceiling := max(1, c.greatest(i), c.greatest(next))
		for j, n := range v.Vec {
			v.Vec[j] = min(max(n, 0), ceiling)
		}
	}
	return v
}

// greatest returns the greatest component of the vector of key i, or 0 if that is greater.
func (c Curve) greatest(i int) (most float64) {
	var buf point
	for _, n := range c.Value(i, buf[:0]).Vec {
		most = max(most, n)
	}
	return most
}

// Wrap returns the time within the curve's keys that has the same value as a given time. For a curve that closes
// over the loop, the result may also lie after the last key. A curve that holds its ends returns any time as it is.
func (c Curve) Wrap(seconds, loop float64) float64 {
	first := c.Time(0)
	length := c.Time(c.Len()-1) - first
	since := seconds - first
	remainder := func(period float64) float64 { return max(since-period*math.Floor((since+tolerance)/period), 0) }
	switch ends := c.Ends(); {
	case ends == CloseLoop && loop > 0:
		return first + remainder(loop)
	case length == 0 || since >= -tolerance && since <= length+tolerance:
	case ends == Cycle:
		return first + remainder(length)
	case ends == PingPong:
		return first + length - math.Abs(remainder(2*length)-length)
	}
	return seconds
}

// Neighbour returns the key after key i, or the one before it if by is -1, and the time at which it takes effect.
// Only a curve that closes over the loop has a neighbour beyond its ends.
func (c Curve) Neighbour(i, by int, loop float64) (index int, seconds float64, ok bool) {
	index = i + by
	if index >= 0 && index < c.Len() {
		return index, c.Time(index), true
	}
	index = (index + c.Len()) % c.Len()
	seconds = c.Time(index) + float64(by)*loop
	return index, seconds, c.Ends() == CloseLoop && (seconds-c.Time(i))*float64(by) > 0
}

// point holds the numbers of a value in the space in which they are interpolated.
type point = [maxComponents]float64

func (t *CurveTerm) point(i int) (p point) {
	v := t.Curve.Value(i, p[:0])
	switch {
	case v.IsScalar():
		p[0] = v.Num
	case t.Blend == BlendColours:
		alpha := 1.0
		if len(v.Vec) > 3 {
			alpha = p[3]
		}
		cones := oklab.FromSRGB([3]float64(p[:]))
		weight := colourWeight(alpha)
		p = point{cones[0] * weight, cones[1] * weight, cones[2] * weight, alpha}
	}
	return p
}

// colourWeight is how much a colour with that opacity counts in a blend. It is never 0, so that a colour can be
// found again after a blend of two transparent ones.
func colourWeight(alpha float64) float64 { return max(alpha, 1e-6) }

// valueOf undoes point. The result is of the same kind as like, and reuses its vector.
func (t *CurveTerm) valueOf(p *point, like effects.Value) effects.Value {
	switch {
	case t.Blend == BlendWhole:
		like.Num = math.Round(p[0])
	case like.IsScalar():
		like = effects.Number(p[0])
	case t.Blend == BlendColours:
		weight := colourWeight(p[3])
		hasAlpha := len(like.Vec) > 3 || p[3] != 1
		rgb := oklab.Cones{p[0] / weight, p[1] / weight, p[2] / weight}.SRGB()
		like.Vec = append(like.Vec[:0], rgb[:]...)
		if hasAlpha {
			like.Vec = append(like.Vec, min(max(p[3], 0), 1))
		}
	default:
		copy(like.Vec, p[:])
	}
	return like
}

// Slope returns the change in a second with which the easing Auto passes through key i, for each component.
// It is the harmonic mean of the slopes on either side, which cannot overshoot, and is 0 at a peak or an end.
func (t *CurveTerm) Slope(i int, loop float64) (slope [maxComponents]float64) {
	c := t.Curve
	before, start, hasBefore := c.Neighbour(i, -1, loop)
	after, end, hasAfter := c.Neighbour(i, 1, loop)
	if !hasBefore || !hasAfter {
		return slope
	}
	from, here, to := t.point(before), t.point(i), t.point(after)
	for j := range slope {
		in := (here[j] - from[j]) / (c.Time(i) - start)
		out := (to[j] - here[j]) / (end - c.Time(i))
		if in*out > 0 {
			slope[j] = 2 * in * out / (in + out)
		}
	}
	return slope
}

// hermite evaluates the cubic that goes from one value to another as t goes from 0 to 1, with a slope at each end.
func hermite(from, to, leaving, arriving, t float64) float64 {
	return from + (to-from)*smoothstep(t) + t*(1-t)*(leaving*(1-t)-arriving*t)
}
